//! Writing patterns.

mod comments;
mod life106;
mod macrocell;
mod picture;
mod rle;

use std::io::{self, BufWriter, Write};
use std::path::Path;

use life_core::{Boundary, Rules};

use crate::cells::Cells;
use crate::metadata::STATE_LABEL;
use crate::placement::negated;
use crate::region::Region;
use crate::{Destination, Error, ErrorKind, Format, Loss, Metadata, Pattern, Placement};

/// The writers put out a few bytes at a time, so a buffer saves a call through `dyn` for each.
type Out<'a> = BufWriter<&'a mut dyn Write>;

/// The first line of the macrocell files that are written here.
pub(crate) const MACROCELL_HEADER: &str = "[M2] (life-formats)";

/// The most live cells of a tree that RLE and Life 1.06 list: up to a gigabyte or two. A tree of a
/// few kilobytes can stand for more cells than any disk holds.
const MOST_CELLS_LISTED: u64 = 1 << 26;

impl Pattern {
    /// Writes the pattern, with its whole board if it has one. Returns what the format could not
    /// keep. The writer needs no buffer, and is flushed.
    ///
    /// # Errors
    ///
    /// [`Io`](crate::ErrorKind::Io) if the writer fails. Before anything is written, as
    /// [`Format::check_board`] and as [`place`](Self::place) with the file's own board, and
    /// [`TooLarge`](ErrorKind::TooLarge) for RLE or Life 1.06 of a tree with over 2²⁶ live cells.
    pub fn write(&self, writer: impl Write, format: Format) -> Result<Vec<Loss>, Error> {
        self.write_while(writer, format, |_| true)
    }

    /// As [`write`](Self::write), but it can be stopped. Before each piece of about 64 KiB, `go_on` is
    /// told how long the file will then be.
    ///
    /// # Errors
    ///
    /// As [`write`](Self::write), and [`Stopped`](ErrorKind::Stopped) if `go_on` returns `false`.
    pub fn write_while(
        &self,
        out: impl Write,
        format: Format,
        go_on: impl FnMut(u64) -> bool,
    ) -> Result<Vec<Loss>, Error> {
        self.check_length(format)?;
        let mut out = Stoppable {
            out,
            go_on,
            bytes: 0,
            is_stopped: false,
        };
        match self.write_checked(&mut out, format) {
            Ok(()) => Ok(format.losses(self)),
            Err(_) if out.is_stopped => {
                Err(Error::new(ErrorKind::Stopped, "the writing was stopped"))
            }
            Err(cause) => Err(Error::cannot_write(cause)),
        }
    }

    /// Writes a file whole or not at all, in the format that [its name asks for](Format::from_path)
    /// or else as RLE, and gzipped if the name ends in `.gz`. Returns what the format could not keep.
    ///
    /// # Errors
    ///
    /// As [`Destination::check`] and [`Destination::save`].
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<Loss>, Error> {
        let format = Format::from_path(&path).unwrap_or_default();
        Destination::check(path)?.save(self, format)
    }

    fn check_length(&self, format: Format) -> Result<(), Error> {
        let (lists_cells, live) = (
            matches!(format, Format::Rle | Format::Life106),
            self.population(),
        );
        if lists_cells && matches!(self.cells, Cells::Tree(_)) && live > MOST_CELLS_LISTED {
            let message = format!(
                "{live} live cells are over the limit of {MOST_CELLS_LISTED} for the {format} \
                 format: choose macrocell (.mc), which stores equal squares once"
            );
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        let board = self.place(Placement::new())?;
        format.check_board(board.width(), board.height())
    }

    fn write_checked(&self, out: &mut dyn Write, format: Format) -> io::Result<()> {
        let out = &mut BufWriter::with_capacity(1 << 16, out);
        match format {
            Format::Rle => rle::write(self, out)?,
            Format::Cells => {
                comments::write_labelled(&self.metadata, "!", out)?;
                write_state(self, "!", self.board.is_some(), out)?;
                picture::write(self, b'.', b'O', out)?;
            }
            Format::Picture => picture::write(self, b'.', b'#', out)?,
            Format::Digits => picture::write(self, b'0', b'1', out)?,
            Format::Life106 => life106::write(self, out)?,
            Format::Macrocell => macrocell::write(self, out)?,
            Format::Life105 | Format::MCell => return Err(io::ErrorKind::Unsupported.into()),
        }
        out.flush()
    }

    /// The region that is written, which is the board or else the extent, in the cells'
    /// coordinates. With it comes the place of their (0, 0) on Golly's plane.
    pub(crate) fn frame(&self) -> (Region, (i64, i64)) {
        let origin = self.origin(self.board.unwrap_or(self.extent.size()));
        let whole_board = |size| Region::centred(size).moved(negated(origin));
        (self.board.map_or(self.extent, whole_board), origin)
    }

    /// Where the cells' (0, 0) is on the plane, in a format that need not centre the board.
    pub(crate) fn origin_on_plane(&self) -> (i64, i64) {
        let ((_, (x, y)), (dx, dy)) = (self.frame(), self.board_offset);
        (x + dx, y + dy)
    }
}

/// A writer that asks before each write whether to go on.
struct Stoppable<W, F> {
    out: W,
    go_on: F,
    bytes: u64,
    is_stopped: bool,
}

impl<W: Write, F: FnMut(u64) -> bool> Write for Stoppable<W, F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.is_stopped = self.is_stopped || !(self.go_on)(self.bytes + bytes.len() as u64);
        if self.is_stopped {
            return Err(io::ErrorKind::Other.into());
        }
        self.out
            .write(bytes)
            .inspect(|&written| self.bytes += written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// The rule, and after it the board if there is one: `B3/S23:P64,48`.
fn rule_and_board(pattern: &Pattern) -> String {
    let rules = pattern.rules.unwrap_or_default();
    match (pattern.board, rules.boundary()) {
        // A side of 0 would be read as an infinite one.
        (None | Some((0, _) | (_, 0)), _) => rules.to_string(),
        (Some((width, height)), Boundary::Dead) => format!("{rules}:P{width},{height}"),
        (Some((width, height)), Boundary::Wrap) => format!("{rules}:T{width},{height}"),
    }
}

/// Writes the comment from which plaintext and Life 1.06 resume, unless the cells alone would say
/// the same: `is_usual_board` tells whether they would give the right board.
fn write_state(
    pattern: &Pattern,
    mark: &str,
    is_usual_board: bool,
    out: &mut Out<'_>,
) -> io::Result<()> {
    let (rules, generation) = (pattern.rules.unwrap_or_default(), pattern.generation);
    let is_new = (rules, generation, pattern.board_offset) == (Rules::CONWAY, 0, (0, 0));
    if is_usual_board && is_new && pattern.metadata == Metadata::default() {
        return Ok(());
    }
    let (x, y) = pattern.frame().0.moved(pattern.origin_on_plane()).corner();
    let rule = rule_and_board(pattern);
    writeln!(
        out,
        "{mark}{STATE_LABEL}{rule} Pos={x},{y} Gen={generation}"
    )
}
