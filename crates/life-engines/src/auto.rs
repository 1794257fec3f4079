//! The engine that chooses among the others as it goes.
//!
//! `policy.rs` decides, from the figures in `cost.rs`, the samples that `survey.rs` takes and the counts
//! in `reads.rs`. `worker.rs` holds the engines and moves the board, and `cycle.rs` notices when it repeats.

mod cost;
mod cycle;
mod policy;
mod reads;
mod survey;
#[cfg(test)]
mod tests;
mod worker;

use std::fmt;

use life_core::{
    Engine, Error, Generation, Grid, LiveCells, Quadtree, Rect, Regions, Rules, Storage,
};

use self::cost::{Activity, Mode, TILE, tiles_in};
use self::cycle::CycleSearch;
use self::policy::Policy;
use self::reads::Reads;
use self::worker::{Parked, Worker};

/// The cost of a brief advance. Some rules, and slower processors, take a few times as long as priced.
const BRIEF: f64 = 3e7;

/// That of a new `HashLife`.
const DEFAULT_MEMORY_CAP: usize = 256 << 20;

/// Watches the board, and hands it to whichever engine suits it now.
///
/// A hot soup runs on the dense engine, on threads where they help. As it cools it moves to the
/// sparse one, and back if an edit heats it. A board that is small, or is read or edited between steps,
/// runs on rows of words. Something regular moves to HashLife. And a finite board
/// must repeat in the end: once it has, any distance is a remainder. What it has learnt lasts from
/// call to call, so it hardly matters how a run is cut into calls.
///
/// It accepts every rule, boundary and size, and uses the CPU engines whose features are on, or
/// `naive` if none is. Its choices rest on counts of work and not on a clock, so the same calls
/// make the same choices. If there is no memory for a move, the engine at work carries on.
///
/// # Threads
///
/// With the `parallel` feature, a board of over a million cells may use rayon: the pool that it is
/// called in, or else the global one. So configure the global pool before making such a board.
/// Without that feature, it never uses a thread.
///
/// # Example
///
/// ```
/// use life_engines::{Auto, Engine, Generation, Grid, Rules};
///
/// let mut life = Auto::from_grid(&Grid::soup(48, 48, 1)?, Rules::CONWAY)?;
/// life.advance(1_000_000_000_000_000_000);
/// println!("{} cells, on {}", life.population(), life.at_work());
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Auto {
    rules: Rules,
    worker: Worker,
    parked: Parked,
    policy: Policy,
    cycle: CycleSearch,
    reads: Reads,
    memory_cap: usize,
    /// Whether it has ever moved the board or found a cycle.
    has_intervened: bool,
}

