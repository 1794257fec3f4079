//! Making a failing case as small as it will go.
//!
//! Each pass proposes simpler cases, and keeps any that still fails in the same way. The passes
//! repeat until none makes progress or the budget is spent.

mod cells;
mod cut;
mod script;

use std::mem::discriminant;

use crate::case::{Call, Case};
use crate::judge::{Finding, Judge, Symptom, Verdict};
use crate::model;

/// The work that shrinking may do, in cell updates. It is counted, not timed, so that a run repeats.
const BUDGET: u64 = 40_000_000;

/// A large or long case also gets enough to try it this many times, up to [`MOST_EXTRA_WORK`].
const EXTRA_ATTEMPTS: u64 = 200;
const MOST_EXTRA_WORK: u64 = 600_000_000;

/// What it costs to try any case at all, in cell updates. A program is started for each attempt.
const ENGINE_OVERHEAD: u64 = 500;
const PROGRAM_OVERHEAD: u64 = BUDGET / 200;

/// Up to this many generations, each is tried in turn to find the first that is wrong.
pub(crate) const LONGEST_SCAN: u64 = 32;

/// How far shrinking got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shrunk {
    Fully,
    /// The budget ran out, or the failure is not one to provoke again.
    Partly,
    /// The case passed when it was tried again.
    Unrepeatable,
}

/// `history` is the cases that the subject passed just before, oldest first.
pub(crate) fn shrink(judge: Judge<'_>, finding: Finding, history: &[Case]) -> (Finding, Shrunk) {
    if finding.is_final() {
        return (finding, Shrunk::Partly);
    }
    // Code in our own process cannot be started afresh, so what was tried before may be the reason
    // that a case fails once. It has to fail twice running.
    let tries = if judge.limits.program { 1 } else { 2 };
    let repeats = |case: &Case| (0..tries).all(|_| judge.fails(case));
    let mut lengths = [0, 1, 4, history.len()]
        .map(|length| length.min(history.len()))
        .to_vec();
    lengths.dedup();
    for length in lengths {
        let mut best = finding.clone();
        best.case.earlier = history[history.len() - length..].to_vec();
        if repeats(&best.case) {
            let (smallest, shrunk) = Shrinker::run(judge, best);
            if judge.limits.program || repeats(&smallest.case) {
                return (smallest, shrunk);
            }
        }
    }
    (finding, Shrunk::Unrepeatable)
}

struct Shrinker<'a> {
    judge: Judge<'a>,
    best: Finding,
    budget: u64,
}

impl<'a> Shrinker<'a> {
    fn run(judge: Judge<'a>, best: Finding) -> (Finding, Shrunk) {
        let mut shrinker = Self {
            judge,
            best,
            budget: BUDGET,
        };
        shrinker.budget +=
            (EXTRA_ATTEMPTS * shrinker.cost(&shrinker.best.case)).min(MOST_EXTRA_WORK);
        shrinker.descend(true);
        let mut finished = shrinker.budget > 0;
        if shrinker.find_fewer_cells() {
            shrinker.descend(false);
            finished = shrinker.budget > 0;
        }
        let shrunk = if finished {
            Shrunk::Fully
        } else {
            Shrunk::Partly
        };
        (shrinker.best, shrunk)
    }

    /// Whether each attempt costs so much that only those likely to succeed should be made.
    fn is_costly(&self) -> bool {
        self.cost(&self.best.case) > 400_000
    }

    /// `skip_ahead` lets a later board stand in for the first, though it may have more live cells.
    fn descend(&mut self, skip_ahead: bool) {
        while self.budget > 0 {
            let before = self.best.case.clone();
            self.shrink_earlier_cases();
            self.simplify_setting();
            self.shorten_script();
            if skip_ahead {
                self.skip_ahead();
            }
            self.keep_cells_near_the_fault();
            if self.is_costly() {
                self.remove_cells();
            }
            self.cut_board();
            self.remove_cells();
            self.shrink_windows();
            if self.best.case == before {
                return self.find_first_generation();
            }
        }
    }

    /// Keeps `case` if it is new and fails in the same way.
    fn attempt(&mut self, case: Case) -> bool {
        if self.budget == 0 || case == self.best.case || self.judge.excludes(&case).is_some() {
            return false;
        }
        self.budget = self.budget.saturating_sub(self.cost(&case));
        let Verdict::Fails(finding) = self.judge.one(&case) else {
            return false;
        };
        let alike = match (&finding.symptom, &self.best.symptom) {
            _ if finding.is_final() => {
                self.budget = 0;
                false
            }
            (Symptom::Stopped(new), Symptom::Stopped(old)) => {
                discriminant(new) == discriminant(old)
            }
            (new, old) => discriminant(new) == discriminant(old),
        };
        let may_be_luck = !self.judge.limits.program && !self.best.case.earlier.is_empty();
        let progress =
            alike && finding.case != self.best.case && (!may_be_luck || self.judge.fails(&case));
        if progress {
            self.best = *finding;
        }
        progress
    }

    fn cost(&self, case: &Case) -> u64 {
        // Only an engine that jumps is asked for more steps than the model takes.
        let passes = |call: &Call| match call.generations() {
            count @ ..=model::LONGEST_RUN => count.max(1),
            _ => 1 << 12,
        };
        let work = |case: &Case| case.cells() as u64 * case.script.iter().map(passes).sum::<u64>();
        let overhead = if self.judge.limits.program {
            PROGRAM_OVERHEAD
        } else {
            ENGINE_OVERHEAD
        };
        overhead + work(case) + case.earlier.iter().map(work).sum::<u64>()
    }
}

/// The powers of two up to `limit`, largest first. Cutting that many columns or rows leaves
/// the other cells at the same place in their words and tiles.
fn powers_of_two(limit: u64) -> impl Iterator<Item = u64> {
    (0..u64::BITS - limit.leading_zeros())
        .rev()
        .map(|power| 1 << power)
}
