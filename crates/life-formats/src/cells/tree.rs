//! Cells as a quadtree whose equal squares are shared.

use life_core::{Quadtree, QuadtreeNode};

use super::Word;
use super::rows::try_push;
use crate::Error;
use crate::region::Region;

/// The highest level of a node whose cells all have coordinates that fit in an `i64`, with room
/// to add a position to them.
pub(crate) const HIGHEST_LEVEL: u32 = 62;

/// A quadtree with a place on the plane. As in a [`Quadtree`], node 0 is any empty square.
#[derive(Clone)]
pub(crate) struct Tree {
    nodes: Quadtree,
    /// One for each node, indexed by its number.
    summaries: Vec<Summary>,
    pub(super) root: usize,
    /// Where the root's top left corner is.
    pub(super) corner: (i64, i64),
}

#[derive(Clone, Copy, Default)]
struct Summary {
    population: u64,
    /// How many of its squares of 64 x 64 are not empty.
    squares: u64,
    /// The bounding box of the live cells, measured from the node's own top left corner.
    bounds: Option<Region>,
}

impl Tree {
    /// The square that is node number `root`, with its top left at `corner`.
    pub(crate) fn new(nodes: Quadtree, root: usize, corner: (i64, i64)) -> Result<Self, Error> {
        let mut summaries = vec![Summary::default()];
        for &node in nodes.nodes() {
            let summary = summarise(node, &summaries);
            try_push(&mut summaries, summary)?;
        }
        let mut tree = Self {
            nodes,
            summaries,
            root,
            corner,
        };
        // An engine's tree may be taller than its board needs. The board is then in the north-west.
        while let Some(QuadtreeNode::Branch { level, children }) = tree.node(tree.root)
            && level > HIGHEST_LEVEL
        {
            tree.root = children[0];
        }
        Ok(tree)
    }

    pub(super) fn node(&self, number: usize) -> Option<QuadtreeNode> {
        self.nodes.nodes().get(number.checked_sub(1)?).copied()
    }

    pub(super) fn population(&self) -> u64 {
        self.summaries[self.root].population
    }

    pub(super) fn squares(&self) -> u64 {
        self.summaries[self.root].squares
    }

    pub(super) fn bounds(&self) -> Option<Region> {
        Some(self.summaries[self.root].bounds?.moved(self.corner))
    }

    /// Visits every row of a leaf that reaches into `window`, in reading order.
    pub(super) fn try_visit<E>(
        &self,
        mut window: Region,
        visit: &mut impl FnMut(Word) -> Result<(), E>,
    ) -> Result<(), E> {
        while !window.is_empty() {
            window.top = self.visit_top_row(self.corner, self.root, window, visit)?;
        }
        Ok(())
    }

    /// Visits the part of a node in the window's top row. Returns the next row in which the node
    /// may have live cells, which lets the caller skip empty space.
    fn visit_top_row<E>(
        &self,
        (x, top): (i64, i64),
        number: usize,
        window: Region,
        visit: &mut impl FnMut(Word) -> Result<(), E>,
    ) -> Result<i64, E> {
        let y = window.top;
        let bounds = self.summaries[number].bounds;
        let live = bounds.and_then(|bounds| bounds.moved((x, top)).overlap(window));
        match live.zip(self.node(number)) {
            None => Ok(window.bottom),
            Some((live, _)) if live.top > y => Ok(live.top),
            Some((_, QuadtreeNode::Leaf(rows))) => {
                let bits = rows[(y - top) as usize].into();
                visit(Word { x, y, bits }).map(|()| y + 1)
            }
            Some((_, QuadtreeNode::Branch { level, children })) => {
                let mut next = window.bottom;
                for ((dx, dy), child) in corners(level).into_iter().zip(children) {
                    let corner = (x + dx, top + dy);
                    next = next.min(self.visit_top_row(corner, child, window, visit)?);
                }
                Ok(next)
            }
        }
    }
}

/// `earlier` has the summaries of the node's children.
fn summarise(node: QuadtreeNode, earlier: &[Summary]) -> Summary {
    match node {
        QuadtreeNode::Leaf(rows) => {
            let live_rows = (0..)
                .zip(rows.map(u64::from))
                .filter(|&(_, bits)| bits != 0);
            let bounds = live_rows.map(|(y, bits)| Word { x: 0, y, bits }.bounds());
            Summary {
                population: u64::from_le_bytes(rows).count_ones().into(),
                squares: 1,
                bounds: bounds.reduce(Region::union),
            }
        }
        QuadtreeNode::Branch { level, .. } if level > HIGHEST_LEVEL => Summary::default(),
        QuadtreeNode::Branch { level, children } => {
            let children = children.map(|child| earlier[child]);
            let populations = children.iter().map(|child| child.population);
            let squares = children.iter().map(|child| child.squares);
            let placed = corners(level).into_iter().zip(children);
            let bounds = placed.filter_map(|(corner, child)| Some(child.bounds?.moved(corner)));
            Summary {
                population: populations.fold(0, u64::saturating_add),
                squares: if level > 6 {
                    squares.fold(0, u64::saturating_add)
                } else {
                    1
                },
                bounds: bounds.reduce(Region::union),
            }
        }
    }
}

/// The top left corners of the four quarters of a node of this level.
pub(crate) fn corners(level: u32) -> [(i64, i64); 4] {
    let half = 1 << (level - 1);
    [(0, 0), (half, 0), (0, half), (half, half)]
}
