//! A Game of Life engine that jumps: HashLife on a bounded board, exact at the edge.
//!
//! Pick [`HashLife`] to go a very long way, or for a huge board with little on it. Its time and
//! memory follow how much is *new* on the board, not its area or the number of generations. Do not
//! pick it for a fresh soup, or to step a busy board frame by frame: nothing repeats there, and
//! `life-bitpacked` is many times faster.
//!
//! ```
//! use life_hashlife::{Engine, Generation, Rect, Rules};
//! use life_hashlife::HashLife;
//!
//! let mut life = HashLife::empty(1_000_000, 1_000_000, Rules::CONWAY)?;
//! life.write_window(0, 0, &".O.\n..O\nOOO".parse()?);
//! life.advance(1_000_000_000_000_000_000);
//!
//! // The glider crossed the board, hit the far corner, and left a block there.
//! let corner = Rect::new(999_998..1_000_000, 999_998..1_000_000);
//! assert_eq!((life.population(), life.bounding_box()), (4, Some(corner)));
//! # Ok::<(), life_core::Error>(())
//! ```
//!
//! It runs every Life-like rule, `B0` included, on either boundary and at any size.
//!
//! # How it works
//!
//! The board is a quadtree whose leaves are 32 x 32 cells, one bit each. Equal squares are stored
//! once. No signal outruns one cell a generation, so a square decides its own middle for a quarter
//! of its side in generations. That *future* is worked out from thirteen smaller ones, and
//! remembered:
//!
//! ```text
//!    a square, now         its 9 overlapping       4 squares made of       the middle, after
//!                          half-size squares,      those, each stepped     side / 4 generations
//!                          each stepped side / 8   side / 8 again
//!   +---+---+---+---+     +---------------+       +---------------+       +---------------+
//!   |   |   |   |   |     | +---+---+---+ |       |               |       |               |
//!   +---+---+---+---+     | +---+---+---+ |       |   +---+---+   |       |   +-------+   |
//!   +---+---+---+---+ --> | |   |   |   | |  -->  |   +---+---+   |  -->  |   |       |   |
//!   +---+---+---+---+     | +---+---+---+ |       |   +---+---+   |       |   +-------+   |
//!   |   |   |   |   |     | +---+---+---+ |       |               |       |               |
//!   +---+---+---+---+     +---------------+       +---------------+       +---------------+
//! ```
//!
//! The recursion ends at 64 x 64 cells, which are stepped up to 16 generations with SIMD. Squares
//! of one size are stepped in batches, so that their cache misses overlap.
//!
//! - **The dead boundary.** A square that overhangs the edge is remembered together with where the
//!   edge crosses it. At 64 x 64 cells a mask kills the cells outside in every generation, so
//!   nothing is ever born there. `edges.rs` in the source tells why that is exact.
//! - **The torus.** Before a jump the board is given a halo of its own copies. Sides that are
//!   powers of two are fastest, as their copies line up with the tree.
//! - **Any distance.** One jump covers at most half the side of the tree, and a longer run is a
//!   series of jumps. Once the board returns to an earlier state, whole periods are skipped. The
//!   search for that state goes on from call to call, and the period is kept until the next edit.
//! - **Edits and mixed step sizes** forget nothing. An edit makes new squares and leaves the old
//!   ones, and futures are remembered under their number of generations.
//!
//! # Memory
//!
//! What is remembered grows up to a cap: 256 MiB, unless [`HashLife::set_memory_cap`] says otherwise.
//! At the cap, in the middle of a jump too, the engine frees everything but the board and a few
//! earlier states of it, and goes on in jumps short enough to fit. That costs time, and never changes
//! an answer. A table that is growing may hold its old copy beyond the cap for a moment.
//!
//! The cap never drops the board. That takes about 200 bytes for each distinct leaf with a live
//! cell. When it needs more than half the cap, or a jump of 16 generations does not fit beside it,
//! the engine passes the cap and takes several times the size of the board.
//!
//! If the allocator runs out before the cap, the engine collects and goes on in the same way. Only
//! when it has no memory for the board, one earlier state and a jump of 16 generations does it stop, and
//! [`status`](Generation::status) then returns [`TooLarge`](life_core::ErrorKind::TooLarge).
//!
//! # Features
//!
//! - `std` (default): chooses the SIMD level while the program runs, and prefetches from the
//!   tables. Without it the crate is `no_std` with `alloc`.

#![no_std]

extern crate alloc;

