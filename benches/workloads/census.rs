//! `life_census::census`, on one thread and on two.

use criterion::{Criterion, Throughput};
use life_census::{CensusOptions, census};

use crate::Result;
use crate::checked::iter_checked;

/// The first soups of 16 x 16 on the plane, and the blocks that apgsearch finds in them.
const SOUPS: u64 = 5000;
const BLOCKS: u64 = 34_066;

pub(crate) fn soups(criterion: &mut Criterion) -> Result<()> {
    let mut group = criterion.benchmark_group("census/16x16");
    group.throughput(Throughput::Elements(SOUPS));
    for (name, threads) in [("1 thread", 1), ("2 threads", 2)] {
        let mut options = CensusOptions::new(16, 16);
        options.threads = threads;
        let blocks = |()| census(&options, 1, SOUPS, |_| true).map(|found| found.counts[0].count);
        let is_right =
            |found: std::result::Result<u64, _>| found.is_ok_and(|count| count == BLOCKS);
        group.bench_function(name, |bencher| {
            iter_checked(bencher, || (), blocks, is_right)
        });
    }
    Ok(())
}
