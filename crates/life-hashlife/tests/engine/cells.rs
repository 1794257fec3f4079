//! Single cells and windows.

use life_core::{Engine, Generation, Grid, Rect, Rules};
use life_naive::Naive;

use crate::{assert_same, empty, glider, load, soup, window};

const PLACES: [i64; 10] = [i64::MIN, -70, -33, -1, 0, 31, 32, 65, 99, i64::MAX];

fn places() -> impl Iterator<Item = (i64, i64)> {
    PLACES.into_iter().flat_map(|x| PLACES.map(|y| (x, y)))
}

#[test]
fn windows_read_from_anywhere() {
    let board = soup(100, 70);
    let life = load(&board, Rules::CONWAY);
    let naive = Naive::from_grid(&board, Rules::CONWAY).unwrap();
    for (left, top) in places() {
        let expected = window(&naive, left, top, 71, 40);
        assert_eq!(window(&life, left, top, 71, 40), expected, "{left}, {top}");
    }
}

#[test]
fn windows_write_their_dead_cells_too() {
    let mut mostly_dead = Grid::new(140, 135).unwrap();
    mostly_dead.paste(62, 70, &glider());
    for from in [soup(71, 40), mostly_dead, Grid::new(64, 64).unwrap()] {
        for board in [soup(100, 70), Grid::new(100, 70).unwrap()] {
            for (left, top) in places() {
                let mut life = load(&board, Rules::CONWAY);
                life.write_window(left, top, &from);
                let mut expected = board.clone();
                expected.paste(left, top, &from);
                assert_eq!(life.to_grid().unwrap(), expected, "{left}, {top}");
                assert_eq!(life.population(), expected.population());
                assert_eq!(life.bounding_box(), expected.bounding_box());
            }
        }
    }
}

#[test]
fn cells_are_set_and_read_one_by_one() {
    let mut life = empty(130, 67, Rules::CONWAY);
    let mut naive = Naive::empty(130, 67, Rules::CONWAY).unwrap();
    for turn in 0..300 {
        // The same cells come round again, to be set as they are or the other way.
        let (x, y, alive) = (turn % 100 * 37 % 130, turn % 100 * 11 % 67, turn % 7 < 4);
        life.set(x, y, alive);
        naive.set(x, y, alive);
        assert_eq!(life.get(x, y), alive);
    }
    assert_same(&life, &naive);
}

#[test]
fn the_last_cell_of_the_largest_board_can_be_used() {
    let (side, last) = (usize::MAX, usize::MAX - 1);
    let mut life = empty(side, side, Rules::CONWAY);
    life.set(last, 5, true);
    life.set(7, last, true);
    assert!(life.get(last, 5) && life.get(7, last) && !life.get(last, last));
    assert_eq!(life.bounding_box(), Some(Rect::new(7..side, 5..side)));

    let mut regions: Vec<Rect> = life.live_regions().collect();
    regions.sort_by_key(|region| region.top);
    let edge = side - 31..side;
    let expected = [Rect::new(edge.clone(), 0..32), Rect::new(0..32, edge)];
    assert_eq!(regions, expected);
}

#[test]
#[should_panic = "cell (5, 0) is outside the 5 x 3 board"]
fn reading_off_the_board_panics() {
    empty(5, 3, Rules::CONWAY).get(5, 0);
}

#[test]
#[should_panic = "cell (0, 3) is outside the 5 x 3 board"]
fn writing_off_the_board_panics() {
    empty(5, 3, Rules::CONWAY).set(0, 3, false);
}

#[test]
fn debug_is_brief() {
    assert_eq!(
        format!("{:?}", load(&glider(), Rules::CONWAY)),
        "HashLife { width: 3, height: 3, rules: Rules(B3/S23, dead), population: 5, .. }"
    );
}
