//! The class `View`.

use std::fmt;

use life_app::{Palette, Viewport};
use life_core::Rect;
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;

use crate::Life;
use crate::js::{self, Context, ImageData, Result, finite};
use crate::limits::PLANE;

/// The longest side of a view, which is also that of a canvas in most browsers.
const LONGEST_SIDE: usize = 1 << 14;

/// A frame of pixels that looks at a part of a board, at any zoom.
///
/// When it is zoomed out, a pixel is shaded by how much lives under it. Zoomed in, it has grid lines.
#[wasm_bindgen]
pub struct View {
    viewport: Viewport,
    palette: Palette,
    pixels: Vec<u8>,
}

#[wasm_bindgen]
impl View {
    /// A view of `width` x `height` pixels that shows the top left corner, a pixel to a cell.
    #[wasm_bindgen(constructor)]
    pub fn new(width: f64, height: f64) -> Result<Self> {
        let mut view = Self {
            viewport: Viewport::new(0, 0)?,
            palette: Palette::default(),
            pixels: Vec::new(),
        };
        view.resize(width, height)?;
        view.viewport.move_to(0, 0);
        view.viewport.set_grid_lines(true);
        Ok(view)
    }

    /// The width in pixels.
    #[wasm_bindgen(getter)]
    pub fn width(&self) -> usize {
        self.viewport.width()
    }

    /// The height in pixels.
    #[wasm_bindgen(getter)]
    pub fn height(&self) -> usize {
        self.viewport.height()
    }

    /// The width of a cell in pixels. It is below 1 when zoomed out.
    #[wasm_bindgen(getter)]
    pub fn zoom(&self) -> f64 {
        self.viewport.zoom()
    }

    /// Changes the size, and keeps the zoom and what is in the middle.
    pub fn resize(&mut self, width: f64, height: f64) -> Result<()> {
        let width = js::size("width", width, LONGEST_SIDE)?;
        let height = js::size("height", height, LONGEST_SIDE)?;
        let bytes = 4 * width * height;
        (self.pixels).try_reserve(bytes.saturating_sub(self.pixels.len()))?;
        self.viewport.resize(width, height)?;
        self.pixels.resize(bytes, 0);
        Ok(())
    }

    /// Sets the zoom, while what is at the pixel `(x, y)` stays there.
    ///
    /// The zoom is clamped to the range from 2⁻⁶² to 4096.
    #[wasm_bindgen(js_name = zoomAt)]
    pub fn zoom_at(&mut self, zoom: f64, x: f64, y: f64) -> Result<()> {
        (self.viewport).zoom_at(finite("zoom", zoom)?, finite("x", x)?, finite("y", y)?);
        Ok(())
    }

    /// Moves the picture right and down by so many pixels, as dragging it does.
    pub fn pan(&mut self, right: f64, down: f64) -> Result<()> {
        (self.viewport).pan(finite("right", right)?, finite("down", down)?);
        Ok(())
    }

    /// Shows a rectangle of the board in the middle, as large as it fits.
    pub fn fit(&mut self, left: f64, top: f64, width: f64, height: f64) -> Result<()> {
        let (left, top) = (
            js::size("left", left, PLANE - 1)?,
            js::size("top", top, PLANE - 1)?,
        );
        let (width, height) = (
            js::size("width", width, PLANE)?,
            js::size("height", height, PLANE)?,
        );
        (self.viewport).fit(Rect::new(left..left + width, top..top + height));
        Ok(())
    }

    /// The cell under a pixel, which may be off the board.
    #[wasm_bindgen(js_name = cellAt, unchecked_return_type = "Point")]
    pub fn cell_at(&self, x: f64, y: f64) -> Result<JsValue> {
        let (x, y) = self.viewport.cell_at(finite("x", x)?, finite("y", y)?);
        let [x, y] = [x, y].map(|at| at.clamp(-js::MAX_SAFE, js::MAX_SAFE));
        Ok(js::object(&[
            ("x", (x as f64).into()),
            ("y", (y as f64).into()),
        ]))
    }

    /// The pixel at a cell's top left corner, which may be out of view.
    #[wasm_bindgen(js_name = positionOf, unchecked_return_type = "Point")]
    pub fn position_of(&self, x: f64, y: f64) -> Result<JsValue> {
        let (x, y) = (self.viewport).position_of(js::coordinate("x", x)?, js::coordinate("y", y)?);
        Ok(js::object(&[("x", x.into()), ("y", y.into())]))
    }

    /// Sets the colours, each as `0xRRGGBB`: of dead and live cells, of what is off the board, and of the grid lines.
    #[wasm_bindgen(js_name = setColors)]
    pub fn set_colors(&mut self, dead: f64, alive: f64, outside: f64, lines: f64) -> Result<()> {
        let rgba = |name, rgb| {
            js::whole(name, rgb, 0..=0xff_ffff).map(|rgb| ((rgb as u32) << 8 | 0xff).to_be_bytes())
        };
        self.palette = Palette::new(rgba("dead", dead)?, rgba("alive", alive)?)
            .with_outside(rgba("outside", outside)?)
            .with_grid_lines(rgba("lines", lines)?);
        Ok(())
    }

    /// Draws the board at the top left of a canvas, given its 2D context. It may be offscreen.
    pub fn draw(&mut self, life: &Life, context: &Context) -> std::result::Result<(), JsValue> {
        if self.pixels.is_empty() {
            return Ok(());
        }
        let drawn = (self.viewport).draw_rgba(life.run.life(), &self.palette, &mut self.pixels);
        drawn.map_err(JsError::from)?;
        let image = ImageData::new(Clamped(&self.pixels), self.width())?;
        context.put_image_data(&image, 0, 0)
    }
}

impl fmt::Debug for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("View").field(&self.viewport).finish()
    }
}
