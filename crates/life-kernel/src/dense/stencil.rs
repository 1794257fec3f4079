//! The inner loop: one generation of one tile.

use fearless_simd::prelude::*;

use super::layout::{Layout, load, store};
use crate::circuit::{Circuit, Sum, Sweep};

/// Steps a tile whose rim is filled, leaving its rows where [`Layout::stepped`] finds them.
///
/// If `SHORT`, the tile has at most two rows and nothing lives above or below it. The top and
/// bottom of its rim need not be filled then: they are shifted copies of rows that are in registers
/// anyway.
#[inline(always)]
pub(crate) fn step<S: Simd, const SHORT: bool>(
    simd: S,
    circuit: &impl Circuit<S::u64s>,
    layout: Layout,
    words: &mut [u64],
) {
    // Rows are cut into arrays of two vectors, so that the compiler can drop every bounds check. It
    // takes no array length that depends on `S`, so the lengths are spelt out.
    match S::u64s::LEN {
        2 => step_tile::<S, 4, SHORT>(simd, circuit, layout, words),
        4 => step_tile::<S, 8, SHORT>(simd, circuit, layout, words),
        _ => step_tile::<S, 16, SHORT>(simd, circuit, layout, words),
    }
}

/// Rows go two at a time. They have two of their three input rows in common, which saves a third of
/// the loads and some gates. `PAIR` is the number of words in two vectors.
#[inline(always)]
fn step_tile<S: Simd, const PAIR: usize, const SHORT: bool>(
    simd: S,
    circuit: &impl Circuit<S::u64s>,
    layout: Layout,
    words: &mut [u64],
) {
    const DISTINCT: &str = "each row has a slot of its own";
    let pairs = words.as_chunks_mut::<PAIR>().0;
    let length = layout.columns / 2 + 1;
    let slot = |row: usize| {
        let start = layout.slot(row) * length;
        start..start + length
    };
    for row in (0..layout.rows / 2).map(|nth| 2 * nth) {
        let slots = [slot(row), slot(row + 1), slot(row + 2), slot(row + 3)];
        let [a, b, c, d] = pairs.get_disjoint_mut(slots).expect(DISTINCT);
        step_rows::<S, PAIR, true, SHORT>(simd, circuit, [a, b], [c, d]);
    }
    if layout.rows % 2 == 1 {
        let row = layout.rows - 1;
        let slots = [slot(row), slot(row + 1), slot(row + 2)];
        let [a, b, c] = pairs.get_disjoint_mut(slots).expect(DISTINCT);
        step_rows::<S, PAIR, false, SHORT>(simd, circuit, [a, b], [c, c]);
    }
}

/// Given four rows from the top down, writes the next generation of `b` over `a` and, if `BOTH`,
/// that of `c` over `b`.
#[inline(always)]
fn step_rows<S: Simd, const PAIR: usize, const BOTH: bool, const SHORT: bool>(
    simd: S,
    circuit: &impl Circuit<S::u64s>,
    [a, b]: [&mut [[u64; PAIR]]; 2],
    [c, d]: [&[[u64; PAIR]]; 2],
) {
    let (lanes, length) = (S::u64s::LEN, a.len());
    let (b, c, d) = (&mut b[..length], &c[..length], &d[..length]);
    let first = Inner::load::<BOTH, SHORT>(simd, &b[0], &c[0]);
    let [before, near] = first.sums_with_above::<BOTH, SHORT>(simd, &a[0]);
    let mut upper = Sweep::new(before, near);
    let [before, near] = first.sums_with_below::<SHORT>(simd, &d[0]);
    let mut lower = Sweep::new(before, near);

    // A cell is decided once the column to its right is summed. So each turn decides the second
    // vector of the last pair, and the first vector of this one. It finishes the upper row before
    // it sums the lower, because AVX2 has too few registers for both.
    for this in 1..length {
        let last = this - 1;
        let inner = Inner::load::<BOTH, SHORT>(simd, &b[this], &c[this]);

        let sums = inner.sums_with_above::<BOTH, SHORT>(simd, &a[this]);
        let cells = [load(simd, &b[last], lanes), inner.b[0]];
        let [first, second] = upper.next_pair(circuit, sums, cells);
        store::<S>(&mut a[last], lanes, first);
        store::<S>(&mut a[this], 0, second);

        if BOTH {
            let sums = inner.sums_with_below::<SHORT>(simd, &d[this]);
            let cells = [load(simd, &c[last], lanes), inner.c[0]];
            let [first, second] = lower.next_pair(circuit, sums, cells);
            store::<S>(&mut b[last], lanes, first);
            store::<S>(&mut b[this], 0, second);
        }
    }
}

/// Two neighbouring vectors from each of the rows `b` and `c`.
struct Inner<S: Simd> {
    b: [S::u64s; 2],
    c: [S::u64s; 2],
}

impl<S: Simd> Inner<S> {
    #[inline(always)]
    fn load<const BOTH: bool, const SHORT: bool>(simd: S, b: &[u64], c: &[u64]) -> Self {
        let b = load_pair(simd, b);
        let c = if SHORT && !BOTH {
            [b[0] >> 1, b[1] >> 1]
        } else {
            load_pair(simd, c)
        };
        Self { b, c }
    }

    #[inline(always)]
    fn sums_with_above<const BOTH: bool, const SHORT: bool>(
        &self,
        simd: S,
        a: &[u64],
    ) -> [Sum<S::u64s>; 2] {
        let last_row = if BOTH { self.c } else { self.b };
        self.sums_with(if SHORT {
            [last_row[0] << 1, last_row[1] << 1]
        } else {
            load_pair(simd, a)
        })
    }

    #[inline(always)]
    fn sums_with_below<const SHORT: bool>(&self, simd: S, d: &[u64]) -> [Sum<S::u64s>; 2] {
        self.sums_with(if SHORT {
            [self.b[0] >> 1, self.b[1] >> 1]
        } else {
            load_pair(simd, d)
        })
    }

    #[inline(always)]
    fn sums_with(&self, outer: [S::u64s; 2]) -> [Sum<S::u64s>; 2] {
        let Self { b, c } = self;
        [Sum::of(outer[0], b[0], c[0]), Sum::of(outer[1], b[1], c[1])]
    }
}

#[inline(always)]
fn load_pair<S: Simd>(simd: S, words: &[u64]) -> [S::u64s; 2] {
    [load(simd, words, 0), load(simd, words, S::u64s::LEN)]
}
