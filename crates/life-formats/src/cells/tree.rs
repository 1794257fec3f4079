//! Cells as a quadtree whose equal squares are shared.

use super::Word;
use super::rows::try_push;
use crate::Error;
use crate::region::Region;

/// Nodes numbered from 1, children first, so that the last is the root. Number 0 is any empty square.
#[derive(Clone, Default)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
}

/// A square with a side of `2^level`.
#[derive(Clone)]
struct Node {
    level: u32,
    content: Content,
    population: u64,
    /// Of the live cells, from the node's own top left corner.
    bounds: Option<Region>,
}

#[derive(Clone)]
enum Content {
    /// Up to 8 rows, bit 0 leftmost.
    Leaf([u8; 8]),
    /// North-west, north-east, south-west, south-east.
    Quadrants([usize; 4]),
}

impl Tree {
    pub(crate) fn push_leaf(&mut self, level: u32, rows: [u8; 8]) -> Result<(), Error> {
        let live_rows = (0..).zip(rows).filter(|&(_, bits)| bits != 0);
        let words = live_rows.map(|(y, bits)| (y, bits.into()));
        let bounds = words.map(|(y, bits)| Word { x: 0, y, bits }.bounds());
        let node = Node {
            level,
            content: Content::Leaf(rows),
            population: u64::from_le_bytes(rows).count_ones().into(),
            bounds: bounds.reduce(Region::union),
        };
        try_push(&mut self.nodes, node)
    }

    /// Each of the children must be 0, or a node one level down.
    pub(crate) fn push_parent(&mut self, level: u32, children: [usize; 4]) -> Result<(), Error> {
        let quadrants = || self.quadrants(level, children);
        let populations = quadrants().map(|(_, child)| child.population);
        let bounds = quadrants().filter_map(|(corner, child)| Some(child.bounds?.moved(corner)));
        let node = Node {
            level,
            content: Content::Quadrants(children),
            population: populations.fold(0, u64::saturating_add),
            bounds: bounds.reduce(Region::union),
        };
        try_push(&mut self.nodes, node)
    }

    pub(crate) fn level(&self, number: usize) -> Option<u32> {
        Some(self.node(number)?.level)
    }

    /// Whether some node is no other node's child, and yet not the root.
    pub(crate) fn has_loose_nodes(&self) -> bool {
        let mut is_child = vec![false; self.nodes.len() + 1];
        for node in &self.nodes {
            if let Content::Quadrants(children) = node.content {
                children.iter().for_each(|&child| is_child[child] = true);
            }
        }
        (1..self.nodes.len()).any(|number| !is_child[number])
    }

    pub(super) fn population(&self) -> u64 {
        self.root().map_or(0, |(_, root)| root.population)
    }

    pub(super) fn bounds(&self) -> Option<Region> {
        let (corner, root) = self.root()?;
        Some(root.bounds?.moved(corner))
    }

    /// Visits every row of a leaf that reaches into `window`, in reading order.
    pub(super) fn try_visit<E>(
        &self,
        mut window: Region,
        visit: &mut impl FnMut(Word) -> Result<(), E>,
    ) -> Result<(), E> {
        if let Some((corner, root)) = self.root() {
            while !window.is_empty() {
                window.top = self.visit_top_row(corner, root, window, visit)?;
            }
        }
        Ok(())
    }

    /// Visits the part of `node` in the window's top row. Returns the next row in which the node
    /// may have live cells, which lets the caller leap over empty space.
    fn visit_top_row<E>(
        &self,
        (x, top): (i64, i64),
        node: &Node,
        window: Region,
        visit: &mut impl FnMut(Word) -> Result<(), E>,
    ) -> Result<i64, E> {
        let y = window.top;
        let live = node.bounds.and_then(|b| b.moved((x, top)).overlap(window));
        match (live, &node.content) {
            (None, _) => Ok(window.bottom),
            (Some(live), _) if live.top > y => Ok(live.top),
            (_, Content::Leaf(rows)) => {
                let bits = rows[(y - top) as usize].into();
                visit(Word { x, y, bits }).map(|()| y + 1)
            }
            (_, &Content::Quadrants(children)) => {
                let mut next = window.bottom;
                for ((dx, dy), child) in self.quadrants(node.level, children) {
                    next =
                        next.min(self.visit_top_row((x + dx, top + dy), child, window, visit)?);
                }
                Ok(next)
            }
        }
    }

    fn node(&self, number: usize) -> Option<&Node> {
        self.nodes.get(number.checked_sub(1)?)
    }

    /// The root and its top left corner. Golly's tree counts rows upwards, hence the 1.
    fn root(&self) -> Option<((i64, i64), &Node)> {
        let root = self.nodes.last()?;
        let half = 1 << (root.level - 1);
        Some(((-half, 1 - half), root))
    }

    /// The children other than number 0, each with its corner within the parent.
    fn quadrants(
        &self,
        level: u32,
        children: [usize; 4],
    ) -> impl Iterator<Item = ((i64, i64), &Node)> {
        let half = 1 << (level - 1);
        let corners = [(0, 0), (half, 0), (0, half), (half, half)];
        let quadrants = corners.into_iter().zip(children);
        quadrants.filter_map(|(corner, number)| Some((corner, self.node(number)?)))
    }
}
