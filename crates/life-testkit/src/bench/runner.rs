//! Takes each wanted pair through the probe and then through criterion.

use std::env;
use std::error::Error;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode, Throughput};

use super::Entrant;
use super::arguments::Arguments;
use super::probe::{BUDGET, probe};
use super::table::{Entry, Table};
use super::trial::Trial;
use super::workloads::{WORKLOADS, Workload};

/// Far below criterion's own defaults, so that a hundred pairs take minutes. Its flags raise them.
const WARM_UP: Duration = Duration::from_millis(150);
const MEASUREMENT: Duration = Duration::from_millis(600);
const SAMPLES: usize = 10;
const RESAMPLES: usize = 10_000;

/// `cargo test --benches` builds without optimisation, so it runs nothing larger than this.
const MOST_UPDATES_IN_A_TEST: u64 = 1 << 22;

pub(super) fn run(entrants: &[Entrant]) -> ExitCode {
    match try_run(entrants) {
        Ok(table) if table.is_sound() => ExitCode::SUCCESS,
        Ok(_) => {
            eprintln!("error: an engine failed or gave a wrong answer");
            ExitCode::FAILURE
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn try_run(entrants: &[Entrant]) -> Result<Table, Box<dyn Error>> {
    let words = env::args_os().skip(1);
    let arguments = Arguments::parse(words.map(|word| word.to_string_lossy().into_owned()))?;
    let criterion = Criterion::default()
        .warm_up_time(WARM_UP)
        .measurement_time(MEASUREMENT)
        .sample_size(SAMPLES)
        .nresamples(RESAMPLES)
        .without_plots()
        .configure_from_args();
    let mut runner = Runner {
        criterion: Some(criterion),
        arguments,
        table: Table::new(entrants.iter().map(|entrant| entrant.name.clone())),
    };
    for workload in WORKLOADS {
        runner.run(workload, entrants)?;
    }
    // These modes time nothing, and `--list` is read by programs.
    let untimed = ["list", "test", "load-baseline"];
    let arguments = &runner.arguments;
    if arguments.has("bench") && !untimed.iter().any(|mode| arguments.has(mode)) {
        println!("\n{}", runner.table);
    }
    Ok(runner.table)
}

struct Runner {
    /// Absent only while it is being reconfigured, which takes it by value.
    criterion: Option<Criterion>,
    arguments: Arguments,
    table: Table,
}

impl Runner {
    fn run(&mut self, workload: &Workload, entrants: &[Entrant]) -> Result<(), life_core::Error> {
        if !self.arguments.has("bench") && workload.updates() > MOST_UPDATES_IN_A_TEST {
            return Ok(());
        }
        let (name, rules, mut made) = (workload.name(), workload.rules()?, None);
        for entrant in entrants {
            let id = format!("{name}/{}", entrant.name);
            if !self.arguments.selects(&id) {
                continue;
            }
            if self.arguments.has("list") {
                println!("{id}: benchmark");
                continue;
            }
            let board = match &made {
                Some(board) => board,
                None => made.insert(workload.board()?),
            };
            let trial = Trial {
                entrant,
                workload,
                board,
                rules,
            };
            let entry = self.measure(&trial);
            if let Err(untimed) = &entry {
                println!("{id}: {untimed}\n");
            }
            self.table.record(&name, &entrant.name, entry);
        }
        Ok(())
    }

    fn measure(&mut self, trial: &Trial<'_>) -> Entry {
        let start = Instant::now();
        let iteration = probe(trial, &|| start.elapsed())?;
        let samples = self.arguments.value("sample-size").unwrap_or(SAMPLES);
        let asked = self.arguments.value("measurement-time");
        let asked = asked.map_or(MEASUREMENT, Duration::from_secs_f64);

        let mut criterion = self.criterion.take().unwrap_or_default();
        if let Some(baseline) = self.arguments.value("baseline") {
            // A pair near the budget may have been skipped when the baseline was saved.
            criterion = criterion.retain_baseline(baseline, iteration < BUDGET / 8);
        }
        let mut group = self
            .criterion
            .insert(criterion)
            .benchmark_group(trial.workload.name());
        group.throughput(Throughput::Elements(trial.workload.updates()));
        group.sampling_mode(SamplingMode::Flat);
        // Criterion complains unless there is time for more than one iteration a sample.
        group.measurement_time(asked.max(iteration.mul_f64(1.4 * samples as f64)));

        let (mut seconds, mut fault) = (Vec::new(), None);
        group.bench_function(&trial.entrant.name, |bencher| {
            bencher.iter_custom(|iterations| {
                let start = Instant::now();
                let took = trial.time(iterations).unwrap_or_else(|untimed| {
                    fault = Some(untimed);
                    start.elapsed()
                });
                seconds.push(took.as_secs_f64() / iterations as f64);
                took
            });
        });
        group.finish();
        match fault {
            Some(untimed) => Err(untimed),
            None => Ok(trial.workload.updates() as f64 / median_of_last(samples, seconds)),
        }
    }
}

/// What comes before the last `count` is criterion's warm-up.
pub(super) fn median_of_last(count: usize, mut seconds: Vec<f64>) -> f64 {
    seconds.drain(..seconds.len().saturating_sub(count));
    seconds.sort_by(f64::total_cmp);
    seconds.get(seconds.len() / 2).copied().unwrap_or(f64::NAN)
}
