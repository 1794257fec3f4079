//! Macrocell files go in and out as trees, whatever the offset and however many cells they hold.

use life_core::{Error, Generation, Grid, Quadtree, QuadtreeNode, Rules};
use life_formats::{Format, Limits, Loss, Pattern, Placement};
use life_naive::Naive;

use crate::limits::solid_square;
use crate::{GLIDER_RLE, assert_says, board, read, written};

/// A square board that holds the tree it is given, and panics if it is asked about a cell.
struct TreeOnly(usize, Quadtree);

impl Generation for TreeOnly {
    fn width(&self) -> usize {
        self.0
    }
    fn height(&self) -> usize {
        self.0
    }
    fn get(&self, _: usize, _: usize) -> bool {
        unreachable!("a tree is not read cell by cell");
    }
    fn set(&mut self, _: usize, _: usize, _: bool) {
        unreachable!("a tree is not written cell by cell");
    }
    fn next_gen(&mut self) {
        unreachable!("files do not step boards");
    }
    fn to_quadtree(&self) -> Result<Option<Quadtree>, Error> {
        Ok(Some(self.1.clone()))
    }
    fn add_quadtree(&mut self, tree: &Quadtree) -> Result<(), Error> {
        self.1 = tree.clone();
        Ok(())
    }
}

#[test]
fn a_glider_is_written_as_golly_places_it() {
    assert_eq!(
        written(
            &read(format!("#CXRLE Pos=0,1 Gen=7\n#N Glider\n{GLIDER_RLE}")),
            Format::Macrocell
        ),
        "[M2] (life-formats)\n#R B3/S23\n#G 7\n#N Glider\n.*$..*$***$\n4 0 0 0 1\n"
    );
}

#[test]
fn a_tree_is_shifted_and_clipped_as_a_grid_is_pasted() {
    // The second repeats itself, so that equal blocks lie both inside and across the edges.
    let mut tiled = Grid::new(64, 48).unwrap();
    for (x, y) in (0..8).flat_map(|x| (0..6).map(move |y| (8 * x, 8 * y))) {
        tiled.paste(x, y, &Grid::soup(8, 8, 2).unwrap());
    }
    for grid in [
        Grid::soup(45, 37, 1).unwrap(),
        tiled,
        Grid::soup(3, 2, 4).unwrap(),
    ] {
        let file = written(
            &Pattern::from_grid(&grid, Rules::CONWAY).unwrap(),
            Format::Macrocell,
        );
        let pattern = read(file);
        for (x, y) in (-41..50)
            .step_by(3)
            .flat_map(|x| (-34..40).step_by(5).map(move |y| (x, y)))
        {
            let mut pasted = Grid::new(50, 35).unwrap();
            pasted.paste(x, y, &grid);
            let placed = pattern
                .place(Placement::new().size(50, 35).at(x, y).clip(true))
                .unwrap();
            let engine: Naive = placed.to_engine(Rules::CONWAY).unwrap();
            assert_eq!(engine.to_grid().unwrap(), pasted, "at {x},{y}");
        }
    }
}

#[test]
fn a_vast_tree_is_loaded_clipped_and_saved_in_few_nodes() {
    let side = (1 << 30) + 12_345;
    let pattern = read(solid_square(31)).with_limits(Limits::new().with_cells(u64::MAX));
    let placement = Placement::new().size(side, side).at(77, -1001).clip(true);
    let mut life = TreeOnly(side, Quadtree::new());
    pattern
        .place(placement)
        .unwrap()
        .write_to(&mut life)
        .unwrap();
    assert!(life.1.nodes().len() < 200);

    let file = written(
        &Pattern::from_board(&life, Rules::CONWAY).unwrap(),
        Format::Macrocell,
    );
    assert!(file.lines().count() < 300);
    let (again, side) = (read(file), side as u64);
    assert_eq!(
        (again.population(), again.size()),
        ((side - 77) * side, (side, side))
    );
    assert_eq!(
        (again.board_size(), again.warnings()),
        (Some((side, side)), &[][..])
    );
}

#[test]
fn an_engines_tree_may_be_of_any_height() {
    for top in [3, 4, 62, 63, 64] {
        let mut tree = Quadtree::new();
        let mut root = tree
            .push(QuadtreeNode::Leaf([0, 2, 0, 0, 0, 0, 0, 0]))
            .unwrap();
        for level in 4..=top {
            let children = [root, 0, 0, 0];
            root = tree.push(QuadtreeNode::Branch { level, children }).unwrap();
        }
        let pattern = Pattern::from_board(&TreeOnly(3, tree), Rules::CONWAY).unwrap();
        for format in [Format::Macrocell, Format::Rle] {
            assert_eq!(
                board(&read(written(&pattern, format))).to_string(),
                "...\n.O.\n..."
            );
        }
    }
}

#[cfg(target_pointer_width = "64")]
#[test]
fn the_corners_of_the_largest_board_come_back() {
    let (side, last) = (1_u64 << 60, (1_u64 << 60) - 1);
    let rle = format!("x = {side}, y = {side}, rule = B3/S23:T{side},{side}\no{last}${last}bo!\n");
    let file = written(&read(&rle), Format::Macrocell);
    assert_eq!(
        written(&read(written(&read(file), Format::Macrocell)), Format::Rle),
        written(&read(rle), Format::Rle)
    );
}

#[test]
fn only_a_dead_border_with_no_board_is_lost() {
    let rich = read("#CXRLE Gen=9\n#N Dot\nx = 1, y = 1, rule = B36/S23:T4,4\no!");
    assert_eq!(Format::Macrocell.losses(&rich), []);
    assert_eq!(
        Format::Macrocell.losses(&read("x = 2, y = 1\no!")),
        [Loss::Size]
    );
}

#[test]
fn an_empty_plane_has_no_size_to_lose() {
    let empty = read("x = 5, y = 5\n!");
    assert_eq!(Format::Macrocell.losses(&empty), [Loss::Size]);
    assert_eq!(Format::Macrocell.losses(&empty.cropped()), []);
}

#[test]
fn a_tree_of_too_many_cells_to_list_is_refused_before_a_byte_is_written() {
    for format in [Format::Rle, Format::Life106] {
        let mut file = Vec::new();
        let error = read(solid_square(14)).write(&mut file, format).unwrap_err();
        assert_eq!(
            (error.kind(), file.len()),
            (life_formats::ErrorKind::TooLarge, 0)
        );
        assert_says(error, "macrocell");
    }
    assert_says(written(&read(solid_square(10)), Format::Rle), "1024o$1024o");
}

#[test]
fn a_few_bytes_cannot_ask_for_endless_squares() {
    let mut line = "[M2]\n********$\n".to_owned();
    for level in 4..=33 {
        line += &format!("{level} {0} {0} 0 0\n", level - 3);
    }
    for file in [&line, "x = 0, y = 0\n8589934592o!", "268435456o!"] {
        assert_says(
            read(file).check_squares().unwrap_err(),
            "squares of 64 x 64",
        );
    }
    // As many cells in one block take no more than their own bits.
    read("65536o$".repeat(65_536) + "!")
        .check_squares()
        .unwrap();
    read(solid_square(16)).check_squares().unwrap();
}