impl Auto {
    /// The name of the engine that holds the board now, as [`EngineKind`](crate::EngineKind) spells it.
    ///
    /// A later release may choose differently for the same board.
    pub fn at_work(&self) -> &'static str {
        self.worker.name()
    }

    /// The rules that it runs.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The most bytes in which HashLife remembers its results, whenever it has the board.
    pub fn memory_cap(&self) -> usize {
        self.memory_cap
    }

    /// Changes the [`memory_cap`](Self::memory_cap) from 256 MiB. It takes effect at once, even in a trial
    /// of HashLife, and what earlier trials learnt is forgotten. So call it before the run.
    pub fn set_memory_cap(&mut self, bytes: usize) {
        (self.memory_cap, self.parked) = (bytes, Parked::default());
        self.worker.cap_memory(bytes);
    }

    /// As [`AnyEngine::stepped_by`](crate::AnyEngine::stepped_by).
    pub(crate) fn stepped_by(&self) -> &'static str {
        match &self.worker {
            _ if self.has_intervened => "auto",
            #[cfg(feature = "parallel")]
            Worker::Dense(life) if !life.has_used_threads() => "bitpacked",
            worker => worker.name(),
        }
    }

    /// Starts on the policy's choice, or failing that on an engine that takes memory as it needs it.
    fn start(
        (width, height): (usize, usize),
        rules: Rules,
        activity: Activity,
        make: impl Fn(Mode) -> Result<Worker, Error>,
    ) -> Result<Self, Error> {
        let mut policy = Policy::new(worker::costs(width, height, rules), activity);
        let worker = make(policy.mode()).or_else(|_| make(Mode::HashLife))?;
        policy.start(worker.mode(), worker.work());
        Ok(Self {
            rules,
            worker,
            parked: Parked::default(),
            policy,
            cycle: CycleSearch::default(),
            reads: Reads::default(),
            memory_cap: DEFAULT_MEMORY_CAP,
            has_intervened: false,
        })
    }

    /// Moves the board if the policy says so. The present call has `remaining` generations to go.
    #[inline(never)]
    fn review(&mut self, remaining: u64) {
        let survey = |budget| self.worker.survey(self.rules, budget);
        if let Some(mode) = self.policy.review(self.worker.work(), remaining, survey) {
            self.move_to(mode);
        } else if self.policy.hashlife_is_far_ahead() {
            self.worker.cap_memory(self.memory_cap);
        }
    }

    fn move_to(&mut self, mode: Mode) {
        self.has_intervened = true;
        // A move fails for want of memory, and the board then stays where it is.
        let _ = self
            .worker
            .move_to(mode, self.rules, &mut self.parked, self.memory_cap);
        self.policy
            .moved(mode, self.worker.mode(), self.worker.work());
    }

    /// Runs in pieces, with a review before each and now and then a check for a cycle. Stops once
    /// it has cost `budget`, and returns how far it went.
    #[inline(never)]
    fn advance_in_pieces(&mut self, generations: u64, budget: f64) -> u64 {
        self.count_reads();
        let spent = |life: &Self| life.policy.spent(life.worker.work());
        let (before, mut remaining) = (spent(self), self.cycle.shorten(generations));
        while remaining > 0 && spent(self) - before < budget {
            if self.status().is_err() {
                return generations;
            }
            self.review(remaining);
            let interval = self
                .policy
                .cycle_interval(generations, self.cycle.is_long());
            let until_check = interval.map(|interval| self.cycle.until_check(interval));
            let piece = remaining.min(self.policy.piece(budget));
            let piece = until_check.map_or(piece, |until_check| until_check.min(piece));
            let most_work = self.policy.most_work(piece, remaining, budget);
            let done = self.worker.advance_within(piece, most_work);
            self.ran(done);
            self.policy.left_unfinished(piece - done);
            if until_check == Some(done) {
                self.cycle.check(self.worker.engine());
                self.has_intervened |= self.cycle.is_found();
            }
            remaining = self.cycle.shorten(remaining - done);
        }
        generations - remaining
    }

    #[inline]
    fn count_reads(&mut self) {
        if let Some(reads) = self.reads.take() {
            self.policy.copied(reads);
        }
    }

    #[inline]
    fn ran(&mut self, generations: u64) {
        self.policy.ran(generations);
        self.cycle.ran(generations);
    }

    /// Follows an edit of this many cells or tiles.
    #[inline]
    fn edited(&mut self, count: u64) {
        self.cycle.forget();
        if self.policy.edited(count) {
            self.review(0);
        }
    }
}

impl Engine for Auto {
    const STORAGE: Storage = if cfg!(feature = "hashlife") {
        Storage::Tree
    } else if cfg!(feature = "sparse") {
        Storage::LiveCells
    } else {
        Storage::EveryCell
    };

    fn empty(width: usize, height: usize, rules: Rules) -> Result<Self, Error> {
        let size = (width, height);
        Self::start(size, rules, Activity::default(), |mode| {
            Worker::empty(mode, size, rules)
        })
    }

    fn from_grid(grid: &Grid, rules: Rules) -> Result<Self, Error> {
        let (size, activity) = ((grid.width(), grid.height()), survey::grid(grid, rules));
        Self::start(size, rules, activity, |mode| {
            Worker::from_grid(mode, grid, rules)
        })
    }
}

impl Generation for Auto {
    #[inline]
    fn width(&self) -> usize {
        self.worker.engine().width()
    }

