//! **Internal.** The circuit, the packed layout and the SIMD dispatch that the fast engines share.
//!
//! This crate offers users nothing, and any release may change all of it. Depend on
//! `life-bitpacked`, `life-parallel` or `life-sparse` instead.

#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

pub mod circuit;
mod tuning;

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
