//! Which part of the board the terminal shows, and how large.

use life_app::{Palette, Viewport};
use life_core::{Error, Generation, Rect};

use crate::numbers::Size;

/// Red is the shade of a dot, and alpha says whether it is on the board.
const SHADES: Palette = Palette::new([0, 0, 0, 255], [255; 4]).with_outside([0; 4]);

/// The most dots to the side of a cell.
const CLOSEST: f64 = 4.0;

/// A viewport whose zoom is a power of two, and which stays on the board. Its pixels are called dots.
#[derive(Debug)]
pub(super) struct View {
    viewport: Viewport,
    board: Size,
    /// What it showed at the last [`look`](Self::look).
    dots: Vec<[u8; 4]>,
}

impl View {
    /// Shows the middle of the board, at one cell to a dot.
    pub(super) fn new(board: Size, (width, height): Size) -> Result<Self, Error> {
        let (viewport, dots) = (Viewport::new(width, height)?, Vec::new());
        let mut view = Self {
            viewport,
            board,
            dots,
        };
        view.centre_on(Rect::new(0..board.0, 0..board.1));
        Ok(view)
    }

    pub(super) fn resize(&mut self, (width, height): Size) -> Result<(), Error> {
        self.viewport.resize(width, height)?;
        self.zoom_by(1.0);
        Ok(())
    }

    /// Moves by so many eighths of the screen, as far as the board's edge.
    pub(super) fn pan(&mut self, right: f64, down: f64) {
        let [across, up] = self.screen().map(|dots| (dots / 8.0).floor().max(1.0));
        self.viewport.pan(-right * across, -down * up);
        self.keep_on_board();
    }

    /// Multiplies the zoom by a power of two.
    pub(super) fn zoom_by(&mut self, factor: f64) {
        self.set_zoom(self.viewport.zoom() * factor);
    }

    /// Shows the whole board, as large as it fits.
    pub(super) fn fit(&mut self) {
        self.set_zoom(self.zoom_to_show(self.board, 1.0));
    }

    /// Shows all of `part`, as large as it fits with a little room around it.
    pub(super) fn fit_to(&mut self, part: Rect) {
        self.set_zoom(self.zoom_to_show((part.width, part.height), 1.125));
        self.centre_on(part);
    }

    /// Shows `part` at the middle of the screen.
    pub(super) fn centre_on(&mut self, part: Rect) {
        let middle =
            |start: usize, length: usize| i64::try_from(start + length / 2).unwrap_or(i64::MAX);
        self.viewport
            .move_to(middle(part.left, part.width), middle(part.top, part.height));
        let [right, down] = self.screen().map(|dots| (dots / 2.0).floor());
        self.viewport.pan(right, down);
        self.keep_on_board();
    }

    /// Dots to cells, as on a map.
    pub(super) fn scale(&self) -> String {
        let zoom = self.viewport.zoom();
        format!("{}:{}", zoom.max(1.0), zoom.recip().max(1.0) as u64)
    }

    /// Reads what it shows of the board.
    pub(super) fn look(&mut self, life: &impl Generation) -> Result<(), Error> {
        self.dots
            .resize(self.viewport.width() * self.viewport.height(), [0; 4]);
        self.viewport
            .draw_rgba(life, &SHADES, self.dots.as_flattened_mut())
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

    fn screen(&self) -> [f64; 2] {
        [self.viewport.width() as f64, self.viewport.height() as f64]
    }

    /// Zooms out no further than it takes to show the whole board, or one cell to a dot.
    fn set_zoom(&mut self, zoom: f64) {
        let (farthest, [width, height]) =
            (self.zoom_to_show(self.board, 1.0).min(1.0), self.screen());
        self.viewport
            .zoom_at(zoom.clamp(farthest, CLOSEST), width / 2.0, height / 2.0);
        self.keep_on_board();
    }

    /// The closest zoom at which the screen spans `room` times this many cells.
    fn zoom_to_show(&self, (columns, rows): Size, room: f64) -> f64 {
        let [width, height] = self.screen().map(|dots| dots.max(1.0));
        let exact = (width / columns as f64).min(height / rows as f64) / room;
        exact.min(CLOSEST).log2().floor().exp2()
    }

    /// A board that fits is centred. One that does not, covers the screen.
    fn keep_on_board(&mut self) {
        let last = |cells: usize| i64::try_from(cells).unwrap_or(i64::MAX);
        let start = self.viewport.position_of(0, 0);
        let end = self
            .viewport
            .position_of(last(self.board.0), last(self.board.1));
        let shift = |start: f64, end: f64, cells: usize, dots: f64| {
            let length = cells as f64 * self.viewport.zoom();
            if length <= dots {
                ((dots - length.ceil()) / 2.0).floor() - start
            } else {
                // The last dot may be only partly on the board.
                let end = end + (length.ceil() - length);
                (dots - end).max(0.0) - start.max(0.0)
            }
        };
        let [width, height] = self.screen();
        let (right, down) = (
            shift(start.0, end.0, self.board.0, width),
            shift(start.1, end.1, self.board.1, height),
        );
        self.viewport.pan(right, down);
    }
}

#[cfg(test)]
mod tests {
    use life_core::{Grid, Rules};
    use life_engines::AnyEngine;

