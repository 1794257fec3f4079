//! The timer. On each workload:
//!
//! 1. Each engine tries small models of the board, and is skipped if it is hopeless.
//! 2. It makes a first run, which stops at the time limit.
//! 3. The first runs are checked against each other.
//! 4. The engines that finished take turns, so that a machine whose speed drifts treats them alike.
//!    Each of these runs must repeat the first one's answer.

use std::cmp::Reverse;
use std::time::Duration;

use life_core::{Error, Grid};

use super::Lineup;
use super::entrant::{Entrant, Kind, Played, Run};
use super::results::{Entry, Row, is_refusal};
use super::table::Table;
use super::workload::{Call, Cells, Workload};

const DEFAULT_LIMIT: Duration = Duration::from_millis(500);

/// An engine takes turns at a workload until they add up to this, or number `MOST_TURNS`.
const SHARE: Duration = Duration::from_millis(300);
const MOST_TURNS: usize = 21;

/// One that takes less than `CLOSE` times as long as the fastest has at least `FEWEST_TURNS`.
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

/// Steps 1 to 3.
fn first_runs(lineup: &Lineup, workload: &Workload) -> Row {
    let limit = lineup.time_limit.unwrap_or(DEFAULT_LIMIT);
    let (mut row, mut runs) = (Row::new(workload), Vec::<(&Entrant, Run)>::new());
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
/// hours. So both are tried on ever larger models of the board, until it is plain that they are slow.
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
        // The time limit is on the calls, so set-up is allowed ten times as much.
        let time = || match entrant.play(&model, model.end(), None) {
            Err(error) if is_refusal(&error) => Ok(Duration::ZERO),
            played => played.map(|played| played.0.time.max(played.0.whole_time / 10)),
        };
        let scale = width as f64 / size.0 as f64 * height as f64 / size.1 as f64;
        let is_slow = |took: Duration| {
            let follows_area = took > 3 * before && !before.is_zero();
            let whole = took.as_secs_f64() * if follows_area { scale } else { 1.0 };
            took > SHORTEST_USEFUL_TIME && whole > limit.as_secs_f64()
        };
        // One slow reading may be a hiccup, or something done only once, such as opening a GPU.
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
/// The referee is the engine that got farthest, with the commonest answer there. A run that stopped
/// elsewhere is compared with a run of the referee that stops at the same place.
fn check(workload: &Workload, runs: &[(&Entrant, Run)], limit: Duration) -> Vec<Option<bool>> {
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
    let compare = |(_, run): &(&Entrant, Run)| {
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

/// One round of step 4, on one workload.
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
