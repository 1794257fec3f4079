//! Running a board until it is proved to have settled.
//!
//! A proof is costly, so the population says when to try one, and with what period. That is only a
//! guess: a wrong one wastes time, and changes no answer.

mod budget;
mod lifespan;

use std::ops::ControlFlow;
use std::time::Instant;

use life_core::{Error, ErrorKind, Generation, Monitor};

use self::budget::Budget;
use crate::board::{Board, Point, live_cells};
use crate::guess::{Guess, Guesser};
use crate::proof::{Ash, Marks, Verdict, judge};

/// The most live cells that a proof lists, and about how many bytes it takes for each.
const MOST_CELLS: u64 = 1 << 24;
const BYTES_A_CELL: usize = 200;

/// The most populations that are remembered, which is also the longest period that can be guessed.
const MOST_SAMPLES: usize = 1 << 20;

/// After this many generations, a population that is still setting records is not watched all the time.
const SKIP_FROM: u64 = 1024;

/// Nor is a spaceship that will meet nothing for this long. A shorter flight may be part of a period.
const LONG_FLIGHT: u64 = 1 << 15;

/// So few steps are not worth timing, or stopping halfway.
const FEW_GENERATIONS: u64 = 16;

/// Why a search ended with no proof.
pub(crate) enum Halt {
    /// It reached its limit, or the caller stopped it.
    GaveUp,
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// An engine's own quick way to run a short period and list its marks.
pub(crate) type MarksOver<G> = fn(&mut G, u64) -> Vec<Point>;

pub(crate) struct Search<'a, G> {
    life: &'a mut G,
    board: Board,
    limit: Option<u64>,
    go_on: &'a mut dyn FnMut(u64) -> bool,
    /// Counted from the start of the search.
    generation: u64,
    /// On the plane, a generation up to which life cannot reach the edge of the engine's board.
    safe_until: u64,
    /// The generations from one look at the population to the next.
    stride: u64,
    /// Generations and their populations, in order.
    samples: Vec<(u64, u64)>,
    /// The engine as it was at the limit, once the search has passed that.
    at_limit: Option<G>,
    pub(crate) marks_over: Option<MarksOver<G>>,
}

impl<'a, G: Generation + Clone> Search<'a, G> {
    pub(crate) fn new(
        life: &'a mut G,
        board: Board,
        stride: u64,
        limit: Option<u64>,
        go_on: &'a mut dyn FnMut(u64) -> bool,
    ) -> Self {
        Self {
            life,
            board,
            limit,
            go_on,
            generation: 0,
            safe_until: 0,
            stride,
            samples: Vec::new(),
            at_limit: None,
            marks_over: None,
        }
    }

    /// Runs until the board has settled, or else to the `last` generation.
    pub(crate) fn find_ash(&mut self, last: Option<u64>) -> Result<Ash, Halt> {
        let mut record = self.life.population();
        let mut budget = Budget::new(last, self.board.size.is_none(), record);
        let (mut guesser, last) = (Guesser::new(self.stride), budget.last);
        // When a spaceship is known to meet something, and when the last long flight ended.
        let (mut meeting, mut landing) = (0, 0);
        loop {
            let (now, population) = (self.generation, self.life.population());
            if !budget.pay_for_steps(now, population) {
                return Err(Halt::GaveUp);
            }
            if self.samples.len() >= MOST_SAMPLES {
                (self.samples, guesser) = (Vec::new(), Guesser::new(self.stride));
            }
            self.sample(population);
            let mut next = now + 1;
            if population > record && now >= landing + SKIP_FROM {
                next = now.saturating_add((now - landing) / 16);
            }
            record = record.max(population);

            let may_try = now >= meeting && budget.has_time_for_proof();
            let guess = may_try.then(|| guesser.guess(&self.samples)).flatten();
            if let Some(Guess { period, is_retry }) = guess.filter(|guess| guess.period <= last) {
                if !budget.pay_for_proof(period, population) {
                    return Err(Halt::GaveUp);
                }
                match self.try_proof(period, is_retry)? {
                    Verdict::Settled(ash) => return Ok(ash),
                    Verdict::MeetsAfter(generations) => {
                        meeting = self.generation.saturating_add(generations)
                    }
                    Verdict::ReturnsAfter(generations) => guesser.round_trip = Some(generations),
                    Verdict::Unsettled => {}
                }
                if meeting > self.generation + LONG_FLIGHT {
                    (next, landing) = (meeting, meeting.min(last));
                }
            }
            let next = next.max(self.generation).min(last);
            let next = next.checked_next_multiple_of(self.stride).unwrap_or(next);
            if next > self.generation.saturating_add(self.stride) {
                guesser.start_again(self.samples.len());
            }
            self.advance(next.saturating_sub(self.generation))?;
        }
    }

