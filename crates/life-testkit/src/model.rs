//! Where the right answers come from.
//!
//! The reference is too slow for that in a debug build, where it would take half of the suite's
//! time. This model steps 64 cells at once, by bit-slicing, and shares no code with any engine. The reference
//! passes the whole suite, which shows that the two agree on every case.

use life_core::{Boundary, Error, Generation, Grid, Rect, Rules};

use crate::boards;
use crate::case::Case;

/// The most generations that the model takes one by one.
pub(crate) const LONGEST_RUN: u64 = 1 << 17;

/// For a longer jump, the board has to repeat within this many.
const LONGEST_SEARCH: u64 = 1 << 13;

#[derive(Clone, Debug)]
pub(crate) struct Model {
    pub(crate) board: Grid,
    pub(crate) rules: Rules,
}

/// The board `generations` after `board`.
pub(crate) fn after(board: &Grid, rules: Rules, generations: u64) -> Grid {
    let mut model = Model {
        board: board.clone(),
        rules,
    };
    model.advance(generations);
    model.board
}

/// As [`after`], if life could spread this many cells beyond the left, top, right and bottom edges.
pub(crate) fn after_with_room(
    board: &Grid,
    rules: Rules,
    generations: u64,
    room: [usize; 4],
) -> Grid {
    let ([left, top, right, bottom], width, height) = (room, board.width(), board.height());
    let (wider, taller) = (left + width + right, top + height + bottom);
    let roomy = boards::placed(wider, taller, left as i64, top as i64, board);
    let end = after(&roomy, rules, generations);
    boards::placed(width, height, -(left as i64), -(top as i64), &end)
}

/// Whether the right answer can be had in reasonable time.
pub(crate) fn can_follow(case: &Case) -> bool {
    case.generations() <= LONGEST_RUN || Model::of(case).advance_watching(LONGEST_SEARCH, |_| {})
}

/// Adds three bits in each of 64 lanes, giving the ones and the twos.
fn add(a: u64, b: u64, c: u64) -> (u64, u64) {
    (a ^ b ^ c, (a & b) | (c & (a ^ b)))
}

impl Model {
    pub(crate) fn of(case: &Case) -> Self {
        Self {
            board: case.board.clone(),
            rules: case.rules,
        }
    }

    /// Advances, and shows `watch` each distinct board on the way. It looks for a cycle by Brent's
    /// method, skips whole periods once it has one, and returns whether it did find one.
    pub(crate) fn advance_watching(
        &mut self,
        generations: u64,
        mut watch: impl FnMut(&Grid),
    ) -> bool {
        let (mut saved, mut saved_at) = (self.board.clone(), 0);
        for done in 1..=generations {
            self.next_gen();
            watch(&self.board);
            if self.board == saved {
                let rest = (generations - done) % (done - saved_at);
                (0..rest).for_each(|_| self.next_gen());
                return true;
            }
            if done.is_power_of_two() {
                (saved, saved_at) = (self.board.clone(), done);
            }
        }
        false
    }

    /// For each cell, how many of it and its two neighbours in the row are alive.
    fn row_sums(&self, wrap: bool) -> Vec<(u64, u64)> {
        let last_bit = (self.board.width() - 1) % 64;
        let mut sums = Vec::with_capacity(self.board.height());
        for y in 0..self.board.height() {
            let row = self.board.row_words(y);
            let last = row.len() - 1;
            for i in 0..row.len() {
                let from_left = match i {
                    0 => wrap as u64 & (row[last] >> last_bit),
                    _ => row[i - 1] >> 63,
                };
                let from_right = match last - i {
                    0 => (wrap as u64 & row[0]) << last_bit,
                    _ => row[i + 1] << 63,
                };
                sums.push(add(
                    row[i] << 1 | from_left,
                    row[i],
                    row[i] >> 1 | from_right,
                ));
            }
        }
        sums
    }
}

