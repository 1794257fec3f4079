//! How long each kind of work takes on each engine, in nanoseconds of a typical core.
//!
//! The figures are rounded measurements. The policy only compares them with each other, so they also
//! serve on a faster or a slower machine. If one is off by some factor, [`Auto`](super::Auto) may
//! choose an engine that is slower by about that factor, but its answers stay the same.

/// The side of the squares that activity is counted in, which is that of the sparse engine's tiles.
pub(super) const TILE: usize = 64;

/// One generation of one awake tile on the sparse engine.
const SPARSE_STEP: f64 = 60.0;
/// One unit of the work that HashLife counts as it runs.
pub(super) const HASHLIFE_WORK: f64 = 300.0;
/// Copying one live tile between two engines.
pub(super) const COPY_TILE: f64 = 2_000.0;
/// Sampling one tile in a survey: it is copied out, stepped twice and read back.
pub(super) const SAMPLE_TILE: f64 = 2.0 * COPY_TILE;
/// Passing over one live tile, to list it or to count its cells.
pub(super) const SCAN_TILE: f64 = 40.0;
/// Making a dense board and filling it, or reading it whole, takes as long as this many generations
/// of that board. Unlike the figures above, it is not in nanoseconds.
const COPY_DENSE: f64 = 10.0;

/// One of the three engines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Dense,
    Sparse,
    HashLife,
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
    /// One generation on the dense engine.
    pub(super) dense_step: f64,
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
            Mode::Dense => self.dense_step,
            Mode::Sparse => awake * SPARSE_STEP,
            Mode::HashLife => 0.0,
        }
    }

    /// The cost of setting one cell, or of writing a window over one tile.
    pub(super) fn edit(mode: Mode) -> f64 {
        match mode {
            Mode::Dense | Mode::Sparse => 20.0,
            Mode::HashLife => 500.0,
        }
    }

    /// The cost of moving a board with this many live tiles from one engine to another.
    pub(super) fn price(&self, from: Mode, to: Mode, live: f64) -> f64 {
        let dense = from == Mode::Dense || to == Mode::Dense;
        (live + 1.0) * COPY_TILE + f64::from(dense) * COPY_DENSE * self.dense_step
    }
}

/// How many tiles cover a rectangle.
pub(super) fn tiles_in(width: usize, height: usize) -> f64 {
    width.div_ceil(TILE) as f64 * height.div_ceil(TILE) as f64
}
