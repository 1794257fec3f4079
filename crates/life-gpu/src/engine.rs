//! The engine, which turns the device's failures into a status.

use std::fmt;
use std::sync::Mutex;

use life_core::{Engine, Error, ErrorKind, Generation, Grid, Rect, Rules};

use crate::board::Board;
use crate::cached::Cached;
use crate::device::lock;
use crate::layout::Layout;
use crate::{Device, Tuning};

/// A board that lives in a GPU's memory. It runs every rule and both boundaries.
///
/// [`advance`](Generation::advance) returns when the device has finished, and is far cheaper than
/// as many calls of `next_gen`. `get` fetches a square of cells and remembers it, and `set` sends
/// its cells in batches, so a loop of either does not wait for the device at each cell.
///
/// # Failure
///
/// A GPU can be unplugged, be reset or run out of memory at any time. The board is then gone:
/// [`status`](Generation::status) and [`to_grid`](Generation::to_grid) return the cause from then
/// on, reads find dead cells, and steps and edits do nothing. A clone for which the device has no
/// memory starts out that way, and the original is unharmed.
pub struct Gpu {
    width: usize,
    height: usize,
    rules: Rules,
    device: Device,
    tuning: Tuning,
    state: Mutex<Result<Cached, Failure>>,
}

/// An [`Error`] that can be reported more than once.
#[derive(Clone)]
struct Failure {
    kind: ErrorKind,
    message: String,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let (kind, message) = (error.kind(), error.to_string());
        Self { kind, message }
    }
}

impl Gpu {
    /// A board with no live cell, on a device and with a tuning of the caller's choice.
    /// [`Engine::empty`] uses [`Device::shared`] and the default tuning.
    ///
    /// # Errors
    ///
    /// [`TooLarge`](ErrorKind::TooLarge) if the device lacks the memory or the board is past one of
    /// its limits, [`Unsupported`](ErrorKind::Unsupported) if the tile is, and
    /// [`Backend`](ErrorKind::Backend) if the device has failed. The message names the limit.
    pub fn empty_on(
        device: &Device,
        tuning: Tuning,
        width: usize,
        height: usize,
        rules: Rules,
    ) -> Result<Self, Error> {
        let layout = Layout::new(width, height, tuning, device.limits())?;
        let board = Board::new(device, layout, rules, tuning)?;
        // Compiled now, a shader that the driver rejects is an error here, and the first step
        // takes no longer than the rest.
        for shader in board.step_shaders() {
            device.pipeline(shader)?;
        }
        device.status()?;
        Ok(Self {
            width,
            height,
            rules,
            device: device.clone(),
            tuning,
            state: Mutex::new(Ok(Cached::new(board))),
        })
    }

    /// The device that holds the board.
    pub fn device(&self) -> &Device {
        &self.device
    }

    /// The tuning that it was made with.
    pub fn tuning(&self) -> Tuning {
        self.tuning
    }

    /// Runs `work` unless the engine has failed. If `work` fails, so has the engine.
    fn attempt<T>(&self, work: impl FnOnce(&mut Cached) -> Result<T, Error>) -> Result<T, Failure> {
        let mut state = lock(&self.state);
        let cached = state.as_mut().map_err(|failure| failure.clone())?;
        let result = self.device.attempt(|| work(cached)).map_err(Failure::from);
        result.inspect_err(|failure| *state = Err(failure.clone()))
    }

    /// For the methods that have no way to return an error, and leave it to `status`.
    fn or_nothing<T: Default>(&self, work: impl FnOnce(&mut Cached) -> Result<T, Error>) -> T {
        self.attempt(work).unwrap_or_default()
    }

    /// Runs `work`, which must not touch the device, unless the engine has failed.
    fn on_host<T>(&self, work: impl FnOnce(&mut Cached) -> T) -> Option<T> {
        self.device.status().ok()?;
        lock(&self.state).as_mut().ok().map(work)
    }

    #[track_caller]
    fn assert_on_board(&self, x: usize, y: usize) {
        let (width, height) = (self.width, self.height);
        assert!(
            x < width && y < height,
            "cell ({x}, {y}) is outside the {width} x {height} board"
        );
    }
}

impl Engine for Gpu {
    /// A board with no live cell, on [`Device::shared`].
    ///
    /// # Errors
    ///
    /// As [`Device::open`] and [`Gpu::empty_on`].
    fn empty(width: usize, height: usize, rules: Rules) -> Result<Self, Error> {
        Self::empty_on(&Device::shared()?, Tuning::default(), width, height, rules)
    }
}

impl Generation for Gpu {
    fn width(&self) -> usize {
        self.width
    }

    fn height(&self) -> usize {
        self.height
    }

    #[track_caller]
    fn get(&self, x: usize, y: usize) -> bool {
        self.assert_on_board(x, y);
        let remembered = self.on_host(|cached| cached.peek(x, y)).flatten();
        remembered.unwrap_or_else(|| self.or_nothing(|cached| cached.fetch(x, y)))
    }

    #[track_caller]
    fn set(&mut self, x: usize, y: usize, alive: bool) {
        self.assert_on_board(x, y);
        let is_full = self.on_host(|cached| {
            cached.set(x, y, alive);
            cached.is_full()
        });
        if is_full == Some(true) {
            self.or_nothing(|cached| cached.board().map(drop));
        }
    }

    fn next_gen(&mut self) {
        self.advance(1);
    }

    fn advance(&mut self, generations: u64) {
        self.or_nothing(|cached| cached.board_mut()?.advance(generations));
    }

    fn population(&self) -> u64 {
        self.or_nothing(Cached::live_cells).population
    }

    fn bounding_box(&self) -> Option<Rect> {
        self.or_nothing(Cached::live_cells).bounding_box
    }

    fn read_window(&self, left: i64, top: i64, into: &mut Grid) {
        into.clear();
        let read = self.attempt(|cached| cached.board()?.read(left, top, into));
        if read.is_err() {
            into.clear();
        }
    }

    fn write_window(&mut self, left: i64, top: i64, from: &Grid) {
        self.or_nothing(|cached| cached.board_mut()?.write(left, top, from));
    }

    fn status(&self) -> Result<(), Error> {
        match &*lock(&self.state) {
            Ok(_) => self.device.status(),
            Err(failure) => Err(Error::new(failure.kind, &failure.message)),
        }
    }
}

impl Clone for Gpu {
    fn clone(&self) -> Self {
        // The inner attempt keeps the copy's failure from becoming the original's.
        let copy = self.attempt(|cached| {
            let board = cached.board()?;
            Ok(self.device.attempt(|| board.try_clone()))
        });
        let copy = copy.and_then(|board| Ok(Cached::new(board?)));
        Self {
            device: self.device.clone(),
            state: Mutex::new(copy),
            ..*self
        }
    }
}

impl fmt::Debug for Gpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Gpu")
            .field("width", &self.width)
            .field("height", &self.height)
            .field("rules", &self.rules)
            .field("device", &self.device)
            .finish_non_exhaustive()
    }
}
