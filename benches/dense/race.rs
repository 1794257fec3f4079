//! Times jobs in turns.

use std::time::{Duration, Instant};

/// Sets up, times its work, checks the answer, and returns the time.
pub(crate) type Job = Box<dyn FnMut() -> Duration>;

const FEWEST_ROUNDS: usize = 5;
const TIME_FOR_A_RACE: Duration = Duration::from_secs(5);

/// The seconds that each job took, round by round.
pub(crate) struct Times<const JOBS: usize>(Vec<[f64; JOBS]>);

pub(crate) fn race<const JOBS: usize>(mut jobs: [Job; JOBS]) -> Times<JOBS> {
    let (start, mut rounds) = (Instant::now(), Vec::new());
    while rounds.len() < FEWEST_ROUNDS || start.elapsed() < TIME_FOR_A_RACE {
        rounds.push(jobs.each_mut().map(|job| job().as_secs_f64()));
    }
    Times(rounds)
}

impl<const JOBS: usize> Times<JOBS> {
    pub(crate) fn median(&self, job: usize) -> f64 {
        median(self.0.iter().map(|round| round[job]).collect())
    }

    /// The median over the rounds of one job's time divided by another's.
    pub(crate) fn ratio(&self, job: usize, by: usize) -> f64 {
        median(self.0.iter().map(|round| round[job] / round[by]).collect())
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// What `work` returns, and how long it took.
pub(crate) fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}
