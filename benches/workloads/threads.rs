//! Work that is not a call on an engine. Each way to do it is a program in the lineup.

use std::ops::ControlFlow;
use std::process::Command;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use life_bitpacked::BitPacked;
use life_core::{Engine, Error, Generation, Grid, Monitor, Outcome, Rules};
use life_formats::{Format, Pattern, Placement};
use life_testkit::bench::Call::Advance;
use life_testkit::bench::{Lineup, Workload};
use tempfile::NamedTempFile;

use crate::boards::soup;
use crate::{Group, Result, lineup};

pub(crate) fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

fn soups<const N: usize>(sizes: [(usize, usize); N], work: &str) -> Result<Vec<Workload>> {
    (sizes
        .into_iter()
        .map(|size| soup(work, size, Rules::CONWAY)))
    .collect()
}

/// In the control each thread steps a board of its own, and the time is that for one board. It shows
/// how many real cores there are at the moment, since virtual ones may share.
pub(crate) fn threads() -> Group {
    let lineup =
        lineup("bitpacked,parallel", 4)?.program("control", |board, rules, generations| {
            let life = BitPacked::from_grid(board, rules)?;
            let copies = rayon::broadcast(|_| Mutex::new(life.clone()));
            let copy = |index: usize| copies[index].lock().expect("no thread has panicked");
            let (_, time) =
                timed(|| rayon::broadcast(|own| copy(own.index()).advance(generations)));
            let last = copy(0).to_grid()?;
            for index in 1..copies.len() {
                unchanged(&last, copy(index).to_grid()?, time)?;
            }
            Ok((last, time / copies.len() as u32))
        });
    let soups = soups(
        [1024, 2048, 4096, 16384].map(|side| (side, side)),
        "advance-200",
    )?;
    let workloads = soups.into_iter().map(|soup| soup.call(Advance(200)));
    Ok((lineup, workloads.collect()))
}

/// Each run is just long enough for the board to recur, so it ends on the board that `settle` leaves.
pub(crate) fn settle() -> Group {
    let (mut lineup, mut workloads) = (lineup("bitpacked,sparse", 4)?, Vec::new());
    for (side, seed) in [16, 64, 256, 1024]
        .into_iter()
        .flat_map(|side| [(side, 1), (side, 2)])
    {
        let soup = Grid::soup(side, side, seed)?;
        let mut life = BitPacked::from_grid(&soup, Rules::CONWAY)?;
        if let Outcome::Settled { at, period } = life_core::settle(&mut life, u64::MAX)? {
            let workload =
                Workload::new(&format!("{side}x{side}-seed-{seed}"), soup, Rules::CONWAY);
            workloads.push(workload.call(Advance(at + period)));
        }
    }
    for engine in ["bitpacked", "sparse"] {
        for way in ["settle", "monitored"] {
            lineup = lineup.program(&format!("{way} {engine}"), move |board, rules, limit| {
                let mut life = life_engines::AnyEngine::from_grid(engine, board, rules)?;
                let start = Instant::now();
                let mut monitor = Monitor::new(|| start.elapsed(), |_| ControlFlow::Continue(()));
                let (outcome, time) = timed(|| match way {
                    "settle" => life_core::settle(&mut life, limit),
                    _ => monitor.settle(&mut life, limit),
                });
                outcome.and_then(|_| Ok((life.to_grid()?, time)))
            });
        }
    }
    Ok((lineup, workloads))
}

/// A byte for each cell, out and in, beside a copy of those bytes. Each makes a round trip.
pub(crate) fn bytes() -> Group {
    let ways = ["copy", "to_bytes", "from_bytes"].into_iter().enumerate();
    let lineup = ways.fold(Lineup::new(), |lineup, (way, name)| {
        lineup.program(name, move |board, _, _| {
            let (bytes, out) = timed(|| board.to_bytes());
            let (bytes, copy) = timed(|| std::hint::black_box(&bytes).clone());
            let (back, read) = timed(|| Grid::from_bytes(board.width(), board.height(), &bytes));
            unchanged(board, back?, [copy, out, read][way])
        })
    });
    Ok((lineup, soups([(1024, 1024), (4096, 4096)], "bytes")?))
}

fn unchanged(
    board: &Grid,
    back: Grid,
    time: Duration,
) -> std::result::Result<(Grid, Duration), Error> {
    let changed = || Error::backend("the board came back changed");
    (back == *board).then_some((back, time)).ok_or_else(changed)
}

/// Each soup is ten times the one before, so its rate stays level if the cost is linear.
pub(crate) fn formats() -> Group {
    let mut lineup = Lineup::new().time_limit(Duration::from_secs(2));
    for format in [Format::Rle, Format::Cells, Format::Life106] {
        for (way, name) in ["write", "read"].into_iter().enumerate() {
            lineup = lineup.program(&format!("{name} {}", format.name()), move |board, _, _| {
                let trip = round_trip(board, format).map_err(|e| Error::backend(e.to_string()));
                trip.and_then(|(back, times)| unchanged(board, back, times[way]))
            });
        }
    }
    let lineup = lineup.program("bgolly", |board, _, _| {
        let time = golly_reads(board).map_err(Error::unsupported)?;
        Ok((board.clone(), time))
    });
    Ok((
        lineup,
        soups([410, 4096, 40_960].map(|height| (4096, height)), "file")?,
    ))
}

/// The board as it reads back, and the times to write and to read it.
fn round_trip(board: &Grid, format: Format) -> Result<(Grid, [Duration; 2])> {
    let (pattern, mut file) = (Pattern::from_grid(board, Rules::CONWAY)?, Vec::new());
    let (written, write) = timed(|| pattern.write(&mut file, format));
    let whole = Placement::new().size(board.width(), board.height());
    let (back, read) = timed(|| Pattern::read(&*file)?.place(whole)?.to_grid());
    Ok((written.and(back)?, [write, read]))
}

/// The time for Golly's whole process to read the board as RLE and count its cells.
fn golly_reads(board: &Grid) -> Result<Duration> {
    let mut file = NamedTempFile::new()?;
    Pattern::from_grid(board, Rules::CONWAY)?.write(&mut file, Format::Rle)?;
    let (output, time) = timed(|| {
        Command::new("bgolly")
            .args(["-m", "0"])
            .arg(file.path())
            .output()
    });
    let printed = String::from_utf8(output?.stdout)?.replace(',', "");
    let is_right = printed
        .trim_end()
        .ends_with(&format!("0: {}", board.population()));
    Ok(is_right
        .then_some(time)
        .ok_or("bgolly read another population")?)
}
