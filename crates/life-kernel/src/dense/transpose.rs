//! Transposes squares of bits and squares of words, in registers.

use fearless_simd::prelude::*;

use crate::circuit::{Bits, SELECT};

/// Eight vectors: few enough to stay in registers.
pub(crate) type Eight<S> = [<S as Simd>::u64s; 8];

/// Exchanges bit `j` of word `i` with bit `i` of word `j`, in every lane.
///
/// It takes six rounds, in any order. Each exchanges one binary digit of `i` with the same digit
/// of `j`.
#[inline(always)]
pub fn transpose<S: Simd>(simd: S, square: &mut [S::u64s; 64]) {
    for first in 0..8 {
        let mut eight = [square[first]; 8];
        for (nth, vector) in eight.iter_mut().enumerate() {
            *vector = square[first + 8 * nth];
        }
        for (nth, vector) in three_rounds::<S, 8>(simd, eight).into_iter().enumerate() {
            square[first + 8 * nth] = vector;
        }
    }
    for eight in square.as_chunks_mut().0 {
        *eight = three_rounds::<S, 1>(simd, *eight);
    }
}

/// The rounds for the digits worth `UNIT`, `2 * UNIT` and `4 * UNIT`, on eight words of a square
/// that are `UNIT` apart.
#[inline(always)]
pub(crate) fn three_rounds<S: Simd, const UNIT: usize>(simd: S, mut eight: Eight<S>) -> Eight<S> {
    round(simd, &mut eight, 1, UNIT);
    round(simd, &mut eight, 2, UNIT);
    round(simd, &mut eight, 4, UNIT);
    eight
}

#[inline(always)]
fn round<S: Simd>(simd: S, eight: &mut Eight<S>, apart: usize, unit: usize) {
    let shift = (apart * unit) as u32;
    // The bits whose position has a 0 for this digit: 0x5555..., 0x3333... and so on.
    let low_bits = S::u64s::splat(simd, u64::MAX / ((1 << shift) + 1));
    for low in 0..8 {
        if low & apart != 0 {
            continue;
        }
        let (a, b) = (eight[low], eight[low + apart]);
        (eight[low], eight[low + apart]) = if S::u64s::HAS_THREE_INPUT_GATES {
            (
                S::u64s::gate::<SELECT>(low_bits, a, b << shift),
                S::u64s::gate::<SELECT>(low_bits, a >> shift, b),
            )
        } else if shift >= 16 {
            // Masks this coarse compile to blends.
            (
                (a & low_bits) | ((b << shift) & !low_bits),
                ((a >> shift) & low_bits) | (b & !low_bits),
            )
        } else {
            let differing = ((a >> shift) ^ b) & low_bits;
            (a ^ (differing << shift), b ^ differing)
        };
    }
}

/// Exchanges lane `j` of vector `i` with lane `i` of vector `j`, within each group of as many
/// vectors as a vector has lanes.
#[inline(always)]
pub(crate) fn transpose_words<S: Simd>(mut eight: Eight<S>) -> Eight<S> {
    let lanes = S::u64s::LEN;
    for _ in 0..lanes.ilog2() {
        let old = eight;
        for pair in 0..4 {
            let first = 2 * pair / lanes * lanes + pair % (lanes / 2);
            (eight[2 * pair], eight[2 * pair + 1]) = old[first].interleave(old[first + lanes / 2]);
        }
    }
    eight
}
