//! One generation of a plane of bit-sliced boards, in place.
//!
//! Two rows are stepped together, from left to right. They need the row above as it was before it
//! was stepped, so the lower of the two is saved as it is overwritten. The rows are stored so:
//!
//! ```text
//! 0 .. height   the boards
//! below         what lies under the last row: dead cells, or on a torus a copy of row 0
//! (unused)      only if the height is odd, when `below` is stepped as the last row's partner
//! above         the saved row, which starts as what lies over row 0
//! ```

use fearless_simd::prelude::*;
use life_kernel::circuit::{Bits, Circuit, Sum, Sweep};
use life_kernel::dense::{load, store};

use super::Plan;

/// The number of rows in a plane.
pub(super) fn stored_rows(height: usize) -> usize {
    height.next_multiple_of(2) + 2
}

#[inline(always)]
pub(super) fn step<S: Simd>(
    simd: S,
    circuit: &impl Circuit<S::u64s>,
    plan: &Plan,
    plane: &mut [u64],
) {
    let (row, end) = (plan.width * S::u64s::LEN, plan.cells * S::u64s::LEN);
    let (mut rows, above) = plane.split_at_mut(plane.len() - row);
    if plan.wraps() {
        above.copy_from_slice(&rows[end - row..end]);
        rows.copy_within(..row, end);
    } else {
        above.fill(0);
        if plan.height % 2 == 1 {
            rows[end..end + row].fill(0);
        }
    }
    while rows.len() >= 3 * row {
        let (upper, rest) = rows.split_at_mut(row);
        let (lower, rest) = rest.split_at_mut(row);
        let strip = Strip {
            above,
            upper,
            lower,
            below: &rest[..row],
        };
        strip.step(simd, circuit, plan.wraps());
        rows = rest;
    }
}

/// The two rows to step, between their neighbours.
struct Strip<'a> {
    above: &'a mut [u64],
    upper: &'a mut [u64],
    lower: &'a mut [u64],
    below: &'a [u64],
}

/// What a column of a [`Strip`] gives to its upper row and to its lower row.
#[derive(Clone, Copy)]
struct Column<B> {
    cells: [B; 2],
    sums: [Sum<B>; 2],
}

impl Strip<'_> {
    #[inline(always)]
    fn step<S: Simd>(mut self, simd: S, circuit: &impl Circuit<S::u64s>, wraps: bool) {
        let (next, end) = (S::u64s::LEN, self.upper.len());
        let mut near = self.column(simd, 0);
        let zero = S::u64s::splat(simd, 0);
        let dead = Column::of([zero; 4]);
        let (left_of_first, right_of_last) = if wraps {
            (self.column(simd, end - next), near)
        } else {
            (dead, dead)
        };
        let mut sweeps = [
            Sweep::new(left_of_first.sums[0], near.sums[0]),
            Sweep::new(left_of_first.sums[1], near.sums[1]),
        ];
        let mut at = 0;
        while at + 3 * next <= end {
            let (far, after) = (
                self.column(simd, at + next),
                self.column(simd, at + 2 * next),
            );
            let [first, second] = next_columns(&mut sweeps, circuit, [near, far, after]);
            self.replace::<S>(at, near, first);
            self.replace::<S>(at + next, far, second);
            (near, at) = (after, at + 2 * next);
        }
        // One or two columns are left.
        let has_two = at + 2 * next <= end;
        let far = if has_two {
            self.column(simd, at + next)
        } else {
            right_of_last
        };
        let [first, second] = next_columns(&mut sweeps, circuit, [near, far, right_of_last]);
        self.replace::<S>(at, near, first);
        if has_two {
            self.replace::<S>(at + next, far, second);
        }
    }

    #[inline(always)]
    fn column<S: Simd>(&self, simd: S, at: usize) -> Column<S::u64s> {
        Column::of([
            load(simd, self.above, at),
            load(simd, self.upper, at),
            load(simd, self.lower, at),
            load(simd, self.below, at),
        ])
    }

    #[inline(always)]
    fn replace<S: Simd>(&mut self, at: usize, old: Column<S::u64s>, new: [S::u64s; 2]) {
        store::<S>(self.above, at, old.cells[1]);
        store::<S>(self.upper, at, new[0]);
        store::<S>(self.lower, at, new[1]);
    }
}

impl<B: Bits> Column<B> {
    #[inline(always)]
    fn of([above, upper, lower, below]: [B; 4]) -> Self {
        Self {
            cells: [upper, lower],
            sums: [Sum::of(above, upper, lower), Sum::of(below, upper, lower)],
        }
    }
}

/// The next state of the cells of `near` and of `far`.
#[inline(always)]
fn next_columns<B: Bits>(
    [upper, lower]: &mut [Sweep<B>; 2],
    circuit: &impl Circuit<B>,
    [near, far, after]: [Column<B>; 3],
) -> [[B; 2]; 2] {
    let upper = upper.next_pair(
        circuit,
        [far.sums[0], after.sums[0]],
        [near.cells[0], far.cells[0]],
    );
    let lower = lower.next_pair(
        circuit,
        [far.sums[1], after.sums[1]],
        [near.cells[1], far.cells[1]],
    );
    [[upper[0], lower[0]], [upper[1], lower[1]]]
}
