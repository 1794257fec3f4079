//! Where the cells land.

use std::collections::BTreeSet;

use life_core::{Generation, Grid, Rules};
use life_formats::{ErrorKind, Format, Limits, Loss, Pattern, Placement, Remedy};
use life_naive::Naive;

use crate::{GLIDER, GLIDER_RLE, assert_says, board, picture, read, written};

#[track_caller]
fn live_cells(file: &str, placement: Placement) -> Vec<(usize, usize)> {
    let grid = read(file).place(placement).unwrap().to_grid().unwrap();
    grid.live_cells().collect()
}

fn on(width: usize, height: usize) -> Placement {
    Placement::new().size(width, height)
}

#[test]
fn with_no_position_half_the_header_is_taken_from_half_the_board() {
    assert_eq!(live_cells("x = 3, y = 2\no!", on(8, 9)), [(3, 3)]);
    assert_eq!(live_cells("O..\n...", on(8, 9)), [(3, 3)]);
    assert_eq!(live_cells("x = 1, y = 1\n2$2bo!", on(8, 9)), [(6, 6)]);
    assert_eq!(live_cells("x = 0, y = 0\n2$2bo!", on(8, 9)), [(5, 5)]);
}

#[test]
fn a_header_of_no_use_starts_in_the_corner_of_the_files_board() {
    for header in ["x = 0, y = 0", "x = 9, y = 1"] {
        let file = format!("{header}, rule = B3/S23:P8,8\no!");
        assert_eq!(live_cells(&file, Placement::new()), [(0, 0)]);
    }
}

#[test]
fn positions_count_from_the_middle_of_the_board() {
    for file in [
        "#CXRLE Pos=3,-4\nx = 1, y = 1\no!",
        "#Life 1.05\n#P 2 -5\n.\n.*",
        "#Life 1.06\n3 -4",
        "[M2]\n$$$...*$\n4 0 1 0 0",
    ] {
        assert_eq!(live_cells(file, on(11, 9)), [(8, 0)], "{file}");
        assert_eq!(live_cells(file, on(10, 10)), [(8, 1)], "{file}");
        assert_eq!(picture(file), "O", "{file}");
    }
}

#[test]
fn the_size_beats_the_files_board_which_beats_the_extent() {
    let bounded = "x = 1, y = 1, rule = B3/S23:P3,2\no!";
    assert_eq!(picture(bounded), "...\n.O.");
    assert_eq!(live_cells(bounded, on(5, 5)), [(2, 2)]);
}

#[test]
fn a_margin_pads_what_the_file_gives() {
    for (file, size, cell) in [
        ("#CXRLE Pos=500,500\nx = 1, y = 1\no!", (5, 5), (2, 2)),
        ("x = 1, y = 1, rule = B3/S23:P3,2\no!", (7, 6), (3, 3)),
    ] {
        let pattern = read(file);
        let placed = pattern.place(Placement::new().margin(2)).unwrap();
        assert_eq!((placed.width(), placed.height()), size);
        assert_eq!(live_cells(file, Placement::new().margin(2)), [cell]);
    }
    assert_eq!(live_cells("O", on(1, 1).margin(2)), [(0, 0)]);
}

#[test]
fn at_places_the_corner_of_the_extent() {
    assert_eq!(
        live_cells("#CXRLE Pos=9,9\nx = 2, y = 1\nbo!", on(9, 9).at(4, 5)),
        [(5, 5)]
    );
    assert_eq!(
        live_cells("#Life 1.06\n-70 70", on(9, 9).at(4, 5)),
        [(4, 5)]
    );
    assert_eq!(live_cells("..\n.O", on(1, 1).at(-1, -1)), [(0, 0)]);
}

