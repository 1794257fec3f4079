//! A digest of all that a run has read and of its last board, the same for every right engine.

use life_core::{Error, Generation, Grid, live_windows};

/// A board could take years to read whole if it has more cells than this, and more than `CROWDED` live.
const MOST_READ_WHOLE: u128 = 1 << 34;
const CROWDED: u64 = 1 << 22;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Digest(u64);

impl Digest {
    /// The finaliser of SplitMix64. It is one-to-one, so a single wrong number always shows.
    pub(super) fn add(&mut self, number: u64) -> u64 {
        let z = (self.0 ^ number).wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        self.0 = z ^ (z >> 31);
        self.0
    }

    pub(super) fn add_grid(&mut self, grid: &Grid) {
        self.add_weight(weight(0, 0, grid));
    }

    /// Adds every cell, or of a vast and crowded board the corners, edges and middle. Returns
    /// the population.
    pub(super) fn add_board(&mut self, life: &dyn Generation) -> Result<u64, Error> {
        let (width, height, population) = (life.width(), life.height(), life.population());
        let mut sum = 0_u128;
        if width as u128 * height as u128 > MOST_READ_WHOLE && population > CROWDED {
            let mut window = Grid::new(1024, 1024)?;
            let place = |side: usize, halves: usize| (side / 2 * halves) as i64 - 512;
            for n in 0..9 {
                life.read_window(place(width, n % 3), place(height, n / 3), &mut window);
                self.add_grid(&window);
            }
        } else {
            for window in live_windows(life) {
                let (place, window) = window?;
                sum = sum.wrapping_add(weight(place.left, place.top, &window));
            }
        }
        self.add_weight(sum);
        life.status().map(|()| population)
    }

    fn add_weight(&mut self, weight: u128) {
        self.add(weight as u64);
        self.add((weight >> 64) as u64);
    }
}

/// Sums each 64-cell word of the board that `window` covers, times a random number for the word's
/// place. The weights of windows add up to the same however an engine cuts its board into them.
fn weight(left: usize, top: usize, window: &Grid) -> u128 {
    let mut sum = 0_u128;
    for y in 0..window.height() {
        let row = Digest::default().add((top + y) as u64);
        let weigh = |word: u64, x: usize| u128::from(word) * u128::from(Digest(row).add(x as u64));
        for (x, &word) in (left / 64..).zip(window.row_words(y)) {
            let both = u128::from(word) << (left % 64);
            sum = sum.wrapping_add(weigh(both as u64, x));
            sum = sum.wrapping_add(weigh((both >> 64) as u64, x + 1));
        }
    }
    sum
}
