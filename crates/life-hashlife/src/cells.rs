//! Reading and writing the cells of a square: one at a time, by windows, and its bounding box.

use core::iter;

use life_core::{Grid, Rect};
use life_kernel::SquareCounts;

use crate::leaf::{self, Leaf};
use crate::region::{Axis, Region};
use crate::store::{Id, Map, Store, remember};

/// Which quarter of a square of this level holds the cell.
fn place_of(x: usize, y: usize, level: u32) -> usize {
    let half = |at: usize| (at >> (level - 1)) % 2;
    half(x) + 2 * half(y)
}

/// The top left corner of a quarter of the square of this level at `(x, y)`.
pub(crate) fn corner_of(place: usize, x: usize, y: usize, level: u32) -> (usize, usize) {
    let half = 1 << (level - 1);
    (x + place % 2 * half, y + place / 2 * half)
}

fn part_in(rect: Rect, x: usize, y: usize, level: u32) -> Region {
    Region::from(rect).within(x as u128, y as u128, level)
}

/// Where a board coordinate falls in a window that starts at `start`, and is within a leaf of it.
fn offset(on_board: usize, start: i64) -> i64 {
    (on_board as i128 - i128::from(start)) as i64
}

/// A grid on its way to the board.
pub(crate) struct Window<'a> {
    grid: &'a Grid,
    left: i64,
    top: i64,
    /// The cells of the board that it covers.
    covered: Rect,
    /// Its bounding box on the board, which spares a visit to each leaf of the empty space around.
    live: Rect,
}

impl<'a> Window<'a> {
    pub(crate) fn new(grid: &'a Grid, left: i64, top: i64, covered: Rect) -> Self {
        let live = grid.bounding_box().unwrap_or(Rect::new(0..0, 0..0));
        let on_board = |at: usize, start: i64| {
            (at as i128 + i128::from(start)).clamp(0, usize::MAX as i128) as usize
        };
        let (columns, rows) = (live.columns(), live.rows());
        let live = Rect::new(
            on_board(columns.start, left)..on_board(columns.end, left),
            on_board(rows.start, top)..on_board(rows.end, top),
        );
        Self {
            grid,
            left,
            top,
            covered,
            live,
        }
    }
}

impl Store {
    pub(crate) fn get(&self, mut square: Id, level: u32, x: usize, y: usize) -> bool {
        if square == Id::EMPTY {
            return false;
        }
        for level in (leaf::LEVEL + 1..=level).rev() {
            square = self.quarters(square)[place_of(x, y, level)];
        }
        (self.leaf(square).0[y % leaf::SIDE] >> (x % leaf::SIDE)) & 1 == 1
    }

    /// `square` with one cell changed.
    pub(crate) fn flip(&mut self, square: Id, level: u32, x: usize, y: usize) -> Id {
        if level == leaf::LEVEL {
            let mut leaf = *self.leaf(square);
            leaf.0[y % leaf::SIDE] ^= 1 << (x % leaf::SIDE);
            return self.add_leaf(&leaf);
        }
        let (mut quarters, place) = (self.quarters(square), place_of(x, y, level));
        quarters[place] = self.flip(quarters[place], level - 1, x, y);
        self.join(quarters)
    }

    /// Copies the live cells of `root` to a window that starts at `(left, top)`.
    pub(crate) fn read(&self, root: Id, level: u32, left: i64, top: i64, into: &mut Grid) {
        let Some(covered) = into.overlap(left, top, usize::MAX, usize::MAX) else {
            return;
        };
        for (leaf, x, y) in self.live_leaves(root, level, covered) {
            for (y, &row) in (offset(y, top)..).zip(&leaf.0) {
                if row != 0 {
                    into.set_word(offset(x, left), y, row.into(), row.into());
                }
            }
        }
    }

    /// Each leaf that has a live cell and meets `rect`, with its top left corner.
    pub(crate) fn live_leaves(
        &self,
        root: Id,
        level: u32,
        rect: Rect,
    ) -> impl Iterator<Item = (&Leaf, usize, usize)> {
        // The square in hand and those above it, by level. A stack would have to be allocated.
        let mut path = [root; 65];
        let (top, mut level, mut x, mut y) = (level, level, 0, 0);
        iter::from_fn(move || {
            while level <= top {
                let (square, corner) = (path[level as usize], (x, y));
                let wanted = square != Id::EMPTY && !part_in(rect, x, y, level).is_empty();
                if wanted && level > leaf::LEVEL {
                    level -= 1;
                    path[level as usize] = self.quarters(square)[0];
                    continue;
                }
                // On to the next quarter, of the nearest square above that has one left.
                loop {
                    level += 1;
                    if level > top {
                        break;
                    }
                    let (next, half) = (place_of(x, y, level) + 1, 1 << (level - 1));
                    (x, y) = (x & !half, y & !half);
                    if let Some(&quarter) = self.quarters(path[level as usize]).get(next) {
                        (x, y) = corner_of(next, x, y, level);
                        level -= 1;
                        path[level as usize] = quarter;
                        break;
                    }
                }
                if wanted {
                    return Some((self.leaf(square), corner.0, corner.1));
                }
            }
            None
        })
    }

