//! **Internal.** The circuit, the packed layout and the SIMD dispatch that the fast engines share.
//!
//! This crate offers users nothing, and any release may change all of it. Depend on
//! `life-bitpacked`, `life-parallel` or `life-sparse` instead.
//!
//! To read the dense engine, follow the files in this order:
//!
//! | Topic | Files |
//! |---|---|
//! | The circuit | `circuit.rs` |
//! | The layout of a tile, and one generation of it | `layout.rs`, `stencil.rs`, `rim.rs` |
//! | Scheduling: many tiles, many generations a pass | `plan.rs`, `planner.rs`, `margins.rs`, `pass.rs`, `board.rs` |
//! | Cells in and out | `window.rs`, `transpose.rs`, `census.rs` |

#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod board;
mod buffer;
mod census;
pub mod circuit;
mod forward;
mod layout;
mod margins;
mod pass;
mod plan;
mod planner;
mod rim;
mod stencil;
mod transpose;
mod tuning;
mod window;

pub use board::Board;
pub use pass::Band;
pub use tuning::Tuning;

/// Panics as a slice does, naming the cell and the size, unless the cell is on the board.
///
/// # Panics
///
/// That is its job.
#[inline]
#[track_caller]
pub fn assert_on_board(x: usize, y: usize, width: usize, height: usize) {
    assert!(
        x < width && y < height,
        "cell ({x}, {y}) is outside the {width} x {height} board"
    );
}
