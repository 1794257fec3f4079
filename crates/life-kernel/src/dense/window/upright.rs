//! Windows on a board that is stored the usual way up.
//!
//! A *chunk* is as many cells along x as a vector has bits. It starts on a word of the grid, so
//! each of the grid's rows takes it as one vector, with no shift and no mask.
//!
//! ```text
//! for each row of vectors that has cells of the window:
//!     for each tile, from left to right:
//!         put the row's words in the order of x
//!         for each chunk that ends in this tile:
//!             transpose its words, 64 in each lane
//!             append vector n to the run for strip n
//!             if the runs are full, copy each to its row of the grid
//! ```
//!
//! A chunk that spans tiles is gathered in a buffer first. Writing does all this backwards.

use core::ops::Range;

use fearless_simd::prelude::*;
use life_core::Grid;

use super::line::{Line, goes_by_vectors};
use super::runs::{GridRows, RUN_WORDS, Runs};
use super::{Side, Window};
use crate::dense::layout::{MOST_WIDTH, STRIPS, mask_of};
use crate::dense::pass::Tile;

/// The words of a chunk, in the order of x. There is room for the widest vector.
#[repr(align(64))]
struct Gathered([u64; 512]);

#[inline(always)]
pub(super) fn read<S: Simd>(simd: S, window: &Window, tiles: &[Tile], into: &mut Grid) {
    let (layout, xs) = (window.plan.layout, window.in_grid());
    let (mut line, mut gathered) = (Line([0; MOST_WIDTH]), Gathered([0; 512]));
    let mut runs = Runs([[0; RUN_WORDS]; STRIPS]);
    for row in window.rows() {
        for (tile, across, _) in window.tiles_along(row.tile_row) {
            line.read(simd, layout, &tiles[tile].words[row.start..], &across.cells);
            for Chunk { whole, part, run } in chunks::<S>(&xs, &across) {
                let mut words = &line.0[across.in_tile(part.start)..][..part.len()];
                if part != whole {
                    let at = |x: usize| x - whole.start;
                    gathered.0[at(part.start)..at(part.end)].copy_from_slice(words);
                    if part.start == xs.start {
                        gathered.0[..at(xs.start)].fill(0);
                    }
                    if part.end == xs.end {
                        gathered.0[at(xs.end)..at(xs.end).next_multiple_of(64)].fill(0);
                    } else if part.end < whole.end {
                        continue;
                    }
                    words = &gathered.0;
                }
                runs.put_chunk(simd, whole.start / 64 - run.start, words);
                if whole.end / 64 >= run.end {
                    runs.write(into, &row.in_grid, run);
                }
            }
        }
    }
}

#[inline(always)]
pub(super) fn write<S: Simd>(simd: S, window: &Window, tiles: &mut [Tile], from: &Grid) {
    let (layout, xs) = (window.plan.layout, window.in_grid());
    let (mut line, mut gathered) = (Line([0; MOST_WIDTH]), Gathered([0; 512]));
    let mut runs = Runs([[0; RUN_WORDS]; STRIPS]);
    for row in window.rows() {
        for (tile, across, owned) in window.tiles_along(row.tile_row) {
            let tile_row = &mut tiles[tile].words[row.start..];
            if across.cells != owned && goes_by_vectors(layout, &across.cells) {
                line.read(simd, layout, tile_row, &across.cells);
            }
            for Chunk { whole, part, run } in chunks::<S>(&xs, &across) {
                let in_line = &mut line.0[across.in_tile(part.start)..][..part.len()];
                // Otherwise an earlier tile has transposed this chunk.
                if part.start == whole.start.max(xs.start) {
                    let at = whole.start / 64 - run.start;
                    if at == 0 {
                        runs.read(from, &row.in_grid, run);
                    }
                    let words = if part == whole {
                        &mut *in_line
                    } else {
                        &mut gathered.0
                    };
                    runs.take_chunk(simd, at, words);
                }
                if part != whole {
                    in_line.copy_from_slice(&gathered.0[part.start - whole.start..][..part.len()]);
                }
            }
            let strips = mask_of(row.in_grid.strips.clone());
            line.write(simd, layout, tile_row, (&across.cells, strips));
        }
    }
}

/// One row of vectors, across all the tiles in a row of tiles.
struct Row {
    tile_row: usize,
    /// The index of its first word in each tile.
    start: usize,
    in_grid: GridRows,
}

impl Window {
    /// The window's columns, counted in the grid.
    fn in_grid(&self) -> Range<usize> {
        let start = (self.overlap.columns().start as i64 - self.corner.0) as usize;
        start..start + self.overlap.width
    }

    fn rows(&self) -> impl Iterator<Item = Row> {
        let (axis, layout) = (self.plan.down, self.plan.layout);
        axis.owners(&self.overlap.rows()).flat_map(move |tile_row| {
            let down = Side::new(axis.span(tile_row), self.overlap.rows(), self.corner.1);
            let pieces = down.pieces(layout.rows);
            let rows = (0..layout.rows).filter(move |&row| !pieces.at(row).is_empty());
            rows.map(move |row| Row {
                tile_row,
                start: layout.row(row),
                in_grid: GridRows {
                    strips: pieces.at(row),
                    first: down.in_grid(pieces.at(row).start * layout.rows + row),
                    step: layout.rows,
                },
            })
        })
    }

    /// From left to right: each tile under the window, its part of the window, and all its own cells.
    fn tiles_along(&self, tile_row: usize) -> impl Iterator<Item = (usize, Side, Range<usize>)> {
        let axis = self.plan.across;
        axis.owners(&self.overlap.columns()).map(move |column| {
            let span = axis.span(column);
            let across = Side::new(span, self.overlap.columns(), self.corner.0);
            (self.plan.tile_at(column, tile_row), across, span.owned())
        })
    }
}

/// A chunk, and the part of it that one tile has of the window. Both are counted in the grid.
struct Chunk {
    whole: Range<usize>,
    part: Range<usize>,
    /// The words of the grid in the run that it belongs to.
    run: Range<usize>,
}

/// The chunks of a window over the grid's columns `xs` that meet one tile.
#[inline(always)]
fn chunks<S: Simd>(xs: &Range<usize>, across: &Side) -> impl Iterator<Item = Chunk> {
    let (origin, length) = (xs.start / 64 * 64, 64 * S::u64s::LEN);
    let end_word = xs.end.div_ceil(64);
    let (start, end) = (across.cells.start, across.cells.end);
    let (start, end) = (across.in_grid(start), across.in_grid(end));
    ((start - origin) / length..(end - origin).div_ceil(length)).map(move |nth| {
        let whole = origin + nth * length..origin + (nth + 1) * length;
        let part = whole.start.max(start)..whole.end.min(end);
        let first_word = origin / 64 + nth * S::u64s::LEN / RUN_WORDS * RUN_WORDS;
        let run = first_word..end_word.min(first_word + RUN_WORDS);
        Chunk { whole, part, run }
    })
}
