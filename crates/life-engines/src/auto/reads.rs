//! Counting the reads of a board, which come through a shared reference.

use std::mem;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Between two steps, only so many cells are counted. That is plenty to show how the board is used,
/// and spares threads that read a large one together from fighting over the count for long.
const MOST_CELLS: usize = 1 << 20;

/// The cells and the windows that were read since the last step, and the tiles in those windows.
#[derive(Debug, Default)]
pub(super) struct Reads([AtomicUsize; 3]);

/// A clone has not been read yet.
impl Clone for Reads {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Reads {
    #[inline]
    pub(super) fn cell(&self) {
        add(&self.0[0], 1, MOST_CELLS);
    }

    #[inline]
    pub(super) fn window(&self, tiles: usize) {
        add(&self.0[1], 1, usize::MAX);
        add(&self.0[2], tiles, usize::MAX);
    }

    /// The counts, unless nothing was read. They start again from 0.
    #[inline]
    pub(super) fn take(&mut self) -> Option<[u64; 3]> {
        let counts = self.0.each_mut().map(AtomicUsize::get_mut);
        (*counts[0] | *counts[1] != 0).then(|| counts.map(|count| mem::take(count) as u64))
    }
}

/// An atomic addition would cost more than most reads. Threads may lose each other's counts, which
/// only delays a move.
#[inline]
fn add(count: &AtomicUsize, more: usize, most: usize) {
    let so_far = count.load(Relaxed);
    if so_far < most {
        count.store(so_far.saturating_add(more), Relaxed);
    }
}