    /// Every sample is at a multiple of the stride, or an oscillator would seem to have changed.
    fn sample(&mut self, population: u64) {
        let is_new = self
            .samples
            .last()
            .is_none_or(|last| last.0 < self.generation);
        if is_new && self.generation.is_multiple_of(self.stride) {
            self.samples.push((self.generation, population));
        }
    }

    /// Runs for one guessed period, or for a retry two.
    fn try_proof(&mut self, period: u64, is_retry: bool) -> Result<Verdict, Halt> {
        let population = self.life.population();
        if population > MOST_CELLS || !life_kernel::can_allocate(population as usize * BYTES_A_CELL)
        {
            let why = format!("{population} live cells are too many to sort into objects");
            return Err(Error::new(ErrorKind::TooLarge, why).into());
        }
        let mut start = self.cells()?;
        if let Some(marks_over) = self.marks_over.filter(|_| period <= FEW_GENERATIONS) {
            let marks = marks_over(self.life, period);
            self.generation += period;
            return Ok(judge(self.board, period, [&start, &self.cells()?], &marks));
        }
        // A spaceship's dying sparks look like a group of their own, unless the marks go back to their birth.
        let lead = if is_retry { period } else { 0 };
        let (mut marks, mut end) = (Marks::default(), start.clone());
        marks.add(&start);
        for generation in 0..lead.saturating_add(period) {
            if generation == lead {
                start.clone_from(&end);
            }
            self.advance(1)?;
            end = self.cells()?;
            self.sample(end.len() as u64);
            if marks.add(&end) as u64 > 2 * MOST_CELLS {
                return Ok(Verdict::Unsettled);
            }
        }
        Ok(judge(
            self.board,
            period,
            [&start, &end],
            &marks.into_sorted(),
        ))
    }

    fn cells(&mut self) -> Result<Vec<Point>, Error> {
        match self.marks_over {
            Some(marks_over) => Ok(marks_over(self.life, 0)),
            None => live_cells(self.life),
        }
    }

    fn advance(&mut self, generations: u64) -> Result<(), Halt> {
        let to_limit = (self.limit).and_then(|limit| limit.checked_sub(self.generation));
        let mut left = generations;
        if let Some(first) = to_limit.filter(|&first| first < left && self.at_limit.is_none()) {
            self.advance(first)?;
            (self.at_limit, left) = (Some(self.life.clone()), left - first);
        }
        while left > 0 {
            let piece = left.min(self.room()?);
            let done = if piece <= FEW_GENERATIONS {
                self.life.advance(piece);
                self.life.status().map(|()| piece)?
            } else {
                let (start, from) = (Instant::now(), self.generation);
                let report = |more| {
                    if (self.go_on)(from + more) {
                        ControlFlow::Continue(())
                    } else {
                        ControlFlow::Break(())
                    }
                };
                Monitor::new(move || start.elapsed(), report).advance(self.life, piece)?
            };
            (self.generation, left) = (self.generation + done, left - done);
            if done < piece || !(self.go_on)(self.generation) {
                return Err(Halt::GaveUp);
            }
        }
        Ok(())
    }

    /// How many steps the engine can take and still give the plane's answer, if it stands for that.
    fn room(&mut self) -> Result<u64, Error> {
        if self.generation >= self.safe_until {
            let live = (self.board.size.is_none()).then(|| self.life.bounding_box());
            let room = live.flatten().map_or(u64::MAX, |live| {
                let right = self.life.width() - live.columns().end;
                let below = self.life.height() - live.rows().end;
                live.left.min(live.top).min(right).min(below) as u64
            });
            if room == 0 {
                let why = "life has reached the edge of the board that stands for the plane: \
                           an engine that stores only live cells has more room";
                return Err(Error::unsupported(why));
            }
            self.safe_until = self.generation.saturating_add(room);
        }
        Ok(self.safe_until - self.generation)
    }

    /// Ends a search that gave up. The engine goes back to the limit if it is past that. Returns its generation.
    pub(crate) fn give_up(self) -> u64 {
        match self.at_limit.zip(self.limit) {
            Some((life, limit)) => {
                *self.life = life;
                limit
            }
            None => self.generation,
        }
    }
}
