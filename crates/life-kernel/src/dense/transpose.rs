//! Transposes squares of bits and squares of words, in registers.

use fearless_simd::{Level, prelude::*};

use super::layout::{load, store};
use crate::circuit::{Bits, SELECT};
use crate::dispatch_logic;

/// Eight vectors: few enough to stay in registers.
pub(crate) type Eight<S> = [<S as Simd>::u64s; 8];

/// 64 vectors, one after another: a square of 64 x 64 bits in each lane. There is room for the
/// widest vector.
#[derive(Debug)]
#[repr(align(64))]
pub struct BitSquares(pub [u64; 64 * 8]);

impl BitSquares {
    /// No bit is set.
    pub const EMPTY: Self = Self([0; 64 * 8]);

    /// Exchanges bit `j` of vector `i` with bit `i` of vector `j`, in every lane.
    ///
    /// It takes six rounds, in any order. Each exchanges one binary digit of `i` with the same digit
    /// of `j`. That is much code, and far more work than a call, so all callers share one copy.
    #[inline(never)]
    pub fn transpose(&mut self, level: Level) {
        dispatch_logic!(level, simd => {
            for first in 0..8 {
                self.three_rounds::<_, 8>(simd, first);
            }
            for group in 0..8 {
                self.three_rounds::<_, 1>(simd, 8 * group);
            }
        });
    }

    #[inline(always)]
    fn three_rounds<S: Simd, const UNIT: usize>(&mut self, simd: S, first: usize) {
        let at = |nth: usize| (first + UNIT * nth) * S::u64s::LEN;
        let mut eight = [S::u64s::splat(simd, 0); 8];
        for (nth, vector) in eight.iter_mut().enumerate() {
            *vector = load(simd, &self.0, at(nth));
        }
        for (nth, vector) in three_rounds::<S, UNIT>(simd, eight).into_iter().enumerate() {
            store::<S>(&mut self.0, at(nth), vector);
        }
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