    /// Adds the live cells of the square at `(x, y)` to `counts`, whose squares cover `part`.
    pub(crate) fn count_squares(
        &self,
        square: Id,
        level: u32,
        (x, y): (usize, usize),
        part: Rect,
        counts: &mut SquareCounts<'_>,
    ) {
        if square == Id::EMPTY || part_in(part, x, y, level).is_empty() {
            return;
        }
        if level == leaf::LEVEL {
            counts.count_tile(x, y, &self.leaf(square).0.map(u64::from), false);
        } else if level <= counts.level() {
            counts.add(x, y, self.population(square));
        } else {
            for (place, quarter) in self.quarters(square).into_iter().enumerate() {
                let corner = corner_of(place, x, y, level);
                self.count_squares(quarter, level - 1, corner, part, counts);
            }
        }
    }

    /// `root` with the window written over it.
    pub(crate) fn write(&mut self, root: Id, level: u32, window: &Window<'_>) -> Id {
        self.write_at(root, level, (0, 0), window)
    }

    fn write_at(
        &mut self,
        square: Id,
        level: u32,
        (x, y): (usize, usize),
        window: &Window<'_>,
    ) -> Id {
        let covered = part_in(window.covered, x, y, level);
        if covered.is_empty() {
            return square;
        }
        let nothing_to_keep = square == Id::EMPTY || covered.fills(level);
        if nothing_to_keep && part_in(window.live, x, y, level).is_empty() {
            return Id::EMPTY;
        }
        if level == leaf::LEVEL {
            let mut leaf = *self.leaf(square);
            let (x, y) = (offset(x, window.left), offset(y, window.top));
            let mask = covered.columns.mask() as u32;
            for row in covered.rows.start as usize..covered.rows.end as usize {
                let cells = window.grid.get_word(x, y + row as i64) as u32;
                leaf.0[row] ^= (leaf.0[row] ^ cells) & mask;
            }
            return self.add_leaf(&leaf);
        }
        let mut quarters = self.quarters(square);
        for (place, quarter) in quarters.iter_mut().enumerate() {
            *quarter = self.write_at(*quarter, level - 1, corner_of(place, x, y, level), window);
        }
        self.join(quarters)
    }

    pub(crate) fn bounding_box(&self, root: Id, level: u32) -> Option<Rect> {
        let extreme = |axis, end| self.extreme(root, level, axis, end, &mut Map::default());
        let span = |axis| extreme(axis, 0)..extreme(axis, 1) + 1;
        (root != Id::EMPTY).then(|| Rect::new(span(Axis::Across), span(Axis::Down)))
    }

    /// The first (`end` 0) or last (`end` 1) column or row with a live cell, of which there is one.
    ///
    /// `known` has the answers so far, so that a square which occurs many times is searched once.
    fn extreme(
        &self,
        square: Id,
        level: u32,
        axis: Axis,
        end: usize,
        known: &mut Map<Id, usize>,
    ) -> usize {
        if level == leaf::LEVEL {
            let rows = (0..).zip(&self.leaf(square).0);
            let live = rows.fold(0, |live, (y, &row): (u32, _)| match axis {
                Axis::Across => live | row,
                Axis::Down => live | (u32::from(row != 0) << y),
            });
            return [live.trailing_zeros(), live.ilog2()][end] as usize;
        }
        if let Some(&position) = known.get(&square) {
            return position;
        }
        let quarters = self.quarters(square);
        let in_half = |half: usize| axis.lines().map(|places| quarters[places[half]]);
        let outer_is_empty = in_half(end) == [Id::EMPTY; 2];
        let half = if outer_is_empty { 1 - end } else { end };
        let inside = (in_half(half).into_iter())
            .filter(|&quarter| quarter != Id::EMPTY)
            .map(|quarter| self.extreme(quarter, level - 1, axis, end, known))
            .reduce([usize::min, usize::max][end]);
        let position = (half << (level - 1)) + inside.unwrap_or(0);
        // Without memory the search is slower, and still right.
        remember(known, square, position).unwrap_or(position)
    }
}
