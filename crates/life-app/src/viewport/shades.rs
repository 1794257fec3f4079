//! Gives each square of cells in view a shade, by how many of them live.

use alloc::vec::Vec;
use core::array;

use life_core::{Generation, Grid, Rect};

use super::try_with_capacity;

/// The shade of a square with one live cell among very many. It stands clear of an empty one.
const FAINTEST: u8 = 64;

/// With more cells than this in view, the engine is asked to skip the empty space.
const MOST_CELLS_TO_READ: u128 = 1 << 26;

/// The engine is asked for about this many counts at a time: 2 MiB.
const COUNTS_AT_ONCE: usize = 1 << 18;

/// The sides of the windows in which the board is read. A grid cannot change its size without
/// allocating, so one of each size is kept, up to the first that is four times the frame's.
const WINDOW_SIDES: [usize; 4] = [64, 256, 1024, 4096];

pub(super) struct Shades {
    /// The squares in a row.
    width: usize,
    shades: Vec<u8>,
    /// What an engine has counted.
    counts: Vec<u64>,
    windows: Vec<Grid>,
}

impl Shades {
    /// Room for a frame of this many pixels, or `None` if memory runs out.
    pub(super) fn new(width: usize, height: usize) -> Option<Self> {
        let squares = width.checked_mul(height)?;
        let mut windows = try_with_capacity(WINDOW_SIDES.len())?;
        for side in WINDOW_SIDES {
            windows.push(Grid::new(side, side).ok()?);
            if side >= 4 * width.max(height) {
                break;
            }
        }
        Some(Self {
            width: 0,
            shades: try_with_capacity(squares)?,
            counts: try_with_capacity(squares.min(COUNTS_AT_ONCE.max(width)))?,
            windows,
        })
    }

    pub(super) fn row(&self, y: usize) -> &[u8] {
        &self.shades[y * self.width..][..self.width]
    }

    /// Shades these columns and rows of the squares that are `2^level` cells a side.
    pub(super) fn read<G: Generation + ?Sized>(&mut self, life: &G, squares: Rect, level: u32) {
        let count = squares.width * squares.height;
        self.width = squares.width;
        self.shades.resize(count, 0);
        let is_vast = count as u128 > MOST_CELLS_TO_READ >> (2 * level);
        if !(is_vast && self.ask_engine(life, squares, level)) {
            self.read_windows(life, squares, level);
        }
    }

    /// Returns `false` if the engine does not count squares.
    fn ask_engine<G: Generation + ?Sized>(&mut self, life: &G, squares: Rect, level: u32) -> bool {
        let rows_at_once = self.counts.capacity() / squares.width;
        let bands = self.shades.chunks_mut(rows_at_once * squares.width);
        for (top, band) in squares.rows().step_by(rows_at_once).zip(bands) {
            let rows = top..top + band.len() / squares.width;
            self.counts.resize(band.len(), 0);
            if !life.count_squares(Rect::new(squares.columns(), rows), level, &mut self.counts) {
                return false;
            }
            for (square, &live) in band.iter_mut().zip(&self.counts) {
                *square = shade(live, level);
            }
        }
        true
    }

    fn read_windows<G: Generation + ?Sized>(&mut self, life: &G, squares: Rect, level: u32) {
        // The cells under a run of squares, as far as they are on the board.
        let cells = |first: usize, count: usize, side: usize| {
            let cell = |square: usize| ((square as u128) << level).min(side as u128) as usize;
            cell(first)..cell(first + count)
        };
        let across = |first, count| cells(squares.left + first, count, life.width());
        let down = |first, count| cells(squares.top + first, count, life.height());
        let shorter = (across(0, squares.width).len()).min(down(0, squares.height).len());
        // Large windows are read fastest, unless most of each is out of view.
        let chosen = (self.windows.iter()).rposition(|window| window.width() / 2 <= shorter);
        let window = &mut self.windows[chosen.unwrap_or(0)];
        let side = window.width();

        let per_window = side.checked_shr(level).unwrap_or(0).max(1);
        for row in (0..squares.height).step_by(per_window) {
            for column in (0..squares.width).step_by(per_window) {
                let into = &mut self.shades[row * self.width + column..];
                if per_window == 1 {
                    let mut live = 0;
                    for top in down(row, 1).step_by(side) {
                        for left in across(column, 1).step_by(side) {
                            life.read_window(left as i64, top as i64, window);
                            live += window.population();
                        }
                    }
                    into[0] = shade(live, level);
                } else {
                    let (left, top) = (across(column, 1).start, down(row, 1).start);
                    life.read_window(left as i64, top as i64, window);
                    let width = per_window.min(squares.width - column);
                    let rows = into.chunks_mut(self.width).map(|row| &mut row[..width]);
                    shade_window(window, level, rows.take(per_window));
                }
            }
        }
    }
}

