//! The populations and the bounding box, which count the tiles that are not stored too.

use std::array;
use std::ops::Range;

use life_core::Rect;
use life_kernel::SquareCounts;

use crate::cells::{COLUMNS, Cells, ROWS};
use crate::store::Store;
use crate::tile::ABSENT;
use crate::tiling::Place;

#[inline(always)]
pub(crate) fn population(store: &Store) -> u64 {
    let (mut alive, mut stored) = (0, 0);
    for (tile, cells) in store.present() {
        alive += cells.population();
        stored += (tile.width * tile.height) as u64;
    }
    match store.tiling.area() {
        Some(area) if store.background() => alive + (area - stored),
        _ => alive,
    }
}

/// Looks up the tiles under the squares, or goes through the stored tiles if those are fewer.
#[inline(always)]
pub(crate) fn count_squares(store: &Store, counts: &mut SquareCounts<'_>) {
    let tiling = store.tiling;
    if store.background() {
        counts.fill_board(tiling.width, tiling.height);
    }
    let part = counts.cells(tiling.width, tiling.height);
    let tiles_under = (part.width.div_ceil(COLUMNS)).saturating_mul(part.height.div_ceil(ROWS));
    if tiles_under > store.tile_count() {
        for (tile, cells) in store.present() {
            let meets = |a: Range<usize>, b: Range<usize>| a.start < b.end && b.start < a.end;
            if meets(tile.columns(), part.columns()) && meets(tile.rows(), part.rows()) {
                count_tile(tile, cells, store.background(), counts);
            }
        }
    } else if tiles_under > 0 {
        for place in Place::under(part) {
            let id = store.find(place);
            if id != ABSENT {
                let tile = tiling.rect(place);
                count_tile(tile, store.cells(id), store.background(), counts);
            }
        }
    }
}

/// On a live background every cell has been counted already, and the dead ones are taken away.
#[inline(always)]
fn count_tile(tile: Rect, cells: &Cells, background: bool, counts: &mut SquareCounts<'_>) {
    let uniform = Cells::uniform(background, tile.width, tile.height);
    let differing: [u64; ROWS] = array::from_fn(|row| cells[row] ^ uniform[row]);
    counts.count_tile(tile.left, tile.top, &differing, background);
}

pub(crate) fn bounding_box(store: &Store) -> Option<Rect> {
    let stored = store.present().filter_map(|(tile, cells)| {
        let live = cells.bounding_box()?;
        Some(Rect {
            left: tile.left + live.left,
            top: tile.top + live.top,
            ..live
        })
    });
    stored.chain(live_background(store)).reduce(Rect::union)
}

/// The bounding box of the tiles that are not stored, if they are alive. Each search for the
/// outermost passes over stored tiles only, so a vast board takes no longer.
fn live_background(store: &Store) -> Option<Rect> {
    if !store.background() {
        return None;
    }
    let (tiling, absent) = (store.tiling, |place: &Place| store.find(*place) == ABSENT);
    let outermost = [
        tiling.by_rows().find(absent)?,
        tiling.by_rows().rfind(absent)?,
        tiling.by_columns().find(absent)?,
        tiling.by_columns().rfind(absent)?,
    ];
    outermost
        .map(|place| tiling.rect(place))
        .into_iter()
        .reduce(Rect::union)
}
