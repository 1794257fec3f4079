//! A board, or a part of it, as shaded dots: what both the terminal and an image show.

use life_core::{Error, Generation, Grid, Rect};

use crate::scattered;

/// The shade of a dot full of life. A dot with no live cell has shade 0, and any other at least 1.
pub(crate) const BRIGHTEST: u8 = 15;

/// The board is read in strips of about this many cells, so that none of it is copied whole.
const STRIP_CELLS: usize = 1 << 24;

/// A rectangle of dots, each of which stands for a square of cells.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Dots {
    width: usize,
    height: usize,
    shades: Vec<u8>,
}

impl Dots {
    /// The cells of `part`, with `shrink` of them to the side of a dot. That is a power of two.
    pub(crate) fn read(life: &impl Generation, part: Rect, shrink: usize) -> Result<Self, Error> {
        let (width, height) = (part.width.div_ceil(shrink), part.height.div_ceil(shrink));
        let mut counts = vec![0_u64; width * height];
        if let Some(cells) = scattered::cells(life, part)? {
            for (x, y) in cells {
                counts[(y - part.top) / shrink * width + (x - part.left) / shrink] += 1;
            }
        } else if !counts.is_empty() {
            let strip_height = (STRIP_CELLS / part.width).clamp(1, part.height);
            let mut strip = Grid::new(part.width, strip_height)?;
            for top in (0..part.height).step_by(strip_height) {
                life.read_window(part.left as i64, (part.top + top) as i64, &mut strip);
                for y in 0..strip_height.min(part.height - top) {
                    let counts = &mut counts[(top + y) / shrink * width..][..width];
                    count_row(strip.row_words(y), shrink, counts);
                }
            }
        }
        life.status()?;
        Ok(Self {
            width,
            height,
            shades: counts.iter().map(|&live| shade(live, shrink)).collect(),
        })
    }

    /// The whole board.
    pub(crate) fn of_board(life: &impl Generation, shrink: usize) -> Result<Self, Error> {
        Self::read(life, Rect::new(0..life.width(), 0..life.height()), shrink)
    }

    /// The shade of one dot, which is 0 outside the rectangle.
    pub(crate) fn shade(&self, x: usize, y: usize) -> u8 {
        if x < self.width && y < self.height {
            self.shades[y * self.width + x]
        } else {
            0
        }
    }
}

/// The character that shows two dots, one above the other, so that each is about square.
pub(crate) fn half_block(upper: u8, lower: u8) -> char {
    match (upper > 0, lower > 0) {
        (false, false) => ' ',
        (true, false) => '▀',
        (false, true) => '▄',
        (true, true) => '█',
    }
}

/// Adds the live cells of one row to the counts of the dots that it crosses.
fn count_row(words: &[u64], shrink: usize, counts: &mut [u64]) {
    if shrink >= 64 {
        for (count, words) in counts.iter_mut().zip(words.chunks(shrink / 64)) {
            *count += words.iter().map(|w| u64::from(w.count_ones())).sum::<u64>();
        }
    } else {
        let mask = (1 << shrink) - 1;
        let dots = counts.chunks_mut(64 / shrink).zip(words);
        for (counts, word) in dots.filter(|&(_, &word)| word != 0) {
            for (index, count) in counts.iter_mut().enumerate() {
                *count += u64::from((word >> (index * shrink) & mask).count_ones());
            }
        }
    }
}

/// Half the cells alive is already brightest, and the root keeps thin ash in sight.
fn shade(live: u64, shrink: usize) -> u8 {
    let share = (2.0 * live as f64 / (shrink as f64).powi(2)).min(1.0);
    (share.sqrt() * f64::from(BRIGHTEST)).ceil() as u8
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Failed, engine};

    #[test]
    fn each_dot_is_shaded_by_the_cells_under_it() {
        let soup = Grid::soup_with_density(333, 150, 1, 0.05).unwrap();
        let part = Rect::new(7..330, 3..140);
        for shrink in [1, 2, 8, 32, 64, 128, 512] {
            let dots = Dots::read(&engine(&soup), part, shrink).unwrap();
            let mut counts = vec![0; dots.shades.len()];
            for (x, y) in soup.live_cells() {
                if part.columns().contains(&x) && part.rows().contains(&y) {
                    counts[(y - 3) / shrink * dots.width + (x - 7) / shrink] += 1;
                }
            }
            let expected: Vec<u8> = counts.iter().map(|&live| shade(live, shrink)).collect();
            assert_eq!(dots.shades, expected, "{shrink} cells to a dot");
        }
    }

    #[test]
    fn one_live_cell_shows_however_small_it_is_drawn() {
        let shades = [(0, 1), (1, 1), (1, 1 << 20)].map(|(live, shrink)| shade(live, shrink));
        assert_eq!(shades, [0, BRIGHTEST, 1]);
    }

    #[test]
    fn a_failed_engine_is_not_drawn() {
        assert!(Dots::of_board(&Failed, 1).is_err());
    }
}
