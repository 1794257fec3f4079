//! What no board can be relied on to bring about: every move, and one that fails.

#[cfg(all(feature = "parallel", feature = "sparse", feature = "hashlife"))]
mod work;

use life_core::Boundary;
use life_naive::Naive;

use super::*;

const MODES: [Mode; 4] = [Mode::Rows, Mode::Dense, Mode::Sparse, Mode::HashLife];

#[test]
fn every_move_keeps_every_cell() {
    let soup = Grid::soup(300, 70, 1).unwrap();
    for rule in ["B3/S23", "B0123478/S01234678"] {
        for boundary in [Boundary::Dead, Boundary::Wrap] {
            let rules = rule.parse::<Rules>().unwrap().with_boundary(boundary);
            let mut life = Auto::from_grid(&soup, rules).unwrap();
            let mut reference = Naive::from_grid(&soup, rules).unwrap();
            for mode in MODES
                .into_iter()
                .flat_map(|from| MODES.map(|to| [from, to]))
                .flatten()
            {
                life.move_to(mode);
                let built = Worker::empty(mode, (0, 0), rules).unwrap();
                assert_eq!(life.at_work(), built.name());
                life.advance(3);
                reference.advance(3);
                assert_eq!(
                    life.to_grid().unwrap(),
                    reference.to_grid().unwrap(),
                    "{life:?}"
                );
            }
        }
    }
}

#[test]
fn a_search_is_not_fooled_by_an_equal_population() {
    let mut board = Grid::new(16, 16).unwrap();
    board.paste(0, 0, &".O.\n..O\nOOO".parse().unwrap());
    let rules = Rules::CONWAY.with_boundary(Boundary::Wrap);
    let mut life = Naive::from_grid(&board, rules).unwrap();
    let mut search = CycleSearch::default();
    for _ in 0..1000 {
        life.next_gen();
        search.ran(1);
        search.check(&life);
    }
    assert_eq!([63, 64, 1000].map(|run| search.shorten(run)), [63, 0, 40]);
}

#[cfg(all(feature = "sparse", feature = "hashlife"))]
mod vast {
    use life_core::Rect;

    use super::*;

    fn gliders_at(side: usize, corners: &[usize]) -> Auto {
        let mut life = Auto::empty(side, side, Rules::CONWAY).unwrap();
        for corner in corners {
            for (x, y) in [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)] {
                life.set(corner + x, corner + y, true);
            }
        }
        life
    }

    #[test]
    fn a_vast_board_moves_to_hashlife_and_back() {
        let mut life = gliders_at(1_000_000, &[0, 255, 900_000]);
        for (mode, name) in [(Mode::HashLife, "hashlife"), (Mode::Sparse, "sparse")] {
            life.move_to(mode);
            life.advance(4);
            assert_eq!((life.at_work(), life.population()), (name, 15));
        }
        assert_eq!(life.bounding_box(), Some(Rect::new(2..900_005, 2..900_005)));
    }

    #[test]
    fn a_move_with_no_memory_loses_nothing() {
        let mut life = gliders_at(usize::MAX, &[0]);
        life.move_to(Mode::Dense);
        life.advance(400);
        assert!(["sparse", "hashlife"].contains(&life.at_work()));
        assert_eq!(life.bounding_box(), Some(Rect::new(100..103, 100..103)));
        life.status().unwrap();
    }

    #[test]
    #[cfg(target_pointer_width = "64")]
    fn cells_that_no_window_reaches_are_never_left_behind() {
        let mut life = gliders_at(usize::MAX, &[0, usize::MAX - 100_000]);
        life.move_to(Mode::HashLife);
        life.advance(4000);
        assert_eq!((life.at_work(), life.population()), ("sparse", 10));
    }
}
