//! `cargo bench`: a criterion group for each workload, and then the comparison and its chart.

use std::cell::LazyCell;
use std::error::Error;
use std::process::ExitCode;
use std::time::Duration;
use std::{env, fs};

use criterion::{Criterion, SamplingMode, Throughput};
use life_core::{Grid, Rules};
use regex::Regex;

use super::entrant::{Attempt, Entrant};
use super::{Call, Lineup, Table, Workload, chart, timer};

/// Criterion makes a dozen runs or more of a pair, and cannot stop one. So it is given workloads of up
/// to this many cell updates: one limit for an engine that works cell by cell, and one for the rest.
const MOST_UPDATES_CELL_BY_CELL: f64 = 2e7;
const MOST_UPDATES: f64 = 1e10;

/// Writes the `main` of a benchmark that runs these engines beside ours.
///
/// Put it in `benches/life.rs`, and give that target `harness = false` in `Cargo.toml`.
/// Each type implements [`Engine`](crate::Engine), and its column is named as it is written here.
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

impl Lineup {
    /// [`run_workloads`](Self::run_workloads) on the [standard ones](Workload::standard).
    #[must_use = "it tells whether every answer was right"]
    pub fn run(self) -> ExitCode {
        let workloads = Workload::standard().map_err(Box::from);
        exit_code(workloads.and_then(|workloads| self.try_run(&workloads)))
    }

    /// Runs criterion, with the flags and filter of the command line. Then it prints the comparison,
    /// and saves it as Markdown, JSON and an SVG chart. Return the result from `main`: it is a
    /// failure if an engine failed or gave a wrong answer in the comparison.
    ///
    /// # Panics
    ///
    /// If an engine fails or gives a wrong answer under criterion.
    #[must_use = "it tells whether every answer was right"]
    pub fn run_workloads(self, workloads: &[Workload]) -> ExitCode {
        exit_code(self.try_run(workloads))
    }

    fn try_run(mut self, workloads: &[Workload]) -> Result<(), Box<dyn Error>> {
        // The filter also chooses among the pairs that are too long for criterion.
        let filter = Regex::new(&filter_argument().unwrap_or_default())?;
        let matches = |workload: &Workload, engine: &Entrant| {
            filter.is_match(&format!("{}/{}", workload.name, engine.name))
        };
        let wanted: Vec<&Workload> = workloads
            .iter()
            .filter(|workload| self.entrants.iter().any(|engine| matches(workload, engine)))
            .collect();
        self.entrants
            .retain(|engine| wanted.iter().any(|workload| matches(workload, engine)));

        self.run_criterion(&wanted)?;
        // As for any benchmark, Cargo passes `--bench` unless it is only to be tested.
        let has = |flag: &str| env::args().any(|argument| argument == flag);
        if wanted.is_empty() || !has("--bench") || has("--test") || has("--list") {
            return Ok(());
        }
        let table = timer::compare(&self, wanted);
        save(&table)?;
        table
            .failure()
            .map_or(Ok(()), |failure| Err(failure.into()))
    }

    fn run_criterion(&self, workloads: &[&Workload]) -> Result<(), life_core::Error> {
        // Far below criterion's defaults, so that a hundred pairs take two minutes. Its flags raise them.
        let mut criterion = Criterion::default()
            .warm_up_time(Duration::from_millis(100))
            .measurement_time(Duration::from_millis(500))
            .sample_size(10)
            .nresamples(10_000)
            .without_plots()
            .configure_from_args();
        // An engine that has become faster is given pairs that its baseline lacks, which is no error.
        if let Some(name) = env::args().skip_while(|word| word != "--baseline").nth(1) {
            criterion = criterion.retain_baseline(name, false);
        }
        let limits: Vec<f64> = self
            .entrants
            .iter()
            .map(most_updates)
            .collect::<Result<_, _>>()?;
        for workload in workloads {
            let mut group = criterion.benchmark_group(&workload.name);
            group.throughput(Throughput::Elements(workload.updates() as u64));
            group.sampling_mode(SamplingMode::Flat);
            for (entrant, &limit) in self.entrants.iter().zip(&limits) {
                if workload.updates() > limit || !entrant.accepts(workload) {
                    continue;
                }
                let expected = LazyCell::new(|| witness_run(entrant, workload));
                group.bench_function(&entrant.name, |bencher| {
                    let expected = &*expected;
                    let time = || checked_run(entrant, workload, expected).time;
                    bencher.iter_custom(|runs| (0..runs).map(|_| time()).sum());
                });
            }
            group.finish();
        }
        criterion.final_summary();
        Ok(())
    }
}

