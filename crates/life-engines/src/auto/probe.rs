//! Estimating from a few tiles how busy a board is, without stepping the board itself.

use life_core::{Engine, Error, Generation, Grid, Rules};
use life_sparse::Sparse;

use super::policy::{Reading, TILE, tiles_in};

const MOST_SAMPLES: u32 = 48;

/// If this many samples are all awake the board is hot, which is worth finding out cheaply.
const PLAINLY_HOT: u32 = 4;

/// The fractional parts of their multiples spread evenly over a square, however few are taken.
const SCATTER: (f64, f64) = (0.754_877_666_246_692_7, 0.569_840_290_998_053_2);

/// Samples the board behind `read`, which works as [`Generation::read_window`] does.
pub(super) fn sample(
    (width, height): (usize, usize),
    rules: Rules,
    read: impl Fn(i64, i64, &mut Grid),
) -> Result<Reading, Error> {
    let mut scratch = Scratch::new(rules)?;
    let tiles = tiles_in(width, height);
    let (mut samples, mut awake, mut live) = (0, 0, 0);
    while samples < MOST_SAMPLES.min(tiles as u32) && (samples, awake) != (PLAINLY_HOT, PLAINLY_HOT)
    {
        let corner = |step: f64, side: usize| {
            let along = (0.5 + step * f64::from(samples)).fract();
            ((along * side as f64) as usize / TILE * TILE) as i64
        };
        read(
            corner(SCATTER.0, width),
            corner(SCATTER.1, height),
            &mut scratch.now,
        );
        samples += 1;
        if (0..TILE).any(|y| scratch.now.row_words(y) != [0]) {
            live += 1;
            awake += u32::from(scratch.is_awake());
        }
    }
    let scale = |count: u32| tiles * f64::from(count) / f64::from(samples.max(1));
    Ok(Reading::Tiles {
        awake: scale(awake),
        live: scale(live),
        samples,
    })
}

/// Steps one tile by itself.
struct Scratch {
    life: Sparse,
    now: Grid,
    later: Grid,
}

impl Scratch {
    fn new(rules: Rules) -> Result<Self, Error> {
        Ok(Self {
            life: Sparse::empty(TILE, TILE, rules)?,
            now: Grid::new(TILE, TILE)?,
            later: Grid::new(TILE, TILE)?,
        })
    }

    /// Whether two generations change the tile, leaving out the rim that its neighbours would reach.
    fn is_awake(&mut self) -> bool {
        const RIM: usize = 2;
        const INSIDE: u64 = u64::MAX >> (2 * RIM) << RIM;
        self.life.write_window(0, 0, &self.now);
        self.life.advance(2);
        self.life.read_window(0, 0, &mut self.later);
        let changed = |y: usize| self.now.row_words(y)[0] ^ self.later.row_words(y)[0];
        (RIM..TILE - RIM).any(|y| changed(y) & INSIDE != 0)
    }
}
