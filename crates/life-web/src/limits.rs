//! How large a board may be in a browser, where memory ends at 4 GiB and no step can be interrupted.

use life_core::{Error, ErrorKind, Storage};
use life_engines::EngineKind;

use crate::js::{self, Result};

/// The longest side of a board.
pub(crate) const SIDE: usize = 1 << 30;

/// The most cells that are made or copied one by one: in a soup, in `cells`, or alive in a saved file.
pub(crate) const CELLS: u64 = 1 << 28;

/// The longest text that is opened or saved.
pub(crate) const FILE_BYTES: usize = 1 << 27;

/// The bytes that edits and checkpoints may take.
pub(crate) const HISTORY_BYTES: usize = 1 << 27;

/// Checks the width and the height of a board.
pub(crate) fn sides(width: f64, height: f64) -> Result<(usize, usize)> {
    Ok((
        js::size("width", width, SIDE)?,
        js::size("height", height, SIDE)?,
    ))
}

/// Checks that a rectangle has at most `most` cells. `what` is the subject of the message.
pub(crate) fn check_area(
    what: &str,
    (width, height): (usize, usize),
    most: u64,
) -> std::result::Result<(), Error> {
    // A row takes at least a word, however narrow it is.
    if width.max(64) as u64 * height as u64 <= most {
        return Ok(());
    }
    let side = most.isqrt();
    let message = format!("{width} x {height} is too large: {what} has room for {side} x {side}");
    Err(Error::new(ErrorKind::TooLarge, message))
}

/// Checks that an engine can hold a board, and step it in about a second.
pub(crate) fn check_engine(
    engine: EngineKind,
    size: (usize, usize),
    population: u64,
) -> std::result::Result<(), Error> {
    // The reference takes a hundred times as long over a cell as any other engine.
    let most_cells = if engine == EngineKind::all()[0] {
        1 << 24
    } else {
        1 << 30
    };
    let every_cell_fits = check_area(&format!("the {engine} engine"), size, most_cells);
    match engine.storage() {
        Storage::EveryCell => every_cell_fits,
        // On a vast board, every few cells may need a tile of their own.
        Storage::LiveCells if every_cell_fits.is_err() && population > 1 << 22 => {
            let message = format!(
                "{population} live cells are too many for the {engine} engine on a board this large"
            );
            Err(Error::new(ErrorKind::TooLarge, message))
        }
        _ => Ok(()),
    }
}

/// `engine` if it can hold this board, and otherwise `auto`, which holds any.
pub(crate) fn engine_for(
    engine: &str,
    size: (usize, usize),
    population: u64,
) -> std::result::Result<EngineKind, Error> {
    let engine = engine.parse()?;
    check_engine(engine, size, population).map_or("auto".parse(), |()| Ok(engine))
}
