//! Noticing that the board repeats, so that whole cycles of a long run can be skipped.
//!
//! Every so many generations, the board is shown to Brent's cycle detection. That finds a multiple
//! of the period, which is enough here: skipping any multiple of the period leaves the board the
//! same. To keep the checks cheap, a board is copied only once its population has been seen before.

use life_core::Generation;

use crate::brent::{Brent, Mark};

/// A search counts as long once this many checks have found no repeat.
const MANY_CHECKS: u64 = 1024;

/// A search that goes on from call to call, and from engine to engine. An edit starts a new one.
#[derive(Clone, Default)]
pub(super) struct CycleSearch {
    /// A multiple of the period, once one is known.
    period: Option<u64>,
    /// How many generations have run since the search began.
    generation: u64,
    brent: Brent,
}

impl CycleSearch {
    /// How many of these generations still have to be run, once whole cycles are skipped.
    pub(super) fn shorten(&self, generations: u64) -> u64 {
        self.period
            .map_or(generations, |period| generations % period)
    }

    pub(super) fn is_found(&self) -> bool {
        self.period.is_some()
    }

    pub(super) fn is_long(&self) -> bool {
        self.brent.seen() >= MANY_CHECKS
    }

    /// How many generations remain until the next check, which falls a whole number of intervals
    /// after the board that it is compared with.
    pub(super) fn until_check(&self, interval: u64) -> u64 {
        interval - (self.generation - self.brent.marked_at()) % interval
    }

    #[inline]
    pub(super) fn ran(&mut self, generations: u64) {
        match self.generation.checked_add(generations) {
            Some(generation) => self.generation = generation,
            None => (self.brent, self.generation) = (Brent::default(), 0),
        }
    }

    /// Starts a new search. This is called for every edit, so it first asks if there is anything to forget.
    #[inline]
    pub(super) fn forget(&mut self) {
        if self.brent.seen() > 0 || self.period.is_some() {
            *self = Self::default();
        }
    }

    /// Looks for a repeat of an earlier board, unless one has been found already.
    pub(super) fn check(&mut self, life: &dyn Generation) {
        if self.period.is_none()
            && let Some(period) = self.brent.observe(life, self.generation, Mark::uncopied)
        {
            (self.period, self.brent) = (Some(period), Brent::default());
        }
    }
}