    #[inline]
    fn height(&self) -> usize {
        self.worker.engine().height()
    }

    #[inline]
    #[track_caller]
    fn get(&self, x: usize, y: usize) -> bool {
        self.reads.cell();
        match &self.worker {
            // Called directly, this takes less time than a call through a pointer would.
            #[cfg(feature = "bitpacked")]
            Worker::Rows(life) => life.get(x, y),
            worker => worker.engine().get(x, y),
        }
    }

    fn read_window(&self, left: i64, top: i64, into: &mut Grid) {
        if let Some(part) = into.overlap(left, top, self.width(), self.height()) {
            self.reads
                .window(part.width.div_ceil(TILE) * part.height.div_ceil(TILE));
        }
        self.worker.engine().read_window(left, top, into);
    }

    fn to_grid(&self) -> Result<Grid, Error> {
        let grid = self.worker.engine().to_grid()?;
        self.reads
            .window(tiles_in(grid.width(), grid.height()) as usize);
        Ok(grid)
    }

    fn live_cells(&self) -> LiveCells<'_> {
        self.reads.window(self.policy.live() as usize);
        self.worker.engine().live_cells()
    }

    fn population(&self) -> u64 {
        self.worker.engine().population()
    }

    fn bounding_box(&self) -> Option<Rect> {
        self.worker.engine().bounding_box()
    }

    fn live_regions(&self) -> Regions<'_> {
        self.worker.engine().live_regions()
    }

    fn count_squares(&self, squares: Rect, level: u32, counts: &mut [u64]) -> bool {
        self.worker.engine().count_squares(squares, level, counts)
    }

    fn to_quadtree(&self) -> Result<Option<Quadtree>, Error> {
        self.worker.engine().to_quadtree()
    }

    #[inline]
    fn status(&self) -> Result<(), Error> {
        self.worker.engine().status()
    }

    #[inline]
    #[track_caller]
    fn set(&mut self, x: usize, y: usize, alive: bool) {
        self.worker.engine_mut().set(x, y, alive);
        self.edited(1);
    }

    fn write_window(&mut self, left: i64, top: i64, from: &Grid) {
        let Some(overlap) = from.overlap(left, top, self.width(), self.height()) else {
            return;
        };
        let tiles = tiles_in(overlap.width, overlap.height);
        if self.policy.goes_dense_for(tiles)
            && self
                .policy
                .goes_dense_for(survey::grid(from, self.rules).awake.min(tiles))
        {
            self.move_to(Mode::Dense);
        }
        self.worker.engine_mut().write_window(left, top, from);
        self.policy.copied([0, 1, tiles as u64]);
        self.edited(tiles as u64);
    }

    fn add_quadtree(&mut self, tree: &Quadtree) -> Result<(), Error> {
        let side = tree
            .nodes()
            .last()
            .map_or(0.0, |root| f64::from(root.level()).exp2());
        if self
            .policy
            .goes_to_hashlife_for((side / TILE as f64).powi(2))
        {
            self.move_to(Mode::HashLife);
            self.worker.cap_memory(self.memory_cap);
        }
        let added = self.worker.engine_mut().add_quadtree(tree);
        self.edited(tree.nodes().len() as u64);
        added
    }

    #[inline]
    fn next_gen(&mut self) {
        self.advance(1);
    }

    #[inline]
    fn advance(&mut self, generations: u64) {
        self.count_reads();
        if self.policy.can_run_unwatched(generations) {
            self.worker.engine_mut().advance(generations);
            self.ran(generations);
        } else {
            self.advance_in_pieces(generations, f64::INFINITY);
        }
    }

    fn advance_briefly(&mut self, generations: u64) -> Option<u64> {
        Some(self.advance_in_pieces(generations, BRIEF))
    }
}

impl fmt::Debug for Auto {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Auto")
            .field("width", &self.width())
            .field("height", &self.height())
            .field("rules", &self.rules)
            .field("at_work", &self.at_work())
            .finish_non_exhaustive()
    }
}
