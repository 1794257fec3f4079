//! Running a board until it is proved to have settled, and then finding when it did.
//!
//! A proof is costly, so the population says when to try one, and with what period. That is only a
//! guess: a wrong one wastes time, and changes no answer.

use std::ops::ControlFlow;
use std::time::Instant;

use life_core::{Error, ErrorKind, Generation, Monitor};

use crate::board::{Board, Point, live_cells};
use crate::guess::Guesser;
use crate::proof::{Ash, Group, Verdict, judge, mark};

/// With no limit given, a search ends after this many generations.
const MOST_GENERATIONS: u64 = 1 << 17;
/// On the plane it also ends if the population passes twice its first value by this much, or if the
/// populations of all generations add up to this much, or those of one period to this much.
const MOST_GROWTH: u64 = 1 << 15;
const MOST_WORK: u64 = 1 << 32;
const MOST_LISTING: u64 = 1 << 28;

/// Listing a cell for a proof takes about as long as stepping this many. Once so many have been listed in
/// vain, proofs are tried only often enough to take about half of the time.
const LISTING_COST: u64 = 64;
const FREE_LISTING: u64 = 1 << 23;

/// The most live cells that a proof lists, and about how many bytes it takes for each.
const MOST_CELLS: u64 = 1 << 24;
const BYTES_A_CELL: usize = 160;

/// The most populations that are remembered, which is also the longest period that can be guessed.
const MOST_SAMPLES: usize = 1 << 20;

/// From this generation on, a population that is still setting records is not watched all the time.
const SKIP_FROM: u64 = 1024;

/// So few steps are not worth timing, or stopping halfway.
const FEW_GENERATIONS: u64 = 8;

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

