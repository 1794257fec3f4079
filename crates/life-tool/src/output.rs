//! Where a board goes, and in what form.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use life_core::{Generation, Grid, Rect};
use life_formats::{Destination, Format, Loss, Pattern};
use ratatui::crossterm::terminal;

use crate::board::{Board, Size};
use crate::image::{Canvas, LONGEST_GIF_SIDE, LONGEST_PNG_SIDE};
use crate::life::Life;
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
            _ => Self::Text(match Format::from_path(path) {
                Some(format) => format,
                None if without_gz(path).extension().is_none() => Format::Rle,
                None => bail!(
                    "{}: the name suggests no format: end it in .rle, .mc, .cells, .lif, .png or .gif, \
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

/// A place and a form that are known to suit a board, before any time is spent on it.
#[derive(Debug)]
pub(crate) struct Output {
    /// `None` is standard output.
    file: Option<Destination>,
    /// `None` is a drawing if the board fits the terminal, and RLE if not.
    kind: Option<Kind>,
    scale: Option<u16>,
}

impl Output {
    pub(crate) fn check(
        path: Option<&Path>,
        kind: Option<Kind>,
        scale: Option<u16>,
        board: &Board,
    ) -> Result<Self> {
        let path = path.filter(|&path| path != Path::new("-"));
        let on_terminal = path.is_none() && io::stdout().is_terminal();
        let kind = match (kind, path) {
            (None, Some(path)) => Some(Kind::from_path(path)?),
            (None, None) if !on_terminal => Some(Kind::Text(Format::Rle)),
            _ => kind,
        };
        let mut output = Self {
            file: None,
            kind,
            scale,
        };
        // On the plane, the size is known only after the run.
        let (width, height) = if board.is_plane { (1, 1) } else { board.size };
        match kind {
            Some(Kind::Png | Kind::Gif) => {
                ensure!(
                    !on_terminal,
                    "an image cannot go to a terminal: give -o FILE"
                );
                ensure!(
                    path.is_none_or(|path| without_gz(path) == path),
                    "an image is compressed already: leave out the .gz"
                );
                Canvas::new(
                    Rect::new(0..width, 0..height),
                    output.scale(),
                    output.longest_side(),
                )?;
            }
            _ if scale.is_some() => bail!("--scale is for images: give -o FILE.png or FILE.gif"),
            Some(Kind::Text(format)) => format.check_board(width, height)?,
            None => {}
        }
        output.file = path.map(Destination::check).transpose()?;
        Ok(output)
    }

    pub(crate) fn is_file(&self) -> bool {
        self.file.is_some()
    }

    pub(crate) fn is_animation(&self) -> bool {
        self.kind == Some(Kind::Gif)
    }

    /// How an image shows `part`. If nothing lives on the plane, it shows one dead cell.
    pub(crate) fn canvas(&self, part: Rect) -> Result<Canvas> {
        let part = Rect {
            width: part.width.max(1),
            height: part.height.max(1),
            ..part
        };
        Canvas::new(part, self.scale(), self.longest_side())
    }

    fn scale(&self) -> Option<usize> {
        self.scale.map(usize::from)
    }

    fn longest_side(&self) -> usize {
        match self.is_animation() {
            true => LONGEST_GIF_SIDE,
            false => LONGEST_PNG_SIDE,
        }
    }

    /// Writes `life`, which started as `board`. If the format cannot keep all of it, says what not.
    pub(crate) fn write(&self, life: &Life, board: &Board) -> Result<Option<String>> {
        let part = board.shown(life);
        let bytes = match self.kind {
            Some(Kind::Png) => self.canvas(part)?.png(life)?,
            Some(Kind::Gif) => bail!("one board is not an animation"),
            None if fits_terminal(part) => draw(life, part)?.into_bytes(),
            None => return self.write_text(&board.capture(life)?, Format::Rle),
            Some(Kind::Text(format)) => return self.write_text(&board.capture(life)?, format),
        };
        self.write_bytes(&bytes).map(|()| None)
    }

    fn write_text(&self, pattern: &Pattern, format: Format) -> Result<Option<String>> {
        let losses = match &self.file {
            Some(file) => file.save(pattern, format)?,
            None => pattern.write(io::stdout().lock(), format)?,
        };
        Ok(describe(format, &losses))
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

/// Keeps a board that `error` would otherwise lose, and adds where to the message.
pub(crate) fn rescue(error: anyhow::Error, life: &Life, board: &Board) -> anyhow::Error {
    let is_kept = |error: &life_formats::Error| error.kept_at().is_some();
    if life.status().is_err() || error.downcast_ref().is_some_and(is_kept) {
        return error;
    }
    match save_in_temporary_folder(life, board) {
        Ok(path) => anyhow!("{error:#}. The board is kept in {}", path.display()),
        Err(why) => anyhow!("{error:#}. Nor could the board be kept elsewhere: {why:#}"),
    }
}

fn save_in_temporary_folder(life: &Life, board: &Board) -> Result<PathBuf> {
    // A tree may stand for more cells than RLE could ever list.
    let is_tree = life.population() > 1 << 20 && life.to_quadtree()?.is_some();
    let (format, extension) = match is_tree {
        true => (Format::Macrocell, ".mc"),
        false => (Format::Rle, ".rle"),
    };
    let (pattern, name) = (board.capture(life)?, format!("life-{}-", life.generation()));
    let file = tempfile::Builder::new()
        .prefix(&name)
        .suffix(extension)
        .tempfile()?;
    pattern.write(file.as_file(), format)?;
    Ok(file.keep()?.1)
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

fn fits_terminal(Rect { width, height, .. }: Rect) -> bool {
    let (columns, rows) = terminal_room();
    (1..=columns).contains(&width) && (1..=2 * rows).contains(&height)
}

/// Rows of `.` and `O`, which can be pasted back in, or if those are too many, two rows to a line.
fn draw(life: &Life, part: Rect) -> Result<String> {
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
