//! Many small boards of one size and one rule, stepped together.
//!
//! Pick it when there are hundreds of boards or more, up to about 128 x 128 cells each: a soup
//! search, a data set, the candidates of a reverse search. For one board, use an engine such as
//! `life-bitpacked`.
//!
//! - A [`Batch`] holds boards in memory, and advances, counts or settles them all.
//! - [`Soups`] makes boards from seeds, and settles any number of them in bounded memory.
//!
//! ```
//! use life_batch::{Batch, Soups};
//! use life_batch::{Outcome, Rules};
//!
//! let mut batch = Batch::from_soups(Soups::new(16, 16), 0..1000, Rules::CONWAY)?;
//! batch.advance(1);
//! let mut cells = vec![0; 1000 * 16 * 16];
//! batch.copy_to_bytes(&mut cells)?;
//!
//! let outcomes = batch.settle(u64::MAX)?;
//! assert!(outcomes.iter().all(|outcome| matches!(outcome, Outcome::Settled { .. })));
//! # Ok::<(), life_core::Error>(())
//! ```
//!
//! # How it works
//!
//! A small board cannot fill a SIMD vector, and most of its cells are near an edge. So the boards
//! are *bit-sliced*: a group of 512 boards is stored as one board whose every cell has 512 bits,
//! and each bit position, or *bit lane*, is a different board.
//!
//! ```text
//!              lane 0   lane 1   ...   lane 511
//! cell (0, 0)    1        0              1          <- 512 bits, side by side in memory
//! cell (1, 0)    0        0              1
//! ...
//! ```
//!
//! A cell's neighbours are then whole vectors, and the logic gates that apply the rule never mix
//! one lane with another. Boards that are too large or too few to gain from this are stepped one
//! by one, by `life-bitpacked`. The answers are the same.
//!
//! # Features
//!
//! - `rayon`: making soups, stepping and settling use the idle threads of the caller's rayon pool.
//!   The answers never depend on the number of threads.

mod batch;
mod group;
mod lanes;
mod packed;
mod settle;
mod soups;
mod threads;

pub use batch::Batch;
pub use life_core::{Boundary, Error, ErrorKind, Grid, Outcome, Rules};
pub use soups::{SoupOutcome, Soups};

fn out_of_memory() -> Error {
    Error::new(
        ErrorKind::TooLarge,
        "the boards are too large or too many to fit in memory",
    )
}

/// `count` results of `make`. Unlike `collect`, it gives an error if memory runs out.
fn try_vec<T>(
    count: usize,
    mut make: impl FnMut(usize) -> Result<T, Error>,
) -> Result<Vec<T>, Error> {
    let mut items = Vec::new();
    items
        .try_reserve_exact(count)
        .map_err(|_| out_of_memory())?;
    for index in 0..count {
        items.push(make(index)?);
    }
    Ok(items)
}
