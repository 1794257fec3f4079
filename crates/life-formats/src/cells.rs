//! Live cells on the plane, in memory that follows the size of their file.

mod builder;
mod rows;
mod shift;
mod tree;

use std::convert::Infallible;

use life_core::Quadtree;

pub(crate) use builder::{Builder, LEAF_LEVEL};
pub(crate) use rows::{Rows, Scatter, try_push};
pub(crate) use tree::{HIGHEST_LEVEL, Tree, corners};

use crate::Error;
use crate::region::Region;

/// 64 cells of row `y` from column `x` on, bit 0 leftmost.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Word {
    pub(crate) x: i64,
    pub(crate) y: i64,
    pub(crate) bits: u64,
}

impl Word {
    /// Each run of live cells from left to right, as its first column and its length.
    pub(crate) fn runs(self) -> impl Iterator<Item = (i64, i64)> {
        let mut bits = self.bits;
        std::iter::from_fn(move || {
            let start = (bits != 0).then(|| bits.trailing_zeros())?;
            let length = (bits >> start).trailing_ones();
            bits &= !low_bits((start + length).into());
            Some((self.x + i64::from(start), length.into()))
        })
    }

    /// The smallest region that holds the live cells, of which there must be one.
    fn bounds(self) -> Region {
        let (first, last) = (self.bits.trailing_zeros(), self.bits.ilog2());
        let width = (last - first + 1).into();
        Region::new((self.x + i64::from(first), self.y), (width, 1))
    }
}

/// A mask of the lowest `count` bits: none below 0, and all above 64.
pub(crate) fn low_bits(count: i64) -> u64 {
    !u64::MAX.unbounded_shl(count.clamp(0, 64) as u32)
}

#[derive(Clone)]
pub(crate) enum Cells {
    Rows(Rows),
    /// A macrocell file or HashLife can hold more cells than any memory, so they stay a tree.
    Tree(Tree),
}

impl Cells {
    /// The number of live cells, or `u64::MAX` if there are more.
    pub(crate) fn population(&self) -> u64 {
        match self {
            Self::Rows(rows) => rows.population(),
            Self::Tree(tree) => tree.population(),
        }
    }

    /// At least how many squares of 64 x 64 hold live cells that take no memory here: those of a
    /// tree, and long runs.
    pub(crate) fn implied_squares(&self) -> u64 {
        match self {
            Self::Rows(rows) => rows.solid_squares(),
            Self::Tree(tree) => tree.squares(),
        }
    }

    /// The smallest region that holds every live cell.
    pub(crate) fn bounds(&self) -> Option<Region> {
        match self {
            Self::Rows(rows) => rows.bounds(),
            Self::Tree(tree) => tree.bounds(),
        }
    }

    /// Visits the live cells in `window`, in reading order, with the window's corner as (0, 0).
    ///
    /// No word is empty, and each starts at a live cell.
    pub(crate) fn try_visit<E>(
        &self,
        window: Region,
        mut visit: impl FnMut(Word) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut clipped = |Word { x, y, bits }| {
            let bits = bits & low_bits(window.right - x) & !low_bits(window.left - x);
            if bits == 0 {
                return Ok(());
            }
            let dead = bits.trailing_zeros();
            visit(Word {
                x: x + i64::from(dead) - window.left,
                y: y - window.top,
                bits: bits >> dead,
            })
        };
        match self {
            _ if window.is_empty() => Ok(()),
            Self::Rows(rows) => rows.try_visit(window, &mut clipped),
            Self::Tree(tree) => tree.try_visit(window, &mut clipped),
        }
    }

    /// The cells in `window` as a tree of this level, with its top left corner at `corner`. It
    /// must be large enough to hold the window. No node in it is empty, repeated or unused.
    pub(crate) fn to_quadtree(
        &self,
        window: Region,
        corner: (i64, i64),
        level: u32,
    ) -> Result<Quadtree, Error> {
        let mut builder = Builder::default();
        match self {
            Self::Rows(_) => builder.add_cells(self, window, corner, level)?,
            Self::Tree(tree) => shift::add_shifted(&mut builder, tree, window, corner, level)?,
        }
        Ok(builder.tree)
    }

    pub(crate) fn visit(&self, window: Region, mut visit: impl FnMut(Word)) {
        let Ok(()) = self.try_visit(window, |word| {
            visit(word);
            Ok::<(), Infallible>(())
        });
    }
}
