//! When a board settles.

use std::collections::HashMap;

use life_core::{Boundary, Engine, ErrorKind, Generation, Grid, Outcome, Rules, settle};
use life_naive::Naive;

use crate::engines::Scripted;

/// The first recurring generation and the period, by remembering every board.
fn by_memory(mut board: Grid, rules: Rules) -> (u64, u64, Grid) {
    let mut seen = HashMap::new();
    loop {
        let generation = seen.len() as u64;
        if let Some(at) = seen.insert(board.clone(), generation) {
            return (at, generation - at, board);
        }
        board = life_naive::step(&board, rules);
    }
}

#[test]
fn soups_settle_when_a_record_of_every_board_says_so() {
    let torus = Rules::CONWAY.with_boundary(Boundary::Wrap);
    let strobe = "B01/S2".parse().unwrap();
    for (rules, width, height) in [(Rules::CONWAY, 12, 9), (torus, 8, 7), (strobe, 4, 4)] {
        for seed in 0..60 {
            let soup = Grid::soup(width, height, seed).unwrap();
            let mut life = Naive::from_grid(&soup, rules).unwrap();
            let (at, period, board) = by_memory(soup, rules);
            let outcome = settle(&mut life, u64::MAX).unwrap();
            assert_eq!(outcome, Outcome::Settled { at, period }, "{rules:?} {seed}");
            assert_eq!(life.to_grid().unwrap(), board);
        }
    }
}

#[test]
fn a_repeat_is_found_if_and_only_if_it_shows_within_the_limit() {
    for at in (0..45).chain([75, 76, 77, 200]) {
        for period in [1, 2, 3, 15, 16, 17, 24, 25, 37, 100] {
            let shows = at + period;
            for limit in [0, 1, at, shows - 1, shows, shows + 1, 2 * shows, u64::MAX] {
                let mut life = Scripted::new(at, period);
                let found = (settle(&mut life, limit).unwrap(), life.generation);
                let expected = if shows <= limit {
                    (Outcome::Settled { at, period }, at)
                } else {
                    (Outcome::Unsettled, limit)
                };
                assert_eq!(found, expected, "at {at}, period {period}, limit {limit}");
            }
        }
    }
}

#[test]
fn a_board_with_no_cells_is_still() {
    for (width, height) in [(0, 0), (0, usize::MAX), (usize::MAX, 0)] {
        let mut life = Naive::empty(width, height, Rules::CONWAY).unwrap();
        let outcome = settle(&mut life, 5).unwrap();
        assert_eq!(outcome, Outcome::Settled { at: 0, period: 1 });
    }
}

#[test]
fn a_change_is_seen_on_either_side_of_every_window_seam() {
    for (width, height) in [(1024, 64), (1025, 64), (1024, 65), (2100, 130)] {
        let corners = [(0, 0), (width - 1, height - 1)];
        for x in [1, 63, 64, 1022, 1023, 1024, 2047, 2048, width - 1] {
            for y in [1, 62, 63, 64, 127, 128, height - 1] {
                if x >= width || y >= height || (x, y) == corners[1] {
                    continue;
                }
                for fixed in [&corners[..], &[]] {
                    let mut life = Scripted::new(0, 2).placed((width, height), (x, y), fixed);
                    let outcome = settle(&mut life, 9).unwrap();
                    let case = format!("({x}, {y}) of {width} x {height}");
                    assert_eq!(outcome, Outcome::Settled { at: 0, period: 2 }, "{case}");
                }
            }
        }
    }
}

#[test]
fn a_huge_board_costs_no_more_than_its_live_part() {
    let side = i64::MAX as usize;
    let mut life = Scripted::new(100, 7).placed((side, side), (side - 64, side - 1), &[]);
    let outcome = settle(&mut life, u64::MAX).unwrap();
    assert_eq!(outcome, Outcome::Settled { at: 100, period: 7 });
    assert!(life.meter.cells_read.get() < 1 << 25);
}

#[test]
fn islands_far_apart_are_compared_without_reading_the_sea() {
    let (side, last) = (1 << 20, (1 << 20) - 1);
    let fixed = [
        (0, 5),
        (last, 0),
        (last, last),
        (9, 70_000),
        (300_000, 70_001),
    ];
    // The cycle has states of equal population, which only their cells tell apart.
    let mut life = Scripted::new(21, 6).placed((side, side), (300_500, 70_010), &fixed);
    let outcome = settle(&mut life, u64::MAX).unwrap();
    assert_eq!(outcome, Outcome::Settled { at: 21, period: 6 });
    assert_eq!(life.population(), 5 + 3);
    assert!(life.meter.cells_read.get() < 1 << 28);
}

#[test]
fn life_beyond_the_reach_of_a_window_is_an_error() {
    let (side, far) = (usize::MAX, i64::MAX as usize + 1);
    for counter in [(far, 0), (0, far)] {
        let mut life = Scripted::new(3, 2).placed((side, side), counter, &[]);
        let error = settle(&mut life, 100).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported);
    }
}

#[test]
fn the_search_takes_few_steps_few_reads_and_few_copies() {
    for at in [500, 1000, 1261, 1262, 2011, 5000] {
        for period in [1, 2, 60] {
            let corners = [(0, 0), (1023, 1023)];
            let mut life = Scripted::new(at, period).placed((1024, 1024), (500, 500), &corners);
            let meter = life.meter.clone();
            let outcome = settle(&mut life, u64::MAX).unwrap();
            assert_eq!(outcome, Outcome::Settled { at, period });
            let (steps, boards) = (meter.steps.get(), meter.cells_read.get() >> 20);
            assert!(steps <= 3 * at, "{steps} steps to {at}, period {period}");
            assert!(boards <= 40, "{boards} boards read, to {at}");
            assert!(meter.most_copies.get() <= 5);
        }
    }
}

#[test]
fn a_long_period_takes_few_steps_too() {
    for (at, period) in [(0, 4096), (1, 3000), (3000, 3000)] {
        let mut life = Scripted::new(at, period);
        let outcome = settle(&mut life, u64::MAX).unwrap();
        assert_eq!(outcome, Outcome::Settled { at, period });
        let steps = life.meter.steps.get();
        assert!(steps <= 9 * (at + period), "{steps} for {at}, {period}");
    }
}

#[test]
fn a_failed_back_end_is_an_error_whenever_it_fails() {
    let mut sound = Scripted::new(50, 3);
    settle(&mut sound, 1000).unwrap();
    for steps in 0..=sound.meter.steps.get() {
        let mut life = Scripted::new(50, 3);
        life.meter.fails_after.set(Some(steps));
        let error = settle(&mut life, 1000).unwrap_err();
        assert_eq!(error.to_string(), "device lost");
    }
}
