//! Grids to and from the shapes in which programs keep cells.

use alloc::vec::Vec;
use core::iter;

use super::Grid;
use crate::{Error, ErrorKind};

impl Grid {
    /// A grid in which the cell at `(x, y)` is `alive(x, y)`, asked row by row from the top left.
    ///
    /// # Errors
    ///
    /// As [`Grid::new`].
    pub fn from_fn(
        width: usize,
        height: usize,
        mut alive: impl FnMut(usize, usize) -> bool,
    ) -> Result<Self, Error> {
        let mut grid = Self::new(width, height)?;
        for y in grid.stored_rows() {
            let words = (0..width).step_by(64).map(|left| {
                let bits = 0..(width - left).min(64);
                bits.map(|bit| u64::from(alive(left + bit, y)) << bit).sum()
            });
            grid.fill_row(y, words);
        }
        Ok(grid)
    }

    /// A grid from rows of booleans, top row first: a `Vec<Vec<bool>>`, an array or a slice.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::InvalidBoard`], naming the row, if the rows differ in length, and as
    /// [`Grid::new`].
    pub fn from_rows<Row: AsRef<[bool]>>(rows: impl AsRef<[Row]>) -> Result<Self, Error> {
        let rows = rows.as_ref();
        let width = common_width(rows.iter().map(|row| row.as_ref().len()))?;
        Self::from_fn(width, rows.len(), |x, y| rows[y].as_ref()[x])
    }

    /// The rows as booleans, top row first, so that the cell at `(x, y)` is `rows[y][x]`.
    ///
    /// They take eight times the memory of the grid, allocated as any `Vec` is.
    pub fn to_rows(&self) -> Vec<Vec<bool>> {
        let row = |y: usize| (0..self.width).map(|x| self.get(x, y)).collect();
        (0..self.height).map(row).collect()
    }

    /// A grid in which just these `(x, y)` cells are alive.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::InvalidBoard`], naming the cell, if one is outside, and as [`Grid::new`].
    pub fn from_live_cells(
        width: usize,
        height: usize,
        cells: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, Error> {
        let mut grid = Self::new(width, height)?;
        for (x, y) in cells {
            if x >= width || y >= height {
                return Err(Error::new(
                    ErrorKind::InvalidBoard,
                    format_args!("cell ({x}, {y}) is outside the {width} x {height} board"),
                ));
            }
            grid.set(x, y, true);
        }
        Ok(grid)
    }

    /// The `(x, y)` of every live cell, row by row from the top left.
    pub fn live_cells(&self) -> impl Iterator<Item = (usize, usize)> {
        self.stored_rows().flat_map(move |y| {
            let words = self.row_words(y).iter().enumerate();
            words.flat_map(move |(index, &word)| set_bits(word).map(move |x| (index * 64 + x, y)))
        })
    }
}

fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let lowest = word.trailing_zeros() as usize;
        word &= word.checked_sub(1)?;
        Some(lowest)
    })
}

/// The length that all the rows share.
pub(super) fn common_width(mut lengths: impl Iterator<Item = usize>) -> Result<usize, Error> {
    let width = lengths.next().unwrap_or(0);
    match (1_usize..).zip(lengths).find(|&(_, found)| found != width) {
        None => Ok(width),
        Some((y, found)) => Err(Error::new(
            ErrorKind::InvalidBoard,
            format_args!("ragged rows: row {y} is {found} wide, but row 0 is {width} wide"),
        )),
    }
}

impl TryFrom<Vec<Vec<bool>>> for Grid {
    type Error = Error;

    fn try_from(rows: Vec<Vec<bool>>) -> Result<Self, Error> {
        Self::from_rows(rows)
    }
}

impl From<Grid> for Vec<Vec<bool>> {
    fn from(grid: Grid) -> Self {
        grid.to_rows()
    }
}