mod advance;
mod cells;
mod copy;
mod cost;
mod edges;
mod future;
mod history;
mod leaf;
mod memory;
mod pool;
mod region;
mod store;
mod stride;
mod torus;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

use alloc::boxed::Box;
use core::fmt;

pub use life_core::{Boundary, Engine, Error, ErrorKind, Generation, Grid, Rect, Rules};
use life_core::{Quadtree, Storage};
use life_kernel::{SquareCounts, assert_on_board};

use crate::history::History;
use crate::leaf::Stepper;
use crate::store::{Full, Id, Store};
use crate::stride::Stride;

/// About a tenth of a second.
const BRIEF_WORK: u64 = 250_000;

/// The HashLife engine. The [crate's front page](crate) says when to pick it and how it works.
///
/// A clone takes the board and leaves the remembered futures behind, so its cost follows the
/// distinct squares of the board. If there is no memory for that, the clone's
/// [`status`](Generation::status) is an error.
///
/// A board can hold more than `u64::MAX` live cells, and [`population`](Generation::population)
/// then gives `u64::MAX`.
pub struct HashLife {
    width: usize,
    height: usize,
    rules: Rules,
    stepper: Stepper,
    store: Store,
    /// A square with the board in its top left corner, and no live cell elsewhere.
    root: Id,
    /// The root is `2^level` cells a side.
    level: u32,
    history: History,
    /// `None` until the first jump after an edit.
    stride: Option<Stride>,
    memory_cap: usize,
    /// The allocator had no memory for the board, which is gone.
    lost: bool,
}

impl HashLife {
    /// The most bytes that the engine takes before it starts to forget.
    pub fn memory_cap(&self) -> usize {
        self.memory_cap
    }

    /// Sets the [memory cap](crate#memory) in bytes, and frees memory at once if it is over it.
    ///
    /// Every cap gives the same answers, 0 included. A small one takes longer, and one over 64 GiB
    /// acts as 64 GiB.
    ///
    /// ```
    /// use life_core::{Engine, Generation, Grid, Rules};
    /// use life_hashlife::HashLife;
    ///
    /// let mut life = HashLife::from_grid(&Grid::soup(256, 256, 1)?, Rules::CONWAY)?;
    /// life.set_memory_cap(200_000);
    /// life.advance(1000);
    /// assert_eq!(life.population(), 3039);
    /// assert!(life.memory_used() <= 200_000);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn set_memory_cap(&mut self, bytes: usize) {
        self.memory_cap = bytes;
        if self.store.bytes() > bytes && self.collect().is_none() {
            self.lose_board();
        }
    }

    /// The bytes that count against the cap: the board, all that is remembered, and the spare room
    /// in their tables.
    pub fn memory_used(&self) -> usize {
        self.store.bytes()
    }

    /// How much the engine has had to work out, rather than recall, since it was made.
    ///
    /// Time spent stepping is roughly in proportion: a unit takes about 300 ns on a recent
    /// processor. So the growth over a call of [`advance`](Generation::advance) tells, without a
    /// clock, whether jumping pays on this board.
    /// The same calls give the same count, but another release may count differently.
    pub fn work(&self) -> u64 {
        self.store.work / cost::UNIT
    }

    /// Kills every cell. What the engine remembers stays, and serves the next pattern too.
    pub fn clear(&mut self) {
        self.edit(|_, _, _| Ok(Id::EMPTY));
    }

    /// As [`advance`](Generation::advance), but stops early once [`work`](Self::work) has grown by
    /// about `most_work`. Returns the number of generations that the board has moved on.
    ///
    /// That may be 0. What was worked out is remembered, so the next call goes on from there.
    ///
    /// ```
    /// use life_core::{Engine, Generation, Grid, Rules};
    /// use life_hashlife::HashLife;
    ///
    /// let mut life = HashLife::from_grid(&Grid::soup(256, 256, 1)?, Rules::CONWAY)?;
    /// let mut left = 1000;
    /// while left > 0 {
    ///     left -= life.advance_within(left, 500);
    ///     // Here is the place to look at a clock, or at a request to stop.
    /// }
    /// assert_eq!(life.population(), 3039);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn advance_within(&mut self, generations: u64, most_work: u64) -> u64 {
        let deadline = self
            .store
            .work
            .saturating_add(most_work.saturating_mul(cost::UNIT));
        let left = if self.lost {
            None
        } else {
            self.run(generations, deadline)
        };
        self.store.deadline = u64::MAX;
        if left.is_none() {
            self.lose_board();
        }
        self.collect_if_full();
        generations - left.unwrap_or(0)
    }
}

