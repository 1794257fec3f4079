//! The bottom of the tree: 32 x 32 cells, and the stepping of four such leaves.

use fearless_simd::{Level, Simd, SimdBase, u64x8};
use life_core::Rules;
use life_kernel::circuit::{Choice, Circuit, Sum, Sweep};
use life_kernel::{Tuning, dispatch_logic, with_circuit};

use crate::cost;

/// A leaf is `2^LEVEL` cells a side.
pub(crate) const LEVEL: u32 = 5;
pub(crate) const SIDE: usize = 1 << LEVEL;
/// The halo around the middle of four leaves, and so the most generations that they decide.
pub(crate) const HALO: usize = SIDE / 2;

/// The rows, top first. Bit 0 is the leftmost cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Leaf(pub(crate) [u32; SIDE]);

impl Leaf {
    pub(crate) const EMPTY: Self = Self([0; SIDE]);

    pub(crate) fn population(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    /// The middle of the square that has these quarters.
    pub(crate) fn middle([a, b, c, d]: [&Self; 4]) -> Self {
        let mut middle = Self::EMPTY;
        for y in 0..HALO {
            middle.0[y] = middle_of(row(a, b, y + HALO));
            middle.0[y + HALO] = middle_of(row(c, d, y));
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
    (row >> HALO) as u32
}

/// A rule, and the instruction set to run it on.
#[derive(Clone, Copy)]
pub(crate) struct Stepper {
    circuit: Choice,
    level: Level,
}

impl Stepper {
    pub(crate) fn new(rules: Rules) -> Self {
        let level = Tuning::current().level;
        let circuit = Choice::new(rules, level);
        Self { circuit, level }
    }

    pub(crate) fn generation_cost(&self) -> u64 {
        match self.circuit {
            Choice::Other(_) => cost::GENERATION_OF_ANY_RULE,
            _ => cost::GENERATION,
        }
    }

    /// The middle of the square that has these quarters, after at most [`HALO`] generations.
    /// If `masks` are given, only the columns and the rows whose bits they set can live.
    pub(crate) fn future(
        &self,
        quarters: [&Leaf; 4],
        generations: u64,
        masks: Option<[u64; 2]>,
    ) -> Leaf {
        dispatch_logic!(self.level, simd => future(simd, self.circuit, quarters, generations, masks))
    }
}

/// The rows in a band.
const BAND: usize = 8;

/// 64 rows in eight bands, one band to a lane, so that the row below is in the next vector. With
/// AVX-512 they stay in registers through all the generations.
///
/// ```text
///              lane 0   lane 1   lane 2   ...   lane 5   lane 6   lane 7
///   vector 0   row  0   row  8   row 16         row 40   row 48   row 56
///   vector 1   row  1   row  9   row 17         row 41   row 49   row 57
///      ...
///   vector 7   row  7   row 15   row 23         row 47   row 55   row 63
///                                `---- the middle ---'
/// ```
type Bands<S> = [u64x8<S>; BAND];

#[inline(always)]
fn future<S: Simd>(
    simd: S,
    choice: Choice,
    [a, b, c, d]: [&Leaf; 4],
    generations: u64,
    masks: Option<[u64; 2]>,
) -> Leaf {
    let mut rows = [0; 2 * SIDE];
    for y in 0..SIDE {
        (rows[y], rows[y + SIDE]) = (row(a, b, y), row(c, d, y));
    }
    let mut bands = [u64x8::splat(simd, 0); BAND];
    for (vector, rows) in bands.iter_mut().zip(rows.chunks_exact(BAND)) {
        *vector = u64x8::from_slice(simd, rows);
    }
    bands = transpose(bands);
    let mut mask = [u64x8::splat(simd, u64::MAX); BAND];
    if let Some([columns, live_rows]) = masks {
        for (y, mask) in mask.iter_mut().enumerate() {
            for (lane, cells) in mask.as_mut_slice().iter_mut().enumerate() {
                *cells = columns * ((live_rows >> (lane * BAND + y)) & 1);
            }
        }
    }
    with_circuit!(simd: S, choice, circuit => for _ in 0..generations {
        step(circuit, &mut bands);
        if masks.is_some() {
            bands.iter_mut().zip(mask).for_each(|(rows, mask)| *rows &= mask);
        }
    });
    let (rows, mut middle) = (transpose(bands), Leaf::EMPTY);
    for (cells, rows) in middle.0.chunks_exact_mut(BAND).zip(&rows[HALO / BAND..]) {
        for (cells, row) in cells.iter_mut().zip(rows.to_array()) {
            *cells = middle_of(row);
        }
    }
    middle
}

/// Swaps lane `x` of vector `y` with lane `y` of vector `x`, by three perfect shuffles.
#[inline(always)]
fn transpose<S: Simd>(mut vectors: Bands<S>) -> Bands<S> {
    for _ in 0..3 {
        let old = vectors;
        for y in 0..BAND / 2 {
            (vectors[2 * y], vectors[2 * y + 1]) = old[y].interleave(old[y + BAND / 2]);
        }
    }
    vectors
}

/// One generation. The outermost cells get wrong neighbours, and the error moves in by one cell a
/// generation, so it stops just short of the middle.
#[inline(always)]
fn step<S: Simd>(circuit: &impl Circuit<u64x8<S>>, bands: &mut Bands<S>) {
    let (first, last) = (across(bands[0]), across(bands[BAND - 1]));
    let above_first = Sum {
        ones: last.ones.rotate_elements_right::<1>(),
        twos: last.twos.rotate_elements_right::<1>(),
    };
    let below_last = Sum {
        ones: first.ones.rotate_elements_left::<1>(),
        twos: first.twos.rotate_elements_left::<1>(),
    };
    let mut sweep = Sweep::new(above_first, first);
    for y in (0..BAND).step_by(2) {
        let after = if y + 2 < BAND {
            across(bands[y + 2])
        } else {
            below_last
        };
        let pair = [bands[y], bands[y + 1]];
        [bands[y], bands[y + 1]] = sweep.next_pair(circuit, [across(pair[1]), after], pair);
    }
}

/// For each cell, the sum of itself and its left and right neighbours.
#[inline(always)]
fn across<S: Simd>(rows: u64x8<S>) -> Sum<u64x8<S>> {
    Sum::of(rows << 1, rows, rows >> 1)
}
