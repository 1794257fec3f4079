//! Finds out whether a pair is quick enough to time, without waiting for one that is not.

use std::ops::ControlFlow;
use std::time::Duration;

use life_core::{Monitor, Rules};

use super::Entrant;
use super::trial::{Run, Trial, Untimed};
use super::workloads::{Job, Workload};

/// The longest that an iteration may take, set-up included.
pub(super) const BUDGET: Duration = Duration::from_millis(500);

/// The side of the smallest scale model.
const SMALLEST_MODEL: usize = 64;

/// Runs one iteration, or as much as fits the budget, and checks its answer. Returns how long it
/// took in all.
pub(super) fn probe(trial: &Trial<'_>, clock: &dyn Fn() -> Duration) -> Result<Duration, Untimed> {
    try_scale_models(trial, clock)?;
    let start = clock();
    let in_time = || {
        if clock() - start <= BUDGET {
            Ok(())
        } else {
            Err(Untimed::Slow)
        }
    };
    let mut run = Run::new(trial)?;
    in_time()?;
    match trial.workload.job {
        Job::Advance(generations) => {
            let report = |_| in_time().map_or(ControlFlow::Break(()), ControlFlow::Continue);
            Monitor::new(clock, report).advance(&mut run.life, generations)?;
        }
        Job::Frames(frames) => {
            for frame in 0..frames {
                run.frame(frame);
                in_time()?;
            }
        }
        job => run.work(job)?,
    }
    in_time()?;
    run.check(trial.workload)?;
    Ok(clock() - start)
}

/// Neither loading nor a step can be interrupted, and on a large board either may take minutes. So
/// they are tried on ever larger models of the board first, until it is plain that they are slow.
fn try_scale_models(trial: &Trial<'_>, clock: &dyn Fn() -> Duration) -> Result<(), Untimed> {
    let (width, height) = trial.workload.size;
    let most = (width.min(height) / SMALLEST_MODEL).max(2).ilog2();
    for halvings in (1..=most).rev() {
        let mut model = *trial.workload;
        model.size = (width >> halvings, height >> halvings);
        let time = || time_model(trial.entrant, &model, trial.rules, clock);
        let Some(took) = time() else { continue };
        // A short time may be mostly a fixed cost, which does not grow with the board.
        let too_slow = |took| took > BUDGET / 8 && took * 4_u32.pow(halvings) > 2 * BUDGET;
        // One slow reading may be a hiccup, or something done only once, such as opening a GPU.
        if too_slow(took) && time().is_some_and(too_slow) {
            return Err(Untimed::Slow);
        }
    }
    Ok(())
}

/// `None` if the engine will not run the model, which says nothing of the board itself.
fn time_model(
    entrant: &Entrant,
    model: &Workload,
    rules: Rules,
    clock: &dyn Fn() -> Duration,
) -> Option<Duration> {
    let board = model.board().ok()?;
    let start = clock();
    let mut life = (entrant.load)(&board, rules).ok()?;
    if !matches!(model.job, Job::Load | Job::Read) {
        life.next_gen();
    }
    Some(clock() - start)
}
