//! Finding when a board settled, once it is known that it has.
//!
//! Before its lifespan, a board differs from its ash run backwards. The last generation whose population
//! does not fit the ash is a lower bound, and from there a second run compares the cells.

use life_core::Generation;

use super::{Halt, Search};
use crate::board::{Point, live_cells};
use crate::proof::{Ash, Group};

impl<G: Generation + Clone> Search<'_, G> {
    /// The first generation from which the board is the `ash` that has just been found, run backwards.
    /// The engine, which began as `start`, is left there. The search must have had a stride of 1.
    pub(crate) fn go_to_lifespan(&mut self, start: G, ash: &Ash) -> Result<u64, Halt> {
        let (end, period) = (self.generation, ash.period);
        let periods_until_end = |generation: u64| (end - generation).div_ceil(period);
        let phase = |generation: u64| (period - (end - generation) % period) % period;
        let samples = std::mem::take(&mut self.samples);
        let last_period = &samples[samples.len() - 1 - period as usize..];
        let fits =
            |(generation, population)| last_period[phase(generation) as usize].1 == population;
        let misfit = samples.iter().rfind(|&&sample| !fits(sample));
        let first = misfit.map_or(0, |&(generation, _)| generation + 1);

        let settled = std::mem::replace(self.life, start);
        (self.generation, self.safe_until) = (0, 0);
        self.advance(first)?;
        // Objects that look final may yet disturb each other, so the look goes on through any
        // generations whose population was not seen.
        let mut found: Option<(u64, G)> = None;
        while self.generation < end && (found.is_none() || self.generation < self.unseen_until) {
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
}
