//! Random boards of many shapes, under many rules.

use life_core::{Boundary, Grid, Rules};

use super::Plan;
use crate::boards;
use crate::case::{Call, Case};

/// Between them: birth on 0 with and without survival on 8, nothing born, nothing surviving,
/// everything alive, and each count both in and out of each set.
const RULES: [&str; 12] = [
    "B36/S23",
    "B2/S",
    "B3/S238",
    "B0/S",
    "B0/S8",
    "B3678/S34678",
    "B1357/S1357",
    "B02468/S02468",
    "B0123478/S01234678",
    "B/S012345678",
    "B/S",
    "B012345678/S012345678",
];

impl Plan<'_> {
    pub(crate) fn sizes(&mut self) -> Vec<Case> {
        let mut sizes = vec![(1, 1), (2, 5), (3, 8), (5, 6), (1, 9), (1, 70), (2, 67)];
        for power in self.effort.pick(5..=8, 3..=9, 3..=12) {
            let thickness = self.between(3, 5);
            sizes.extend(
                [-1, 0, 1].map(|by| (thickness, (1_usize << power).wrapping_add_signed(by))),
            );
        }
        sizes.extend((6..self.effort.pick(0, 40, 300)).map(|length| (3, length)));
        sizes.sort_by_key(|&(width, height)| width * height);

        let mut cases = Vec::new();
        for (short, long) in sizes {
            for (width, height) in [(long, short), (short, long)] {
                let soup = self.soup(width, height, 0.5);
                // Lines along the edges give birth just outside, where nothing may be born.
                let frame = boards::framed(&boards::full(soup.width(), soup.height()), 1);
                cases.push(Case::watched(soup, 2));
                if self.effort.pick(false, long <= 130, true) {
                    cases.push(Case::watched(frame, 2));
                }
            }
        }
        // These come last, since a failure on any other board says more.
        for (width, height) in [(0, 0), (0, 3), (3, 0), (0, 70), (70, 0)] {
            cases.push(Case::measured(boards::blank(width, height), 2));
        }
        cases
    }

    pub(crate) fn random_boards(&mut self) -> Vec<Case> {
        let mut cases = Vec::new();
        for _ in 0..self.effort.pick(3, 4, 40) {
            for density in [0.5, 0.15, 0.35, 0.85, 1.0] {
                let board = self.any_shape(density);
                cases.push(Case::watched(board, self.effort.pick(8, 16, 100)));
            }
            let board = boards::framed(&self.any_shape(0.7), 2);
            cases.push(Case::watched(board, self.effort.pick(8, 16, 100)));
        }
        // Long enough to settle, and for a counter of one byte to overflow.
        let generations = self.effort.pick(70, 300, 3000);
        cases.push(Case::watched(self.soup(15, 13, 0.4), generations));
        // A soup may die down to still lifes, on which a lost step does not show.
        let blinker = self.placed(5, 5, 1, 2, &boards::full(3, 1));
        cases.push(Case::watched(blinker, generations));
        cases
    }

    /// Boards on which a mirror image is unlike the original.
    pub(crate) fn symmetry(&mut self) -> Vec<Case> {
        let mut cases = vec![Case::watched(self.soup(6, 6, 0.4), 2)];
        for _ in 0..self.effort.pick(2, 6, 60) {
            cases.push(Case::watched(
                self.any_shape(0.4),
                self.effort.pick(2, 3, 20),
            ));
        }
        cases
    }

    pub(crate) fn other_rules(&mut self) -> Vec<Case> {
        let boundary = self.limits.required().boundary();
        let parse = |rule| parse(rule).with_boundary(boundary);
        // One board under two rules, in case what was learnt under the first is used again.
        let soup = self.soup(16, 16, 0.5);
        let mut cases = vec![
            Case::one_step(soup.clone()),
            Case::one_step(soup).under(parse(RULES[0])),
        ];
        for rules in self.rules(boundary) {
            cases.extend(self.soups_under(rules));
        }
        // Between them these two hold each count once in each set.
        for rule in ["B1357/S02468", "B02468/S1357"] {
            let mosaic = self.middle_mosaic().map(Case::one_step);
            cases.extend(mosaic.map(|case| case.under(parse(rule))));
        }
        cases.extend(self.on_whole_words(parse(RULES[0])));
        cases
    }

    pub(crate) fn torus(&mut self) -> Vec<Case> {
        let torus = self.wrapping();
        let mut cases = self.wrapped_neighbourhoods(torus);
        // On these a cell is its own neighbour, or has one neighbour twice.
        for (width, height) in [
            (1, 1),
            (2, 1),
            (1, 2),
            (3, 1),
            (1, 3),
            (2, 2),
            (2, 3),
            (3, 2),
        ] {
            for bits in (1..1 << (width * height)).step_by(self.effort.pick(11, 1, 1)) {
                let board = boards::from_bits(width, height, bits);
                cases.push(Case::watched(board, 2).under(torus));
            }
        }
        let sides: &[_] = self.effort.pick(
            &[5, 64, 65, 257],
            &[5, 8, 31, 32, 33, 63, 64, 65, 127, 128, 129, 256, 257, 513],
            &[
                5, 8, 31, 32, 33, 63, 64, 65, 127, 128, 129, 255, 256, 257, 512, 513, 1024, 4099,
            ],
        );
        for &side in sides {
            let thickness = self.effort.pick(4, 4, 37);
            for (width, height) in [(side, thickness), (thickness, side)] {
                cases.push(Case::step_and_jump(self.soup(width, height, 0.4), 3).under(torus));
            }
        }
        for _ in 0..self.effort.pick(1, 4, 40) {
            cases.push(self.edit_sequence(torus));
            let generations = self.between(20, 70) as u64;
            cases.push(Case::jump(self.soup(11, 9, 0.4), generations).under(torus));
        }
        for rules in self
            .rules(Boundary::Wrap)
            .into_iter()
            .step_by(self.effort.pick(3, 1, 1))
        {
            cases.push(Case::watched(self.fitted(&boards::full(1, 1)), 2).under(rules));
            cases.extend(self.soups_under(rules));
        }
        cases.extend(self.on_whole_words(parse(RULES[0]).with_boundary(Boundary::Wrap)));
        cases
    }

    /// Boards that leave no spare bit in a word or a vector, where a mask is easily got wrong. A
    /// fast engine has a path of its own for jumps, for other rules and for windows, so each needs them.
    pub(super) fn whole_word_soups(&mut self) -> Vec<Grid> {
        let sides = self
            .effort
            .pick(&[64][..], &[64, 128, 256], &[32, 64, 128, 256, 512]);
        let sizes = sides.iter().flat_map(|&side| [(side, 4), (4, side)]);
        sizes
            .map(|(width, height)| self.soup(width, height, 0.5))
            .collect()
    }

    fn on_whole_words(&mut self, rules: Rules) -> Vec<Case> {
        let case = |soup| Case::step_and_jump(soup, 5).under(rules);
        self.whole_word_soups().into_iter().map(case).collect()
    }

    /// The rules of [`RULES`], then random ones.
    fn rules(&mut self, boundary: Boundary) -> Vec<Rules> {
        let mut rules = RULES.map(parse).to_vec();
        for _ in 0..self.effort.pick(1, 4, 100) {
            rules.push(boards::rule_from_bits(self.random()));
        }
        rules
            .into_iter()
            .map(|rules| rules.with_boundary(boundary))
            .collect()
    }

    /// A few boards that show whether an engine runs `rules`.
    fn soups_under(&mut self, rules: Rules) -> Vec<Case> {
        let (width, height) = self.effort.pick((67, 5), (67, 4), (131, 70));
        let mut boards = vec![self.soup(9, 7, 0.8), self.soup(width, height, 0.3)];
        if self.effort.pick(rules.next_state(false, 0), true, true) {
            boards.insert(0, self.soup(5, 3, 0.0));
        }
        let case = |board| {
            let mut case = Case::step_and_jump(board, 3).under(rules);
            case.script.push(Call::Population);
            case
        };
        boards.into_iter().map(case).collect()
    }

    /// A random board that is roughly square, or wide, or tall, and then past one word.
    pub(super) fn any_shape(&mut self, density: f64) -> Grid {
        let (short, long) = self.effort.pick((7, 75), (7, 75), (40, 200));
        let (width, height) = match self.between(0, 3) {
            0 => (self.between(60, long), self.between(3, short)),
            1 => (self.between(3, short), self.between(60, long)),
            _ => (self.between(5, 3 * short), self.between(5, 3 * short)),
        };
        self.soup(width, height, density)
    }
}

pub(super) fn parse(rule: &str) -> Rules {
    rule.parse().expect("the suite's rules are Life-like")
}
