//! Takes a board from its first generation to its last.

use std::time::{Duration, Instant};

use anyhow::Result;
use life_core::{Generation, Outcome};

use super::edge::EdgeWatch;
use super::film::{self, Film};
use crate::image::Canvas;
use crate::progress::Progress;
use crate::signals::Stop;
use crate::stepping::monitor;

/// What goes on beside the stepping.
pub(super) struct Journey<'a> {
    pub(super) stop: Stop,
    pub(super) edge: EdgeWatch,
    pub(super) filming: Option<(Canvas, &'a film::Args)>,
}

/// How far a board got.
#[derive(Debug, Default)]
pub(super) struct Arrival {
    steps: u64,
    /// Stepping alone: not loading, filming or watching the edge.
    pub(super) time: Duration,
    /// If it is known that the board now repeats.
    pub(super) period: Option<u64>,
    pub(super) interrupted: bool,
    pub(super) gif: Option<Vec<u8>>,
}

impl Journey<'_> {
    pub(super) fn advance(&mut self, life: &mut impl Generation, steps: u64) -> Result<Arrival> {
        let mut film = self.start_film(steps, false)?;
        let mut arrival = self.travel(life, steps, film.as_mut(), false)?;
        arrival.gif = (film.map(|film| film.finish(life, arrival.steps))).transpose()?;
        Ok(arrival)
    }

    /// Runs to the first generation that recurs, if that shows within `limit`, or else within
    /// `most`. The search shows nothing on the way, so the film and the edge get a second engine.
    pub(super) fn settle<G: Generation + Clone>(
        &mut self,
        life: &mut G,
        (limit, most): (Option<u64>, u64),
        load_again: impl FnOnce() -> Result<G>,
    ) -> Result<Arrival> {
        let mut arrival = self.search(life, limit, most)?;
        self.edge.look(life, arrival.steps);
        // Every distinct board once, so that an oscillator's film loops without a seam.
        let steps = arrival.steps + arrival.period.map_or(0, |period| period - 1);
        let mut film = self.start_film(steps, true)?;
        if film.is_some() || self.edge.is_waiting() {
            let (mut again, for_edge) = (load_again()?, film.is_none());
            let retraced = self.travel(&mut again, steps, film.as_mut(), for_edge)?;
            arrival.interrupted |= retraced.interrupted;
            let last = if retraced.interrupted { life } else { &again };
            arrival.gif = film.map(|film| film.finish(last, steps)).transpose()?;
        }
        Ok(arrival)
    }

    fn start_film(&self, steps: u64, work_is_done: bool) -> Result<Option<Film>> {
        let start = |(canvas, args)| Film::start(canvas, args, steps, work_is_done);
        self.filming.map(start).transpose()
    }

    /// Goes in legs, each ending where the film or the edge needs a look. A trip that is only
    /// `for_edge` ends as soon as the edge needs no more.
    fn travel(
        &mut self,
        life: &mut impl Generation,
        steps: u64,
        mut film: Option<&mut Film>,
        for_edge: bool,
    ) -> Result<Arrival> {
        let mut progress = Progress::new(Some(steps));
        let mut at = Arrival::default();
        loop {
            let to_edge = self.edge.look(life, at.steps);
            let to_frame = film.as_mut().map(|film| film.look(life, at.steps));
            let stops = [to_edge, to_frame.transpose()?].into_iter().flatten();
            let leg = stops.fold(steps - at.steps, u64::min);
            at.interrupted = leg > 0 && self.stop.requested();
            if leg == 0 || at.interrupted || (for_edge && to_edge.is_none()) {
                return Ok(at);
            }
            let (before, start) = (at.steps, Instant::now());
            let go_on = |done| {
                progress.set(before + done);
                !self.stop.requested()
            };
            at.steps += monitor(go_on).advance(life, leg)?;
            at.time += start.elapsed();
        }
    }

    fn search<G>(&self, life: &mut G, limit: Option<u64>, most: u64) -> Result<Arrival>
    where
        G: Generation + Clone,
    {
        let mut progress = Progress::new(limit);
        let go_on = |done| {
            progress.set(done);
            !self.stop.requested()
        };
        let (start, limit) = (Instant::now(), limit.unwrap_or(most));
        let outcome = monitor(go_on).settle(life, limit)?;
        let (steps, period) = match outcome {
            Outcome::Settled { at, period } => (at, Some(period)),
            Outcome::Stopped { at } => (at, None),
            _ => (limit, None),
        };
        Ok(Arrival {
            steps,
            time: start.elapsed(),
            period,
            interrupted: matches!(outcome, Outcome::Stopped { .. }),
            gif: None,
        })
    }
}

#[cfg(test)]
mod tests {
    use life_core::Rules;

    use super::*;
    use crate::testing::Failed;

    #[test]
    fn a_failed_engine_ends_the_run_with_its_error() {
        let mut journey = Journey {
            stop: Stop::default(),
            edge: EdgeWatch::new(Rules::CONWAY, true),
            filming: None,
        };
        let advanced = journey.advance(&mut Failed, 5);
        let settled = journey.settle(&mut Failed, (None, 5), || Ok(Failed));
        for result in [advanced, settled] {
            assert_eq!(result.unwrap_err().to_string(), "the device is lost");
        }
    }
}
