//! The form in which boards enter and leave a group: 64 cells of one board in each word.
//!
//! A board's cells are numbered row after row, with no gap between rows, and word `k` holds cells
//! `64k..64k + 64`. The boards are interleaved, so that a vector holds the same word of several:
//!
//! ```text
//! word 0:  board 0, board 1, ..., board 511, padding
//! word 1:  board 0, board 1, ..., board 511, padding
//! ```
//!
//! Transposing one such line gives 64 bit-sliced cells. Bits past a board's last cell are zero.

use fearless_simd::prelude::*;
use life_core::{Error, Grid};
use life_kernel::bytes::{first_to_bits, to_bits, to_bytes, to_first_bytes};
use life_kernel::dense::Buffer;
use life_kernel::dispatch_logic;

use crate::group::Plan;
use crate::out_of_memory;

/// As many boards as a group has lanes.
#[derive(Debug)]
pub(crate) struct Packed {
    words: Buffer,
    /// The number of words in a board.
    length: usize,
    /// The distance from one word of a board to its next.
    stride: usize,
}

impl Packed {
    pub(crate) fn new(plan: &Plan) -> Result<Self, Error> {
        // Without the padding, a board's words would lie 4096 bytes apart, and so compete for one
        // set of the cache.
        let stride = plan.lanes + plan.lanes / 64;
        let length = plan.board_words();
        let words = Buffer::zeroed(length * stride).ok_or_else(out_of_memory)?;
        Ok(Self {
            words,
            length,
            stride,
        })
    }

    pub(crate) fn clear(&mut self) {
        self.words.fill(0);
    }

    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.words.copy_from_slice(&other.words);
    }

    /// For each `k` in turn, word `k` of every board.
    #[inline(always)]
    pub(crate) fn lines(&self) -> impl Iterator<Item = &[u64]> {
        self.words.chunks_exact(self.stride)
    }

    /// As [`lines`](Self::lines).
    #[inline(always)]
    pub(crate) fn lines_mut(&mut self) -> impl Iterator<Item = &mut [u64]> {
        self.words.chunks_exact_mut(self.stride)
    }

    /// The words of one board.
    #[inline(always)]
    pub(crate) fn board(&self, lane: usize) -> impl Iterator<Item = u64> {
        let (words, stride) = (&*self.words, self.stride);
        (0..self.length).map(move |k| words[k * stride + lane])
    }

    #[inline(always)]
    pub(crate) fn set_board(&mut self, lane: usize, board: impl Iterator<Item = u64>) {
        let words = &mut *self.words;
        for (k, word) in board.enumerate() {
            words[k * self.stride + lane] = word;
        }
    }

    /// Brings cells to life in consecutive boards, starting at `lane`. Each of `words` is for one
    /// board, and its bit 0 is cell number `cell`. No live cell may lie past the end of the board.
    #[inline(always)]
    pub(crate) fn add_cells(&mut self, lane: usize, cell: usize, words: &[u64]) {
        let (start, shift) = (cell / 64 * self.stride + lane, cell % 64);
        for (low, word) in self.words[start..].iter_mut().zip(words) {
            *low |= word << shift;
        }
        if shift > 0
            && let Some(next) = self.words.get_mut(start + self.stride..)
        {
            for (high, word) in next.iter_mut().zip(words) {
                *high |= word >> (64 - shift);
            }
        }
    }

    /// Puts `grid` in a lane that has no live cell.
    pub(crate) fn add_grid(&mut self, lane: usize, grid: &Grid) {
        let width = grid.width();
        for y in (0..grid.height()).take_while(|_| width > 0) {
            for (x, &word) in (0..).step_by(64).zip(grid.row_words(y)) {
                self.add_cells(lane, y * width + x, &[word]);
            }
        }
    }

    pub(crate) fn to_grid(&self, plan: &Plan, lane: usize) -> Result<Grid, Error> {
        let mut grid = Grid::new(plan.width, plan.height)?;
        let word = |k: usize| self.words.get(k * self.stride + lane).copied().unwrap_or(0);
        for y in (0..plan.height).take_while(|_| plan.width > 0) {
            for index in 0..plan.width.div_ceil(64) {
                let cell = y * plan.width + index * 64;
                let pair = u128::from(word(cell / 64)) | u128::from(word(cell / 64 + 1)) << 64;
                grid.set_row_words(y, index, &[(pair >> (cell % 64)) as u64]);
            }
        }
        Ok(grid)
    }

    /// Fills the first lanes from whole boards of one byte a cell.
    pub(crate) fn write_bytes(&mut self, plan: &Plan, bytes: &[u8]) {
        dispatch_logic!(plan.tuning.level, simd => self.pack(simd, plan.cells, bytes));
    }

    /// Fills whole boards of one byte a cell from the first lanes.
    pub(crate) fn copy_to_bytes(&self, plan: &Plan, bytes: &mut [u8]) {
        dispatch_logic!(plan.tuning.level, simd => self.unpack(simd, plan.cells, bytes));
    }

    #[inline(always)]
    fn pack<S: Simd>(&mut self, simd: S, cells: usize, bytes: &[u8]) {
        let (words, stride, tail) = (&mut *self.words, self.stride, cells % 64);
        for (lane, start) in (0..bytes.len()).step_by(cells).enumerate() {
            let (chunks, _) = bytes[start..start + cells].as_chunks();
            for (k, chunk) in chunks.iter().enumerate() {
                words[k * stride + lane] = to_bits(simd, chunk);
            }
            if tail > 0 {
                words[chunks.len() * stride + lane] =
                    first_to_bits(simd, &bytes[start + cells - tail..], tail);
            }
        }
    }

    #[inline(always)]
    fn unpack<S: Simd>(&self, simd: S, cells: usize, bytes: &mut [u8]) {
        let (words, stride, tail) = (&*self.words, self.stride, cells % 64);
        for (lane, start) in (0..bytes.len()).step_by(cells).enumerate() {
            let (chunks, _) = bytes[start..start + cells].as_chunks_mut();
            for (k, chunk) in chunks.iter_mut().enumerate() {
                *chunk = to_bytes(simd, words[k * stride + lane]);
            }
            if tail > 0 {
                let last = words[cells / 64 * stride + lane];
                to_first_bytes(simd, last, &mut bytes[start + cells - tail..], tail);
            }
        }
    }
}
