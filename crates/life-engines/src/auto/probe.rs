//! Estimating from a few tiles how busy a board is, without stepping the board itself.

use life_core::{Engine, Error, Generation, Grid, Rules};

use super::policy::{Reading, TILE, tiles_in};

/// Steps one tile by itself. Without the sparse engine, the policy asks for no sample.
#[cfg(feature = "sparse")]
type Stepper = life_sparse::Sparse;
#[cfg(not(feature = "sparse"))]
type Stepper = life_naive::Naive;

const MOST_SAMPLES: u32 = 48;

/// If this many samples are all awake the board is hot, which is worth finding out cheaply.
const PLAINLY_HOT: u32 = 4;

/// What is assumed of a board that is not sampled.
pub(super) fn busy_all_over(width: usize, height: usize) -> Reading {
    let tiles = tiles_in(width, height);
    Reading::Tiles {
        awake: tiles,
        live: tiles,
        samples: 0,
    }
}

pub(super) fn board(life: &impl Generation, rules: Rules) -> Reading {
    let (width, height) = (life.width(), life.height());
    let read = |left, top, into: &mut Grid| life.read_window(left, top, into);
    sample(width, height, rules, read).unwrap_or(busy_all_over(width, height))
}

/// A fresh soup is told by its density alone, which keeps loading one cheap. If a crowded board is
/// in fact still, the next look says so.
pub(super) fn grid(grid: &Grid, rules: Rules) -> Reading {
    let (width, height) = (grid.width(), grid.height());
    let crowded = |(x, y): (i64, i64)| grid.get_word(x, y).count_ones() >= u64::BITS / 4;
    if scatter(width, height).take(8).all(crowded) {
        return busy_all_over(width, height);
    }
    let read = |left: i64, top: i64, into: &mut Grid| {
        (0..TILE).for_each(|y| into.set_row_words(y, 0, &[grid.get_word(left, top + y as i64)]));
    };
    sample(width, height, rules, read).unwrap_or(busy_all_over(width, height))
}

/// The corners of tiles that are spread evenly over the board, however few of them are taken.
fn scatter(width: usize, height: usize) -> impl Iterator<Item = (i64, i64)> {
    // The reciprocals of the plastic number and of its square: the golden ratio's kin in a plane.
    const STEPS: (f64, f64) = (0.754_877_666_246_692_7, 0.569_840_290_998_053_2);
    (0..MOST_SAMPLES).map(move |index| {
        let corner = |step: f64, side: usize| {
            let along = (0.5 + step * f64::from(index)) % 1.0;
            ((along * side as f64) as usize / TILE * TILE) as i64
        };
        (corner(STEPS.0, width), corner(STEPS.1, height))
    })
}

/// `read` fills a tile as [`Generation::read_window`] does.
fn sample(
    width: usize,
    height: usize,
    rules: Rules,
    read: impl Fn(i64, i64, &mut Grid),
) -> Result<Reading, Error> {
    let (mut now, mut later) = (Grid::new(TILE, TILE)?, Grid::new(TILE, TILE)?);
    let mut stepper = Stepper::empty(TILE, TILE, rules)?;
    let tiles = tiles_in(width, height);
    let (mut samples, mut awake, mut live) = (0, 0, 0);
    for (left, top) in scatter(width, height).take(tiles as usize) {
        read(left, top, &mut now);
        samples += 1;
        if (0..TILE).any(|y| now.row_words(y)[0] != 0) {
            stepper.write_window(0, 0, &now);
            stepper.advance(2);
            stepper.read_window(0, 0, &mut later);
            live += 1;
            awake += u32::from(differ_inside(&now, &later));
        }
        if samples == PLAINLY_HOT && awake == samples {
            break;
        }
    }
    let scale = |count: u32| tiles * f64::from(count) / f64::from(samples.max(1));
    Ok(Reading::Tiles {
        awake: scale(awake),
        live: scale(live),
        samples,
    })
}

/// Leaves out the rim, which a tile's neighbours would have reached in two generations.
fn differ_inside(now: &Grid, later: &Grid) -> bool {
    const RIM: usize = 2;
    const INSIDE: u64 = u64::MAX >> (2 * RIM) << RIM;
    (RIM..TILE - RIM).any(|y| (now.row_words(y)[0] ^ later.row_words(y)[0]) & INSIDE != 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The estimated shares of awake and of live tiles, and the number of samples.
    fn shares(reading: Reading) -> (f64, f64, u32) {
        let Reading::Tiles {
            awake,
            live,
            samples,
        } = reading
        else {
            panic!("{reading:?}");
        };
        (awake / 256.0, live / 256.0, samples)
    }

    #[test]
    fn samples_tell_gliders_from_blinkers_and_from_empty_space() {
        let [glider, blinker] = [".O.\n..O\nOOO", "OOO"].map(|rows| rows.parse::<Grid>().unwrap());
        let mut cells = Grid::new(1024, 1024).unwrap();
        // The top half lives, and the left half of that moves.
        for (column, row) in (0..16).flat_map(|column| (0..8).map(move |row| (column, row))) {
            let pattern = if column < 8 { &glider } else { &blinker };
            cells.paste(column * 64 + 40, row * 64 + 50, pattern);
        }
        let life = Stepper::from_grid(&cells, Rules::CONWAY).unwrap();
        for reading in [grid(&cells, Rules::CONWAY), board(&life, Rules::CONWAY)] {
            let (awake, live, samples) = shares(reading);
            assert!(
                (awake - 0.25).abs() < 0.07 && (live - 0.5).abs() < 0.07,
                "{reading:?}"
            );
            assert_eq!(samples, MOST_SAMPLES);
        }
    }

    #[test]
    fn a_soup_is_told_from_few_samples_or_none() {
        let soup = Grid::soup(1024, 1024, 1).unwrap();
        let life = Stepper::from_grid(&soup, Rules::CONWAY).unwrap();
        assert_eq!(shares(grid(&soup, Rules::CONWAY)), (1.0, 1.0, 0));
        assert_eq!(shares(board(&life, Rules::CONWAY)), (1.0, 1.0, PLAINLY_HOT));
    }
}
