//! 512 bit-sliced boards.
//!
//! A processor whose vectors have fewer than 512 bits works on part of the lanes at a time. Each
//! such part is stored whole, as a *plane*, so that stepping it reads no other's memory. AVX-512
//! has one plane, AVX2 two, and SSE and NEON four. A plane is one vector for each cell, row after
//! row, and then the spare rows that stepping needs.

use fearless_simd::{dispatch, prelude::*};
use life_core::{Error, Grid};
use life_kernel::dense::{Buffer, load, store, transpose};
use life_kernel::{dispatch_logic, with_circuit};

use super::{Plan, step};
use crate::lanes::{LANES, Lanes, WORDS};
use crate::out_of_memory;
use crate::packed::Packed;

/// A comparison looks at every seventh cell, then at those that follow them, and so on. That shows
/// most differences long before the last cell.
const COMPARISON_STRIDE: usize = 7;

#[derive(Debug)]
pub(crate) struct Sliced {
    words: Buffer,
    /// The vectors in a plane.
    vectors: usize,
}

impl Clone for Sliced {
    fn clone(&self) -> Self {
        let mut words = Buffer::zeroed(self.words.len()).expect("no memory for a copy of a batch");
        words.copy_from_slice(&self.words);
        Self { words, ..*self }
    }
}

impl Sliced {
    pub(super) fn new(plan: &Plan) -> Result<Self, Error> {
        let vectors = match plan.cells {
            0 => 0,
            _ => step::stored_rows(plan.height) * plan.width,
        };
        let words = Buffer::zeroed(vectors * WORDS).ok_or_else(out_of_memory)?;
        Ok(Self { words, vectors })
    }

    pub(super) fn advance(&mut self, plan: &Plan, generations: u64) {
        dispatch_logic!(plan.tuning.level, simd => self.advance_with(simd, plan, generations));
    }

    pub(super) fn write(&mut self, plan: &Plan, lanes: Lanes, from: &Packed) {
        dispatch_logic!(plan.tuning.level, simd => self.write_with(simd, plan.cells, lanes, from));
    }

    pub(super) fn read(&self, plan: &Plan, into: &mut Packed) {
        dispatch_logic!(plan.tuning.level, simd => self.read_with(simd, plan.cells, into));
    }

    pub(super) fn count(&self, plan: &Plan, counts: &mut [u64]) {
        let all = dispatch!(plan.tuning.level, simd => self.count_with(simd, plan.cells));
        counts.copy_from_slice(&all[..counts.len()]);
    }

    pub(super) fn copy(&mut self, plan: &Plan, lanes: Lanes, from: &Self) {
        dispatch_logic!(plan.tuning.level, simd => self.copy_with(simd, plan.cells, lanes, from));
    }

    pub(super) fn equal(&self, plan: &Plan, lanes: Lanes, other: &Self) -> Lanes {
        dispatch_logic!(plan.tuning.level, simd => self.equal_with(simd, plan.cells, lanes, other))
    }

    pub(super) fn to_grid(&self, plan: &Plan, lane: usize) -> Result<Grid, Error> {
        let (first, stride, bit) = self.locate(plan, lane);
        let words = &*self.words;
        Grid::from_fn(plan.width, plan.height, |x, y| {
            words[first + (y * plan.width + x) * stride] >> bit & 1 == 1
        })
    }

    pub(super) fn set_grid(&mut self, plan: &Plan, lane: usize, grid: &Grid) {
        let (first, stride, bit) = self.locate(plan, lane);
        for cell in 0..plan.cells {
            let alive = grid.get(cell % plan.width, cell / plan.width);
            let word = &mut self.words[first + cell * stride];
            *word = *word & !(1 << bit) | u64::from(alive) << bit;
        }
    }

    /// The word that holds a lane's first cell, the distance to its next, and its bit in both.
    fn locate(&self, plan: &Plan, lane: usize) -> (usize, usize, usize) {
        let stride = life_kernel::lanes(plan.tuning.level);
        let (word, bit) = Lanes::position(lane);
        let plane = word / stride * self.vectors * stride;
        (plane + word % stride, stride, bit)
    }

    /// Each plane, after the first of the words of a [`Lanes`] that it holds.
    #[inline(always)]
    fn planes<S: Simd>(&self, _: S) -> impl Iterator<Item = (usize, &[u64])> {
        let planes = self.words.chunks(self.vectors.max(1) * S::u64s::LEN);
        (0..).step_by(S::u64s::LEN).zip(planes)
    }

    #[inline(always)]
    fn planes_mut<S: Simd>(&mut self, _: S) -> impl Iterator<Item = (usize, &mut [u64])> {
        let planes = self.words.chunks_mut(self.vectors.max(1) * S::u64s::LEN);
        (0..).step_by(S::u64s::LEN).zip(planes)
    }

