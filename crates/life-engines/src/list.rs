//! The one list of engines. The tests, the benchmarks and the command all read it.

use std::any::TypeId;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use life_core::{Engine, Error, ErrorKind, Grid, Rules, Storage};

use crate::any::{AnyEngine, Erased};

/// Makes `ENGINES`, and re-exports each engine's type.
macro_rules! engines {
    ($($(#[$feature:meta])? $name:literal => $engine:path, $summary:literal;)*) => {
        $($(#[$feature])? pub use $engine;)*
        const ENGINES: &[EngineKind] = &[$($(#[$feature])? EngineKind::of::<$engine>($name, $summary)),*];
    };
}

engines! {
    "naive" => life_naive::Naive, "The reference: cell by cell, easy to check by eye";
    #[cfg(feature = "bitpacked")]
    "u64" => life_bitpacked::U64Grid, "64 cells to a word: for small boards, and for looking after every step";
    #[cfg(feature = "parallel")]
    "rows" => life_parallel::RowParallel, "The rows of u64, shared out by rayon";
    #[cfg(feature = "bitpacked")]
    "bitpacked" => life_bitpacked::BitPacked, "SIMD on one thread: for busy boards of any size";
    #[cfg(feature = "parallel")]
    "parallel" => life_parallel::Parallel, "SIMD on every core: for large, busy boards";
    #[cfg(feature = "sparse")]
    "sparse" => life_sparse::Sparse,
        "Steps only what changes: for ash, and a few patterns on a large board";
    #[cfg(feature = "hashlife")]
    "hashlife" => life_hashlife::HashLife,
        "Jumps over whatever repeats: for very long runs and huge, quiet boards";
    #[cfg(feature = "gpu")]
    "gpu" => life_gpu::Gpu,
        "Compute shaders: for large, busy boards and many generations at a time";
    "auto" => crate::auto::Auto,
        "Watches the board, and moves it to the CPU engine that suits it now";
}

/// One of the engines that this build has, ready to be made.
///
/// ```
/// use life_engines::{EngineKind, Generation, Grid, Rules};
///
/// let soup = Grid::soup(40, 30, 1)?;
/// let expected = life_naive::step(&soup, Rules::CONWAY);
///
/// let kind: EngineKind = "naive".parse()?;
/// let mut life = kind.from_grid(&soup, Rules::CONWAY)?;
/// life.next_gen();
/// assert_eq!(life.to_grid()?, expected);
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct EngineKind {
    name: &'static str,
    summary: &'static str,
    storage: Storage,
    engine: fn() -> TypeId,
    empty: fn(usize, usize, Rules) -> Result<AnyEngine, Error>,
    load: fn(&Grid, Rules) -> Result<AnyEngine, Error>,
}

impl EngineKind {
    const fn of<E: Engine + Erased + Clone>(name: &'static str, summary: &'static str) -> Self {
        Self {
            name,
            summary,
            storage: E::STORAGE,
            engine: TypeId::of::<E>,
            empty: |width, height, rules| {
                Ok(AnyEngine::new(E::empty(width, height, rules)?, rules))
            },
            load: |grid, rules| Ok(AnyEngine::new(E::from_grid(grid, rules)?, rules)),
        }
    }

    /// The entry for the type `E`, if it has one.
    pub(crate) fn of_type<E: 'static>() -> Option<Self> {
        let is_it = |kind: &Self| (kind.engine)() == TypeId::of::<E>();
        ENGINES.iter().copied().find(is_it)
    }

    /// Every engine whose feature is on, the reference first.
    pub fn all() -> &'static [Self] {
        ENGINES
    }

    /// The name that it parses from, such as `bitpacked`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// What it is good for, in one line.
    pub fn summary(self) -> &'static str {
        self.summary
    }

    /// What its memory follows.
    pub fn storage(self) -> Storage {
        self.storage
    }

    /// Makes this engine with no live cell.
    ///
    /// # Errors
    ///
    /// As [`Engine::empty`].
    pub fn empty(self, width: usize, height: usize, rules: Rules) -> Result<AnyEngine, Error> {
        (self.empty)(width, height, rules)
    }

    /// Makes this engine with the size and the cells of `grid`.
    ///
    /// # Errors
    ///
    /// As [`Engine::from_grid`].
    #[allow(
        clippy::wrong_self_convention,
        reason = "named after the function that it calls"
    )]
    pub fn from_grid(self, grid: &Grid, rules: Rules) -> Result<AnyEngine, Error> {
        (self.load)(grid, rules)
    }
}

impl FromStr for EngineKind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = ENGINES.iter().find(|kind| kind.name == name);
        found.copied().ok_or_else(|| {
            let names: Vec<&str> = ENGINES.iter().map(|kind| kind.name).collect();
            let names = names.join(", ");
            let message = format!("unknown engine {name:?}: this build has {names}");
            Error::new(ErrorKind::UnknownEngine, message)
        })
    }
}

impl PartialEq for EngineKind {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for EngineKind {}

impl Hash for EngineKind {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl fmt::Display for EngineKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for EngineKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("EngineKind").field(&self.name).finish()
    }
}
