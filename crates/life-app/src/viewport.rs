//! A picture of a part of a board.
//!
//! A frame is made in two steps. The board is divided into squares, each the smallest power of two
//! that is at least a pixel wide, and `shades.rs` gives each square in view a shade by its live
//! cells. Then `paint.rs` gives each pixel the colour of the square under its centre. This is a
//! mipmap with one level made on demand. No square is narrower than a pixel, so no live cell can
//! fall between two, and the squares are fixed to the board, so panning does not shimmer.

mod axis;
mod paint;
mod shades;

use alloc::format;
use alloc::vec::Vec;
use core::{array, fmt};

use life_core::{Error, ErrorKind, Generation, Rect};

use self::axis::{Axis, CELL, level_for, whole_squares};
use self::shades::Shades;
use crate::Palette;

/// The side of a pixel at the closest zoom and at the farthest.
const SMALLEST_PIXEL: i128 = CELL >> 12;
const LARGEST_PIXEL: i128 = CELL << 62;

/// The longest side of a frame, which keeps every position within an `i128`.
const LONGEST_SIDE: usize = 1 << 20;

/// A frame of pixels that looks at a part of a board, at some zoom.
///
/// It draws any engine's board, and tells which cell is under a pixel. It may look beyond the
/// edge. Pixels count from the frame's top left corner, and positions stay exact on a board of any size.
///
/// It holds the working memory for its size, so drawing, panning and zooming allocate nothing.
/// The time of a frame follows the pixels and the cells in view. On an engine that
/// [skips empty space](Generation::count_squares), as `Sparse` and `HashLife` do, a vast view
/// costs only by the life in it.
///
/// ```
/// use life_app::Viewport;
/// use life_core::{Engine, Rect, Rules};
///
/// let life = life_naive::Naive::from_grid(&"O...\n...O".parse()?, Rules::CONWAY)?;
/// let mut viewport = Viewport::new(4, 2)?;
/// let mut pixels = [0; 8];
/// viewport.draw_grey(&life, &mut pixels)?;
/// assert_eq!(pixels, [255, 0, 0, 0, 0, 0, 0, 255]);
///
/// viewport.zoom_at(2.0, 0.0, 0.0);
/// viewport.draw_grey(&life, &mut pixels)?;
/// assert_eq!(pixels, [255, 255, 0, 0, 255, 255, 0, 0]);
/// assert_eq!(viewport.cell_at(3.5, 1.5), (1, 0));
/// # Ok::<(), life_core::Error>(())
/// ```
pub struct Viewport {
    across: Axis,
    down: Axis,
    /// As it was asked for. The axes round it to their fixed point.
    zoom: f64,
    grid_lines: bool,
    shades: Shades,
    /// For each column of pixels, its place in a row of `shades`.
    columns: Vec<u32>,
}

impl Viewport {
    /// A frame of `width` x `height` pixels that shows the board's top left corner, a pixel to a cell.
    ///
    /// # Errors
    ///
    /// [`TooLarge`](ErrorKind::TooLarge) if a side is over 2²⁰, or memory runs out.
    pub fn new(width: usize, height: usize) -> Result<Self, Error> {
        let too_large = |why: &str| {
            let message = format!("a picture of {width} x {height} pixels {why}");
            Error::new(ErrorKind::TooLarge, message)
        };
        if width.max(height) > LONGEST_SIDE {
            return Err(too_large("has a side of over 1048576"));
        }
        let room = Shades::new(width, height).zip(try_with_capacity(width));
        let (shades, columns) = room.ok_or_else(|| too_large("does not fit in memory"))?;
        Ok(Self {
            across: Axis::new(width),
            down: Axis::new(height),
            zoom: 1.0,
            grid_lines: false,
            shades,
            columns,
        })
    }

    /// The pixels in a row.
    pub fn width(&self) -> usize {
        self.across.pixels
    }

    /// The rows of pixels.
    pub fn height(&self) -> usize {
        self.down.pixels
    }

    /// Changes the size of the frame, and keeps the zoom and what is at its centre.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new). Nothing has then changed.
    pub fn resize(&mut self, width: usize, height: usize) -> Result<(), Error> {
        if (width, height) != (self.width(), self.height()) {
            let room = Self::new(width, height)?;
            (self.shades, self.columns) = (room.shades, room.columns);
            self.across.resize(width);
            self.down.resize(height);
        }
        Ok(())
    }

    /// The width of a cell in pixels, which is below 1 when zoomed out.
    pub fn zoom(&self) -> f64 {
        self.zoom
    }

    /// Sets the [zoom](Self::zoom), while what is at the point `(x, y)` of the frame stays there.
    ///
    /// The zoom is kept from 2⁻⁶² to 4096, and NaN changes nothing. Below 1, the picture is
    /// sharpest at a power of two.
    pub fn zoom_at(&mut self, zoom: f64, x: f64, y: f64) {
        if !zoom.is_nan() {
            self.zoom = within_range(zoom);
            let pixel = (CELL as f64 / self.zoom) as i128;
            self.across.zoom_at(pixel, x);
            self.down.zoom_at(pixel, y);
        }
    }