impl Engine for HashLife {
    const STORAGE: Storage = Storage::Tree;

    /// Every rule and size is accepted, and an empty board takes about a kilobyte.
    fn empty(width: usize, height: usize, rules: Rules) -> Result<Self, Error> {
        let side = (width.max(height) as u128).next_power_of_two();
        let mut store = Store::new();
        store
            .start()
            .map_err(|Full| Error::too_large(width, height))?;
        Ok(Self {
            width,
            height,
            rules,
            stepper: Stepper::new(rules),
            store,
            root: Id::EMPTY,
            level: side.ilog2().max(leaf::LEVEL + 1),
            history: History::new(),
            stride: None,
            memory_cap: 256 << 20,
            lost: false,
        })
    }
}

impl Generation for HashLife {
    fn width(&self) -> usize {
        self.width
    }

    fn height(&self) -> usize {
        self.height
    }

    #[track_caller]
    fn get(&self, x: usize, y: usize) -> bool {
        assert_on_board(x, y, self.width, self.height);
        self.store.get(self.root, self.level, x, y)
    }

    #[track_caller]
    fn set(&mut self, x: usize, y: usize, alive: bool) {
        if self.get(x, y) != alive {
            self.edit(|store, root, level| Ok(store.flip(root, level, x, y)));
        }
    }

    fn next_gen(&mut self) {
        self.advance(1);
    }

    fn advance(&mut self, generations: u64) {
        self.advance_within(generations, u64::MAX);
    }

    fn advance_briefly(&mut self, generations: u64) -> Option<u64> {
        Some(self.advance_within(generations, BRIEF_WORK))
    }

    fn population(&self) -> u64 {
        self.store.population(self.root)
    }

    fn bounding_box(&self) -> Option<Rect> {
        self.store.bounding_box(self.root, self.level)
    }

    /// One for each leaf. A board that repeats itself can have more than would fit in memory.
    fn live_regions(&self) -> Box<dyn Iterator<Item = Rect> + '_> {
        let board = Rect::new(0..self.width, 0..self.height);
        let span = |start: usize, end: usize| start..start.saturating_add(leaf::SIDE).min(end);
        let region = move |(_, x, y)| Rect::new(span(x, board.width), span(y, board.height));
        Box::new(
            self.store
                .live_leaves(self.root, self.level, board)
                .map(region),
        )
    }

    fn read_window(&self, left: i64, top: i64, into: &mut Grid) {
        into.clear();
        self.store.read(self.root, self.level, left, top, into);
    }

    fn write_window(&mut self, left: i64, top: i64, from: &Grid) {
        if let Some(overlap) = from.overlap(left, top, self.width, self.height) {
            let window = cells::Window::new(from, left, top, overlap);
            self.edit(|store, root, level| Ok(store.write(root, level, &window)));
        }
    }

    #[track_caller]
    fn count_squares(&self, squares: Rect, level: u32, counts: &mut [u64]) -> bool {
        let mut counts = SquareCounts::new(squares, level, counts);
        let part = counts.cells(self.width, self.height);
        (self.store).count_squares(self.root, self.level, (0, 0), part, &mut counts);
        true
    }

    fn to_quadtree(&self) -> Result<Option<Quadtree>, Error> {
        self.status()?;
        let tree = self.store.export(self.root, self.level);
        tree.map(Some)
            .map_err(|Full| Error::too_large(self.width, self.height))
    }

    fn add_quadtree(&mut self, tree: &Quadtree) -> Result<(), Error> {
        let (size, cap) = ([self.width, self.height], self.memory_cap);
        self.edit(|store, root, level| {
            let added = store.import(tree, level)?;
            let added = store.clip(added, level, size)?;
            // Two small trees can have a vast union, with a square for each pair of theirs.
            store.ceiling = store.bytes().saturating_mul(8).saturating_add(cap);
            store.union([root, added], level)
        });
        self.status()
    }

    fn status(&self) -> Result<(), Error> {
        if self.lost {
            Err(Error::too_large(self.width, self.height))
        } else {
            Ok(())
        }
    }
}

impl fmt::Debug for HashLife {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HashLife")
            .field("width", &self.width)
            .field("height", &self.height)
            .field("rules", &self.rules)
            .field("population", &self.population())
            .finish_non_exhaustive()
    }
}