/// The next state of 64 `cells`, given the sums of the rows above, through and below them.
fn next_word(rules: Rules, cells: u64, rows: [(u64, u64); 3]) -> u64 {
    let (ones, carry) = add(rows[0].0, rows[1].0, rows[2].0);
    let (pairs, quads) = add(rows[0].1, rows[1].1, rows[2].1);
    // On a large board most words have no live cell near them.
    if ones | carry | pairs | quads == 0 && !rules.next_state(false, 0) {
        return 0;
    }
    let (twos, carry) = (pairs ^ carry, pairs & carry);
    let (fours, eights) = (quads ^ carry, quads & carry);
    // The sum counts the cell itself, and so is one too high for a live one.
    let sum_is = |sum: u8| {
        let digit = |bits: u64, place: u8| if sum & place == 0 { !bits } else { bits };
        digit(ones, 1) & digit(twos, 2) & digit(fours, 4) & digit(eights, 8)
    };
    let mut next = 0;
    // A `while` costs a fraction of a range in a debug build.
    let mut neighbours = 0;
    while neighbours <= 8 {
        if rules.next_state(false, neighbours) {
            next |= !cells & sum_is(neighbours);
        }
        if rules.next_state(true, neighbours) {
            next |= cells & sum_is(neighbours + 1);
        }
        neighbours += 1;
    }
    next
}

impl Generation for Model {
    fn width(&self) -> usize {
        self.board.width()
    }

    fn height(&self) -> usize {
        self.board.height()
    }

    fn get(&self, x: usize, y: usize) -> bool {
        self.board.get(x, y)
    }

    fn set(&mut self, x: usize, y: usize, alive: bool) {
        self.board.set(x, y, alive);
    }

    fn next_gen(&mut self) {
        let (stride, height) = (self.width().div_ceil(64), self.height());
        if stride == 0 {
            return;
        }
        let wrap = matches!(self.rules.boundary(), Boundary::Wrap);
        let sums = self.row_sums(wrap);
        let sums = sums.as_slice();
        let mut next = vec![0; stride];
        let next = next.as_mut_slice();
        for y in 0..height {
            let (above, below) = ((y + height - 1) % height, (y + 1) % height);
            let row = self.board.row_words(y);
            for i in 0..stride {
                let rows = [
                    if wrap || y > 0 {
                        sums[above * stride + i]
                    } else {
                        (0, 0)
                    },
                    sums[y * stride + i],
                    if wrap || below > 0 {
                        sums[below * stride + i]
                    } else {
                        (0, 0)
                    },
                ];
                next[i] = next_word(self.rules, row[i], rows);
            }
            self.board.set_row_words(y, 0, next);
        }
    }

    fn advance(&mut self, generations: u64) {
        self.advance_watching(generations, |_| {});
    }

    fn population(&self) -> u64 {
        self.board.population()
    }

    fn bounding_box(&self) -> Option<Rect> {
        self.board.bounding_box()
    }

    fn to_grid(&self) -> Result<Grid, Error> {
        Ok(self.board.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::boards::soup;

    #[test]
    fn agrees_with_the_reference() {
        for rule in ["B3/S23", "B0/S8", "B1357/S02468", "B02468/S1357"] {
            for boundary in [Boundary::Dead, Boundary::Wrap] {
                let rules = rule.parse::<Rules>().unwrap().with_boundary(boundary);
                for (width, height) in [(0, 3), (3, 0), (1, 1), (2, 1), (64, 2), (65, 3), (129, 9)]
                {
                    let start = soup(width, height, 1, 0.6);
                    let mut expected = start.clone();
                    for generations in 0..20 {
                        assert_eq!(after(&start, rules, generations), expected, "{rules:?}");
                        expected = life_naive::step(&expected, rules);
                    }
                }
            }
        }
    }

    #[test]
    fn jumps_any_distance_once_the_board_repeats() {
        let blinker: Grid = "...\nOOO\n...".parse().unwrap();
        assert_eq!(after(&blinker, Rules::CONWAY, u64::MAX - 1), blinker);
        assert_ne!(after(&blinker, Rules::CONWAY, u64::MAX), blinker);
    }
}
