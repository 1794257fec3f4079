//! Moves cells between the tiles and a [`Grid`].
//!
//! A word in a grid is a run of 64 cells, and a word in a tile is one cell from each of 64 strips.
//! Take 64 of the tile's words whose cells follow each other along x, and transpose them as a
//! square of bits: word `n` is now a run of cells from strip `n`.

mod line;
mod runs;
mod transposed;
mod upright;

use core::ops::Range;

use fearless_simd::Level;
use life_core::{Grid, Rect};

use super::layout::Pieces;
use super::pass::Tile;
use super::plan::{Plan, Span};
use crate::dispatch_logic;

/// The cells that a board and a grid have in common.
pub(crate) struct Window {
    pub(crate) plan: Plan,
    /// Those cells, counted on the board.
    pub(crate) overlap: Rect,
    /// Where on the board the grid's top left corner is.
    pub(crate) corner: (i64, i64),
}

impl Window {
    /// Any cells of the grid that are off the board have to be dead already.
    pub(crate) fn read(&self, level: Level, tiles: &[Tile], into: &mut Grid) {
        if self.plan.transposed {
            dispatch_logic!(level, simd => transposed::read(simd, self, tiles, into));
        } else {
            dispatch_logic!(level, simd => upright::read(simd, self, tiles, into));
        }
    }

    /// May leave rubbish in a tile's halo, which then has to be exchanged again.
    pub(crate) fn write(&self, level: Level, tiles: &mut [Tile], from: &Grid) {
        if self.plan.transposed {
            dispatch_logic!(level, simd => transposed::write(simd, self, tiles, from));
        } else {
            dispatch_logic!(level, simd => upright::write(simd, self, tiles, from));
        }
    }
}

/// The part of a window that one tile owns, along one axis.
struct Side {
    /// Counted within the tile.
    cells: Range<usize>,
    /// Added to a position in the tile, gives the position in the grid.
    to_grid: i64,
}

impl Side {
    /// The window covers `cells` of the board, and the grid starts at `start`.
    #[inline]
    fn new(span: Span, cells: Range<usize>, start: i64) -> Self {
        Self {
            cells: span.in_tile(cells.start)..span.in_tile(cells.end),
            to_grid: span.start as i64 - span.lead as i64 - start,
        }
    }

    #[inline]
    fn in_grid(&self, in_tile: usize) -> usize {
        (in_tile as i64 + self.to_grid) as usize
    }

    #[inline]
    fn in_tile(&self, in_grid: usize) -> usize {
        (in_grid as i64 - self.to_grid) as usize
    }

    /// Which lanes or strips, of `length` cells each, hold its cells.
    #[inline]
    fn pieces(&self, length: usize) -> Pieces {
        Pieces::new(&self.cells, length)
    }
}
