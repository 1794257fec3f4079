//! Which part of the board the terminal shows, and how large.

use life_app::{Palette, Viewport};
use life_core::{Error, Generation, Rect};

/// Red is the shade of a dot, and alpha says whether it is on the board.
const SHADES: Palette = Palette::new([0, 0, 0, 255], [255; 4]).with_outside([0; 4]);

/// Zoom 0 is one cell to a dot. Each step up doubles the cells to its side; each down halves them.
const CLOSEST: i32 = -2;

/// Positions are in quarters of a cell, the size of a dot at the closest zoom.
const QUARTERS: i128 = 1 << -CLOSEST;

/// One direction of a [`View`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Axis {
    cells: usize,
    dots: usize,
    /// The position at the middle of the screen.
    centre: i128,
}

/// A position on a board and a zoom, for a screen of some size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct View {
    axes: [Axis; 2],
    zoom: i32,
}

impl View {
    /// Shows the middle of the board, at one cell to a dot.
    pub(super) fn new(board: (usize, usize), screen: (usize, usize)) -> Self {
        let axis = |cells: usize, dots| Axis {
            cells,
            dots,
            centre: cells as i128 * QUARTERS / 2,
        };
        Self {
            axes: [axis(board.0, screen.0), axis(board.1, screen.1)],
            zoom: 0,
        }
    }

    pub(super) fn resize(&mut self, (width, height): (usize, usize)) {
        (self.axes[0].dots, self.axes[1].dots) = (width, height);
        self.zoom_by(0);
    }

    /// Moves by so many eighths of the screen, as far as the board's edge.
    pub(super) fn pan(&mut self, right: i128, down: i128) {
        let dot = self.dot();
        for (axis, eighths) in self.axes.iter_mut().zip([right, down]) {
            let step = (axis.dots as i128 / 8).max(1) * dot;
            axis.centre = axis.kept_on_board(axis.centre + eighths * step, dot);
        }
    }

    /// Zooms out by so many steps, or in if they are negative.
    pub(super) fn zoom_by(&mut self, steps: i32) {
        self.zoom = (self.zoom + steps).clamp(CLOSEST, self.farthest().max(0));
        self.pan(0, 0);
    }

    /// Shows the whole board, as large as it fits.
    pub(super) fn fit(&mut self) {
        self.zoom = self.farthest();
        self.pan(0, 0);
    }

    /// Shows all of `part`, as large as it fits with a little room around it.
    pub(super) fn fit_to(&mut self, part: Rect) {
        let padded = [part.width, part.height].map(|cells| cells as i128 * QUARTERS * 9 / 8);
        self.zoom = self.zoom_to_show(padded).min(self.farthest().max(0));
        self.centre_on(part);
    }

    /// Shows `part` at the middle of the screen.
    pub(super) fn centre_on(&mut self, part: Rect) {
        for (axis, cells) in self.axes.iter_mut().zip([part.columns(), part.rows()]) {
            axis.centre = (cells.start as i128 + cells.end as i128) * QUARTERS / 2;
        }
        self.pan(0, 0);
    }

    /// Dots to cells, as on a map.
    pub(super) fn scale(&self) -> String {
        format!("{}:{}", self.enlarge(), self.shrink())
    }

    fn farthest(&self) -> i32 {
        self.zoom_to_show(self.axes.map(Axis::length))
    }

    /// The closest zoom at which the screen spans these lengths.
    fn zoom_to_show(&self, [width, height]: [i128; 2]) -> i32 {
        let far_enough = |&zoom: &i32| {
            let dot = Self { zoom, ..*self }.dot();
            self.axes[0].span(dot) >= width && self.axes[1].span(dot) >= height
        };
        (CLOSEST..usize::BITS as i32).find(far_enough).unwrap_or(0)
    }

    /// The side of a dot.
    fn dot(&self) -> i128 {
        1 << (self.zoom - CLOSEST)
    }

    fn shrink(&self) -> usize {
        1 << self.zoom.max(0)
    }

    fn enlarge(&self) -> usize {
        1 << (-self.zoom).max(0)
    }
}

impl Axis {
    fn length(self) -> i128 {
        self.cells as i128 * QUARTERS
    }

    fn span(self, dot: i128) -> i128 {
        self.dots as i128 * dot
    }

    /// A board that fits is centred. One that does not, covers the screen.
    fn kept_on_board(self, centre: i128, dot: i128) -> i128 {
        let half = self.span(dot).min(self.length()) / 2;
        centre.clamp(half, self.length() - half)
    }

    /// The first dot of the screen, counted from the board's edge. It is negative if the board
    /// does not fill the screen.
    fn first_dot(self, dot: i128) -> i128 {
        let spare = (self.length() + dot - 1) / dot - self.dots as i128;
        if spare <= 0 {
            spare / 2
        } else {
            ((self.centre - self.span(dot) / 2 + dot - 1) / dot).clamp(0, spare)
        }
    }

