//! Access to a grid 64 cells at a time.

use core::ops::Range;

use super::Grid;
use crate::Rect;

/// For a longer copy glibc uses `rep movsb`, which on Zen 3 is five times as slow between large grids.
pub(super) const COPIED_AT_ONCE: usize = 128;

/// In every word, bit 0 is the leftmost cell.
impl Grid {
    /// Row `y` as `ceil(width / 64)` words, bit 0 leftmost. Bits past the width are zero.
    ///
    /// # Panics
    ///
    /// If the row is outside the grid.
    #[inline]
    #[track_caller]
    pub fn row_words(&self, y: usize) -> &[u64] {
        &self.words[self.row_start(y)..][..self.stride()]
    }

    /// All the words, row after row, each row as in [`row_words`](Self::row_words).
    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// Overwrites the words of row `y` from index `first` on, as [`row_words`](Self::row_words)
    /// counts them. Words and bits past the width are dropped.
    ///
    /// # Panics
    ///
    /// If the row is outside the grid.
    #[inline]
    #[track_caller]
    pub fn set_row_words(&mut self, y: usize, first: usize, words: &[u64]) {
        let (start, stride) = (self.row_start(y), self.stride());
        let rest = &mut self.words[start..][first.min(stride)..stride];
        // The first branch copies a number of words that the caller's compiler may know.
        if words.len() < rest.len() || (words.len() == rest.len() && self.width.is_multiple_of(64))
        {
            rest[..words.len()].copy_from_slice(words);
        } else if let Some(last) = rest.len().checked_sub(1) {
            rest[..last].copy_from_slice(&words[..last]);
            rest[last] = words[last] & low_bits(self.width - (stride - 1) * 64);
        }
    }

    /// Lends `edit` all the words, row after row, each row as in [`row_words`](Self::row_words).
    /// Afterwards it clears any bits past the width.
    #[inline]
    pub fn edit_words(&mut self, edit: impl FnOnce(&mut [u64])) {
        edit(&mut self.words);
        if self.width.is_multiple_of(64) {
            return;
        }
        // Looking is quicker than writing, and leaves the words ready for the next vector to load.
        let (stride, on_the_board) = (self.stride(), low_bits(self.width % 64));
        let any = |any, word| any | word;
        let last_words = match stride {
            1 => self.words.iter().fold(0, any),
            _ => self.words.iter().rev().step_by(stride).fold(0, any),
        };
        if last_words & !on_the_board != 0 {
            for row in self.words.chunks_exact_mut(stride) {
                row[stride - 1] &= on_the_board;
            }
        }
    }

    /// The 64 cells of row `y` from column `x` on, bit 0 leftmost. Cells outside read as dead.
    #[inline]
    pub fn get_word(&self, x: i64, y: i64) -> u64 {
        let Some(y) = below(y, self.height) else {
            return 0;
        };
        let row = self.row_words(y);
        let word = |index: i64| below(index, row.len()).map_or(0, |index| row[index]);
        let pair = u128::from(word(x >> 6)) + (u128::from(word((x >> 6) + 1)) << 64);
        (pair >> (x & 63)) as u64
    }

    /// Writes those of the 64 `cells` that `mask` selects to row `y` from column `x` on, bit 0
    /// leftmost. Cells outside are dropped.
    #[inline]
    pub fn set_word(&mut self, x: i64, y: i64, cells: u64, mask: u64) {
        let Some(y) = below(y, self.height) else {
            return;
        };
        let (start, stride) = (self.row_start(y), self.stride());
        let (cells, mask) = (u128::from(cells) << (x & 63), u128::from(mask) << (x & 63));
        for half in 0..2 {
            if let Some(index) = below((x >> 6) + half, stride) {
                let mask = (mask >> (64 * half)) as u64 & low_bits(self.width - index * 64);
                let word = &mut self.words[start + index];
                blend(word, (cells >> (64 * half)) as u64, mask);
            }
        }
    }

    /// Overwrites `rows` with those of `from`, which is as wide, from its row `top` on.
    pub(crate) fn copy_rows(&mut self, rows: Range<usize>, from: &Self, top: usize) {
        let stride = self.stride();
        let pieces = self.words[rows.start * stride..rows.end * stride].chunks_mut(COPIED_AT_ONCE);
        for (to, from) in pieces.zip(from.words[top * stride..].chunks(COPIED_AT_ONCE)) {
            to.copy_from_slice(&from[..to.len()]);
        }
    }

    /// Replaces the cells of `part` by a `mix` of them and those of `from`, which covers it. That has
    /// its first column at `left`, and its row `top` at the top of `part`.
    pub(crate) fn combine(
        &mut self,
        part: Rect,
        from: &Self,
        (left, top): (i64, usize),
        mix: impl Fn(u64, u64) -> u64,
    ) {
        let (end, stride) = (part.columns().end, self.stride());
        let (first, last) = (part.left / 64, (end - 1) / 64);
        // Each word takes its cells from two words of `from`. Those for the first may start before the row.
        let start = first as i64 * 64 - left;
        let (source, shift) = ((start >> 6) as usize, start & 63);
        let joined = |low: u64, high: u64| (low >> shift) | (high << 1 << (63 - shift));
        let (first_mask, last_mask) = (u64::MAX << (part.left % 64), low_bits(end - last * 64));
        for (y, from_y) in part.rows().zip(top..) {
            let (row, from) = (
                &mut self.words[y * stride..][first..=last],
                from.row_words(from_y),
            );
            let word = |nth: usize| from.get(source.wrapping_add(nth)).copied().unwrap_or(0);
            let edge = |to: &mut u64, nth, mask| {
                blend(to, mix(*to, joined(word(nth), word(nth + 1))), mask)
            };
            match row {
                [head, inner @ .., tail] => {
                    edge(head, 0, first_mask);
                    for (to, pair) in inner
                        .iter_mut()
                        .zip(from[source.wrapping_add(1)..].windows(2))
                    {
                        *to = mix(*to, joined(pair[0], pair[1]));
                    }
                    edge(tail, last - first, last_mask);
                }
                _ => edge(&mut row[0], 0, first_mask & last_mask),
            }
        }
    }

    /// Overwrites a row with as many of `words` as it takes.
    pub(super) fn fill_row(&mut self, y: usize, words: impl Iterator<Item = u64>) {
        for (index, word) in (0..self.stride()).zip(words) {
            self.set_row_words(y, index, &[word]);
        }
    }

    #[inline]
    #[track_caller]
    fn row_start(&self, y: usize) -> usize {
        let (width, height) = (self.width, self.height);
        assert!(
            y < height,
            "row {y} is outside the {width} x {height} board"
        );
        y * self.stride()
    }
}

/// `index`, if it lies in `0..limit`.
#[inline]
fn below(index: i64, limit: usize) -> Option<usize> {
    usize::try_from(index).ok().filter(|&index| index < limit)
}

/// A mask of the lowest `count` bits, or of all 64. `count` is at least 1.
#[inline]
fn low_bits(count: usize) -> u64 {
    u64::MAX >> 64_usize.saturating_sub(count)
}

/// Overwrites the bits of `word` that `mask` selects.
#[inline]
pub(super) fn blend(word: &mut u64, bits: u64, mask: u64) {
    *word ^= (*word ^ bits) & mask;
}
