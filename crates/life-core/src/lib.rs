//! Conway's Game of Life on a bounded board: the vocabulary that every engine shares.
//!
//! Depend on this crate to write an engine, or code that works with any engine. To run a board,
//! add an engine as well: `life-bitpacked` is the usual one, and `life-engines` has them all.
//!
//! - A [`Grid`] is a board as a plain value. Engines start from one and hand one back.
//! - [`Rules`] say which cells live, and what lies beyond the edge.
//! - [`Generation`] is what a running board can do, and [`Engine`] is how one is made.
//! - [`stamp`] puts a pattern on any engine's board.
//! - [`live_windows`] reads the live parts of any engine's board, and a [`Quadtree`] carries a board
//!   that has too many cells for that. [`first_difference`] compares such a part with another board.
//! - [`settle`] finds when a board starts to repeat, and a [`Monitor`] watches over a long run.
//!
//! ```
//! use life_core::{Grid, Rules};
//!
//! let glider: Grid = ".O.\n..O\nOOO".parse()?;
//! assert_eq!(glider.population(), 5);
//!
//! let high_life: Rules = "B36/S23".parse()?;
//! assert!(high_life.next_state(false, 6));
//! # Ok::<(), life_core::Error>(())
//! ```
//!
//! # The game
//!
//! A board is `width` x `height` cells and never grows. `(x, y)` is column and row from the top
//! left. All cells change at once. Cells outside the board are dead for ever, unless the rules ask
//! for a [torus](Boundary::Wrap). Every size is legal, 0 x 0 included.
//!
//! # Features
//!
//! The crate is `no_std` with `alloc`, and has no required dependency.
//!
//! - `serde`: `Serialize` and `Deserialize` for [`Grid`], [`Rules`] and [`Boundary`].

#![no_std]

extern crate alloc;

mod error;
mod forward;
mod generation;
mod grid;
mod live;
mod notation;
mod paste;
mod quadtree;
mod rect;
mod rules;
#[cfg(feature = "serde")]
mod serde_impls;
mod settle;

pub use error::{Error, ErrorKind};
pub use generation::{Engine, Generation, LiveCells, Regions, Storage};
pub use grid::Grid;
pub use live::{first_difference, live_windows};
pub use paste::{PasteMode, stamp};
pub use quadtree::{Quadtree, QuadtreeNode};
pub use rect::Rect;
pub use rules::{Boundary, Rules};
pub use settle::{Monitor, Outcome, settle};
