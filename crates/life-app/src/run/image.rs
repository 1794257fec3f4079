//! A board as a PNG picture, and a run as a GIF animation.

use alloc::format;
use alloc::vec::Vec;
use core::ops::Range;
use std::io::Write;

use life_core::{Error, ErrorKind, Generation, Rect};
use life_engines::AnyEngine;

use super::Run;
use super::save::InMemory;
use crate::{Palette, Viewport};

/// A small board is enlarged towards this many pixels on its longer side.
const WANTED_SIDE: usize = 800;
const MOST_PIXELS_A_CELL: usize = 16;

/// A board with a side longer than this is shrunk. An animation pays for its size in every frame.
const LONGEST_PNG_SIDE: usize = 4096;
const LONGEST_GIF_SIDE: usize = 1024;

/// The longest side that a scale may ask for, in pixels.
const LONGEST_SIDE: usize = 16_384;

/// An image keeps only this many shades, which makes it far smaller.
const SHADES: u8 = 16;

/// Unless told otherwise, a long run skips generations to keep to this many frames after the first.
const MOST_FRAMES: u64 = 300;

/// A GIF is held in memory until it is whole, so its pixels are limited. A frame counts for at
/// least the second figure, which limits the number of tiny frames too.
const MOST_PIXELS: u64 = 1 << 32;
const LEAST_PIXELS_A_FRAME: u64 = 1 << 12;

/// How a [`Run`] is drawn. Whatever is `None` is chosen to suit the board and the run.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ImageOptions {
    /// Pixels to the side of a cell.
    pub scale: Option<u16>,
    /// With no scale, the most pixels on a side. Otherwise that is 4,096 in a PNG and 1,024 in a GIF.
    pub longest_side: Option<u16>,
    /// Generations from one frame of a GIF to the next. Otherwise there are about 300 frames.
    pub every: Option<u64>,
    /// Frames a second in a GIF. Otherwise it is 20.
    pub frames_a_second: Option<u16>,
}

/// What [`Run::gif`] made.
#[derive(Debug)]
#[non_exhaustive]
pub struct Gif {
    /// The file.
    pub bytes: Vec<u8>,
    /// If the frames that were asked for would have been too many, the generations between those it has.
    pub thinned_to: Option<u64>,
}

/// Drawing. It needs the feature `images`.
impl Run {
    /// Checks that a [PNG](Self::png) can be made of a board like this one, as before a long run.
    ///
    /// # Errors
    ///
    /// If the board has no cells, or the scale makes it over 16,384 pixels a side.
    pub fn check_png(&self, options: ImageOptions) -> Result<(), Error> {
        self.canvas(self.shown(), options, LONGEST_PNG_SIDE)
            .map(drop)
    }

    /// The present board as a PNG file.
    ///
    /// # Errors
    ///
    /// As [`check_png`](Self::check_png), and if memory runs out.
    pub fn png(&self, options: ImageOptions) -> Result<Vec<u8>, Error> {
        let canvas = self.canvas(self.shown(), options, LONGEST_PNG_SIDE)?;
        encode_png(canvas, Painter::new(canvas)?.paint(self.life())?).map_err(Error::backend)
    }

    /// Checks that a [GIF](Self::gif) of this many generations can have all the frames asked for.
    /// On the plane their size is not known beforehand, so any number passes.
    ///
    /// # Errors
    ///
    /// As [`check_png`](Self::check_png), and [`TooLarge`](ErrorKind::TooLarge) if they are too many.
    pub fn check_gif(&self, generations: u64, options: ImageOptions) -> Result<(), Error> {
        let canvas = self.canvas(self.shown(), options, LONGEST_GIF_SIDE)?;
        let wanted = wanted_interval(generations, options);
        if self.is_plane() || canvas.interval(generations, wanted) == wanted {
            return Ok(());
        }
        let frames = generations.div_ceil(wanted).saturating_add(1);
        let message = format!("{frames} frames of this size are too many for a GIF");
        Err(Error::new(ErrorKind::TooLarge, message))
    }

    /// As [`advance`](Self::advance), and returns those generations as a looping GIF. On the plane they
    /// are run twice, and `go_on` counts them twice: first to find the area that the frames cover.
    ///
    /// # Errors
    ///
    /// As [`advance`](Self::advance) and [`png`](Self::png).
    pub fn gif(
        &mut self,
        mut generations: u64,
        options: ImageOptions,
        mut go_on: impl FnMut(u64) -> bool,
    ) -> Result<Gif, Error> {
        // One `false` stops every part of the work that is still to come.
        let mut is_stopped = false;
        let mut go_on = |done| {
            is_stopped = is_stopped || !go_on(done);
            !is_stopped
        };
        let wanted = wanted_interval(generations, options);
        let mut part = self.shown();
        let mut again = self.is_plane().then(|| self.try_clone()).transpose()?;
        if again.is_some() {
            generations = self.advance_visiting(generations, wanted, &mut go_on, |life| {
                part = life.bounding_box().map_or(part, |live| part.union(live));
                Ok::<(), Error>(())
            })?;
        }

        let canvas = self.canvas(part, options, LONGEST_GIF_SIDE)?;
        let every = canvas.interval(generations, wanted);
        let mut film = Film::new(canvas, options.frames_a_second.unwrap_or(20))?;
        let filmed = again.as_mut().unwrap_or(self);
        let done =
            filmed.advance_visiting(generations, every, &mut go_on, |life| film.add(life))?;
        if again.is_some() && done < generations {
            film.add(self.life())?;
        }
        Ok(Gif {
            bytes: film.encoder.into_inner().map_err(Error::backend)?.0,
            thinned_to: (every > wanted).then_some(every),
        })
    }

