//! Where a board goes, and in what form.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use life_app::{Gif, ImageOptions, Run};
use life_core::{Generation, Grid, Rect};
use life_formats::{Destination, Error, Format, Loss};
use ratatui::crossterm::terminal;

use crate::numbers::Size;
use crate::signals::Stop;
use crate::watch::half_block;

/// A value of `--format`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Text(Format),
    Png,
    Gif,
}

impl Kind {
    pub(crate) fn parser() -> impl TypedValueParser<Value = Self> {
        let names = Format::WRITABLE.iter().map(|format| format.name());
        PossibleValuesParser::new(names.chain(["png", "gif"])).try_map(|name| match &*name {
            "png" => Ok(Self::Png),
            "gif" => Ok(Self::Gif),
            text => text.parse().map(Self::Text),
        })
    }

    fn from_path(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        Ok(match extension.to_str() {
            Some("png") => Self::Png,
            Some("gif") => Self::Gif,
            _ => Self::Text(Format::for_saving(path).with_context(|| {
                let endings = ".rle, .mc, .cells, .lif, .png or .gif";
                format!(
                    "{}: the name suggests no format: end it in {endings}, or give --format",
                    path.display()
                )
            })?),
        })
    }
}

/// A place and a form that are known to suit a board, before any time is spent on it.
#[derive(Debug)]
pub(crate) struct Output {
    to: Destination,
    pub(crate) is_file: bool,
    /// Whether it is a pipe, a terminal or a device, and not a file that is replaced whole.
    pub(crate) is_stream: bool,
    /// `None` is a drawing if the board fits the terminal, and RLE if not.
    kind: Option<Kind>,
    image: ImageOptions,
}

impl Output {
    pub(crate) fn check(
        path: Option<&Path>,
        kind: Option<Kind>,
        image: ImageOptions,
        run: &Run,
    ) -> Result<Self> {
        let path = file_named(path);
        let on_terminal = path.is_none() && io::stdout().is_terminal();
        let kind = match (kind, path) {
            (None, Some(path)) => Some(Kind::from_path(path)?),
            (None, None) if !on_terminal => Some(Kind::Text(Format::Rle)),
            _ => kind,
        };
        match kind {
            Some(Kind::Png | Kind::Gif) => {
                ensure!(
                    !on_terminal,
                    "an image cannot go to a terminal: give -o FILE"
                );
                let is_gzip = path
                    .and_then(Path::extension)
                    .is_some_and(|end| end.eq_ignore_ascii_case("gz"));
                ensure!(
                    !is_gzip,
                    "an image is compressed already: leave out the .gz"
                );
                run.check_png(image)?;
            }
            _ if image.scale.is_some() => {
                bail!("--scale is for images: give -o FILE.png or FILE.gif")
            }
            Some(Kind::Text(format)) => {
                format.check_board(run.shown().width, run.shown().height)?
            }
            None => {}
        }
        let to = path.map_or(Ok(Destination::stdout()), Destination::check)?;
        Ok(Self {
            to,
            is_file: path.is_some(),
            is_stream: is_stream(path),
            kind,
            image,
        })
    }

    pub(crate) fn is_animation(&self) -> bool {
        self.kind == Some(Kind::Gif)
    }

    /// Writes the board or the `gif` that a run ended with, unless a new request to `stop` comes.
    /// Returns a note of what the file lacks. If the write fails, the board is kept elsewhere.
    pub(crate) fn finish(
        &self,
        run: &Run,
        gif: Option<&Gif>,
        stop: &Stop,
    ) -> Result<Option<String>> {
        let was_stopped = stop.requested();
        let stop = stop.for_the_save(self.is_stream)?;
        let written = match gif {
            None => self.write(run, stop.go_on_saving()),
            Some(gif) => self.write_bytes(&gif.bytes).map(|()| {
                let every = gif.thinned_to?;
                Some(format!(
                    "the GIF would be too large, so it has one frame every {every} generations"
                ))
            }),
        };
        written.map_err(|error| {
            // A reader such as `head` has what it wanted, unless the signal that stopped us ended it.
            let cause = error.io_error().map(io::Error::kind);
            let reader_has_left = cause == Some(io::ErrorKind::BrokenPipe);
            if reader_has_left && was_stopped {
                anyhow!("{}", run.rescue(error))
            } else if reader_has_left {
                error.into()
            } else {
                run.rescue(error).into()
            }
        })
    }

