//! The formats, and what each can keep.

use std::ffi::OsStr;
use std::fmt;
use std::path::Path;
use std::str::FromStr;

use life_core::{Boundary, Rules};

use crate::region::Region;
use crate::{Error, ErrorKind, Metadata, Pattern};

/// A kind of pattern file. It prints as, and parses from, the name given with each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `rle`: run-length encoded, the usual format, which keeps everything.
    #[default]
    Rle,
    /// `cells`: plaintext, which is `!` comments and rows of `.` and `O`.
    Cells,
    /// `picture`: rows of `.` and `#`, and nothing else.
    Picture,
    /// `digits`: rows of `0` and `1`, and nothing else. Tables in CSV, TSV or JSON are read as this.
    Digits,
    /// `life106`: Life 1.06, one line of coordinates for each live cell.
    Life106,
    /// `life105`: Life 1.05, blocks of `.` and `*`. Read only.
    Life105,
    /// `macrocell`: Golly's quadtree, which keeps a board as RLE does, and stores equal squares once.
    Macrocell,
    /// `mcell`: Mirek's Cellebration, with counted cells on `#L` lines. Read only.
    MCell,
}

/// Something about a pattern that a [`Format`] has no place for. It prints as a noun: "the rule".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Loss {
    /// The board's width and height.
    Size,
    /// The place on the plane of a pattern or a board that is not centred on the origin.
    Position,
    /// A rule other than Conway's.
    Rule,
    /// A boundary that wraps.
    Boundary,
    /// A generation other than 0.
    Generation,
    /// The name, author and comments.
    Metadata,
    /// That the pattern has no board, and runs on the open plane.
    Plane,
}

impl Format {
    /// The formats that can be written.
    pub const WRITABLE: &[Self] = &[
        Self::Rle,
        Self::Cells,
        Self::Picture,
        Self::Digits,
        Self::Life106,
        Self::Macrocell,
    ];

    /// The name that it prints as and parses from.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Rle => "rle",
            Self::Cells => "cells",
            Self::Picture => "picture",
            Self::Digits => "digits",
            Self::Life106 => "life106",
            Self::Life105 => "life105",
            Self::Macrocell => "macrocell",
            Self::MCell => "mcell",
        }
    }

    /// The format that a file name asks for, looking past a final `.gz`: `.rle`, `.cells`, `.txt`
    /// (plaintext too), `.lif` or `.life` (1.06), and `.mc`. Reading pays no heed to names.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        match extension(path.as_ref())?.to_ascii_lowercase().to_str()? {
            "rle" => Some(Self::Rle),
            "cells" | "txt" => Some(Self::Cells),
            "lif" | "life" => Some(Self::Life106),
            "mc" => Some(Self::Macrocell),
            _ => None,
        }
    }

    /// As [`from_path`](Self::from_path), but a name with no extension gets RLE. `None` means that the
    /// name suggests some other kind of file, which a pattern should not be saved as.
    pub fn for_saving(path: impl AsRef<Path>) -> Option<Self> {
        let path = path.as_ref();
        extension(path).map_or(Some(Self::Rle), |_| Self::from_path(path))
    }

    /// Checks that the format is one of [`WRITABLE`](Self::WRITABLE), as before a long run.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Unsupported`] if it is read only.
    pub fn check_writable(self) -> Result<(), Error> {
        if Self::WRITABLE.contains(&self) {
            return Ok(());
        }
        let message = format!("{self} is read but not written: choose {}", choices());
        Err(Error::new(ErrorKind::Unsupported, message))
    }

    /// Checks that a board of this size can be written in the format, as before a long run.
    ///
    /// # Errors
    ///
    /// As [`check_writable`](Self::check_writable), and [`ErrorKind::TooLarge`] if the format
    /// spells out dead cells and the file would be over 16 GiB.
    pub fn check_board(self, width: usize, height: usize) -> Result<(), Error> {
        self.check_writable()?;
        if self.draws_every_cell() && width as u128 * height as u128 > 1 << 34 {
            let message = format!(
                "a {width} x {height} board would take over 16 GiB in the {self} format: choose rle or macrocell"
            );
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        Ok(())
    }

    /// What would be missing if `pattern` were written in this format and read back.
    ///
    /// ```
    /// use life_formats::{Format, Loss, Pattern};
    ///
    /// let pattern: Pattern = "x = 3, y = 1, rule = B3/S23:T8,8\n3o!".parse()?;
    /// assert_eq!(Format::Rle.losses(&pattern), []);
    /// assert_eq!(Format::Picture.losses(&pattern), [Loss::Boundary]);
    /// # Ok::<(), life_formats::Error>(())
    /// ```
    pub fn losses(self, pattern: &Pattern) -> Vec<Loss> {
        let (frame, origin) = pattern.frame();
        let rules = pattern.rules.unwrap_or_default();
        let is_bare = matches!(self, Self::Picture | Self::Digits);
        let has_board = pattern.board.is_some();
        // A board with a side of 0 cannot be drawn, nor follow a rule, where 0 means infinite.
        let keeps_board = has_board && !frame.is_empty();
        let loses_size = if has_board {
            !keeps_board && (self != Self::Rle || frame.size() == (0, 0))
        } else {
            let has_border = pattern.cells.bounds().unwrap_or_default() != frame;
            has_border && matches!(self, Self::Life106 | Self::Macrocell)
        };
        let is_off_centre = frame.moved(origin) != Region::centred(frame.size());
        let moves_board =
            pattern.board_offset != (0, 0) && !matches!(self, Self::Life106 | Self::Cells);
        let has_rule = rules.with_boundary(Boundary::Dead) != Rules::CONWAY;
        let wraps = rules.boundary() == Boundary::Wrap;
        let candidates = [
            (Loss::Size, loses_size),
            (Loss::Plane, is_bare && !has_board),
            (Loss::Position, moves_board || (is_bare && is_off_centre)),
            (Loss::Rule, is_bare && has_rule),
            (Loss::Boundary, wraps && (is_bare || !keeps_board)),
            (Loss::Generation, is_bare && pattern.generation != 0),
            (
                Loss::Metadata,
                is_bare && pattern.metadata != Metadata::default(),
            ),
        ];
        let lost = candidates.into_iter().filter(|&(_, is_lost)| is_lost);
        lost.map(|(loss, _)| loss).collect()
    }

    fn draws_every_cell(self) -> bool {
        matches!(self, Self::Cells | Self::Picture | Self::Digits)
    }
}

/// The extension that a file has once it is unpacked.
fn extension(path: &Path) -> Option<&OsStr> {
    let unpacked = if is_gzip(path) {
        Path::new(path.file_stem()?)
    } else {
        path
    };
    unpacked.extension()
}

pub(crate) fn is_gzip(path: &Path) -> bool {
    let is_gz = |extension: &OsStr| extension.eq_ignore_ascii_case("gz");
    path.extension().is_some_and(is_gz)
}

fn choices() -> String {
    let names: Vec<_> = Format::WRITABLE.iter().map(|f| f.name()).collect();
    format!("one of {}", names.join(", "))
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let read_only = [Self::Life105, Self::MCell];
        let mut all = Self::WRITABLE.iter().copied().chain(read_only);
        let found = all.find(|format| format.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            let message = format!("unknown format {name:?}: expected {}", choices());
            Error::new(ErrorKind::Unsupported, message)
        })
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Size => "the board's size",
            Self::Position => "the position",
            Self::Rule => "the rule",
            Self::Boundary => "the wrapping boundary",
            Self::Generation => "the generation",
            Self::Metadata => "the comments",
            Self::Plane => "the open plane",
        })
    }
}