    fn canvas(
        &self,
        mut part: Rect,
        options: ImageOptions,
        usual_side: usize,
    ) -> Result<Canvas, Error> {
        self.check_plane()?;
        // If nothing lives on the plane, the image shows one dead cell.
        if self.is_plane() {
            (part.width, part.height) = (part.width.max(1), part.height.max(1));
        }
        Canvas::new(
            part,
            options.scale,
            options.longest_side.map_or(usual_side, usize::from),
        )
    }
}

fn wanted_interval(generations: u64, options: ImageOptions) -> u64 {
    options
        .every
        .unwrap_or(generations.div_ceil(MOST_FRAMES))
        .max(1)
}

/// How a board maps to pixels.
#[derive(Clone, Copy)]
struct Canvas {
    /// The top left cell.
    corner: (usize, usize),
    width: u16,
    height: u16,
    /// Pixels to the side of a cell: a whole number, or one over a power of two.
    zoom: f64,
}

impl Canvas {
    /// A canvas with `scale` pixels to the side of a cell, or else with what suits the board.
    fn new(part: Rect, scale: Option<u16>, longest_side: usize) -> Result<Self, Error> {
        let Rect { width, height, .. } = part;
        if width == 0 || height == 0 {
            let message = format!("a {width} x {height} board has no cells to make an image of");
            return Err(Error::new(ErrorKind::InvalidBoard, message));
        }
        let (side, longest_side) = (width.max(height), longest_side.clamp(2, LONGEST_SIDE));
        let (shrink, enlarge) = match scale {
            Some(scale) => (1, scale.max(1).into()),
            None => (
                side.div_ceil(longest_side).next_power_of_two(),
                (WANTED_SIDE.min(longest_side) / side).clamp(1, MOST_PIXELS_A_CELL),
            ),
        };
        if side.div_ceil(shrink).saturating_mul(enlarge) > LONGEST_SIDE {
            let message = format!(
                "at a scale of {enlarge}, a {width} x {height} board is over {LONGEST_SIDE} pixels a side"
            );
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        // Pixels line up with the squares that a viewport shades.
        let pixels = |cells: Range<usize>| {
            ((cells.end.div_ceil(shrink) - cells.start / shrink) * enlarge) as u16
        };
        Ok(Self {
            corner: (part.left / shrink * shrink, part.top / shrink * shrink),
            width: pixels(part.columns()),
            height: pixels(part.rows()),
            zoom: enlarge as f64 / shrink as f64,
        })
    }

    fn pixels(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    /// The smallest multiple of `wanted` generations between frames that keeps a GIF within its limit.
    fn interval(self, generations: u64, wanted: u64) -> u64 {
        let frames = MOST_PIXELS / (self.pixels() as u64).max(LEAST_PIXELS_A_FRAME);
        let least = generations.div_ceil(frames.saturating_sub(1).max(1));
        wanted.saturating_mul(least.div_ceil(wanted).max(1))
    }
}

/// Draws on a canvas, with the same memory for every frame.
struct Painter {
    viewport: Viewport,
    pixels: Vec<u8>,
}

impl Painter {
    fn new(canvas: Canvas) -> Result<Self, Error> {
        let mut viewport = Viewport::new(canvas.width.into(), canvas.height.into())?;
        viewport.zoom_at(canvas.zoom, 0.0, 0.0);
        viewport.move_to(canvas.corner.0 as i64, canvas.corner.1 as i64);
        viewport.set_grid_lines(true);
        let mut pixels = Vec::new();
        let no_room = |_| Error::new(ErrorKind::TooLarge, "the picture does not fit in memory");
        pixels.try_reserve_exact(canvas.pixels()).map_err(no_room)?;
        pixels.resize(canvas.pixels(), 0);
        Ok(Self { viewport, pixels })
    }

    /// One index into the palette for each pixel, row after row.
    fn paint(&mut self, life: &impl Generation) -> Result<&[u8], Error> {
        self.viewport.draw_grey(life, &mut self.pixels)?;
        self.pixels.iter_mut().for_each(|shade| *shade /= SHADES);
        Ok(&self.pixels)
    }
}

/// A looping GIF that is being made.
struct Film {
    encoder: gif::Encoder<InMemory>,
    painter: Painter,
    canvas: Canvas,
    /// The time for each frame, in hundredths of a second.
    delay: u16,
}

impl Film {
    fn new(canvas: Canvas, frames_a_second: u16) -> Result<Self, Error> {
        let rate = frames_a_second.max(1);
        let encoder =
            gif::Encoder::new(InMemory::default(), canvas.width, canvas.height, &palette());
        let mut encoder = encoder.map_err(Error::backend)?;
        let looping = encoder.set_repeat(gif::Repeat::Infinite);
        looping.map_err(Error::backend)?;
        Ok(Self {
            encoder,
            painter: Painter::new(canvas)?,
            canvas,
            delay: (100 + rate / 2) / rate,
        })
    }

    fn add(&mut self, life: &AnyEngine) -> Result<(), Error> {
        let frame = gif::Frame {
            width: self.canvas.width,
            height: self.canvas.height,
            delay: self.delay,
            buffer: self.painter.paint(life)?.into(),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(Error::backend)
    }
}

fn encode_png(canvas: Canvas, pixels: &[u8]) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = InMemory::default();
    let mut encoder = png::Encoder::new(&mut file, canvas.width.into(), canvas.height.into());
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

/// Red, green and blue for each shade.
fn palette() -> Vec<u8> {
    let colour = |index: u8| Palette::default().colour(index * (u8::MAX / (SHADES - 1)));
    (0..SHADES)
        .flat_map(|index| colour(index).into_iter().take(3))
        .collect()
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