/// Shades rows of squares, the first of which is in the top left corner of `window`.
fn shade_window<'a>(window: &Grid, level: u32, rows: impl Iterator<Item = &'a mut [u8]>) {
    for (y, row) in rows.enumerate() {
        let top = y << level;
        match level {
            0 => shade_small::<1, 8, 64>(window, top, row),
            1 => shade_small::<2, 4, 32>(window, top, row),
            2 => shade_small::<4, 2, 16>(window, top, row),
            3 => shade_small::<8, 1, 8>(window, top, row),
            _ => shade_large(window, top, level, row),
        }
    }
}

/// One row of squares that are `SIDE` cells a side, with `IN_BYTE` and `IN_WORD` of them to a byte
/// and a word.
///
/// Cells are counted within the word, as a population count does it: bits are added in pairs, then
/// in fours, and so on until each square's cells in that row are one number. The sums over the rows
/// are then kept in bytes, so eight squares are added at once.
fn shade_small<const SIDE: usize, const IN_BYTE: usize, const IN_WORD: usize>(
    window: &Grid,
    top: usize,
    row: &mut [u8],
) {
    let table = const {
        let (mut table, mut live) = ([0; 256], 0);
        while live <= SIDE * SIDE {
            table[live] = shade(live as u64, SIDE.ilog2());
            live += 1;
        }
        table
    };
    let rows: [&[u64]; SIDE] = array::from_fn(|y| window.row_words(top + y));
    let shades_in_word = |index: usize| -> [u8; IN_WORD] {
        let counts = rows.map(|words| add_runs(words[index], SIDE));
        let first_in_each_byte = u64::from_ne_bytes([u8::MAX >> (8 - SIDE); 8]);
        let sums: [[u8; 8]; IN_BYTE] = array::from_fn(|place| {
            let in_place = |counts: &u64| (counts >> (place * SIDE)) & first_in_each_byte;
            counts.iter().map(in_place).sum::<u64>().to_le_bytes()
        });
        array::from_fn(|square| table[usize::from(sums[square % IN_BYTE][square / IN_BYTE])])
    };
    let (whole, rest) = row.as_chunks_mut();
    for (index, shades) in whole.iter_mut().enumerate() {
        *shades = shades_in_word(index);
    }
    if !rest.is_empty() {
        rest.copy_from_slice(&shades_in_word(whole.len())[..rest.len()]);
    }
}

/// One row of squares that are 16 cells a side or more.
fn shade_large(window: &Grid, top: usize, level: u32, row: &mut [u8]) {
    let side = 1_usize << level;
    let (run, words) = (side.min(64), side.div_ceil(64));
    for (index, shades) in row.chunks_mut(64 / run).enumerate() {
        let mut sums = 0;
        for y in top..top + side {
            for &word in &window.row_words(y)[index * words..][..words] {
                sums += add_runs(word, run);
            }
        }
        for (place, square) in shades.iter_mut().enumerate() {
            *square = shade((sums >> (place * run)) & (u64::MAX >> (64 - run)), level);
        }
    }
}

/// Replaces each run of `length` bits, a power of two, with the number of them that are set.
#[inline(always)]
fn add_runs(mut word: u64, length: usize) -> u64 {
    for half in [1, 2, 4, 8, 16, 32] {
        if half < length {
            let lower_halves = u64::MAX / ((1 << half) + 1);
            word = (word & lower_halves) + ((word >> half) & lower_halves);
        }
    }
    word
}

/// Half the cells alive is already brightest, and the square root keeps thin ash in sight.
#[inline]
const fn shade(live: u64, level: u32) -> u8 {
    const RANGE: u128 = (u8::MAX - FAINTEST) as u128;
    if live == 0 {
        return 0;
    }
    let squared = (2 * live as u128 * RANGE * RANGE) >> (2 * level);
    if squared >= RANGE * RANGE {
        u8::MAX
    } else {
        FAINTEST + (squared as u16).isqrt() as u8
    }
}
