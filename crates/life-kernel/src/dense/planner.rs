//! Chooses the plan for a board, by estimating the cost of each likely one.

use life_core::Boundary;

use super::halo::MOST_DEPTH;
use super::layout::{Layout, MOST_WIDTH, STRIPS};
use super::plan::{Axis, Plan};
use crate::tuning::{Tuning, lanes};

/// More cells than this for each thread, which is 8 MiB, are unlikely to stay in the L3 cache.
const MOST_CELLS_IN_CACHE: usize = 1 << 26;

// Costs in vector instructions, for one generation.
const STEP_A_VECTOR: f64 = 17.0;
const START_A_ROW: f64 = 80.0;
const COPY_A_VECTOR: f64 = 6.0;
const COPY_A_WORD: f64 = 6.0;
/// Windows are many times slower on a transposed board, so its steps have to gain this much.
const TRANSPOSING: f64 = 1.35;

/// The cheapest plan for a board with at least one cell, stepped on `threads` threads.
pub(crate) fn choose(
    (width, height): (usize, usize),
    boundary: Boundary,
    threads: usize,
    tuning: &Tuning,
) -> Plan {
    let planner = Planner {
        lanes: lanes(tuning.level),
        depth: depth(width.saturating_mul(height) / threads, tuning),
        tile_bytes: tuning.tile_bytes,
        tile_rows: tuning.tile_rows,
        boundary,
        threads,
    };
    planner.cheapest(width, height)
}

fn depth(cells_a_thread: usize, tuning: &Tuning) -> usize {
    let depth = if cells_a_thread > MOST_CELLS_IN_CACHE {
        tuning.depth_from_memory
    } else {
        tuning.depth
    };
    depth.clamp(1, MOST_DEPTH)
}

#[derive(Clone, Copy)]
struct Planner {
    lanes: usize,
    depth: usize,
    tile_bytes: usize,
    tile_rows: usize,
    boundary: Boundary,
    threads: usize,
}

impl Planner {
    fn cheapest(self, width: usize, height: usize) -> Plan {
        let upright = self.candidates(width, height, false);
        let transposed = self.candidates(height, width, true);
        let costed = upright
            .chain(transposed)
            .map(|plan| (self.cost(&plan), plan));
        let cheapest = costed.min_by(|a, b| a.0.total_cmp(&b.0));
        cheapest
            .expect("the largest tile always has room for its halo")
            .1
    }

    /// For each height of tile, the widest tiles that fit the cache, and narrower ones that might
    /// share out better among the threads.
    fn candidates(
        self,
        width: usize,
        height: usize,
        transposed: bool,
    ) -> impl Iterator<Item = Plan> {
        let downs = (1..=height.div_ceil(STRIPS).min(self.tile_rows))
            .filter_map(move |rows| self.axis(height, self.fewest_tiles(height, rows * STRIPS)?));
        downs.flat_map(move |down| {
            let rows = down.extent().div_ceil(STRIPS);
            let row_bytes = self.tile_bytes / (rows + 2);
            let room = (row_bytes / size_of::<u64>()).clamp(4 * self.depth, MOST_WIDTH);
            let fewest = self.fewest_tiles(width, room).into_iter();
            let counts = fewest.flat_map(move |fewest| fewest..fewest + self.threads);
            counts.filter_map(move |tiles| {
                let across = self.axis(width, tiles)?;
                let columns = across.extent().div_ceil(self.lanes).next_multiple_of(2);
                Some(Plan {
                    across,
                    down,
                    layout: Layout::new(self.lanes, columns, rows),
                    depth: self.depth,
                    transposed,
                })
            })
        })
    }

    fn axis(self, cells: usize, tiles: usize) -> Option<Axis> {
        Axis::new(cells, tiles, self.depth, self.boundary)
    }

    /// How many tiles, each with `room` for its own cells and a halo on both sides, cover `cells`.
    fn fewest_tiles(self, cells: usize, room: usize) -> Option<usize> {
        if cells <= room {
            return Some(1);
        }
        (room >= 4 * self.depth).then(|| cells.div_ceil(room - 2 * self.depth))
    }

