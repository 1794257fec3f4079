//! The bottom of the tree: 32 x 32 cells, and the stepping of four such leaves.

use core::array;

use fearless_simd::{Level, Simd, SimdBase, dispatch, u64x4};
use life_core::Rules;
use life_kernel::Tuning;
use life_kernel::circuit::{AnyRule, Circuit, Conway, Sum};

use crate::region::Region;

/// A leaf is `2^LEVEL` cells a side.
pub(crate) const LEVEL: u32 = 5;
pub(crate) const SIDE: usize = 1 << LEVEL;
/// The margin around the middle of four leaves, and so the most generations that they decide.
pub(crate) const MARGIN: usize = SIDE / 2;

/// The rows, top first. Bit 0 is the leftmost cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Leaf(pub(crate) [u32; SIDE]);

impl Leaf {
    pub(crate) const EMPTY: Self = Self([0; SIDE]);

    pub(crate) fn population(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    /// The middle of the square that has these quarters.
    pub(crate) fn middle([a, b, c, d]: [&Self; 4]) -> Self {
        let mut middle = Self::EMPTY;
        for y in 0..MARGIN {
            middle.0[y] = middle_of(row(a, b, y + MARGIN));
            middle.0[y + MARGIN] = middle_of(row(c, d, y));
        }
        middle
    }
}

/// Row `y` of two leaves side by side.
#[inline(always)]
fn row(left: &Leaf, right: &Leaf, y: usize) -> u64 {
    u64::from(left.0[y]) + (u64::from(right.0[y]) << SIDE)
}

#[inline(always)]
fn middle_of(row: u64) -> u32 {
    (row >> MARGIN) as u32
}

/// A rule, and the instruction set to run it on.
#[derive(Clone, Copy)]
pub(crate) struct Stepper {
    rules: Rules,
    level: Level,
}

impl Stepper {
    pub(crate) fn new(rules: Rules) -> Self {
        let level = Tuning::current().level;
        Self { rules, level }
    }

    /// Whether empty space stays empty, as it does under every rule without `B0`.
    #[inline]
    pub(crate) fn keeps_empty(&self) -> bool {
        !self.rules.next_state(false, 0)
    }

    /// The middle of the square that has these quarters, after at most [`MARGIN`] generations.
    /// No cell lives outside `on_board`, if that is given.
    pub(crate) fn future(
        &self,
        quarters: [&Leaf; 4],
        generations: u64,
        on_board: Option<&Region>,
    ) -> Leaf {
        if Conway::serves(self.rules) {
            dispatch!(self.level, simd => future(simd, &Conway, quarters, generations, on_board))
        } else {
            dispatch!(self.level, simd => {
                let rule = AnyRule::new(self.rules, |word| u64x4::splat(simd, word));
                future(simd, &rule, quarters, generations, on_board)
            })
        }
    }
}

/// 64 rows in four bands, one band to a lane, so that the row below is in the next vector:
///
/// ```text
///               lane 0   lane 1   lane 2   lane 3
///   vector  0   row  0   row 16   row 32   row 48
///   vector  1   row  1   row 17   row 33   row 49
///      ...
///   vector 15   row 15   row 31   row 47   row 63
///                        `-- the middle --'
/// ```
type Bands<S> = [u64x4<S>; MARGIN];

#[inline(always)]
fn future<S: Simd>(
    simd: S,
    rule: &impl Circuit<u64x4<S>>,
    [a, b, c, d]: [&Leaf; 4],
    generations: u64,
    on_board: Option<&Region>,
) -> Leaf {
    let mut bands = [u64x4::splat(simd, 0); MARGIN];
    for (y, rows) in bands.iter_mut().enumerate() {
        let low = y + MARGIN;
        let lanes = [row(a, b, y), row(a, b, low), row(c, d, y), row(c, d, low)];
        *rows = u64x4::load_array(simd, lanes);
    }
    let mask = on_board.map(mask);
    for _ in 0..generations {
        step(rule, &mut bands);
        if let Some(mask) = &mask {
            for (rows, &lanes) in bands.iter_mut().zip(mask) {
                *rows &= u64x4::load_array(simd, lanes);
            }
        }
    }
    let mut middle = Leaf::EMPTY;
    for (y, rows) in bands.iter().enumerate() {
        middle.0[y] = middle_of(rows[1]);
        middle.0[y + MARGIN] = middle_of(rows[2]);
    }
    middle
}

/// The cells of `region`, laid out as [`Bands`].
fn mask(region: &Region) -> [[u64; 4]; MARGIN] {
    let (columns, rows) = (region.columns.mask(), region.rows.mask());
    array::from_fn(|y| array::from_fn(|lane| columns * ((rows >> (lane * MARGIN + y)) & 1)))
}

/// One generation. The outermost cells get wrong neighbours, and the error moves in by one cell a
/// generation, so it stops just short of the middle.
#[inline(always)]
fn step<S: Simd>(rule: &impl Circuit<u64x4<S>>, bands: &mut Bands<S>) {
    let below_last = bands[0].rotate_elements_left::<1>();
    let mut before = across(bands[MARGIN - 1].rotate_elements_right::<1>());
    let mut near = across(bands[0]);
    for y in (0..MARGIN).step_by(2) {
        let pair = [bands[y], bands[y + 1]];
        let far = across(pair[1]);
        let after = across(bands.get(y + 2).copied().unwrap_or(below_last));
        [bands[y], bands[y + 1]] = rule.next_pair([before, near, far, after], pair);
        (before, near) = (far, after);
    }
}

/// For each cell, the sum of itself and its left and right neighbours.
#[inline(always)]
fn across<S: Simd>(rows: u64x4<S>) -> Sum<u64x4<S>> {
    Sum::of(rows << 1, rows, rows >> 1)
}