    /// Moves the picture right and down by so many pixels, as dragging it does.
    pub fn pan(&mut self, right: f64, down: f64) {
        self.across.pan(right);
        self.down.pan(down);
    }

    /// Puts the top left corner of the cell `(x, y)` at the frame's, and keeps the zoom.
    pub fn move_to(&mut self, x: i64, y: i64) {
        self.across.move_to(x);
        self.down.move_to(y);
    }

    /// Shows all of `part` in the middle of the frame, as large as it fits.
    pub fn fit(&mut self, part: Rect) {
        // When zoomed out, the squares on its border have to fit too, and they grow with the pixel.
        let mut level = 0;
        let (pixel, columns, rows) = loop {
            let columns = whole_squares(part.left, part.width, level);
            let rows = whole_squares(part.top, part.height, level);
            let pixel = self
                .across
                .pixel_to_fit(&columns)
                .max(self.down.pixel_to_fit(&rows));
            let pixel = pixel.clamp(SMALLEST_PIXEL, LARGEST_PIXEL);
            if level_for(pixel) <= level {
                break (pixel, columns, rows);
            }
            level += 1;
        };
        let zoom = self.across.zoom_to_fit(&columns);
        self.zoom = within_range(zoom.min(self.down.zoom_to_fit(&rows)));
        self.across.centre_on(pixel, &columns);
        self.down.centre_on(pixel, &rows);
    }

    /// The cell at the point `(x, y)` of the frame, which may be off the board. The centre of the
    /// first pixel is `(0.5, 0.5)`.
    pub fn cell_at(&self, x: f64, y: f64) -> (i64, i64) {
        (self.across.cell_at(x), self.down.cell_at(y))
    }

    /// Where the top left corner of the cell `(x, y)` is, which may be off the frame.
    pub fn position_of(&self, x: i64, y: i64) -> (f64, f64) {
        (self.across.position_of(x), self.down.position_of(y))
    }

    /// Whether each cell's last row and column of pixels are a line, once the zoom is 5 or more.
    /// At first they are not.
    pub fn set_grid_lines(&mut self, shown: bool) {
        self.grid_lines = shown;
    }

    /// Draws the board with one byte a pixel, row after row.
    ///
    /// A dead cell, a grid line and the outside are 0, and a live cell is 255. When zoomed out, a
    /// pixel with any life under it is at least 64, and grows brighter until half its cells live.
    ///
    /// # Errors
    ///
    /// [`InvalidBoard`](ErrorKind::InvalidBoard) if `into` has the wrong length, and any error from
    /// [`Generation::status`]. Nothing is then drawn.
    pub fn draw_grey<G>(&mut self, life: &G, into: &mut [u8]) -> Result<(), Error>
    where
        G: Generation + ?Sized,
    {
        let mut colours = array::from_fn(|shade| [shade as u8]);
        (colours[paint::LINE], colours[paint::OUTSIDE]) = ([0], [0]);
        self.draw(life, &colours, into)
    }

    /// Draws the board with four bytes a pixel, row after row: red, green, blue and alpha.
    ///
    /// # Errors
    ///
    /// As [`draw_grey`](Self::draw_grey).
    pub fn draw_rgba<G>(
        &mut self,
        life: &G,
        palette: &Palette,
        into: &mut [u8],
    ) -> Result<(), Error>
    where
        G: Generation + ?Sized,
    {
        let mut colours = array::from_fn(|shade| palette.colour(shade as u8));
        (colours[paint::LINE], colours[paint::OUTSIDE]) = (palette.lines, palette.outside);
        self.draw(life, &colours, into)
    }

    fn draw<G: Generation + ?Sized, const BYTES: usize>(
        &mut self,
        life: &G,
        colours: &[[u8; BYTES]; 256],
        into: &mut [u8],
    ) -> Result<(), Error> {
        let (width, height, found) = (self.width(), self.height(), into.len());
        if (width * height).checked_mul(BYTES) != Some(found) {
            let message =
                format!("{found} bytes are not {BYTES} for each of {width} x {height} pixels");
            return Err(Error::new(ErrorKind::InvalidBoard, message));
        }
        let across = self.across.over(life.width(), self.grid_lines);
        let down = self.down.over(life.height(), self.grid_lines);
        let squares = Rect::new(across.squares(), down.squares());
        self.shades.read(life, squares, across.level);
        life.status()?;
        let pixels = into.as_chunks_mut().0;
        paint::paint(
            &self.shades,
            &across,
            &down,
            &mut self.columns,
            colours,
            pixels,
        );
        Ok(())
    }
}

impl fmt::Debug for Viewport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Viewport")
            .field("width", &self.width())
            .field("height", &self.height())
            .field("zoom", &self.zoom())
            .field("first_cell", &self.cell_at(0.0, 0.0))
            .finish_non_exhaustive()
    }
}

fn within_range(zoom: f64) -> f64 {
    let with_pixel = |side: i128| CELL as f64 / side as f64;
    zoom.clamp(with_pixel(LARGEST_PIXEL), with_pixel(SMALLEST_PIXEL))
}

/// An empty `Vec` that can grow to `length` without allocating, or `None` if memory runs out.
fn try_with_capacity<T>(length: usize) -> Option<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(length).ok()?;
    Some(items)
}
