//! A board as a tree, in which equal squares can be stored once.

use alloc::vec::Vec;

use crate::{Error, ErrorKind, Generation, Grid, Rect, live};

/// A leaf is 2³ cells a side.
const LEAF_LEVEL: u32 = 3;

/// An engine without a tree is given squares of 2⁷ cells a side.
const WINDOW_LEVEL: u32 = 7;

/// A square of cells, split again and again into quarters, as HashLife and macrocell files keep it.
///
/// A node may be the child of many others, so a few thousand nodes can stand for more cells than
/// any memory holds. This is how such a board passes between a file and an engine, through
/// [`Generation::to_quadtree`] and [`Generation::add_quadtree`].
///
/// Nodes are numbered from 1 in the order in which they are added, children first, and the last is
/// the root. Number 0 stands for an empty square of any size. A tree with no node is empty.
///
/// ```
/// use life_core::{Engine, Generation, Quadtree, QuadtreeNode, Rules};
///
/// let mut tree = Quadtree::new();
/// let blinker = tree.push(QuadtreeNode::Leaf([0, 0b111, 0, 0, 0, 0, 0, 0]))?;
/// tree.push(QuadtreeNode::Branch { level: 4, children: [blinker, 0, 0, blinker] })?;
///
/// let mut life = life_naive::Naive::empty(16, 16, Rules::CONWAY)?;
/// life.add_quadtree(&tree)?;
/// assert!(life.population() == 6 && life.get(8, 9));
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Quadtree {
    nodes: Vec<QuadtreeNode>,
}

/// One square of a [`Quadtree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum QuadtreeNode {
    /// 8 x 8 cells: a byte for each row from the top, bit 0 leftmost.
    Leaf([u8; 8]),
    /// A larger square.
    Branch {
        /// The square is `2^level` cells a side. This is from 4 to 64.
        level: u32,
        /// The numbers of its quarters: north-west, north-east, south-west, south-east.
        children: [usize; 4],
    },
}

impl QuadtreeNode {
    /// The square is `2^level` cells a side, so a leaf's level is 3.
    pub fn level(self) -> u32 {
        match self {
            Self::Leaf(_) => LEAF_LEVEL,
            Self::Branch { level, .. } => level,
        }
    }
}

impl Quadtree {
    /// A tree with no node, and so no live cell.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a node, which becomes the root, and returns its number.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::InvalidBoard`] if a branch's level is out of range, or a child is neither 0 nor
    /// a node one level down. [`ErrorKind::TooLarge`] if memory runs out.
    pub fn push(&mut self, node: QuadtreeNode) -> Result<usize, Error> {
        if let QuadtreeNode::Branch { level, children } = node {
            if !(LEAF_LEVEL + 1..=64).contains(&level) {
                let message = alloc::format!("a branch's level is from 4 to 64, not {level}");
                return Err(Error::new(ErrorKind::InvalidBoard, message));
            }
            let fits = |child| self.node(child).map(QuadtreeNode::level) == Some(level - 1);
            if let Some(child) = children.iter().find(|&&child| child != 0 && !fits(child)) {
                let message = alloc::format!("{child} is not a node of level {}", level - 1);
                return Err(Error::new(ErrorKind::InvalidBoard, message));
            }
        }
        let no_room = |_| Error::new(ErrorKind::TooLarge, "the tree does not fit in memory");
        self.nodes.try_reserve(1).map_err(no_room)?;
        self.nodes.push(node);
        Ok(self.nodes.len())
    }

    /// Every node, children first. Number `n` is at index `n - 1`.
    pub fn nodes(&self) -> &[QuadtreeNode] {
        &self.nodes
    }

    /// As [`live_windows`](crate::live_windows), for the cells of the tree that lie on a board of
    /// this size. The time follows the area that is alive, and not the number of nodes.
    ///
    /// # Errors
    ///
    /// An item is [`ErrorKind::TooLarge`] if memory runs out.
    pub fn live_windows(
        &self,
        width: usize,
        height: usize,
    ) -> impl Iterator<Item = Result<(Rect, Grid), Error>> {
        let squares = self.squares(self.nodes.len(), (width, height), WINDOW_LEVEL);
        squares.map(|(square, place)| {
            Ok((
                place,
                self.draw(square, Grid::new(place.width, place.height)?),
            ))
        })
    }

    fn node(&self, number: usize) -> Option<QuadtreeNode> {
        self.nodes.get(number.checked_sub(1)?).copied()
    }

    /// [`Generation::add_quadtree`] for an engine that has no tree of its own.
    pub(crate) fn add_by_windows<G: Generation + ?Sized>(&self, life: &mut G) -> Result<(), Error> {
        let size = (life.width(), life.height());
        for (square, place) in self.squares(self.nodes.len(), size, WINDOW_LEVEL) {
            let window = self.draw(square, live::read(life, place)?);
            life.write_window(place.left as i64, place.top as i64, &window);
        }
        life.status()
    }

    /// Adds the live cells of node `number` to a window that has the same top left corner.
    fn draw(&self, number: usize, mut window: Grid) -> Grid {
        for (leaf, at) in self.squares(number, (window.width(), window.height()), LEAF_LEVEL) {
            if let Some(QuadtreeNode::Leaf(rows)) = self.node(leaf) {
                for (y, row) in (at.top as i64..).zip(rows) {
                    window.set_word(at.left as i64, y, row.into(), row.into());
                }
            }
        }
        window
    }

    /// The squares of at most `level` in node `number`, whose corner is that of a board of `size`.
    /// Each that reaches the board comes with the part of the board that it covers.
    fn squares(
        &self,
        number: usize,
        size: (usize, usize),
        level: u32,
    ) -> impl Iterator<Item = (usize, Rect)> {
        let side = |level: u32| 1_usize.checked_shl(level).unwrap_or(usize::MAX);
        let beyond = move |at: usize, level: u32| at.saturating_add(side(level));
        let mut waiting = alloc::vec![(number, (0, 0))];
        core::iter::from_fn(move || {
            loop {
                let (number, (x, y)) = waiting.pop()?;
                match self.node(number).filter(|_| x < size.0 && y < size.1) {
                    Some(QuadtreeNode::Branch {
                        level: own,
                        children,
                    }) if own > level => {
                        let (east, south) = (beyond(x, own - 1), beyond(y, own - 1));
                        let corners = [(x, y), (east, y), (x, south), (east, south)];
                        waiting.extend(children.into_iter().zip(corners).rev());
                    }
                    Some(node) => {
                        let span = |at: usize, end: usize| at..beyond(at, node.level()).min(end);
                        return Some((number, Rect::new(span(x, size.0), span(y, size.1))));
                    }
                    None => {}
                }
            }
        })
    }
}