/// An engine's own quick way to run a short period and list its marks. It counts no populations, so it is of
/// no use for a lifespan.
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
            samples: Vec::new(),
            at_limit: None,
            marks_over: None,
        }
    }

    /// Runs until the board has settled, or else to the `last` generation. It looks at the population once
    /// in `stride` generations.
    pub(crate) fn find_ash(&mut self, stride: u64, last: Option<u64>) -> Result<Ash, Halt> {
        let is_open_ended = last.is_none() && self.board.size.is_none();
        let (last, first_population) = (last.unwrap_or(MOST_GENERATIONS), self.life.population());
        let (mut guesser, mut record, mut before) = (Guesser::new(stride), first_population, 0);
        // The live cells of all generations so far, and of those that were listed for a proof.
        let (mut work, mut listed) = (0_u64, 0_u64);
        loop {
            let (now, population) = (self.generation, self.life.population());
            work = work.saturating_add(population.saturating_mul(now - before));
            let has_outgrown = population.saturating_sub(MOST_GROWTH) / 2 > first_population;
            if now >= last || (is_open_ended && (has_outgrown || work > MOST_WORK)) {
                return Err(Halt::GaveUp);
            }
            if self.samples.len() >= MOST_SAMPLES {
                self.samples.clear();
            }
            if now - before > stride || self.samples.is_empty() {
                guesser.start_again(self.samples.len());
            }
            self.samples.push((now, population));
            let is_growing = population > record && now >= SKIP_FROM;
            let mut skip = if is_growing { now / 16 } else { 0 };
            (record, before) = (record.max(population), now);

            let can_afford = listed <= FREE_LISTING + work / LISTING_COST;
            let guess = can_afford.then(|| guesser.guess(&self.samples)).flatten();
            if let Some(period) = guess.filter(|&period| period <= last) {
                let cells = population.saturating_mul(period);
                if is_open_ended && cells > MOST_LISTING {
                    return Err(Halt::GaveUp);
                }
                listed = listed.saturating_add(cells);
                match self.try_proof(period, guesser.is_retry())? {
                    (Verdict::Settled(ash), populations) => return Ok(Ash { populations, ..ash }),
                    (Verdict::MeetsAfter(periods), _) => skip = periods.saturating_mul(period),
                    (Verdict::ReturnsAfter(periods), _) => {
                        guesser.round_trip = Some(periods.saturating_mul(period));
                    }
                    (Verdict::Unsettled, _) => {}
                }
            }
            // Every sample is at a multiple of the stride, or an oscillator would seem to have changed.
            let next = self.generation.saturating_add(skip).min(last) / stride * stride;
            self.advance(next.saturating_add(stride).saturating_sub(self.generation))?;
        }
    }

    /// Runs for one guessed period. Returns the verdict, and the population of each generation.
    fn try_proof(&mut self, period: u64, is_retry: bool) -> Result<(Verdict, Vec<u64>), Halt> {
        let population = self.life.population();
        if population > MOST_CELLS || !life_kernel::can_allocate(population as usize * BYTES_A_CELL)
        {
            let why = format!("{population} live cells are too many to sort into objects");
            return Err(Error::new(ErrorKind::TooLarge, why).into());
        }
        let mut start = live_cells(self.life)?;
        if let Some(marks_over) = self.marks_over.filter(|_| period <= FEW_GENERATIONS) {
            let marks = marks_over(self.life, period);
            self.generation += period;
            let verdict = judge(self.board, &start, &live_cells(self.life)?, &marks);
            return Ok((verdict, vec![0; period as usize]));
        }
        // A spaceship's dying sparks look like a group of their own, unless the marks go back to their birth.
        let lead = if is_retry { period } else { 0 };
        let (mut marks, mut end, mut populations) = (start.clone(), start.clone(), Vec::new());
        for generation in 0..lead + period {
            if generation == lead {
                start.clone_from(&end);
                populations.clear();
            }
            populations.push(end.len() as u64);
            self.advance(1)?;
            end = live_cells(self.life)?;
            mark(&mut marks, &end);
            if marks.len() as u64 > 4 * MOST_CELLS {
                return Ok((Verdict::Unsettled, populations));
            }
        }
        Ok((judge(self.board, &start, &end, &marks), populations))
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

    /// The first generation from which the board is the `ash` that has just been found, run backwards.
    /// The engine, which began as `start`, is left there.
    pub(crate) fn go_to_lifespan(&mut self, start: G, ash: &Ash) -> Result<u64, Halt> {
        let (end, period) = (self.generation, ash.period());
        let periods_until_end = |generation: u64| (end - generation).div_ceil(period);
        let phase = |generation: u64| (period - (end - generation) % period) % period;
        let fits =
            |(generation, population)| ash.populations[phase(generation) as usize] == population;
        let misfit = self.samples.iter().rfind(|&&sample| !fits(sample));
        let first = misfit.map_or(0, |&(generation, _)| generation + 1);

        let settled = std::mem::replace(self.life, start);
        (self.generation, self.safe_until) = (0, 0);
        self.advance(first)?;
        // Objects that look final may yet disturb each other, so the look goes on to the end.
        let mut found: Option<(u64, G)> = None;
        while self.generation < end {
            let now = self.generation;
            if !fits((now, self.life.population())) {
                found = None;
            } else if found.is_none() {
                let mut later = settled.clone();
                later.advance(phase(now));
                let periods = periods_until_end(now) as i64;
                let back = |cell| self.shift_at(cell, ash).map(|by| -by * periods);
                if self.board.moved(&live_cells(&later)?, back) == live_cells(self.life)? {
                    found = Some((now, self.life.clone()));
                }
            }
            self.advance(1)?;
        }
        if let Some((generation, life)) = found {
            (self.generation, *self.life) = (generation, life);
        }
        if self.limit.is_some_and(|limit| self.generation > limit) {
            return Err(Halt::GaveUp);
        }
        self.life.status()?;
        Ok(self.generation)
    }

    /// The shift of the group that a cell belongs to, in the period after that of the proof.
    fn shift_at(&self, cell: Point, ash: &Ash) -> Point {
        // On a torus all groups move alike. Elsewhere, boxes that move differently do not overlap.
        let holds = |group: &&Group| {
            let place = cell - group.shift;
            let [least, most] = group.bounds;
            self.board.torus().is_some() || place.zip(least, i64::max).zip(most, i64::min) == place
        };
        let mut ships = ash
            .groups
            .iter()
            .take_while(|group| group.shift != Point::ZERO);
        ships.find(holds).map_or(Point::ZERO, |ship| ship.shift)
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
