//! How many generations to go in one jump.
//!
//! Long jumps gain most from what repeats, but all that a jump works out has to fit in memory. So
//! the length doubles for as long as jumps stay well within their budget.
//!
//! A torus whose sides are not powers of two has a second limit. Its halo does not line up with the
//! tree, so it shares no squares with the board, and it grows with the jump. On a long, thin torus
//! the halo can be thousands of times the board. That costs nothing if the board is calm and a great
//! deal if it is not, so a doubling that more than doubles the work is taken back.

use life_core::Boundary;

use crate::future::reach;
use crate::leaf;

/// A jump this short passes over the leaves once, so a shorter one would save no memory.
pub(crate) const SHORTEST: u64 = leaf::HALO as u64;

/// A doubling that was taken back is tried again after this many times the work that it took.
const PATIENCE: u64 = 16;

#[derive(Clone, Copy)]
pub(crate) struct Stride {
    /// A power of two, from `SHORTEST` to `longest`.
    generations: u64,
    longest: u64,
    halo_costs: bool,
    /// The work of the last jump, if the length was doubled after it.
    work_at_half: Option<u64>,
    /// The work still to be done before the length may double.
    wait: u64,
    /// The work and the bytes that earlier calls spent on the jump in hand.
    begun: (u64, usize),
}

impl Stride {
    /// Starts at up to `generations`, for a board of `size` in a tree of this level.
    pub(crate) fn new(generations: u64, level: u32, size: [usize; 2], boundary: Boundary) -> Self {
        let lines_up = size.iter().all(|side| side.is_power_of_two());
        let halo_costs = boundary == Boundary::Wrap && !lines_up;
        let (first, longest) = if halo_costs {
            (size[0].min(size[1]) as u64 / 8, reach(level) / 4)
        } else {
            (u64::MAX, reach(level + 1))
        };
        Self {
            generations: round_down(generations.min(first).min(longest)),
            longest,
            halo_costs,
            work_at_half: None,
            wait: 0,
            begun: (0, 0),
        }
    }

    pub(crate) fn generations(&self) -> u64 {
        self.generations
    }

    /// After a jump that ran out of memory.
    pub(crate) fn shorten_to(&mut self, generations: u64) {
        self.generations = round_down(generations);
        (self.work_at_half, self.begun) = (None, (0, 0));
    }

    /// After a jump that ran out of time, and that the next call will take up again.
    pub(crate) fn interrupted(&mut self, work: u64, bytes: usize) {
        self.begun = (self.begun.0 + work, self.begun.1.saturating_add(bytes));
    }

    /// After a jump that took this much work, and so many of the bytes in its `budget`.
    pub(crate) fn finished(&mut self, generations: u64, work: u64, bytes: usize, budget: usize) {
        self.interrupted(work, bytes);
        let (work, bytes) = core::mem::take(&mut self.begun);
        if generations < self.generations {
            return;
        }
        self.wait = self.wait.saturating_sub(work);
        // Exactly twice the work would be no loss, and the measure is rough.
        let much_dearer = |at_half: u64| work > at_half * 5 / 2;
        if self.work_at_half.take().is_some_and(much_dearer) && self.halo_costs {
            self.generations /= 2;
            self.wait = work * PATIENCE;
        } else if self.wait == 0 && bytes < budget && self.generations < self.longest {
            self.generations *= 2;
            self.work_at_half = Some(work);
        }
    }
}

fn round_down(generations: u64) -> u64 {
    1 << generations.max(SHORTEST).ilog2()
}
