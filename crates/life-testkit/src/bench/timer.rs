//! Times the engines on each workload, and checks their answers. There are four steps:
//!
//! 1. Each engine is tried on *models* of the board, which are smaller boards like it. If those show
//!    that a single generation of the real board would pass the time limit, the engine is skipped.
//! 2. Each remaining engine makes a first run of the workload, which stops at the time limit.
//! 3. The answers of the first runs are checked against each other.
//! 4. The engines that finished run the workload again several times. They take turns, so that if the
//!    machine's speed drifts, all are affected alike. Each run must give the same answer as the first.

use std::cmp::Reverse;
use std::time::Duration;

use life_core::{Error, Grid};

use super::Lineup;
use super::entrant::{Attempt, Entrant, Kind, Played};
use super::results::{Entry, Row, is_refusal};
use super::table::Table;
use super::workload::{Call, Cells, Workload};

const DEFAULT_LIMIT: Duration = Duration::from_millis(500);

/// An engine repeats a workload until its runs have taken this long in all, or until it has had
/// `MOST_TURNS` of them.
const SHARE: Duration = Duration::from_millis(300);
const MOST_TURNS: usize = 21;

/// An engine that takes less than `CLOSE` times as long as the fastest gets at least this many turns,
/// however long they take, because noise could otherwise put close engines in the wrong order.
const FEWEST_TURNS: usize = 5;
const CLOSE: f64 = 3.0;

/// A model whose step is quicker than this says little about a larger board: the time may be all
/// overhead, or the engine may work in another way there.
const SHORTEST_USEFUL_TIME: Duration = Duration::from_millis(10);

/// Times every engine of the lineup on every workload.
pub(super) fn compare<'a>(
    lineup: &Lineup,
    workloads: impl IntoIterator<Item = &'a Workload>,
) -> Table {
    let first_runs = |workload| (workload, first_runs(lineup, workload));
    let mut rows: Vec<(&Workload, Row)> = workloads.into_iter().map(first_runs).collect();
    for round in 0..MOST_TURNS {
        for (workload, row) in &mut rows {
            take_turns(&lineup.entrants, workload, row, round);
        }
    }
    Table {
        rows: rows.into_iter().map(|(_, row)| row).collect(),
    }
}

/// Makes and checks each engine's first run of a workload, which is steps 1 to 3 above.
fn first_runs(lineup: &Lineup, workload: &Workload) -> Row {
    let limit = lineup.time_limit.unwrap_or(DEFAULT_LIMIT);
    let (mut row, mut runs) = (Row::new(workload), Vec::<(&Entrant, Attempt)>::new());
    for entrant in &lineup.entrants {
        let mut peak_bytes = None;
        let run = try_models(entrant, workload, limit).and_then(|()| {
            lineup.heap.map(|start_afresh| start_afresh());
            let played = entrant.play(workload, row.end, Some(limit))?;
            peak_bytes = lineup.heap.map(|peak| peak());
            played.read()
        });
        runs.extend(run.as_ref().map(|&run| (entrant, run)));
        row.entries.push(Entry::new(&entrant.name, run, peak_bytes));
    }
    let timed = row.entries.iter_mut().filter(|entry| entry.first.is_ok());
    for (entry, agrees) in timed.zip(check(workload, &runs, limit)) {
        entry.agrees = agrees;
    }
    row
}

