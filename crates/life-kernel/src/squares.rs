//! The bookkeeping of `Generation::count_squares`, for the engines that skip empty space.

use core::ops::Range;

use life_core::Rect;

/// The count of each square in a rectangle of squares.
#[derive(Debug)]
pub struct SquareCounts<'a> {
    squares: Rect,
    level: u32,
    counts: &'a mut [u64],
}

impl<'a> SquareCounts<'a> {
    /// Starts every count at 0.
    ///
    /// # Panics
    ///
    /// Unless there is one count for each square.
    #[track_caller]
    pub fn new(squares: Rect, level: u32, counts: &'a mut [u64]) -> Self {
        assert!(
            squares.width.checked_mul(squares.height) == Some(counts.len()),
            "{} counts are not one for each of {} x {} squares",
            counts.len(),
            squares.width,
            squares.height
        );
        counts.fill(0);
        Self {
            squares,
            level: level.min(usize::BITS),
            counts,
        }
    }

    /// A square is `2^level` cells a side.
    pub fn level(&self) -> u32 {
        self.level
    }

    /// The cells of a `width` x `height` board that the squares cover.
    pub fn cells(&self, width: usize, height: usize) -> Rect {
        let Rect { left, top, .. } = self.squares;
        Rect::new(
            self.span(left, self.squares.width, width),
            self.span(top, self.squares.height, height),
        )
    }

    /// Sets each count to the number of cells that its square has on a `width` x `height` board.
    pub fn fill_board(&mut self, width: usize, height: usize) {
        for index in 0..self.counts.len() {
            let (column, row) = (index % self.squares.width, index / self.squares.width);
            let across = self.span(self.squares.left.saturating_add(column), 1, width);
            let down = self.span(self.squares.top.saturating_add(row), 1, height);
            self.counts[index] = (across.len() as u64).saturating_mul(down.len() as u64);
        }
    }

    /// Adds to the count of the square that holds the cell at `(x, y)`, if it is one of them.
    #[inline]
    pub fn add(&mut self, x: usize, y: usize, amount: u64) {
        if let Some(count) = self.at(x, y) {
            *count = count.saturating_add(amount);
        }
    }

    /// Adds the cells of a tile whose top left corner is `(x, y)`, or with `subtract` takes them
    /// away. The tile is a square with a word for each row. Its side is a power of two, and its
    /// corner lies on a multiple of that.
    #[inline]
    pub fn count_tile(&mut self, x: usize, y: usize, rows: &[u64], subtract: bool) {
        let side = 1 << self.level.min(rows.len().ilog2());
        for (top, band) in (0..).step_by(side).zip(rows.chunks(side)) {
            let mut remaining = band.iter().fold(0, |any, row| any | row);
            while remaining != 0 {
                let left = remaining.trailing_zeros() as usize / side * side;
                let columns = u64::MAX >> (64 - side) << left;
                let in_row = |row: &u64| u64::from((row & columns).count_ones());
                let cells: u64 = band.iter().map(in_row).sum();
                if let Some(count) = self.at(x + left, y + top) {
                    *count = if subtract {
                        count.saturating_sub(cells)
                    } else {
                        count.saturating_add(cells)
                    };
                }
                remaining &= !columns;
            }
        }
    }

    #[inline]
    fn at(&mut self, x: usize, y: usize) -> Option<&mut u64> {
        let square = |cell: usize| cell.checked_shr(self.level).unwrap_or(0);
        let column = square(x).checked_sub(self.squares.left)?;
        let row = square(y).checked_sub(self.squares.top)?;
        let inside = column < self.squares.width && row < self.squares.height;
        inside.then(|| &mut self.counts[row * self.squares.width + column])
    }

    /// The cells under `count` squares from `first` on, along a `side` of the board.
    fn span(&self, first: usize, count: usize, side: usize) -> Range<usize> {
        let cell = |square: usize| ((square as u128) << self.level).min(side as u128) as usize;
        cell(first)..cell(first.saturating_add(count))
    }
}
