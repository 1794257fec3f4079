//! The cases of each check. Within one they run from small to large, so that the first failure
//! needs little shrinking.

mod large;
mod late;
mod random;
mod scripts;
mod seams;
mod small;

use std::iter;

use fastrand::Rng;
use life_core::{Boundary, Grid, Rules};

use crate::case::{Call, Case};
use crate::limits::{Interface, Limits};
use crate::{Check, boards, model, plane};

pub(crate) type Cases<'a> = Box<dyn Iterator<Item = Case> + 'a>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Effort {
    Quick,
    #[default]
    Standard,
    Thorough,
}

impl Effort {
    pub(crate) fn pick<T>(self, quick: T, standard: T, thorough: T) -> T {
        match self {
            Self::Quick => quick,
            Self::Standard => standard,
            Self::Thorough => thorough,
        }
    }
}

/// What the cases are drawn from.
pub(crate) struct Plan<'a> {
    rng: Rng,
    effort: Effort,
    limits: &'a Limits,
}

impl<'a> Plan<'a> {
    pub(crate) fn new(seed: u64, effort: Effort, limits: &'a Limits) -> Self {
        Self {
            rng: Rng::with_seed(seed),
            effort,
            limits,
        }
    }

    /// The cases of a check, in the form that the subject takes. A case that was drawn under
    /// [`Rules::CONWAY`] runs under whatever rule and boundary the subject has in its place.
    pub(crate) fn cases(mut self, check: Check) -> Cases<'a> {
        self.rng = Rng::with_seed(self.random().wrapping_add(check as u64));
        let (limits, effort) = (self.limits, self.effort);
        let cases = check.draw_cases(&mut self).map(|case| match case.rules {
            Rules::CONWAY => case.under(limits.required()),
            _ => case,
        });
        let cases = cases.filter(|case| limits.allows_rules(case.rules));
        let cases = cases.flat_map(move |case| in_subject_form(case, limits, effort));
        let cases = cases.filter(model::can_follow);
        Box::new(cases.filter_map(|case| plane::fit(case, limits)))
    }

    /// The subject's own rule, on a torus.
    fn wrapping(&self) -> Rules {
        self.limits.required().with_boundary(Boundary::Wrap)
    }

    /// Drops any case that is too much work, in cells times generations, at the stated sizes.
    fn affordable(&self, mut cases: Vec<Case>) -> Vec<Case> {
        let most = self.effort.pick(5, 10, 200) * 1_000_000;
        // Only an engine that jumps is asked for more generations than a `u16` holds.
        let steps = |case: &Case| u16::try_from(case.generations()).map_or(1, u64::from);
        cases.retain(|case| case.cells() as u64 * steps(case) <= most);
        cases
    }

    /// `board` on the smallest allowed board that holds it, or else cropped.
    fn covered(&self, board: &Grid) -> Grid {
        match self.limits.cover(board.width(), board.height()) {
            Some(size) => boards::resized(board, size),
            None => self.fitted(board),
        }
    }

    fn fitted(&self, board: &Grid) -> Grid {
        self.limits.fitted(board)
    }

    /// As [`boards::placed`], and then padded or cropped to the nearest allowed size.
    fn placed(&self, width: usize, height: usize, left: i64, top: i64, pattern: &Grid) -> Grid {
        self.fitted(&boards::placed(width, height, left, top, pattern))
    }

    /// Those of `counts` that the subject may be asked to jump.
    fn allowed_jumps<const N: usize>(&self, counts: [u64; N]) -> Vec<u64> {
        counts
            .into_iter()
            .filter(|&count| count <= self.limits.longest_jump)
            .collect()
    }

    fn random(&mut self) -> u64 {
        self.rng.u64(..)
    }

    /// A number from `low` to `high`, both included. It is drawn as a `u64`, so that a seed gives
    /// the same cases on a 32-bit machine.
    fn between(&mut self, low: usize, high: usize) -> usize {
        self.rng.u64(low as u64..=high as u64) as usize
    }

    fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.between(0, choices.len() - 1)]
    }

    /// A random board of the allowed size nearest to this one.
    fn soup(&mut self, width: usize, height: usize, density: f64) -> Grid {
        let (width, height) = self.limits.fit(width, height);
        boards::soup(width, height, self.random(), density)
    }
}

/// A program keeps no board from one request to the next, so a script becomes several requests.
fn in_subject_form(case: Case, limits: &Limits, effort: Effort) -> Vec<Case> {
    let rules = case.rules;
    match limits.interface {
        Interface::Engine => vec![case],
        _ if case.has_edits() => Vec::new(),
        _ if !limits.program => vec![case],
        _ if case.cells() == 0 => Vec::new(),
        // One request for each of the first few generations.
        Interface::OneStep => {
            let count = case.generations().clamp(1, effort.pick(1, 4, 16));
            let boards = iter::successors(Some(case.board), |board| {
                Some(model::after(board, rules, 1))
            });
            let boards = boards.take(count as usize);
            boards
                .map(|board| Case::one_step(board).under(rules))
                .collect()
        }
        // One request for each look at the board. All start from the first board, since some
        // faults show only in a long unbroken run.
        Interface::Runs => {
            let (mut requests, mut done) = (Vec::new(), 0);
            for call in &case.script {
                done += call.generations();
                if *call == Call::ToGrid {
                    requests.push(Case::run(case.board.clone(), done).under(rules));
                }
            }
            requests
        }
    }
}