/// The argument that is neither a flag nor a flag's value. Criterion does not tell what it took for it.
fn filter_argument() -> Option<String> {
    const SWITCHES: &str = "--bench --test --list --exact --ignored --include-ignored --nocapture \
        --show-output --quick --quiet --verbose -v --noplot -n --discard-baseline";
    let is_flag = |word: &str| word.starts_with('-');
    let takes_a_value = |word: &str| {
        is_flag(word) && !word.contains('=') && !SWITCHES.split(' ').any(|switch| switch == word)
    };
    let mut pairs = env::args().zip(env::args().skip(1));
    pairs
        .find(|(before, word)| !takes_a_value(before) && !is_flag(word))
        .map(|(_, word)| word)
}

/// The largest workload that criterion is given on this engine. One that works cell by cell takes
/// several times as long as is allowed here, and the rest take a fraction of it.
fn most_updates(entrant: &Entrant) -> Result<f64, life_core::Error> {
    let probe = Workload::new("", Grid::soup(256, 256, 1)?, Rules::CONWAY).call(Call::Advance(16));
    let is_quick = |run: Attempt| run.time < Duration::from_millis(2);
    let is_fast = (0..3).any(|_| entrant.run(&probe).is_ok_and(is_quick));
    // `cargo test --benches` builds with little optimisation, and wants only to see each engine work.
    Ok(if is_fast && !cfg!(debug_assertions) {
        MOST_UPDATES
    } else {
        MOST_UPDATES_CELL_BY_CELL
    })
}

/// A run of the workload on one of our engines that has another layout than `entrant`.
fn witness_run(entrant: &Entrant, workload: &Workload) -> Attempt {
    let name = if entrant.name == "sparse" {
        "bitpacked"
    } else {
        "sparse"
    };
    let run = name
        .parse()
        .and_then(|kind| Entrant::listed(kind).run(workload));
    run.unwrap_or_else(|error| panic!("{name} failed on {}: {error}", workload.name))
}

fn checked_run(entrant: &Entrant, workload: &Workload, expected: &Attempt) -> Attempt {
    let pair = format!("{}/{}", workload.name, entrant.name);
    let run = entrant
        .run(workload)
        .unwrap_or_else(|error| panic!("{pair} failed: {error}"));
    let (population, found) = (
        workload.population.unwrap_or(expected.population),
        run.population,
    );
    assert!(
        found == population,
        "{pair} ends with {found} live cells, and should have {population}"
    );
    assert!(
        run.answer() == expected.answer(),
        "{pair} gives a wrong board, or a wrong answer on the way"
    );
    run
}

fn save(table: &Table) -> Result<(), Box<dyn Error>> {
    // The program is in the profile's `deps` folder.
    let program = env::current_exe()?;
    let path = program
        .ancestors()
        .nth(2)
        .ok_or("no folder to save in")?
        .join("comparison");
    println!("{table}\nSaving {}.md, .json and .svg", path.display());
    fs::write(path.with_extension("md"), table.to_string())?;
    fs::write(path.with_extension("json"), table.to_json() + "\n")?;
    fs::write(path.with_extension("svg"), chart::draw(table)?)?;
    Ok(())
}

fn exit_code(result: Result<(), Box<dyn Error>>) -> ExitCode {
    let result = result.inspect_err(|error| eprintln!("error: {error}"));
    result.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
