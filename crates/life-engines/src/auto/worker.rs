//! The engines that [`Auto`](super::Auto) moves between, whichever of them this build has.

use std::ops::{Deref, DerefMut};

use life_core::{Engine, Error, Generation, Grid, Rules};
#[cfg(feature = "hashlife")]
use life_hashlife::HashLife;
#[cfg(feature = "sparse")]
use life_sparse::Sparse;

use super::policy::{Menu, Mode, Reading};
use super::probe;
use super::snapshot::Snapshot;

/// Cells a nanosecond that the packed kernel steps on one core.
#[cfg(any(feature = "parallel", feature = "bitpacked"))]
const PACKED_RATE: f64 = 130.0;

#[cfg(feature = "parallel")]
mod dense {
    pub(super) type Dense = life_parallel::Parallel;
    pub(super) const NAME: &str = "parallel";

    pub(super) fn rate(cells: usize) -> f64 {
        // Asking starts rayon's pool, which a small board should not pay for.
        let threads = match cells >> 20 {
            0 | 1 => 1,
            most => most.min(rayon::current_num_threads()),
        };
        super::PACKED_RATE * threads as f64
    }
}

#[cfg(all(feature = "bitpacked", not(feature = "parallel")))]
mod dense {
    pub(super) type Dense = life_bitpacked::BitPacked;
    pub(super) const NAME: &str = "bitpacked";

    pub(super) fn rate(_cells: usize) -> f64 {
        super::PACKED_RATE
    }
}

#[cfg(not(any(feature = "parallel", feature = "bitpacked")))]
mod dense {
    pub(super) type Dense = life_naive::Naive;
    pub(super) const NAME: &str = "naive";

    pub(super) fn rate(_cells: usize) -> f64 {
        0.1
    }
}

pub(super) fn menu(width: usize, height: usize, rules: Rules) -> Menu {
    Menu {
        dense_rate: dense::rate(width.saturating_mul(height)),
        // Under `B0` the sparse engine keeps every tile, and takes more memory than the dense one.
        sparse: cfg!(feature = "sparse") && !rules.next_state(false, 0),
        jump: cfg!(feature = "hashlife"),
    }
}

#[derive(Clone)]
#[allow(
    clippy::large_enum_variant,
    reason = "a tiny board is dense, and is spared an allocation"
)]
pub(super) enum Worker {
    Dense(dense::Dense),
    #[cfg(feature = "sparse")]
    Sparse(Box<Sparse>),
    #[cfg(feature = "hashlife")]
    Jump(Box<HashLife>),
}

impl Worker {
    /// A mode whose feature is off gives the dense engine.
    pub(super) fn empty(
        mode: Mode,
        width: usize,
        height: usize,
        rules: Rules,
    ) -> Result<Self, Error> {
        Ok(match mode {
            #[cfg(feature = "sparse")]
            Mode::Sparse => Self::Sparse(Box::new(Engine::empty(width, height, rules)?)),
            #[cfg(feature = "hashlife")]
            Mode::Jump => Self::Jump(Box::new(Engine::empty(width, height, rules)?)),
            _ => Self::Dense(Engine::empty(width, height, rules)?),
        })
    }

    pub(super) fn from_grid(mode: Mode, grid: &Grid, rules: Rules) -> Result<Self, Error> {
        if mode == Mode::Dense {
            return Engine::from_grid(grid, rules).map(Self::Dense);
        }
        let mut worker = Self::empty(mode, grid.width(), grid.height(), rules)?;
        worker.write_window(0, 0, grid);
        worker.status().map(|()| worker)
    }

    pub(super) fn mode(&self) -> Mode {
        match self {
            Self::Dense(_) => Mode::Dense,
            #[cfg(feature = "sparse")]
            Self::Sparse(_) => Mode::Sparse,
            #[cfg(feature = "hashlife")]
            Self::Jump(_) => Mode::Jump,
        }
    }

    pub(super) fn name(&self) -> &'static str {
        match self.mode() {
            Mode::Dense => dense::NAME,
            Mode::Sparse => "sparse",
            Mode::Jump => "hashlife",
        }
    }

    /// A dense board has no counts of its own, and is sampled if that is `worth_sampling`.
    pub(super) fn reading(&self, rules: Rules, worth_sampling: bool) -> Reading {
        match self {
            Self::Dense(life) if worth_sampling => probe::board(life, rules),
            Self::Dense(life) => probe::busy_all_over(life.width(), life.height()),
            #[cfg(feature = "sparse")]
            Self::Sparse(life) => {
                let tiles = |cells: u64| cells as f64 / super::policy::TILE.pow(2) as f64;
                Reading::Tiles {
                    awake: tiles(life.awake_cells()),
                    live: tiles(life.stored_cells()),
                    samples: 0,
                }
            }
            #[cfg(feature = "hashlife")]
            Self::Jump(life) => Reading::Jumps {
                work: life.work(),
                population: life.population(),
            },
        }
    }

    pub(super) fn snapshot(&self) -> Result<Snapshot, Error> {
        self.status()?;
        match self {
            Self::Dense(life) => Snapshot::of(life, life.bounding_box()),
            #[cfg(feature = "sparse")]
            Self::Sparse(life) => Snapshot::of(life, life.live_regions()),
            #[cfg(feature = "hashlife")]
            Self::Jump(life) => {
                // A tree that repeats itself can stand for more cells than any memory holds.
                const MOST_REGIONS: usize = 1 << 22;
                match life.live_regions().nth(MOST_REGIONS) {
                    None => Snapshot::of(life, life.live_regions()),
                    Some(_) => Err(Error::too_large(life.width(), life.height())),
                }
            }
        }
    }

    /// The same board in another engine. This one keeps it too, so a failure loses nothing.
    pub(super) fn copy_to(&self, mode: Mode, rules: Rules) -> Result<Self, Error> {
        if mode == Mode::Dense {
            return Self::from_grid(mode, &self.to_grid()?, rules);
        }
        let mut copy = Self::empty(mode, self.width(), self.height(), rules)?;
        self.snapshot()?.write_to(&mut *copy);
        copy.status().map(|()| copy)
    }
}

impl Deref for Worker {
    type Target = dyn Generation;

    #[inline]
    fn deref(&self) -> &Self::Target {
        match self {
            Self::Dense(life) => life,
            #[cfg(feature = "sparse")]
            Self::Sparse(life) => &**life,
            #[cfg(feature = "hashlife")]
            Self::Jump(life) => &**life,
        }
    }
}

impl DerefMut for Worker {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::Dense(life) => life,
            #[cfg(feature = "sparse")]
            Self::Sparse(life) => &mut **life,
            #[cfg(feature = "hashlife")]
            Self::Jump(life) => &mut **life,
        }
    }
}