    #[inline(always)]
    fn advance_with<S: Simd>(&mut self, simd: S, plan: &Plan, generations: u64) {
        with_circuit!(simd: S, plan.circuit, circuit => {
            for (_, plane) in self.planes_mut(simd) {
                for _ in 0..generations {
                    step::step(simd, circuit, plan, plane);
                }
            }
        });
    }

    #[inline(always)]
    fn write_with<S: Simd>(&mut self, simd: S, cells: usize, lanes: Lanes, from: &Packed) {
        let length = S::u64s::LEN;
        for (word, plane) in self.planes_mut(simd) {
            let mask = load(simd, &lanes.0, word);
            for (cells, line) in plane[..cells * length]
                .chunks_mut(64 * length)
                .zip(from.lines())
            {
                let (line, mut square) = (&line[..LANES], [mask; 64]);
                for (nth, vector) in square.iter_mut().enumerate() {
                    *vector = load(simd, line, nth * WORDS + word);
                }
                transpose(simd, &mut square);
                for (cell, new) in cells.chunks_exact_mut(length).zip(&square) {
                    store::<S>(cell, 0, blend::<S>(mask, *new, load(simd, cell, 0)));
                }
            }
        }
    }

    #[inline(always)]
    fn read_with<S: Simd>(&self, simd: S, cells: usize, into: &mut Packed) {
        let length = S::u64s::LEN;
        for (word, plane) in self.planes(simd) {
            for (cells, line) in plane[..cells * length]
                .chunks(64 * length)
                .zip(into.lines_mut())
            {
                let line = &mut line[..LANES];
                for (nth, vector) in transposed(simd, cells).iter().enumerate() {
                    store::<S>(line, nth * WORDS + word, *vector);
                }
            }
        }
    }

    #[inline(always)]
    fn count_with<S: Simd>(&self, simd: S, cells: usize) -> [u64; LANES] {
        let (length, mut counts) = (S::u64s::LEN, [0; LANES]);
        for (word, plane) in self.planes(simd) {
            for cells in plane[..cells * length].chunks(64 * length) {
                for (nth, vector) in transposed(simd, cells).iter().enumerate() {
                    let sum = load(simd, &counts, nth * WORDS + word) + vector.count_ones();
                    store::<S>(&mut counts, nth * WORDS + word, sum);
                }
            }
        }
        counts
    }

    #[inline(always)]
    fn copy_with<S: Simd>(&mut self, simd: S, cells: usize, lanes: Lanes, from: &Self) {
        let length = S::u64s::LEN;
        for ((word, plane), (_, from)) in self.planes_mut(simd).zip(from.planes(simd)) {
            let mask = load(simd, &lanes.0, word);
            for (cell, new) in plane
                .chunks_exact_mut(length)
                .zip(from[..cells * length].chunks_exact(length))
            {
                store::<S>(
                    cell,
                    0,
                    blend::<S>(mask, load(simd, new, 0), load(simd, cell, 0)),
                );
            }
        }
    }

    #[inline(always)]
    fn equal_with<S: Simd>(&self, simd: S, cells: usize, mut lanes: Lanes, other: &Self) -> Lanes {
        let length = S::u64s::LEN;
        for ((word, plane), (_, other)) in self.planes(simd).zip(other.planes(simd)) {
            let (plane, other) = (&plane[..cells * length], &other[..cells * length]);
            let mut same = load(simd, &lanes.0, word);
            for first in 0..COMPARISON_STRIDE {
                let mut at = first * length;
                while at + length <= plane.len() {
                    same &= !(load(simd, plane, at) ^ load(simd, other, at));
                    at += COMPARISON_STRIDE * length;
                }
                if same.simd_eq(0).all_true() {
                    break;
                }
            }
            store::<S>(&mut lanes.0, word, same);
        }
        lanes
    }
}

/// `new` where `mask` has a 1, and `old` elsewhere.
#[inline(always)]
fn blend<S: Simd>(mask: S::u64s, new: S::u64s, old: S::u64s) -> S::u64s {
    old ^ ((old ^ new) & mask)
}

/// Up to 64 cells of a plane, as one word for each of its lanes.
#[inline(always)]
fn transposed<S: Simd>(simd: S, cells: &[u64]) -> [S::u64s; 64] {
    let mut square = [S::u64s::splat(simd, 0); 64];
    for (vector, cell) in square.iter_mut().zip(cells.chunks_exact(S::u64s::LEN)) {
        *vector = load(simd, cell, 0);
    }
    transpose(simd, &mut square);
    square
}
