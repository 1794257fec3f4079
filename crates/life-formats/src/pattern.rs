//! What a pattern file holds.

use std::fmt;

use life_core::{Boundary, Rules};

use crate::cells::{Cells, Rows};
use crate::error::Note;
use crate::region::{REACH, Region};
use crate::{Error, Format, Limits, Metadata, Warning};

/// Live cells, and whatever their file says about them: board, rule, generation and comments.
///
/// A pattern is not yet a board; [`place`](Self::place) puts it on one. Its memory follows the
/// size of its file, so that two cells a million apart cost no more than two side by side.
///
/// ```
/// use life_core::Boundary;
/// use life_formats::Pattern;
///
/// let pattern: Pattern = "#N Blinker\nx = 3, y = 1, rule = 23/3:T8,6\n3o!".parse()?;
/// assert_eq!(pattern.metadata().name.as_deref(), Some("Blinker"));
/// assert_eq!((pattern.size(), pattern.board_size()), ((3, 1), Some((8, 6))));
/// assert_eq!(pattern.rules().map(|rules| rules.boundary()), Some(Boundary::Wrap));
/// # Ok::<(), life_formats::Error>(())
/// ```
#[derive(Clone)]
pub struct Pattern {
    pub(crate) cells: Cells,
    /// The live cells and any dead border that the file gives them, in the cells' coordinates.
    pub(crate) extent: Region,
    pub(crate) anchor: Anchor,
    pub(crate) board: Option<(i64, i64)>,
    /// How far the board lies from where Golly would have it, which is centred on the origin.
    pub(crate) board_offset: (i64, i64),
    pub(crate) rules: Option<Rules>,
    /// Whether the reader was given a boundary, which asks for a board.
    pub(crate) has_given_boundary: bool,
    pub(crate) generation: u64,
    pub(crate) metadata: Metadata,
    /// The memory that the comments met so far would take. Only reading uses it.
    pub(crate) comment_bytes: usize,
    pub(crate) format: Option<Format>,
    pub(crate) warnings: Vec<Warning>,
    pub(crate) limits: Limits,
}

/// Where the cells lie on Golly's plane, whose origin is the middle of the board.
#[derive(Clone, Copy)]
pub(crate) enum Anchor {
    /// The file says: the cells' (0, 0) is at this place.
    At((i64, i64)),
    /// The file does not say, and gives the pattern this size, by which it is centred.
    Centred((i64, i64)),
}

impl Pattern {
    pub(crate) fn empty() -> Self {
        Self {
            cells: Cells::Rows(Rows::default()),
            extent: Region::default(),
            anchor: Anchor::At((0, 0)),
            board: None,
            board_offset: (0, 0),
            rules: None,
            has_given_boundary: false,
            generation: 0,
            metadata: Metadata::default(),
            comment_bytes: 0,
            format: None,
            warnings: Vec::new(),
            limits: Limits::new(),
        }
    }

    /// Adds a warning that is about no one line.
    pub(crate) fn warn(&mut self, message: impl fmt::Display) {
        self.warnings.push(Warning(Note::new(message)));
    }

    /// The pattern's own width and height: what its header or its rows cover, dead cells included.
    /// In the formats that give only live cells, it is their bounding box.
    pub fn size(&self) -> (u64, u64) {
        unsigned(self.extent.size())
    }

    /// The width and height of the board, if the file states one, as in `B3/S23:P64,48`, or is rows
    /// that are one. A file with none is a pattern on the open plane: see [`needs_plane`](Self::needs_plane).
    pub fn board_size(&self) -> Option<(u64, u64)> {
        self.board.map(unsigned)
    }

    /// The number of live cells. A macrocell file may hold more than `u64::MAX`, and then gives that.
    pub fn population(&self) -> u64 {
        self.cells.population()
    }

    /// The rule and the boundary, if the file gives a rule. Otherwise it means Conway's.
    pub fn rules(&self) -> Option<Rules> {
        self.rules
    }

    /// The generation at which the pattern was saved, or 0 if the file does not say.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The name, author and comments.
    pub fn metadata(&self) -> &Metadata {
        &self.metadata
    }

    /// The format that it was read from, or `None` if it was made from a board.
    pub fn format(&self) -> Option<Format> {
        self.format
    }

