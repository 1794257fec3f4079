//! Trees, and adding one to an engine that has none.

use life_core::QuadtreeNode::{Branch, Leaf};
use life_core::{Engine, ErrorKind, Generation, Grid, Quadtree, Rules, first_difference};
use life_naive::Naive;

use crate::{assert_refused, soup};

/// The cells with `x & y == 0` in a square of `2^top_level`: Sierpinski's triangle.
fn triangle(top_level: u32) -> Quadtree {
    let mut tree = Quadtree::new();
    let rows = [0xff, 0x55, 0x33, 0x11, 0x0f, 0x05, 0x03, 0x01];
    let mut last = tree.push(Leaf(rows)).unwrap();
    for level in 4..=top_level {
        let children = [last, last, last, 0];
        last = tree.push(Branch { level, children }).unwrap();
    }
    tree
}

#[test]
fn a_tree_adds_its_cells_and_drops_those_outside() {
    for level in [3, 4, 7, 8, 9, 64] {
        for board in [soup(0, 5), soup(5, 3), soup(300, 129)] {
            let mut life = Naive::from_grid(&board, Rules::CONWAY).unwrap();
            life.add_quadtree(&triangle(level)).unwrap();
            let in_tree = |x: usize, y: usize| x & y == 0 && ((x | y) as u128) < 1 << level;
            let alive = |x, y| board.get(x, y) || in_tree(x, y);
            let expected = Grid::from_fn(board.width(), board.height(), alive).unwrap();
            assert_eq!(life.to_grid().unwrap(), expected, "level {level}");
            assert!(life.to_quadtree().unwrap().is_none());
        }
    }
}

#[test]
fn a_trees_windows_hold_its_cells_and_show_a_difference_from_a_board() {
    let (tree, mut life) = (triangle(64), Naive::empty(300, 129, Rules::CONWAY).unwrap());
    life.add_quadtree(&tree).unwrap();
    let windows: Vec<_> = tree.live_windows(300, 129).map(Result::unwrap).collect();
    let population: u64 = windows.iter().map(|(_, cells)| cells.population()).sum();
    assert_eq!(population, life.population());

    life.set(256, 128, false);
    life.set(129, 1, true);
    let mut differences = Vec::new();
    for (place, cells) in &windows {
        differences.extend(first_difference(&life, place.left, place.top, cells).unwrap());
    }
    differences.sort_unstable();
    assert_eq!(differences, [(129, 1), (256, 128)]);
}

#[test]
fn a_branch_needs_children_one_level_down() {
    for (level, child, cause) in [
        (3, 0, "not 3"),
        (65, 0, "not 65"),
        (5, 1, "1 is not a node of level 4"),
        (5, 3, "3 is not a node"),
    ] {
        let children = [0, child, 0, 0];
        let pushed = triangle(4).push(Branch { level, children });
        assert_refused(pushed, ErrorKind::InvalidBoard, cause);
    }
}
