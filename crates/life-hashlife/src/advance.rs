//! Any number of generations, as a series of jumps that fit in memory.

use life_core::{Boundary, Generation};

use crate::future::reach;
use crate::region::{Axis, Region, Span};
use crate::store::{Full, Id};
use crate::{HashLife, leaf};

/// A jump this short passes over the leaves once, so a shorter one would save no memory.
const SHORTEST: u64 = leaf::MARGIN as u64;

/// Jumps grow until one takes this fraction of the memory that the board leaves free. The next may
/// take twice as much and still fit.
const SHARE: usize = 4;

/// About what the shortest jump takes for each live cell, where nothing repeats.
const BYTES_PER_CELL: u64 = 16;

impl HashLife {
    /// `None` if the allocator has no memory for the shortest jump.
    pub(crate) fn run(&mut self, mut remaining: u64) -> Option<()> {
        if self.width == 0 || self.height == 0 {
            return Some(());
        }
        let mut stride = self.first_stride();
        let mut lap = Lap::new(self.root);
        let mut collect = false;
        while remaining > 0 {
            if collect {
                self.store.collect([&mut self.root, &mut lap.start])?;
            }
            let generations = stride.min(remaining);
            // With nothing left to free or to shorten, the only way on is over the cap.
            let last_resort = collect && generations <= SHORTEST;
            let limit = self.memory_limit();
            self.store.ceiling = if last_resort { usize::MAX } else { limit };

            let before = self.store.bytes();
            let Ok(root) = self
                .jump(generations)
                .and_then(|root| self.store.sound(root))
            else {
                if last_resort {
                    return None;
                }
                (stride, collect) = (self.stride_near(generations / 4), true);
                continue;
            };
            self.root = root;
            remaining -= generations;
            if let Some(period) = lap.period(root, generations) {
                remaining %= period;
            }

            let spent = self.store.bytes() - before;
            if spent < self.budget() {
                stride = self.stride_near(stride.saturating_mul(2));
            }
            // A jump that runs into the cap is wasted, so make room for one that might.
            collect = spent.saturating_mul(2) >= limit.saturating_sub(self.store.bytes());
        }
        Some(())
    }

    /// The bytes that one jump should take at most.
    fn budget(&self) -> usize {
        (self.memory_limit() - self.store.kept()) / SHARE
    }

    fn first_stride(&self) -> u64 {
        let passes = self.budget() as u64 / BYTES_PER_CELL / self.population().max(1);
        self.stride_near(passes.saturating_mul(SHORTEST))
    }

    /// The longest jump that suits the tree and is no longer than `generations`, if there is one.
    fn stride_near(&self, generations: u64) -> u64 {
        let lined_up = self.width.is_power_of_two() && self.height.is_power_of_two();
        let longest = match self.rules.boundary() {
            // Copies that do not line up share no squares with the board, and cost as much to step.
            // Shorter jumps need less of them.
            Boundary::Wrap if !lined_up => reach(self.level) / 4,
            _ => reach(self.level + 1),
        };
        1 << generations.min(longest).max(SHORTEST).ilog2()
    }

    /// The root after at most half its side in generations.
    fn jump(&mut self, generations: u64) -> Result<Id, Full> {
        let (store, stepper, level) = (&mut self.store, &self.stepper, self.level + 1);
        let mut frame = store.frame(self.root);
        let columns = Span::new(reach(level).into(), self.width);
        let rows = Span::new(reach(level).into(), self.height);
        match self.rules.boundary() {
            Boundary::Dead => {
                let on_board = Region { columns, rows };
                store.future(stepper, frame, level, generations, Some(&on_board))
            }
            Boundary::Wrap => {
                frame = store.repeat(frame, level, Axis::Across, columns, generations)?;
                frame = store.repeat(frame, level, Axis::Down, rows, generations)?;
                let root = store.future(stepper, frame, level, generations, None)?;
                let root = store.cut(root, self.level, Axis::Across, self.width as u128, true)?;
                store.cut(root, self.level, Axis::Down, self.height as u128, true)
            }
        }
    }
}

/// Notices when the board comes back to an earlier state, by Brent's method: it keeps one board to
/// compare with, and keeps each for twice as many jumps as the last.
struct Lap {
    start: Id,
    generations: u64,
    jumps: u64,
}

impl Lap {
    fn new(start: Id) -> Self {
        Self {
            start,
            generations: 0,
            jumps: 0,
        }
    }

    /// Records a jump that ended at `board`. If the board repeats, gives a multiple of its period.
    fn period(&mut self, board: Id, generations: u64) -> Option<u64> {
        self.generations += generations;
        self.jumps += 1;
        if board == self.start {
            return Some(self.generations);
        }
        if self.jumps.is_power_of_two() {
            (self.start, self.generations) = (board, 0);
        }
        None
    }
}
