//! `live_regions`, and saving a board through them.

use life_engines::{Generation, Grid, Rules};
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