#[test]
fn a_misfit_gives_the_smallest_size_that_would_do() {
    for (file, at, (width, height)) in [
        (GLIDER_RLE, None, (3, 3)),
        ("OOOO\nOOOO", None, (4, 2)),
        ("#Life 1.06\n5 -5", None, (11, 10)),
        (GLIDER_RLE, Some((4, 1)), (7, 4)),
    ] {
        let pattern = read(file);
        let place = |w, h| pattern.place(at.map_or(on(w, h), |(x, y)| on(w, h).at(x, y)));
        assert!(!place(width, height).unwrap().is_clipped());
        for error in [place(width - 1, height), place(width, height - 1)].map(Result::unwrap_err) {
            assert_eq!(error.kind(), ErrorKind::DoesNotFit);
            assert_says(error, &format!("needs {width} x {height}"));
        }
    }
    assert_says(
        read(GLIDER).place(on(9, 9).at(-1, 0)).unwrap_err(),
        "start at -1,0",
    );
}

#[test]
fn a_misfit_says_if_it_would_fit_in_the_corner() {
    let far_off = read("#Life 1.06\n50 50\n52 50");
    let error = far_off.place(on(3, 1)).unwrap_err();
    assert_eq!(error.remedy(), Some(Remedy::PlaceAtCorner));
    assert_says(error, "it would fit at 0,0");
    far_off.place(on(3, 1).at(0, 0)).unwrap();
    assert_eq!(far_off.place(on(2, 1)).unwrap_err().remedy(), None);
}

#[test]
fn a_board_can_be_saved_where_its_file_had_it() {
    let file = "#Life 1.06\n50 -7\n53 -5\n";
    let pattern = read(file);
    for (placement, is_off_centre) in [
        (Placement::new(), true),
        (Placement::new().margin(3), true),
        (on(111, 20), false),
    ] {
        let placed = pattern.place(placement).unwrap();
        let (x, y) = placed.position();
        let saved = Pattern::from_grid(&placed.to_grid().unwrap(), Rules::CONWAY).unwrap();
        let saved = saved.with_position(x, y);
        assert!(written(&saved, Format::Life106).ends_with("\n50 -7\n53 -5\n"));
        for format in [Format::Life106, Format::Cells] {
            assert_eq!(format.losses(&saved), []);
            let again = read(written(&saved, format));
            assert_eq!(again.place(Placement::new()).unwrap().position(), (x, y));
            assert_eq!(board(&again), placed.to_grid().unwrap());
        }
        assert_eq!(
            Format::Rle.losses(&saved) == [Loss::Position],
            is_off_centre
        );

        for format in [Format::Rle, Format::Macrocell] {
            let cropped = read(written(&saved.clone().cropped(), format));
            assert_eq!((cropped.board_size(), cropped.size()), (None, (4, 3)));
            assert_eq!(written(&cropped, Format::Life106), file);
        }
    }
    let moved = read("o!").with_position(4, -5);
    assert_eq!(written(&moved, Format::Life106), "#Life 1.06\n4 -5\n");
    assert_eq!(read("...").cropped().size(), (0, 0));
}

#[test]
fn clipping_keeps_what_is_on_the_board() {
    let pattern = read(GLIDER);
    let placed = pattern.place(on(2, 2).at(-1, -1).clip(true)).unwrap();
    assert!(placed.is_clipped());
    assert_eq!(placed.to_grid().unwrap().to_string(), ".O\nOO");
}

#[test]
fn an_engine_gets_the_same_cells_as_a_grid() {
    for density in [0.5, 0.0001] {
        let soup = Grid::soup_with_density(700, 300, 1, density).unwrap();
        let pattern = Pattern::from_grid(&soup, Rules::CONWAY).unwrap();
        for placement in [Placement::new(), on(600, 280).at(-37, 5).clip(true)] {
            let placed = pattern.place(placement).unwrap();
            let engine: Naive = placed.to_engine(Rules::CONWAY).unwrap();
            assert_ne!(engine.population(), 0);
            assert_eq!(engine.to_grid().unwrap(), placed.to_grid().unwrap());
        }
    }
}

/// A board a million cells a side, of which only a small part can be walked in a test's time.
#[derive(Default)]
struct Vast(BTreeSet<(usize, usize)>);

