//! Moves cells between a tile and a [`Grid`].
//!
//! A word in a grid is 64 cells in a run, and a word in a tile is 64 cells far apart. Take 64
//! vectors whose cells follow each other along x, and transpose each lane: now word `n` of the
//! lane is a run of 64 cells from strip `n`, ready for the grid. Those vectors make a [`Square`].

use core::ops::Range;

use fearless_simd::prelude::*;
use life_core::{Grid, Rect};

use crate::layout::{Layout, STRIPS, load, mask_of, steps_into, store};
use crate::plan::{Plan, Span};
use crate::transpose::transpose;

/// The cells that one tile and one grid have in common.
pub(crate) struct Window {
    layout: Layout,
    transposed: bool,
    x: Side,
    y: Side,
}

/// How the board's x or y axis runs through a tile: through its lanes, or through its strips.
struct Side {
    /// The cells in common, counted within the tile.
    cells: Range<usize>,
    /// The cells in each lane or strip.
    piece: usize,
    /// Added to a position in the tile, gives the position in the grid.
    to_grid: i64,
}

/// Up to 64 vectors that follow each other along x. Both are counted within a lane or strip.
struct Square {
    xs: Range<usize>,
    y: usize,
    /// The lanes or strips, along each axis, in which it has cells of the window.
    x_pieces: Range<usize>,
    y_pieces: Range<usize>,
}

/// Up to 64 cells in a run, and where they are in both the transposed square and the grid.
struct Run {
    strip: usize,
    lane: usize,
    x: i64,
    y: i64,
    mask: u64,
}

impl Window {
    /// `overlap` is the part of the board that the grid covers, with its corner at `(left, top)`.
    pub(crate) fn new(plan: &Plan, tile: usize, overlap: Rect, (left, top): (i64, i64)) -> Self {
        let side = |(span, piece): (Span, usize), cells: Range<usize>, start: i64| Side {
            cells: span.in_tile(cells.start)..span.in_tile(cells.end),
            piece,
            to_grid: span.start as i64 - span.lead as i64 - start,
        };
        let (across, down) = plan.spans(tile);
        let (x, y) = plan.orient((across, plan.layout.columns), (down, plan.layout.rows));
        Self {
            layout: plan.layout,
            transposed: plan.transposed,
            x: side(x, overlap.columns(), left),
            y: side(y, overlap.rows(), top),
        }
    }

    #[inline(always)]
    pub(crate) fn read<S: Simd>(&self, simd: S, words: &[u64], into: &mut Grid) {
        let mut bits = [S::u64s::splat(simd, 0); STRIPS];
        for square in self.squares() {
            self.load_transposed(simd, &square, words, &mut bits);
            self.for_each_run(
                &square,
                #[inline(always)]
                |run| into.set_word(run.x, run.y, bits[run.strip][run.lane], run.mask),
            );
        }
    }

    #[inline(always)]
    pub(crate) fn write<S: Simd>(&self, simd: S, words: &mut [u64], from: &Grid) {
        let mut bits = [S::u64s::splat(simd, 0); STRIPS];
        for square in self.squares() {
            self.load_transposed(simd, &square, words, &mut bits);
            self.for_each_run(
                &square,
                #[inline(always)]
                |run| {
                    let word = &mut bits[run.strip][run.lane];
                    *word ^= (*word ^ from.get_word(run.x, run.y)) & run.mask;
                },
            );
            transpose(simd, &mut bits);
            for (x, &vector) in square.xs.zip(&bits) {
                store::<S>(words, self.vector_at(x, square.y), vector);
            }
        }
    }

    /// The squares that have any cell of the window.
    fn squares(&self) -> impl Iterator<Item = Square> {
        let rows = (0..self.y.piece).map(|y| (y, steps_into(&self.y.cells, y, self.y.piece)));
        let rows = rows.filter(|(_, y_pieces)| !y_pieces.is_empty());
        rows.flat_map(move |(y, y_pieces)| {
            (0..self.x.piece).step_by(64).filter_map(move |first| {
                let xs = first..self.x.piece.min(first + 64);
                let reaching = |x: usize| steps_into(&self.x.cells, x, self.x.piece);
                let x_pieces = reaching(xs.end - 1).start..reaching(first).end;
                (!x_pieces.is_empty()).then(|| Square {
                    xs,
                    y,
                    x_pieces,
                    y_pieces: y_pieces.clone(),
                })
            })
        })
    }

    /// Vectors past the end of a short square keep what they held, and every mask leaves them out.
    #[inline(always)]
    fn load_transposed<S: Simd>(
        &self,
        simd: S,
        square: &Square,
        words: &[u64],
        bits: &mut [S::u64s; STRIPS],
    ) {
        for (x, vector) in square.xs.clone().zip(&mut *bits) {
            *vector = load(simd, words, self.vector_at(x, square.y));
        }
        transpose(simd, bits);
    }

    #[inline(always)]
    fn vector_at(&self, x: usize, y: usize) -> usize {
        let (column, row) = if self.transposed { (y, x) } else { (x, y) };
        self.layout.row(row) + self.layout.column(column)
    }

    #[inline(always)]
    fn for_each_run(&self, square: &Square, mut visit: impl FnMut(Run)) {
        for x_piece in square.x_pieces.clone() {
            let first = x_piece * self.x.piece + square.xs.start;
            let bit = |x: usize| x.saturating_sub(first).min(square.xs.len());
            let mask = mask_of(bit(self.x.cells.start)..bit(self.x.cells.end));
            for y_piece in square.y_pieces.clone() {
                let (lane, strip) = if self.transposed {
                    (y_piece, x_piece)
                } else {
                    (x_piece, y_piece)
                };
                visit(Run {
                    strip,
                    lane,
                    x: first as i64 + self.x.to_grid,
                    y: (y_piece * self.y.piece + square.y) as i64 + self.y.to_grid,
                    mask,
                });
            }
        }
    }
}
