//! Bounds on what a file may ask for.

use crate::{Error, ErrorKind, Remedy};

/// Bounds on what a file may ask for, checked before the memory is allocated.
///
/// A few bytes can name an enormous board, or unpack to gigabytes. The defaults are far above any
/// real file. One more bound is fixed: no coordinate, side or count is over 2⁶⁰.
///
/// A macrocell file, and a sparse board that this crate saved as RLE, open whatever their size:
/// unless [`with_cells`](Self::with_cells) has set a limit, only the live cells count. Such a board
/// is still kept from a grid, and from [an engine](crate::Placed::to_engine) that stores every cell.
///
/// ```
/// use life_formats::{Limits, Pattern, Placement, ReadOptions};
///
/// let file = b"x = 1000000, y = 1000000\no!";
/// assert!(Pattern::from_bytes(file)?.place(Placement::new()).is_err());
///
/// let limits = Limits::new().with_cells(1_000_000_000_000);
/// assert!(ReadOptions::new().limits(limits).read(&file[..])?.place(Placement::new()).is_ok());
/// assert!(Pattern::from_bytes(file)?.with_limits(limits).place(Placement::new()).is_ok());
/// # Ok::<(), life_formats::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Limits {
    cells: Option<u64>,
    bytes: Option<u64>,
}

impl Limits {
    /// The defaults: 2³⁴ cells and 1 GiB.
    pub const fn new() -> Self {
        Self {
            cells: None,
            bytes: None,
        }
    }

    /// Sets the most cells, live or dead, on the board that a pattern is placed on.
    /// At `u64::MAX` there is no limit.
    #[must_use]
    pub const fn with_cells(self, cells: u64) -> Self {
        let cells = Some(cells);
        Self { cells, ..self }
    }

    /// Sets the most bytes taken from input of unknown length: a stream, or gzip once unpacked.
    /// Unless it is set, this is a byte for every 16 cells allowed, and at least 1 GiB.
    #[must_use]
    pub const fn with_bytes(self, bytes: u64) -> Self {
        let bytes = Some(bytes);
        Self { bytes, ..self }
    }

    /// The most cells on a board.
    pub const fn cells(self) -> u64 {
        match self.cells {
            Some(cells) => cells,
            None => 1 << 34,
        }
    }

    /// Whether a saved board with this many live cells is accepted whatever its size.
    pub(crate) fn allows_sparse(self, population: u64) -> bool {
        self.cells.is_none() && population <= self.cells()
    }

    /// The most bytes taken from a stream, or unpacked from gzip.
    pub fn bytes(self) -> u64 {
        self.bytes.unwrap_or((self.cells() / 16).max(1 << 30))
    }

    /// Checks a board's size, for boards that come from no file, such as soups.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::TooLarge`] if it has more than [`cells`](Self::cells).
    pub fn check_board(self, width: usize, height: usize) -> Result<(), Error> {
        let limit = self.cells();
        if (width as u64).saturating_mul(height as u64) <= limit {
            return Ok(());
        }
        let cells = width as u128 * height as u128;
        let message =
            format!("a {width} x {height} board has {cells} cells, over the limit of {limit}");
        Err(over_the_limit(message))
    }

    /// Checks a number of live cells that are to be loaded one by one.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::TooLarge`] if they are more than [`cells`](Self::cells).
    pub fn check_population(self, live: u64) -> Result<(), Error> {
        let limit = self.cells();
        if live <= limit {
            return Ok(());
        }
        let message = format!("the pattern has {live} live cells, over the limit of {limit}");
        Err(over_the_limit(message))
    }

    /// Checks the 64 x 64 squares that hold this many `live` cells, for their dead cells. An engine
    /// takes about four bits for each of those, where a plain board takes one.
    pub(crate) fn check_squares(self, squares: u64, live: u64) -> Result<(), Error> {
        // A lowered limit is about the board, and may be less than one square.
        let limit = self.cells().max(Self::new().cells());
        if squares.saturating_mul(64 * 64).saturating_sub(live) <= limit / 4 {
            return Ok(());
        }
        Err(over_the_limit(format!(
            "the live cells are spread over {squares} squares of 64 x 64, which would take more \
             memory than a board at the limit of {limit} cells"
        )))
    }
}

fn over_the_limit(message: String) -> Error {
    Error::new(ErrorKind::TooLarge, message).with_remedy(Remedy::RaiseLimits)
}

impl Default for Limits {
    fn default() -> Self {
        Self::new()
    }
}
