//! Seeded random boards, the same on every platform and in every release.

use core::iter;

use super::Grid;
use crate::{Error, ErrorKind};

impl Grid {
    /// A random board on which half the cells are alive.
    ///
    /// The cells depend on the arguments alone, on every platform and in every release. SplitMix64
    /// starts with `seed` as its state, and each row, top first, takes `ceil(width / 64)` outputs.
    /// Bit 0 of an output is the leftmost of its 64 cells, and surplus bits are dropped.
    ///
    /// # Errors
    ///
    /// As [`Grid::new`].
    pub fn soup(width: usize, height: usize, seed: u64) -> Result<Self, Error> {
        Self::soup_with_density(width, height, seed, 0.5)
    }

    /// A random board on which each cell is alive with probability `density`.
    ///
    /// It is as stable as [`Grid::soup`], and equals it at 0.5. The density is rounded to a
    /// fraction of 2³². Each word of 64 cells starts dead and takes one output for each binary
    /// digit of that fraction, from its last 1 to its first digit: a 1 ORs the output in, and a 0
    /// ANDs it.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::InvalidBoard`] unless the density is from 0 to 1, and as [`Grid::new`].
    pub fn soup_with_density(
        width: usize,
        height: usize,
        seed: u64,
        density: f64,
    ) -> Result<Self, Error> {
        if !(0.0..=1.0).contains(&density) {
            return Err(Error::new(
                ErrorKind::InvalidBoard,
                format_args!("a density is from 0 to 1, not {density}"),
            ));
        }
        let fraction = (density * (1_u64 << 32) as f64 + 0.5) as u64;
        let mut random = SplitMix64(seed);
        let mut grid = Self::new(width, height)?;
        for y in grid.stored_rows() {
            grid.fill_row(y, iter::repeat_with(|| random.biased(fraction)));
        }
        Ok(grid)
    }
}

struct SplitMix64(u64);

impl SplitMix64 {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = self.0;
        let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }

    /// 64 bits, each set with probability `fraction / 2³²`.
    fn biased(&mut self, fraction: u64) -> u64 {
        let Ok(fraction) = u32::try_from(fraction) else {
            return u64::MAX;
        };
        (fraction.trailing_zeros()..32).fold(0, |word, digit| match (fraction >> digit) & 1 {
            1 => word | self.next(),
            _ => word & self.next(),
        })
    }
}
