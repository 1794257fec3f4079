//! Grids and rectangles as values.

use std::collections::HashSet;

use life_core::{ErrorKind, Grid, Rect};

use crate::{WIDTHS, assert_refused, corners, pasted, picture, soup};

#[test]
fn setting_a_cell_changes_that_cell_alone() {
    for width in WIDTHS {
        let mut grid = Grid::new(width, 3).unwrap();
        assert_eq!(
            (grid.width(), grid.height(), grid.population()),
            (width, 3, 0)
        );
        for (x, y) in (0..width).flat_map(|x| [0, 1, 2].map(|y| (x, y))) {
            for alive in [true, true, false, false] {
                grid.set(x, y, alive);
                assert_eq!((grid.get(x, y), grid.population()), (alive, alive.into()));
                let only = alive.then(|| Rect::new(x..x + 1, y..y + 1));
                assert_eq!(grid.bounding_box(), only);
            }
        }
    }
}

#[test]
#[should_panic = "cell (3, 0) is outside the 3 x 2 board"]
fn the_padding_of_a_row_is_out_of_reach() {
    soup(3, 2).get(3, 0);
}

#[test]
#[should_panic = "cell (0, 2) is outside the 3 x 2 board"]
fn setting_below_the_last_row_panics() {
    soup(3, 2).set(0, 2, true);
}

#[test]
fn a_size_that_overflows_or_cannot_be_allocated_is_an_error() {
    let max = usize::MAX;
    for (width, height) in [
        (max, max),
        (max, 64),
        (65, max),
        (1, max),
        (max, 1),
        (max / 4, 8),
    ] {
        let cause = format!("{width} x {height} board is too large");
        assert_refused(Grid::new(width, height), ErrorKind::TooLarge, &cause);
        assert_refused(Grid::soup(width, height, 1), ErrorKind::TooLarge, &cause);
        let unasked = Grid::from_fn(width, height, |_, _| unreachable!());
        assert_refused(unasked, ErrorKind::TooLarge, &cause);
        assert_refused(
            Grid::from_live_cells(width, height, []),
            ErrorKind::TooLarge,
            &cause,
        );
    }
}

#[test]
fn a_grid_with_no_cells_may_have_any_other_side() {
    for (width, height) in [(0, 0), (0, usize::MAX), (usize::MAX, 0)] {
        let mut grid = soup(width, height);
        grid.paste(0, 0, &picture("O"));
        assert_eq!(grid, Grid::from_fn(width, height, |_, _| true).unwrap());
        assert_eq!(grid, Grid::from_bytes(width, height, &[]).unwrap());
        assert_eq!((grid.width(), grid.height()), (width, height));
        assert_eq!((grid.population(), grid.bounding_box()), (0, None));
        assert_eq!((grid.live_cells().count(), grid.to_bytes().len()), (0, 0));
        assert_eq!(grid.to_string(), "");
    }
    assert_eq!(Grid::default(), Grid::new(0, 0).unwrap());
}

#[test]
fn equality_and_hashing_follow_size_and_cells() {
    let mut cleared = soup(3, 2);
    cleared.clear();
    let same = [cleared, picture("...\n..."), Grid::new(3, 2).unwrap()];
    assert_eq!(HashSet::from(same).len(), 1);
    let different = ["..", "...", ".\n.", "O.", ".O"].map(picture);
    assert_eq!(HashSet::from(different).len(), 5);
}

#[test]
fn the_bounding_box_spans_words_and_rows() {
    let grid = Grid::from_live_cells(200, 9, [(130, 2), (70, 4), (135, 4), (75, 4), (100, 7)]);
    assert_eq!(grid.unwrap().bounding_box(), Some(Rect::new(70..136, 2..8)));
}

#[test]
fn pasting_copies_dead_cells_too_and_drops_what_overhangs() {
    for (width, from_width) in WIDTHS.into_iter().flat_map(|a| WIDTHS.map(|b| (a, b))) {
        let (onto, from) = (soup(width, 4), Grid::soup(from_width, 3, 8).unwrap());
        for (left, top) in corners() {
            let mut found = onto.clone();
            found.paste(left, top, &from);
            assert_eq!(
                found,
                pasted(&onto, left.into(), top.into(), &from),
                "({left}, {top})"
            );
        }
    }
}

#[test]
fn overlap_is_the_part_of_the_board_that_a_window_covers() {
    let window = soup(4, 3);
    assert_eq!(window.overlap(1, 2, 10, 8), Some(Rect::new(1..5, 2..5)));
    assert_eq!(window.overlap(-3, 7, 10, 8), Some(Rect::new(0..1, 7..8)));
    assert_eq!(window.overlap(-1, -1, 2, 1), Some(Rect::new(0..2, 0..1)));
    for (left, top) in [(-4, 0), (10, 0), (0, -3), (0, 8), (i64::MIN, i64::MAX)] {
        assert_eq!(window.overlap(left, top, 10, 8), None);
    }
}

#[test]
fn a_rectangle_is_its_columns_and_rows() {
    let rect = Rect::new(2..5, 10..17);
    assert_eq!(
        (rect.left, rect.top, rect.width, rect.height),
        (2, 10, 3, 7)
    );
    assert_eq!((rect.columns(), rect.rows()), (2..5, 10..17));
    let other = Rect::new(4..9, 1..3);
    assert_eq!(rect.union(other), Rect::new(2..9, 1..17));
    assert_eq!(other.union(rect), rect.union(other));
}

#[test]
fn an_empty_rectangle_adds_nothing_to_a_union() {
    let rect = Rect::new(5..7, 8..9);
    for empty in [Rect::new(0..0, 0..4), Rect::new(20..30, 1..1)] {
        assert_eq!((rect.union(empty), empty.union(rect)), (rect, rect));
    }
}
