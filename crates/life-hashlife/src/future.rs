//! The heart of HashLife: the future of a square's middle, from the futures of smaller squares.

use crate::leaf::{self, Leaf, Stepper};
use crate::region::Region;
use crate::store::{Full, Id, Quarters, Question, Store};

/// The most generations for which a square of this level decides its middle: a quarter of its side.
pub(crate) fn reach(level: u32) -> u64 {
    1 << (level - 2)
}

impl Store {
    /// The square of twice the side that has `square` in its middle, and nothing else.
    pub(crate) fn frame(&mut self, square: Id) -> Id {
        let inner = self.quarters(square);
        let outer = core::array::from_fn(|place| {
            let mut quarters = [Id::EMPTY; 4];
            quarters[3 - place] = inner[place];
            self.join(quarters)
        });
        self.join(outer)
    }

    /// The middle of `square` after some generations, from 1 to its [`reach`].
    ///
    /// `on_board` is the part of the square where cells can live, or `None` for all of it.
    #[inline(always)]
    pub(crate) fn future(
        &mut self,
        stepper: &Stepper,
        square: Id,
        level: u32,
        generations: u64,
        on_board: Option<&Region>,
    ) -> Result<Id, Full> {
        if square == Id::EMPTY && stepper.keeps_empty() {
            return Ok(Id::EMPTY);
        }
        let work_out =
            |store: &mut Self| store.work_out(stepper, square, level, generations, on_board);
        // The empty square has every size, so it cannot hold a future of its own.
        if on_board.is_none() && generations == reach(level) && square != Id::EMPTY {
            return self.recall_future(square, work_out);
        }
        let on_board = match on_board {
            Some(region) if region.is_empty() => return Ok(Id::EMPTY),
            // A square starts at a multiple of a quarter of its side. So the quarter in which an
            // edge of the board falls says exactly where it falls.
            Some(Region { columns, rows }) => [columns.start, columns.end, rows.start, rows.end]
                .map(|edge| (edge >> (level - 2)) as u8),
            None => [0, 4, 0, 4],
        };
        let question = Question::Future {
            square,
            level: level as u8,
            on_board,
            generations,
        };
        self.recall(question, work_out)
    }

    fn work_out(
        &mut self,
        stepper: &Stepper,
        square: Id,
        level: u32,
        generations: u64,
        on_board: Option<&Region>,
    ) -> Result<Id, Full> {
        let quarters = self.quarters(square);
        if level == leaf::LEVEL + 1 {
            let leaves = quarters.map(|quarter| self.leaf(quarter));
            let middle = stepper.future(leaves, generations, on_board);
            return Ok(self.add_leaf(&middle));
        }

        let level = level - 1;
        // The future of the half-size square that starts `x` and `y` eighths into this one.
        let future_at = |store: &mut Self, part: Id, x: usize, y: usize, generations: u64| {
            let eighths = |count: usize| (count as u128) << (level - 2);
            let on_board = on_board.map(|region| region.within(eighths(x), eighths(y), level));
            let on_board = on_board.as_ref().filter(|region| !region.fills(level));
            store.future(stepper, part, level, generations, on_board)
        };

        // The first stage takes all the generations that it can, or none. That way its futures are
        // the same ones whatever the length of the jump.
        let first = if generations > reach(level) {
            reach(level)
        } else {
            0
        };
        let [a, b, c, d] = quarters.map(|quarter| self.quarters(quarter));
        let sixteen = [
            [a[0], a[1], b[0], b[1]],
            [a[2], a[3], b[2], b[3]],
            [c[0], c[1], d[0], d[1]],
            [c[2], c[3], d[2], d[3]],
        ];
        // Each stage finds all its squares before it steps one, so that their cache misses overlap.
        let mut nine = [[Id::EMPTY; 3]; 3];
        for (y, row) in nine.iter_mut().enumerate() {
            for (x, part) in row.iter_mut().enumerate() {
                *part = match (x, y) {
                    _ if first == 0 => self.middle(block(&sixteen, x, y), level),
                    (0 | 2, 0 | 2) => quarters[y + x / 2],
                    _ => self.join(block(&sixteen, x, y)),
                };
            }
        }
        if first != 0 {
            for (y, row) in nine.iter_mut().enumerate() {
                for (x, part) in row.iter_mut().enumerate() {
                    *part = future_at(self, *part, 2 * x, 2 * y, first)?;
                }
            }
        }
        let corners = [(0, 0), (1, 0), (0, 1), (1, 1)];
        let mut four = corners.map(|(x, y)| self.join(block(&nine, x, y)));
        for (part, (x, y)) in four.iter_mut().zip(corners) {
            *part = future_at(self, *part, 2 * x + 1, 2 * y + 1, generations - first)?;
        }
        Ok(self.join(four))
    }

    /// The middle, as it is now, of the square of this level that has these quarters.
    fn middle(&mut self, quarters: Quarters, level: u32) -> Id {
        if quarters == [Id::EMPTY; 4] {
            Id::EMPTY
        } else if level == leaf::LEVEL + 1 {
            let middle = Leaf::middle(quarters.map(|quarter| self.leaf(quarter)));
            self.add_leaf(&middle)
        } else {
            let inner = core::array::from_fn(|place| self.quarters(quarters[place])[3 - place]);
            self.join(inner)
        }
    }
}

/// The two by two squares from column `x` and row `y` on.
#[inline]
fn block<const N: usize>(squares: &[[Id; N]; N], x: usize, y: usize) -> Quarters {
    let (upper, lower) = (&squares[y], &squares[y + 1]);
    [upper[x], upper[x + 1], lower[x], lower[x + 1]]
}
