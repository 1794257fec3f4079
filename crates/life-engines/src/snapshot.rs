//! A board's live cells, kept aside or carried to another engine.

use std::borrow::Borrow;
use std::fmt;

use life_core::{
    Error, ErrorKind, Generation, Grid, Quadtree, Rect, first_difference, live_windows,
};

/// An area of up to this many cells is copied faster as a window than as a tree.
const SMALL: u128 = 1 << 24;

/// Only a tree can copy more live cells than this in a tolerable time.
const MOST_COPIED: u64 = 1 << 36;

/// A tree is moved a live region at a time, and may stand for far more of them than this.
const MOST_MOVED: usize = 1 << 22;

/// A copy of the live cells of any engine's board, to go back to or to compare with.
///
/// Unlike a [`Grid`], it takes memory by what lives, so the board may be vast. Unlike a clone of
/// the engine, it has no working memory, and can be written to an engine of another type.
///
/// ```
/// use life_engines::{AnyEngine, Generation, Rules, Snapshot};
///
/// let mut life = AnyEngine::from_grid("auto", &"...\nOOO\n...".parse()?, Rules::CONWAY)?;
/// let before = Snapshot::of(&life)?;
/// life.next_gen();
/// assert!(!before.matches(&life));
/// life.next_gen();
/// assert!(before.matches(&life));
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Snapshot {
    size: (usize, usize),
    population: u64,
    bytes: usize,
    cells: Cells,
}

#[derive(Clone)]
enum Cells {
    Tree(Quadtree),
    Windows(Vec<(Rect, Grid)>),
}

impl Snapshot {
    /// Copies the live cells of `life`.
    ///
    /// # Errors
    ///
    /// As [`live_windows`]. Also [`TooLarge`](ErrorKind::TooLarge) for more than 2³⁶ live cells,
    /// unless the engine [keeps a tree](Generation::to_quadtree).
    pub fn of<G: Generation + ?Sized>(life: &G) -> Result<Self, Error> {
        Self::within(life, usize::MAX)
    }

    /// As [`of`](Self::of), but gives up as soon as the copy is known to take more than `most_bytes`.
    ///
    /// # Errors
    ///
    /// [`TooLarge`](ErrorKind::TooLarge) in that case too.
    pub fn within<G: Generation + ?Sized>(life: &G, most_bytes: usize) -> Result<Self, Error> {
        let (size, population) = ((life.width(), life.height()), life.population());
        let too_large = || Error::too_large(size.0, size.1);
        let mut bytes = size_of::<Self>();
        let mut take = |more: usize| {
            bytes = bytes.saturating_add(more);
            (bytes <= most_bytes).then_some(()).ok_or_else(too_large)
        };
        // A `Vec` that grew by doubling has room for up to twice its items.
        let cells = match tree_if_vast(life)? {
            Some(tree) => take(2 * size_of_val(tree.nodes())).map(|()| Cells::Tree(tree))?,
            None => {
                check_population(population)?;
                let mut windows = Vec::new();
                for window in live_windows(life) {
                    let window = window?;
                    let Rect { width, height, .. } = window.0;
                    take(8 * width.div_ceil(64) * height + 2 * size_of_val(&window))?;
                    windows.try_reserve(1).map_err(|_| too_large())?;
                    windows.push(window);
                }
                Cells::Windows(windows)
            }
        };
        Ok(Self {
            size,
            population,
            bytes,
            cells,
        })
    }

    /// The board's number of columns.
    pub fn width(&self) -> usize {
        self.size.0
    }

    /// The board's number of rows.
    pub fn height(&self) -> usize {
        self.size.1
    }

    /// Whether `life` has the same size and the same cells. If it has failed, or there is no memory
    /// for the comparison, the answer is no.
    pub fn matches<G: Generation + ?Sized>(&self, life: &G) -> bool {
        self.try_matches(life).unwrap_or(false)
    }

    /// As [`matches`](Self::matches), but an error if it cannot tell.
    pub(crate) fn try_matches<G: Generation + ?Sized>(&self, life: &G) -> Result<bool, Error> {
        if (life.width(), life.height()) != self.size || life.population() != self.population {
            return life.status().map(|()| false);
        }
        // With equal populations, the boards are the same if they agree wherever one is alive.
        match &self.cells {
            Cells::Tree(then) => match life.to_quadtree()? {
                Some(now) => Ok(now.nodes() == then.nodes()),
                None => has_windows(life, then.live_windows(self.size.0, self.size.1)),
            },
            Cells::Windows(windows) => has_windows(life, windows.iter().map(Ok)),
        }
    }

