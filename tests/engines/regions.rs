//! The ways to skip empty space: `live_regions`, saving a board through them, and `count_squares`.

use life_engines::{Generation, Grid, Rect, Rules};
use life_formats::{Format, Pattern};

use crate::engines;

#[test]
fn live_regions_lie_on_the_board_and_hold_every_live_cell_once() {
    for kind in engines() {
        for density in [0.0, 0.0002, 0.5] {
            let board = Grid::soup_with_density(333, 201, 4, density).unwrap();
            let life = kind.from_grid(&board, Rules::CONWAY).unwrap();
            let mut covered = Grid::new(333, 201).unwrap();
            for region in life.live_regions() {
                for (x, y) in region
                    .rows()
                    .flat_map(|y| region.columns().map(move |x| (x, y)))
                {
                    assert!(!covered.get(x, y), "{kind}: regions overlap at ({x}, {y})");
                    covered.set(x, y, true);
                }
            }
            assert!(board.live_cells().all(|(x, y)| covered.get(x, y)), "{kind}");
        }
    }
}

#[test]
fn every_engine_lists_its_live_cells_as_a_grid_does() {
    for kind in engines() {
        for (width, density) in [(0, 0.5), (333, 0.0), (333, 0.0002), (333, 0.5)] {
            let board = Grid::soup_with_density(width, 201, 4, density).unwrap();
            let life = kind.from_grid(&board, Rules::CONWAY).unwrap();
            assert!(life.live_cells().eq(board.live_cells()), "{kind}");
        }
    }
}

#[test]
fn the_live_cells_of_a_vast_board_are_listed_even_where_no_window_reaches() {
    let cells = [(0, 0), (70, 1 << 20), (usize::MAX - 1, usize::MAX - 1)];
    for name in ["sparse", "auto"] {
        let mut life =
            life_engines::AnyEngine::empty(name, usize::MAX, usize::MAX, Rules::CONWAY).unwrap();
        cells.iter().for_each(|&(x, y)| life.set(x, y, true));
        let mut found: Vec<_> = life.live_cells().collect();
        found.sort_unstable();
        assert_eq!(found, cells, "{name}");
    }
}

#[test]
fn a_vast_board_is_saved_without_reading_its_empty_space() {
    const SIDE: usize = 1_000_000_000;
    for name in ["sparse", "hashlife", "auto"] {
        let mut life = life_engines::AnyEngine::empty(name, SIDE, SIDE, Rules::CONWAY).unwrap();
        for (x, y) in [(SIDE - 1, SIDE - 1), (0, 0), (70, 0)] {
            life.set(x, y, true);
        }
        let mut rle = Vec::new();
        let pattern = Pattern::from_board(&life, Rules::CONWAY).unwrap();
        pattern.write(&mut rle, Format::Rle).unwrap();
        let rle = String::from_utf8(rle).unwrap();
        assert!(
            rle.ends_with("\no69bo999999999$999999999bo!\n"),
            "{name}: {rle}"
        );
    }
}

#[test]
fn squares_are_counted_exactly_on_a_dead_or_a_live_background() {
    for name in ["sparse", "hashlife"] {
        for rule in ["B3/S23", "B0/S8"] {
            let mut life =
                life_engines::AnyEngine::empty(name, 333, 201, rule.parse().unwrap()).unwrap();
            life.write_window(50, 130, &Grid::soup(90, 90, 1).unwrap());
            life.next_gen();
            let board = life.to_grid().unwrap();
            for level in (0..11).chain([63, 64, u32::MAX]) {
                let square = |cell: usize| cell.checked_shr(level).unwrap_or(0);
                for squares in [
                    Rect::new(0..square(333) + 3, 0..square(201) + 2),
                    Rect::new(square(70)..square(100) + 1, square(150)..square(190) + 1),
                    Rect::new(1..3, 0..0),
                    Rect::new(usize::MAX - 2..usize::MAX, 0..1),
                ] {
                    let mut expected = vec![0; squares.width * squares.height];
                    for (x, y) in board.live_cells().map(|(x, y)| (square(x), square(y))) {
                        if squares.columns().contains(&x) && squares.rows().contains(&y) {
                            expected[(y - squares.top) * squares.width + x - squares.left] += 1;
                        }
                    }
                    let mut counts = vec![7; expected.len()];
                    assert!(life.count_squares(squares, level, &mut counts));
                    assert!(
                        counts == expected,
                        "{name}, {rule}, level {level}, {squares:?}"
                    );
                }
            }
        }
    }
}
