//! Patterns made from boards, to be saved.

use life_core::{Generation, Grid, Rect, Rules};

use crate::cells::{Cells, Rows, Scatter, Word};
use crate::pattern::Anchor;
use crate::region::{Region, signed_size};
use crate::{Error, Limits, Pattern};

/// The most cells that are read from an engine at once: 2 MiB.
const WINDOW_CELLS: usize = 1 << 24;

impl Pattern {
    /// The whole of a grid, as a board with these rules at generation 0.
    ///
    /// # Errors
    ///
    /// [`TooLarge`](crate::ErrorKind::TooLarge) if memory runs out, or a side is over 2⁶⁰.
    pub fn from_grid(grid: &Grid, rules: Rules) -> Result<Self, Error> {
        let size = signed_size((grid.width(), grid.height()))?;
        let mut rows = Rows::default();
        push_grid(&mut rows, (0, 0), grid)?;
        Ok(Self::whole_board(rows, size, rules))
    }

    /// The whole of a running board, with these rules at generation 0.
    ///
    /// The board is read a window at a time, so it may be too large for a [`Grid`]. The time taken
    /// follows the area of its [live regions](Generation::live_regions).
    ///
    /// # Errors
    ///
    /// As [`from_grid`](Self::from_grid), and any error from [`Generation::status`].
    pub fn from_board<G: Generation + ?Sized>(board: &G, rules: Rules) -> Result<Self, Error> {
        let size = signed_size((board.width(), board.height()))?;
        let mut rows = Rows::default();
        match board.bounding_box() {
            Some(live) if is_scattered(board, live) => rows = gather(board)?,
            Some(live) => read_windows(board, live, |at, window| push_grid(&mut rows, at, window))?,
            None => {}
        }
        board.status()?;
        Ok(Self::whole_board(rows, size, rules))
    }

    fn whole_board(rows: Rows, size: (i64, i64), rules: Rules) -> Self {
        Self {
            cells: Cells::Rows(rows),
            extent: Region::new((0, 0), size),
            anchor: Anchor::Centred(size),
            board: Some(size),
            rules: Some(rules),
            // The board exists already, so its size needs no guarding against.
            limits: Limits::new().with_cells(u64::MAX),
            ..Self::empty()
        }
    }
}

/// Whether sorting the live cells costs less than reading through the space between them.
fn is_scattered<G: Generation + ?Sized>(board: &G, live: Rect) -> bool {
    let area = |rect: Rect| rect.width as u128 * rect.height as u128;
    let spend = |budget: u128, region: Rect| budget.checked_sub(area(region));
    board
        .live_regions()
        .try_fold(area(live) / 64, spend)
        .is_some()
}

fn gather<G: Generation + ?Sized>(board: &G) -> Result<Rows, Error> {
    let mut cells = Scatter::default();
    for region in board.live_regions() {
        read_windows(board, region, |(left, top), window| {
            let add = |(x, y): (usize, usize)| cells.add(left + x as i64, top + y as i64);
            window.live_cells().try_for_each(add)
        })?;
    }
    cells.into_rows()
}

/// Visits windows that cover `live`, each with the position of its top left corner.
fn read_windows<G: Generation + ?Sized>(
    board: &G,
    live: Rect,
    mut visit: impl FnMut((i64, i64), &Grid) -> Result<(), Error>,
) -> Result<(), Error> {
    // Either whole rows or a part of one row, which keeps the words in reading order.
    let width = live.width.clamp(1, WINDOW_CELLS);
    let height = live.height.clamp(1, WINDOW_CELLS / width.max(64));
    let mut window = Grid::new(width, height)?;
    for top in live.rows().step_by(height) {
        for left in live.columns().step_by(width) {
            board.read_window(left as i64, top as i64, &mut window);
            visit((left as i64, top as i64), &window)?;
        }
    }
    Ok(())
}

fn push_grid(rows: &mut Rows, (left, top): (i64, i64), grid: &Grid) -> Result<(), Error> {
    // A grid with no columns may have any number of rows, too many to walk.
    let height = if grid.width() == 0 { 0 } else { grid.height() };
    for (row, y) in (0..height).map(|row| grid.row_words(row)).zip(top..) {
        // This test vectorises, and most rows of a sparse board go no further.
        if row.iter().fold(0, |any, word| any | word) != 0 {
            for (&bits, x) in row.iter().zip((left..).step_by(64)) {
                rows.push(Word { x, y, bits })?;
            }
        }
    }
    Ok(())
}
