//! The plain multi-threaded engine: the rows of a [`U64Grid`], shared out by rayon.
//!
//! A row of the next board depends on three rows of the old one, and on nothing else:
//!
//! ```text
//!     the old board: all threads read it       the next board: each row has one writer
//!
//!     row 0  ---------------------+
//!     row 1  ---------------------+--------->  row 1    in thread A's band
//!     row 2  -----------------+---+
//!     row 3  -----------------+------------->  row 3    in thread B's band
//!     row 4  -----------------+
//! ```
//!
//! `par_chunks_mut` cuts the next board into bands of rows, and gives each thread a run of them. No thread
//! writes what another reads, so there is no lock, and the borrow checker proves that there is no
//! race. The threads meet when the generation is complete, and the two boards change places.

use life_bitpacked::{U64Grid, step_rows};
use life_core::{Engine, Error, Generation, Grid, Rules};
use life_kernel::{Tuning, threads};
use rayon::prelude::*;

/// A thread takes a band of rows at a time, which has about this many words.
const BAND_WORDS: usize = 1 << 13;

/// Writes every row of the next generation to the words of a grid, on the threads of a rayon pool.
fn step_rows_in_parallel(board: &Grid, rules: Rules, next: &mut [u64]) {
    let words_in_a_row = board.width().div_ceil(64);
    let rows = BAND_WORDS
        .div_ceil(words_in_a_row)
        .min(board.height().div_ceil(8));
    next.par_chunks_mut(rows * words_in_a_row)
        .enumerate()
        .for_each(|(nth, band)| step_rows(board, rules, nth * rows, band));
}

/// A [`U64Grid`] whose rows are stepped on several threads. It runs every rule, both boundaries and
/// every size.
///
/// It uses the rayon pool that it is called in, or else the global one. The calling thread does all
/// the work on a board of under eight million cells, and wherever the pool cannot help: if it has one
/// thread, could not be started, or was left behind by `fork`.
///
/// Like any parallel iterator, a step waits for the pool. So do not step while holding a lock that
/// the pool's other tasks want. [`Parallel`](crate::Parallel) allows that.
#[derive(Clone, Debug)]
pub struct RowParallel {
    engine: U64Grid,
    /// On a board with fewer cells, a step is too short to repay the waking of threads.
    fewest_cells: usize,
    has_used_threads: bool,
}

impl RowParallel {
    /// The board as it stands, with no copy.
    pub fn grid(&self) -> &Grid {
        self.engine.grid()
    }

    /// Whether any step so far ran on the pool. Until one does, this engine has run the same code as
    /// [`U64Grid`].
    pub fn has_used_threads(&self) -> bool {
        self.has_used_threads
    }
}

impl Engine for RowParallel {
    fn empty(width: usize, height: usize, rules: Rules) -> Result<Self, Error> {
        Ok(Self {
            engine: U64Grid::empty(width, height, rules)?,
            fewest_cells: Tuning::current().row_parallel_cells,
            has_used_threads: false,
        })
    }
}

impl Generation for RowParallel {
    life_core::forward_generation!(reads, edits: self => self.engine);

    fn next_gen(&mut self) {
        self.advance(1);
    }

    fn advance(&mut self, generations: u64) {
        let cells = self.width().saturating_mul(self.height());
        if cells >= self.fewest_cells && threads::pool_can_help() {
            self.has_used_threads = true;
            // Entering the pool once, and not in every generation, keeps its threads awake.
            rayon::scope(|_| {
                for _ in 0..generations {
                    self.engine.next_gen_with(step_rows_in_parallel);
                }
            });
        } else {
            self.engine.advance(generations);
        }
    }
}
