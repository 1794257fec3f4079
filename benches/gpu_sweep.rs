//! Times the GPU engine at each tile shape and depth, and checks every board against a CPU's.
//!
//! ```text
//! cargo bench --features gpu --bench gpu_sweep [-- FILTER]
//! ```
//!
//! `FILTER` is part of a tuning's name. `LIFE_SWEEP_SIDE` and `LIFE_SWEEP_GENERATIONS` set the work.

use std::error::Error;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use life_core::{Engine, ErrorKind, Generation, Grid, Rules};
use life_engines::GameOfLife;
use life_gpu::{Device, Gpu, Tuning};

/// Words, rows and lanes, the default first. An invocation holds 32 to 128 words.
const SHAPES: [[usize; 3]; 12] = [
    [8, 8, 64],
    [8, 8, 32],
    [8, 8, 128],
    [8, 4, 128],
    [8, 12, 64],
    [8, 16, 32],
    [4, 8, 128],
    [4, 16, 64],
    [6, 12, 64],
    [12, 8, 64],
    [16, 4, 128],
    [16, 8, 64],
];
const DEPTHS: [usize; 3] = [16, 12, 8];
const ROUNDS: usize = 3;

type Failure = Box<dyn Error>;

struct Workload {
    start: Grid,
    generations: u64,
    expected: Grid,
}

impl Workload {
    fn new(side: usize, generations: usize) -> Result<Self, Failure> {
        let (start, generations) = (Grid::soup(side, side, 1)?, generations as u64);
        let mut on_cpu = GameOfLife::from_grid(&start, Rules::CONWAY)?;
        on_cpu.advance(generations);
        Ok(Self {
            start,
            generations,
            expected: on_cpu.to_grid()?,
        })
    }

    /// Cell updates a second in the best round. Loading and checking are not timed.
    fn rate(&self, mut loaded: Gpu) -> Result<f64, Failure> {
        loaded.write_window(0, 0, &self.start);
        let mut best = Duration::MAX;
        for _ in 0..ROUNDS {
            let mut life = loaded.clone();
            let began = Instant::now();
            life.advance(self.generations);
            best = best.min(began.elapsed());
            if life.to_grid()? != self.expected {
                return Err("the board differs from the CPU's".into());
            }
        }
        let cells = self.start.width() as f64 * self.start.height() as f64;
        Ok(cells * self.generations as f64 / best.as_secs_f64())
    }
}

fn setting(name: &str, default: usize) -> Result<usize, Failure> {
    let Ok(text) = std::env::var(name) else {
        return Ok(default);
    };
    let value = text.parse().ok().filter(|&value| value > 0);
    Ok(value.ok_or_else(|| format!("{name} must be a whole number over 0, not {text:?}"))?)
}

fn sweep() -> Result<(), Failure> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    // `cargo test --benches` runs this too, without `--bench`, and wants only to see it work.
    let in_earnest = arguments.iter().any(|argument| argument == "--bench");
    let filter = arguments.iter().find(|argument| !argument.starts_with('-'));
    let mut tunings = Vec::new();
    for &[words, rows, lanes] in &SHAPES[..if in_earnest { SHAPES.len() } else { 1 }] {
        for depth in DEPTHS {
            tunings.push(Tuning::new(words, rows, lanes, depth)?);
        }
    }
    tunings.retain(|tuning| filter.is_none_or(|filter| tuning.to_string().contains(filter)));
    if tunings.is_empty() {
        println!("no tuning matches the filter");
        return Ok(());
    }

    let device = Device::shared()?;
    let full_size = in_earnest && !device.is_software();
    let side = setting("LIFE_SWEEP_SIDE", if full_size { 65_536 } else { 1024 })?;
    let generations = setting("LIFE_SWEEP_GENERATIONS", if full_size { 480 } else { 48 })?;
    println!("{device}: a {side} x {side} soup for {generations} generations, best of {ROUNDS}");
    if device.is_software() {
        println!("This adapter runs on the CPU, so these rates say nothing about a GPU.");
    }

    let workload = Workload::new(side, generations)?;
    let mut rates = Vec::new();
    for tuning in tunings {
        match Gpu::empty_on(&device, tuning, side, side, Rules::CONWAY) {
            Err(error) if error.kind() == ErrorKind::Unsupported => {
                println!("{tuning:<42} not run: {error}");
            }
            made => {
                let rate = workload.rate(made?);
                let rate = rate.map_err(|error| format!("{tuning}: {error}"))?;
                println!("{tuning:<42} {:>9.1} G updates a second", rate / 1e9);
                rates.push((rate, tuning));
            }
        }
    }
    let fastest = rates.into_iter().max_by(|a, b| a.0.total_cmp(&b.0));
    let (_, tuning) = fastest.ok_or("this device can run none of the tunings")?;
    println!("Every board was right. Fastest: {tuning}");
    Ok(())
}

fn main() -> ExitCode {
    match sweep() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
