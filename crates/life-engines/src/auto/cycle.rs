//! Noticing that the board has come round again.
//!
//! This is Brent's method on every so-manyth generation: keep one earlier board, the *mark*, and
//! replace it after twice as many checks each time. It finds a multiple of the period, which serves
//! as well for a remainder. A board is copied only once its population has been seen before.

use std::sync::Arc;

use life_core::Generation;

use crate::Snapshot;

/// A search that goes on from call to call, and from engine to engine. An edit starts a new one.
#[derive(Clone, Default)]
pub(super) struct CycleSearch {
    period: Option<u64>,
    mark: Option<Mark>,
    since_mark: u64,
    checks: u64,
    /// The mark is replaced after this many checks.
    span: u64,
}

#[derive(Clone)]
struct Mark {
    population: u64,
    /// Shared, so that cloning the engine never has to find memory for it.
    cells: Option<Arc<Snapshot>>,
}

impl CycleSearch {
    /// What is left of a run once whole cycles are taken out.
    pub(super) fn shorten(&self, generations: u64) -> u64 {
        self.period
            .map_or(generations, |period| generations % period)
    }

    pub(super) fn is_found(&self) -> bool {
        self.period.is_some()
    }

    /// Whether a thousand checks have found nothing.
    pub(super) fn is_long(&self) -> bool {
        self.span > 1000
    }

    pub(super) fn until_check(&self, interval: u64) -> u64 {
        interval - self.since_mark % interval
    }

    #[inline]
    pub(super) fn ran(&mut self, generations: u64) {
        match self.since_mark.checked_add(generations) {
            Some(since_mark) => self.since_mark = since_mark,
            None => (self.mark, self.since_mark) = (None, 0),
        }
    }

    #[inline]
    pub(super) fn forget(&mut self) {
        if self.span > 0 {
            *self = Self::default();
        }
    }

    /// Compares the board with the mark, cell for cell.
    pub(super) fn check(&mut self, life: &dyn Generation) {
        if self.period.is_some() {
            return;
        }
        let population = life.population();
        self.checks += 1;
        if let Some(mark) = &mut self.mark
            && mark.population == population
        {
            match &mark.cells {
                Some(cells) if cells.matches(life) => {
                    (self.period, self.mark) = (Some(self.since_mark), None);
                    return;
                }
                Some(_) => {}
                // Without the memory for a copy, the run simply goes on.
                None => {
                    mark.cells = Snapshot::of(life).ok().map(Arc::new);
                    self.since_mark = 0;
                }
            }
        }
        if self.checks > self.span {
            self.mark = Some(Mark {
                population,
                cells: None,
            });
            (self.since_mark, self.checks, self.span) = (0, 0, 2 * self.span + 1);
        }
    }
}
