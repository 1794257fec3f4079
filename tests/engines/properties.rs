//! The kit's properties, on seeded random boards, rules and windows.

use life_testkit::{properties, strategies};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{engines, subject};

/// Past two words across, and past one tile down.
const WIDTH: usize = 140;
const HEIGHT: usize = 70;

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_engine_matches_the_reference(
        board in strategies::grid(WIDTH, HEIGHT),
        rules in strategies::rules(),
    ) {
        for kind in engines() {
            properties::matches_the_reference(&subject(kind), &board, rules, 10).map_err(by(kind))?;
        }
    }

    #[test]
    fn advance_can_be_split(
        board in strategies::grid(WIDTH, HEIGHT),
        rules in strategies::rules(),
        (first, second) in (0..20_u32, 0..20_u32),
    ) {
        for kind in engines() {
            properties::advance_can_be_split(&subject(kind), &board, rules, first, second)
                .map_err(by(kind))?;
        }
    }

    #[test]
    fn mirror_images_agree(board in strategies::grid(WIDTH, HEIGHT), rules in strategies::rules()) {
        for kind in engines() {
            properties::mirror_images_agree(&subject(kind), &board, rules, 5).map_err(by(kind))?;
        }
    }

    #[test]
    fn a_torus_has_no_edge(
        board in strategies::grid(WIDTH, HEIGHT),
        rules in strategies::rules(),
        shift in (0..WIDTH, 0..HEIGHT),
    ) {
        for kind in engines() {
            properties::a_torus_has_no_edge(&subject(kind), &board, rules, shift, 5)
                .map_err(by(kind))?;
        }
    }

    #[test]
    fn windows_are_clipped(
        board in strategies::grid(WIDTH, HEIGHT),
        rules in strategies::rules(),
        (left, top, cells) in strategies::window(WIDTH, HEIGHT),
    ) {
        for kind in engines() {
            properties::windows_are_clipped(&subject(kind), &board, rules, (left, top, &cells))
                .map_err(by(kind))?;
        }
    }
}

/// Names the engine, and makes a failure of a rejection: ours decline nothing.
fn by(kind: life_engines::EngineKind) -> impl Fn(TestCaseError) -> TestCaseError {
    move |error| TestCaseError::fail(format!("{kind}: {error}"))
}
