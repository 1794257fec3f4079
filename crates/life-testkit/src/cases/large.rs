//! Faults that show only on a large board, or only after another board.

use life_core::{Boundary, Grid};

use super::{Effort, Plan, random};
use crate::boards::{self, Mirror};
use crate::case::Case;

impl Plan<'_> {
    pub(crate) fn large_boards(&mut self) -> Vec<Case> {
        let mut soups = Vec::new();
        // This has over 2²⁴ cells. It comes first so that even a short soak tries it.
        if self.effort == Effort::Thorough {
            let extra = self.between(0, 100);
            soups.push(self.soup(4200 + extra, 4200, 0.3));
        }
        let any_size = (self.between(1100, 9000), self.between(3, 130));
        let (length, thickness) = self.effort.pick((1100, 5), (1100, 12), any_size);
        soups.extend([
            self.soup(length, thickness, 0.4),
            self.soup(thickness, length, 0.4),
        ]);
        let longest = self.between(140_000, 300_000);
        let strip = self.strip(self.effort.pick(70_000, 70_000, longest));
        soups.extend([
            self.fitted(&strip),
            self.fitted(&Mirror::Diagonal.apply(&strip)),
        ]);

        let mut cases = Vec::new();
        let also_wraps = self.limits.required().boundary() == Boundary::Dead;
        for soup in soups {
            let is_cheap =
                soup.width() * soup.height() < self.effort.pick(100_000, 500_000, 2_000_000);
            let generations = if is_cheap { 2 } else { 1 };
            cases.push(Case::measured(soup.clone(), generations));
            if also_wraps && is_cheap {
                cases.push(Case::jump(soup, generations).under(self.wrapping()));
            }
        }
        // The check of seams has a board of this size under the subject's own boundary.
        if also_wraps && self.effort != Effort::Quick {
            cases.push(Case::one_step(self.soup(1100, 1030, 0.4)).under(self.wrapping()));
        }
        cases.extend(self.long_runs());
        self.affordable(cases)
    }

    /// An optimised engine may keep its threads or its temporal blocking for a long run on a large
    /// board. The first two sizes leave one spare bit in a word, and the last leaves none.
    fn long_runs(&mut self) -> Vec<Case> {
        // A prime, so that some generations are left over from blocks of any depth.
        const GENERATIONS: u64 = 37;
        let sizes = [(1087, 16), (16, 1087), (320, 256)];
        let mut cases = Vec::new();
        for &(width, height) in self.effort.pick(&[][..], &sizes, &sizes) {
            let case = Case::jump(self.soup(width, height, 0.4), GENERATIONS);
            if self.limits.boundary.is_none() {
                cases.push(case.clone().under(self.wrapping()));
            }
            cases.push(case);
        }
        cases
    }

    /// A soup of three rows, with a blinker wherever a column number outgrows 15 or 16 bits.
    fn strip(&mut self, length: usize) -> Grid {
        let mut strip = boards::soup(length, 3, self.random(), 0.5);
        let blinker = boards::placed(7, 3, 3, 0, &boards::full(1, 3));
        for seam in (1 << 15..length as i64).step_by(1 << 15) {
            strip.paste(seam - 4, 0, &blinker);
        }
        strip
    }

    /// Pairs in which the second board would show a buffer, a flag or a cached answer of the first.
    pub(crate) fn leftovers(&mut self) -> Vec<Case> {
        let other_rule = random::parse("B34/S34").with_boundary(self.limits.required().boundary());
        let mut cases = Vec::new();
        let any_size = (self.between(9, 140), self.between(9, 40));
        for &(width, height) in self
            .effort
            .pick(&[(8, 8)][..], &[(8, 8), (70, 9)], &[any_size])
        {
            let soup = self.soup(width, height, 0.4);
            let (width, height) = (soup.width(), soup.height());
            let resized = |width, height| self.placed(width, height, 0, 0, &soup);
            let mut altered = soup.clone();
            altered.paste(width as i64 - 3, height as i64 - 1, &boards::full(3, 1));
            let cells = soup.live_cells().map(|(x, y)| y * width + x);
            let reshaped =
                boards::with_cells(height, width, cells.map(|at| (at % height, at / height)));
            let seconds = [
                Case::one_step(boards::blank(width, height)),
                Case::run(boards::blank(width, height), 2),
                Case::run(resized(width / 2 + 1, height / 2 + 1), 2),
                Case::run(resized(width + 3, height + 2), 2),
                Case::run(self.fitted(&reshaped), 3),
                Case::run(altered, 3),
                Case::run(soup.clone(), 3),
                Case::run(soup.clone(), 2),
                Case::run(soup.clone(), 3).under(other_rule),
                Case::run(soup.clone(), 3).under(self.wrapping()),
            ];
            for second in seconds {
                cases.extend([Case::run(soup.clone(), 3), second]);
            }
            // A board that stands still, and then one that does not.
            let block = boards::placed(width, height, 1, 1, &boards::full(2, 2));
            cases.extend([Case::run(block, 80), Case::run(soup, 2)]);
        }
        self.affordable(cases)
    }
}
