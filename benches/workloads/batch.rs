//! `life-batch` beside a loop over single boards.

use std::time::Duration;

use life_batch::Batch;
use life_bitpacked::BitPacked;
use life_core::{Engine, Error, Generation, Grid, Rules};
use life_testkit::bench::Call::Advance;
use life_testkit::bench::{Lineup, Workload};
use rayon::ThreadPoolBuilder;

use crate::Group;
use crate::checked::timed;

/// Each workload is a column of square boards. The last is a single board, on which `bitpacked` is
/// at its fastest: compare the rates.
pub(crate) fn step() -> Group {
    let mut lineup = Lineup::new().time_limit(Duration::from_secs(60));
    for (name, threads) in [("batch, 1 thread", 1), ("batch, 2 threads", 2)] {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
        lineup = lineup.program(name, move |column, rules, generations| {
            let mut batch = Batch::from_grids(&split(column)?, rules)?;
            let ((), time) = pool.install(|| timed(|| batch.advance(generations)));
            let mut bytes = vec![0; column.width() * column.height()];
            batch.copy_to_bytes(&mut bytes)?;
            Ok((
                Grid::from_bytes(column.width(), column.height(), &bytes)?,
                time,
            ))
        });
    }
    let lineup = lineup.program("loop of bitpacked", |column, rules, generations| {
        let (boards, side) = (split(column)?, column.width());
        let (mut last, mut total) = (Grid::new(side, boards.len() * side)?, Duration::ZERO);
        for (nth, board) in boards.iter().enumerate() {
            let mut life = BitPacked::from_grid(board, rules)?;
            total += timed(|| life.advance(generations)).1;
            last.paste(0, (nth * side) as i64, &life.to_grid()?);
        }
        Ok((last, total))
    });
    let workload = |(side, count): (usize, usize)| {
        let column = Grid::soup(side, side * count, 1)?;
        let name = format!("{side}x{side}-{count}-boards");
        Ok(Workload::new(&name, column, Rules::CONWAY).call(Advance(1000)))
    };
    let shapes = [(8, 16_384), (16, 4096), (32, 2048), (64, 1024), (1024, 1)];
    Ok((
        lineup,
        shapes
            .into_iter()
            .map(workload)
            .collect::<crate::Result<_>>()?,
    ))
}

fn split(column: &Grid) -> Result<Vec<Grid>, Error> {
    let side = column.width();
    let board = |nth: usize| {
        let mut board = Grid::new(side, side)?;
        board.paste(0, -((nth * side) as i64), column);
        Ok(board)
    };
    (0..column.height() / side).map(board).collect()
}
