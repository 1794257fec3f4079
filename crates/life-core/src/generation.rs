//! The traits that every engine implements.

use alloc::boxed::Box;

use crate::{Error, Grid, Quadtree, Rect, Rules};

/// The rectangles from [`Generation::live_regions`].
pub type Regions<'a> = Box<dyn Iterator<Item = Rect> + 'a>;

/// The columns and rows from [`Generation::live_cells`].
pub type LiveCells<'a> = Box<dyn Iterator<Item = (usize, usize)> + 'a>;

/// A running board: a fixed rectangle of cells that moves on one generation at a time.
///
/// Five methods are required. The rest are built on them, cell by cell, and fast engines override
/// them. The trait is usable as `dyn Generation`.
pub trait Generation {
    /// The number of columns.
    fn width(&self) -> usize;

    /// The number of rows.
    fn height(&self) -> usize;

    /// Whether the cell in column `x` and row `y` is alive.
    ///
    /// # Panics
    ///
    /// A cell off the board is the caller's mistake, and an engine may panic, as a slice does.
    fn get(&self, x: usize, y: usize) -> bool;

    /// Makes the cell in column `x` and row `y` alive or dead.
    ///
    /// # Panics
    ///
    /// As [`get`](Self::get) does.
    fn set(&mut self, x: usize, y: usize, alive: bool);

    /// Moves every cell on by one generation, all at once.
    fn next_gen(&mut self);

    /// Equals that many calls of [`next_gen`](Self::next_gen), and is often much faster.
    fn advance(&mut self, generations: u64) {
        for _ in 0..generations {
            self.next_gen();
        }
    }

    /// Advances towards `generations` for about a tenth of a second, and returns how far it got.
    /// That may be 0, and the next call then goes on with the work.
    ///
    /// It is for an engine whose time for a jump cannot be foreseen, so that a
    /// [`Monitor`](crate::Monitor) can stop it. Any other engine does nothing and returns `None`.
    fn advance_briefly(&mut self, generations: u64) -> Option<u64> {
        let _ = generations;
        None
    }

    /// The number of live cells.
    fn population(&self) -> u64 {
        scan(self).fold(0, |count, _| count + 1)
    }

    /// The smallest rectangle that holds every live cell, or `None` if there are none.
    fn bounding_box(&self) -> Option<Rect> {
        scan(self)
            .map(|(x, y)| Rect::new(x..x + 1, y..y + 1))
            .reduce(Rect::union)
    }

