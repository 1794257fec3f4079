//! A few live cells that lie too far apart for the space between them to be read.

use life_core::{Error, Generation, Grid, Rect};

/// An area of more cells than this takes a noticeable time to read.
const VAST: u128 = 1 << 30;

/// The live cells in `part`, in order, if it is vast and nearly empty. Whether it is depends on the
/// board alone, so that every engine gives the same answer.
pub(crate) fn cells(
    life: &impl Generation,
    part: Rect,
) -> Result<Option<Vec<(usize, usize)>>, Error> {
    let area = part.width as u128 * part.height as u128;
    if area <= VAST || area / 4096 <= life.population().into() {
        return Ok(None);
    }
    let mut cells = Vec::new();
    for region in life.live_regions() {
        let mut window = Grid::new(region.width, region.height)?;
        life.read_window(region.left as i64, region.top as i64, &mut window);
        cells
            .try_reserve(window.population() as usize)
            .map_err(|_| Error::too_large(part.width, part.height))?;
        let on_board = window
            .live_cells()
            .map(|(x, y)| (region.left + x, region.top + y));
        cells.extend(
            on_board.filter(|(x, y)| part.columns().contains(x) && part.rows().contains(y)),
        );
    }
    cells.sort_unstable();
    Ok(Some(cells))
}
