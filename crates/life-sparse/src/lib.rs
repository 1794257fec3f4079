//! An engine that computes only where something is happening.
//!
//! Pick it for a few patterns on a large board, or for a soup that has cooled. Empty space, still
//! lifes and period-2 oscillators cost no time, and memory follows the live cells, so a board can
//! be a million cells a side. On a board that is busy all over, `life-bitpacked` is faster.
//!
//! ```
//! use life_core::{Engine, Generation, Grid, Rules};
//!
//! let mut life = life_sparse::Sparse::empty(1_000_000, 1_000_000, Rules::CONWAY)?;
//! life.write_window(500_000, 500_000, &".OO\nOO.\n.O.".parse::<Grid>()?);
//! life.advance(1103);
//! assert_eq!(life.population(), 116);
//! # Ok::<(), life_core::Error>(())
//! ```
//!
//! # How it works
//!
//! The board is cut into tiles of 64 x 64 cells, and only those near life exist. Each holds the present
//! generation and the one before. A tile whose cells, and the cells that border it, are as they
//! were two generations ago already holds its next generation, so it sleeps until a neighbour or
//! an edit wakes it.

mod cells;
mod step;
mod store;
mod tiling;
mod window;

use std::fmt;

use fearless_simd::{Level, dispatch};
use life_core::{Engine, Error, Generation, Grid, Rect, Rules};
use life_kernel::{Tuning, assert_on_board};

use crate::store::Store;
use crate::tiling::Tiling;

/// A board of tiles that sleep while nothing changes. It runs every rule, both boundaries and every
/// size.
///
/// # Memory
///
/// A little over two bits a cell, for the tiles that hold life or lie beside a change. Under a rule
/// with `B0` empty space comes to life, so every tile is kept.
///
/// Memory is taken as life spreads. If it runs out, the engine stops, and
/// [`status`](Generation::status) returns [`TooLarge`](life_core::ErrorKind::TooLarge).
#[derive(Clone)]
pub struct Sparse {
    rules: Rules,
    level: Level,
    store: Store,
}

impl Sparse {
    /// How many cells the next step will compute. At 0, the board repeats every two generations,
    /// and [`advance`](Generation::advance) returns at once for any count.
    ///
    /// Cells are computed a whole tile at a time, so on a small board this can exceed the area.
    ///
    /// ```
    /// use life_core::{Engine, Generation, Rules};
    ///
    /// let mut life = life_sparse::Sparse::from_grid(&"...\nOOO\n...".parse()?, Rules::CONWAY)?;
    /// assert!(life.awake_cells() > 0);
    /// life.advance(u64::MAX);
    /// assert_eq!(life.awake_cells(), 0);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn awake_cells(&self) -> u64 {
        cells_in(self.store.awake_count())
    }

    /// How many cells are held in memory, dead or alive, at a little over two bits each.
    pub fn stored_cells(&self) -> u64 {
        cells_in(self.store.tile_count())
    }
}

fn cells_in(tiles: usize) -> u64 {
    tiles as u64 * (cells::COLUMNS * cells::ROWS) as u64
}

impl Engine for Sparse {
    fn empty(width: usize, height: usize, rules: Rules) -> Result<Self, Error> {
        let mut store = Store::new(Tiling::new(width, height, rules.boundary()));
        if rules.next_state(false, 0) {
            store.keep_every_tile();
        }
        let level = Tuning::current().level;
        let life = Self {
            rules,
            level,
            store,
        };
        life.status().map(|()| life)
    }
}

impl Generation for Sparse {
    fn width(&self) -> usize {
        self.store.tiling.width
    }

    fn height(&self) -> usize {
        self.store.tiling.height
    }

    #[track_caller]
    fn get(&self, x: usize, y: usize) -> bool {
        assert_on_board(x, y, self.width(), self.height());
        window::get(&self.store, x, y)
    }

    #[track_caller]
    fn set(&mut self, x: usize, y: usize, alive: bool) {
        assert_on_board(x, y, self.width(), self.height());
        window::set(&mut self.store, x, y, alive);
    }

    fn next_gen(&mut self) {
        self.advance(1);
    }

    fn advance(&mut self, generations: u64) {
        dispatch!(self.level, simd => step::advance(simd, &mut self.store, self.rules, generations));
    }

    fn population(&self) -> u64 {
        // Dispatched for the sake of the processor's bit-counting instruction.
        dispatch!(self.level, _ => self.store.population())
    }

    fn bounding_box(&self) -> Option<Rect> {
        let boxes = self.store.present().filter_map(|(place, cells)| {
            let (tile, live) = (self.store.tiling.rect(place), cells.bounding_box()?);
            Some(Rect {
                left: tile.left + live.left,
                top: tile.top + live.top,
                ..live
            })
        });
        boxes.reduce(Rect::union)
    }

    fn live_regions(&self) -> Box<dyn Iterator<Item = Rect> + '_> {
        let live = self.store.present().filter(|(_, cells)| !cells.is_empty());
        Box::new(live.map(|(place, _)| self.store.tiling.rect(place)))
    }

    fn read_window(&self, left: i64, top: i64, into: &mut Grid) {
        window::read(&self.store, left, top, into);
    }

    fn write_window(&mut self, left: i64, top: i64, from: &Grid) {
        window::write(&mut self.store, left, top, from);
    }

    fn status(&self) -> Result<(), Error> {
        match self.store.out_of_memory() {
            true => Err(Error::too_large(self.width(), self.height())),
            false => Ok(()),
        }
    }
}

impl fmt::Debug for Sparse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sparse")
            .field("width", &self.width())
            .field("height", &self.height())
            .field("rules", &self.rules)
            .field("tiles", &self.store.tile_count())
            .field("awake", &self.store.awake_count())
            .finish_non_exhaustive()
    }
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}
