//! Finding where a board settles: one board at a time, and many soups in a batch.

use std::cell::LazyCell;
use std::ops::ControlFlow;
use std::time::Instant;

use criterion::{Criterion, Throughput};
use life_batch::Soups;
use life_bitpacked::BitPacked;
use life_core::{Engine, Error, Generation, Grid, Monitor, Outcome, Rules, settle};
use life_engines::AnyEngine;
use rayon::ThreadPoolBuilder;

use crate::checked::iter_checked;
use crate::{Result, heap_growth};

/// `settle` and `Monitor::settle`, beside an `advance` to where the board first recurs.
pub(crate) fn boards(criterion: &mut Criterion) -> Result<()> {
    for (side, seed) in [16, 64, 256, 1024]
        .into_iter()
        .flat_map(|side| [(side, 1), (side, 2)])
    {
        let soup = Grid::soup(side, side, seed)?;
        let mut settled = BitPacked::from_grid(&soup, Rules::CONWAY)?;
        let Outcome::Settled { at, period } = settle(&mut settled, u64::MAX)? else {
            unreachable!("every board settles");
        };
        let (limit, end) = (at + period, settled.to_grid()?);
        let mut group = criterion.benchmark_group(format!("settle/{side}x{side}-seed-{seed}"));
        for engine in ["bitpacked", "sparse"] {
            let start = AnyEngine::from_grid(engine, &soup, Rules::CONWAY)?;
            for way in ["advance", "settle", "monitored"] {
                let work = |mut life: AnyEngine| {
                    let clock = Instant::now();
                    let mut monitor =
                        Monitor::new(|| clock.elapsed(), |_| ControlFlow::Continue(()));
                    match way {
                        "settle" => _ = settle(&mut life, limit)?,
                        "monitored" => _ = monitor.settle(&mut life, limit)?,
                        _ => life.advance(limit),
                    }
                    Ok::<_, Error>(life)
                };
                group.bench_function(format!("{way} {engine}"), |bencher| {
                    iter_checked(
                        bencher,
                        || start.clone(),
                        work,
                        |life| {
                            life.and_then(|life| life.to_grid())
                                .is_ok_and(|board| board == end)
                        },
                    );
                });
            }
        }
    }
    Ok(())
}

/// `Soups::settle` on one thread and on two, beside a loop of `settle`.
pub(crate) fn search(criterion: &mut Criterion) -> Result<()> {
    const COUNT: u64 = 20_000;
    for side in [16, 32] {
        let expected = LazyCell::new(|| one_by_one(side, COUNT).ok());
        let is_right = |found: Result<u64>| found.is_ok_and(|found| Some(found) == *expected);
        let mut group = criterion.benchmark_group(format!("search/{side}x{side}"));
        group.throughput(Throughput::Elements(COUNT));
        for (name, threads) in [("batch, 1 thread", 1), ("batch, 2 threads", 2)] {
            let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
            let work = |()| Ok(pool.install(|| in_a_batch(side, COUNT))?);
            group.bench_function(name, |bencher| iter_checked(bencher, || (), work, is_right));
        }
        group.bench_function("loop of settle", |bencher| {
            iter_checked(bencher, || (), |()| one_by_one(side, COUNT), is_right);
        });
    }
    Ok(())
}

/// Nothing is timed here: it prints the peak heap of a search.
pub(crate) fn search_memory(_: &mut Criterion) -> Result<()> {
    for count in [1_000_000_u64, 100_000_000] {
        heap_growth();
        in_a_batch(4, count)?;
        println!(
            "{count:e} soups of 4 x 4: a peak heap of {} bytes",
            heap_growth()
        );
    }
    Ok(())
}

/// A checksum of how each of the first `count` soups settles.
fn in_a_batch(side: usize, count: u64) -> std::result::Result<u64, Error> {
    let mut checksum = 0;
    Soups::new(side, side).settle(0..count, Rules::CONWAY, u64::MAX, |soups| {
        for soup in soups {
            checksum = mix(checksum, soup.outcome, soup.population);
        }
        ControlFlow::Continue(())
    })?;
    Ok(checksum)
}

fn one_by_one(side: usize, count: u64) -> Result<u64> {
    (0..count).try_fold(0, |checksum, seed| {
        let mut life = BitPacked::from_grid(&Grid::soup(side, side, seed)?, Rules::CONWAY)?;
        Ok(mix(
            checksum,
            settle(&mut life, u64::MAX)?,
            life.population(),
        ))
    })
}

fn mix(checksum: u64, outcome: Outcome, population: u64) -> u64 {
    let Outcome::Settled { at, period } = outcome else {
        return checksum;
    };
    let value = at ^ period << 20 ^ population << 40;
    (checksum.rotate_left(5) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
