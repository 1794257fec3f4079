//! Putting one grid's cells onto another grid, or onto a running board.

use crate::{Boundary, Error, Generation, Grid};

/// How pasted cells combine with those under them. Cells that they do not cover never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PasteMode {
    /// The pasted cells take their place, dead ones included.
    Replace,
    /// A cell lives if either did, which merges the two.
    Or,
    /// A cell lives if both did.
    And,
    /// A cell lives if exactly one did.
    Xor,
}

impl Grid {
    /// Copies `from`, dead cells included, with its top left corner at `(left, top)`.
    /// Whatever overhangs this grid is dropped.
    pub fn paste(&mut self, left: i64, top: i64, from: &Self) {
        self.paste_with(left, top, from, PasteMode::Replace);
    }

    /// As [`paste`](Self::paste), but combines the cells of `from` with those under them.
    ///
    /// ```
    /// use life_core::{Grid, PasteMode};
    ///
    /// let mut grid: Grid = "OO..".parse()?;
    /// grid.paste_with(0, 0, &"O.O.".parse()?, PasteMode::Xor);
    /// assert_eq!(grid.to_string(), ".OO.");
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn paste_with(&mut self, left: i64, top: i64, from: &Self, mode: PasteMode) {
        let Some(overlap) = from.overlap(left, top, self.width(), self.height()) else {
            return;
        };
        let from_top = (overlap.top as i64 - top) as usize;
        if mode == PasteMode::Replace && left == 0 && from.width() == self.width() {
            return self.copy_rows(overlap.rows(), from, from_top);
        }
        self.combine(
            overlap,
            from,
            (left, from_top),
            |under, pasted| match mode {
                PasteMode::Replace => pasted,
                PasteMode::Or => pasted | under,
                PasteMode::And => pasted & under,
                PasteMode::Xor => pasted ^ under,
            },
        );
    }
}

/// Pastes `pattern` onto a running board, with its top left corner at `(left, top)`.
///
/// Whatever overhangs an edge is dropped if `boundary` is dead. On a torus it comes in at the
/// opposite edge, and a pattern larger than the torus is pasted over its own earlier rows and columns.
///
/// ```
/// use life_core::{Boundary, Engine, Generation, PasteMode, Rules, stamp};
///
/// let torus = Rules::CONWAY.with_boundary(Boundary::Wrap);
/// let mut life = life_naive::Naive::empty(5, 1, torus)?;
/// stamp(&mut life, 3, 0, &"OOO".parse()?, PasteMode::Or, torus.boundary())?;
/// assert_eq!(life.to_grid()?.to_string(), "O..OO");
/// # Ok::<(), life_core::Error>(())
/// ```
///
/// # Errors
///
/// [`TooLarge`](crate::ErrorKind::TooLarge) if memory runs out, and any error from
/// [`Generation::status`]. [`Unsupported`](crate::ErrorKind::Unsupported) for a place on a torus
/// beyond `i64::MAX`, where no window reaches.
pub fn stamp<G: Generation + ?Sized>(
    life: &mut G,
    left: i64,
    top: i64,
    pattern: &Grid,
    mode: PasteMode,
    boundary: Boundary,
) -> Result<(), Error> {
    let (width, height) = (life.width(), life.height());
    if [width, height, pattern.width(), pattern.height()].contains(&0) {
        return life.status();
    }
    let lefts = starts(left, pattern.width(), width, boundary)?;
    for top in starts(top, pattern.height(), height, boundary)? {
        for left in lefts.clone() {
            if mode == PasteMode::Replace {
                life.write_window(left, top, pattern);
            } else if let Some(covered) = pattern.overlap(left, top, width, height) {
                let (x, y) = (covered.left as i64, covered.top as i64);
                let mut window = Grid::new(covered.width, covered.height)?;
                life.read_window(x, y, &mut window);
                window.paste_with(left - x, top - y, pattern, mode);
                life.write_window(x, y, &window);
            }
        }
    }
    life.status()
}

/// Where a pattern of this `length` is pasted along one `side` of the board. On a torus, that is
/// once more for each time that it crosses the edge, each a whole side further back.
fn starts(
    start: i64,
    length: usize,
    side: usize,
    boundary: Boundary,
) -> Result<impl Iterator<Item = i64> + Clone, Error> {
    let (start, length, side) = (i128::from(start), length as i128, side as i128);
    let (first, crossings) = match boundary {
        Boundary::Dead => (start, 0),
        Boundary::Wrap => {
            let first = start.rem_euclid(side);
            (first, (first + length - 1) / side)
        }
    };
    if i64::try_from(first).is_err() {
        return Err(Error::unsupported(
            "the place is beyond the reach of a window, which is 2^63 columns or rows",
        ));
    }
    Ok((0..=crossings).map(move |crossed| (first - crossed * side) as i64))
}
