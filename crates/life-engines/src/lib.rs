//! The front door to every Game of Life engine.
//!
//! Pick this crate to run a board without choosing an engine ([`GameOfLife`]), or to choose one by
//! name while the program runs ([`AnyEngine`]). [`Auto`], the engine behind `GameOfLife`, moves a
//! board among the others as it changes. If you know which engine you want, depending on its crate
//! alone compiles less. All of `life-core` is re-exported here.
//!
//! ```
//! let mut game = life_engines::GameOfLife::new(vec![vec![false, true, false]; 3])?;
//! game.next_gen();
//! assert_eq!(game.board(), [[false; 3], [true; 3], [false; 3]]);
//! # Ok::<(), life_core::Error>(())
//! ```
//!
//! # Features
//!
//! Each engine has a feature of its own name, under which its type is re-exported here, and
//! [`EngineKind::all`] lists it. `u64` comes with `bitpacked` and `rows` with `parallel`. `naive` needs
//! none, and all but `gpu` are on by default.
//!
//! `batch`, also on by default, re-exports `Batch`, for many small boards at once. `serde` gives [`Grid`], [`Rules`] and [`Boundary`] their serde forms.

mod any;
mod auto;
mod brent;
mod game;
mod list;
mod period;
mod snapshot;

pub use any::AnyEngine;
pub use game::GameOfLife;
#[cfg(feature = "batch")]
pub use life_batch::{Batch, SoupOutcome, Soups};
pub use life_core::*;
pub use list::*;
pub use period::PeriodSearch;
pub use snapshot::Snapshot;
