//! Things that hit the edge in the middle of one long jump.

use life_core::{Boundary, Grid, Rules};

use crate::{Trio, board_with, gosper_gun};

/// The pattern in its eight orientations.
fn turns(pattern: &str) -> Vec<Grid> {
    let mut rows = pattern.parse::<Grid>().unwrap().to_rows();
    let mut turns = Vec::new();
    for _ in 0..4 {
        rows.reverse();
        turns.push(Grid::from_rows(&rows).unwrap());
        let column = |x: usize| rows.iter().map(|row| row[x]).collect();
        rows = (0..rows[0].len()).map(column).collect();
        turns.push(Grid::from_rows(&rows).unwrap());
    }
    turns
}

#[test]
fn spaceships_hit_every_edge_wherever_it_cuts_a_leaf() {
    let ships = [turns(".O.\n..O\nOOO"), turns(".O..O\nO....\nO...O\nOOOO.")].concat();
    for extra in 0..=33 {
        let (width, height) = (112 + extra, 145 - extra);
        for (number, ship) in ships.iter().enumerate() {
            let board = board_with(ship, 50 + number, 60, width, height);
            let what = format!("ship {number}");
            Trio::new(&board, Rules::CONWAY).apply(&what, |life| life.advance(512));
        }
    }
}

#[test]
fn a_gun_fires_at_the_edge() {
    for (width, height) in [
        (36, 9),
        (40, 300),
        (300, 41),
        (255, 257),
        (256, 256),
        (513, 300),
    ] {
        for boundary in [Boundary::Dead, Boundary::Wrap] {
            let board = board_with(
                &gosper_gun(),
                (width - 36) / 2,
                (height - 9) / 2,
                width,
                height,
            );
            let mut trio = Trio::new(&board, Rules::CONWAY.with_boundary(boundary));
            for jump in [4096, 3001] {
                trio.apply("the gun", |life| life.advance(jump));
            }
        }
    }
}

/// Under this rule a single wrong cell spreads at the speed of light, and never heals.
#[test]
fn a_replicator_feels_every_edge_in_every_generation() {
    for (width, height) in [(300, 270), (257, 511), (1100, 3)] {
        for boundary in [Boundary::Dead, Boundary::Wrap] {
            let rules = "B1357/S1357"
                .parse::<Rules>()
                .unwrap()
                .with_boundary(boundary);
            let board = board_with(&"OO\n.O".parse().unwrap(), 100, 1, width, height);
            Trio::new(&board, rules).apply("the replicator", |life| life.advance(1000));
        }
    }
}