    /// What was doubtful in the file. Show these to the user: the pattern may be incomplete.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The limits that it was read with, or has been [given](Self::with_limits).
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// Checks that the live cells can be loaded into an engine that stores squares of cells.
    ///
    /// # Errors
    ///
    /// [`TooLarge`](crate::ErrorKind::TooLarge) if they are more than its [`Limits`] allow, or a few
    /// bytes of the file spread them over so many squares that they would take as much memory.
    pub fn check_squares(&self) -> Result<(), Error> {
        self.limits.check_population(self.population())?;
        self.limits
            .check_squares(self.cells.implied_squares(), self.population())
    }

    /// A format that keeps all of it in a file of about its own size: macrocell for a tree, which may
    /// stand for more cells than could be listed, and otherwise RLE.
    pub fn lossless_format(&self) -> Format {
        match self.cells {
            Cells::Tree(_) => Format::Macrocell,
            Cells::Rows(_) => Format::Rle,
        }
    }

    /// The same pattern with another generation number. The cells stay as they are.
    #[must_use]
    pub fn with_generation(self, generation: u64) -> Self {
        Self { generation, ..self }
    }

    /// The same pattern with its top left corner, or its board's if it has one, at this place on
    /// the plane. Each coordinate is clamped to ±2⁶⁰.
    ///
    /// Given [`Placed::position`](crate::Placed::position), it puts a saved board back where its
    /// file had it. Plaintext, Life 1.06 and [`cropped`](Self::cropped) keep that place. The
    /// other formats centre a board on the origin, and report [`Loss::Position`](crate::Loss::Position).
    #[must_use]
    pub fn with_position(mut self, x: i64, y: i64) -> Self {
        let [x, y] = [x, y].map(|at| at.clamp(-REACH, REACH));
        let from = |region: Region| (x - region.left, y - region.top);
        match self.board {
            Some(size) => self.board_offset = from(Region::centred(size)),
            None => self.anchor = Anchor::At(from(self.extent)),
        }
        self
    }

    /// Just the live cells, in the same place on the plane, with no board, boundary or dead border.
    ///
    /// The middle of a board is the origin of the plane. So a pattern that is placed on a vast
    /// board, run, and saved cropped, is where Golly's unbounded plane would have it.
    ///
    /// ```
    /// use life_core::{Generation, Rules};
    /// use life_formats::{Format, Pattern, Placement};
    /// use life_naive::Naive;
    ///
    /// let glider: Pattern = "#CXRLE Pos=5,5\nbo$2bo$3o!".parse()?;
    /// let mut life: Naive = glider.place(Placement::new().size(64, 64))?.to_engine(Rules::CONWAY)?;
    /// life.advance(4);
    ///
    /// let mut rle = Vec::new();
    /// Pattern::from_board(&life, Rules::CONWAY)?.cropped().write(&mut rle, Format::Rle)?;
    /// assert_eq!(rle, b"#CXRLE Pos=6,6 Gen=0\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
    /// # Ok::<(), life_formats::Error>(())
    /// ```
    #[must_use]
    pub fn cropped(self) -> Self {
        let live = self.cells.bounds();
        let origin = live.map_or((0, 0), |_| self.origin_on_plane());
        Self {
            extent: live.unwrap_or_default(),
            anchor: Anchor::At(origin),
            board: None,
            board_offset: (0, 0),
            rules: self.rules.map(|rules| rules.with_boundary(Boundary::Dead)),
            has_given_boundary: false,
            ..self
        }
    }

    /// The same pattern with another name, author and comments.
    #[must_use]
    pub fn with_metadata(self, metadata: Metadata) -> Self {
        Self { metadata, ..self }
    }

    /// The same pattern under other limits, which bound the boards that it can be placed on.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }
}

fn unsigned((width, height): (i64, i64)) -> (u64, u64) {
    (width.unsigned_abs(), height.unsigned_abs())
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pattern")
            .field("name", &self.metadata.name)
            .field("size", &self.size())
            .field("board_size", &self.board_size())
            .field("population", &self.population())
            .field("rules", &self.rules)
            .field("generation", &self.generation)
            .finish_non_exhaustive()
    }
}
