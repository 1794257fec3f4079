//! Long runs, where an engine wins by skipping work: time and peak memory, with answers checked.
//!
//! `cargo bench --bench long_runs -- [RUN]...`, by default all of them. `RAYON_NUM_THREADS=1` keeps
//! `auto` to one thread.

use std::error::Error;
use std::time::{Duration, Instant};

use life_bitpacked::BitPacked;
use life_core::{Boundary, Engine, Generation, Grid, Outcome, Rules, settle};
use life_engines::AnyEngine;
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ACORN: &str = include_str!("../tests/patterns/acorn.txt");
const GUN: &str = include_str!("../tests/patterns/gun.txt");

const FAR: u64 = 10_u64.pow(18);

/// Engines take turns, so that a busy moment falls on them alike, and the best time counts.
const ROUNDS: usize = 5;

struct Run {
    name: &'static str,
    side: usize,
    /// What is centred on the board, or `None` for the soup of seed 1.
    pattern: Option<&'static str>,
    boundary: Boundary,
    generations: u64,
    /// As other programs found it. Without one, the answer comes from finding the board's period.
    population: Option<u64>,
    /// Those that finish within seconds.
    engines: &'static [&'static str],
}

const ASH: Run = Run {
    name: "ash",
    side: 4096,
    pattern: None,
    boundary: Boundary::Dead,
    generations: 20_000,
    population: Some(482_561),
    engines: &["auto", "sparse", "bitpacked"],
};

const GUN_RUN: Run = Run {
    name: "gun",
    side: 1024,
    pattern: Some(GUN),
    generations: 1_000_000,
    population: Some(383),
    engines: &["auto", "hashlife", "sparse"],
    ..ASH
};

const SOUP_FAR: Run = Run {
    name: "soup-1e18",
    side: 256,
    generations: FAR,
    population: None,
    engines: &["auto", "hashlife"],
    ..ASH
};

const RUNS: [Run; 6] = [
    ASH,
    Run {
        name: "lone",
        side: 16384,
        pattern: Some(ACORN),
        generations: 10_000,
        population: Some(633),
        ..GUN_RUN
    },
    GUN_RUN,
    Run {
        name: "gun-1e18",
        side: 1024,
        pattern: Some(GUN),
        ..SOUP_FAR
    },
    SOUP_FAR,
    Run {
        name: "torus-1e18",
        boundary: Boundary::Wrap,
        ..SOUP_FAR
    },
];

fn main() -> Result<()> {
    let mut names: Vec<String> = std::env::args().skip(1).collect();
    names.retain(|name| name != "--bench");
    let known = RUNS.map(|run| run.name);
    if let Some(name) = names.iter().find(|name| !known.contains(&name.as_str())) {
        return Err(format!("no run is called {name}: there are {}", known.join(", ")).into());
    }

    println!("| run        | engine    |    stepping | peak memory | population |");
    println!("| ---------- | --------- | ----------: | ----------: | ---------: |");
    for run in &RUNS {
        if names.is_empty() || names.iter().any(|name| name == run.name) {
            run.report()?;
        }
    }
    Ok(())
}

impl Run {
    fn report(&self) -> Result<()> {
        let board = self.board()?;
        let mut expected = match self.population {
            Some(_) => None,
            None => Some(self.by_period(&board)?),
        };
        let mut best = vec![(Duration::MAX, 0); self.engines.len()];
        let mut population = 0;
        for _ in 0..ROUNDS {
            for (engine, best) in self.engines.iter().zip(&mut best) {
                let (time, bytes, found) = self.measure(engine, &board)?;
                population = found.population();
                let differs = *expected.get_or_insert_with(|| found.clone()) != found;
                if differs || self.population.is_some_and(|known| known != population) {
                    return Err(format!("{engine} ended {} on a wrong board", self.name).into());
                }
                *best = (best.0.min(time), best.1.max(bytes));
            }
        }
        for (engine, (time, bytes)) in self.engines.iter().zip(best) {
            let (ms, mib) = (time.as_secs_f64() * 1e3, bytes as f64 / f64::from(1 << 20));
            let name = self.name;
            println!("| {name:10} | {engine:9} | {ms:8.2} ms | {mib:7.2} MiB | {population:10} |");
        }
        Ok(())
    }

    /// The time to step, the most heap that the engine held from its making on, and the last board.
    fn measure(&self, engine: &str, board: &Grid) -> Result<(Duration, usize, Grid)> {
        let before = HEAP.current_usage();
        HEAP.reset_peak_usage();
        let mut life = AnyEngine::from_grid(engine, board, self.rules())?;
        let start = Instant::now();
        life.advance(self.generations);
        let (time, bytes) = (start.elapsed(), HEAP.peak_usage() - before);
        Ok((time, bytes, life.to_grid()?))
    }

    /// The last board, by a way that shares nothing with the engines that are timed on it.
    fn by_period(&self, board: &Grid) -> Result<Grid> {
        let mut life = BitPacked::from_grid(board, self.rules())?;
        let Outcome::Settled { at, period } = settle(&mut life, u64::MAX)? else {
            return Err(format!("{} did not settle", self.name).into());
        };
        life.advance((self.generations - at) % period);
        Ok(life.to_grid()?)
    }

    fn rules(&self) -> Rules {
        Rules::CONWAY.with_boundary(self.boundary)
    }

    fn board(&self) -> Result<Grid> {
        let Some(pattern) = self.pattern else {
            return Ok(Grid::soup(self.side, self.side, 1)?);
        };
        let (mut board, pattern) = (Grid::new(self.side, self.side)?, pattern.parse::<Grid>()?);
        let centre = |length: usize| ((self.side - length) / 2) as i64;
        board.paste(centre(pattern.width()), centre(pattern.height()), &pattern);
        Ok(board)
    }
}
