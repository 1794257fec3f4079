//! Cells as packed rows, with the gaps left out.

use super::Word;
use crate::Error;
use crate::region::Region;

/// Strips of words in reading order. A soup takes one strip a row, and so about a bit a cell.
#[derive(Clone, Default)]
pub(crate) struct Rows {
    strips: Vec<Strip>,
    /// The words of every strip that is not solid.
    words: Vec<u64>,
}

/// Words that follow one another along a row. The first and the last are not empty.
#[derive(Clone, Copy)]
struct Strip {
    x: i64,
    y: i64,
    words: i64,
    /// The index of its first word in [`Rows::words`]. A solid strip, whose every cell is alive,
    /// has `None` and stores no word, so that a run of billions costs nothing.
    start: Option<usize>,
}

impl Strip {
    fn right(self) -> i64 {
        self.x + 64 * self.words
    }
}

impl Rows {
    /// Adds a word. Unless words come in reading order, [`sort`](Self::sort) must follow.
    #[inline]
    pub(crate) fn push(&mut self, Word { x, y, bits }: Word) -> Result<(), Error> {
        if bits == 0 {
            return Ok(());
        }
        match self.strips.last_mut() {
            Some(last) if last.y == y && last.right() == x && last.start.is_some() => {
                last.words += 1
            }
            _ => {
                let (words, start) = (1, Some(self.words.len()));
                try_push(&mut self.strips, Strip { x, y, words, start })?;
            }
        }
        try_push(&mut self.words, bits)
    }

    /// Adds that many words of live cells, as [`push`](Self::push) would one by one.
    pub(crate) fn push_solid(&mut self, x: i64, y: i64, words: i64) -> Result<(), Error> {
        if words == 0 {
            return Ok(());
        }
        let start = None;
        try_push(&mut self.strips, Strip { x, y, words, start })
    }

    /// Puts the strips in reading order. They must come from windows that do not overlap.
    pub(crate) fn sort(&mut self) {
        self.strips.sort_unstable_by_key(|strip| (strip.y, strip.x));
    }

    pub(super) fn population(&self) -> u64 {
        let stored = self.words.iter().map(|word| word.count_ones().into());
        let solid = self.strips.iter().filter(|strip| strip.start.is_none());
        let solid = solid.map(|strip| 64 * strip.words as u64);
        stored.chain(solid).fold(0, u64::saturating_add)
    }

    /// In each band of 64 rows, the solid strips of any one row lie in a square for each word.
    pub(super) fn solid_squares(&self) -> u64 {
        let solid_words = |row: &[Strip]| {
            let solid = row.iter().filter(|strip| strip.start.is_none());
            solid.map(|strip| strip.words as u64).sum()
        };
        let bands = self.strips.chunk_by(|a, b| a.y >> 6 == b.y >> 6);
        let widest =
            bands.filter_map(|band| band.chunk_by(|a, b| a.y == b.y).map(solid_words).max());
        widest.fold(0, u64::saturating_add)
    }

    pub(super) fn bounds(&self) -> Option<Region> {
        let ends = |&strip: &Strip| [0, strip.words - 1].map(|index| self.word(strip, index));
        let words = self.strips.iter().flat_map(ends);
        words.map(Word::bounds).reduce(Region::union)
    }

    /// Visits every word that reaches into `window`.
    pub(super) fn try_visit<E>(
        &self,
        window: Region,
        visit: &mut impl FnMut(Word) -> Result<(), E>,
    ) -> Result<(), E> {
        for &strip in &self.strips {
            if (window.top..window.bottom).contains(&strip.y) {
                let first = (window.left - strip.x).div_euclid(64).max(0);
                let last = (window.right - 1 - strip.x).div_euclid(64);
                (first..=last.min(strip.words - 1))
                    .try_for_each(|index| visit(self.word(strip, index)))?;
            }
        }
        Ok(())
    }

    fn word(&self, strip: Strip, index: i64) -> Word {
        let stored = |start: usize| self.words[start + index as usize];
        Word {
            x: strip.x + 64 * index,
            y: strip.y,
            bits: strip.start.map_or(u64::MAX, stored),
        }
    }
}

/// Gathers cells that come in any order, perhaps more than once.
#[derive(Default)]
pub(crate) struct Scatter(Vec<Word>);

impl Scatter {
    #[inline]
    pub(crate) fn add(&mut self, x: i64, y: i64) -> Result<(), Error> {
        let (x, bits) = (x & !63, 1 << (x & 63));
        match self.0.last_mut() {
            Some(last) if (last.x, last.y) == (x, y) => last.bits |= bits,
            _ => try_push(&mut self.0, Word { x, y, bits })?,
        }
        Ok(())
    }

    pub(crate) fn into_rows(mut self) -> Result<Rows, Error> {
        self.0.sort_unstable_by_key(|word| (word.y, word.x));
        let mut rows = Rows::default();
        for same_place in self.0.chunk_by(|a, b| (a.x, a.y) == (b.x, b.y)) {
            let mut merged = same_place[0];
            same_place.iter().for_each(|word| merged.bits |= word.bits);
            rows.push(merged)?;
        }
        Ok(rows)
    }
}

/// `Vec::push` aborts when memory runs out, and a file must not be able to cause that.
#[inline]
pub(crate) fn try_push<T>(list: &mut Vec<T>, item: T) -> Result<(), Error> {
    list.try_reserve(1).map_err(|_| Error::out_of_memory())?;
    list.push(item);
    Ok(())
}
