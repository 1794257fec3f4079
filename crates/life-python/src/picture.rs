//! A board as a PNG image, for notebooks.

use life_app::{Palette, Viewport};
use life_engines::{AnyEngine, Error, Generation};

/// The most pixels on a side of the image.
const LONGEST_SIDE: usize = 512;

/// The most pixels on a side of a cell.
const LARGEST_CELL: usize = 16;

/// Draws the whole board, which has at least one cell.
pub(crate) fn png(life: &AnyEngine) -> Result<Vec<u8>, Error> {
    let longest = life.width().max(life.height());
    // One of these is 1. With a power of two, each cell is under exactly one pixel.
    let pixels_per_cell = (LONGEST_SIDE / longest).clamp(1, LARGEST_CELL);
    let cells_per_pixel = longest.div_ceil(LONGEST_SIDE).next_power_of_two();
    let pixels_for = |cells: usize| cells.div_ceil(cells_per_pixel) * pixels_per_cell;
    let (width, height) = (pixels_for(life.width()), pixels_for(life.height()));
    let mut viewport = Viewport::new(width, height)?;
    viewport.zoom_at(pixels_per_cell as f64 / cells_per_pixel as f64, 0.0, 0.0);
    viewport.set_grid_lines(true);
    let mut pixels = vec![0; 4 * width * height];
    viewport.draw_rgba(life, &Palette::default(), &mut pixels)?;
    encode(width as u32, height as u32, &pixels).map_err(Error::backend)
}

fn encode(width: u32, height: u32, pixels: &[u8]) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(file)
}
