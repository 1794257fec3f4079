//! Life across the joins between words, vectors, bands and tiles.
//!
//! A plain engine pays for every cell, so most of these boards are strips: long enough to hold
//! the seams, and no thicker than the pattern needs.

use life_core::Grid;

use super::{Effort, Plan};
use crate::boards::{self, Mirror};
use crate::case::Case;

/// The distance between the patterns in a row of them. It is odd, so that they meet each seam at
/// another offset.
const PITCH: usize = 7;

/// Upright, so that it reaches left and right at the next step.
fn blinker() -> Grid {
    boards::full(1, 3)
}

/// It flies towards the bottom right.
pub(super) fn glider() -> Grid {
    boards::with_cells(3, 3, [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
}

/// The powers of two from 8 to `last`.
fn seams_to(last: usize) -> impl Iterator<Item = usize> {
    (3..=last.ilog2()).map(|power| 1 << power)
}

impl Plan<'_> {
    pub(crate) fn seams(&mut self) -> Vec<Case> {
        let mut cases = Vec::new();
        for (strip, generations) in self.strips() {
            for board in [Mirror::Diagonal.apply(&strip), strip] {
                cases.push(Case::watched(self.widened(&board), generations));
            }
        }
        cases.extend(self.gliders_through_tile_corners());
        let soups: &[_] = self.effort.pick(
            &[(520, 5, 3), (5, 520, 3), (270, 135, 2)],
            &[(4100, 4, 2), (4, 4100, 2), (530, 270, 2), (1100, 1030, 1)],
            &[
                (8200, 40, 9),
                (40, 8200, 9),
                (530, 520, 40),
                (2100, 2100, 3),
            ],
        );
        for &(width, height, generations) in soups {
            cases.push(Case::watched(self.soup(width, height, 0.4), generations));
        }
        cases.sort_by_key(Case::cells);
        cases
    }

    /// Puts a strip on a board of an allowed size. It is cropped only if a board that holds all of
    /// it would be large.
    fn widened(&self, strip: &Grid) -> Grid {
        match self.limits.cover(strip.width(), strip.height()) {
            Some(size) if size.0 * size.1 <= 5000 => boards::resized(strip, size),
            _ => self.fitted(strip),
        }
    }

    /// Boards that lie left to right, and how long to run each.
    fn strips(&self) -> Vec<(Grid, u64)> {
        let mut strips = Vec::new();
        // A lone pattern has to wake the empty tile beside it.
        for seam in seams_to(self.effort.pick(256, 1024, 4096)).skip(self.effort.pick(3, 0, 0)) {
            for x in [seam as i64 - 1, seam as i64] {
                strips.push((boards::placed(seam + 3, 3, x, 0, &blinker()), 3));
            }
        }
        for seam in seams_to(self.effort.pick(64, 128, 1024)).skip(self.effort.pick(3, 0, 0)) {
            let (width, seam) = (seam + 6, seam as i64);
            let leftward = Mirror::LeftRight.apply(&glider());
            strips.push((boards::placed(width, 7, seam - 4, 0, &glider()), 14));
            strips.push((boards::placed(width, 7, seam + 1, 0, &leftward), 14));
        }
        // A row of patterns, tried at every offset, puts each of them across every column.
        let length = self.effort.pick(270, 270, 2100);
        for offset in 0..PITCH {
            let mut row = boards::blank(length, 9);
            for left in (offset..length).step_by(PITCH) {
                row.paste(left as i64, 0, &blinker());
                row.paste(left as i64, 5, &glider());
            }
            strips.push((row, self.effort.pick(2, 2, 8)));
        }
        strips
    }

    /// A glider in each direction through the point where four tiles meet.
    fn gliders_through_tile_corners(&self) -> Vec<Case> {
        let corners: &[usize] = self
            .effort
            .pick(&[64], &[16, 32, 64], &[16, 32, 64, 128, 256]);
        let mut cases = Vec::new();
        for &corner in corners {
            // In the middle of a board twice the size, a mirror image meets the same corner.
            let at = corner as i64 - 3;
            let down_right = boards::placed(2 * corner, 2 * corner, at, at, &glider());
            let down_left = Mirror::LeftRight.apply(&down_right);
            let up_left = Mirror::TopBottom.apply(&down_left);
            let mut boards = vec![Mirror::TopBottom.apply(&down_right), down_left];
            if corner < 64 || self.effort == Effort::Thorough {
                boards.extend([down_right, up_left]);
            }
            for board in boards {
                let board = self.placed(corner + 5, corner + 4, 0, 0, &board);
                cases.push(Case::watched(board, self.effort.pick(8, 8, 24)));
            }
        }
        cases
    }
}
