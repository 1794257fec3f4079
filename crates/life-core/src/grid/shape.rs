//! Cropping, mirroring and turning a grid, 64 cells at a time.

use core::array;

use super::Grid;
use crate::{Error, Rect};

impl Grid {
    /// A copy of the cells in `part`. Where it overhangs the grid, they are dead.
    ///
    /// # Errors
    ///
    /// As [`Grid::new`].
    pub fn cropped(&self, part: Rect) -> Result<Self, Error> {
        let mut cropped = Self::new(part.width, part.height)?;
        if let (Ok(left), Ok(top)) = (i64::try_from(part.left), i64::try_from(part.top)) {
            cropped.paste(-left, -top, self);
        }
        Ok(cropped)
    }

    /// A copy without the dead border: the cells in the [bounding box](Self::bounding_box), or a
    /// 0 x 0 grid if none is alive.
    ///
    /// ```
    /// let grid: life_core::Grid = "....\n.OO.\n..O.".parse()?;
    /// assert_eq!(grid.trimmed()?.to_string(), "OO\n.O");
    /// # Ok::<(), life_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Grid::new`].
    pub fn trimmed(&self) -> Result<Self, Error> {
        self.cropped(self.bounding_box().unwrap_or(Rect::new(0..0, 0..0)))
    }

    /// A copy turned clockwise by so many right angles, or anticlockwise if they are negative.
    ///
    /// ```
    /// let grid: life_core::Grid = "OOO\nO..".parse()?;
    /// assert_eq!(grid.rotated(1)?.to_string(), "OO\n.O\n.O");
    /// assert_eq!(grid.rotated(-1)?, grid.rotated(3)?);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Grid::new`].
    pub fn rotated(&self, quarter_turns: i32) -> Result<Self, Error> {
        let turns = quarter_turns.rem_euclid(4);
        let mut rotated = match turns {
            1 | 3 => self.transposed()?,
            _ => self.cropped(Rect::new(0..self.width, 0..self.height))?,
        };
        if matches!(turns, 1 | 2) {
            rotated.flip_horizontal();
        }
        if matches!(turns, 2 | 3) {
            rotated.flip_vertical();
        }
        Ok(rotated)
    }

    /// Exchanges left and right.
    pub fn flip_horizontal(&mut self) {
        let stride = self.stride();
        // Reversing a row brings the unused bits of its last word to the front.
        let unused = self.width.wrapping_neg() % 64;
        for row in self.words.chunks_exact_mut(stride.max(1)) {
            row.reverse();
            let mut next = 0;
            for word in row.iter_mut().rev() {
                let reversed = word.reverse_bits();
                *word = (((u128::from(next) << 64) | u128::from(reversed)) >> unused) as u64;
                next = reversed;
            }
        }
    }

    /// Exchanges top and bottom.
    pub fn flip_vertical(&mut self) {
        let stride = self.stride();
        let mut rows = self.words.chunks_exact_mut(stride.max(1));
        while let (Some(upper), Some(lower)) = (rows.next(), rows.next_back()) {
            upper.swap_with_slice(lower);
        }
    }

    /// Exchanges rows and columns, in squares of 64 x 64 cells.
    fn transposed(&self) -> Result<Self, Error> {
        let mut transposed = Self::new(self.height, self.width)?;
        for top in self.stored_rows().step_by(64) {
            for left in (0..self.width).step_by(64) {
                let word = |row| self.get_word(left as i64, (top + row) as i64);
                for (y, word) in (left..self.width).zip(transpose(array::from_fn(word))) {
                    transposed.set_row_words(y, top / 64, &[word]);
                }
            }
        }
        Ok(transposed)
    }
}

/// Swaps the top right and bottom left quarters of a square of bits, then does the same within
/// each quarter, and so on down to single bits.
fn transpose(mut rows: [u64; 64]) -> [u64; 64] {
    for half in [32, 16, 8, 4, 2, 1] {
        let left_halves = u64::MAX / ((1 << half) + 1);
        for square in rows.chunks_exact_mut(2 * half) {
            let (upper, lower) = square.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differing = ((*upper >> half) ^ *lower) & left_halves;
                *upper ^= differing << half;
                *lower ^= differing;
            }
        }
    }
    rows
}