    /// Writes the present board. If the format cannot keep all of it, says what not.
    pub(crate) fn write(
        &self,
        run: &Run,
        go_on: impl FnMut(u64) -> bool,
    ) -> Result<Option<String>, Error> {
        let format = match self.kind {
            Some(Kind::Text(format)) => format,
            Some(_) => return self.write_bytes(&run.png(self.image)?).map(|()| None),
            None if fits_terminal(run.shown()) => {
                return self.write_bytes(draw(run)?.as_bytes()).map(|()| None);
            }
            None => Format::Rle,
        };
        let losses: Vec<String> = run
            .save(&self.to, format, go_on)?
            .iter()
            .map(Loss::to_string)
            .collect();
        let lost = losses.join(" or ");
        Ok((!lost.is_empty()).then(|| format!("the {format} format does not keep {lost}")))
    }

    fn write_bytes(&self, bytes: &[u8]) -> Result<(), Error> {
        self.to.write(|out| out.write_all(bytes))
    }
}

/// The file that `-o` names. `None` is standard output, which `-` also means.
pub(crate) fn file_named(path: Option<&Path>) -> Option<&Path> {
    path.filter(|&path| path != Path::new("-"))
}

/// Whether it is standard output, a pipe or a device, any of which can keep a write waiting.
pub(crate) fn is_stream(path: Option<&Path>) -> bool {
    path.is_none_or(|path| path.metadata().is_ok_and(|found| !found.is_file()))
}

/// A file for a table. A name that promises anything else is refused.
pub(crate) fn csv_file(path: &Path) -> Result<Destination> {
    /// The endings of images, and of patterns that we read but do not write.
    const OTHER_ENDINGS: &str = "bmp gif jpeg jpg mcl pbm pgm png pnm ppm svg tif tiff webp";
    let (name, ending) = (path.display(), path.extension().unwrap_or_default());
    let ends_in = |other: &str| ending.eq_ignore_ascii_case(other);
    ensure!(
        !ends_in("gz"),
        "{name}: the rows are plain CSV: send them to standard output, and pipe them to gzip"
    );
    let is_pattern = Format::from_path(path).is_some() && !ends_in("txt");
    ensure!(
        !is_pattern && !OTHER_ENDINGS.split(' ').any(ends_in),
        "{name}: the rows are CSV, not a pattern or an image: end the name in .csv"
    );
    Ok(Destination::check(path)?)
}

/// The characters that a drawing may cover, leaving rows for the summary and the prompt.
fn terminal_room() -> Size {
    let size = terminal::size().ok().filter(|&(columns, _)| columns > 0);
    let (columns, rows) = size.unwrap_or((80, 24));
    (columns.into(), rows.saturating_sub(2).into())
}

fn fits_terminal(Rect { width, height, .. }: Rect) -> bool {
    let (columns, rows) = terminal_room();
    (1..=columns).contains(&width) && (1..=2 * rows).contains(&height)
}

/// Rows of `.` and `O`, which can be pasted back in, or if those are too many, two rows to a line.
fn draw(run: &Run) -> Result<String, Error> {
    let (life, part) = (run.life(), run.shown());
    let mut cells = Grid::new(part.width, part.height)?;
    life.read_window(part.left as i64, part.top as i64, &mut cells);
    life.status()?;
    if part.height <= terminal_room().1 {
        return Ok(format!("{cells}\n"));
    }
    let alive = &|x, y| y < part.height && cells.get(x, y);
    let line = |y| {
        let cell = move |x| match half_block(alive(x, y), alive(x, y + 1)) {
            ' ' => '.',
            block => block,
        };
        (0..part.width).map(cell).chain(['\n'])
    };
    Ok((0..part.height).step_by(2).flat_map(line).collect())
}
