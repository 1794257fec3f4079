//! `U64Grid`, `BitPacked` and `Parallel` at every SIMD level that this processor has, on several pools, and
//! with tiles small enough that small boards cross every seam.

use life_bitpacked::{BitPacked, U64Grid, step_row, step_rows};
use life_core::{Boundary, Engine, Generation, Grid, Rules};
use life_kernel::Tuning;
use life_parallel::Parallel;
use life_testkit::{Subject, Suite};
use rayon::{ThreadPool, ThreadPoolBuilder};

const THREADS: [usize; 4] = [1, 2, 3, 7];

fn pool(threads: usize) -> ThreadPool {
    ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .unwrap()
}

fn conforms<E: Engine + 'static>(suite: &Suite, tuning: Tuning) {
    println!("{tuning:?} on {} threads", rayon::current_num_threads());
    let subject = Subject::new(move |grid, rules| tuning.apply(|| E::from_grid(grid, rules)));
    let report = suite.run(&subject);
    report.assert_ok();
    assert_eq!(report.declined().count(), 0);
}

fn bitpacked_conforms(suite: &Suite) {
    for tuning in Tuning::at_every_level() {
        conforms::<BitPacked>(suite, tuning);
        conforms::<BitPacked>(suite, tuning.tiny());
    }
}

#[test]
fn bitpacked_conforms_at_every_level() {
    bitpacked_conforms(&Suite::new().quick());
}

#[test]
#[ignore = "slow: the whole suite, twice for each level"]
fn bitpacked_conforms_in_full_at_every_level() {
    bitpacked_conforms(&Suite::new());
}

#[test]
fn rows_of_words_conform_at_every_level() {
    for tuning in Tuning::at_every_level() {
        conforms::<U64Grid>(&Suite::new().quick(), tuning);
    }
}

/// Sizes on and beside every length of vector, and tall enough for a second band.
#[test]
fn any_run_of_rows_steps_as_the_plain_function_steps_them() {
    let widths = [
        1, 2, 63, 64, 65, 128, 129, 193, 256, 257, 449, 512, 513, 1100,
    ];
    let sizes =
        widths.map(|width| [1, 2, 3, 4, 5, 6, 7, 8, 9, 17, 135].map(|height| (width, height)));
    let rules = ["B3/S23", "B36/S23", "B2/S", "B3678/S34678", "B0148/S0258"];
    for (&(width, height), rule) in sizes.as_flattened().iter().zip(rules.iter().cycle()) {
        let (board, stride) = (Grid::soup(width, height, 3).unwrap(), width.div_ceil(64));
        for boundary in [Boundary::Dead, Boundary::Wrap] {
            let rules = rule.parse::<Rules>().unwrap().with_boundary(boundary);
            let mut expected = board.clone();
            expected.edit_words(|words| {
                let rows = words.chunks_mut(stride).enumerate();
                rows.for_each(|(y, row)| step_row(&board, rules, y, row));
            });
            for tuning in Tuning::at_every_level() {
                for (top, bottom) in [
                    (0, height),
                    (1, height),
                    (0, height - 1),
                    (height / 3, height / 2),
                ] {
                    let mut next = vec![u64::MAX; (bottom - top) * stride];
                    tuning.apply(|| step_rows(&board, rules, top, &mut next));
                    let is_right = next == expected.words()[top * stride..bottom * stride];
                    assert!(
                        is_right,
                        "{width} x {height}, {rules:?}, {top}..{bottom}, {tuning:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn parallel_conforms_on_every_pool() {
    for threads in THREADS {
        let tuning = Tuning::current().tiny();
        pool(threads).install(|| conforms::<Parallel>(&Suite::new().quick(), tuning));
    }
}

#[test]
fn parallel_follows_the_reference_at_every_level_on_every_pool() {
    let pools = THREADS.map(pool);
    for (width, height) in [(257, 255), (65, 700), (700, 65)] {
        for boundary in [Boundary::Dead, Boundary::Wrap] {
            let rules = Rules::CONWAY.with_boundary(boundary);
            let soup = Grid::soup(width, height, 5).unwrap();
            let expected = (0..41).fold(soup.clone(), |board, _| life_naive::step(&board, rules));
            for tuning in Tuning::at_every_level() {
                for pool in &pools {
                    let make = || tuning.tiny().apply(|| Parallel::from_grid(&soup, rules));
                    let mut life = pool.install(make).unwrap();
                    pool.install(|| life.advance(40));
                    // The last step is in another pool than the one that the board was cut for.
                    life.next_gen();
                    assert!(
                        life.to_grid().unwrap() == expected,
                        "{life:?}, {tuning:?}, {pool:?}"
                    );
                }
            }
        }
    }
}

/// With the tuning that users get, which cuts these boards into several tiles each way.
#[test]
fn full_size_tiles_agree_with_tiny_ones() {
    for (width, height) in [(5000, 4300), (100, 30_000), (30_000, 100)] {
        for boundary in [Boundary::Dead, Boundary::Wrap] {
            let rules = Rules::CONWAY.with_boundary(boundary);
            let soup = Grid::soup(width, height, 9).unwrap();
            let tiny = Tuning::current().tiny();
            let mut expected = tiny.apply(|| BitPacked::from_grid(&soup, rules)).unwrap();
            expected.advance(29);
            let found = pool(7).install(|| {
                let mut life = Parallel::from_grid(&soup, rules).unwrap();
                life.advance(29);
                life.to_grid().unwrap()
            });
            assert!(found == expected.to_grid().unwrap(), "{expected:?}");
        }
    }
}
