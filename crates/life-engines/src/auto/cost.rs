//! How long each kind of work takes on each engine, in nanoseconds of a typical core.
//!
//! The figures are rounded measurements. The policy only compares them with each other, so they also
//! serve on a faster or a slower machine. If one is off by some factor, [`Auto`](super::Auto) may
//! choose an engine that is slower by about that factor, but its answers stay the same.

/// The side of the squares that activity is counted in, which is that of the sparse engine's tiles.
pub(super) const TILE: usize = 64;

/// One generation of one awake tile on the sparse engine, and what it costs beside those if any is awake.
const SPARSE_STEP: f64 = 60.0;
const SPARSE_GENERATION: f64 = 40.0;
/// What a call of the dense engine costs beside its generations.
const DENSE_CALL: f64 = 40.0;
/// The same for HashLife, with the review that comes before each of its calls.
const HASHLIFE_CALL: f64 = 90.0;
/// One unit of the work that HashLife counts as it runs.
pub(super) const HASHLIFE_WORK: f64 = 300.0;
/// Copying one live tile between two engines.
pub(super) const COPY_TILE: f64 = 2_000.0;
/// Sampling one tile in a survey: it is copied out, stepped twice and read back.
pub(super) const SAMPLE_TILE: f64 = 2.0 * COPY_TILE;
/// Passing over one live tile, to list it or to count its cells.
pub(super) const SCAN_TILE: f64 = 40.0;
/// Making a board that stores every cell and filling it, or reading it whole, takes as long as this many
/// generations of that board. Unlike the figures above, it is not in nanoseconds.
const COPY_DENSE: f64 = 10.0;

/// One of the four engines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    /// Rows of words, which are quick to read and to edit.
    Rows,
    /// Tiles, which are quick to step.
    Dense,
    Sparse,
    HashLife,
}

impl Mode {
    pub(super) fn stores_every_cell(self) -> bool {
        matches!(self, Self::Rows | Self::Dense)
    }
}

/// What a program has asked of the board.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Usage {
    /// The calls that step, and their generations.
    pub(super) calls: u64,
    pub(super) generations: f64,
    /// The cells that were set, and the tiles that were written.
    pub(super) edits: u64,
    pub(super) cells_read: u64,
    /// The windows that were read or written, and their tiles.
    pub(super) windows: u64,
    pub(super) window_tiles: u64,
}

/// How busy a board is, in tiles.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Activity {
    /// The tiles that hold a live cell.
    pub(super) live: f64,
    /// The tiles that will differ two generations from now, which the sparse engine has to step.
    pub(super) awake: f64,
    /// The cost of the survey that estimated these two numbers.
    pub(super) survey_cost: f64,
}

/// The costs on one board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Costs {
    /// How many tiles cover the board.
    pub(super) tiles: f64,
    /// One generation on the dense engine, and on rows of words if those are built in.
    pub(super) dense_step: f64,
    pub(super) rows_step: Option<f64>,
    /// Whether the rule has `B0`, so that empty space comes to life and a move has to copy it all.
    pub(super) fills_space: bool,
    /// Which engines are built in.
    pub(super) has_sparse: bool,
    pub(super) has_hashlife: bool,
}

impl Costs {
    /// The cost of one generation with this many awake tiles. It is 0 for HashLife, whose cost cannot
    /// be known beforehand: the policy adds up the work that HashLife reports afterwards.
    pub(super) fn step(&self, mode: Mode, awake: f64) -> f64 {
        match mode {
            Mode::Rows => self.rows_step.unwrap_or(self.dense_step),
            Mode::Dense => self.dense_step,
            Mode::Sparse => awake * SPARSE_STEP + awake.min(1.0) * SPARSE_GENERATION,
            Mode::HashLife => 0.0,
        }
    }

    /// The engines of this build that work out every generation.
    pub(super) fn steppers(&self) -> impl Iterator<Item = Mode> {
        let rows = self.rows_step.map(|_| Mode::Rows);
        let sparse = self.has_sparse.then_some(Mode::Sparse);
        [Some(Mode::Dense), rows, sparse].into_iter().flatten()
    }

    /// The cost of some calls, apart from the work that HashLife counts.
    pub(super) fn of(&self, usage: Usage, mode: Mode, activity: Activity) -> f64 {
        let each_call = match mode {
            Mode::Dense => DENSE_CALL,
            Mode::HashLife => HASHLIFE_CALL,
            Mode::Rows | Mode::Sparse => 0.0,
        };
        let steps =
            usage.generations * self.step(mode, activity.awake) + usage.calls as f64 * each_call;
        steps + Self::of_access(usage, mode, activity.live)
    }

    /// The cost of the reads and edits among some calls, on a board with this many live tiles.
    #[inline]
    pub(super) fn of_access(usage: Usage, mode: Mode, live: f64) -> f64 {
        // An edit, a cell read, a window, each tile of a window, and each more if it is alive.
        let [edit, cell, window, tile, live_tile] = match mode {
            Mode::Rows => [3.0, 2.0, 10.0, 25.0, 0.0],
            Mode::Dense => [20.0, 10.0, 600.0, 80.0, 0.0],
            Mode::Sparse => [20.0, 8.0, 30.0, 15.0, 200.0],
            Mode::HashLife => [500.0, 10.0, 100.0, 15.0, 400.0],
        };
        let (windows, tiles) = (usage.windows as f64, usage.window_tiles as f64);
        let cells = usage.edits as f64 * edit + usage.cells_read as f64 * cell;
        cells + windows * window + tiles * tile + tiles.min(windows * live) * live_tile
    }

    /// The cost of moving a board with this many live tiles from one engine to another.
    pub(super) fn price(&self, from: Mode, to: Mode, live: f64) -> f64 {
        let whole =
            |mode: Mode| f64::from(mode.stores_every_cell()) * COPY_DENSE * self.step(mode, 0.0);
        let by_tiles = !from.stores_every_cell() || !to.stores_every_cell();
        (f64::from(by_tiles) * live + 1.0) * COPY_TILE + whole(from) + whole(to)
    }
}

/// One generation on rows of words. A narrow board fills its vectors from several rows. A wider one
/// steps its four outermost rows slowly, and under 193 cells it has only the shortest vectors.
pub(super) fn rows_step(width: usize, height: usize, wraps: bool) -> f64 {
    let (words, rows) = (width.div_ceil(64) as f64, height as f64);
    match width {
        0..=64 => 10.0 + rows * if wraps { 0.8 } else { 0.55 },
        65..=192 => 120.0 + words * (10.0 + 1.3 * rows),
        _ => 120.0 + words * (10.0 + 0.6 * rows),
    }
}

/// How many tiles cover a rectangle.
pub(super) fn tiles_in(width: usize, height: usize) -> f64 {
    width.div_ceil(TILE) as f64 * height.div_ceil(TILE) as f64
}
