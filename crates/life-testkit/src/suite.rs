//! Running the checks.

use std::iter;

use crate::boards::Mirror;
use crate::case::Case;
use crate::cases::{Effort, Plan};
use crate::judge::{Finding, Judge, Oracle, Verdict};
use crate::limits::Limits;
use crate::report::Tally;
use crate::{Check, Failure, Report, Subject, model};

/// The conformance suite, with a seed, an effort and an engine's limits.
///
/// Within a release, the same suite always tries the same cases. It stops at the first that fails, and
/// shrinks it. A later release may add cases, which only a wrong engine fails.
///
/// ```
/// use life_testkit::{Subject, Suite};
///
/// let suite = Suite::new().quick().seed(7).max_size(100, 100);
/// let report = suite.run(&Subject::of::<life_naive::Naive>());
/// assert!(report.is_ok(), "{report}");
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Suite {
    seed: u64,
    effort: Effort,
    limits: Limits,
    only: Option<Check>,
}

impl Suite {
    /// Every check, at the default effort, with seed 0 and no limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Draws other random cases.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// A few hundred boards in all, for an engine that is slow to make or to read. It still has
    /// every neighbourhood and seams past 256 cells, but only a sample of the 4 x 4 boards.
    pub fn quick(self) -> Self {
        Self {
            effort: Effort::Quick,
            ..self
        }
    }

    /// Many more random cases, longer runs, and boards of 2,100 x 2,100. It is meant for an
    /// optimised build.
    pub fn thorough(self) -> Self {
        Self {
            effort: Effort::Thorough,
            ..self
        }
    }

    /// Runs this check and no other. A later call replaces an earlier one, so this has no effect in
    /// [`conformance!`](crate::conformance), whose tests are chosen with `cargo test NAME`.
    pub fn only(self, check: Check) -> Self {
        Self {
            only: Some(check),
            ..self
        }
    }

    /// States that the engine takes no board narrower or shorter than this.
    pub fn min_size(mut self, width: usize, height: usize) -> Self {
        (self.limits.width.min, self.limits.height.min) = (width, height);
        self
    }

    /// States that the engine takes no board wider or taller than this.
    pub fn max_size(mut self, width: usize, height: usize) -> Self {
        (self.limits.width.max, self.limits.height.max) = (width, height);
        self
    }

    /// States that the width and the height must be multiples of these. 0 counts as 1.
    pub fn size_multiple(mut self, width: usize, height: usize) -> Self {
        (self.limits.width.multiple, self.limits.height.multiple) = (width.max(1), height.max(1));
        self
    }

    /// States that the engine takes only square boards.
    pub fn square_only(mut self) -> Self {
        self.limits.square_only = true;
        self
    }

    /// States that the engine runs only Conway's rule on a dead boundary. An engine that declines
    /// other rules with [`Error::unsupported`](life_core::Error::unsupported) needs no such limit.
    pub fn conway_only(mut self) -> Self {
        self.limits.conway_only = true;
        self
    }

    /// The most generations to ask of one `advance`: 66,000 unless stated. Give `u64::MAX` for an
    /// engine that jumps, as HashLife does.
    pub fn longest_jump(mut self, generations: u64) -> Self {
        self.limits.longest_jump = generations;
        self
    }

    /// Tests `subject` against the rules.
    ///
    /// # Panics
    ///
    /// If the stated limits allow no board with a cell. A panic in the subject is not passed on: it
    /// is the report's failure.
    pub fn run(&self, subject: &Subject<'_>) -> Report {
        self.run_against(subject, Oracle::Model)
    }

    /// Tests `subject` on the same cases, but expects whatever `other` answers.
    ///
    /// # Panics
    ///
    /// As [`run`](Self::run).
    pub fn compare(&self, subject: &Subject<'_>, other: &Subject<'_>) -> Report {
        self.run_against(subject, Oracle::Other(other))
    }

    fn run_against(&self, subject: &Subject<'_>, oracle: Oracle<'_>) -> Report {
        assert!(
            self.limits.allow_some_board(),
            "the stated limits allow no board"
        );
        let judge = Judge {
            subject,
            oracle,
            limits: &self.limits,
        };
        let mut report = Report::new(&subject.name, self.seed);
        for &check in Check::all() {
            if self.only.is_none_or(|only| only == check) && report.is_ok() {
                let mut tally = Tally::new(check);
                report.failure = self.run_check(judge, &mut tally);
                report.tallies.push(tally);
            }
        }
        report
    }

    fn run_check(&self, judge: Judge<'_>, tally: &mut Tally) -> Option<Failure> {
        let check = tally.check;
        if check.needs_engine() && judge.either(|subject| !subject.is_engine()) {
            tally.decline("only an engine has this to test");
            return None;
        }
        let oracles = match check {
            Check::Symmetry => Mirror::ALL.map(Oracle::Mirror).to_vec(),
            _ => vec![judge.oracle],
        };
        oracles.into_iter().find_map(|oracle| {
            let judge = Judge { oracle, ..judge };
            let mut cases = Plan::new(self.seed, self.effort, &self.limits).cases(check);
            if judge.either(|subject| subject.is_program()) {
                let most = self.effort.pick(1, 4, 16);
                cases = Box::new(cases.flat_map(move |case| single_steps(case, most)));
            }
            let finding = first_finding(judge, cases, tally)?;
            Some(Failure::new(judge, check, self.seed, finding))
        })
    }
}

/// A program keeps no state, so a run becomes one case for each of its first `most` generations.
fn single_steps(case: Case, most: u64) -> impl Iterator<Item = Case> {
    let (count, rules) = (case.generations().clamp(1, most), case.rules);
    iter::successors(Some(case.board), move |board| {
        Some(model::after(board, rules, 1))
    })
    .take(count as usize)
    .map(move |board| Case::one_step(board).under(rules))
}

fn first_finding(
    judge: Judge<'_>,
    mut cases: impl Iterator<Item = Case>,
    tally: &mut Tally,
) -> Option<Finding> {
    /// A batch is closed once it has this many cells, so that one time limit suits every batch.
    const BATCH_CELLS: usize = 100_000;

    let (mut batch, mut size) = (Vec::new(), 1);
    loop {
        let mut cells = 0;
        while batch.len() < size
            && cells < BATCH_CELLS
            && let Some(case) = cases.next()
        {
            if let Some(reason) = judge.excuse(&case) {
                tally.decline(reason);
            } else {
                cells += case.board.width() * case.board.height();
                batch.push(case);
            }
        }
        if batch.is_empty() {
            return None;
        }
        for verdict in judge.all(&batch) {
            match verdict {
                Verdict::Agrees => tally.passed += 1,
                Verdict::Declined(reason) => tally.decline(&reason),
                Verdict::Fails(finding) => return Some(*finding),
            }
        }
        batch.clear();
        // The first batch is one board, so that a program which never works fails on a small input.
        size = judge.batch();
    }
}
