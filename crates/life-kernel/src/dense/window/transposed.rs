//! Windows on a board that is stored with x and y exchanged.
//!
//! There x runs down a tile, so a square to be transposed is one column of vectors. Each of its
//! words becomes a run of as many cells as the tile has rows.

use fearless_simd::prelude::*;
use life_core::Grid;

use super::{Side, Window};
use crate::dense::layout::{Layout, Pieces, mask_of};
use crate::dense::pass::Tile;
use crate::dense::transpose::transpose;

/// Slots that a column does not use keep what they held, and the masks leave them out.
#[inline(always)]
pub(super) fn read<S: Simd>(simd: S, window: &Window, tiles: &[Tile], into: &mut Grid) {
    let mut square = [S::u64s::splat(simd, 0); 64];
    for tile in window.plan.tiles_under(window.overlap) {
        let (part, words) = (Part::new(window, tile), &*tiles[tile].words);
        for column in part.columns() {
            part.for_each_word(column, |(nth, lane), index, _| {
                square[nth][lane] = words[index];
            });
            transpose(simd, &mut square);
            part.for_each_run(column, |(nth, lane), (x, y), mask| {
                into.set_word(x, y, square[nth][lane], mask);
            });
        }
    }
}

#[inline(always)]
pub(super) fn write<S: Simd>(simd: S, window: &Window, tiles: &mut [Tile], from: &Grid) {
    let mut square = [S::u64s::splat(simd, 0); 64];
    for tile in window.plan.tiles_under(window.overlap) {
        let (part, words) = (Part::new(window, tile), &mut *tiles[tile].words);
        for column in part.columns() {
            part.for_each_run(column, |(nth, lane), (x, y), _| {
                square[nth][lane] = from.get_word(x, y);
            });
            transpose(simd, &mut square);
            part.for_each_word(column, |(nth, lane), index, mask| {
                words[index] ^= (words[index] ^ square[nth][lane]) & mask;
            });
        }
    }
}

/// A place in a square: which of its 64 vectors, and which lane.
type Slot = (usize, usize);

/// The part of a window that one tile owns.
struct Part {
    layout: Layout,
    across: Side,
    down: Side,
    lanes: Pieces,
    strips: Pieces,
}

impl Part {
    fn new(window: &Window, tile: usize) -> Self {
        let (layout, spans) = (window.plan.layout, window.plan.spans(tile));
        let across = Side::new(spans.0, window.overlap.rows(), window.corner.1);
        let down = Side::new(spans.1, window.overlap.columns(), window.corner.0);
        Self {
            layout,
            lanes: across.pieces(layout.columns),
            strips: down.pieces(layout.rows),
            across,
            down,
        }
    }

    /// The columns of vectors that have any cell of the window.
    fn columns(&self) -> impl Iterator<Item = usize> {
        (0..self.layout.columns).filter(|&column| !self.lanes.at(column).is_empty())
    }

    /// Visits the tile's side of a square: each slot, its word's index, and that word's bits that
    /// are in the window.
    #[inline(always)]
    fn for_each_word(&self, column: usize, mut visit: impl FnMut(Slot, usize, u64)) {
        for row in 0..self.layout.rows {
            let strips = mask_of(self.strips.at(row));
            let start = self.layout.row(row) + self.layout.column(column);
            for lane in self.lanes.at(column) {
                visit((row, lane), start + lane, strips);
            }
        }
    }

    /// Visits the grid's side of a square: each slot, the `(x, y)` at which its run starts, and the
    /// cells of the run that are in the window.
    #[inline(always)]
    fn for_each_run(&self, column: usize, mut visit: impl FnMut(Slot, (i64, i64), u64)) {
        let Layout { columns, rows, .. } = self.layout;
        for lane in self.lanes.at(column) {
            let y = self.across.in_grid(lane * columns + column) as i64;
            for strip in self.strips.all() {
                let first = strip * rows;
                let bit = |cell: usize| cell.saturating_sub(first).min(rows);
                let mask = mask_of(bit(self.down.cells.start)..bit(self.down.cells.end));
                visit((strip, lane), (first as i64 + self.down.to_grid, y), mask);
            }
        }
    }
}
