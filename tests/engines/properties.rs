//! The kit's properties, on every listed engine.
//!
//! They run on a pool of three threads, under a tuning that makes small boards do what only large
//! ones otherwise would: the dense board is cut into tiles with halos, threads share every step, and
//! `Auto` moves the board every few generations.

use std::collections::BTreeSet;
use std::sync::Mutex;

use life_engines::{AnyEngine, Engine, EngineKind, GameOfLife, Generation, RowParallel, U64Grid};
use life_kernel::Tuning;
use life_testkit::properties::Property;
use life_testkit::{Subject, Suite, strategies};
use proptest::test_runner::{Config as ProptestConfig, RngSeed};

use crate::{engines, source};

fn with_tiny_tiles_and_threads(test: impl FnOnce() + Send) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build();
    pool.unwrap()
        .install(|| Tuning::current().tiny().apply(test));
}

fn holds_for_every_engine(property: Property) {
    with_tiny_tiles_and_threads(|| {
        for kind in engines() {
            let subject = Subject::new_clonable(move |grid, rules| kind.from_grid(grid, rules));
            let passed = property.assert(&Suite::new(), subject.named(source(kind)));
            assert!(passed > 0, "{kind} declined `{property}`");
        }
    });
}

#[test]
fn any_calls_match_the_reference() {
    holds_for_every_engine(Property::AnyCallsMatchTheReference);
}

#[test]
fn the_other_properties_hold() {
    Property::all()[1..]
        .iter()
        .copied()
        .for_each(holds_for_every_engine);
}

/// What each engine says of itself after a call that steps: `(name, stepped_by, at_work)`.
static SEEN: Mutex<BTreeSet<[&str; 3]>> = Mutex::new(BTreeSet::new());

#[derive(Clone)]
struct Watched(AnyEngine);

impl Generation for Watched {
    life_core::forward_generation!(reads, edits: self => self.0);

    fn next_gen(&mut self) {
        self.advance(1);
    }

    fn advance(&mut self, generations: u64) {
        self.0.advance(generations);
        let state = [self.0.name(), self.0.stepped_by(), self.0.at_work()];
        SEEN.lock().unwrap().insert(state);
    }
}

/// Otherwise the properties would pass whatever those paths did.
#[test]
fn threads_and_moves_take_part() {
    with_tiny_tiles_and_threads(|| {
        for name in ["rows", "parallel", "auto"] {
            let kind: EngineKind = name.parse().unwrap();
            let subject =
                Subject::new_clonable(|grid, rules| kind.from_grid(grid, rules).map(Watched));
            Property::AnyCallsMatchTheReference.assert(&Suite::new(), subject);
        }
    });
    let seen = SEEN.lock().unwrap();
    for state in [
        ["rows", "u64", "rows"],
        ["rows", "rows", "rows"],
        ["parallel", "bitpacked", "parallel"],
        ["parallel", "parallel", "parallel"],
        ["auto", "auto", "parallel"],
        ["auto", "auto", "sparse"],
        ["auto", "auto", "hashlife"],
    ] {
        assert!(seen.contains(&state), "{state:?} is not among {seen:?}");
    }
}

proptest::proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_step_functions_agree(board in strategies::grid(200, 9), rules in strategies::rules()) {
        let (expected, found) = (life_naive::step(&board, rules), life_bitpacked::step(&board, rules));
        proptest::prop_assert!(found == expected, "expected {expected:?}, found {found:?}");
        proptest::prop_assert!(U64Grid::from_grid(&board, rules)?.grid() == &board);
        proptest::prop_assert!(RowParallel::from_grid(&board, rules)?.grid() == &board);
    }
}

// The one line that users write, with the tuning that users get.
life_testkit::properties!(game_of_life: GameOfLife);
