//! An engine whose type is chosen while the program runs.

use std::any::{Any, type_name};
use std::fmt::Debug;

use life_core::{Engine, Error, Generation, Grid, Rules};

use crate::snapshot::copy_cells;
use crate::{Auto, EngineKind};

/// What every engine in the list can do, in a form that fits behind a pointer.
pub(crate) trait Erased: Generation + Any + Debug + Send + Sync {
    fn boxed_clone(&self) -> Box<dyn Erased>;

    /// An empty board on the same type of engine.
    fn another(&self, width: usize, height: usize, rules: Rules) -> Result<AnyEngine, Error>;
}

impl<E: Engine + Clone + Debug + Send + Sync + 'static> Erased for E {
    fn boxed_clone(&self) -> Box<dyn Erased> {
        Box::new(self.clone())
    }

    fn another(&self, width: usize, height: usize, rules: Rules) -> Result<AnyEngine, Error> {
        Ok(AnyEngine::new(E::empty(width, height, rules)?, rules))
    }
}

impl Clone for Box<dyn Erased> {
    fn clone(&self) -> Self {
        (**self).boxed_clone()
    }
}

/// An engine made by name or [from any other](Self::new), which also knows its rules and its generation number.
///
/// ```
/// use life_engines::{AnyEngine, Generation, Grid, Rules};
///
/// let mut life = AnyEngine::from_grid("naive", &Grid::soup(32, 32, 1)?, Rules::CONWAY)?;
/// life.advance(10);
/// assert_eq!((life.name(), life.generation()), ("naive", 10));
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct AnyEngine {
    name: &'static str,
    rules: Rules,
    generation: u64,
    engine: Box<dyn Erased>,
}

impl AnyEngine {
    /// Takes an engine that is already made and configured, of ours or of your own. `rules` must be
    /// those that it was made with.
    ///
    /// ```
    /// # #[cfg(feature = "hashlife")] {
    /// use life_engines::{AnyEngine, Engine, HashLife, Rules};
    ///
    /// let mut engine = HashLife::empty(1_000_000, 1_000_000, Rules::CONWAY)?;
    /// engine.set_memory_cap(2 << 30);
    /// assert_eq!(AnyEngine::new(engine, Rules::CONWAY).name(), "hashlife");
    /// # }
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn new<E>(engine: E, rules: Rules) -> Self
    where
        E: Engine + Clone + Debug + Send + Sync + 'static,
    {
        Self {
            name: EngineKind::of_type::<E>().map_or(type_name::<E>(), EngineKind::name),
            rules,
            generation: 0,
            engine: Box::new(engine),
        }
    }

    /// The engine called `name`, with no live cell.
    ///
    /// # Errors
    ///
    /// [`UnknownEngine`](life_core::ErrorKind::UnknownEngine), listing the names that this build
    /// has, and as [`Engine::empty`](life_core::Engine::empty).
    pub fn empty(name: &str, width: usize, height: usize, rules: Rules) -> Result<Self, Error> {
        name.parse::<EngineKind>()?.empty(width, height, rules)
    }

    /// The engine called `name`, with the size and the cells of `grid`.
    ///
    /// # Errors
    ///
    /// As [`AnyEngine::empty`].
    pub fn from_grid(name: &str, grid: &Grid, rules: Rules) -> Result<Self, Error> {
        name.parse::<EngineKind>()?.from_grid(grid, rules)
    }

    /// Its name in [`EngineKind::all`], or for an engine of your own the name of its type.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The name of the engine that holds the board now: its own, or for `auto` [the one that it
    /// has chosen](Auto::at_work).
    ///
    /// ```
    /// use life_engines::{AnyEngine, Rules};
    ///
    /// assert_eq!(AnyEngine::empty("naive", 9, 9, Rules::CONWAY)?.at_work(), "naive");
    /// assert_ne!(AnyEngine::empty("auto", 9, 9, Rules::CONWAY)?.at_work(), "auto");
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn at_work(&self) -> &'static str {
        self.downcast().map_or(self.name(), Auto::at_work)
    }

    /// The engine whose code has done all the stepping so far. That is this one, except that
    /// `parallel` is `bitpacked` and `rows` is `u64` until they use threads, and `auto` is the engine
    /// that it started on until it moves the board or skips a cycle.
    ///
    /// A benchmark asks this, so as to name no winner between two runs of the same code.
    pub fn stepped_by(&self) -> &'static str {
        #[cfg(feature = "parallel")]
        if let Some(life) = self.downcast::<crate::Parallel>() {
            return if life.has_used_threads() {
                "parallel"
            } else {
                "bitpacked"
            };
        } else if let Some(life) = self.downcast::<crate::RowParallel>() {
            return if life.has_used_threads() {
                "rows"
            } else {
                "u64"
            };
        }
        self.downcast().map_or(self.name, Auto::stepped_by)
    }

    /// The rules that it runs.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The generation number: 0 when made, and one more for each step, up to `u64::MAX`.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Renumbers the present generation, as when a saved board is resumed. No cell changes.
    pub fn set_generation(&mut self, generation: u64) {
        self.generation = generation;
    }

    /// The most bytes in which HashLife remembers its results, if this engine is `hashlife` or `auto`.
    pub fn memory_cap(&self) -> Option<usize> {
        #[cfg(feature = "hashlife")]
        if let Some(life) = self.downcast::<crate::HashLife>() {
            return Some(life.memory_cap());
        }
        self.downcast().map(Auto::memory_cap)
    }

    /// Changes the [`memory_cap`](Self::memory_cap). An engine that has none is left as it is.
    pub fn set_memory_cap(&mut self, bytes: usize) {
        let engine = &mut *self.engine as &mut dyn Any;
        #[cfg(feature = "hashlife")]
        if let Some(life) = engine.downcast_mut::<crate::HashLife>() {
            life.set_memory_cap(bytes);
        }
        if let Some(life) = engine.downcast_mut::<Auto>() {
            life.set_memory_cap(bytes);
        }
    }

    /// An empty board at generation 0, on the same type of engine. It has this one's memory cap,
    /// and its device and tuning if that is the GPU engine. An engine of your own
    /// gets its default settings.
    ///
    /// # Errors
    ///
    /// As [`Engine::empty`].
    pub fn empty_like(&self, width: usize, height: usize, rules: Rules) -> Result<Self, Error> {
        #[cfg(feature = "gpu")]
        if let Some(model) = self.downcast::<crate::Gpu>() {
            let engine = crate::Gpu::empty_on(model.device(), model.tuning(), width, height, rules);
            return Ok(Self::new(engine?, rules));
        }
        let mut empty = self.engine.another(width, height, rules)?;
        self.memory_cap()
            .inspect(|&bytes| empty.set_memory_cap(bytes));
        Ok(empty)
    }

    fn downcast<E: Any>(&self) -> Option<&E> {
        (&*self.engine as &dyn Any).downcast_ref()
    }
}

