//! Two bit-packed engines for one thread: a plain one to read, and a tuned one for long runs.
//!
//! Both step every cell, dead or alive, so a step always costs the same. `life-sparse` and
//! `life-hashlife` beat them on a board that is mostly empty or settled, and `life-parallel` beats
//! them on a large one when there are cores to spare.
//!
//! # The plain engine
//!
//! [`U64Grid`] keeps 64 neighbouring cells in a word, as a [`Grid`] does, and counts their neighbours
//! with shifts and adders. Pick it to learn how that works, for a board up to 64 cells wide, or to
//! look at the board after every step, which takes no copy. Read it in `src/u64_grid.rs`. Its SIMD twin,
//! which does the stepping, is in `src/simd_rows.rs`.
//!
//! ```
//! use life_bitpacked::{Engine, Generation, Grid, Rules, U64Grid};
//!
//! let blinker: Grid = "...\nOOO\n...".parse()?;
//! assert_eq!(life_bitpacked::step(&blinker, Rules::CONWAY), ".O.\n.O.\n.O.".parse()?);
//!
//! let mut life = U64Grid::from_grid(&blinker, Rules::CONWAY)?;
//! life.advance(2);
//! assert_eq!(life.grid(), &blinker);
//! # Ok::<(), life_bitpacked::Error>(())
//! ```
//!
//! # The tuned engine
//!
//! [`BitPacked`] lays the cells out so that no shift is needed, and takes several generations in each pass
//! over memory. Pick it for many generations
//! of a busy board. Its code is in the crate `life-kernel`: start at `src/dense.rs`.
//!
//! ```
//! use life_bitpacked::{BitPacked, Engine, Generation, Grid, Rules};
//!
//! let mut life = BitPacked::from_grid(&Grid::soup(1024, 1024, 1)?, Rules::CONWAY)?;
//! life.advance(1000);
//! assert_eq!(life.population(), 43_952);
//! # Ok::<(), life_bitpacked::Error>(())
//! ```
//!
//! # Features
//!
//! - `std` (default): finds AVX-512, AVX2 or SSE on the processor that runs the program, with no
//!   build flags. Without it the crate is `no_std` with `alloc`, and uses what the target promises
//!   at compile time. NEON and WebAssembly's `simd128` work either way.

#![no_std]

mod bit_packed;
mod simd_rows;
mod u64_grid;

pub use bit_packed::BitPacked;
pub use life_core::{Boundary, Engine, Error, ErrorKind, Generation, Grid, Rect, Rules};
pub use u64_grid::{U64Grid, step, step_row, step_rows};
