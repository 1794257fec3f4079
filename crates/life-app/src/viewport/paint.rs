//! Colours each pixel by the square under it.

use alloc::vec::Vec;

use super::axis::Sampling;
use super::shades::Shades;

/// No square has these shades, so they stand for the two colours that are not those of cells.
pub(super) const LINE: usize = 1;
pub(super) const OUTSIDE: usize = 2;

/// `columns` is working memory, with room for a row of pixels.
pub(super) fn paint<const BYTES: usize>(
    shades: &Shades,
    across: &Sampling,
    down: &Sampling,
    columns: &mut Vec<u32>,
    colours: &[[u8; BYTES]; 256],
    pixels: &mut [[u8; BYTES]],
) {
    let width = across.pixels;
    if across.on_board.is_empty() {
        return pixels.fill(colours[OUTSIDE]);
    }
    // A grid line gets a place beyond the end of any row.
    columns.clear();
    columns.extend((across.samples()).map(|square| square.map_or(u32::MAX, |at| at as u32)));

    pixels[..down.on_board.start * width].fill(colours[OUTSIDE]);
    pixels[down.on_board.end * width..].fill(colours[OUTSIDE]);
    let mut above = None;
    for (y, sample) in down.on_board.clone().zip(down.samples()) {
        if above.replace(sample) == Some(sample) {
            pixels.copy_within((y - 1) * width..y * width, y * width);
            continue;
        }
        let row = &mut pixels[y * width..][..width];
        row[..across.on_board.start].fill(colours[OUTSIDE]);
        row[across.on_board.end..].fill(colours[OUTSIDE]);
        let shades = sample.map_or(&[][..], |square| shades.row(square));
        for (pixel, &column) in row[across.on_board.clone()].iter_mut().zip(&*columns) {
            let shade = shades
                .get(column as usize)
                .map_or(LINE, |&shade| shade.into());
            *pixel = colours[shade];
        }
    }
}
