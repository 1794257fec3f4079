//! What a pattern is, and what soups leave behind.
//!
//! - [`identify`] runs any engine's board until only separate, periodic objects remain, and names them.
//! - [`census`] does that for many soups, and counts the objects.
//! - [`pattern`] gives the cells of an apgcode, such as `xq4_153`, or of a common name.
//!
//! ```
//! use life_census::{Kind, Space, identify};
//! use life_sparse::{Engine, Generation, Rules, Sparse};
//!
//! let mut life = Sparse::empty(1 << 30, 1 << 30, Rules::CONWAY)?;
//! life.write_window(1 << 29, 1 << 29, &".OO\nOO.\n.O.".parse()?);
//!
//! let found = identify(&mut life, Rules::CONWAY, Space::Plane, None, |_| true)?;
//! assert_eq!((found.kind, found.lifespan), (Kind::Settles, Some(1103)));
//! let (commonest, count) = &found.objects[0];
//! assert_eq!((commonest.apgcode(), commonest.name(), *count), ("xs4_33", Some("block"), 8));
//! # Ok::<(), life_core::Error>(())
//! ```
//!
//! # How it works
//!
//! 1. `search.rs` runs the board. When the population seems to repeat, `guess.rs` guesses a period.
//! 2. `proof.rs` tests the guess: each group of cells has to recur, and no two groups may ever meet.
//! 3. `separate.rs` splits each group into the most parts that evolve alone as they do together.
//! 4. `object.rs` names each part, with `apgcode.rs`.
//!
//! A census on the plane runs its soups on a small engine of its own, in `tiles.rs`.

mod apgcode;
mod board;
mod census;
mod guess;
mod identify;
mod object;
mod proof;
mod search;
mod separate;
mod sets;
mod tiles;

pub use apgcode::pattern;
pub use board::Space;
pub use census::{Census, CensusOptions, Count, Unfinished, census};
pub use identify::{Identity, Kind, identify};
pub use object::Object;
