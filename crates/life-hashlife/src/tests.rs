//! The engine against the reference, and against answers that can be worked out by hand.

use life_core::{Boundary, Engine, Generation, Grid, Rules};
use life_naive::Naive;

use crate::HashLife;

const TORUS: Rules = Rules::CONWAY.with_boundary(Boundary::Wrap);

fn soup(width: usize, height: usize) -> Grid {
    Grid::soup(width, height, (width * 1000 + height) as u64).unwrap()
}

#[track_caller]
fn assert_same(life: &HashLife, naive: &Naive) {
    let expected = naive.to_grid().unwrap();
    assert!(
        life.to_grid().unwrap() == expected,
        "{life:?} has the wrong cells"
    );
    assert_eq!(life.population(), expected.population(), "{life:?}");
    assert_eq!(life.bounding_box(), expected.bounding_box(), "{life:?}");
}

#[track_caller]
fn check(board: &Grid, rules: Rules, cap: usize, jumps: &[u64]) {
    let mut life = HashLife::from_grid(board, rules).unwrap();
    life.set_memory_cap(cap);
    let mut naive = Naive::from_grid(board, rules).unwrap();
    for &jump in jumps {
        life.advance(jump);
        naive.advance(jump);
        assert_same(&life, &naive);
    }
}

#[test]
fn soups_are_exact_on_and_beside_every_seam() {
    let sizes = [
        (1, 1),
        (2, 3),
        (5, 70),
        (31, 33),
        (32, 32),
        (64, 64),
        (65, 63),
        (129, 16),
        (128, 2),
        (17, 260),
        (150, 140),
    ];
    for (width, height) in sizes {
        for rule in ["B3/S23", "B36/S125", "B013/S0234"] {
            for boundary in [Boundary::Dead, Boundary::Wrap] {
                let rules = rule.parse::<Rules>().unwrap().with_boundary(boundary);
                for cap in [0, 20_000, usize::MAX] {
                    check(&soup(width, height), rules, cap, &[0, 1, 16, 17, 131]);
                }
            }
        }
    }
    check(&soup(9, 9), TORUS, usize::MAX, &[5000]);
}
