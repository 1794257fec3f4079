//! Grids as pictures made of characters.

use alloc::vec::Vec;
use core::fmt::{self, Write};
use core::str::FromStr;

use super::Grid;
use super::convert::common_width;
use crate::{Error, ErrorKind};

/// `Debug` draws a grid up to this many cells a side, and sums up a larger one.
const LARGEST_DRAWN: usize = 128;

impl Grid {
    /// A grid from one string a row.
    pub(crate) fn from_picture(rows: &[&str]) -> Result<Self, Error> {
        for (y, row) in rows.iter().enumerate() {
            if let Some((x, stray)) = row.char_indices().find(|&(_, c)| !".0O#*1".contains(c)) {
                return Err(Error::new(
                    ErrorKind::InvalidBoard,
                    format_args!("cell ({x}, {y}) is {stray:?}: write `.` if dead, `O` if alive"),
                ));
            }
        }
        let width = common_width(rows.iter().map(|row| row.len()))?;
        Self::from_fn(width, rows.len(), |x, y| {
            !matches!(rows[y].as_bytes()[x], b'.' | b'0')
        })
    }
}

impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let rows: Vec<&str> = text.trim().lines().map(str::trim).collect();
        Self::from_picture(&rows)
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for y in self.stored_rows() {
            if y > 0 {
                f.write_char('\n')?;
            }
            for x in 0..self.width {
                f.write_char(if self.get(x, y) { 'O' } else { '.' })?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, height, population) = (self.width, self.height, self.population());
        write!(f, "Grid({width} x {height}, {population} alive)")?;
        if population > 0 && width.max(height) <= LARGEST_DRAWN {
            write!(f, "\n{self}\n")?;
        }
        Ok(())
    }
}
