//! Noticing that the board has come round again, in the course of one long run.
//!
//! This is Brent's method on every so-manyth generation: keep one earlier board, the *mark*, and
//! move it up after twice as many checks each time. It finds a multiple of the period, which serves
//! as well for a remainder. A board is copied only once its population has been seen before.

use super::snapshot::Snapshot;
use super::worker::Worker;

pub(super) struct CycleSearch {
    mark: Option<Mark>,
    since_mark: u64,
    checks: u64,
    /// The mark moves up after this many checks.
    span: u64,
}

struct Mark {
    population: u64,
    board: Option<Snapshot>,
}

impl CycleSearch {
    pub(super) fn new() -> Self {
        Self {
            mark: None,
            since_mark: 0,
            checks: 0,
            span: 1,
        }
    }

    pub(super) fn until_check(&self, stride: u64) -> u64 {
        stride - self.since_mark % stride
    }

    pub(super) fn ran(&mut self, generations: u64) {
        self.since_mark += generations;
    }

    /// If the board is, cell for cell, the one at the mark: how many generations ago that was.
    pub(super) fn check(&mut self, life: &Worker) -> Option<u64> {
        let population = life.population();
        self.checks += 1;
        if let Some(mark) = &mut self.mark
            && mark.population == population
        {
            match &mark.board {
                Some(board) if board.is_on(&**life) => return Some(self.since_mark),
                Some(_) => {}
                // Without the memory for a copy, the run simply goes on.
                None => {
                    if let Ok(board) = life.snapshot() {
                        mark.board = Some(board);
                        (self.since_mark, self.checks) = (0, 0);
                    }
                }
            }
        }
        if self.checks >= self.span {
            self.mark = Some(Mark {
                population,
                board: None,
            });
            (self.since_mark, self.checks, self.span) = (0, 0, 2 * self.span);
        }
        None
    }
}
