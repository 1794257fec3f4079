//! Where a board goes, and in what form.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::{Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use life_core::Generation;
use life_engines::AnyEngine;
use life_formats::{Destination, Format, Loss, Pattern};
use ratatui::crossterm::terminal;

use crate::board::{Board, Size};
use crate::dots::{Dots, half_block};
use crate::image::{Canvas, LONGEST_GIF_SIDE, LONGEST_PNG_SIDE};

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
            _ => Self::Text(match Format::from_path(path) {
                Some(format) => format,
                None if without_gz(path).extension().is_none() => Format::Rle,
                None => bail!(
                    "{}: the name suggests no format: end it in .rle, .cells, .lif, .png or .gif, \
                     or give --format",
                    path.display()
                ),
            }),
        })
    }
}

/// The name of a file once it is unpacked.
fn without_gz(path: &Path) -> &Path {
    match (path.extension(), path.file_stem()) {
        (Some(extension), Some(stem)) if extension.eq_ignore_ascii_case("gz") => Path::new(stem),
        _ => path,
    }
}

#[derive(Clone, Copy, Debug)]
enum Form {
    Text(Format),
    Png(Canvas),
    Gif(Canvas),
    /// Drawn for a person to look at.
    Terminal,
}

/// A place and a form that are known to suit a board, before any time is spent on it.
#[derive(Debug)]
pub(crate) struct Output {
    /// `None` is standard output.
    file: Option<Destination>,
    form: Form,
}

impl Output {
    pub(crate) fn check(
        path: Option<&Path>,
        kind: Option<Kind>,
        scale: Option<u16>,
        size: Size,
    ) -> Result<Self> {
        let path = path.filter(|&path| path != Path::new("-"));
        let on_terminal = path.is_none() && io::stdout().is_terminal();
        let canvas = |longest| {
            ensure!(
                !on_terminal,
                "an image cannot go to a terminal: give -o FILE"
            );
            ensure!(
                path.is_none_or(|path| without_gz(path) == path),
                "an image is compressed already: leave out the .gz"
            );
            Canvas::new(size, scale.map(usize::from), longest)
        };
        let kind = match (kind, path) {
            (None, Some(path)) => Some(Kind::from_path(path)?),
            _ => kind,
        };
        let form = match kind {
            Some(Kind::Png) => Form::Png(canvas(LONGEST_PNG_SIDE)?),
            Some(Kind::Gif) => Form::Gif(canvas(LONGEST_GIF_SIDE)?),
            _ if scale.is_some() => bail!("--scale is for images: give -o FILE.png or FILE.gif"),
            None if on_terminal && fits_terminal(size) => Form::Terminal,
            None => Form::Text(Format::Rle),
            Some(Kind::Text(format)) => {
                format.check_board(size.0, size.1)?;
                Form::Text(format)
            }
        };
        let file = path.map(Destination::check).transpose()?;
        Ok(Self { file, form })
    }

    pub(crate) fn is_file(&self) -> bool {
        self.file.is_some()
    }

    /// The canvas, if what is wanted is an animation.
    pub(crate) fn animation(&self) -> Option<Canvas> {
        match self.form {
            Form::Gif(canvas) => Some(canvas),
            _ => None,
        }
    }

    /// Writes `life`, which started as `board`. If the format cannot keep all of it, says what not.
    pub(crate) fn write(&self, life: &AnyEngine, board: &Board) -> Result<Option<String>> {
        match self.form {
            Form::Text(format) => {
                let pattern = Pattern::from_board(life, life.rules())?
                    .with_generation(life.generation())
                    .with_metadata(board.metadata.clone());
                let losses = match &self.file {
                    Some(file) => file.save(&pattern, format)?,
                    None => pattern.write(io::stdout().lock(), format)?,
                };
                return Ok(describe(format, &losses));
            }
            Form::Png(canvas) => self.write_bytes(&canvas.png(life)?)?,
            Form::Gif(_) => bail!("one board is not an animation"),
            Form::Terminal => self.write_bytes(draw(life)?.as_bytes())?,
        }
        Ok(None)
    }

    pub(crate) fn write_bytes(&self, bytes: &[u8]) -> Result<()> {
        match &self.file {
            Some(file) => file.write(|out| out.write_all(bytes))?,
            None => {
                io::stdout().write_all(bytes)?;
                io::stdout().flush()?;
            }
        }
        Ok(())
    }
}

fn describe(format: Format, losses: &[Loss]) -> Option<String> {
    let losses: Vec<String> = losses.iter().map(Loss::to_string).collect();
    let lost = losses.join(" or ");
    (!lost.is_empty()).then(|| format!("the {format} format does not keep {lost}"))
}

/// The characters that a drawing may cover, leaving rows for the summary and the prompt.
fn terminal_room() -> Size {
    let size = terminal::size().ok().filter(|&(columns, _)| columns > 0);
    let (columns, rows) = size.unwrap_or((80, 24));
    (columns.into(), rows.saturating_sub(2).into())
}

fn fits_terminal((width, height): Size) -> bool {
    let (columns, rows) = terminal_room();
    (1..=columns).contains(&width) && (1..=2 * rows).contains(&height)
}

/// Rows of `.` and `O`, which can be pasted back in, or if those are too many, two rows to a line.
fn draw(life: &AnyEngine) -> Result<String> {
    if life.height() <= terminal_room().1 {
        return Ok(format!("{}\n", life.to_grid()?));
    }
    let dots = &Dots::of_board(life, 1)?;
    let line = |y| {
        let cell = move |x| match half_block(dots.shade(x, y), dots.shade(x, y + 1)) {
            ' ' => '.',
            block => block,
        };
        (0..life.width()).map(cell).chain(['\n'])
    };
    Ok((0..life.height()).step_by(2).flat_map(line).collect())
}
