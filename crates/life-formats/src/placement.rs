//! Choosing a board for a pattern, and a place on it.

use crate::cells::Cells;
use crate::pattern::Anchor;
use crate::region::{REACH, Region, signed_size, unsigned_size};
use crate::{Error, ErrorKind, Pattern, Placed, Remedy};

/// Which board a pattern goes on, and where. Whatever is not set is left to the file.
///
/// The board is the [`size`](Self::size) given here, or else the file's own board, or else just
/// the pattern's own size. The pattern goes [`at`](Self::at) the place given here, or else where
/// Golly would put it: at the file's position, or else in the middle.
///
/// ```
/// use life_formats::{Pattern, Placement};
///
/// let block: Pattern = "OO\nOO".parse()?;
/// let draw = |placement| block.place(placement)?.to_grid().map(|grid| grid.to_string());
/// assert_eq!(draw(Placement::new().margin(1))?, "....\n.OO.\n.OO.\n....");
/// assert_eq!(draw(Placement::new().size(5, 2))?, ".OO..\n.OO..");
/// assert_eq!(draw(Placement::new().size(3, 2).at(2, 0).clip(true))?, "..O\n..O");
/// # Ok::<(), life_formats::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Placement {
    size: Option<(usize, usize)>,
    margin: Option<usize>,
    at: Option<(i64, i64)>,
    clip: bool,
}

impl Placement {
    /// Leaves everything to the file.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the board's size, whatever the file says.
    pub fn size(self, width: usize, height: usize) -> Self {
        let size = Some((width, height));
        Self { size, ..self }
    }

    /// Adds this many dead cells on each side of the board that the file gives.
    /// It has no effect once a [`size`](Self::size) is set.
    pub fn margin(self, margin: usize) -> Self {
        let margin = Some(margin);
        Self { margin, ..self }
    }

    /// Puts the pattern's top left corner in this column and row of the board.
    pub fn at(self, x: i64, y: i64) -> Self {
        let at = Some((x, y));
        Self { at, ..self }
    }

    /// Whether live cells outside the board are dropped. Otherwise they are an error.
    pub fn clip(self, clip: bool) -> Self {
        Self { clip, ..self }
    }
}

impl Pattern {
    /// Whether it is meant for the open plane: the file gives no [board](Self::board_size), and no
    /// size, margin or [boundary](crate::ReadOptions::boundary) asks for one.
    ///
    /// [`place`](Self::place) would wall such a pattern in at its own size, where it may evolve
    /// differently. `life_app::Run::open_on_plane` runs it as it is meant.
    ///
    /// ```
    /// use life_formats::{Pattern, Placement};
    ///
    /// let blinker: Pattern = "x = 3, y = 1\n3o!".parse()?;
    /// assert!(blinker.needs_plane(Placement::new()));
    /// assert!(!blinker.needs_plane(Placement::new().margin(0)));
    /// assert!(!"...\nOOO\n...".parse::<Pattern>()?.needs_plane(Placement::new()));
    /// # Ok::<(), life_formats::Error>(())
    /// ```
    pub fn needs_plane(&self, placement: Placement) -> bool {
        let asks_for_board = placement.size.is_some() || placement.margin.is_some();
        self.board.is_none() && !self.has_given_boundary && !asks_for_board
    }

