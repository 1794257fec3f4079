//! Times any engine beside ours, and checks every answer. Needs the `bench` feature.
//!
//! A [`Workload`] is a board and a sequence of [`Call`]s, and a [`Lineup`] is the engines to run it
//! on. [`Lineup::compare`] times them in turns and returns a [`Table`].
//!
//! ```
//! use life_testkit::bench::{Call, Lineup, Workload};
//! use life_testkit::{Grid, Rules};
//!
//! let frames = Workload::new("frames", Grid::soup(64, 64, 1)?, Rules::CONWAY)
//!     .repeat(10, [Call::Step, Call::Population]);
//! let table = Lineup::ours().compare(&[frames]);
//! assert_eq!(table.failure(), None);
//! println!("{table}");
//! # Ok::<(), life_core::Error>(())
//! ```
//!
//! The `criterion` feature adds `Lineup::run` and `benchmark!`, which put that behind `cargo bench`.

mod answer;
#[cfg(feature = "criterion")]
mod cargo_bench;
#[cfg(feature = "criterion")]
mod chart;
mod entrant;
mod results;
mod standard;
mod table;
mod timer;
mod workload;

use std::time::Duration;

use life_core::{Engine, Error, Generation, Grid, Rules};
use life_engines::EngineKind;

use entrant::{Entrant, Kind};
pub use table::Table;
pub use workload::{Call, Workload};

/// The engines to compare. One that is added replaces any of the same name.
#[derive(Debug, Default)]
pub struct Lineup {
    entrants: Vec<Entrant>,
    time_limit: Option<Duration>,
    heap: Option<fn() -> usize>,
}

impl Lineup {
    /// A lineup with no engine.
    pub fn new() -> Self {
        Self::default()
    }

    /// A lineup with every engine that `life-engines` lists.
    pub fn ours() -> Self {
        (EngineKind::all().iter().copied()).fold(Self::new(), Self::listed)
    }

    /// Adds one of the engines that `life-engines` lists.
    #[must_use]
    pub fn listed(self, kind: EngineKind) -> Self {
        self.with(kind.name(), Entrant::listed(kind).kind)
    }

    /// Adds an engine by its type.
    #[must_use]
    pub fn engine<E: Engine + 'static>(self, name: &str) -> Self {
        self.with(name, Kind::engine(E::from_grid, E::empty))
    }

    /// Adds an engine that `load` makes, as [`Engine::from_grid`] would.
    #[must_use]
    pub fn engine_with<G: Generation + 'static>(
        self,
        name: &str,
        load: impl Fn(&Grid, Rules) -> Result<G, Error> + 'static,
    ) -> Self {
        let load = std::rc::Rc::new(load);
        let shared = load.clone();
        let empty = move |width, height, rules| shared(&Grid::new(width, height)?, rules);
        self.with(name, Kind::engine(move |g, rules| load(g, rules), empty))
    }

    /// Adds something that is no [`Generation`], such as another process. `run` is given a board,
    /// rules and a number of generations, and returns the board after them and the time to report.
    /// A program declines any workload that does more than step.
    #[must_use]
    pub fn program(
        self,
        name: &str,
        run: impl Fn(&Grid, Rules, u64) -> Result<(Grid, Duration), Error> + 'static,
    ) -> Self {
        self.with(name, Kind::Program(Box::new(run)))
    }

    /// Stops an engine that has spent about this long on a workload, and checks it as far as it
    /// got. The default is half a second.
    #[must_use]
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.time_limit = Some(limit);
        self
    }

    /// Reports memory too. `peak` returns the most bytes by which the heap has grown since it was
    /// last called, which only the program's global allocator can know.
    #[must_use]
    pub fn heap(mut self, peak: fn() -> usize) -> Self {
        self.heap = Some(peak);
        self
    }

    /// Times every engine on every workload, all taking turns, and checks them against each other.
    pub fn compare(&self, workloads: &[Workload]) -> Table {
        timer::compare(self, workloads)
    }

    fn with(mut self, name: &str, kind: Kind) -> Self {
        let name = name.to_owned();
        self.entrants.retain(|entrant| entrant.name != name);
        self.entrants.push(Entrant { name, kind });
        self
    }
}