    use super::*;

    fn drawn(view: &mut View, grid: &Grid) -> String {
        view.look(&AnyEngine::from_grid("naive", grid, Rules::CONWAY).unwrap())
            .unwrap();
        let dot = |x, y| match view.shade(x, y) {
            None => '~',
            Some(0) => '.',
            Some(_) => 'O',
        };
        let row = |y| (0..view.viewport.width()).map(|x| dot(x, y)).collect();
        let rows: Vec<String> = (0..view.viewport.height()).map(row).collect();
        rows.join(" ")
    }

    #[test]
    fn a_small_board_is_centred_and_can_be_enlarged() {
        let grid: Grid = "O.\n.O".parse().unwrap();
        let mut view = View::new((2, 2), (6, 4)).unwrap();
        view.pan(3.0, -3.0);
        assert_eq!(drawn(&mut view, &grid), "~~~~~~ ~~O.~~ ~~.O~~ ~~~~~~");
        view.fit();
        assert_eq!(view.scale(), "2:1");
        assert_eq!(drawn(&mut view, &grid), "~OO..~ ~OO..~ ~..OO~ ~..OO~");
    }

    #[test]
    fn panning_reaches_each_corner_at_every_zoom_and_stops_there() {
        let grid = Grid::from_live_cells(101, 67, [(0, 0), (100, 66)]).unwrap();
        for screen in [(4, 4), (5, 7), (9, 2)] {
            for zoom in [4.0, 2.0, 1.0, 0.5, 0.25, 0.125] {
                let mut view = View::new((101, 67), screen).unwrap();
                view.zoom_by(zoom);
                view.pan(-1000.0, -1000.0);
                assert!(drawn(&mut view, &grid).starts_with('O'), "{view:?}");
                view.pan(1000.0, 1000.0);
                assert!(drawn(&mut view, &grid).ends_with('O'), "{view:?}");
            }
        }
    }

    #[test]
    fn zooming_out_ends_with_the_whole_board_in_sight() {
        let mut view = View::new((16_384, 16_384), (80, 44)).unwrap();
        view.pan(-50.0, 70.0);
        view.zoom_by(0.5_f64.powi(100));
        assert_eq!(view.scale(), "1:512");
        assert_eq!(view.viewport.position_of(0, 0), (24.0, 6.0));
    }

    #[test]
    fn the_largest_board_can_be_seen_whole() {
        let mut view = View::new((usize::MAX, usize::MAX), (80, 44)).unwrap();
        view.fit();
        assert_eq!(view.scale(), format!("1:{}", usize::MAX / 32 + 1));
    }

    #[test]
    fn an_empty_board_or_screen_shows_nothing() {
        for (board, screen, expected) in [((0, 0), (2, 1), "~~"), ((9, 9), (0, 0), "")] {
            let mut view = View::new(board, screen).unwrap();
            view.fit();
            assert_eq!(
                drawn(&mut view, &Grid::new(board.0, board.1).unwrap()),
                expected
            );
        }
    }
}
