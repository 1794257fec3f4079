//! The engines that [`Auto`](super::Auto) moves between, whichever of them this build has.

#[cfg(feature = "bitpacked")]
use life_bitpacked::U64Grid;
use life_core::{Boundary, Engine, Error, Generation, Grid, Rules, live_windows};
#[cfg(feature = "hashlife")]
use life_hashlife::HashLife;
#[cfg(feature = "sparse")]
use life_sparse::Sparse;

use super::cost::{Activity, Costs, Mode, rows_step, tiles_in};
use super::survey;
use crate::snapshot::write_windows;

#[cfg(feature = "parallel")]
pub(super) type Dense = life_parallel::Parallel;
#[cfg(all(feature = "bitpacked", not(feature = "parallel")))]
pub(super) type Dense = life_bitpacked::BitPacked;
#[cfg(not(any(feature = "parallel", feature = "bitpacked")))]
pub(super) type Dense = life_naive::Naive;

/// The dense engine's name, and the cells that it steps in a nanosecond on one thread.
const DENSE: (&str, f64) = match (cfg!(feature = "parallel"), cfg!(feature = "bitpacked")) {
    (true, _) => ("parallel", 220.0),
    (false, true) => ("bitpacked", 220.0),
    (false, false) => ("naive", 0.1),
};

/// The most that HashLife remembers until it has shown a gain, so that a failed trial is small.
const TRIAL_MEMORY: usize = 8 << 20;

pub(super) fn costs(width: usize, height: usize, rules: Rules) -> Costs {
    let cells = width as f64 * height as f64;
    #[cfg(feature = "parallel")]
    let cells = cells / life_kernel::threads::for_dense_board(width, height) as f64;
    Costs {
        tiles: tiles_in(width, height),
        // Even the smallest board takes a few nanoseconds.
        dense_step: cells / DENSE.1 + 30.0,
        rows_step: cfg!(feature = "bitpacked")
            .then(|| rows_step(width, height, rules.boundary() == Boundary::Wrap)),
        fills_space: rules.next_state(false, 0),
        has_sparse: cfg!(feature = "sparse"),
        has_hashlife: cfg!(feature = "hashlife"),
    }
}

/// The engine at work.
#[derive(Clone)]
#[allow(
    clippy::large_enum_variant,
    reason = "a box would abort if memory ran out"
)]
pub(super) enum Worker {
    #[cfg(feature = "bitpacked")]
    Rows(U64Grid),
    Dense(Dense),
    #[cfg(feature = "sparse")]
    Sparse(Sparse),
    #[cfg(feature = "hashlife")]
    HashLife(HashLife),
}

/// An empty HashLife that still remembers what it learnt when it last had the board.
#[derive(Default)]
pub(super) struct Parked(Option<Worker>);

/// A clone does without it, since what is remembered may be far larger than the board.
impl Clone for Parked {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl Worker {
    /// A mode whose feature is off gives the dense engine.
    pub(super) fn empty(mode: Mode, size: (usize, usize), rules: Rules) -> Result<Self, Error> {
        let (width, height) = size;
        Ok(match mode {
            #[cfg(feature = "bitpacked")]
            Mode::Rows => Self::Rows(Engine::empty(width, height, rules)?),
            #[cfg(feature = "sparse")]
            Mode::Sparse => Self::Sparse(Engine::empty(width, height, rules)?),
            #[cfg(feature = "hashlife")]
            Mode::HashLife => Self::HashLife(Engine::empty(width, height, rules)?),
            _ => Self::Dense(Engine::empty(width, height, rules)?),
        })
    }

    pub(super) fn from_grid(mode: Mode, grid: &Grid, rules: Rules) -> Result<Self, Error> {
        if mode == Mode::Dense {
            return Engine::from_grid(grid, rules).map(Self::Dense);
        }
        let mut worker = Self::empty(mode, (grid.width(), grid.height()), rules)?;
        worker.engine_mut().write_window(0, 0, grid);
        worker.engine().status().map(|()| worker)
    }

