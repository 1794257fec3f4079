//! Any number of generations, as a series of jumps that fit in memory.

use life_core::{Boundary, Generation};

use crate::edges::Edges;
use crate::future::{Jump, Step};
use crate::region::Axis;
use crate::store::{Full, Id};
use crate::stride::{SHORTEST, Stride};
use crate::{HashLife, cost};

/// Jumps grow until one takes this fraction of the memory that the board leaves free. The next may
/// take twice as much and still fit.
const SHARE: usize = 4;

/// About what the shortest jump takes for each live cell, where nothing repeats.
const BYTES_PER_CELL: u64 = 16;

impl HashLife {
    /// Returns the generations that were left when the work came to `deadline`, or `None` if the
    /// allocator has no memory for the shortest jump.
    pub(crate) fn run(&mut self, mut remaining: u64, deadline: u64) -> Option<u64> {
        if self.width == 0 || self.height == 0 {
            return Some(0);
        }
        let mut stride = self.stride.unwrap_or_else(|| self.first_stride());
        let mut collect = false;
        loop {
            remaining = self.history.skip(&mut self.root, remaining);
            if remaining == 0 {
                break;
            }
            let generations = stride.generations().min(remaining);
            // With nothing left to free or to shorten, the only way on is over the cap.
            let last_resort = collect && generations <= SHORTEST;
            if collect {
                self.collect()?;
            }
            let limit = self.memory_limit();
            (self.store.ceiling, self.store.deadline) = if last_resort {
                // What it works out would be collected before the next call, so it has to finish.
                (usize::MAX, u64::MAX)
            } else {
                (limit, deadline)
            };

            let (bytes_before, work_before) = (self.store.bytes(), self.store.work);
            let jump = self.jump(generations);
            let Ok(root) = jump.and_then(|root| self.store.sound(root)) else {
                if self.store.work >= self.store.deadline && self.store.bytes() <= limit {
                    stride.interrupted(
                        self.store.work - work_before,
                        self.store.bytes() - bytes_before,
                    );
                    break;
                }
                if !self.history.halve() && last_resort {
                    return None;
                }
                stride.shorten_to(generations / 4);
                collect = true;
                continue;
            };
            self.root = root;
            self.store.count(root);
            self.store.spend(cost::JUMP);
            self.history.record(root, generations);
            remaining -= generations;

            let bytes = self.store.bytes() - bytes_before;
            stride.finished(
                generations,
                self.store.work - work_before,
                bytes,
                self.budget(),
            );
            if self.store.work >= deadline {
                break;
            }
            // A jump that runs into the cap is wasted, so make room for one that might.
            collect = bytes.saturating_mul(2) >= limit.saturating_sub(self.store.bytes());
        }
        self.stride = Some(stride);
        Some(remaining)
    }

    /// The bytes that one jump should take at most.
    fn budget(&self) -> usize {
        (self.memory_limit() - self.store.kept()) / SHARE
    }

    fn first_stride(&self) -> Stride {
        let passes = self.budget() as u64 / BYTES_PER_CELL / self.population().max(1);
        let (size, boundary) = ([self.width, self.height], self.rules.boundary());
        Stride::new(passes.saturating_mul(SHORTEST), self.level, size, boundary)
    }

    /// The root after at most half its side in generations.
    fn jump(&mut self, generations: u64) -> Result<Id, Full> {
        self.store.start_work()?;
        let (store, level, size) = (&mut self.store, self.level + 1, [self.width, self.height]);
        let wraps = self.rules.boundary() == Boundary::Wrap;
        let mut square = [store.frame(self.root)];
        if wraps {
            square[0] = store.repeat(square[0], level, Axis::Across, self.width, generations)?;
            square[0] = store.repeat(square[0], level, Axis::Down, self.height, generations)?;
        }
        let edges = Edges::of_frame(level, size);
        let step = Step {
            generations,
            level,
            edges,
        };
        Jump::new(store, &self.stepper, self.rules, size).futures(&mut square, step)?;
        if wraps {
            store.clip(square[0], self.level, size)
        } else {
            Ok(square[0])
        }
    }
}
