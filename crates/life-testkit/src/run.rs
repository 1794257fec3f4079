//! Running the checks of a suite, and soaking.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::boards::Mirror;
use crate::case::Case;
use crate::cases::{Cases, Effort, Plan};
use crate::judge::{Judge, Oracle, Verdict};
use crate::limits::Interface;
use crate::{Check, Failure, Report, Subject, Suite, Tally};

/// A batch is closed once it has this many cells, so that one time limit suits every batch.
const BATCH_CELLS: usize = 100_000;

/// How many of the latest cases are kept, in case a failure depends on them.
const HISTORY: usize = 32;

pub(crate) fn run(
    suite: &Suite,
    subject: &Subject<'_>,
    oracle: Oracle<'_>,
    progress: &mut dyn FnMut(Check, usize),
) -> Report {
    let mut limits = suite.checked_limits();
    subject.narrow(&mut limits);
    if let Oracle::Other(other) = oracle {
        other.narrow(&mut limits);
    }
    let mut run = Checker {
        judge: Judge::new(subject, &limits).with_oracle(oracle),
        history: VecDeque::new(),
        passed: 0,
        stopped: false,
        suite,
        progress,
    };
    let mut tallies: Vec<Tally> = suite.checks().map(|check| run.check(check)).collect();
    if let Some(time) = suite.soak {
        run.soak(&mut tallies, time);
    }
    Report {
        name: subject.name.clone(),
        seed: suite.seed,
        tallies,
    }
}

struct Checker<'a, 'p> {
    suite: &'a Suite,
    judge: Judge<'a>,
    /// The latest cases that passed, oldest first.
    history: VecDeque<Case>,
    passed: usize,
    stopped: bool,
    progress: &'p mut dyn FnMut(Check, usize),
}

/// The cases of one check under one seed that have yet to be tried.
struct Round<'a> {
    seed: u64,
    effort: Effort,
    /// Most checks have one judge. The check of symmetry has one for each mirror.
    parts: VecDeque<(Judge<'a>, Cases<'a>)>,
    batch: usize,
}

impl<'a> Checker<'a, '_> {
    fn check(&mut self, check: Check) -> Tally {
        let mut tally = Tally::new(check);
        if self.suite.skipped.contains(&check) {
            tally.skipped = Some("as asked");
        } else if self.stopped {
            tally.skipped = Some("an earlier check failed");
        } else if let Some(reason) = self.judge.limits.excludes_check(check) {
            tally.decline(reason, 0);
        } else {
            let mut round = self.round(check, self.suite.seed, self.suite.effort);
            while self.try_batch(&mut round, &mut tally) {}
            if tally.passed + tally.declined() == 0 && tally.failure.is_none() {
                tally.decline("none of its cases suits the stated limits", 0);
            }
        }
        tally
    }

    /// Each turn goes to the check that has had the least time, so that a slow subject still meets
    /// every kind of case.
    fn soak(&mut self, tallies: &mut [Tally], time: Duration) {
        let start = Instant::now();
        let worth_it = |tally: &&mut Tally| tally.passed > 0 && !tally.check.is_exhaustive();
        let soaking = tallies.iter_mut().filter(worth_it);
        // Each check has its time so far, the last seed that it drew, and what is left of that round.
        let mut soaking: Vec<_> = soaking
            .map(|tally| (None, self.suite.seed, None, tally))
            .collect();
        while !self.stopped {
            soaking.retain(|(.., tally)| tally.failure.is_none());
            let Some((spent, seed, round, tally)) = soaking.iter_mut().min_by_key(|check| check.0)
            else {
                return;
            };
            if spent.is_some() && start.elapsed() >= time {
                return;
            }
            let turn = Instant::now();
            let current = round.get_or_insert_with(|| {
                *seed = seed.wrapping_add(1);
                self.round(tally.check, *seed, Effort::Thorough)
            });
            if !self.try_batch(current, tally) {
                *round = None;
            }
            *spent = Some(spent.unwrap_or(Duration::ZERO) + turn.elapsed());
        }
    }

    fn round(&self, check: Check, seed: u64, effort: Effort) -> Round<'a> {
        let oracles = match check {
            Check::Symmetry => Mirror::ALL.map(Oracle::Mirror).to_vec(),
            _ => vec![self.judge.oracle],
        };
        let cases = || Plan::new(seed, effort, self.judge.limits).cases(check);
        let part = |oracle| (self.judge.with_oracle(oracle), cases());
        // The first batch is one board, so that a program which never works fails on a small input.
        Round {
            seed,
            effort,
            parts: oracles.into_iter().map(part).collect(),
            batch: 1,
        }
    }

    /// Tries the next batch of cases, and returns whether the round goes on.
    fn try_batch(&mut self, round: &mut Round<'a>, tally: &mut Tally) -> bool {
        let Some((judge, cases)) = round.parts.front_mut() else {
            return false;
        };
        let (judge, mut batch, mut cells) = (*judge, Vec::new(), 0);
        while batch.len() < round.batch
            && cells < BATCH_CELLS
            && let Some(case) = cases.next()
        {
            if let Some(reason) = judge.excludes(&case) {
                tally.decline(reason, 1);
            } else {
                cells += case.cells();
                batch.push(case);
            }
        }
        if batch.is_empty() {
            round.parts.pop_front();
            return true;
        }
        round.batch = judge.limits.batch;
        (self.progress)(tally.check, self.passed);
        for (verdict, case) in judge.all(&batch).into_iter().zip(batch) {
            match verdict {
                Verdict::Agrees => {
                    (tally.passed, self.passed) = (tally.passed + 1, self.passed + 1);
                    self.remember(case);
                }
                Verdict::Declined(reason) => tally.decline(&reason, 1),
                Verdict::Fails(finding) => {
                    let origin = (tally.check, round.seed, round.effort);
                    let history = self.history.make_contiguous();
                    tally.failure = Some(Failure::new(judge, origin, *finding, history));
                    self.stopped = !self.suite.keep_going;
                    return false;
                }
            }
        }
        true
    }

    fn remember(&mut self, case: Case) {
        let limits = self.judge.limits;
        // Such a program is started for each batch, so only the rest of a batch can matter.
        let most = match limits.interface {
            Interface::OneStep => HISTORY.min(limits.batch - 1),
            _ => HISTORY,
        };
        self.history.push_back(case);
        if self.history.len() > most {
            self.history.pop_front();
        }
    }
}
