//! The reference against the rules themselves, since there is no other engine to hold it to.

use life_core::{Boundary, Engine, ErrorKind, Generation, Grid, Rules};
use life_naive::{Naive, live_neighbours, step};

const DEAD: Rules = Rules::CONWAY;
const TORUS: Rules = Rules::CONWAY.with_boundary(Boundary::Wrap);

fn picture(text: &str) -> Grid {
    text.parse().unwrap()
}

fn full(width: usize, height: usize) -> Grid {
    Grid::from_fn(width, height, |_, _| true).unwrap()
}

fn counts(board: &Grid, rules: Rules) -> Vec<Vec<u8>> {
    let row = |y| (0..board.width()).map(move |x| live_neighbours(board, x, y, rules));
    (0..board.height()).map(|y| row(y).collect()).collect()
}

fn centre_lives(text: &str) -> bool {
    step(&picture(text), DEAD).get(1, 1)
}

#[test]
fn a_live_cell_with_fewer_than_two_neighbours_dies() {
    assert!(!centre_lives("...\n.O.\n...") && !centre_lives("O..\n.O.\n..."));
}

#[test]
fn a_live_cell_with_two_or_three_neighbours_lives() {
    assert!(centre_lives("O..\n.O.\n..O") && centre_lives("O.O\n.O.\n.O."));
}

#[test]
fn a_live_cell_with_more_than_three_neighbours_dies() {
    assert!(!centre_lives("O.O\n.O.\nO.O") && !centre_lives("OOO\nOOO\nOOO"));
}

#[test]
fn a_dead_cell_is_born_with_exactly_three_neighbours() {
    assert!(centre_lives("O.O\n...\n.O."));
    assert!(!centre_lives("O.O\n...\n...") && !centre_lives("O.O\n...\nO.O"));
}

#[test]
fn all_512_neighbourhoods() {
    for cells in 0_u32..512 {
        let board = Grid::from_fn(3, 3, |x, y| (cells >> (3 * y + x)) & 1 == 1).unwrap();
        let (alive, count) = (board.get(1, 1), (cells & !0b10000).count_ones() as u8);
        assert_eq!(live_neighbours(&board, 1, 1, DEAD), count);
        assert_eq!(
            step(&board, DEAD).get(1, 1),
            count == 3 || (alive && count == 2)
        );
    }
}

#[test]
fn the_outside_is_dead() {
    assert_eq!(
        counts(&full(4, 3), DEAD),
        [[3, 5, 5, 3], [5, 8, 8, 5], [3, 5, 5, 3]]
    );
    assert_eq!(counts(&full(1, 1), DEAD), [[0]]);
    // In the open this would be a blinker.
    let once = step(&picture("OOO\n..."), DEAD);
    assert_eq!(
        [step(&once, DEAD), once],
        [picture("...\n..."), picture(".O.\n.O.")]
    );
}

#[test]
fn on_a_torus_opposite_edges_touch() {
    let first = picture("O....\n.....\n.....\n.....");
    let around = [[0, 1, 0, 0, 1], [1, 1, 0, 0, 1], [0; 5], [1, 1, 0, 0, 1]];
    assert_eq!(counts(&first, TORUS), around);
    let last = picture(".....\n.....\n.....\n....O");
    let around = [[1, 0, 0, 1, 1], [0; 5], [1, 0, 0, 1, 1], [1, 0, 0, 1, 0]];
    assert_eq!(counts(&last, TORUS), around);
}

#[test]
fn on_a_tiny_torus_a_cell_counts_once_for_each_direction() {
    assert_eq!(counts(&picture("O"), TORUS), [[8]]);
    assert_eq!(counts(&picture("O."), TORUS), [[2, 6]]);
    assert_eq!(counts(&picture("O.\n.."), TORUS), [[0, 2], [2, 4]]);
}

#[test]
fn a_glider_goes_down_and_right_and_round_the_torus() {
    let start = picture(".O....\n..O...\nOOO...\n......\n......");
    let mut life = Naive::from_grid(&start, TORUS).unwrap();
    life.advance(4);
    assert_eq!(
        life.to_grid().unwrap(),
        picture("......\n..O...\n...O..\n.OOO..\n......")
    );
    life.advance(4 * 30 - 4);
    assert_eq!(life.to_grid().unwrap(), start);
}

#[test]
fn under_b0_the_outside_still_stays_dead() {
    let rules = "B0/S8".parse().unwrap();
    let once = step(&Grid::new(3, 3).unwrap(), rules);
    assert_eq!(
        [step(&once, rules), once],
        [picture("...\n.O.\n..."), full(3, 3)]
    );
}

#[test]
fn the_engine_steps_as_the_function_does_between_edits() {
    for rules in [DEAD, TORUS, "B36/S23".parse().unwrap()] {
        let mut board = Grid::soup(67, 9, 1).unwrap();
        let mut life = Naive::from_grid(&board, rules).unwrap();
        for turn in 0..20 {
            let (x, y, alive) = (3 * turn, turn % 9, turn % 2 == 0);
            life.set(x, y, alive);
            board.set(x, y, alive);
            life.next_gen();
            board = step(&board, rules);
            assert_eq!(life.to_grid().unwrap(), board);
        }
    }
}

#[test]
fn a_board_with_no_cells_steps_at_once() {
    for (width, height) in [(0, 0), (0, usize::MAX), (usize::MAX, 0)] {
        let mut life = Naive::empty(width, height, TORUS).unwrap();
        life.advance(2);
        assert_eq!(life.to_grid().unwrap(), Grid::new(width, height).unwrap());
    }
}

#[test]
fn a_board_too_large_is_an_error() {
    let error = Naive::empty(usize::MAX, usize::MAX, DEAD).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLarge);
}

#[test]
#[should_panic = "cell (3, 0) is outside the 3 x 2 board"]
fn a_cell_right_of_the_board_has_no_count() {
    live_neighbours(&full(3, 2), 3, 0, TORUS);
}

#[test]
#[should_panic = "cell (0, 2) is outside the 3 x 2 board"]
fn a_cell_below_the_board_has_no_count() {
    live_neighbours(&full(3, 2), 0, 2, DEAD);
}
