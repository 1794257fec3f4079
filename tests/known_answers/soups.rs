//! Soups of seed 1.

use life_engines::{Boundary, Grid, Rules};

use crate::{Work, assert_populations};

const TORUS: Rules = Rules::CONWAY.with_boundary(Boundary::Wrap);

fn assert_soup(width: usize, height: usize, rules: Rules, answers: &[(u64, u64)]) {
    let soup = Grid::soup(width, height, 1).unwrap();
    assert_populations(&soup, rules, Work::Chaotic, answers);
}

#[test]
fn torus_63_by_65() {
    assert_soup(63, 65, TORUS, &[(200, 308)]);
}

#[test]
#[ignore = "takes the reference seconds"]
fn square_256() {
    assert_soup(256, 256, Rules::CONWAY, &[(1000, 3039)]);
}

#[test]
#[ignore = "takes the reference seconds"]
fn high_life_777_by_333() {
    assert_soup(777, 333, "B36/S23".parse().unwrap(), &[(200, 19_837)]);
}

#[test]
fn square_1000() {
    assert_soup(1000, 1000, Rules::CONWAY, &[(200, 72_058)]);
}

#[test]
fn torus_1000() {
    assert_soup(1000, 1000, TORUS, &[(200, 72_322)]);
}

#[test]
#[ignore = "takes HashLife seconds"]
fn square_1024() {
    assert_soup(1024, 1024, Rules::CONWAY, &[(1000, 43_952)]);
}

#[test]
#[ignore = "steps 17 billion cells on each engine"]
fn square_4096() {
    assert_soup(4096, 4096, Rules::CONWAY, &[(1000, 718_631)]);
}

#[test]
#[ignore = "steps 300 billion cells on each engine"]
fn square_4096_to_ash() {
    assert_soup(4096, 4096, Rules::CONWAY, &[(20_000, 482_561)]);
}

#[test]
#[ignore = "takes hundreds of megabytes"]
fn square_16384() {
    assert_soup(16384, 16384, Rules::CONWAY, &[(100, 25_385_910)]);
}
