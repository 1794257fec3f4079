//! Any engine in criterion beside ours, on the same workloads. Needs the `criterion` feature.
//!
//! [`benchmark!`](crate::benchmark) is the one-line form, and [`Lineup`] is what it expands to.
//! Each iteration starts from the same board in a fresh engine, and each answer is checked. The run
//! ends with a table of engines against workloads.

mod arguments;
mod probe;
mod runner;
mod table;
#[cfg(test)]
mod tests;
mod trial;
mod workloads;

use std::fmt;
use std::process::ExitCode;

use life_core::{Engine, Error, Generation, Grid, Rules};
use life_engines::EngineKind;

/// Writes the `main` of a benchmark that runs these engines beside ours.
///
/// Put it in `benches/life.rs`, and give that target `harness = false` in `Cargo.toml`.
/// Each type implements [`Engine`], and its column is named as it is written here.
///
/// ```no_run
/// # use life_naive::Naive as MyEngine;
/// life_testkit::benchmark!(MyEngine);
/// ```
#[macro_export]
macro_rules! benchmark {
    ($($engine:ty),* $(,)?) => {
        fn main() -> ::std::process::ExitCode {
            $crate::bench::Lineup::ours()
                $(.engine::<$engine>(::std::stringify!($engine)))*
                .run()
        }
    };
}

/// The engines of a benchmark run.
///
/// ```no_run
/// use life_core::Engine;
/// use life_testkit::bench::Lineup;
/// # use life_naive::Naive as MyEngine;
///
/// fn main() -> std::process::ExitCode {
///     Lineup::new()
///         .engine::<MyEngine>("plain")
///         .engine_with("tuned", |grid, rules| MyEngine::from_grid(grid, rules))
///         .run()
/// }
/// ```
#[derive(Debug, Default)]
pub struct Lineup {
    entrants: Vec<Entrant>,
}

impl Lineup {
    /// A lineup with no engine.
    pub fn new() -> Self {
        Self::default()
    }

    /// A lineup with every engine that `life-engines` lists.
    pub fn ours() -> Self {
        EngineKind::all().iter().fold(Self::new(), |lineup, &kind| {
            lineup.engine_with(kind.name(), move |grid, rules| kind.from_grid(grid, rules))
        })
    }

    /// Adds an engine by its type. It replaces any of the same name.
    #[must_use]
    pub fn engine<E: Engine + 'static>(self, name: &str) -> Self {
        self.engine_with(name, E::from_grid)
    }

    /// Adds an engine that `load` makes, as [`Engine::from_grid`] would. It replaces any of the
    /// same name.
    #[must_use]
    pub fn engine_with<G: Generation + 'static>(
        mut self,
        name: &str,
        load: impl Fn(&Grid, Rules) -> Result<G, Error> + 'static,
    ) -> Self {
        self.entrants.retain(|entrant| entrant.name != name);
        self.entrants.push(Entrant {
            name: name.to_owned(),
            load: Box::new(move |grid, rules| Ok(Box::new(load(grid, rules)?))),
        });
        self
    }

    /// Runs the benchmarks as the command line asks, and prints the table. It takes criterion's
    /// own flags and filter. Return the result from `main`: it is a failure if an engine failed or
    /// gave a wrong answer.
    #[must_use = "it tells whether every answer was right"]
    pub fn run(self) -> ExitCode {
        runner::run(&self.entrants)
    }
}

type Loaded = Result<Box<dyn Generation>, Error>;
type Load = dyn Fn(&Grid, Rules) -> Loaded;

/// An engine with a name.
struct Entrant {
    name: String,
    load: Box<Load>,
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}