    /// The `(x, y)` of every live cell. They come row by row from the top left, unless their bounding
    /// box is larger than 4096 x 4096: then empty space is skipped, and there is no set order.
    fn live_cells(&self) -> LiveCells<'_> {
        Box::new(crate::live::live_cells(self))
    }

    /// Rectangles on the board that do not overlap and together hold every live cell, in no set
    /// order. Reading each as a window visits a huge, sparse board without its empty space.
    ///
    /// Unless an engine knows better, there is just one: the bounding box.
    fn live_regions(&self) -> Regions<'_> {
        Box::new(self.bounding_box().into_iter())
    }

    /// Fills `into` with the part of the board whose top left corner is `(left, top)`.
    ///
    /// The window may overhang any edge. Cells outside the board read as dead, on a torus too.
    /// The cost follows the size of the window, not of the board.
    fn read_window(&self, left: i64, top: i64, into: &mut Grid) {
        into.clear();
        if let Some(overlap) = into.overlap(left, top, self.width(), self.height()) {
            for (x, y) in cells(overlap) {
                into.set(offset(x, left), offset(y, top), self.get(x, y));
            }
        }
    }

    /// Copies `from`, dead cells included, onto the board with its top left corner at `(left, top)`.
    ///
    /// The window may overhang any edge. Cells outside the board are dropped, on a torus too.
    /// The cost follows the size of the window, not of the board.
    fn write_window(&mut self, left: i64, top: i64, from: &Grid) {
        if let Some(overlap) = from.overlap(left, top, self.width(), self.height()) {
            for (x, y) in cells(overlap) {
                self.set(x, y, from.get(offset(x, left), offset(y, top)));
            }
        }
    }

    /// Counts the live cells in squares of `2^level` cells a side, if the engine can skip empty
    /// space while it does so. This is how a vast board is drawn small.
    ///
    /// The squares tile the board from its top left corner. `squares` picks some of their columns
    /// and rows, and `counts` is overwritten with one count for each, row after row. A count is
    /// exact for a square of fewer than 2⁶⁴ cells. The cost follows the number of squares and the
    /// life in them, and nothing is allocated.
    ///
    /// Any other engine does nothing and returns `false`, and the caller counts from windows.
    ///
    /// # Panics
    ///
    /// An engine may panic unless there is one count for each square.
    fn count_squares(&self, squares: Rect, level: u32, counts: &mut [u64]) -> bool {
        let _ = (squares, level, counts);
        false
    }

    /// A copy of the whole board.
    ///
    /// # Errors
    ///
    /// [`TooLarge`](crate::ErrorKind::TooLarge) if the board does not fit in a [`Grid`], as a
    /// sparse one may not, and any error from [`status`](Self::status).
    fn to_grid(&self) -> Result<Grid, Error> {
        let mut grid = Grid::new(self.width(), self.height())?;
        self.read_window(0, 0, &mut grid);
        self.status()?;
        Ok(grid)
    }

    /// A copy of the whole board as a tree, if the engine keeps it as one, as HashLife does. The
    /// cost then follows the number of distinct nodes, however many cells they stand for.
    ///
    /// # Errors
    ///
    /// [`TooLarge`](crate::ErrorKind::TooLarge) if memory runs out, and any error from
    /// [`status`](Self::status).
    fn to_quadtree(&self) -> Result<Option<Quadtree>, Error> {
        self.status().map(|()| None)
    }

    /// Brings to life every cell that is alive in `tree`, whose top left corner lies on the
    /// board's. Cells outside the board are dropped, on a torus too.
    ///
    /// An engine that keeps a tree takes time by the number of distinct nodes. Any other takes
    /// time by the area that is alive.
    ///
    /// # Errors
    ///
    /// As [`to_quadtree`](Self::to_quadtree). Some of the cells may have been added.
    fn add_quadtree(&mut self, tree: &Quadtree) -> Result<(), Error> {
        tree.add_by_windows(self)
    }

    /// Whether the engine's answers can be trusted.
    ///
    /// # Errors
    ///
    /// Only when what the engine runs on has failed: a GPU was lost, or a board that takes memory
    /// as life spreads could get no more, or there was none for a clone. The board is then gone, and whatever was read from it
    /// since the last `Ok` means nothing.
    fn status(&self) -> Result<(), Error> {
        Ok(())
    }
}

/// How an [`Engine`] keeps its board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Storage {
    /// Its memory follows the area of the board.
    EveryCell,
    /// Its memory follows the parts of the board where something lives.
    LiveCells,
    /// It keeps equal squares once, so it takes a [`Quadtree`] at the cost of its nodes, however many
    /// cells they stand for.
    Tree,
}

/// A [`Generation`] that can be made for a given size and rules.
pub trait Engine: Generation + Sized {
    /// What its memory follows. A caller gives a vast board only to an engine that says that it does
    /// not store every cell.
    const STORAGE: Storage = Storage::EveryCell;

    /// A board with no live cell.
    ///
    /// # Errors
    ///
    /// [`Error::too_large`] for a size that overflows or cannot be allocated, and
    /// [`Error::unsupported`] to decline the rules. An engine may decline, but it never gives a
    /// wrong answer.
    fn empty(width: usize, height: usize, rules: Rules) -> Result<Self, Error>;

    /// A board with the size and the cells of `grid`.
    ///
    /// # Errors
    ///
    /// As [`empty`](Self::empty).
    fn from_grid(grid: &Grid, rules: Rules) -> Result<Self, Error> {
        let mut engine = Self::empty(grid.width(), grid.height(), rules)?;
        engine.write_window(0, 0, grid);
        engine.status()?;
        Ok(engine)
    }
}

fn cells(rect: Rect) -> impl Iterator<Item = (usize, usize)> {
    // A board with no columns may have any number of rows, too many to walk.
    let rows = if rect.width == 0 { 0..0 } else { rect.rows() };
    rows.flat_map(move |y| rect.columns().map(move |x| (x, y)))
}

/// The live cells, found by asking for each cell in turn.
fn scan<G: Generation + ?Sized>(board: &G) -> impl Iterator<Item = (usize, usize)> {
    cells(Rect::new(0..board.width(), 0..board.height())).filter(|&(x, y)| board.get(x, y))
}

/// Where a board coordinate falls in a window that starts at `start` and covers it.
fn offset(on_board: usize, start: i64) -> usize {
    (on_board as i128 - i128::from(start)) as usize
}