/// Changes in mid-run. Each keeps the cells and the generation number, and after an error nothing
/// has changed.
///
/// The cells move to a new engine, so for a moment there are two. Unless its type changes, it is
/// [like the old one](Self::empty_like).
///
/// ```
/// use life_engines::{AnyEngine, Boundary, Generation, Rules};
///
/// let mut life = AnyEngine::from_grid("auto", &".O.\n.O.\n.O.".parse()?, Rules::CONWAY)?;
/// life.next_gen();
/// life.resize(5, 2, 1, 0)?;
/// life.set_rules("B36/S23".parse::<Rules>()?.with_boundary(Boundary::Wrap))?;
/// life.set_engine("naive".parse()?)?;
/// assert_eq!((life.to_grid()?, life.generation()), (".....\n.OOO.".parse()?, 1));
/// # Ok::<(), life_core::Error>(())
/// ```
impl AnyEngine {
    /// Changes the size, and puts the old board's top left corner at `(left, top)` of the new one.
    /// New cells are dead, and old ones that fall outside are dropped, on a torus too.
    ///
    /// # Errors
    ///
    /// As [`Engine::empty`] and [`live_windows`](life_core::live_windows). Also
    /// [`TooLarge`](life_core::ErrorKind::TooLarge) if a vast board has more life than can be
    /// copied in reasonable time. An engine that [keeps a tree](Generation::to_quadtree) has no
    /// such limit while the corner stays at `(0, 0)`.
    pub fn resize(
        &mut self,
        width: usize,
        height: usize,
        left: i64,
        top: i64,
    ) -> Result<(), Error> {
        self.move_to(self.empty_like(width, height, self.rules)?, left, top)
    }

    /// Changes the rule, the boundary or both.
    ///
    /// # Errors
    ///
    /// As [`resize`](Self::resize).
    pub fn set_rules(&mut self, rules: Rules) -> Result<(), Error> {
        self.move_to(self.empty_like(self.width(), self.height(), rules)?, 0, 0)
    }

    /// Hands the board to another engine. If it is on that one already, nothing changes.
    ///
    /// # Errors
    ///
    /// As [`resize`](Self::resize).
    pub fn set_engine(&mut self, kind: EngineKind) -> Result<(), Error> {
        if kind.name() == self.name {
            return self.status();
        }
        self.move_to(kind.empty(self.width(), self.height(), self.rules)?, 0, 0)
    }

    fn move_to(&mut self, mut next: Self, left: i64, top: i64) -> Result<(), Error> {
        copy_cells(self, &mut next, left, top)?;
        next.generation = self.generation;
        *self = next;
        Ok(())
    }
}

impl Generation for AnyEngine {
    life_core::forward_generation!(reads, edits: self => *self.engine);

    fn next_gen(&mut self) {
        self.engine.next_gen();
        self.generation = self.generation.saturating_add(1);
    }

    fn advance(&mut self, generations: u64) {
        self.engine.advance(generations);
        self.generation = self.generation.saturating_add(generations);
    }

    fn advance_briefly(&mut self, generations: u64) -> Option<u64> {
        let done = self.engine.advance_briefly(generations)?;
        self.generation = self.generation.saturating_add(done);
        Some(done)
    }
}

#[cfg(all(test, feature = "hashlife"))]
mod tests {
    use super::*;
    use crate::HashLife;

    #[test]
    fn hashlife_keeps_its_memory_cap_through_changes() {
        let mut engine = HashLife::empty(99, 99, Rules::CONWAY).unwrap();
        engine.set_memory_cap(123_456);
        let mut life = AnyEngine::new(engine, Rules::CONWAY);
        life.resize(50, 70, 1, 1).unwrap();
        life.set_rules("B2/S".parse().unwrap()).unwrap();
        life.set_engine("hashlife".parse().unwrap()).unwrap();
        assert_eq!(life.downcast().map(HashLife::memory_cap), Some(123_456));
    }
}
