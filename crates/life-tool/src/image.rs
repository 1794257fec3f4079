//! Boards as PNG pictures and GIF animations.

use std::io::{self, Write};

use anyhow::{Context, Result, ensure};
use life_app::{Palette, Viewport};
use life_core::{Generation, Rect};

/// A small board is enlarged towards this many pixels on its longer side.
const WANTED_SIDE: usize = 800;
const MOST_PIXELS_A_CELL: usize = 16;

/// A board with a side longer than this is shrunk. An animation pays for its size in every frame.
pub(crate) const LONGEST_PNG_SIDE: usize = 4096;
pub(crate) const LONGEST_GIF_SIDE: usize = 1024;

/// The longest side that `--scale` may ask for, in pixels.
const LONGEST_SIDE: usize = 16_384;

/// An image keeps only this many shades, which makes it far smaller.
const SHADES: u8 = 16;

/// How a board maps to pixels. At most one of `shrink` and `enlarge` is over 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Canvas {
    /// The cells that are drawn.
    part: Rect,
    width: u16,
    height: u16,
    /// Cells to the side of a pixel.
    shrink: usize,
    /// Pixels to the side of a cell.
    enlarge: usize,
}

impl Canvas {
    /// A canvas with `scale` pixels to the side of a cell, or else with what suits the board.
    pub(crate) fn new(part: Rect, scale: Option<usize>, longest_side: usize) -> Result<Self> {
        let Rect { width, height, .. } = part;
        ensure!(
            width > 0 && height > 0,
            "a {width} x {height} board has no cells to make an image of"
        );
        let side = width.max(height);
        let (shrink, enlarge) = match scale {
            Some(scale) => (1, scale),
            None => (
                side.div_ceil(longest_side).next_power_of_two(),
                (WANTED_SIDE / side).clamp(1, MOST_PIXELS_A_CELL),
            ),
        };
        let pixels = |cells: usize| cells.div_ceil(shrink).saturating_mul(enlarge);
        ensure!(
            pixels(side) <= LONGEST_SIDE,
            "at --scale {enlarge}, a {width} x {height} board is over {LONGEST_SIDE} pixels a side"
        );
        // Pixels line up with the squares that a viewport shades.
        let aligned = |cells: std::ops::Range<usize>| cells.start / shrink * shrink..cells.end;
        let part = Rect::new(aligned(part.columns()), aligned(part.rows()));
        Ok(Self {
            part,
            width: pixels(part.width) as u16,
            height: pixels(part.height) as u16,
            shrink,
            enlarge,
        })
    }

    pub(crate) fn pixels(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    pub(crate) fn png(self, life: &impl Generation) -> Result<Vec<u8>> {
        let (mut painter, mut file) = (Painter::new(self)?, InMemory::default());
        let pixels = painter.paint(life)?;
        let mut encoder = png::Encoder::new(&mut file, self.width.into(), self.height.into());
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette());
        encoder.set_filter(png::Filter::NoFilter);
        let mut writer = encoder.write_header()?;
        let mut rows = writer.stream_writer()?;
        rows.write_all(pixels)?;
        rows.finish()?;
        writer.finish()?;
        Ok(file.0)
    }
}

/// Draws on a canvas, with the same memory for every frame.
struct Painter {
    viewport: Viewport,
    pixels: Vec<u8>,
}

impl Painter {
    fn new(canvas: Canvas) -> Result<Self> {
        let mut viewport = Viewport::new(canvas.width.into(), canvas.height.into())?;
        viewport.zoom_at(canvas.enlarge as f64 / canvas.shrink as f64, 0.0, 0.0);
        viewport.move_to(canvas.part.left as i64, canvas.part.top as i64);
        viewport.set_grid_lines(true);
        let mut pixels = Vec::new();
        let reserved = pixels.try_reserve_exact(canvas.pixels() as usize);
        reserved.context("the picture does not fit in memory")?;
        pixels.resize(canvas.pixels() as usize, 0);
        Ok(Self { viewport, pixels })
    }

    /// One index into the palette for each pixel, row after row.
    fn paint(&mut self, life: &impl Generation) -> Result<&[u8]> {
        self.viewport.draw_grey(life, &mut self.pixels)?;
        self.pixels.iter_mut().for_each(|shade| *shade /= SHADES);
        Ok(&self.pixels)
    }
}

/// A file that is being encoded. Unlike a plain `Vec`, it gives an error if memory runs out.
#[derive(Default)]
struct InMemory(Vec<u8>);

impl Write for InMemory {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.try_reserve(bytes.len())?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Red, green and blue for each shade.
fn palette() -> Vec<u8> {
    let colour = |index: u8| Palette::default().colour(index * (u8::MAX / (SHADES - 1)));
    (0..SHADES)
        .flat_map(|index| colour(index).into_iter().take(3))
        .collect()
}

/// A looping GIF, encoded a frame at a time.
pub(crate) struct Animation {
    canvas: Canvas,
    painter: Painter,
    encoder: gif::Encoder<InMemory>,
    /// Hundredths of a second a frame.
    delay: u16,
}

impl Animation {
    pub(crate) fn start(canvas: Canvas, frames_a_second: u16) -> Result<Self> {
        let mut encoder =
            gif::Encoder::new(InMemory::default(), canvas.width, canvas.height, &palette())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self {
            canvas,
            painter: Painter::new(canvas)?,
            encoder,
            delay: (100 + frames_a_second / 2) / frames_a_second,
        })
    }

    pub(crate) fn add_frame(&mut self, life: &impl Generation) -> Result<()> {
        Ok(self.encoder.write_frame(&gif::Frame {
            width: self.canvas.width,
            height: self.canvas.height,
            delay: self.delay,
            buffer: self.painter.paint(life)?.into(),
            ..gif::Frame::default()
        })?)
    }

    pub(crate) fn finish(self) -> Result<Vec<u8>> {
        Ok(self.encoder.into_inner()?.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scale_suits_the_board() {
        for (board, pixels) in [
            ((3, 2), (48, 32)),
            ((100, 50), (800, 400)),
            ((4096, 1000), (4096, 1000)),
            ((16_384, 16_384), (4096, 4096)),
            ((1_000_000, 1), (3907, 1)),
        ] {
            let canvas =
                Canvas::new(Rect::new(0..board.0, 0..board.1), None, LONGEST_PNG_SIDE).unwrap();
            assert_eq!((canvas.width, canvas.height), pixels, "{board:?}");
        }
    }
}
