//! Jumps against the reference, on boards small enough for it.

use life_core::{Boundary, Engine, Generation, Grid, Rules};
use life_kernel::Tuning;
use life_naive::Naive;

use crate::{TORUS, assert_same, empty, load, soup};

/// On and beside the sides of a leaf and of the next few levels, thin and square.
const SIZES: [(usize, usize); 12] = [
    (1, 1),
    (2, 3),
    (1, 70),
    (31, 33),
    (32, 32),
    (64, 64),
    (65, 47),
    (127, 5),
    (128, 2),
    (4, 129),
    (7, 300),
    (520, 3),
];

/// Runs the board with no cap, a small one and none to speak of.
#[track_caller]
fn check(board: &Grid, rules: Rules, jumps: &[u64]) {
    let mut naive = Naive::from_grid(board, rules).unwrap();
    let mut engines = [usize::MAX, 20_000, 0].map(|cap| {
        let mut life = load(board, rules);
        life.set_memory_cap(cap);
        life
    });
    for &jump in jumps {
        naive.advance(jump);
        for life in &mut engines {
            life.advance(jump);
            assert_same(life, &naive);
        }
    }
}

fn check_sizes(boundary: Boundary) {
    // The second rule never calms down, and the third fills empty space.
    for rule in ["B3/S23", "B1357/S02468", "B013/S0234"] {
        let rules = rule.parse::<Rules>().unwrap().with_boundary(boundary);
        for (width, height) in SIZES {
            check(&soup(width, height), rules, &[0, 1, 16, 17, 75]);
        }
    }
}

#[test]
fn soups_are_exact_on_a_dead_boundary() {
    check_sizes(Boundary::Dead);
}

#[test]
fn soups_are_exact_on_a_torus() {
    check_sizes(Boundary::Wrap);
}

#[test]
fn squares_away_from_the_edge_are_exact() {
    check(&soup(200, 197), Rules::CONWAY, &[32, 3]);
}

#[test]
fn empty_space_comes_to_life_under_b0() {
    for boundary in [Boundary::Dead, Boundary::Wrap] {
        let rules = "B03/S23".parse::<Rules>().unwrap().with_boundary(boundary);
        check(&Grid::new(200, 130).unwrap(), rules, &[1, 17]);
    }
}

#[test]
fn a_board_that_repeats_ends_in_the_right_phase() {
    let mut board = Grid::new(9, 7).unwrap();
    board.paste(0, 0, &crate::glider());
    check(&board, TORUS, &[5003, 252, 1]);
}

#[test]
fn every_instruction_set_agrees() {
    for rule in ["B3/S23", "B36/S125"] {
        let (board, rules) = (soup(70, 50), rule.parse().unwrap());
        let mut naive = Naive::from_grid(&board, rules).unwrap();
        naive.advance(20);
        for tuning in Tuning::at_every_level() {
            let mut life = tuning.apply(|| load(&board, rules));
            life.advance(19);
            life.next_gen();
            assert_same(&life, &naive);
        }
    }
}

#[test]
fn a_board_without_cells_has_nothing_to_do() {
    for boundary in [Boundary::Dead, Boundary::Wrap] {
        let rules = "B0/S".parse::<Rules>().unwrap().with_boundary(boundary);
        for (width, height) in [(0, 0), (0, usize::MAX), (usize::MAX, 0)] {
            let mut life = empty(width, height, rules);
            life.write_window(0, 0, &soup(3, 3));
            life.advance(u64::MAX);
            assert_eq!((life.population(), life.work()), (0, 0));
            assert_eq!(life.to_grid().unwrap(), Grid::new(width, height).unwrap());
        }
    }
}
