//! Moves cells between a tile and a [`Grid`].
//!
//! A word in a grid is a run of 64 cells, and a word in a tile is one cell from each of 64 strips.
//! Take 64 of the tile's words whose cells follow each other along x, and transpose them: word `n`
//! is now a run of cells from strip `n`. A [`Square`] is such a set of words for each lane.

use core::ops::Range;

use fearless_simd::prelude::*;
use life_core::{Grid, Rect};

use crate::layout::{Layout, Pieces, mask_of};
use crate::plan::{Plan, Span};
use crate::transpose::transpose;

/// The cells that one tile and one grid have in common.
pub(crate) struct Window {
    layout: Layout,
    transposed: bool,
    across: Side,
    down: Side,
}

/// The cells in common along one axis of the tile.
struct Side {
    /// Counted within the tile.
    cells: Range<usize>,
    pieces: Pieces,
    /// Added to a position in the tile, gives the position in the grid.
    to_grid: i64,
}

/// The words of a tile that are transposed together.
#[derive(Clone, Copy)]
enum Square {
    /// Part of a row of vectors. The lanes take consecutive words of the grid from `first_word`
    /// on, so that no run needs shifting.
    Upright { row: usize, first_word: usize },
    /// A whole column of vectors, since on a transposed board x runs down the tile.
    Transposed { column: usize },
}

/// A place in a square: which of its 64 vectors, and which lane.
type Slot = (usize, usize);

impl Window {
    /// `overlap` is the part of the board that the grid covers, with its corner at `(left, top)`.
    pub(crate) fn new(plan: &Plan, tile: usize, overlap: Rect, (left, top): (i64, i64)) -> Self {
        let side = |span: Span, piece: usize, (cells, start): (Range<usize>, i64)| {
            let cells = span.in_tile(cells.start)..span.in_tile(cells.end);
            Side {
                pieces: Pieces::new(&cells, piece),
                cells,
                to_grid: span.start as i64 - span.lead as i64 - start,
            }
        };
        let spans = plan.spans(tile);
        let (across, down) = plan.orient((overlap.columns(), left), (overlap.rows(), top));
        Self {
            layout: plan.layout,
            transposed: plan.transposed,
            across: side(spans.0, plan.layout.columns, across),
            down: side(spans.1, plan.layout.rows, down),
        }
    }

    /// Slots that a square does not use keep what they held, and the masks leave them out.
    #[inline(always)]
    pub(crate) fn read<S: Simd>(&self, simd: S, words: &[u64], into: &mut Grid) {
        let mut bits = [S::u64s::splat(simd, 0); 64];
        for square in self.squares() {
            self.for_each_word::<S>(
                square,
                #[inline(always)]
                |(nth, lane), index, _| bits[nth][lane] = words[index],
            );
            transpose(simd, &mut bits);
            self.for_each_run::<S>(
                square,
                #[inline(always)]
                |(nth, lane), (x, y), mask| into.set_word(x, y, bits[nth][lane], mask),
            );
        }
    }

    #[inline(always)]
    pub(crate) fn write<S: Simd>(&self, simd: S, words: &mut [u64], from: &Grid) {
        let mut bits = [S::u64s::splat(simd, 0); 64];
        for square in self.squares() {
            self.for_each_run::<S>(
                square,
                #[inline(always)]
                |(nth, lane), (x, y), _| bits[nth][lane] = from.get_word(x, y),
            );
            transpose(simd, &mut bits);
            self.for_each_word::<S>(
                square,
                #[inline(always)]
                |(nth, lane), index, mask| words[index] ^= (words[index] ^ bits[nth][lane]) & mask,
            );
        }
    }

    /// The squares that have any cell of the window.
    fn squares(&self) -> impl Iterator<Item = Square> {
        let (side, lines, parts) = if self.transposed {
            (&self.across, self.layout.columns, 0..1)
        } else {
            let x = |cell: usize| (cell as i64 + self.across.to_grid) as usize;
            let words = x(self.across.cells.start) / 64..x(self.across.cells.end).div_ceil(64);
            (&self.down, self.layout.rows, words)
        };
        let lines = (0..lines).filter(|&line| !side.pieces.at(line).is_empty());
        lines.flat_map(move |line| {
            let square = move |first_word: usize| match self.transposed {
                true => Square::Transposed { column: line },
                false => Square::Upright {
                    row: line,
                    first_word,
                },
            };
            parts.clone().step_by(self.layout.lanes).map(square)
        })
    }

    /// Visits the tile's side of a square: each slot, its word's index, and that word's bits that
    /// are in the window.
    #[inline(always)]
    fn for_each_word<S: Simd>(&self, square: Square, mut visit: impl FnMut(Slot, usize, u64)) {
        let layout = self.layout;
        match square {
            Square::Upright { row, first_word } => {
                let (strips, row) = (mask_of(self.down.pieces.at(row)), layout.row(row));
                for lane in 0..S::u64s::LEN {
                    let first = (first_word + lane) as i64 * 64 - self.across.to_grid;
                    let mut bits = self.across.bits_from(first, 64);
                    // The run may cross from one of the tile's lanes to the next.
                    while !bits.is_empty() {
                        let x = (first + bits.start as i64) as usize;
                        let count = bits.len().min(layout.columns - x % layout.columns);
                        let start = row + layout.word_of(x);
                        for nth in 0..count {
                            visit(
                                ((bits.start + nth) % 64, lane),
                                start + nth * S::u64s::LEN,
                                strips,
                            );
                        }
                        bits.start += count;
                    }
                }
            }
            Square::Transposed { column } => {
                for row in 0..layout.rows {
                    let strips = mask_of(self.down.pieces.at(row));
                    let start = layout.row(row) + layout.column(column);
                    for lane in self.across.pieces.at(column) {
                        visit((row, lane), start + lane, strips);
                    }
                }
            }
        }
    }

    /// Visits the grid's side of a square: each slot, the `(x, y)` at which its run starts, and
    /// the cells of the run that are in the window.
    #[inline(always)]
    fn for_each_run<S: Simd>(&self, square: Square, mut visit: impl FnMut(Slot, (i64, i64), u64)) {
        let (layout, across, down) = (self.layout, &self.across, &self.down);
        match square {
            Square::Upright { row, first_word } => {
                for lane in 0..S::u64s::LEN {
                    let x = (first_word + lane) as i64 * 64;
                    let mask = mask_of(across.bits_from(x - across.to_grid, 64));
                    for strip in down.pieces.at(row) {
                        let y = (strip * layout.rows + row) as i64 + down.to_grid;
                        visit((strip, lane), (x, y), mask);
                    }
                }
            }
            Square::Transposed { column } => {
                for strip in down.pieces.all() {
                    let first = (strip * layout.rows) as i64;
                    let mask = mask_of(down.bits_from(first, layout.rows));
                    for lane in across.pieces.at(column) {
                        let y = (lane * layout.columns + column) as i64 + across.to_grid;
                        visit((strip, lane), (first + down.to_grid, y), mask);
                    }
                }
            }
        }
    }
}

impl Side {
    /// Which of `count` cells, from `first` on in the tile, are in the window.
    #[inline(always)]
    fn bits_from(&self, first: i64, count: usize) -> Range<usize> {
        let bit = |cell: usize| (cell as i64 - first).clamp(0, count as i64) as usize;
        bit(self.cells.start)..bit(self.cells.end)
    }
}
