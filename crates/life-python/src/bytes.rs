//! Grids to and from one byte a cell, with the processor's widest vectors.
//!
//! One generation takes far less time than these copies. `Grid` has its own, but `life-core` has no
//! SIMD dispatch, and they take twice as long.

use fearless_simd::{Level, dispatch, mask8x64, prelude::*, u8x64};
use life_engines::{Error, Grid};

use crate::Shape;

/// How many words of a row are gathered before they are copied to the grid.
const WORDS: usize = 16;

/// Whether every byte is 0 or 1.
pub(crate) fn is_binary(bytes: &[u8]) -> bool {
    dispatch!(Level::new(), _ => bytes.iter().fold(0, |any, byte| any | byte) <= 1)
}

/// The grid of `height` rows of `width` bytes, in which any byte but 0 is alive, and whether every
/// byte is 0 or 1.
pub(crate) fn pack(width: usize, height: usize, bytes: &[u8]) -> Result<(Grid, bool), Error> {
    let mut grid = Grid::new(width, height)?;
    let is_binary = dispatch!(Level::new(), simd => pack_with(simd, bytes, &mut grid));
    Ok((grid, is_binary))
}

/// Fills `bytes`, which has one for each cell, with 0 and 1.
pub(crate) fn unpack(grid: &Grid, bytes: &mut [u8]) {
    dispatch!(Level::new(), simd => unpack_with(simd, grid, bytes));
}

/// A small grid in a form that Python receives as a tuple and `bytes`.
pub(crate) fn shape_and_cells(grid: &Grid) -> (Shape, Vec<u8>) {
    ((grid.height(), grid.width()), grid.to_bytes())
}

#[inline(always)]
fn pack_with<S: Simd>(simd: S, bytes: &[u8], grid: &mut Grid) -> bool {
    let mut seen = u8x64::splat(simd, 0);
    for (y, row) in bytes.chunks_exact(grid.width().max(1)).enumerate() {
        let (whole, rest) = row.as_chunks();
        for (first, chunks) in (0..).step_by(WORDS).zip(whole.chunks(WORDS)) {
            let mut words = [0; WORDS];
            for (word, chunk) in words.iter_mut().zip(chunks) {
                *word = to_word(simd, chunk, &mut seen);
            }
            grid.set_row_words(y, first, &words);
        }
        if !rest.is_empty() {
            let mut padded = [0; 64];
            padded[..rest.len()].copy_from_slice(rest);
            grid.set_row_words(y, whole.len(), &[to_word(simd, &padded, &mut seen)]);
        }
    }
    seen.simd_le(1).all_true()
}

#[inline(always)]
fn unpack_with<S: Simd>(simd: S, grid: &Grid, bytes: &mut [u8]) {
    for (y, row) in bytes.chunks_exact_mut(grid.width().max(1)).enumerate() {
        let (words, (whole, rest)) = (grid.row_words(y), row.as_chunks_mut());
        for (chunk, &word) in whole.iter_mut().zip(words) {
            *chunk = to_bytes(simd, word);
        }
        if let Some(&last) = words.get(whole.len()) {
            rest.copy_from_slice(&to_bytes(simd, last)[..rest.len()]);
        }
    }
}

/// Also ORs the bytes into `seen`.
#[inline(always)]
fn to_word<S: Simd>(simd: S, bytes: &[u8; 64], seen: &mut u8x64<S>) -> u64 {
    let bytes = u8x64::load_array_ref(simd, bytes);
    *seen |= bytes;
    !bytes.simd_eq(0).to_bitmask()
}

#[inline(always)]
fn to_bytes<S: Simd>(simd: S, word: u64) -> [u8; 64] {
    let (alive, dead) = (u8x64::splat(simd, 1), u8x64::splat(simd, 0));
    let is_alive = mask8x64::from_bitmask(simd, word);
    is_alive.select(alive, dead).to_array()
}
