//! How large a board may be in a browser, where memory ends at 4 GiB and no step can be interrupted.

use life_core::{Error, ErrorKind};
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
    engine: &str,
    size: (usize, usize),
    population: u64,
) -> std::result::Result<(), Error> {
    let packed = check_area("the bitpacked engine", size, 1 << 30);
    match engine {
        "naive" => check_area("the naive engine", size, 1 << 24),
        "u64" => check_area("the u64 engine", size, 1 << 30),
        "bitpacked" => packed,
        // On a vast board, every few cells may need a tile of their own.
        "sparse" if packed.is_err() && population > 1 << 22 => {
            let message = format!(
                "{population} live cells are too many for the sparse engine on a board this large"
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
    let name = check_engine(engine, size, population).map_or("auto", |()| engine);
    name.parse()
}
