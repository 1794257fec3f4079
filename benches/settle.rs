//! What it costs to find when a board settles, against a plain `advance` to that generation.
//!
//! `cargo bench --bench settle -- [ENGINE]...`, by default `bitpacked`.

use std::ops::{ControlFlow, RangeInclusive};
use std::time::{Duration, Instant};

use life_core::{Error, Monitor, Outcome, settle};
use life_engines::{AnyEngine, EngineKind, Generation, Grid, Rules};

/// The side of the board, and the seeds of its soups.
const CASES: [(usize, RangeInclusive<u64>); 6] = [
    (16, 1..=10_000),
    (64, 1..=100),
    (256, 1..=10),
    (1024, 1..=1),
    (1024, 2..=2),
    (1024, 3..=3),
];

/// The three ways take turns, so that a busy moment falls on them alike, and the best time counts.
const ROUNDS: usize = 3;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut names: Vec<String> = std::env::args().skip(1).collect();
    names.retain(|name| name != "--bench");
    if names.is_empty() {
        names.push("bitpacked".into());
    }
    let kinds = names.iter().map(|name| name.parse());
    let kinds: Vec<EngineKind> = kinds
        .collect::<Result<_, Error>>()
        .map_err(|e| e.to_string())?;

    println!("| engine    | side | seeds     | generations | `advance` | `settle` | monitored |");
    println!("| --------- | ---: | --------- | ----------: | --------: | -------: | --------: |");
    for kind in kinds {
        for (side, seeds) in CASES {
            let (mut best, mut generations) = ([Duration::MAX; 3], 0);
            for _ in 0..ROUNDS {
                let times;
                (generations, times) = round(kind, side, seeds.clone())?;
                best = [0, 1, 2].map(|way| best[way].min(times[way]));
            }
            let [advance, plain, monitored] = best.map(|time| time.as_secs_f64());
            println!(
                "| {kind:9} | {side:4} | {:9} | {generations:11} | {:6.1} ms | {:7.2}x | {:8.2}x |",
                format!("{seeds:?}"),
                advance * 1e3,
                plain / advance,
                monitored / advance,
            );
        }
    }
    Ok(())
}

/// The generations to settle in all, and the times of `advance`, `settle` and `Monitor::settle`.
fn round(
    kind: EngineKind,
    side: usize,
    seeds: RangeInclusive<u64>,
) -> Result<(u64, [Duration; 3]), Error> {
    let start = Instant::now();
    let mut monitor = Monitor::new(|| start.elapsed(), |_| ControlFlow::Continue(()));
    let (mut generations, mut times) = (0, [Duration::ZERO; 3]);
    for seed in seeds {
        let soup = Grid::soup(side, side, seed)?;
        let load = || kind.from_grid(&soup, Rules::CONWAY);
        let (mut advanced, mut plain, mut monitored) = (load()?, load()?, load()?);

        let outcome = timed(&mut times[1], || settle(&mut plain, u64::MAX))?;
        let watched = timed(&mut times[2], || monitor.settle(&mut monitored, u64::MAX))?;
        let Outcome::Settled { at, period } = outcome else {
            panic!("seed {seed} ended as {outcome:?}");
        };
        timed(&mut times[0], || {
            advanced.advance(at);
            advanced.get(0, 0)
        });

        assert_eq!(watched, outcome);
        assert_recurs(advanced, period, &plain.to_grid()?)?;
        generations += at;
    }
    Ok((generations, times))
}

fn assert_recurs(mut life: AnyEngine, period: u64, board: &Grid) -> Result<(), Error> {
    assert_eq!(&life.to_grid()?, board);
    life.advance(period);
    assert_eq!(&life.to_grid()?, board);
    Ok(())
}

fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    *total += start.elapsed();
    result
}
