//! A board as a plain value.

mod bytes;
mod convert;
mod shape;
mod soup;
mod text;
mod words;

use alloc::vec::Vec;
use core::ops::{Index, Range};

use crate::{Error, Rect};

/// A rectangle of live and dead cells, one bit each: the value that engines exchange.
///
/// A grid does not step; an [`Engine`](crate::Engine) made from it does. It prints as rows of `.`
/// and `O`, and parses from the same, with `#`, `*` or `1` also alive and `0` also dead. Space
/// around a row, and blank lines around the picture, are ignored.
///
/// ```
/// use life_core::Grid;
///
/// let mut grid = Grid::new(3, 2)?;
/// grid.set(2, 0, true);
/// assert!(grid[(2, 0)]);
/// assert_eq!(grid.to_string(), "..O\n...");
/// assert_eq!(grid, Grid::from_rows([[false, false, true], [false; 3]])?);
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Grid {
    width: usize,
    height: usize,
    /// Row after row, each a whole number of words. Bits past the width are always zero, which
    /// keeps the derived `Eq` and `Hash` right.
    words: Vec<u64>,
}

impl Grid {
    /// A grid with no live cell.
    ///
    /// # Errors
    ///
    /// [`TooLarge`](crate::ErrorKind::TooLarge) if the size overflows or cannot be allocated.
    pub fn new(width: usize, height: usize) -> Result<Self, Error> {
        let too_large = || Error::too_large(width, height);
        let count = width.div_ceil(64).checked_mul(height);
        let count = count.ok_or_else(too_large)?;
        let mut words = Vec::new();
        words.try_reserve_exact(count).map_err(|_| too_large())?;
        words.resize(count, 0);
        Ok(Self {
            width,
            height,
            words,
        })
    }

    /// As `clone`, which aborts if memory runs out.
    ///
    /// # Errors
    ///
    /// [`TooLarge`](crate::ErrorKind::TooLarge) in that case.
    pub fn try_clone(&self) -> Result<Self, Error> {
        let (too_large, mut words) = (|_| Error::too_large(self.width, self.height), Vec::new());
        words
            .try_reserve_exact(self.words.len())
            .map_err(too_large)?;
        for piece in self.words.chunks(words::COPIED_AT_ONCE) {
            words.extend_from_slice(piece);
        }
        Ok(Self { words, ..*self })
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// Whether the cell in column `x` and row `y` is alive.
    ///
    /// # Panics
    ///
    /// If the cell is outside the grid.
    #[inline]
    #[track_caller]
    pub fn get(&self, x: usize, y: usize) -> bool {
        (self.words[self.word_of(x, y)] >> (x % 64)) & 1 == 1
    }

    /// Makes the cell in column `x` and row `y` alive or dead.
    ///
    /// # Panics
    ///
    /// If the cell is outside the grid.
    #[inline]
    #[track_caller]
    pub fn set(&mut self, x: usize, y: usize, alive: bool) {
        let (index, bit) = (self.word_of(x, y), x % 64);
        words::blend(&mut self.words[index], u64::from(alive) << bit, 1 << bit);
    }

    /// Kills every cell.
    pub fn clear(&mut self) {
        self.words.fill(0);
    }

    /// The number of live cells.
    pub fn population(&self) -> u64 {
        let count = |word: &u64| u64::from(word.count_ones());
        self.words.iter().map(count).sum()
    }

    /// The smallest rectangle that holds every live cell, or `None` if there are none.
    pub fn bounding_box(&self) -> Option<Rect> {
        let live_span = |y: usize| {
            let row = self.row_words(y);
            let first = row.iter().position(|&word| word != 0)?;
            let last = row.iter().rposition(|&word| word != 0)?;
            let left = first * 64 + row[first].trailing_zeros() as usize;
            let right = last * 64 + row[last].ilog2() as usize;
            Some(Rect::new(left..right + 1, y..y + 1))
        };
        self.stored_rows().filter_map(live_span).reduce(Rect::union)
    }

    /// The cells of a `width` x `height` board that this grid covers when its top left corner is
    /// at `(left, top)`, or `None` if it covers none. Engines clip their windows with this.
    pub fn overlap(&self, left: i64, top: i64, width: usize, height: usize) -> Option<Rect> {
        let clip = |start: i64, length: usize, limit: usize| {
            let clamp = |at: i128| at.clamp(0, limit as i128) as usize;
            let range = clamp(start.into())..clamp(i128::from(start) + length as i128);
            (!range.is_empty()).then_some(range)
        };
        Some(Rect::new(
            clip(left, self.width, width)?,
            clip(top, self.height, height)?,
        ))
    }

    /// The number of words in a row.
    #[inline]
    fn stride(&self) -> usize {
        self.width.div_ceil(64)
    }

    /// The rows that hold cells. A grid with no columns may have any height, too great to walk.
    fn stored_rows(&self) -> Range<usize> {
        if self.width == 0 {
            0..0
        } else {
            0..self.height
        }
    }

    #[inline]
    #[track_caller]
    fn word_of(&self, x: usize, y: usize) -> usize {
        let (width, height) = (self.width, self.height);
        assert!(
            x < width && y < height,
            "cell ({x}, {y}) is outside the {width} x {height} board"
        );
        y * self.stride() + x / 64
    }
}

/// `grid[(x, y)]` is [`grid.get(x, y)`](Grid::get). A cell is one bit, so it is changed by
/// [`set`](Grid::set) and not by assignment.
impl Index<(usize, usize)> for Grid {
    type Output = bool;

    #[inline]
    #[track_caller]
    fn index(&self, (x, y): (usize, usize)) -> &bool {
        if self.get(x, y) { &true } else { &false }
    }
}