    /// Chooses the board and the place on it. No board is allocated yet.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::TooLarge`] if the board is over the [`Limits`](crate::Limits) that the pattern
    /// was read with. [`ErrorKind::DoesNotFit`], giving the size needed, if live cells fall
    /// outside it and clipping was not asked for.
    pub fn place(&self, placement: Placement) -> Result<Placed<'_>, Error> {
        let size = placement.size.map(signed_size).transpose()?;
        let mut board = match size.or(self.board) {
            Some(size) => Region::centred(size).moved(negated(self.origin(size))),
            None => self.extent,
        };
        if size.is_none() {
            board = padded(board, placement.margin.unwrap_or(0))?;
        }
        let position = match self.anchor {
            _ if placement.at.is_some() => Region::centred(board.size()),
            Anchor::At(origin) if size.or(self.board).is_none() => board.moved(origin),
            _ if size.is_none() => Region::centred(board.size()).moved(self.board_offset),
            _ => Region::centred(board.size()),
        };
        if let Some((x, y)) = placement.at {
            // Clamping prevents overflow, and cells placed this far off miss the board anyway.
            let near = |at: i64| at.clamp(-3 * REACH, 3 * REACH);
            let corner = (self.extent.left - near(x), self.extent.top - near(y));
            board = Region::new(corner, board.size());
        }
        let (width, height) = unsigned_size(board.size())?;
        if size.is_some() || !self.is_saved_sparse_board() {
            self.limits.check_board(width, height)?;
        }
        match self.cells.bounds() {
            Some(live) if !placement.clip && !board.contains(live) => {
                Err(misfit(live, self.extent, board, placement.at.is_some()))
            }
            _ => Ok(Placed::new(self, board, position.corner())),
        }
    }

    /// A board is saved as a tree, or as RLE whose header covers the whole board.
    fn is_saved_sparse_board(&self) -> bool {
        let is_tree = matches!(self.cells, Cells::Tree(_));
        let is_saved = is_tree || self.board == Some(self.extent.size());
        is_saved && self.limits.allows_sparse(self.population())
    }

    /// Where the cells' (0, 0) is on Golly's plane, given a board of this size.
    pub(crate) fn origin(&self, board: (i64, i64)) -> (i64, i64) {
        let centre_by = match self.anchor {
            Anchor::At(origin) => return origin,
            Anchor::Centred(size) => Region::centred(size),
        };
        let header_is_usable = !centre_by.is_empty() && Region::centred(board).contains(centre_by);
        if self.board == Some(board) && !header_is_usable {
            // Golly starts in the corner of the file's own board if the header's size is 0 or too large.
            Region::centred(board).corner()
        } else if centre_by.is_empty() {
            Region::centred(self.extent.size()).corner()
        } else {
            centre_by.corner()
        }
    }
}

pub(crate) fn negated((x, y): (i64, i64)) -> (i64, i64) {
    (-x, -y)
}

fn padded(board: Region, margin: usize) -> Result<Region, Error> {
    let (width, height) = unsigned_size(board.size())?;
    let grown = |side: usize| side.saturating_add(margin.saturating_mul(2));
    let size = signed_size((grown(width), grown(height)))?;
    let margin = margin as i64;
    Ok(Region::new((board.left - margin, board.top - margin), size))
}

/// The error for live cells that miss the board, with the size that would hold them. A larger board
/// grows from its top left corner if the pattern's place was given, and otherwise from its middle.
fn misfit(live: Region, extent: Region, board: Region, grows_from_corner: bool) -> Error {
    let (width, height) = board.size();
    let fits_at_corner = Region::new(extent.corner(), board.size()).contains(live);
    let live = live.moved(negated(board.corner()));
    let advice = if grows_from_corner && (live.left < 0 || live.top < 0) {
        format!("its live cells would start at {},{}", live.left, live.top)
    } else if grows_from_corner {
        format!("placed there, it needs {} x {}", live.right, live.bottom)
    } else {
        let live = live.moved(Region::centred((width, height)).corner());
        let side = |start: i64, end: i64| (-2 * i128::from(start)).max(2 * i128::from(end) - 1);
        let needed = (side(live.left, live.right), side(live.top, live.bottom));
        format!("it needs {} x {}", needed.0, needed.1)
    };
    let message = format!("the pattern does not fit on a {width} x {height} board: {advice}");
    if !fits_at_corner {
        return Error::new(ErrorKind::DoesNotFit, message);
    }
    let message = format!("{message}, but it would fit at 0,0");
    Error::new(ErrorKind::DoesNotFit, message).with_remedy(Remedy::PlaceAtCorner)
}
