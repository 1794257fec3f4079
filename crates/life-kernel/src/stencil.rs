//! The inner loop: one generation of one tile.

use fearless_simd::prelude::*;

use crate::circuit::{Circuit, Sum};
use crate::layout::{Layout, load, store};

/// Steps a tile whose rim is filled, leaving its rows where [`Layout::stepped`] finds them.
#[inline(always)]
pub(crate) fn step<S: Simd>(
    simd: S,
    circuit: &impl Circuit<S::u64s>,
    layout: Layout,
    words: &mut [u64],
) {
    let length = layout.row_words();
    let (mut above, mut middle) = (layout.rimmed_row(0), layout.rimmed_row(1));
    for row in 0..layout.rows {
        let below = layout.rimmed_row(row + 2);
        let rows = [above, middle, below].map(|start| start..start + length);
        let [above_row, middle_row, below_row] = words
            .get_disjoint_mut(rows)
            .expect("a tile has three slots or more");
        step_row(simd, circuit, above_row, middle_row, below_row);
        (above, middle) = (middle, below);
    }
}

/// Writes the next generation of `middle` over `above`, two vectors at a time.
#[inline(always)]
fn step_row<S: Simd>(
    simd: S,
    circuit: &impl Circuit<S::u64s>,
    above: &mut [u64],
    middle: &[u64],
    below: &[u64],
) {
    let lanes = S::u64s::LEN;
    let (middle, below) = (&middle[..above.len()], &below[..above.len()]);
    let mut before = column_sum(simd, [above, middle, below], 0);
    let mut near = column_sum(simd, [above, middle, below], lanes);
    for pair in 1..above.len() / (2 * lanes) {
        let at = pair * 2 * lanes;
        let far = column_sum(simd, [above, middle, below], at);
        let after = column_sum(simd, [above, middle, below], at + lanes);
        let cells = [load(simd, middle, at - lanes), load(simd, middle, at)];
        let [first, second] = circuit.next_pair([before, near, far, after], cells);
        store::<S>(above, at - lanes, first);
        store::<S>(above, at, second);
        (before, near) = (far, after);
    }
}

#[inline(always)]
fn column_sum<S: Simd>(simd: S, [a, b, c]: [&[u64]; 3], at: usize) -> Sum<S::u64s> {
    Sum::of(load(simd, a, at), load(simd, b, at), load(simd, c, at))
}
