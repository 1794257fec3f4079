//! The dense board, which `life-bitpacked` and `life-parallel` share.
//!
//! # The problem
//!
//! The [circuit](crate::circuit) decides a whole vector of cells in a few instructions, so whatever
//! else a step does soon costs as much. If a vector held a run of neighbouring cells, it would have
//! to be shifted to meet the cells to its left and right. And a board larger than the cache would
//! wait for memory in every generation.
//!
//! # The idea
//!
//! *Bit-slicing* removes the shifts. Each bit of a vector gets a small board of its own, and a
//! vector holds the same cell of every small board, so a vector's neighbours are just the vectors
//! around it. Only the *rim*, the vectors that lie along the outside of the small boards, has to be
//! made by shifting.
//!
//! *Temporal blocking* removes the waiting. The board is cut into *tiles* that fit the L2 cache.
//! Each tile also holds a *halo*: a copy of its neighbours' cells, `depth` cells thick. A *pass*
//! then takes each tile through `depth` generations before it moves on to the next tile.
//!
//! ```text
//! for each pass:
//!     for each tile, in any order and on any thread:
//!         copy its halo from its neighbours' mailboxes
//!         repeat depth times:
//!             fill the rim
//!             run the circuit along each row of vectors, in place
//!         copy its outermost own cells to its mailbox, for the next pass
//! ```
//!
//! # Why it is right
//!
//! A cell depends only on the cells next to it. The outermost cells of a halo lack some neighbours,
//! so they go wrong in the first generation, and the error moves inwards by one cell in each
//! generation after that. In `depth` generations it crosses the halo and stops short of the tile's
//! own cells. A pass reads only the mailboxes that the pass before it filled, so the order of the
//! tiles does not matter. At the edge of the board there is no halo, and the rim supplies dead cells
//! or the opposite edge afresh in every generation.
//!
//! # The files, in reading order
//!
//! | Topic | Files |
//! |---|---|
//! | The layout of a tile, and one generation of it | `layout.rs`, `stencil.rs`, `rim.rs` |
//! | Temporal blocking | `plan.rs`, `planner.rs`, `halo.rs`, `pass.rs`, `board.rs` |
//! | Cells in and out | `window.rs`, `window/`, `transpose.rs` |
//! | The population count and the bounding box | `population.rs` |

mod board;
mod buffer;
mod halo;
mod layout;
mod pass;
mod plan;
mod planner;
mod population;
mod rim;
mod stencil;
mod transpose;
mod window;

pub use board::Board;
pub use buffer::Buffer;
pub use layout::{load, store};
pub use pass::{Pass, Tile};
pub use transpose::transpose;
