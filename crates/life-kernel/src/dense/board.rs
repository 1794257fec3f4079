//! A whole board of tiles, and the order of its passes.

use alloc::vec::Vec;
use core::{fmt, mem};

use fearless_simd::{Level, dispatch};
use life_core::{Error, Generation, Grid, Rect, Rules};

use super::buffer::Buffer;
use super::halo::mailbox_words;
use super::pass::{Pass, Tile};
use super::plan::Plan;
use super::window::Window;
use super::{planner, population};
use crate::circuit::Choice;
use crate::{Tuning, assert_on_board, can_allocate, dispatch_logic};

/// A dense board, a little over one bit a cell.
pub struct Board {
    width: usize,
    height: usize,
    rules: Rules,
    choice: Choice,
    level: Level,
    plan: Plan,
    /// Empty only in a clone that found no memory.
    tiles: Vec<Tile>,
    /// The mailbox that each tile filled in the last pass.
    inboxes: Vec<Buffer>,
    /// How many lines of each tile's borders the mailboxes hold. An edit makes it 0.
    posted_depth: usize,
}

impl Board {
    /// A board with no live cell, cut into tiles that share out evenly among `threads` threads.
    ///
    /// # Errors
    ///
    /// [`Error::too_large`] if the size overflows or cannot be allocated.
    pub fn new(width: usize, height: usize, rules: Rules, threads: usize) -> Result<Self, Error> {
        let tuning = Tuning::current();
        // A board with no cells gets one, which is never set or stepped.
        let size = if width.min(height) == 0 {
            (1, 1)
        } else {
            (width, height)
        };
        let plan = planner::choose(size, rules.boundary(), threads.max(1), &tuning);
        let tiles = allocate(&plan, |_| Buffer::zeroed(plan.tile_words()));
        let (tiles, inboxes) = tiles.ok_or_else(|| Error::too_large(width, height))?;
        Ok(Self {
            width,
            height,
            rules,
            choice: Choice::new(rules, tuning.level),
            level: tuning.level,
            plan,
            tiles,
            inboxes,
            posted_depth: 0,
        })
    }

    /// How many pieces a pass can be split into.
    pub fn tiles(&self) -> usize {
        self.plan.tiles()
    }

    /// Advances the board. For each pass, `run` has to [`run`](Pass::run) every tile once, leave
    /// the tiles in their order, and give the pass back.
    pub fn advance_with(&mut self, generations: u64, run: impl Fn(Pass, &mut Vec<Tile>) -> Pass) {
        if self.width.min(self.height) == 0 || self.tiles.is_empty() {
            return;
        }
        let mut left = generations;
        while left > 0 {
            let now = left.min(self.plan.depth as u64) as usize;
            // If the mailboxes hold too few lines, a pass of no generations fills them.
            if self.posted_depth < now && self.tiles() > 1 {
                self.pass(0, now, &run);
            }
            // The next pass is most likely as long as this one, both in a long run and in a loop of
            // single steps, so the mailboxes get that many lines.
            self.pass(now, now, &run);
            left -= now as u64;
        }
    }

    fn pass(
        &mut self,
        generations: usize,
        post_depth: usize,
        run: &impl Fn(Pass, &mut Vec<Tile>) -> Pass,
    ) {
        let pass = Pass {
            plan: self.plan,
            level: self.level,
            choice: self.choice,
            generations,
            post_depth,
            inboxes: mem::take(&mut self.inboxes),
        };
        self.inboxes = run(pass, &mut self.tiles).inboxes;
        for (tile, inbox) in self.tiles.iter_mut().zip(&mut self.inboxes) {
            mem::swap(&mut tile.outbox, inbox);
        }
        self.plan.layout = self.plan.layout.stepped(generations);
        self.posted_depth = post_depth;
    }

    /// The cells that `grid` covers with its top left corner at `(left, top)`, if there are any.
    fn window(&self, left: i64, top: i64, grid: &Grid) -> Option<Window> {
        let overlap = grid.overlap(left, top, self.width, self.height)?;
        (!self.tiles.is_empty()).then_some(Window {
            plan: self.plan,
            overlap,
            corner: (left, top),
        })
    }

    /// The tile that holds a cell, the index of the word in it, and the cell's bit in the word.
    #[inline]
    #[track_caller]
    fn locate(&self, x: usize, y: usize) -> (usize, usize, u32) {
        assert_on_board(x, y, self.width, self.height);
        let plan = &self.plan;
        let (x, y) = plan.orient(x, y);
        let (column, row) = (plan.across.owner(x), plan.down.owner(y));
        let word = plan.layout.word_of(plan.across.span(column).in_tile(x));
        let line = plan.layout.line_of(plan.down.span(row).in_tile(y));
        (plan.tile_at(column, row), line.row + word, line.bit)
    }
}

