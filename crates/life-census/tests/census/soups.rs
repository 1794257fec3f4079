use std::collections::BTreeMap;

use life_census::{Census, CensusOptions, Space, census, identify};
use life_core::{Boundary, Engine, ErrorKind, Generation, Grid, Outcome, Rules, settle};
use life_naive::Naive;
use life_sparse::Sparse;

fn counted(options: &CensusOptions, first: u64, count: u64) -> Census {
    census(options, first, count, |_| true).unwrap()
}

fn is_ship(code: &str) -> bool {
    code.starts_with("xq") || code.starts_with("torus_q")
}

fn rows(census: Census) -> BTreeMap<String, (u64, u64)> {
    let rows = census.counts.into_iter();
    rows.map(|row| (row.apgcode, (row.count, row.first_seed)))
        .collect()
}

#[test]
fn with_no_spaceship_left_the_lifespan_is_the_first_generation_that_recurs() {
    let mut kinds = BTreeMap::new();
    for rule in [
        "B3/S23",
        "B36/S125",
        "B3678/S34678",
        "B3/S12345",
        "B0123478/S34678",
        "B34/S34",
    ] {
        for seed in 0..120 {
            let boundary = if seed % 2 == 0 {
                Boundary::Dead
            } else {
                Boundary::Wrap
            };
            let rules = rule.parse::<Rules>().unwrap().with_boundary(boundary);
            let most = if rule == "B34/S34" { 5 } else { 15 };
            let soup = Grid::soup(
                seed as usize / 2 % most,
                seed as usize * 7 % (most - 1) + 1,
                seed,
            )
            .unwrap();
            let mut reference = Naive::from_grid(&soup, rules).unwrap();
            let mut life = Sparse::from_grid(&soup, rules).unwrap();
            let Outcome::Settled { at, period } = settle(&mut reference, 100_000).unwrap() else {
                panic!("{rule}, seed {seed}");
            };
            let found = identify(&mut life, rules, Space::Bounded, None, |_| true).unwrap();
            assert_eq!(found.lifespan, Some(at), "{rule}, seed {seed}");
            assert_eq!(life.to_grid().unwrap(), reference.to_grid().unwrap());
            if !found
                .objects
                .iter()
                .any(|(object, _)| is_ship(object.apgcode()))
            {
                assert_eq!(
                    found.period_of_objects(),
                    Some(period),
                    "{rule}, seed {seed}"
                );
            }
            let again = identify(&mut life, rules, Space::Bounded, None, |_| true).unwrap();
            if let Some((whole, (dx, dy))) = again.whole.zip(again.shift) {
                assert!(
                    dx.abs().max(dy.abs()) as u64 <= whole.period(),
                    "faster than light"
                );
            }
            kinds.extend(
                found
                    .objects
                    .iter()
                    .map(|(object, _)| (object.apgcode()[..2].to_owned(), ())),
            );
        }
    }
    assert!(
        ["xs", "xp", "wa", "to"]
            .iter()
            .all(|&start| kinds.contains_key(start))
    );
}

#[test]
fn a_census_is_the_sum_of_what_each_soup_is() {
    for (rule, boundary, board) in [
        ("B3/S23", Boundary::Dead, None),
        ("B36/S23", Boundary::Dead, None),
        ("B3678/S34678", Boundary::Dead, None),
        ("B3/S23", Boundary::Dead, Some((21, 18))),
        ("B3/S23", Boundary::Wrap, Some((24, 24))),
    ] {
        let mut options = CensusOptions::new(16, 15);
        options.rules = rule.parse::<Rules>().unwrap().with_boundary(boundary);
        (options.board, options.density) = (board, 0.4);
        let (width, height) = board.unwrap_or((1 << 30, 1 << 30));
        let space = board.map_or(Space::Plane, |_| Space::Bounded);
        let mut expected = BTreeMap::new();
        for seed in 5..205 {
            let mut life = Sparse::empty(width, height, options.rules).unwrap();
            let soup = Grid::soup_with_density(16, 15, seed, 0.4).unwrap();
            life.write_window(width as i64 / 2 - 8, height as i64 / 2 - 7, &soup);
            let found = identify(&mut life, options.rules, space, None, |_| true).unwrap();
            assert!(found.lifespan.is_some(), "{rule}, seed {seed}");
            for (object, count) in found.objects {
                expected
                    .entry(object.apgcode().to_owned())
                    .or_insert((0, seed))
                    .0 += count;
            }
        }
        for threads in [1, 2] {
            options.threads = threads;
            assert_eq!(
                rows(counted(&options, 5, 200)),
                expected,
                "{rule} {boundary} {board:?}"
            );
        }
    }
}

#[test]
fn the_shares_are_those_that_catagolue_publishes() {
    let found = rows(counted(&CensusOptions::new(16, 16), 1, 3000));
    let all = found.values().map(|row| row.0).sum::<u64>() as f64;
    for (code, share) in [
        ("xs4_33", 0.3089),
        ("xp2_7", 0.2868),
        ("xs6_696", 0.1637),
        ("xq4_153", 0.0878),
    ] {
        assert!(
            (found[code].0 as f64 / all / share - 1.0).abs() < 0.04,
            "{code}"
        );
    }
    // The population of this soup's pulsar repeats every three generations.
    assert_eq!(
        found["xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"].1,
        866
    );
    assert!(!found.contains_key("unsettled"));
}

#[test]
fn a_soup_that_does_not_settle_is_counted_with_its_seed() {
    // It makes a switch engine.
    let found = rows(counted(&CensusOptions::new(16, 16), 69_816, 3));
    assert_eq!(found["unsettled"], (1, 69_817));
}

#[test]
fn a_stopped_census_has_the_counts_of_the_first_seeds() {
    let options = CensusOptions::new(8, 8);
    let stopped = census(&options, 7, u64::MAX - 7, |done| done < 200).unwrap();
    assert!(stopped.soups >= 200);
    assert_eq!(counted(&options, 7, stopped.soups), stopped);
}

#[test]
fn soups_that_cannot_be_made_are_refused() {
    let with = |change: fn(&mut CensusOptions)| {
        let mut options = CensusOptions::new(8, 8);
        change(&mut options);
        census(&options, u64::MAX - 1, 2, |_| true)
            .map(|found| found.soups)
            .map_err(|error| error.cause.kind())
    };
    assert_eq!(with(|_| {}), Ok(2));
    assert_eq!(with(|it| it.density = 2.0), Err(ErrorKind::InvalidBoard));
    assert_eq!(
        with(|it| it.board = Some((7, 9))),
        Err(ErrorKind::InvalidBoard)
    );
    assert_eq!(
        with(|it| it.rules = "B0/S".parse().unwrap()),
        Err(ErrorKind::Unsupported)
    );
    assert_eq!(
        with(|it| it.soup = (1 << 30, 1 << 30)),
        Err(ErrorKind::TooLarge)
    );
    assert!(census(&CensusOptions::new(8, 8), u64::MAX, 2, |_| true).is_err());
}