    /// Writes the cells to an empty board of the same size. If the board is not empty, those of
    /// its cells that are near the snapshot's may be overwritten, and the rest stay.
    ///
    /// # Errors
    ///
    /// [`InvalidBoard`](ErrorKind::InvalidBoard) if the size differs, and as
    /// [`Generation::add_quadtree`].
    pub fn write_to<G: Generation + ?Sized>(&self, life: &mut G) -> Result<(), Error> {
        let ((width, height), found) = (self.size, (life.width(), life.height()));
        if found != self.size {
            let (columns, rows) = found;
            let message =
                format!("a {width} x {height} snapshot is not for a {columns} x {rows} board");
            return Err(Error::new(ErrorKind::InvalidBoard, message));
        }
        match &self.cells {
            Cells::Tree(tree) => life.add_quadtree(tree).and_then(|()| life.status()),
            Cells::Windows(windows) => write_windows(life, windows.iter().map(Ok), 0, 0),
        }
    }

    /// About how many bytes it takes.
    pub fn memory_used(&self) -> usize {
        self.bytes
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot")
            .field("size", &self.size)
            .field("population", &self.population)
            .finish_non_exhaustive()
    }
}

/// Whether `life` has the cells of each of these windows in its place.
fn has_windows<G: Generation + ?Sized>(
    life: &G,
    windows: impl Iterator<Item = Result<impl Borrow<(Rect, Grid)>, Error>>,
) -> Result<bool, Error> {
    for window in windows {
        let window = window?;
        let (place, cells) = window.borrow();
        if first_difference(life, place.left, place.top, cells)?.is_some() {
            return Ok(false);
        }
    }
    life.status().map(|()| true)
}

/// Writes each of these windows to its place on `to`, moved by `(left, top)`.
pub(crate) fn write_windows<G: Generation + ?Sized>(
    to: &mut G,
    windows: impl Iterator<Item = Result<impl Borrow<(Rect, Grid)>, Error>>,
    left: i64,
    top: i64,
) -> Result<(), Error> {
    for window in windows {
        let window = window?;
        let (place, cells) = window.borrow();
        let corner = (left.checked_add(place.left as i64)).zip(top.checked_add(place.top as i64));
        if let Some((left, top)) = corner {
            to.write_window(left, top, cells);
            to.status()?;
        }
    }
    to.status()
}

/// Writes the live cells of `from` to the empty board `to`, moved by `(left, top)`.
pub(crate) fn copy_cells(
    from: &impl Generation,
    to: &mut impl Generation,
    left: i64,
    top: i64,
) -> Result<(), Error> {
    let target = Rect::new(0..to.width(), 0..to.height());
    if target.width == 0 || target.height == 0 {
        return from.status();
    }
    if is_small(target) {
        return fill_by_bands(from, to, left, top);
    }
    if let Some(tree) = tree_if_vast(from)? {
        if (left, top) == (0, 0) {
            return to.add_quadtree(&tree);
        }
        if area(target) > MOST_COPIED.into() && from.live_regions().nth(MOST_MOVED).is_some() {
            let message = "there is too much life on the board to move it: keep its corner at 0, 0";
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
    }
    if area(target) <= MOST_COPIED.min(from.population().saturating_mul(64)).into() {
        return fill_by_bands(from, to, left, top);
    }
    check_population(from.population())?;
    write_windows(to, live_windows(from), left, top)
}

/// As [`copy_cells`], in time that follows the area of `to`.
fn fill_by_bands(
    from: &impl Generation,
    to: &mut impl Generation,
    left: i64,
    top: i64,
) -> Result<(), Error> {
    let rows = (SMALL as usize / to.width().max(64))
        .min(to.height())
        .max(1);
    let mut band = Grid::new(to.width(), rows)?;
    for y in (0..to.height()).step_by(rows).map(|y| y as i64) {
        from.read_window(left.saturating_neg(), y.saturating_sub(top), &mut band);
        to.write_window(0, y, &band);
        from.status().and(to.status())?;
    }
    Ok(())
}

/// Each row counts for at least a word.
fn area(part: Rect) -> u128 {
    part.width.max(64) as u128 * part.height as u128
}

fn is_small(part: Rect) -> bool {
    area(part) <= SMALL
}

fn tree_if_vast<G: Generation + ?Sized>(life: &G) -> Result<Option<Quadtree>, Error> {
    let board = Rect::new(0..life.width(), 0..life.height());
    if is_small(board) || life.bounding_box().is_none_or(is_small) {
        return Ok(None);
    }
    life.to_quadtree()
}

fn check_population(population: u64) -> Result<(), Error> {
    if population <= MOST_COPIED {
        return Ok(());
    }
    let message = format!("{population} live cells are too many to copy");
    Err(Error::new(ErrorKind::TooLarge, message))
}
