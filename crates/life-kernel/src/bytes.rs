//! Cells to and from one byte each, with the processor's widest vectors.
//!
//! `Grid` has its own copies, but `life-core` has no SIMD dispatch, and they take twice as long.

use fearless_simd::{mask8x64, prelude::*, u8x64};

use crate::{Tuning, dispatch_logic};

/// Whether every byte is 0 or 1.
pub fn is_binary(bytes: &[u8]) -> bool {
    dispatch_logic!(Tuning::current().level, _simd => bytes.iter().fold(0, |any, byte| any | byte) <= 1)
}

/// Fills `words`, which are rows of a `Grid`, from rows of `width` bytes, in which any but 0 is alive.
/// Returns whether every byte is 0 or 1.
pub fn pack(width: usize, bytes: &[u8], words: &mut [u64]) -> bool {
    width == 0
        || dispatch_logic!(Tuning::current().level, simd => pack_with(simd, width, bytes, words))
}

/// The reverse of [`pack`].
pub fn unpack(width: usize, words: &[u64], bytes: &mut [u8]) {
    if width > 0 {
        dispatch_logic!(Tuning::current().level, simd => unpack_with(simd, width, words, bytes));
    }
}

#[inline(always)]
fn pack_with<S: Simd>(simd: S, width: usize, bytes: &[u8], words: &mut [u64]) -> bool {
    let mut seen = u8x64::splat(simd, 0);
    let (mut tails, rows) = (0, words.chunks_exact_mut(width.div_ceil(64)));
    for (row, start) in rows.zip((0..).step_by(width)) {
        let (whole, tail) = bytes[start..start + width].as_chunks();
        for (word, chunk) in row.iter_mut().zip(whole) {
            seen |= u8x64::load_array_ref(simd, chunk);
            *word = to_bits(simd, chunk);
        }
        if let Some(word) = row.get_mut(whole.len()) {
            tails = tail.iter().fold(tails, |any, byte| any | byte);
            *word = first_to_bits(simd, &bytes[start + 64 * whole.len()..], tail.len());
        }
    }
    tails <= 1 && seen.simd_le(1).all_true()
}

#[inline(always)]
fn unpack_with<S: Simd>(simd: S, width: usize, words: &[u64], bytes: &mut [u8]) {
    for (row, start) in words
        .chunks_exact(width.div_ceil(64))
        .zip((0..).step_by(width))
    {
        for (chunk, &word) in bytes[start..start + width]
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(row)
        {
            *chunk = to_bytes(simd, word);
        }
        if let Some(&word) = row.get(width / 64) {
            to_first_bytes(
                simd,
                word,
                &mut bytes[start + width / 64 * 64..],
                width % 64,
            );
        }
    }
}

/// A bit for each byte, which is set unless that is 0.
#[inline(always)]
pub fn to_bits<S: Simd>(simd: S, bytes: &[u8; 64]) -> u64 {
    !u8x64::load_array_ref(simd, bytes).simd_eq(0).to_bitmask()
}

/// The same for the first `count` bytes, fewer than 64. It is quickest to read on, and drop the excess.
#[inline(always)]
pub fn first_to_bits<S: Simd>(simd: S, bytes: &[u8], count: usize) -> u64 {
    match bytes.first_chunk() {
        Some(chunk) => to_bits(simd, chunk) & ((1 << count) - 1),
        None => (bytes[..count].iter()).rfold(0, |word, &byte| word << 1 | u64::from(byte != 0)),
    }
}

/// A byte of 0 or 1 for each bit.
#[inline(always)]
pub fn to_bytes<S: Simd>(simd: S, bits: u64) -> [u8; 64] {
    let (alive, dead) = (u8x64::splat(simd, 1), u8x64::splat(simd, 0));
    mask8x64::from_bitmask(simd, bits)
        .select(alive, dead)
        .to_array()
}

/// The same for the first `count` bits. It is quickest to write on, so the bytes after those have to
/// be filled afterwards.
#[inline(always)]
pub fn to_first_bytes<S: Simd>(simd: S, bits: u64, bytes: &mut [u8], count: usize) {
    match bytes.first_chunk_mut() {
        Some(chunk) => *chunk = to_bytes(simd, bits),
        None => bytes[..count].copy_from_slice(&to_bytes(simd, bits)[..count]),
    }
}
