//! Fewer calls, fewer generations and plainer rules.

use super::{LONGEST_SCAN, Shrinker, powers_of_two};
use crate::case::{Call, Case};
use crate::{boards, model, play};

/// The longest `advance` to try again as single steps.
const LONGEST_WALK: u64 = 2000;

/// The most cells of a tree to try again as calls of `set`.
const MOST_SET: u64 = 6;

impl Shrinker<'_> {
    pub(super) fn simplify_setting(&mut self) {
        let rules = self.best.case.rules;
        let required = self.judge.limits.required();
        let one_changed = [
            required.with_boundary(rules.boundary()),
            rules.with_boundary(required.boundary()),
        ];
        for plainer in [required, one_changed[0], one_changed[1]] {
            if self.attempt(self.best.case.clone().under(plainer)) {
                break;
            }
        }
        self.attempt(Case {
            from_empty: false,
            ..self.best.case.clone()
        });
    }

    fn call(&self, index: usize) -> Option<&Call> {
        self.best.case.script.get(index)
    }

    /// Tries the script with `count` calls from `index` on replaced by `calls`.
    pub(super) fn splice(&mut self, index: usize, count: usize, calls: &[Call]) -> bool {
        let mut script = self.best.case.script.clone();
        if index + count > script.len() {
            return false;
        }
        script.splice(index..index + count, calls.iter().cloned());
        self.attempt(self.best.case.with_script(script))
    }

    pub(super) fn shorten_script(&mut self) {
        for index in (0..self.best.case.script.len()).rev() {
            if self.splice(index, 1, &[]) {
                continue;
            }
            let plainer = match self.best.case.script.get(index..).unwrap_or_default() {
                [Call::Step(a), Call::Step(b), ..] => Some((2, Call::Step(a + b))),
                [Call::Advance(a), Call::Advance(b), ..] => {
                    a.checked_add(*b).map(|sum| (2, Call::Advance(sum)))
                }
                _ => None,
            };
            if let Some((count, call)) = plainer {
                self.splice(index, count, &[call]);
            }
            match self.call(index) {
                Some(&Call::Advance(count @ 1..=LONGEST_WALK)) => {
                    self.splice(index, 1, &[Call::Step(count)])
                }
                // Few engines implement `add_quadtree` themselves, so a fault is likelier to lie in `set`.
                Some(Call::AddTree { cells, .. }) if cells.population() <= MOST_SET => {
                    let (width, height) = self.best.case.size();
                    let on_the_board = cells.live_cells().filter(|&(x, y)| x < width && y < height);
                    let sets: Vec<Call> = on_the_board
                        .map(|(x, y)| Call::Set { x, y, alive: true })
                        .collect();
                    self.splice(index, 1, &sets)
                }
                Some(call) if call.is_read() => self.splice(index, 1, &[Call::ToGrid]),
                _ => false,
            };
            self.fewer_generations(index);
        }
    }

    fn generations_at(&self, index: usize) -> u64 {
        self.call(index).map_or(0, Call::generations)
    }

    fn try_generations(&mut self, index: usize, count: u64) -> bool {
        let call = match self.call(index) {
            Some(Call::Step(_)) => Call::Step(count),
            Some(Call::Advance(_)) => Call::Advance(count),
            _ => return false,
        };
        self.splice(index, 1, &[call])
    }

    fn fewer_generations(&mut self, index: usize) {
        if (1..self.generations_at(index).min(4)).any(|count| self.try_generations(index, count)) {
            return;
        }
        for fewer in powers_of_two(self.generations_at(index)) {
            if self.generations_at(index) > fewer {
                self.try_generations(index, self.generations_at(index) - fewer);
            }
        }
    }

    /// Looks at every earlier generation of a short last run of steps, which halving may have missed.
    pub(super) fn find_first_generation(&mut self) {
        if let [earlier @ .., Call::Step(count @ ..=LONGEST_SCAN), _] =
            self.best.case.script.as_slice()
        {
            let (index, count) = (earlier.len(), *count);
            let _ = (1..count).any(|count| self.try_generations(index, count));
        }
    }

    /// Starts from the right board of a later moment.
    pub(super) fn skip_ahead(&mut self) {
        let case = self.best.case.clone();
        for done in (1..case.script.len()).rev() {
            let later = case.with_board(play::board_after(&case, &case.script[..done]));
            if self.attempt(later.with_script(case.script[done..].to_vec())) {
                break;
            }
        }
        let mut case = self.best.case.clone();
        let total = self.generations_at(0);
        let board = case.board.clone();
        // A fault that needs a long quiet spell allows only a few generations to be skipped.
        let all_but_a_few = powers_of_two(total.min(256))
            .take(5)
            .map(|skipped| total - skipped);
        let lengths = [1, 2, 3, 4, total / 2]
            .into_iter()
            .chain(all_but_a_few.filter(|_| total > 16));
        for left in lengths.filter(|left| (1..total).contains(left)) {
            case.board = model::after(&board, case.rules, total - left);
            if let Call::Step(count) | Call::Advance(count) = &mut case.script[0] {
                *count = left;
            }
            if self.attempt(case.clone()) {
                break;
            }
        }
    }

    /// Trims each window from every side, and empties each one that is written.
    pub(super) fn shrink_windows(&mut self) {
        for index in 0..self.best.case.script.len() {
            for by in powers_of_two(128) {
                let by = by as usize;
                for trim in [[by, 0, 0, 0], [0, by, 0, 0], [0, 0, by, 0], [0, 0, 0, by]] {
                    if let Some(call) = self.call(index).and_then(|call| trimmed(call, trim)) {
                        self.splice(index, 1, &[call]);
                    }
                }
            }
            let Some(call) = self.call(index).cloned() else {
                return;
            };
            let with = |cells| match call {
                Call::Write { left, top, .. } => Call::Write { left, top, cells },
                Call::AddTree { level, .. } => Call::AddTree { cells, level },
                _ => unreachable!("no other call has cells"),
            };
            if let Call::Write { cells, .. } | Call::AddTree { cells, .. } = &call {
                self.thin_out(cells.clone(), |shrinker, cells| {
                    let still_there = shrinker.call(index).is_some_and(Call::is_edit);
                    still_there && shrinker.splice(index, 1, &[with(cells)])
                });
            }
        }
    }
}

/// A window less this many cells at its left, top, right and bottom, if any are left.
fn trimmed(call: &Call, [west, north, east, south]: [usize; 4]) -> Option<Call> {
    let span = |start: i64, length: usize, before: usize, after: usize| {
        let rest = length
            .checked_sub(before + after)
            .filter(|&rest| rest > 0)?;
        Some((start.checked_add(before as i64)?, rest))
    };
    match call {
        Call::Read { left, top, size } => {
            let (left, width) = span(*left, size.0, west, east)?;
            let (top, height) = span(*top, size.1, north, south)?;
            let size = (width, height);
            Some(Call::Read { left, top, size })
        }
        Call::Write { left, top, cells } => {
            let (left, width) = span(*left, cells.width(), west, east)?;
            let (top, height) = span(*top, cells.height(), north, south)?;
            let cells = boards::placed(width, height, -(west as i64), -(north as i64), cells);
            Some(Call::Write { left, top, cells })
        }
        _ => None,
    }
}
