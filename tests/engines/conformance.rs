//! The conformance suite. Our engines decline nothing.

use life_engines::{EngineKind, GameOfLife};
use life_testkit::{Check, Suite};

use crate::{engines, subject};

/// A GPU takes a round trip for each board, and has the whole suite to itself in `tests/gpu`.
fn suite_for(kind: EngineKind, suite: Suite) -> Suite {
    if kind.name() == "gpu" {
        suite.quick()
    } else {
        suite
    }
}

fn every_engine_passes(suite: &Suite) {
    for kind in engines() {
        let report = suite_for(kind, suite.clone()).run(&subject(kind));
        report.assert_ok();
        assert_eq!(report.declined().count(), 0, "{report}");
        assert!(report.passed() > 0, "{report}");
    }
}

#[test]
fn every_engine_passes_on_every_small_board() {
    every_engine_passes(&Suite::new().only(Check::SmallBoards));
}

#[test]
fn every_engine_passes_every_other_check() {
    for &check in Check::all()
        .iter()
        .filter(|&&check| check != Check::SmallBoards)
    {
        every_engine_passes(&Suite::new().only(check));
    }
}

#[test]
#[ignore = "the thorough suite takes some seconds for each engine"]
fn every_engine_passes_the_thorough_suite() {
    every_engine_passes(&Suite::new().thorough().seed(1));
}

life_testkit::conformance!(game_of_life: GameOfLife, Suite::new().quick());
