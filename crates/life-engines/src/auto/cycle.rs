//! Noticing that the board repeats, so that whole cycles of a long run can be skipped.
//!
//! Every so many generations, the board is shown to Brent's cycle detection. That finds a multiple
//! of the period, and skipping any multiple leaves the board the same. To keep the checks cheap, a
//! board is copied only once its population has been seen before.
//!
//! What is left of each call after skipping still has to be run, so a smaller multiple is better. The
//! first one includes the distance between checks, and the search then tries its fractions.

use life_core::Generation;

use crate::brent::{Brent, Mark};

/// A search counts as long once this many checks have found no repeat.
const MANY_CHECKS: u64 = 1024;

/// The period is looked for down to this fraction of the multiple that was found first.
const SMALLEST_FRACTION: u64 = 120;

/// A search that goes on from call to call, and from engine to engine. An edit starts a new one.
#[derive(Clone, Default)]
pub(super) struct CycleSearch {
    /// A multiple of the period, once one is known.
    period: Option<u64>,
    /// While fractions of that multiple are tried, the board that they count from, and its generation.
    start: Option<(Mark, u64)>,
    /// How many generations have run since the search began.
    generation: u64,
    brent: Brent,
}

impl CycleSearch {
    /// How many of these generations still have to be run, once whole cycles are skipped.
    pub(super) fn shorten(&self, generations: u64) -> u64 {
        let Some(period) = self.period else {
            return generations;
        };
        // Trying the fractions takes up to one more cycle.
        let spare = if self.start.is_some() { period } else { 0 };
        generations.min((generations % period).saturating_add(spare))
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
        let regular = interval - (self.generation - self.brent.marked_at()) % interval;
        self.until_fraction().unwrap_or(regular)
    }

    fn until_fraction(&self) -> Option<u64> {
        let (multiple, done) = (self.period?, self.generation - self.start.as_ref()?.1);
        let most = SMALLEST_FRACTION.min(multiple / done.saturating_add(1));
        let parts = (2..=most).rfind(|&parts| multiple.is_multiple_of(parts))?;
        Some(multiple / parts - done)
    }

    #[inline]
    pub(super) fn ran(&mut self, generations: u64) {
        match self.generation.checked_add(generations) {
            Some(generation) => self.generation = generation,
            None => (self.brent, self.start, self.generation) = (Brent::default(), None, 0),
        }
    }

    /// Starts a new search. This is called for every edit, so it first asks if there is anything to forget.
    #[inline]
    pub(super) fn forget(&mut self) {
        if self.brent.seen() > 0 || self.period.is_some() {
            *self = Self::default();
        }
    }

    /// Looks for a repeat of an earlier board, unless the search is over.
    pub(super) fn check(&mut self, life: &dyn Generation) {
        if let Some((start, _)) = &mut self.start {
            let found = start.compare(life, self.generation);
            if found.is_some() || self.until_fraction().is_none() {
                (self.period, self.start) = (found.into_iter().chain(self.period).min(), None);
            }
        } else if self.period.is_none()
            && let Some(period) = self.brent.observe(life, self.generation, Mark::uncopied)
        {
            (self.period, self.brent) = (Some(period), Brent::default());
            self.start = Some((Mark::copied(life, self.generation), self.generation));
        }
    }
}
