//! `Sparse` against the reference engine, and on boards too large for it.

use life_core::{Boundary, Engine, ErrorKind, Generation, Grid, Rect, Rules};
use life_naive::Naive;
use life_sparse::Sparse;

const BOUNDARIES: [Boundary; 2] = [Boundary::Dead, Boundary::Wrap];

fn glider() -> Grid {
    ".O.\n..O\nOOO".parse().unwrap()
}

/// Both engines, on the same board.
struct Pair(Sparse, Naive);

impl Pair {
    fn new(grid: &Grid, rules: Rules) -> Self {
        let sparse = Sparse::from_grid(grid, rules).unwrap();
        Self(sparse, Naive::from_grid(grid, rules).unwrap())
    }

    #[track_caller]
    fn both(&mut self, act: impl Fn(&mut dyn Generation)) {
        act(&mut self.0);
        act(&mut self.1);
        let (sparse, expected) = (&self.0, self.1.to_grid().unwrap());
        assert_eq!(sparse.to_grid().unwrap(), expected, "{sparse:?}");
        assert_eq!(sparse.population(), expected.population(), "{sparse:?}");
        assert_eq!(sparse.bounding_box(), expected.bounding_box(), "{sparse:?}");
    }
}

#[test]
fn soups_agree_at_sizes_on_and_beside_the_tile_seams() {
    for rule in ["B3/S23", "B36/S23", "B0/S", "B0123478/S01234678", "B1/S012"] {
        for boundary in BOUNDARIES {
            let rules = rule.parse::<Rules>().unwrap().with_boundary(boundary);
            for width in [0, 1, 2, 63, 64, 65, 130] {
                for height in [0, 1, 2, 17, 63, 64, 65, 129] {
                    let mut pair = Pair::new(&Grid::soup(width, height, 7).unwrap(), rules);
                    for generations in [1, 1, 3] {
                        pair.both(|life| life.advance(generations));
                    }
                }
            }
        }
    }
}

#[test]
fn gliders_make_and_free_tiles_all_the_way_round_a_ragged_torus() {
    let rules = Rules::CONWAY.with_boundary(Boundary::Wrap);
    for (width, height) in [(5, 200), (200, 5), (65, 66), (193, 97), (256, 128)] {
        let mut start = Grid::new(width, height).unwrap();
        start.paste(0, 0, &glider());
        let mut life = Sparse::from_grid(&start, rules).unwrap();
        // A glider moves one cell diagonally in four generations.
        life.advance(4 * (width * height) as u64);
        assert_eq!(life.to_grid().unwrap(), start, "{life:?}");
    }
}

#[test]
fn edits_wake_a_sleeping_board_in_either_generation() {
    let blinker: Grid = "OOO".parse().unwrap();
    for boundary in BOUNDARIES {
        let empty = Grid::new(67, 67).unwrap();
        for (x, y) in [(0, 0), (61, 62), (62, 63), (63, 64), (64, 65), (64, 66)] {
            for wait in [4, 5] {
                let mut pair = Pair::new(&empty, Rules::CONWAY.with_boundary(boundary));
                pair.both(|life| life.write_window(x as i64, y as i64, &blinker));
                pair.both(|life| life.advance(wait));
                assert_eq!(pair.0.awake_cells(), 0);
                // A lone cell dies at once, and must not come back from the older generation.
                pair.both(|life| life.set(20, 20, true));
                pair.both(|life| life.set(x + 2, (y + 1) % 67, true));
                (0..6).for_each(|_| pair.both(|life| life.next_gen()));
            }
        }
    }
}

#[test]
fn windows_overhang_any_edge() {
    let patch = Grid::soup(70, 40, 3).unwrap();
    let mut pair = Pair::new(&Grid::soup(130, 70, 2).unwrap(), Rules::CONWAY);
    for left in [i64::MIN, -69, -1, 0, 63, 100, 130, i64::MAX] {
        for top in [i64::MIN, -39, 0, 63, 69, i64::MAX] {
            pair.both(|life| life.write_window(left, top, &patch));
            pair.both(|life| life.next_gen());
            let (mut found, mut expected) = (patch.clone(), patch.clone());
            pair.0.read_window(left, top, &mut found);
            pair.1.read_window(left, top, &mut expected);
            assert_eq!(found, expected, "at ({left}, {top})");
        }
    }
}

#[test]
fn a_glider_crosses_the_corner_of_the_largest_torus() {
    let (side, rules) = (usize::MAX, Rules::CONWAY.with_boundary(Boundary::Wrap));
    let mut life = Sparse::empty(side, side, rules).unwrap();
    for (x, y) in glider().live_cells() {
        life.set(side - 3 + x, side - 3 + y, true);
    }
    life.advance(4 * 13);
    assert_eq!(life.bounding_box(), Some(Rect::new(10..13, 10..13)));
    assert_eq!(life.to_grid().unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn live_regions_hold_every_live_cell_once() {
    let life = Sparse::from_grid(&Grid::soup(150, 70, 1).unwrap(), Rules::CONWAY).unwrap();
    let population = |region: Rect| {
        let mut window = Grid::new(region.width, region.height).unwrap();
        life.read_window(region.left as i64, region.top as i64, &mut window);
        window.population()
    };
    let total: u64 = life.live_regions().map(population).sum();
    assert_eq!(total, life.population());
}

#[test]
fn birth_from_nothing_needs_the_whole_board_to_fit() {
    let rules = "B0/S".parse().unwrap();
    let error = Sparse::empty(usize::MAX, usize::MAX, rules).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLarge);

    let mut no_columns = Sparse::empty(0, usize::MAX, rules).unwrap();
    no_columns.advance(u64::MAX);
    assert_eq!(no_columns.population(), 0);
}

#[test]
#[should_panic = "cell (3, 0) is outside the 3 x 2 board"]
fn a_cell_off_the_board_panics() {
    Sparse::empty(3, 2, Rules::CONWAY).unwrap().get(3, 0);
}

#[test]
fn a_blinker_sleeps_in_its_one_tile_and_keeps_its_phase() {
    let blinker = Grid::from_live_cells(200, 200, [(99, 100), (100, 100), (101, 100)]).unwrap();
    let mut pair = Pair::new(&blinker, Rules::CONWAY);
    assert_eq!((pair.0.awake_cells(), pair.0.stored_cells()), (4096, 4096));
    for generations in [4, 1, 1, 3, 2, 5] {
        pair.both(|life| life.advance(generations));
        assert_eq!(pair.0.awake_cells(), 0);
    }
    assert!(pair.0.get(100, 100) && !pair.0.get(98, 100));
    pair.both(|life| life.set(100, 100, false));
}

#[test]
fn a_row_of_equal_words_is_not_taken_for_empty() {
    let twins = Grid::from_live_cells(128, 1, [(5, 0), (69, 0)]).unwrap();
    Pair::new(&twins, Rules::CONWAY).both(|_| ());
}