impl Generation for Vast {
    fn width(&self) -> usize {
        1_000_000
    }
    fn height(&self) -> usize {
        1_000_000
    }
    fn get(&self, x: usize, y: usize) -> bool {
        self.0.contains(&(x, y))
    }
    fn set(&mut self, x: usize, y: usize, alive: bool) {
        match alive {
            true => self.0.insert((x, y)),
            false => self.0.remove(&(x, y)),
        };
    }
    fn next_gen(&mut self) {
        unreachable!("files do not step boards");
    }
    fn bounding_box(&self) -> Option<life_core::Rect> {
        let cells = self
            .0
            .iter()
            .map(|&(x, y)| life_core::Rect::new(x..x + 1, y..y + 1));
        cells.reduce(life_core::Rect::union)
    }
}

#[test]
fn a_vast_sparse_board_is_filled_and_saved_without_a_grid() {
    let header = "x = 1000000, y = 1000000, rule = B3/S23:P1000000,1000000";
    let file = format!("{header}\no62b3o999999$999999bo!");
    let pattern = life_formats::ReadOptions::new()
        .limits(Limits::new().with_cells(u64::MAX))
        .read(file.as_bytes())
        .unwrap();
    let mut vast = Vast::default();
    pattern
        .place(Placement::new())
        .unwrap()
        .write_to(&mut vast)
        .unwrap();
    assert_eq!(
        vast.0,
        [(0, 0), (63, 0), (64, 0), (65, 0), (999_999, 999_999)].into()
    );

    vast.0.pop_last();
    let saved = Pattern::from_board(&vast, Rules::CONWAY).unwrap();
    assert_eq!(written(&saved, Format::Rle), format!("{header}\no62b3o!\n"));
}

#[test]
fn a_file_gets_the_board_that_it_means() {
    for (file, board) in [
        ("x = 3, y = 1\n3o!", None),
        ("x = 9, y = 9\n3o!", None),
        ("#Life 1.05\n#P 0 0\n***", None),
        ("#Life 1.06\n0 0", None),
        ("[M2]\n***$", None),
        ("#MCell 4.20\n#L 3A", None),
        ("!Name: Glider\n.O\n..O\nOOO", None),
        ("!\nOOO", None),
        ("!Saved: Rule=B3/S23 Pos=4,4 Gen=1\n...\n.O.", None),
        ("x = 3, y = 1, rule = B3/S23:P5,4\n3o!", Some((5, 4))),
        ("x = 0, y = 4\n!", Some((0, 4))),
        ("#MCell 4.20\n#BOARD 5x4\n#L 3A", Some((5, 4))),
        ("!Saved: Rule=B3/S23:P3,1\nOOO", Some((3, 1))),
        ("!Name: Row\nOOO.", Some((4, 1))),
        ("!Name: Nothing\n...", Some((3, 1))),
        ("OOO", Some((3, 1))),
        ("!Name: Row\n###", Some((3, 1))),
        ("1,1,1\n1,1,1", Some((3, 2))),
        ("[[1, 1, 1]]", Some((3, 1))),
    ] {
        let pattern = read(file);
        assert_eq!(pattern.board_size(), board, "{file}");
        assert_eq!(
            pattern.needs_plane(Placement::new().at(1, 1)),
            board.is_none(),
            "{file}"
        );
        assert!(!pattern.needs_plane(Placement::new().margin(0)) && !pattern.needs_plane(on(9, 9)));
        let bounded = life_formats::ReadOptions::new().boundary(life_core::Boundary::Dead);
        assert!(!bounded.parse(file).unwrap().needs_plane(Placement::new()));
    }
}

#[test]
fn at_places_the_corner_of_a_saved_board_in_every_format() {
    let saved = Pattern::from_grid(&"....\n..O.\n....".parse().unwrap(), Rules::CONWAY).unwrap();
    for &format in Format::WRITABLE {
        let again = read(written(&saved, format));
        let moved = again.place(on(6, 4).at(1, 1)).unwrap().to_grid().unwrap();
        assert_eq!(Vec::from_iter(moved.live_cells()), [(3, 2)], "{format}");
    }
}
