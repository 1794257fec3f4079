//! Grids to and from one byte a cell, on every core. One generation takes far less time than these copies.

use std::convert::Infallible;
use std::iter;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};

use life_engines::{Error, Grid};
use life_kernel::{bytes, threads};

use crate::Shape;

/// A thread takes about this many cells at a time, and fewer than eight times as many wake none.
pub(crate) const BAND_CELLS: usize = 1 << 17;

/// Does `work` on each of the `items`, which have this many `cells` in all, on the threads if they
/// are worth waking. Stops at an error.
pub(crate) fn try_share<T: Send, E: Send + Sync>(
    cells: usize,
    mut items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> Result<(), E> + Send + Sync,
) -> Result<(), E> {
    if cells < 8 * BAND_CELLS || !threads::pool_can_help() {
        return items.try_for_each(work);
    }
    // This thread starts at once, where a parallel iterator would have it wait for the pool to wake.
    let (items, failure) = (Mutex::new(items), OnceLock::new());
    let next = || items.lock().ok()?.next();
    let take_part = || {
        if let Err(error) = iter::from_fn(next).try_for_each(&work) {
            let _ = failure.set(error);
        }
    };
    rayon::in_place_scope(|scope| {
        for _ in 1..threads::available().min(cells / BAND_CELLS) {
            scope.spawn(|_| take_part());
        }
        take_part();
    });
    failure.into_inner().map_or(Ok(()), Err)
}

/// The same for work that cannot fail.
pub(crate) fn share<T: Send>(
    cells: usize,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) + Send + Sync,
) {
    let Ok(()) = try_share(cells, items, |item| {
        work(item);
        Ok::<_, Infallible>(())
    });
}

/// The bytes and the words in a band of rows.
pub(crate) fn band(width: usize) -> (usize, usize) {
    let (width, rows) = (width.max(1), BAND_CELLS.div_ceil(width.max(1)));
    (rows * width, rows * width.div_ceil(64))
}

/// The grid of `height` rows of `width` bytes, in which any byte but 0 is alive, and whether every
/// byte is 0 or 1.
pub(crate) fn pack(width: usize, height: usize, cells: &[u8]) -> Result<(Grid, bool), Error> {
    let (mut grid, is_binary) = (Grid::new(width, height)?, AtomicBool::new(true));
    let (band_bytes, band_words) = band(width);
    grid.edit_words(|words| {
        let bands = cells.chunks(band_bytes).zip(words.chunks_mut(band_words));
        share(cells.len(), bands, |(cells, words)| {
            is_binary.fetch_and(bytes::pack(width, cells, words), Ordering::Relaxed);
        });
    });
    Ok((grid, is_binary.into_inner()))
}

/// Fills `cells`, which has a byte for each, with 0 and 1.
pub(crate) fn unpack(grid: &Grid, cells: &mut [u8]) {
    let (count, (band_bytes, band_words)) = (cells.len(), band(grid.width()));
    let bands = grid
        .words()
        .chunks(band_words)
        .zip(cells.chunks_mut(band_bytes));
    share(count, bands, |(words, cells)| {
        bytes::unpack(grid.width(), words, cells)
    });
}

/// A small grid in a form that Python receives as a tuple and `bytes`.
pub(crate) fn shape_and_cells(grid: &Grid) -> (Shape, Vec<u8>) {
    ((grid.height(), grid.width()), grid.to_bytes())
}