    #[inline]
    pub(super) fn engine(&self) -> &dyn Generation {
        match self {
            #[cfg(feature = "bitpacked")]
            Self::Rows(life) => life,
            Self::Dense(life) => life,
            #[cfg(feature = "sparse")]
            Self::Sparse(life) => life,
            #[cfg(feature = "hashlife")]
            Self::HashLife(life) => life,
        }
    }

    #[inline]
    pub(super) fn engine_mut(&mut self) -> &mut dyn Generation {
        match self {
            #[cfg(feature = "bitpacked")]
            Self::Rows(life) => life,
            Self::Dense(life) => life,
            #[cfg(feature = "sparse")]
            Self::Sparse(life) => life,
            #[cfg(feature = "hashlife")]
            Self::HashLife(life) => life,
        }
    }

    pub(super) fn mode(&self) -> Mode {
        match self {
            #[cfg(feature = "bitpacked")]
            Self::Rows(_) => Mode::Rows,
            Self::Dense(_) => Mode::Dense,
            #[cfg(feature = "sparse")]
            Self::Sparse(_) => Mode::Sparse,
            #[cfg(feature = "hashlife")]
            Self::HashLife(_) => Mode::HashLife,
        }
    }

    pub(super) fn name(&self) -> &'static str {
        match self.mode() {
            Mode::Rows => "u64",
            Mode::Dense => DENSE.0,
            Mode::Sparse => "sparse",
            Mode::HashLife => "hashlife",
        }
    }

    /// Advances, and returns how far. Only HashLife may stop short, once it has done `most_work`.
    #[cfg_attr(not(feature = "hashlife"), expect(unused_variables))]
    pub(super) fn advance_within(&mut self, generations: u64, most_work: u64) -> u64 {
        #[cfg(feature = "hashlife")]
        if let Self::HashLife(life) = self {
            return life.advance_within(generations, most_work);
        }
        self.engine_mut().advance(generations);
        generations
    }

    /// HashLife's count of work, or 0 on another engine.
    pub(super) fn work(&self) -> u64 {
        #[cfg(feature = "hashlife")]
        if let Self::HashLife(life) = self {
            return life.work();
        }
        0
    }

    /// Lets HashLife, if that is at work, remember this much.
    #[cfg_attr(not(feature = "hashlife"), expect(unused_variables))]
    pub(super) fn cap_memory(&mut self, bytes: usize) {
        #[cfg(feature = "hashlife")]
        if let Self::HashLife(life) = self
            && life.memory_cap() != bytes
        {
            life.set_memory_cap(bytes);
        }
    }

    #[cfg_attr(not(feature = "hashlife"), expect(unused_variables))]
    pub(super) fn survey(&self, rules: Rules, budget: f64) -> Activity {
        match self {
            #[cfg(feature = "bitpacked")]
            Self::Rows(life) => survey::everywhere(life, rules),
            Self::Dense(life) => survey::everywhere(life, rules),
            #[cfg(feature = "sparse")]
            Self::Sparse(life) => {
                let tiles = |cells: u64| cells as f64 / super::cost::TILE.pow(2) as f64;
                Activity {
                    live: tiles(life.stored_cells()),
                    awake: tiles(life.awake_cells()),
                    survey_cost: super::cost::SCAN_TILE,
                }
            }
            #[cfg(feature = "hashlife")]
            Self::HashLife(life) => survey::where_alive(life, rules, budget),
        }
    }

    /// Copies the board to another engine, which takes over. An error loses no cell.
    pub(super) fn move_to(
        &mut self,
        mode: Mode,
        rules: Rules,
        parked: &mut Parked,
        memory_cap: usize,
    ) -> Result<(), Error> {
        let from = self.engine();
        let mut next = match parked.0.take_if(|worker| worker.mode() == mode) {
            Some(worker) => worker,
            None => {
                let mut fresh = Self::empty(mode, (from.width(), from.height()), rules)?;
                fresh.cap_memory(memory_cap.min(TRIAL_MEMORY));
                fresh
            }
        };
        write_windows(next.engine_mut(), live_windows(from), 0, 0)?;
        match std::mem::replace(self, next) {
            #[cfg(feature = "hashlife")]
            Self::HashLife(mut life) => {
                life.clear();
                parked.0 = Some(Self::HashLife(life));
            }
            _ => {}
        }
        Ok(())
    }
}
