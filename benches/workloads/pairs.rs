//! Pairs of a 32 x 32 soup and its successor, as one byte a cell.

use std::cell::RefCell;

use criterion::{Criterion, Throughput};
use life_batch::{Batch, Soups};
use life_bitpacked::BitPacked;
use life_core::{Engine, Error, Generation, Grid, Rules};
use rayon::ThreadPoolBuilder;

use crate::checked::iter_checked;

const RULES: Rules = Rules::CONWAY;
const SIDE: usize = 32;
const CELLS: usize = SIDE * SIDE;

/// The pairs are made this many at a time, as they would be on their way to a file.
const COUNT: usize = 4000;

/// Fills a buffer with the soups from a seed on, and another with their successors.
type Fill = fn(u64, &mut [u8], &mut [u8]) -> Result<(), Error>;

pub(crate) fn pairs(criterion: &mut Criterion) -> crate::Result<()> {
    let mut expected = vec![0; 2 * COUNT * CELLS];
    let make = |fill: Fill, bytes: &mut [u8]| {
        let (before, after) = bytes.split_at_mut(COUNT * CELLS);
        fill(0, before, after)
    };
    make(byte_by_byte, &mut expected)?;
    let (bytes, one_thread) = (
        RefCell::new(expected.clone()),
        ThreadPoolBuilder::new().num_threads(1).build()?,
    );
    let mut group = criterion.benchmark_group("pairs/32x32");
    group.throughput(Throughput::Elements(COUNT as u64));
    for (name, fill) in [
        ("batch, 1 thread", in_a_batch as Fill),
        ("loop of bitpacked", with_bitpacked),
        ("loop over bytes", byte_by_byte),
    ] {
        let work = |()| {
            let bytes = &mut **bytes.borrow_mut();
            one_thread.install(|| make(fill, bytes))
        };
        let is_right = |made: Result<(), Error>| made.is_ok() && *bytes.borrow() == expected;
        group.bench_function(name, |bencher| {
            iter_checked(bencher, || bytes.borrow_mut().fill(2), work, is_right);
        });
    }
    Ok(())
}

fn in_a_batch(seed: u64, before: &mut [u8], after: &mut [u8]) -> Result<(), Error> {
    let mut batch = Batch::from_soups(
        Soups::new(SIDE, SIDE),
        seed..seed + (before.len() / CELLS) as u64,
        RULES,
    )?;
    batch.copy_to_bytes(before)?;
    batch.advance(1);
    batch.copy_to_bytes(after)
}

fn with_bitpacked(seed: u64, before: &mut [u8], after: &mut [u8]) -> Result<(), Error> {
    for (seed, (before, after)) in
        (seed..).zip(before.chunks_mut(CELLS).zip(after.chunks_mut(CELLS)))
    {
        let soup = Grid::soup(SIDE, SIDE, seed)?;
        let mut life = BitPacked::from_grid(&soup, RULES)?;
        life.next_gen();
        before.copy_from_slice(&soup.to_bytes());
        after.copy_from_slice(&life.to_grid()?.to_bytes());
    }
    Ok(())
}

/// The size is a constant and the board has a dead border, so the compiler turns this into SIMD.
fn byte_by_byte(seed: u64, before: &mut [u8], after: &mut [u8]) -> Result<(), Error> {
    let mut cells = [[0_u8; SIDE + 2]; SIDE + 2];
    for (seed, (before, after)) in (seed..).zip(
        before
            .as_chunks_mut::<CELLS>()
            .0
            .iter_mut()
            .zip(after.as_chunks_mut::<CELLS>().0),
    ) {
        before.copy_from_slice(&Grid::soup(SIDE, SIDE, seed)?.to_bytes());
        for (padded, row) in cells[1..].iter_mut().zip(before.chunks_exact(SIDE)) {
            padded[1..=SIDE].copy_from_slice(row);
        }
        for y in 0..SIDE {
            for x in 0..SIDE {
                let line = |y: usize| cells[y][x] + cells[y][x + 1] + cells[y][x + 2];
                let (block, alive) = (line(y) + line(y + 1) + line(y + 2), cells[y + 1][x + 1]);
                after[y * SIDE + x] = u8::from((block - alive) | alive == 3);
            }
        }
    }
    Ok(())
}
