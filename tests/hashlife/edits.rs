//! Edits between jumps, which must not be answered from what was remembered before them.

use life_core::{Boundary, Grid, Rules};

use crate::{Trio, board_with, gosper_gun};

#[test]
fn edits_between_jumps_take_effect() {
    let (width, height) = (210, 135);
    let start = board_with(&gosper_gun(), 20, 10, width, height);
    for boundary in [Boundary::Dead, Boundary::Wrap] {
        let mut trio = Trio::new(&start, Rules::CONWAY.with_boundary(boundary));
        let dice = Grid::soup(64, 60, 7).unwrap();
        for turn in 0..dice.height() {
            let roll = dice.row_words(turn)[0] as usize;
            let (x, y) = (roll % width, (roll >> 8) % height);
            let (left, top) = (x as i64 - 20, y as i64 - 20);
            trio.apply(&format!("edit {turn}"), |life| match turn % 4 {
                0 => life.set(x, y, !life.get(x, y)),
                1 => life.write_window(left, top, &Grid::soup(40, 40, turn as u64).unwrap()),
                2 => life.write_window(left, top, &Grid::new(90, 70).unwrap()),
                // Back to a board whose future is known, for the next edit to spoil.
                _ => life.write_window(0, 0, &start),
            });
            let jump = [1, 15, 64, 100, 1024][(roll >> 16) % 5];
            trio.apply(&format!("jump {turn}"), |life| life.advance(jump));
        }
    }
}
