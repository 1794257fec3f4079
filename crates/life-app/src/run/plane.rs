//! When a bounded board may stand for the open plane.

use alloc::format;
use core::fmt;

use life_core::{Boundary, Error, Generation, Rect, Rules};

use super::Run;

/// A board stands for the open plane for as long as life is known to have kept off its edge.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plane {
    pub(super) size: (usize, usize),
    pub(super) may_have_touched_edge: bool,
}

/// On the plane, a search for a repeat that was given no limit ends once life has spread by more than
/// this many cells, or after this many generations.
const MOST_SPREAD: usize = 500;
const MOST_GENERATIONS: u64 = 1 << 17;

/// Why [`Run::settle_without_limit`] found no period. It prints as a sentence for a person.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unsettled {
    /// The caller stopped it.
    Stopped,
    /// Life on the plane spread by more than 500 cells.
    Spread,
    /// No board recurred in 2¹⁷ generations on the plane, or on a bounded board by the last there is.
    NoRepeat,
}

impl fmt::Display for Unsettled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stopped => f.write_str("the search for a repeat was stopped"),
            Self::Spread => write!(
                f,
                "life has spread by over {MOST_SPREAD} cells, and on the plane a pattern that \
                 sends out a spaceship or grows for ever never repeats"
            ),
            Self::NoRepeat => f.write_str("no board recurred in the generations that were tried"),
        }
    }
}

/// Checks that a bounded board can stand for the plane under these rules.
pub(super) fn check_rules(rules: Rules) -> Result<(), Error> {
    if rules.next_state(false, 0) {
        Err(Error::unsupported(format!(
            "the plane cannot run {rules}: under a rule with B0 all of it comes to life, so the \
             board needs a size or a margin"
        )))
    } else if rules.boundary() == Boundary::Wrap {
        Err(Error::unsupported("a torus cannot be run on the plane"))
    } else {
        Ok(())
    }
}

impl Run {
    /// Whether the board stands for the open plane.
    pub fn is_plane(&self) -> bool {
        let size = (self.life().width(), self.life().height());
        self.plane.is_some_and(|plane| plane.size == size)
    }

    /// As [`settle`](Self::settle), and returns the period or why there is none. A bounded board always
    /// repeats in the end, and is run until then. The plane need not, so there the search gives up once
    /// life has spread by 500 cells, or after 2¹⁷ generations.
    ///
    /// # Errors
    ///
    /// As [`settle`](Self::settle).
    pub fn settle_without_limit(
        &mut self,
        mut go_on: impl FnMut(u64) -> bool,
    ) -> Result<Result<u64, Unsettled>, Error> {
        let mut most = u64::MAX - self.life().generation();
        let (mut limit, start) = (most, self.shown());
        if self.is_plane() {
            (limit, most) = (most.min(64), most.min(MOST_GENERATIONS));
        }
        let first = self.is_plane().then(|| self.life().clone());
        loop {
            let mut is_stopped = false;
            let period = self.settle(limit, |done| {
                is_stopped = !go_on(done);
                !is_stopped
            })?;
            return Ok(match (period, &first) {
                (Some(period), _) => Ok(period),
                _ if is_stopped => Err(Unsettled::Stopped),
                (_, Some(_)) if spread(start, self.shown()) > MOST_SPREAD => Err(Unsettled::Spread),
                // The first board that recurs may be behind us, so a longer search starts again.
                (_, Some(first)) if limit < most => {
                    *self.history.life_mut() = first.clone();
                    self.history.forget();
                    self.restart_search();
                    self.restart_edge_watch();
                    limit = most.min(2 * limit);
                    continue;
                }
                _ => Err(Unsettled::NoRepeat),
            });
        }
    }

    /// Checks that the board, if it stands for the plane, still has the cells that the plane would.
    pub(super) fn check_plane(&self) -> Result<(), Error> {
        let Some(plane) = self.plane.filter(|_| self.is_plane()) else {
            return Ok(());
        };
        if plane.may_have_touched_edge || self.seen.1 != self.history.advances() {
            let message =
                "the board no longer stands for the plane: life may have reached its edge";
            return Err(Error::unsupported(message));
        }
        check_rules(self.life().rules())
    }
}

/// How much wider or taller than the `start` a box has to be, to hold the live cells of `now` too.
fn spread(start: Rect, now: Rect) -> usize {
    let both = start.union(now);
    (both.width - start.width).max(both.height - start.height)
}
