//! Generation 10^18, checked by stepping to the same place in the board's cycle.

use life_bitpacked::BitPacked;
use life_core::{Boundary, Engine, Generation, Grid, Rules};

use crate::{TINY_CAP, board_with, capped, gosper_gun};

const FAR: u64 = 1_000_000_000_000_000_000;

/// `settled` and `period` are checked, and need not be the least that hold.
#[track_caller]
fn check(board: &Grid, rules: Rules, settled: u64, period: u64) -> u64 {
    let mut stepped = BitPacked::from_grid(board, rules).unwrap();
    stepped.advance(settled + (FAR - settled) % period);
    let expected = stepped.to_grid().unwrap();
    stepped.advance(period);
    assert!(stepped.to_grid().unwrap() == expected, "that is no cycle");

    for cap in [usize::MAX, TINY_CAP] {
        let mut life = capped(board, rules, cap).unwrap();
        life.advance(FAR);
        assert!(life.to_grid().unwrap() == expected, "under a cap of {cap}");
    }
    expected.population()
}

#[test]
fn the_gun() {
    let board = board_with(&gosper_gun(), 494, 507, 1024, 1024);
    // 10^18 and 10^6 are the same phase of the cycle.
    assert_eq!(check(&board, Rules::CONWAY, 2011, 60), 383);
}

#[test]
fn a_soup_on_either_boundary() {
    let board = Grid::soup(256, 256, 1).unwrap();
    for boundary in [Boundary::Dead, Boundary::Wrap] {
        check(&board, Rules::CONWAY.with_boundary(boundary), 20_000, 30);
    }
}
