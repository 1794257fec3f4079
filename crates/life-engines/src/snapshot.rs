//! A board's live cells, kept aside or carried to another engine.

use std::fmt;

use life_core::{Error, ErrorKind, Generation, Grid, Quadtree, QuadtreeNode, Rect, live_windows};

/// An area of up to this many cells is copied faster as a window than as a tree.
const SMALL: u128 = 1 << 24;

/// Only a tree can copy more live cells than this in a tolerable time.
const MOST_COPIED: u64 = 1 << 36;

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
        let (size, population) = ((life.width(), life.height()), life.population());
        let cells = match tree_if_vast(life)? {
            Some(tree) => Cells::Tree(tree),
            None => {
                check_population(population)?;
                let mut windows = Vec::new();
                for window in live_windows(life) {
                    let no_room = |_| Error::too_large(size.0, size.1);
                    windows.try_reserve(1).map_err(no_room)?;
                    windows.push(window?);
                }
                Cells::Windows(windows)
            }
        };
        Ok(Self {
            size,
            population,
            cells,
        })
    }

    /// Whether `life` has the same size and the same cells. If it has failed, or there is no memory
    /// for the comparison, the answer is no.
    pub fn matches<G: Generation + ?Sized>(&self, life: &G) -> bool {
        if (life.width(), life.height()) != self.size || life.population() != self.population {
            return false;
        }
        if let Cells::Tree(then) = &self.cells
            && let Some(now) = life.to_quadtree().transpose()
        {
            return now.is_ok_and(|now| now.nodes() == then.nodes());
        }
        // With equal populations, the boards are the same if writing one to the other is no change.
        let mut unchanged = Unchanged { life, so_far: true };
        self.write_to(&mut unchanged).is_ok()
    }

    /// Writes the cells to an empty board of the same size.
    ///
    /// # Errors
    ///
    /// As [`Generation::add_quadtree`].
    pub fn write_to<G: Generation + ?Sized>(&self, life: &mut G) -> Result<(), Error> {
        match &self.cells {
            Cells::Tree(tree) => life.add_quadtree(tree)?,
            Cells::Windows(windows) => {
                for (place, cells) in windows {
                    life.write_window(place.left as i64, place.top as i64, cells);
                    life.status()?;
                }
            }
        }
        life.status()
    }

    /// The bytes that it takes.
    pub fn memory_used(&self) -> usize {
        let words = |place: &Rect| place.width.div_ceil(64) * place.height;
        size_of::<Self>()
            + match &self.cells {
                // A tree that grew by doubling has room for up to twice its nodes.
                Cells::Tree(tree) => {
                    tree.nodes().len().next_power_of_two() * size_of::<QuadtreeNode>()
                }
                Cells::Windows(windows) => {
                    let cells: usize = windows.iter().map(|(place, _)| 8 * words(place)).sum();
                    cells + windows.capacity() * size_of::<(Rect, Grid)>()
                }
            }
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

/// Writes the live cells of `from` to the empty board `to`, moved by `(left, top)`.
pub(crate) fn copy_cells(
    from: &impl Generation,
    to: &mut impl Generation,
    left: i64,
    top: i64,
) -> Result<(), Error> {
    if is_small(Rect::new(0..to.width(), 0..to.height())) {
        let mut cells = Grid::new(to.width(), to.height())?;
        from.read_window(left.saturating_neg(), top.saturating_neg(), &mut cells);
        to.write_window(0, 0, &cells);
        return from.status().and(to.status());
    }
    if (left, top) == (0, 0)
        && let Some(tree) = tree_if_vast(from)?
    {
        return to.add_quadtree(&tree);
    }
    check_population(from.population())?;
    for window in live_windows(from) {
        let (place, cells) = window?;
        let corner = (left.checked_add(place.left as i64)).zip(top.checked_add(place.top as i64));
        if let Some((left, top)) = corner {
            to.write_window(left, top, &cells);
            to.status()?;
        }
    }
    Ok(())
}

fn is_small(part: Rect) -> bool {
    part.width.max(64) as u128 * part.height as u128 <= SMALL
}

fn tree_if_vast<G: Generation + ?Sized>(life: &G) -> Result<Option<Quadtree>, Error> {
    let board = Rect::new(0..life.width(), 0..life.height());
    match is_small(board) || life.bounding_box().is_none_or(is_small) {
        true => Ok(None),
        false => life.to_quadtree(),
    }
}

fn check_population(population: u64) -> Result<(), Error> {
    if population <= MOST_COPIED {
        return Ok(());
    }
    let message = format!("{population} live cells are too many to copy");
    Err(Error::new(ErrorKind::TooLarge, message))
}

/// Stands in for a board that is being written to, and fails at the first write that would change it.
struct Unchanged<'a, G: ?Sized> {
    life: &'a G,
    so_far: bool,
}

impl<G: Generation + ?Sized> Generation for Unchanged<'_, G> {
    fn width(&self) -> usize {
        self.life.width()
    }

    fn height(&self) -> usize {
        self.life.height()
    }

    fn get(&self, x: usize, y: usize) -> bool {
        self.life.get(x, y)
    }

    fn set(&mut self, x: usize, y: usize, alive: bool) {
        self.so_far &= self.get(x, y) == alive;
    }

    fn next_gen(&mut self) {
        self.so_far = false;
    }

    fn read_window(&self, left: i64, top: i64, into: &mut Grid) {
        self.life.read_window(left, top, into);
    }

    fn write_window(&mut self, left: i64, top: i64, from: &Grid) {
        self.so_far &= Grid::new(from.width(), from.height()).is_ok_and(|mut present| {
            self.read_window(left, top, &mut present);
            present == *from
        });
    }

    fn status(&self) -> Result<(), Error> {
        match self.so_far {
            true => self.life.status(),
            // Any error serves, and this one needs no memory.
            false => Err(Error::too_large(0, 0)),
        }
    }
}
