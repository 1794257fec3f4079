//! Putting a pattern's cells on a board.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::{fmt, mem};

use life_core::{Engine, Generation, Grid, Rules, Storage};

use crate::cells::{Cells, LEAF_LEVEL, Word, low_bits};
use crate::region::{Region, unsigned_size};
use crate::{Error, Limits, Pattern};

/// A pattern with a board chosen for it, from [`Pattern::place`](crate::Pattern::place).
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    cells: &'a Cells,
    /// In the cells' coordinates. Its sides fit in a `usize`.
    board: Region,
    position: (i64, i64),
    limits: Limits,
}

/// The side of the squares in which a sparse pattern goes to an engine.
const TILE: i64 = 64;

/// About how many cells of a dense pattern go to an engine at once: 8 MiB.
const BAND_CELLS: i64 = 1 << 26;

impl<'a> Placed<'a> {
    pub(crate) fn new(pattern: &'a Pattern, board: Region, position: (i64, i64)) -> Self {
        Self {
            cells: &pattern.cells,
            board,
            position,
            limits: pattern.limits,
        }
    }

    /// The board's number of columns.
    pub fn width(&self) -> usize {
        self.board.size().0 as usize
    }

    /// The board's number of rows.
    pub fn height(&self) -> usize {
        self.board.size().1 as usize
    }

    /// Where the board's top left corner is on the plane, for [`Pattern::with_position`].
    ///
    /// A board is centred on the origin, unless it was fitted around a pattern that has a
    /// position of its own, as in Life 1.06.
    pub fn position(&self) -> (i64, i64) {
        self.position
    }

    /// Whether some live cells fall outside the board, and are dropped.
    pub fn is_clipped(&self) -> bool {
        let live = self.cells.bounds();
        live.is_some_and(|live| !self.board.contains(live))
    }

    /// The board as a grid.
    ///
    /// # Errors
    ///
    /// [`TooLarge`](crate::ErrorKind::TooLarge) if it cannot be allocated, or is over the [`Limits`].
    pub fn to_grid(&self) -> Result<Grid, Error> {
        self.limits.check_board(self.width(), self.height())?;
        let mut grid = Grid::new(self.width(), self.height())?;
        let draw = |Word { x, y, bits }| grid.set_word(x, y, bits, bits);
        self.cells.visit(self.board, draw);
        Ok(grid)
    }

    /// The board in an engine. No grid of the whole board is made, so it may be vast and sparse.
    ///
    /// # Errors
    ///
    /// As [`Engine::empty`] and [`write_to`](Self::write_to). Also
    /// [`TooLarge`](crate::ErrorKind::TooLarge) if the board is over the [`Limits`], and the
    /// engine [stores every cell](Engine::STORAGE).
    pub fn to_engine<E: Engine>(&self, rules: Rules) -> Result<E, Error> {
        if E::STORAGE == Storage::EveryCell {
            self.limits.check_board(self.width(), self.height())?;
        }
        let mut engine = E::empty(self.width(), self.height(), rules)?;
        self.write_to(&mut engine)?;
        Ok(engine)
    }

    /// Writes the cells to an empty board of this size, such as an engine made by name.
    ///
    /// Only the neighbourhood of live cells is touched, so the cost follows the pattern and not
    /// the board. If the board is not empty, its cells in that neighbourhood may be overwritten.
    /// A macrocell file is handed over [as a tree](Generation::add_quadtree), so with an engine
    /// that keeps one the cost follows the nodes and not the cells.
    ///
    /// # Errors
    ///
    /// [`TooLarge`](crate::ErrorKind::TooLarge) if memory runs out, and any error from
    /// [`Generation::status`].
    pub fn write_to<G: Generation + ?Sized>(&self, board: &mut G) -> Result<(), Error> {
        let Some(live) = self.cells.bounds().and_then(|b| b.overlap(self.board)) else {
            return Ok(board.status()?);
        };
        let on_board = live.moved((-self.board.left, -self.board.top));
        if let Cells::Tree(_) = self.cells {
            let side = on_board.right.max(on_board.bottom) as u64;
            let level = side.next_power_of_two().ilog2().max(LEAF_LEVEL);
            board.add_quadtree(&self.cells.to_quadtree(live, self.board.corner(), level)?)?;
        } else {
            let mut band = Band {
                corner: on_board.corner(),
                tile_size: self.tile_size(live),
                top: 0,
                tiles: BTreeMap::new(),
            };
            self.cells.try_visit(live, |word| band.add(word, board))?;
            band.flush(board);
        }
        Ok(board.status()?)
    }

    /// Few large windows suit a dense pattern, and many small ones a sparse pattern.
    fn tile_size(&self, live: Region) -> (i64, i64) {
        let (width, height) = live.size();
        let area = (width as u64).saturating_mul(height as u64);
        if area / (TILE * TILE) as u64 > self.cells.population() {
            (TILE, TILE)
        } else {
            let width = width.min(BAND_CELLS);
            (width, height.min(BAND_CELLS / width.max(64)))
        }
    }
}

/// One row of tiles on its way to an engine. Only tiles with a live cell exist.
struct Band {
    /// Where the words' (0, 0) is on the board.
    corner: (i64, i64),
    tile_size: (i64, i64),
    top: i64,
    /// By their first column.
    tiles: BTreeMap<i64, Grid>,
}

impl Band {
    fn add<G: Generation + ?Sized>(&mut self, word: Word, board: &mut G) -> Result<(), Error> {
        let (Word { x, y, bits }, (width, height)) = (word, self.tile_size);
        if y >= self.top + height {
            self.flush(board);
            self.top = y - y % height;
        }
        let first = x - x % width;
        let spills = bits & !low_bits(first + width - x) != 0;
        for left in [first].into_iter().chain(spills.then_some(first + width)) {
            let tile = match self.tiles.entry(left) {
                Entry::Occupied(tile) => tile.into_mut(),
                Entry::Vacant(place) => {
                    let (width, height) = unsigned_size(self.tile_size)?;
                    place.insert(Grid::new(width, height)?)
                }
            };
            tile.set_word(x - left, y - self.top, bits, bits);
        }
        Ok(())
    }

    fn flush<G: Generation + ?Sized>(&mut self, board: &mut G) {
        for (left, tile) in mem::take(&mut self.tiles) {
            board.write_window(self.corner.0 + left, self.corner.1 + self.top, &tile);
        }
    }
}

impl fmt::Debug for Placed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Placed({} x {})", self.width(), self.height())
    }
}