    /// The work of the busiest thread in one generation.
    fn cost(self, plan: &Plan) -> f64 {
        let (rows, columns) = (plan.layout.rows as f64, plan.layout.columns as f64);
        // Each generation needs one more line of halo on both sides, and a line is copied twice:
        // into a mailbox and out of it.
        let exchanged = |axis: Axis| if axis.tiles > 1 { 4.0 } else { 0.0 };
        let tile = rows * (columns * STEP_A_VECTOR + START_A_ROW)
            + (2.0 + exchanged(plan.down)) * columns * COPY_A_VECTOR
            + exchanged(plan.across) * rows * COPY_A_WORD;
        let tiles = plan.across.tiles as u128 * plan.down.tiles as u128;
        let turns = tiles.div_ceil(self.threads as u128) as f64;
        turns * tile * if plan.transposed { TRANSPOSING } else { 1.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The plan for four lanes, as with AVX2, whatever this processor has.
    fn plan(width: usize, height: usize, threads: usize) -> Plan {
        plan_for(4, width, height, threads)
    }

    fn plan_for(lanes: usize, width: usize, height: usize, threads: usize) -> Plan {
        let tuning = Tuning::for_lanes(Tuning::current().level, lanes);
        let planner = Planner {
            lanes,
            depth: depth(width.saturating_mul(height) / threads, &tuning),
            tile_bytes: tuning.tile_bytes,
            tile_rows: tuning.tile_rows,
            boundary: Boundary::Dead,
            threads,
        };
        planner.cheapest(width, height)
    }

    /// The share of the cells stepped that are on the board.
    fn useful(width: usize, height: usize, threads: usize) -> f64 {
        let plan = plan(width, height, threads);
        let turns = plan.tiles().next_multiple_of(threads) as f64;
        let tile = plan.layout.width() * plan.layout.height();
        width as f64 * height as f64 / (turns * tile as f64)
    }

    #[test]
    fn a_board_that_fits_the_cache_is_one_exact_tile() {
        for side in [64, 256, 1024] {
            assert_eq!(
                (plan(side, side, 1).tiles(), useful(side, side, 1)),
                (1, 1.0)
            );
        }
    }

    #[test]
    fn little_work_is_wasted_on_any_shape_or_number_of_threads() {
        for (width, height) in [(4096, 4096), (4097, 4097), (100, 100_000), (100_000, 100)] {
            assert!(useful(width, height, 1) > 0.93, "{width} x {height}");
        }
        for threads in [2, 3, 16, 64] {
            assert!(useful(16384, 16384, threads) > 0.93, "{threads} threads");
            assert!(useful(4096, 4096, threads) > 0.8, "{threads} threads");
        }
    }

    #[test]
    fn tiles_fit_the_cache_and_large_boards_stay_under_their_memory_bound() {
        for side in [16384, 16385, 20000, 65536] {
            for (lanes, threads) in [4, 8]
                .into_iter()
                .flat_map(|lanes| [1, 2, 16, 64].map(|threads| (lanes, threads)))
            {
                let plan = plan_for(lanes, side, side, threads);
                let tile_bytes = Tuning::for_lanes(Tuning::current().level, lanes).tile_bytes;
                assert!(plan.layout.words() * 8 <= tile_bytes * 21 / 20);
                let words = plan.tile_words() + 2 * crate::dense::halo::mailbox_words(&plan);
                let bits = (plan.tiles() * words) as f64 * 64.0 / (side as f64).powi(2);
                assert!(
                    bits <= 1.3,
                    "{bits} bits a cell at {side} on {threads} threads"
                );
            }
        }
    }

    /// Otherwise the engines' tests would never reach the code that fills a halo's corners.
    #[cfg(feature = "knobs")]
    #[test]
    fn tiny_tiles_cut_a_small_board_both_ways() {
        for tuning in Tuning::at_every_level() {
            let plan = choose((290, 260), Boundary::Dead, 1, &tuning.tiny());
            assert!(plan.across.tiles > 2 && plan.down.tiles > 2, "{plan:?}");
        }
    }

    #[test]
    fn only_a_flat_board_is_transposed() {
        assert!(plan(100_000, 100, 1).transposed);
        assert!(!plan(100, 100_000, 1).transposed);
        assert!(!plan(4000, 4100, 1).transposed);
        for (width, height) in [(777, 333), (640, 360), (1920, 1080)] {
            assert!(!plan(width, height, 1).transposed);
        }
    }
}
