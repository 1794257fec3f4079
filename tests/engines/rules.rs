//! The four rules, stated here afresh so that they rest on neither the reference nor the kit.

use std::ops::RangeInclusive;

use life_engines::{Grid, Rules};

use crate::{after, engines};

const CENTRE: u32 = 1 << 4;

/// A 3 x 3 board, row after row from bit 0.
fn neighbourhood(bits: u32) -> Grid {
    Grid::from_fn(3, 3, |x, y| bits >> (y * 3 + x) & 1 == 1).unwrap()
}

/// Checks the centre of every neighbourhood of this kind, and returns how many there are.
fn centre_becomes(was_alive: bool, neighbours: RangeInclusive<u32>, lives: bool) -> usize {
    let matching = (0..512_u32)
        .filter(|bits| (bits & CENTRE != 0) == was_alive)
        .filter(|bits| neighbours.contains(&(bits & !CENTRE).count_ones()));
    let boards: Vec<Grid> = matching.map(neighbourhood).collect();
    for kind in engines() {
        for board in &boards {
            assert_eq!(
                after(kind, board, Rules::CONWAY, 1).get(1, 1),
                lives,
                "{kind} on {board:?}"
            );
        }
    }
    boards.len()
}

// The counts add up to all 512 neighbourhoods.

#[test]
fn a_live_cell_with_fewer_than_two_neighbours_dies() {
    assert_eq!(centre_becomes(true, 0..=1, false), 9);
}

#[test]
fn a_live_cell_with_two_or_three_neighbours_lives_on() {
    assert_eq!(centre_becomes(true, 2..=3, true), 84);
}

#[test]
fn a_live_cell_with_more_than_three_neighbours_dies() {
    assert_eq!(centre_becomes(true, 4..=8, false), 163);
}

#[test]
fn a_dead_cell_with_exactly_three_neighbours_is_born() {
    assert_eq!(centre_becomes(false, 3..=3, true), 56);
}

#[test]
fn every_other_dead_cell_stays_dead() {
    assert_eq!(
        centre_becomes(false, 0..=2, false) + centre_becomes(false, 4..=8, false),
        200
    );
}
