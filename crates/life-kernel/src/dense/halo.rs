//! Refreshes each tile's halo from its neighbours, between passes.
//!
//! The halo is the band of other tiles' cells that a tile keeps around its own.
//!
//! Tiles never read each other. At the end of a pass each one *posts* its outermost cells to a
//! mailbox of its own, while they are still in cache, and at the start of the next it *collects*
//! from the mailboxes around it. There are two sets of mailboxes, used in turn, so a pass writes
//! one set while it reads the other.
//!
//! A mailbox holds one row of words, then the words of the leftmost and the rightmost columns. In
//! that row, the low bits are the tile's top lines and the bits from 32 up are its bottom lines.

use core::ops::Range;

use fearless_simd::Level;

use super::buffer::{Buffer, whole_cache_lines};
use super::layout::{Layout, Line};
use super::plan::{Plan, Span};
use crate::dispatch_logic;

/// The most lines that fit in each half of a mailbox's row.
pub(crate) const MOST_DEPTH: usize = 32;

/// The words in each tile's mailbox.
pub(crate) fn mailbox_words(plan: &Plan) -> usize {
    whole_cache_lines(column_in_mailbox(plan, 2, 0))
}

/// Where a mailbox keeps one column of its left (0) or right (1) side.
#[inline]
fn column_in_mailbox(plan: &Plan, side: usize, column: usize) -> usize {
    let row = usize::from(plan.down.tiles > 1) * plan.layout.row_words();
    let columns = usize::from(plan.across.tiles > 1) * (side * plan.depth + column);
    row + columns * plan.layout.rows
}

/// Where the tile has its own line that is `nth` from its start (side 0) or its end (side 1).
/// Lines are counted from the edge inwards, so a pass of fewer generations than the last one just
/// collects the first few.
#[inline]
fn border(span: Span, side: usize, nth: usize) -> usize {
    let Range { start, end } = span.owned();
    if side == 0 {
        start + nth
    } else {
        end - 1 - nth
    }
}

/// Where the tile has the line of its halo that is `nth` from its own cells, on that side.
#[inline]
fn in_halo(span: Span, side: usize, nth: usize) -> usize {
    let Range { start, end } = span.owned();
    if side == 0 {
        start - 1 - nth
    } else {
        end + nth
    }
}

/// Where a line of the top (0) or bottom (1) side is in a mailbox's row. That row is put together
/// and taken apart in the top row of the rim, which is unused between generations.
#[inline]
fn staged(layout: Layout, side: usize, line: usize) -> Line {
    Line {
        row: layout.rimmed_row(0),
        bit: (side * MOST_DEPTH + line) as u32,
    }
}

/// One tile's part in an exchange of `depth` lines.
pub(crate) struct Exchange<'a> {
    pub(crate) plan: &'a Plan,
    pub(crate) level: Level,
    pub(crate) tile: usize,
    pub(crate) depth: usize,
}

impl Exchange<'_> {
    /// Copies the tile's outermost own cells to its mailbox.
    pub(crate) fn post(&self, layout: Layout, words: &mut [u64], mailbox: &mut [u64]) {
        let (across, down) = self.plan.spans(self.tile);
        if self.plan.across.tiles > 1 {
            for side in 0..2 {
                for column in 0..self.depth {
                    let posted = &mut mailbox[column_in_mailbox(self.plan, side, column)..];
                    let word = layout.word_of(border(across, side, column));
                    for (row, posted) in posted[..layout.rows].iter_mut().enumerate() {
                        *posted = words[layout.row(row) + word];
                    }
                }
            }
        }
        if self.plan.down.tiles > 1 {
            for side in 0..2 {
                self.copy_lines(layout, words, &|line| {
                    let y = border(down, side, line);
                    (staged(layout, side, line), layout.line_of(y))
                });
            }
            let length = layout.row_words();
            mailbox[..length].copy_from_slice(&words[layout.rimmed_row(0)..][..length]);
        }
    }

    /// Fills the halo. The left and right sides come first, because they bring out-of-date cells
    /// into the corners, which the top and bottom then overwrite.
    pub(crate) fn collect(&self, words: &mut [u64], mailboxes: &[Buffer]) {
        let Self { plan, depth, .. } = *self;
        let layout = plan.layout;
        let (tile_column, tile_row) = plan.place_of(self.tile);
        let (across, down) = plan.spans(self.tile);
        let mailbox = |column: usize, row: usize| &mailboxes[plan.tile_at(column, row)][..];
        let beside = || present(plan.across.neighbours(tile_column));

        for (side, neighbour) in beside() {
            for column in 0..depth {
                let posted =
                    &mailbox(neighbour, tile_row)[column_in_mailbox(plan, 1 - side, column)..];
                let word = layout.word_of(in_halo(across, side, column));
                for (row, &posted) in posted[..layout.rows].iter().enumerate() {
                    words[layout.row(row) + word] = posted;
                }
            }
        }

        for (end, neighbour_row) in present(plan.down.neighbours(tile_row)) {
            let staging = &mut words[layout.rimmed_row(0)..][..layout.row_words()];
            staging.copy_from_slice(&mailbox(tile_column, neighbour_row)[..layout.row_words()]);
            for (side, neighbour) in beside() {
                let corner = mailbox(neighbour, neighbour_row);
                let theirs = plan.across.span(neighbour);
                for column in 0..depth {
                    let (x, their_x) = (
                        in_halo(across, side, column),
                        border(theirs, 1 - side, column),
                    );
                    staging[layout.word_of(x)] = corner[layout.word_of(their_x)];
                }
            }
            self.copy_lines(layout, words, &|line| {
                let y = in_halo(down, end, line);
                (layout.line_of(y), staged(layout, 1 - end, line))
            });
        }
    }

    /// Copies `depth` lines, given where each goes to and comes from. Nothing else in an exchange
    /// works on vectors, so only this is compiled for each SIMD level.
    #[inline(never)]
    fn copy_lines(&self, layout: Layout, words: &mut [u64], ends: &dyn Fn(usize) -> (Line, Line)) {
        dispatch_logic!(self.level, simd => for line in 0..self.depth {
            let (to, from) = ends(line);
            layout.copy_line(simd, words, to, from);
        });
    }
}

/// The neighbours that exist, each with its side.
#[inline]
fn present(neighbours: [Option<usize>; 2]) -> impl Iterator<Item = (usize, usize)> {
    (0..2).filter_map(move |side| Some((side, neighbours[side]?)))
}
