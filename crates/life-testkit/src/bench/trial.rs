//! One engine on one workload: set up, time, check.

use std::fmt;
use std::hint::black_box;
use std::iter;
use std::time::{Duration, Instant};

use life_core::{Error, ErrorKind, Generation, Grid, Rules};

use super::workloads::{Answer, Job, Workload};
use super::{Entrant, Loaded};

/// Small boards are timed this many cells at a go, or reading the clock would be most of the time.
const BATCH_CELLS: u64 = 4096;

/// The columns and rows of a viewer's window, and where it sits: on no word boundary.
const VIEW: (usize, usize) = (320, 200);
const VIEW_CORNER: (i64, i64) = (101, 77);

/// Why a pair has no timing.
#[derive(Debug, PartialEq)]
pub(super) enum Untimed {
    Slow,
    Declined(String),
    Failed(String),
    Wrong { expected: Answer, found: Answer },
}

impl From<Error> for Untimed {
    fn from(error: Error) -> Self {
        match error.kind() {
            ErrorKind::Unsupported | ErrorKind::TooLarge => Self::Declined(error.to_string()),
            _ => Self::Failed(error.to_string()),
        }
    }
}

impl fmt::Display for Untimed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Slow => write!(f, "skipped: over half a second an iteration"),
            Self::Declined(reason) => write!(f, "declined: {reason}"),
            Self::Failed(reason) => write!(f, "FAILED: {reason}"),
            Self::Wrong { expected, found } => write!(
                f,
                "WRONG: expected {} cells with digest {:#018x}, found {} with {:#018x}",
                expected.population, expected.digest, found.population, found.digest
            ),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Trial<'a> {
    pub(super) entrant: &'a Entrant,
    pub(super) workload: &'a Workload,
    pub(super) board: &'a Grid,
    pub(super) rules: Rules,
}

impl Trial<'_> {
    pub(super) fn load(&self) -> Loaded {
        let life = (self.entrant.load)(black_box(self.board), self.rules)?;
        wait_for(&life);
        Ok(life)
    }

    /// The time that the job alone takes, over this many iterations, each in a fresh engine.
    pub(super) fn time(&self, iterations: u64) -> Result<Duration, Untimed> {
        let batch = BATCH_CELLS.div_ceil(self.workload.cells());
        let (mut total, mut left) = (Duration::ZERO, iterations);
        while left > 0 {
            let count = batch.min(left);
            let mut runs = Vec::with_capacity(count as usize);
            let mut start = Instant::now();
            for _ in 0..count {
                runs.push(Run::new(self)?);
            }
            if self.workload.job != Job::Load {
                start = Instant::now();
            }
            for run in &mut runs {
                run.work(self.workload.job)?;
            }
            total += start.elapsed();
            runs.iter().try_for_each(|run| run.check(self.workload))?;
            left -= count;
        }
        Ok(total)
    }
}

/// An engine may only queue its work. Reading a cell waits for it, and costs other engines next to nothing.
fn wait_for(life: &dyn Generation) {
    black_box(life.get(0, 0));
}

/// One iteration: an engine, and room for what the job reads from it.
pub(super) struct Run {
    pub(super) life: Box<dyn Generation>,
    readings: Vec<(u64, Grid)>,
}

impl Run {
    pub(super) fn new(trial: &Trial<'_>) -> Result<Self, Error> {
        let readings = match trial.workload.job {
            Job::Frames(frames) => vec![(0, Grid::new(VIEW.0, VIEW.1)?); frames],
            Job::Read => vec![(0, Grid::default())],
            Job::Load | Job::Step | Job::Advance(_) => Vec::new(),
        };
        let life = trial.load()?;
        Ok(Self { life, readings })
    }

    pub(super) fn work(&mut self, job: Job) -> Result<(), Error> {
        match job {
            Job::Load => return Ok(()),
            Job::Read => self.readings[0].1 = self.life.to_grid()?,
            Job::Step => self.life.next_gen(),
            Job::Advance(generations) => self.life.advance(generations),
            Job::Frames(frames) => (0..frames).for_each(|frame| self.frame(frame)),
        }
        wait_for(&self.life);
        Ok(())
    }

    pub(super) fn frame(&mut self, frame: usize) {
        let (life, (population, view)) = (&mut self.life, &mut self.readings[frame]);
        // A pointer, drawing a line across the board.
        let (x, y) = (frame * 23 % life.width(), frame * 17 % life.height());
        life.set(x, y, true);
        life.next_gen();
        *population = life.population();
        life.read_window(VIEW_CORNER.0, VIEW_CORNER.1, view);
    }

    pub(super) fn check(&self, workload: &Workload) -> Result<(), Untimed> {
        let (expected, found) = (workload.answer, self.answer()?);
        if found == expected {
            Ok(())
        } else {
            Err(Untimed::Wrong { expected, found })
        }
    }

    pub(super) fn answer(&self) -> Result<Answer, Error> {
        let board = self.life.to_grid()?;
        let population = board.population();
        let last = (population, board);
        let words = self
            .readings
            .iter()
            .chain([&last])
            .flat_map(|(count, grid)| {
                iter::once(count).chain((0..grid.height()).flat_map(|y| grid.row_words(y)))
            });
        let digest = words.fold(1, |digest, &word| mix(digest, word));
        Ok(Answer { population, digest })
    }
}

/// One-to-one in each argument, so that a single wrong word always changes the digest. The hashers
/// in `std` would not do, since they may change from one release to the next.
fn mix(digest: u64, word: u64) -> u64 {
    let product = (digest ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ (product >> 29)
}
