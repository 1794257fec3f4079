//! How large a board may be in a browser, where memory ends at 4 GiB and no step can be interrupted.

use life_core::{Error, ErrorKind, Rules, Storage};
use life_engines::EngineKind;
use wasm_bindgen::JsError;

use crate::js::{self, Result};

/// The longest side of a bounded board.
pub(crate) const SIDE: usize = 1 << 30;

/// The side of the board that stands for the open plane, as `Run::open_on_plane` makes it.
pub(crate) const PLANE: usize = 1 << 31;

/// The most cells that are made or copied one by one: in a soup, in `cells`, or alive in an opened file.
pub(crate) const CELLS: u64 = 1 << 28;

/// The most live cells in a saved file. It is the most that the library lists from a tree.
pub(crate) const SAVED_CELLS: u64 = 1 << 26;

/// The longest text that is opened or saved.
pub(crate) const FILE_BYTES: usize = 1 << 27;

/// The bytes that edits and checkpoints may take.
pub(crate) const HISTORY_BYTES: usize = 1 << 27;

/// Checks the width and the height of a board, which may be those of the plane.
pub(crate) fn sides(width: f64, height: f64) -> Result<(usize, usize)> {
    if [width, height] == [PLANE as f64; 2] {
        return Ok((PLANE, PLANE));
    }
    Ok((
        js::size("width", width, SIDE)?,
        js::size("height", height, SIDE)?,
    ))
}

/// Checks that a bounded board of this size is allowed.
pub(crate) fn check_sides((width, height): (u64, u64)) -> Result<()> {
    if width.max(height) <= SIDE as u64 {
        return Ok(());
    }
    let message = format!("{width} x {height} is too large: a side has at most {SIDE} cells");
    Err(JsError::new(&message))
}

/// The dead cells on each side that give a pattern of this size room to run on a bounded board.
pub(crate) fn margin_for((width, height): (u64, u64)) -> usize {
    let longest = width.max(height).min(SIDE as u64) as usize;
    (longest / 2).max(256).min((SIDE - longest) / 2)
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
        Storage::EveryCell if size == (PLANE, PLANE) => Err(Error::unsupported(format!(
            "the {engine} engine stores every cell, so it needs a bounded board, not the plane"
        ))),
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

/// Checks that the plane, if that is the board, can run these rules.
pub(crate) fn check_rules(size: (usize, usize), rules: Rules) -> std::result::Result<(), Error> {
    if size != (PLANE, PLANE) || !rules.next_state(false, 0) {
        return Ok(());
    }
    let message = format!("{rules} needs a bounded board: with B0, all of the plane comes to life");
    Err(Error::unsupported(message))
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
