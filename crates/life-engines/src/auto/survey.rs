//! Estimating from a few tiles how busy a board is, without stepping the board itself.

use life_core::{Engine, Error, Generation, Grid, Rules};

use super::cost::{Activity, SAMPLE_TILE, TILE, tiles_in};

/// Steps one tile by itself.
#[cfg(feature = "sparse")]
type Stepper = life_sparse::Sparse;
#[cfg(not(feature = "sparse"))]
type Stepper = super::worker::Dense;

/// A survey takes at most this many tiles.
const MOST_SAMPLES: usize = 32;

/// If this many tiles from all over a board are all awake, the board is hot.
const PLAINLY_HOT: usize = 4;

/// Samples tiles from all over a board.
pub(super) fn everywhere(life: &impl Generation, rules: Rules) -> Activity {
    let size = (life.width(), life.height());
    let read = |left, top, into: &mut Grid| life.read_window(left, top, into);
    let (tiles, corners) = (tiles_in(size.0, size.1), spread(size));
    sample(size, rules, read, corners, PLAINLY_HOT).map_or(busy(tiles), |found| found.scaled(tiles))
}

/// Samples a grid. A fresh soup is told by its density alone, which keeps loading one cheap. If a
/// crowded board is in fact still, the next survey says so.
pub(super) fn grid(grid: &Grid, rules: Rules) -> Activity {
    let size = (grid.width(), grid.height());
    let tiles = tiles_in(size.0, size.1);
    let crowded = |(x, y)| grid.get_word(x as i64, y as i64).count_ones() >= u64::BITS / 4;
    if tiles <= MOST_SAMPLES as f64 || spread(size).take(8).all(crowded) {
        return busy(tiles);
    }
    let read = |left: i64, top: i64, into: &mut Grid| into.paste(-left, -top, grid);
    sample(size, rules, read, spread(size), PLAINLY_HOT)
        .map_or(busy(tiles), |found| found.scaled(tiles))
}

/// Samples the live tiles of HashLife's board. It may have more than could ever be listed, so the
/// count stops when it has cost `budget`, and the result is then an underestimate.
#[cfg(feature = "hashlife")]
pub(super) fn where_alive(life: &impl Generation, rules: Rules, budget: f64) -> Activity {
    use super::cost::SCAN_TILE;

    let corners = || {
        // The regions in one tile come together, so leaving out repeats gives each tile once.
        let mut previous = None;
        life.live_regions()
            .map(|region| (region.left / TILE * TILE, region.top / TILE * TILE))
            .filter(move |&tile| previous.replace(tile) != Some(tile))
    };
    let count = corners().take((budget / SCAN_TILE) as usize).count();
    let chosen = corners().take(count).step_by(count / MOST_SAMPLES + 1);
    let read = |left, top, into: &mut Grid| life.read_window(left, top, into);
    let (size, tiles) = ((life.width(), life.height()), count as f64);
    let found = sample(size, rules, read, chosen, MOST_SAMPLES);
    let mut activity = found.map_or(busy(tiles), |found| found.scaled(tiles));
    activity.survey_cost += tiles * SCAN_TILE;
    activity
}

/// What is assumed of tiles that were not sampled.
fn busy(tiles: f64) -> Activity {
    Activity {
        live: tiles,
        awake: tiles,
        survey_cost: 0.0,
    }
}

/// The corners of tiles that are spread evenly over the board, however few of them are taken.
///
/// This is the low-discrepancy sequence R2, whose steps are the reciprocals of the plastic number
/// and of its square.
fn spread((width, height): (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
    (0..MOST_SAMPLES.min(tiles_in(width, height) as usize)).map(move |index| {
        let corner = |step: f64, side: usize| {
            let along = (0.5 + step * index as f64).fract();
            (along * side as f64) as usize / TILE * TILE
        };
        (corner(0.754_877_666, width), corner(0.569_840_291, height))
    })
}

/// Counts of the tiles that were sampled.
#[derive(Default)]
struct Sample {
    taken: usize,
    live: usize,
    awake: usize,
}

impl Sample {
    fn scaled(self, tiles: f64) -> Activity {
        let scale = |count: usize| tiles * count as f64 / self.taken.max(1) as f64;
        Activity {
            live: scale(self.live),
            awake: scale(self.awake),
            survey_cost: (self.taken + 1) as f64 * SAMPLE_TILE,
        }
    }
}

/// Steps the tile at each of `corners` twice, and stops early if the first `enough` are all awake.
/// `read` fills a window as [`Generation::read_window`] does.
fn sample(
    (width, height): (usize, usize),
    rules: Rules,
    read: impl Fn(i64, i64, &mut Grid),
    corners: impl Iterator<Item = (usize, usize)>,
    enough: usize,
) -> Result<Sample, Error> {
    let (columns, rows) = (width.min(TILE), height.min(TILE));
    let (mut now, mut later) = (Grid::new(columns, rows)?, Grid::new(columns, rows)?);
    let mut stepper = Stepper::empty(columns, rows, rules)?;
    // In two generations, the cells outside a tile reach two cells into it.
    let border = |side: usize| if side > TILE { 2 } else { 0 };
    let inside = u64::MAX >> (2 * border(width)) << border(width);
    let mut found = Sample::default();
    for (left, top) in corners {
        read(
            left.min(width - columns) as i64,
            top.min(height - rows) as i64,
            &mut now,
        );
        found.taken += 1;
        if (0..rows).any(|y| now.row_words(y)[0] != 0) {
            stepper.write_window(0, 0, &now);
            stepper.advance(2);
            stepper.read_window(0, 0, &mut later);
            let differs = |y| (now.row_words(y)[0] ^ later.row_words(y)[0]) & inside != 0;
            found.live += 1;
            found.awake += usize::from((border(height)..rows - border(height)).any(differs));
        }
        if found.taken == enough && found.awake == enough {
            break;
        }
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;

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
        for found in [
            grid(&cells, Rules::CONWAY),
            everywhere(&life, Rules::CONWAY),
            #[cfg(feature = "hashlife")]
            where_alive(
                &life_hashlife::HashLife::from_grid(&cells, Rules::CONWAY).unwrap(),
                Rules::CONWAY,
                1e9,
            ),
        ] {
            let errors = [found.awake - 64.0, found.live - 128.0];
            assert!(errors.iter().all(|error| error.abs() < 20.0), "{found:?}");
        }
    }

    #[test]
    fn a_soup_is_told_from_few_samples_or_none() {
        let soup = Grid::soup(1024, 1024, 1).unwrap();
        let life = Stepper::from_grid(&soup, Rules::CONWAY).unwrap();
        for (found, samples) in [
            (grid(&soup, Rules::CONWAY), 0.0),
            (everywhere(&life, Rules::CONWAY), 5.0),
        ] {
            assert_eq!((found.live, found.awake), (256.0, 256.0));
            assert_eq!(found.survey_cost, samples * SAMPLE_TILE);
        }
    }
}
