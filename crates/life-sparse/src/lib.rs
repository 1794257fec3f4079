//! An engine that computes only where something is happening.
//!
//! Pick it for a few patterns on a large board, or for a soup that has cooled. Empty space, still
//! lifes and period-2 oscillators cost no time, and memory follows the live cells, so a board can
//! be a million cells a side. On a board that is busy all over, `life-bitpacked` is faster.
//!
//! ```
//! use life_sparse::{Engine, Generation, Grid, Rules};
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
//!
//! A tile that is not stored holds the *background*: the state of empty space, which is dead except
//! under a rule with `B0`.
//!
//! # Threads
//!
//! With the `rayon` feature, the idle threads of the caller's pool help with any step in which
//! enough tiles are awake. A step never waits for a busy pool, so it may be made under a lock.

mod advance;
mod cells;
mod memory;
mod plane;
mod step;
mod store;
mod summary;
mod tile;
mod tiling;
mod window;

use std::fmt;

use fearless_simd::dispatch;
pub use life_core::{Boundary, Engine, Error, ErrorKind, Generation, Grid, Rect, Rules};
use life_core::{Regions, Storage};
use life_kernel::assert_on_board;

use crate::advance::Driver;
use crate::memory::OutOfMemory;
use crate::store::Store;
use crate::tiling::Tiling;

/// A board of tiles that sleep while nothing changes. It runs every rule, both boundaries and every
/// size.
///
/// # Memory
///
/// A little over two bits a cell, for the tiles that hold life or lie beside a change. Under a rule
/// with `B0`, where empty space comes to life, it is the tiles that differ from empty space, which
/// include those along a dead boundary.
///
/// Memory is taken as life spreads. If it runs out, the engine frees its board and stops, and
/// [`status`](Generation::status) returns [`TooLarge`](life_core::ErrorKind::TooLarge). A clone
/// for which there is no memory starts in that state.
pub struct Sparse {
    rules: Rules,
    driver: Driver,
    tiling: Tiling,
    store: Result<Store, OutOfMemory>,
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
        cells_in(self.store.as_ref().map_or(0, Store::awake_count))
    }

    /// How many cells are held in memory, dead or alive, at a little over two bits each.
    pub fn stored_cells(&self) -> u64 {
        cells_in(self.store.as_ref().map_or(0, Store::tile_count))
    }

    /// Changes the board, unless it is lost already. A change that runs out of memory loses it.
    #[inline]
    fn change(&mut self, change: impl FnOnce(&mut Store, &mut Driver) -> Result<(), OutOfMemory>) {
        if self
            .store
            .as_mut()
            .is_ok_and(|store| change(store, &mut self.driver).is_err())
        {
            self.store = Err(OutOfMemory);
        }
    }
}

fn cells_in(tiles: usize) -> u64 {
    tiles as u64 * (cells::COLUMNS * cells::ROWS) as u64
}

impl Engine for Sparse {
    const STORAGE: Storage = Storage::LiveCells;

    fn empty(width: usize, height: usize, rules: Rules) -> Result<Self, Error> {
        let tiling = Tiling::new(width, height, rules.boundary());
        let life = Self {
            rules,
            driver: Driver::new(rules),
            tiling,
            store: Store::new(tiling, rules.next_state(false, 0)),
        };
        life.status().map(|()| life)
    }
}

impl Generation for Sparse {
    fn width(&self) -> usize {
        self.tiling.width
    }

    fn height(&self) -> usize {
        self.tiling.height
    }

    #[track_caller]
    fn get(&self, x: usize, y: usize) -> bool {
        assert_on_board(x, y, self.width(), self.height());
        (self.store.as_ref()).is_ok_and(|store| window::get(store, x, y))
    }

    #[track_caller]
    fn set(&mut self, x: usize, y: usize, alive: bool) {
        assert_on_board(x, y, self.width(), self.height());
        self.change(|store, _| window::set(store, x, y, alive));
    }

    fn next_gen(&mut self) {
        self.advance(1);
    }

    fn advance(&mut self, generations: u64) {
        self.change(|store, driver| driver.advance(store, generations));
    }

    fn population(&self) -> u64 {
        let Ok(store) = &self.store else { return 0 };
        // Dispatched for the sake of the processor's population count instruction.
        dispatch!(self.driver.method.level, _ => summary::population(store))
    }

    fn bounding_box(&self) -> Option<Rect> {
        self.store.as_ref().ok().and_then(summary::bounding_box)
    }

    fn live_regions(&self) -> Regions<'_> {
        match &self.store {
            Ok(store) if !store.background() => {
                let live = store.present().filter(|(_, cells)| !cells.is_empty());
                Box::new(live.map(|(rect, _)| rect))
            }
            _ => Box::new(self.bounding_box().into_iter()),
        }
    }

    fn read_window(&self, left: i64, top: i64, into: &mut Grid) {
        into.clear();
        if let Ok(store) = &self.store {
            window::read(store, left, top, into);
        }
    }

    fn write_window(&mut self, left: i64, top: i64, from: &Grid) {
        self.change(|store, _| window::write(store, left, top, from));
    }

    #[track_caller]
    fn count_squares(&self, squares: Rect, level: u32, counts: &mut [u64]) -> bool {
        let mut counts = life_kernel::SquareCounts::new(squares, level, counts);
        if let Ok(store) = &self.store {
            dispatch!(self.driver.method.level, _ => summary::count_squares(store, &mut counts));
        }
        true
    }

    fn status(&self) -> Result<(), Error> {
        match self.store {
            Ok(_) => Ok(()),
            Err(OutOfMemory) => Err(Error::too_large(self.width(), self.height())),
        }
    }
}

impl Clone for Sparse {
    fn clone(&self) -> Self {
        let store = self
            .store
            .as_ref()
            .map_or(Err(OutOfMemory), Store::try_clone);
        Self {
            store,
            driver: self.driver.clone(),
            ..*self
        }
    }
}

impl fmt::Debug for Sparse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sparse")
            .field("width", &self.width())
            .field("height", &self.height())
            .field("rules", &self.rules)
            .field("stored_cells", &self.stored_cells())
            .field("awake_cells", &self.awake_cells())
            .finish_non_exhaustive()
    }
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}
