//! Boards as quadtrees, and back.

use std::collections::HashMap;

use life_core::{Error, Grid, Quadtree, QuadtreeNode};

use crate::boards;

/// A tree of at least `level` with these cells in its top left corner. Equal squares share a node.
pub(crate) fn from_grid(cells: &Grid, level: u32) -> Quadtree {
    let side = cells.width().max(cells.height()).next_power_of_two();
    let mut tree = Quadtree::new();
    add_square(
        &mut tree,
        &mut HashMap::new(),
        cells,
        (0, 0),
        level.max(side.ilog2()).max(3),
    );
    tree
}

/// Adds the square of `2^level` cells a side whose corner is `(x, y)`, and returns its number.
fn add_square(
    tree: &mut Quadtree,
    numbers: &mut HashMap<QuadtreeNode, usize>,
    cells: &Grid,
    (x, y): (u64, u64),
    level: u32,
) -> usize {
    if x >= cells.width() as u64 || y >= cells.height() as u64 {
        return 0;
    }
    let node = if level == 3 {
        let row = |down| cells.get_word(x as i64, y as i64 + down as i64) as u8;
        QuadtreeNode::Leaf(std::array::from_fn(row))
    } else {
        let half = 1 << (level - 1);
        let corners = [(x, y), (x + half, y), (x, y + half), (x + half, y + half)];
        let children = corners.map(|corner| add_square(tree, numbers, cells, corner, level - 1));
        QuadtreeNode::Branch { level, children }
    };
    match node {
        QuadtreeNode::Leaf([0, 0, 0, 0, 0, 0, 0, 0])
        | QuadtreeNode::Branch {
            children: [0, 0, 0, 0],
            ..
        } => 0,
        _ => *numbers
            .entry(node)
            .or_insert_with(|| tree.push(node).expect("its children came first")),
    }
}

/// The cells of a tree that was taken from a board of this size. If it has live cells just outside
/// the board, the grid is larger, and so equals no right answer.
pub(crate) fn to_grid(tree: &Quadtree, width: usize, height: usize) -> Result<Grid, Error> {
    let mut roomy = boards::blank(width + 64, height + 64);
    for window in tree.live_windows(roomy.width(), roomy.height()) {
        let (place, cells) = window?;
        roomy.paste(place.left as i64, place.top as i64, &cells);
    }
    let cells = boards::resized(&roomy, (width, height));
    let has_strays = cells.population() != roomy.population();
    Ok(if has_strays { roomy } else { cells })
}