    /// The first cell in sight, and how many dots into the screen it starts.
    fn first_cell(self, dot: i128) -> (i64, f64) {
        let start = self.first_dot(dot) * dot;
        let cell = (start / QUARTERS).clamp(0, i64::MAX.into());
        (cell as i64, ((cell * QUARTERS - start) / dot) as f64)
    }
}

/// What a [`View`] last showed.
#[derive(Debug)]
pub(super) struct Sight {
    viewport: Viewport,
    dots: Vec<[u8; 4]>,
}

impl Sight {
    pub(super) fn new() -> Result<Self, Error> {
        let (viewport, dots) = (Viewport::new(0, 0)?, Vec::new());
        Ok(Self { viewport, dots })
    }

    /// Reads what `view` shows of the board.
    pub(super) fn look(&mut self, view: View, life: &impl Generation) -> Result<(), Error> {
        let Self { viewport, dots } = self;
        let [width, height] = view.axes.map(|axis| axis.dots);
        let [(x, right), (y, down)] = view.axes.map(|axis| axis.first_cell(view.dot()));
        viewport.resize(width, height)?;
        viewport.zoom_at(f64::from(-view.zoom).exp2(), 0.0, 0.0);
        viewport.move_to(x, y);
        viewport.pan(right, down);
        dots.resize(width * height, [0; 4]);
        viewport.draw_rgba(life, &SHADES, dots.as_flattened_mut())
    }

    /// The shade of a dot of the screen, or `None` off the board.
    pub(super) fn shade(&self, x: usize, y: usize) -> Option<u8> {
        let width = self.viewport.width();
        let &[shade, .., alpha] = self.dots.get(y * width + x).filter(|_| x < width)?;
        (alpha > 0).then_some(shade)
    }

    /// Whether a dot stands for several cells, so that shades differ.
    pub(super) fn is_shrunk(&self) -> bool {
        self.viewport.zoom() < 1.0
    }
}

#[cfg(test)]
mod tests {
    use life_core::Grid;

    use super::*;
    use crate::testing::engine;

    fn drawn(view: View, grid: &Grid) -> String {
        let mut sight = Sight::new().unwrap();
        sight.look(view, &engine(grid)).unwrap();
        let dot = |x, y| match sight.shade(x, y) {
            None => '~',
            Some(0) => '.',
            Some(_) => 'O',
        };
        let row = |y| (0..view.axes[0].dots).map(|x| dot(x, y)).collect();
        let rows: Vec<String> = (0..view.axes[1].dots).map(row).collect();
        rows.join(" ")
    }

    #[test]
    fn a_small_board_is_centred_and_can_be_enlarged() {
        let grid: Grid = "O.\n.O".parse().unwrap();
        let mut view = View::new((2, 2), (6, 4));
        view.pan(3, -3);
        assert_eq!(drawn(view, &grid), "~~~~~~ ~~O.~~ ~~.O~~ ~~~~~~");
        view.fit();
        assert_eq!(view.scale(), "2:1");
        assert_eq!(drawn(view, &grid), "~OO..~ ~OO..~ ~..OO~ ~..OO~");
    }

    #[test]
    fn panning_reaches_each_corner_at_every_zoom_and_stops_there() {
        let grid = Grid::from_live_cells(101, 67, [(0, 0), (100, 66)]).unwrap();
        for screen in [(4, 4), (5, 7), (9, 2)] {
            for zoom in CLOSEST..=3 {
                let mut view = View::new((101, 67), screen);
                view.zoom_by(zoom);
                view.pan(-1000, -1000);
                assert!(drawn(view, &grid).starts_with('O'), "{view:?}");
                view.pan(1000, 1000);
                assert!(drawn(view, &grid).ends_with('O'), "{view:?}");
            }
        }
    }

    #[test]
    fn zooming_out_ends_with_the_whole_board_in_sight() {
        let mut view = View::new((16_384, 16_384), (80, 44));
        view.pan(-50, 70);
        view.zoom_by(100);
        assert_eq!(view.scale(), "1:512");
        let first_cells = view.axes.map(|axis| axis.first_cell(view.dot()));
        assert_eq!(first_cells, [(0, 24.0), (0, 6.0)]);
    }

    #[test]
    fn the_largest_board_can_be_seen_whole() {
        let mut view = View::new((usize::MAX, usize::MAX), (80, 44));
        view.fit();
        assert_eq!(view.shrink(), usize::MAX / 32 + 1);
    }

    #[test]
    fn an_empty_board_or_screen_shows_nothing() {
        for (board, screen, expected) in [((0, 0), (2, 1), "~~"), ((9, 9), (0, 0), "")] {
            let mut view = View::new(board, screen);
            view.fit();
            assert_eq!(drawn(view, &Grid::new(board.0, board.1).unwrap()), expected);
        }
    }
}
