//! **Internal.** The circuit, the packed layout and the SIMD dispatch that the fast engines share.
//!
//! This crate offers users nothing, and any release may change all of it. Depend on
//! `life-bitpacked`, `life-parallel` or `life-sparse` instead.
//!
//! It has four parts:
//!
//! - [`circuit`] and [`Tuning`]: the rules as logic gates, and the choice of SIMD instructions.
//!   Every fast engine uses these.
//! - `dense`, behind the feature of that name: the board of `life-bitpacked` and `life-parallel`.
//!   It is built on the first part. `life-batch` borrows its buffer and its transposition. With it
//!   comes `bytes`, which converts cells for `life-batch` and Python.
//! - `threads`, behind the feature `rayon`: how an engine shares a step among threads.
//! - [`SquareCounts`]: what `life-sparse` and `life-hashlife` share of counting cells by squares.

#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[cfg(feature = "dense")]
pub mod bytes;
pub mod circuit;
#[cfg(feature = "dense")]
pub mod dense;
mod dispatch;
mod squares;
#[cfg(feature = "rayon")]
pub mod threads;
mod tuning;

pub use squares::SquareCounts;
pub use tuning::{Tuning, lanes, level_within};

/// Whether the allocator grants `bytes` in one piece.
///
/// Ask before making a board out of many small allocations. An operating system that overcommits
/// refuses one request for more memory than it has, but grants any number of small ones.
pub fn can_allocate(bytes: usize) -> bool {
    let mut trial = alloc::vec::Vec::<u8>::new();
    let granted = trial.try_reserve_exact(bytes).is_ok();
    // The compiler may remove an allocation that is never used.
    core::hint::black_box(trial);
    granted
}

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
