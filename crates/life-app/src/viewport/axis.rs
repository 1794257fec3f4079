//! How pixels map to cells, in one direction.
//!
//! Positions are fixed-point numbers, since a float cannot tell cells apart on the largest boards.

use core::ops::Range;

/// The side of a cell.
pub(super) const CELL: i128 = 1 << 40;

/// No position is further than this from the board's corner.
const REACH: i128 = CELL << 84;

/// A fifth of a cell, rounded up.
const LARGEST_PIXEL_WITH_LINES: i128 = CELL / 5 + 1;

/// Squares of `2^level` cells a side are the smallest that are at least as large as `pixel`.
pub(super) fn level_for(pixel: i128) -> u32 {
    let level = (pixel as u128).next_power_of_two().ilog2();
    level.saturating_sub(CELL.ilog2())
}

/// The positions of the squares of this level that hold `count` cells from `first` on.
pub(super) fn whole_squares(first: usize, count: usize, level: u32) -> Range<i128> {
    let (start, end) = (first as u128, first as u128 + count as u128);
    let position = |square: u128| (square << level) as i128 * CELL;
    position(start >> level)..position(end.div_ceil(1 << level))
}

#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub(super) pixels: usize,
    /// The side of a pixel.
    pub(super) pixel: i128,
    /// The position of the frame's edge.
    start: i128,
}

impl Axis {
    pub(super) fn new(pixels: usize) -> Self {
        Self {
            pixels,
            pixel: CELL,
            start: 0,
        }
    }

    /// Moves by whole pixels, so that the picture stays the same.
    pub(super) fn resize(&mut self, pixels: usize) {
        self.pan((pixels / 2) as f64 - (self.pixels / 2) as f64);
        self.pixels = pixels;
    }

    pub(super) fn zoom_at(&mut self, pixel: i128, point: f64) {
        self.pan(-point);
        self.pixel = pixel;
        self.pan(point);
    }

    pub(super) fn pan(&mut self, pixels: f64) {
        self.start = (self.start - self.length_of(pixels)).clamp(-REACH, REACH);
    }

    pub(super) fn move_to(&mut self, cell: i64) {
        self.start = i128::from(cell) * CELL;
    }

    /// The smallest pixel with which the frame covers `span`.
    pub(super) fn pixel_to_fit(self, span: &Range<i128>) -> i128 {
        let pixels = self.pixels.max(1) as i128;
        ((span.end - span.start).max(CELL) + pixels - 1) / pixels
    }

    /// The zoom at which the frame is exactly as long as `span`.
    pub(super) fn zoom_to_fit(self, span: &Range<i128>) -> f64 {
        self.pixels.max(1) as f64 / ((span.end - span.start) / CELL).max(1) as f64
    }

    /// `span` starts on the edge of a pixel.
    pub(super) fn centre_on(&mut self, pixel: i128, span: &Range<i128>) {
        let spare = self.pixels as i128 * pixel - (span.end - span.start);
        let spare_pixels = (spare + pixel / 2) / pixel;
        (self.pixel, self.start) = (pixel, span.start - spare_pixels / 2 * pixel);
    }

    pub(super) fn cell_at(self, point: f64) -> i64 {
        let cell = (self.nudged_start() + self.length_of(point)) >> CELL.ilog2();
        cell.clamp(i64::MIN.into(), i64::MAX.into()) as i64
    }

    pub(super) fn position_of(self, cell: i64) -> f64 {
        (i128::from(cell) * CELL - self.start) as f64 / self.pixel as f64
    }

    /// The side of a pixel is rounded, and a point on the edge of a cell must not fall short of it.
    fn nudged_start(self) -> i128 {
        self.start + (self.pixel.min(CELL) >> 16)
    }

    /// Converts a distance in pixels. NaN counts as 0.
    fn length_of(self, pixels: f64) -> i128 {
        ((pixels * self.pixel as f64) as i128).clamp(-REACH, REACH)
    }

    /// Maps the pixels to the squares of a board whose side has this many cells.
    pub(super) fn over(self, cells: usize, grid_lines: bool) -> Sampling {
        let level = level_for(self.pixel);
        // A window reaches no further than `i64::MAX`.
        let reachable = cells.min(usize::try_from(i64::MAX).unwrap_or(usize::MAX));
        let end = whole_squares(0, reachable, level).end;
        let centre = self.nudged_start() + self.pixel / 2;
        let first_pixel_from = |position: i128| {
            let pixel = (position - centre + self.pixel - 1).div_euclid(self.pixel);
            pixel.clamp(0, self.pixels as i128) as usize
        };
        Sampling {
            level,
            pixels: self.pixels,
            on_board: first_pixel_from(0)..first_pixel_from(end),
            centre,
            pixel: self.pixel,
            has_lines: grid_lines && self.pixel <= LARGEST_PIXEL_WITH_LINES,
        }
    }
}

/// Which square of the board is under the centre of each pixel.
pub(super) struct Sampling {
    /// A square is `2^level` cells a side.
    pub(super) level: u32,
    pub(super) pixels: usize,
    /// The pixels that are over the board.
    pub(super) on_board: Range<usize>,
    /// The position of the first pixel's centre.
    centre: i128,
    pixel: i128,
    has_lines: bool,
}

impl Sampling {
    /// The squares in view. They are never more than the pixels.
    pub(super) fn squares(&self) -> Range<usize> {
        match self.on_board.clone().last() {
            Some(last) => self.square(self.on_board.start)..self.square(last) + 1,
            None => 0..0,
        }
    }

    /// For each pixel over the board, its square counted from the first in view, or `None` for a
    /// grid line.
    pub(super) fn samples(&self) -> impl Iterator<Item = Option<usize>> {
        let first = self.squares().start;
        self.on_board.clone().map(move |pixel| {
            let square = self.square(pixel);
            let is_line = self.has_lines && self.square(pixel + 1) != square;
            (!is_line).then_some(square - first)
        })
    }

    fn square(&self, pixel: usize) -> usize {
        ((self.centre + pixel as i128 * self.pixel) >> (CELL.ilog2() + self.level)) as usize
    }
}
