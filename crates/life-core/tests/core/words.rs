//! Grids 64 cells at a time.

use life_core::Grid;

use crate::{WIDTHS, cell, corners, picture, soup};

#[test]
fn bit_zero_is_the_leftmost_cell() {
    let grid = Grid::from_live_cells(70, 2, [(0, 1), (3, 1), (65, 1)]).unwrap();
    assert_eq!(
        [grid.row_words(0), grid.row_words(1)],
        [[0, 0], [0b1001, 0b10]]
    );
}

#[test]
fn bits_past_the_width_are_dropped() {
    for width in WIDTHS {
        let mut grid = Grid::new(width, 3).unwrap();
        grid.set_row_words(1, 0, &[u64::MAX; 9]);
        assert_eq!(grid, Grid::from_fn(width, 3, |_, y| y == 1).unwrap());
    }
}

#[test]
fn a_row_keeps_the_cells_that_the_words_do_not_reach() {
    let mut grid = Grid::from_fn(130, 1, |_, _| true).unwrap();
    grid.set_row_words(0, 0, &[5]);
    assert_eq!(grid.row_words(0), [5, u64::MAX, 0b11]);
    grid.set_row_words(0, 1, &[6, 0b110, 7]);
    assert_eq!(grid.row_words(0), [5, 6, 0b10]);
    grid.set_row_words(0, 9, &[0]);
    assert_eq!(grid.row_words(0), [5, 6, 0b10]);
}

#[test]
fn a_row_with_no_columns_has_no_words() {
    let mut grid = Grid::new(0, 2).unwrap();
    grid.set_row_words(1, 0, &[1]);
    grid.set_word(0, 1, 1, 1);
    assert_eq!((grid.row_words(1), grid.get_word(0, 1)), (&[][..], 0));
}

#[test]
#[should_panic = "row 1 is outside the 2 x 1 board"]
fn reading_a_row_past_the_last_panics() {
    picture("..").row_words(1);
}

#[test]
#[should_panic = "row 1 is outside the 2 x 1 board"]
fn writing_a_row_past_the_last_panics() {
    picture("..").set_row_words(1, 0, &[0]);
}

#[test]
fn a_word_is_read_from_anywhere() {
    for grid in WIDTHS.map(|width| soup(width, 4)) {
        for (x, y) in corners() {
            let alive = |&bit: &i128| cell(&grid, i128::from(x) + bit, y.into()) == Some(true);
            let expected: u64 = (0..64).filter(alive).map(|bit| 1 << bit).sum();
            assert_eq!(grid.get_word(x, y), expected, "({x}, {y})");
        }
    }
}

#[test]
fn a_word_is_written_anywhere_through_its_mask() {
    let cells = 0xdead_beef_0bad_f00d;
    for before in WIDTHS.map(|width| soup(width, 4)) {
        for mask in [0, u64::MAX, 0x8f0f_3355_aacc_f0f1] {
            for (left, top) in corners() {
                let expected = Grid::from_fn(before.width(), 4, |x, y| {
                    match x as i128 - i128::from(left) {
                        bit @ 0..64 if y as i64 == top && (mask >> bit) & 1 == 1 => {
                            (cells >> bit) & 1 == 1
                        }
                        _ => before.get(x, y),
                    }
                });
                let mut found = before.clone();
                found.set_word(left, top, cells, mask);
                assert_eq!(found, expected.unwrap(), "({left}, {top})");
            }
        }
    }
}

#[test]
fn edited_words_are_cut_to_the_width() {
    for width in WIDTHS {
        let mut grid = Grid::new(width, 3).unwrap();
        grid.edit_words(|words| words.fill(u64::MAX));
        assert_eq!(grid, Grid::from_fn(width, 3, |_, _| true).unwrap());
    }
}
