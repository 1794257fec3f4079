//! Reading PNG and Netpbm images, at a pixel a cell.

use std::io::Cursor;

use image::codecs::{png::PngDecoder, pnm::PnmDecoder};
use image::{ColorType, ImageDecoder};

use super::input::check_length;
use super::source::Source;
use super::symbols::Sheet;
use crate::{Error, ErrorKind, Format, Pattern, ReadOptions};

/// The chunk that makes a PNG an animation.
const ANIMATION: &[u8] = b"\0\0\0\x08acTL";

/// The start of the palette that `life-app` has always drawn with. Its pictures are light on dark,
/// and may be enlarged or shrunk, which they do not record.
const OUR_PALETTE: &[u8] = b"\0\0\0\x30PLTE\x10\x14\x1c";

pub(super) fn read(bytes: &[u8], options: ReadOptions) -> Result<Pattern, Error> {
    let refuse = |reason| Err(Error::new(ErrorKind::Unsupported, reason));
    let damaged = |cause| Error::new(ErrorKind::Malformed, format!("the image is bad: {cause}"));
    let has = |mark: &[u8]| bytes.windows(mark.len()).any(|window| window == mark);
    let (is_netpbm, mut rest) = (bytes.starts_with(b"P"), bytes);
    let decoder: Box<dyn ImageDecoder> = if is_netpbm {
        Box::new(PnmDecoder::new(&mut rest).map_err(damaged)?)
    } else if has(ANIMATION) {
        return refuse("this is an animation, not one board");
    } else if has(OUR_PALETTE) {
        return refuse("`life` drew this at a scale that it does not record: save a board as RLE");
    } else {
        Box::new(PngDecoder::with_limits(Cursor::new(bytes), Default::default()).map_err(damaged)?)
    };
    let ((width, height), kind) = (decoder.dimensions(), decoder.color_type());
    let (width, limits) = (width as usize, options.limits);
    limits.check_board(width, height as usize)?;
    check_length("the image unpacks to", decoder.total_bytes(), limits)?;
    let length = usize::try_from(decoder.total_bytes()).unwrap_or(usize::MAX);
    // Zeroed pages cost nothing until they are filled, so a false header takes no memory.
    let mut bytes = bytemuck::try_zeroed_vec(length).map_err(|()| Error::out_of_memory())?;
    decoder.read_image_boxed(&mut bytes).map_err(damaged)?;
    if is_netpbm && !rest.trim_ascii().is_empty() {
        return refuse("another image, or more pixels than the header says, follow the first");
    }

    let pixels = bytes.chunks(kind.bytes_per_pixel().into());
    let colours = pixels.map(|pixel| colour(pixel, kind));
    let dark = colours.clone().min().unwrap_or_default();
    let light = colours.clone().max().unwrap_or_default();
    let is_blank = dark == light && (dark.0 == u16::MAX || dark.1 > 5 << 16);
    let mut sheet = Sheet::new(Source::new("", "", options));
    for (colour, count) in colours.zip(1..) {
        if colour != dark && colour != light {
            return refuse("the image has more than two colours, so it is unclear which are alive");
        }
        let is_dark = colour == dark && !is_blank;
        sheet.add(if is_dark { "dark" } else { "light" })?;
        if count % width == 0 {
            sheet.end_row("")?;
        }
    }
    let mut pattern = Pattern::empty().with_limits(limits);
    pattern.rules = options.apply(None);
    pattern.board = Some((sheet.width, sheet.height));
    sheet.finish(Format::Digits, &mut pattern).map(|()| pattern)
}

/// A pixel's transparency, its brightness out of 10 x 2¹⁶, and its red, green and blue.
/// So an opaque colour sorts as darker than a transparent one, and all that are clear are equal.
fn colour(pixel: &[u8], kind: ColorType) -> (u16, u32, [u16; 3]) {
    let size = pixel.len() / usize::from(kind.channel_count());
    let sample = |at: usize| u16::from_ne_bytes([pixel[at * size], pixel[at * size + size - 1]]);
    let alpha = kind.has_alpha().then(|| sample(pixel.len() / size - 1));
    let rgb = [0, 1, 2].map(|at| sample(if kind.has_color() { at } else { 0 }));
    let rgb = if alpha == Some(0) { [0; 3] } else { rgb };
    let [red, green, blue] = rgb.map(u32::from);
    (!alpha.unwrap_or(u16::MAX), 3 * red + 6 * green + blue, rgb)
}
