//! `BitPacked` and `Parallel` at every SIMD level that this processor has, on several pools, and
//! with tiles small enough that small boards cross every seam.

use life_bitpacked::BitPacked;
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