/// Neither making an engine nor one step can be interrupted, and on a large board either may take
/// hours. So both are tried on ever larger models of the board first, and the engine is declined as
/// soon as a model shows that the real board would pass the time limit.
fn try_models(entrant: &Entrant, workload: &Workload, limit: Duration) -> Result<(), Error> {
    let ((width, height), rules) = (workload.size, workload.rules);
    let mut before = Duration::ZERO;
    for halvings in (1..=(width.max(height) / 64).max(1).ilog2()).rev() {
        let size = ((width >> halvings).max(1), (height >> halvings).max(1));
        let model = match &workload.cells {
            Cells::Written(_) => Workload::centred("", size, rules, Grid::soup(16, 16, 1)?),
            Cells::Whole(board) => {
                let mut corner = Grid::new(size.0, size.1)?;
                corner.paste(0, 0, board);
                Workload::new("", corner, rules)
            }
        };
        let model = model.repeat(workload.end().generations.min(1) as usize, [Call::Step]);
        // The time limit applies to a workload's calls. Making the engine may take ten times as long.
        let time = || match entrant.play(&model, model.end(), None) {
            Err(error) if is_refusal(&error) => Ok(Duration::ZERO),
            played => played.map(|played| played.0.time.max(played.0.whole_time / 10)),
        };
        let scale = width as f64 / size.0 as f64 * height as f64 / size.1 as f64;
        let is_slow = |took: Duration| {
            // Each model has four times the area of the last. If the time grew nearly as much, assume
            // that it goes on growing with the area, and scale it up to the real board.
            let follows_area = took > 3 * before && !before.is_zero();
            let whole = took.as_secs_f64() * if follows_area { scale } else { 1.0 };
            took > SHORTEST_USEFUL_TIME && whole > limit.as_secs_f64()
        };
        // A slow time is measured again, since it may be due to other load on the machine, or to work
        // that is done only once, such as opening a GPU.
        let took = time()?;
        let took = if is_slow(took) { time()? } else { took };
        if is_slow(took) {
            let reason = format!("one generation would take over {limit:.1?}");
            return Err(Error::unsupported(reason));
        }
        before = took;
    }
    Ok(())
}

/// Whether each run is right, or `None` if there is nothing to compare it with.
///
/// One engine is chosen as the *referee*, and every run is compared with its answer. It is the engine
/// that got farthest within the time limit. If several did, it is one that gave the commonest answer.
/// For a run that stopped at another point, the referee is run again as far as that point.
fn check(workload: &Workload, runs: &[(&Entrant, Attempt)], limit: Duration) -> Vec<Option<bool>> {
    let is_program = |at: usize| matches!(runs[at].0.kind, Kind::Program(_));
    let rank = |&at: &usize| {
        let run = runs[at].1;
        let same = runs.iter().filter(|other| other.1.answer() == run.answer());
        (
            is_program(at),
            Reverse((run.progress, same.count())),
            run.time,
        )
    };
    let Some(best) = (0..runs.len()).min_by_key(rank) else {
        return Vec::new();
    };
    let (referee, farthest) = runs[best];
    let compare = |(_, run): &(&Entrant, Attempt)| {
        let limit = (run.progress > farthest.progress).then_some(limit);
        let expected = if run.progress == farthest.progress {
            farthest
        } else {
            referee
                .play(workload, run.progress, limit)
                .and_then(Played::read)
                .ok()?
        };
        (expected.progress == run.progress).then(|| expected.answer() == run.answer())
    };
    let mut agrees: Vec<Option<bool>> = runs.iter().map(compare).collect();
    // The referee is right if another run agrees with it. If only an outside program disagrees with an
    // engine, the program is marked as wrong, and not the engine.
    let counts = |at: usize| agrees[at] == Some(true) || is_program(at) == is_program(best);
    let others = (0..runs.len()).filter(|&at| at != best && counts(at));
    agrees[best] = others.filter_map(|at| agrees[at]).max();
    for ((_, run), agrees) in runs.iter().zip(&mut agrees) {
        if let (Some(population), true) = (workload.population, run.progress == workload.end()) {
            *agrees = Some(run.population == population && *agrees != Some(false));
        }
    }
    agrees
}

/// Gives one more run of the workload to each engine that is still due one, as in step 4 above.
fn take_turns(entrants: &[Entrant], workload: &Workload, row: &mut Row, round: usize) {
    let fastest = row.fastest(None).map_or(0.0, |(_, seconds)| seconds);
    // Each round starts with another engine, so that none always follows the same one.
    for at in (0..entrants.len()).cycle().skip(round).take(entrants.len()) {
        let is_close = row
            .seconds(&row.entries[at])
            .is_some_and(|own| own < CLOSE * fastest);
        let entry = &mut row.entries[at];
        let Some(first) = entry.sound().filter(|first| first.progress == row.end) else {
            continue;
        };
        if entry.spent < SHARE || is_close && round < FEWEST_TURNS {
            match entrants[at].run(workload) {
                Ok(run) if run.answer() == first.answer() => entry.record(run),
                Ok(_) => entry.agrees = Some(false),
                Err(error) => entry.first = Err(error),
            }
        }
    }
}
