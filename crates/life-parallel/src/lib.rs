//! Two bit-packed engines on rayon's threads: a plain one to read, and a tuned one for long runs.
//!
//! Pick them for a large, busy board when there are cores to spare. Both stay on the calling thread
//! where threads would lose or cannot run. For many small boards, use `life-batch` instead.
//!
//! # The plain engine
//!
//! [`RowParallel`] gives the rows of `life-bitpacked`'s `U64Grid` to rayon's `par_chunks_mut`.
//! Pick it to learn how that works, or to look at the board after every step, which takes no copy.
//! All of it is in `src/row_parallel.rs`.
//!
//! ```
//! use life_parallel::{Engine, Generation, Grid, RowParallel, Rules};
//!
//! let mut life = RowParallel::from_grid(&Grid::soup(4096, 4096, 1)?, Rules::CONWAY)?;
//! life.advance(100);
//! assert_eq!(life.grid().population(), 1_582_995);
//! # Ok::<(), life_parallel::Error>(())
//! ```
//!
//! # The tuned engine
//!
//! [`Parallel`] shares out the tiles of `BitPacked`, and its threads meet only once in several
//! generations. Pick it for many generations at a time, or to step while holding a lock. Its code is in
//! the crate `life-kernel`: `src/dense.rs` steps the tiles, and `src/threads.rs` shares them out.
//!
//! ```
//! use life_parallel::{Engine, Generation, Grid, Parallel, Rules};
//!
//! let mut life = Parallel::from_grid(&Grid::soup(4096, 4096, 1)?, Rules::CONWAY)?;
//! life.advance(100);
//! assert_eq!(life.population(), 1_582_995);
//! # Ok::<(), life_parallel::Error>(())
//! ```

mod parallel;
mod row_parallel;

pub use life_core::{Boundary, Engine, Error, ErrorKind, Generation, Grid, Rect, Rules};
pub use parallel::Parallel;
pub use row_parallel::RowParallel;
