//! Cases that call more than `next_gen`.

use life_core::{Boundary, Grid, Rules};

use super::{Plan, seams};
use crate::boards;
use crate::case::{Call, Case};
use crate::limits::Interface;

impl Plan<'_> {
    /// Each run is made whole and in pieces. Both must give the same, right board.
    pub(crate) fn advance(&mut self) -> Vec<Case> {
        let mut runs = Vec::new();
        for count in (0..=self.effort.pick(4, 9, 70)).chain([16, 17, 33]) {
            let (width, height) = if count % 3 == 2 { (67, 5) } else { (11, 9) };
            runs.push((self.soup(width, height, 0.4), count));
        }
        // This glider is in flight for 70 generations, so no two counts give one board.
        let glider = self.placed(20, 20, 0, 0, &seams::glider());
        runs.push((glider, 64));
        let (side, count) = self.effort.pick((70, 9), (70, 9), (300, 130));
        runs.push((self.soup(side, side - 3, 0.4), count));
        runs.extend(self.whole_word_soups().into_iter().map(|soup| (soup, 17)));

        let mut cases = Vec::new();
        for (board, count) in runs {
            cases.push(Case::jump(board.clone(), count));
            if self.limits.interface == Interface::Engine {
                cases.push(Case::new(board, self.in_pieces(count)));
            }
        }
        cases.extend(self.long_jumps());
        cases
    }

    fn in_pieces(&mut self, mut left: u64) -> Vec<Call> {
        let mut script = vec![Call::Advance(0)];
        while left > 0 {
            let piece = self.random() % left + 1;
            script.push(if piece == 1 {
                Call::Step(1)
            } else {
                Call::Advance(piece)
            });
            left -= piece;
        }
        script.push(Call::ToGrid);
        script
    }

    /// Boards that change at once and then oscillate, so that a count which is cut to fewer bits,
    /// or is out by one, gives the wrong board however long the jump.
    fn long_jumps(&mut self) -> Vec<Case> {
        let spark_and_blinker = match self.limits.required().boundary() {
            Boundary::Dead => boards::with_cells(5, 3, [(0, 1), (1, 1), (2, 1), (4, 0)]),
            Boundary::Wrap => boards::with_cells(6, 5, [(0, 1), (1, 1), (2, 1), (4, 3)]),
        };
        let mut runs = Vec::new();
        for count in self.effort.pick(
            &[256, 1025][..],
            &[100, 255, 256, 257, 1024, 1025],
            &[256, 1025, 4096, 9999],
        ) {
            runs.push((spark_and_blinker.clone(), *count));
        }
        runs.push((self.soup(10, 9, 0.4), self.effort.pick(130, 300, 5000)));
        if self.effort.pick(false, true, true) {
            runs.extend([65_536, 65_537].map(|count| (spark_and_blinker.clone(), count)));
        }
        // For engines that say that they jump.
        for count in self.allowed_jumps([1_000_003, 1 << 32, (1 << 32) + 1, 1 << 63, u64::MAX]) {
            runs.push((spark_and_blinker.clone(), count));
            runs.push((self.soup(37, 21, 0.4), count));
        }

        let mut cases = Vec::new();
        for (board, count) in runs {
            let fitted = self.fitted(&board);
            // Limits may have made the board too large for a plain engine to take so far.
            let cells = (fitted.width() * fitted.height()) as u64;
            let costly =
                count <= self.limits.longest_jump.min(1 << 17) && cells * count > 5_000_000;
            let board = if costly { board } else { fitted };
            cases.push(Case::jump(board.clone(), count));
            if self.limits.interface == Interface::Engine && !(65_536..=65_537).contains(&count) {
                let pieces = vec![
                    Call::Advance(count / 3),
                    Call::Advance(count - count / 3),
                    Call::ToGrid,
                ];
                cases.push(Case::new(board, pieces));
            }
        }
        cases
    }

    pub(crate) fn edits(&mut self) -> Vec<Case> {
        let mut cases = self.edits_of_a_settled_board();
        let count = self.effort.pick(8, 36, 600);
        cases.extend((0..count).map(|_| self.edit_sequence(Rules::CONWAY)));
        for soup in self.whole_word_soups() {
            cases.push(self.edit_sequence_on(soup, Rules::CONWAY));
        }
        cases.extend((0..self.effort.pick(3, 12, 100)).map(|nth| self.quadtrees(nth)));
        cases
    }

    /// A tree that is smaller than the board or overhangs it, added to a board that has settled or
    /// has not. Every other tree repeats one block, so that its nodes are shared.
    fn quadtrees(&mut self, nth: usize) -> Case {
        let board = self.any_shape([0.3, 0.0, 0.02][nth % 3]);
        let (width, height) = (
            self.between(1, 2 * board.width()),
            self.between(1, 2 * board.height()),
        );
        let noise = boards::soup(width, height, self.random(), 0.3);
        let period = [usize::MAX, 16][nth % 2];
        let cells = boards::drawn(width, height, |x, y| noise.get(x % period, y % period));
        let level = self.one_of(&[3, 3, 12, 64]);
        let script = vec![
            Call::ToTree,
            Call::Advance(3),
            Call::Population,
            Call::AddTree { cells, level },
            Call::ToGrid,
            Call::Population,
            Call::Step(2),
            Call::ToTree,
        ];
        let rules = self.one_of(&[Rules::CONWAY, Rules::CONWAY, self.wrapping()]);
        Case::new(board, script).under(rules)
    }

    /// An engine that has found nothing to do must notice each kind of edit.
    fn edits_of_a_settled_board(&self) -> Vec<Case> {
        let mut cases = Vec::new();
        for (width, height) in [(5, 4), (70, 4), (4, 70)] {
            let board = self.placed(width, height, 0, 0, &boards::full(2, 2));
            let (x, y) = (board.width() - 1, board.height() - 1);
            let edits = [
                Call::set(x, y, true),
                Call::set(0, 0, false),
                Call::write(x as i64 - 2, y as i64, boards::full(3, 1)),
                Call::write(0, 0, boards::blank(1, 1)),
            ];
            for edit in edits.into_iter().step_by(self.effort.pick(2, 1, 1)) {
                for step in [Call::Step(1), Call::Advance(2)] {
                    let counts = [Call::Population, Call::BoundingBox, Call::LiveRegions];
                    let mut script = vec![Call::Advance(3), Call::Step(1)];
                    script.extend(counts.clone());
                    script.push(edit.clone());
                    script.extend(counts);
                    script.extend([step, Call::ToGrid]);
                    cases.push(Case::new(board.clone(), script));
                }
            }
        }
        cases
    }

    pub(super) fn edit_sequence(&mut self, rules: Rules) -> Case {
        let density = self.one_of(&[0.0, 0.1, 0.4, 0.4]);
        let board = self.any_shape(density);
        self.edit_sequence_on(board, rules)
    }

    fn edit_sequence_on(&mut self, board: Grid, rules: Rules) -> Case {
        let mut script: Vec<Call> = (0..self.effort.pick(16, 16, 40))
            .map(|_| self.any_call(&board))
            .collect();
        script.extend([
            Call::Step(1),
            Call::GetAll,
            Call::Population,
            Call::BoundingBox,
            Call::LiveRegions,
            Call::CountSquares(2),
            Call::CountSquares(7),
        ]);
        let from_empty = self.one_of(&[false, true]);
        Case {
            rules,
            from_empty,
            ..Case::new(board, script)
        }
    }

    fn any_call(&mut self, board: &Grid) -> Call {
        let (width, height) = (board.width(), board.height());
        match self.between(0, 15) {
            0 | 1 => Call::Step(1),
            2 => Call::Advance(self.between(0, 4) as u64),
            3..=6 => {
                let (x, y) = (self.between(0, width - 1), self.between(0, height - 1));
                Call::set(x, y, self.one_of(&[false, true]))
            }
            7..=9 => {
                let ((left, width), (top, height)) = (self.span(width), self.span(height));
                let density = self.one_of(&[0.0, 0.5, 0.5, 1.0]);
                let cells = boards::soup(width, height, self.random(), density);
                Call::Write { left, top, cells }
            }
            10..=12 => {
                let ((left, width), (top, height)) = (self.span(width), self.span(height));
                let size = (width, height);
                Call::Read { left, top, size }
            }
            13 => Call::Population,
            14 => Call::BoundingBox,
            _ => Call::ToGrid,
        }
    }

    /// Where a window starts along a side of `length` cells, and how long it is.
    fn span(&mut self, length: usize) -> (i64, usize) {
        let size = self.between(1, length.min(100) + 2);
        match self.between(0, 23) {
            0 => (
                self.one_of(&[i64::MIN, i64::MAX, -(1 << 32), 1 << 32]),
                size,
            ),
            1 => (self.between(0, length) as i64, 0),
            2..=4 => (-2, length + 4),
            5..=7 => (0, length),
            _ => (self.between(0, length + size) as i64 - size as i64, size),
        }
    }
}
