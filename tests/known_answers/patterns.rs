//! Famous patterns.

use life_core::{Outcome, settle};
use life_engines::{Generation, Grid, Rules};

use crate::{Work, assert_populations, engines_for, load, updates};

const R_PENTOMINO: &str = ".OO\nOO.\n.O.";
const ACORN: &str = include_str!("../patterns/acorn.txt");
const DIEHARD: &str = "......O.\nOO......\n.O...OOO";
const GOSPER_GUN: &str = include_str!("../patterns/gun.txt");

/// With the pattern's middle cell on the board's, as Golly has it.
fn centred(picture: &str, side: usize) -> Grid {
    let (mut board, pattern) = (
        Grid::new(side, side).unwrap(),
        picture.parse::<Grid>().unwrap(),
    );
    let corner = |length: usize| (side / 2 - length / 2) as i64;
    board.paste(corner(pattern.width()), corner(pattern.height()), &pattern);
    board
}

fn assert_pattern(board: &Grid, answers: &[(u64, u64)]) {
    assert_populations(board, Rules::CONWAY, Work::Regular, answers);
}

fn assert_settles(board: &Grid, at: u64, period: u64) {
    for kind in engines_for(Work::Regular(updates(board, at))) {
        let mut life = load(kind, board, Rules::CONWAY);
        let mut advanced = life.clone();
        advanced.advance(at);
        let outcome = settle(&mut life, 10 * at).unwrap();
        assert_eq!(outcome, Outcome::Settled { at, period }, "{kind}");
        assert_eq!(life.generation(), at, "{kind}");
        assert_eq!(
            life.to_grid().unwrap(),
            advanced.to_grid().unwrap(),
            "{kind}"
        );
    }
}

#[test]
fn r_pentomino_leaves_116_cells() {
    assert_pattern(&centred(R_PENTOMINO, 1024), &[(1103, 116)]);
}

#[test]
fn r_pentomino_within_walls_settles_at_1145() {
    let board = centred(R_PENTOMINO, 64);
    assert_pattern(&board, &[(1145, 121)]);
    assert_settles(&board, 1145, 2);
}

#[test]
fn gosper_gun_against_a_wall_settles_at_2011() {
    assert_settles(&centred(GOSPER_GUN, 1024), 2011, 60);
}

#[test]
#[ignore = "with `--release`, a million million updates on each dense engine"]
fn gosper_gun_after_a_million_generations() {
    assert_pattern(&centred(GOSPER_GUN, 1024), &[(1_000_000, 383)]);
}

/// The published figure is for the open plane, and this board is just wide enough for the gliders.
#[test]
fn acorn_leaves_633_cells() {
    assert_pattern(&centred(ACORN, 2600), &[(5206, 633)]);
}

#[test]
fn diehard_dies_at_130() {
    let board = centred(DIEHARD, 64);
    assert_pattern(&board, &[(130, 0)]);
    assert_settles(&board, 130, 1);
}

/// The example of Advent of Code 2015, day 18.
#[test]
fn advent_of_code_lights() {
    let lights = ".#.#.#\n...##.\n#....#\n..#...\n#.#..#\n####.."
        .parse()
        .unwrap();
    assert_pattern(&lights, &[(0, 15), (1, 11), (2, 8), (3, 4), (4, 4)]);
}