/// Tiles with these `words`, and an empty inbox for each. `None` if memory is short.
fn allocate(
    plan: &Plan,
    words: impl Fn(usize) -> Option<Buffer>,
) -> Option<(Vec<Tile>, Vec<Buffer>)> {
    let count = plan.across.tiles.checked_mul(plan.down.tiles)?;
    let (tile_words, mailbox_words) = (plan.tile_words(), mailbox_words(plan));
    let bytes = count.checked_mul((tile_words + 2 * mailbox_words) * size_of::<u64>())?;
    if count > 1 && !can_allocate(bytes) {
        return None;
    }
    let (mut tiles, mut inboxes) = (Vec::new(), Vec::new());
    tiles.try_reserve_exact(count).ok()?;
    inboxes.try_reserve_exact(count).ok()?;
    for index in 0..count {
        let (words, outbox) = (words(index)?, Buffer::zeroed(mailbox_words)?);
        tiles.push(Tile {
            index,
            words,
            outbox,
        });
        inboxes.push(Buffer::zeroed(mailbox_words)?);
    }
    Some((tiles, inboxes))
}

/// Without memory for the copy, gives a board whose [`status`](Generation::status) is an error. That
/// board reads as dead, and ignores edits and steps.
impl Clone for Board {
    fn clone(&self) -> Self {
        let copy = |tile: usize| self.tiles.get(tile)?.words.try_clone();
        let (tiles, inboxes) = allocate(&self.plan, copy).unwrap_or_default();
        Self {
            tiles,
            inboxes,
            posted_depth: 0,
            ..*self
        }
    }
}

impl Generation for Board {
    #[inline]
    fn width(&self) -> usize {
        self.width
    }

    #[inline]
    fn height(&self) -> usize {
        self.height
    }

    #[track_caller]
    fn get(&self, x: usize, y: usize) -> bool {
        let (tile, index, bit) = self.locate(x, y);
        let alive = |tile: &Tile| (tile.words[index] >> bit) & 1 == 1;
        self.tiles.get(tile).is_some_and(alive)
    }

    #[track_caller]
    fn set(&mut self, x: usize, y: usize, alive: bool) {
        let (tile, index, bit) = self.locate(x, y);
        let Some(tile) = self.tiles.get_mut(tile) else {
            return;
        };
        let word = &mut tile.words[index];
        *word = (*word & !(1 << bit)) + (u64::from(alive) << bit);
        self.posted_depth = 0;
    }

    fn next_gen(&mut self) {
        self.advance(1);
    }

    fn advance(&mut self, generations: u64) {
        self.advance_with(generations, |pass, tiles| {
            tiles.iter_mut().for_each(|tile| pass.run(tile));
            pass
        });
    }

    fn population(&self) -> u64 {
        let count = |tile: usize| {
            let words = &*self.tiles[tile].words;
            dispatch!(self.level, simd => population::population(simd, &self.plan, tile, words))
        };
        (0..self.tiles.len()).map(count).sum()
    }

    fn bounding_box(&self) -> Option<Rect> {
        let bounds = |tile: usize| {
            let words = &*self.tiles[tile].words;
            dispatch_logic!(self.level, simd => population::bounding_box(simd, &self.plan, tile, words))
        };
        (0..self.tiles.len()).filter_map(bounds).reduce(Rect::union)
    }

    fn read_window(&self, left: i64, top: i64, into: &mut Grid) {
        let window = self.window(left, top, into);
        let covered = window
            .as_ref()
            .map(|window| (window.overlap.width, window.overlap.height));
        if covered != Some((into.width(), into.height())) {
            into.clear();
        }
        if let Some(window) = window {
            window.read(self.level, &self.tiles, into);
        }
    }

    fn write_window(&mut self, left: i64, top: i64, from: &Grid) {
        if let Some(window) = self.window(left, top, from) {
            window.write(self.level, &mut self.tiles, from);
            self.posted_depth = 0;
        }
    }

    fn status(&self) -> Result<(), Error> {
        if self.tiles.is_empty() {
            Err(Error::too_large(self.width, self.height))
        } else {
            Ok(())
        }
    }
}

/// Leaves out the cells, which may be billions.
impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board")
            .field("width", &self.width)
            .field("height", &self.height)
            .field("rules", &self.rules)
            .field("tiles", &self.tiles())
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use life_core::ErrorKind;

    use super::*;

    #[test]
    fn a_clone_that_found_no_memory_says_so_and_stays_inert() {
        let mut board = Board::new(70, 70, "B0/S".parse().unwrap(), 1).unwrap();
        board.tiles.clear();
        let mut failed = board.clone();
        let mut grid = Grid::soup(70, 70, 1).unwrap();
        failed.set(3, 4, true);
        failed.write_window(0, 0, &grid);
        failed.advance(u64::MAX);
        failed.read_window(0, 0, &mut grid);
        assert_eq!((failed.get(3, 4), grid.population()), (false, 0));
        assert_eq!((failed.population(), failed.bounding_box()), (0, None));
        assert_eq!(failed.status().unwrap_err().kind(), ErrorKind::TooLarge);
        assert_eq!(failed.to_grid().unwrap_err().kind(), ErrorKind::TooLarge);
    }
}
