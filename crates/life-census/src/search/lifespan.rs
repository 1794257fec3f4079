//! Finding when a board settled, once it is known that it has.
//!
//! Run each object of the ash backwards by itself. The lifespan is the generation after the last in which
//! the board differs from those objects. The last population that does not fit them gives a lower bound,
//! and from there a second run compares the cells. Once they agree, they can differ again only while two
//! objects pass near each other, as when a spaceship alters a spark and flies on.

use std::iter;
use std::ops::RangeInclusive;

use life_core::{Error, Generation};

use super::{Halt, Search};
use crate::board::{Board, Point, live_cells};
use crate::proof::{Ash, meetings};

impl<G: Generation + Clone> Search<'_, G> {
    /// The lifespan of a board whose `ash` has just been found. The engine, which began as `start`, is
    /// left in that generation. The search must have had a stride of 1.
    pub(crate) fn go_to_lifespan(&mut self, start: G, ash: &Ash) -> Result<u64, Halt> {
        let (end, period) = (self.generation, ash.period);
        let samples = std::mem::take(&mut self.samples);
        let fits = |generation: u64, population| {
            samples[samples.len() - 1 - ((end - generation) % period) as usize].1 == population
        };
        let misfit = samples.iter().rfind(|sample| !fits(sample.0, sample.1));
        let first = misfit.map_or(0, |&(generation, _)| generation + 1);

        (*self.life, self.generation, self.safe_until) = (start, 0, 0);
        let mut found: Option<(u64, G)> = None;
        for stretch in iter::once(first..=first).chain(close_passes(ash, first, end)) {
            if found.is_some() && self.generation >= *stretch.end() {
                continue;
            }
            self.advance(stretch.start().saturating_sub(self.generation))?;
            let mut objects = None;
            loop {
                let now = self.generation;
                let agrees = if fits(now, self.life.population()) {
                    let objects = match &mut objects {
                        Some(objects) => objects,
                        None => objects.insert(rewound(ash, self.board, end - now)?),
                    };
                    objects()? == live_cells(self.life)?
                } else {
                    objects = None;
                    false
                };
                if !agrees {
                    found = None;
                } else if found.is_none() {
                    found = Some((now, self.life.clone()));
                }
                if (agrees && now >= *stretch.end()) || now == end {
                    break;
                }
                self.advance(1)?;
            }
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
}

/// The stretches of generations, from `first` on and in order, in which two groups are near each other.
/// The period of the proof, number 0, ended in generation `end`. Earlier periods have negative numbers.
fn close_passes(ash: &Ash, first: u64, end: u64) -> Vec<RangeInclusive<u64>> {
    let end_of = |nth: i64| end.saturating_sub(nth.unsigned_abs().saturating_mul(ash.period));
    // A period starts where the one before it ends. The proof has already checked period 0.
    let mut passes: Vec<_> = meetings(&ash.groups, &[])
        .filter(|periods| *periods.start() < 0)
        .map(|periods| end_of(periods.start() - 1)..=end_of(*periods.end().min(&-1)))
        .filter(|generations| *generations.end() > first)
        .collect();
    passes.sort_by_key(|generations| *generations.start());
    passes
}

/// Takes the ash back by some `generations` from the end of its period. Each call of the result gives its
/// cells, and steps it. Groups that move differently run apart, so that they pass through each other.
fn rewound(
    ash: &Ash,
    board: Board,
    generations: u64,
) -> Result<impl FnMut() -> Result<Vec<Point>, Error> + use<>, Error> {
    let periods = generations.div_ceil(ash.period);
    let mut runs = Vec::new();
    for alike in ash.groups.chunk_by(|a, b| a.shift == b.shift) {
        let back = alike[0].shift.map(|by| by * (1 - periods as i64));
        let cells = (alike.iter()).flat_map(|group| &ash.cells[group.cells.clone()]);
        let cells = board.moved(&cells.copied().collect::<Vec<_>>(), |_| back);
        runs.push(board.phases(&cells, periods * ash.period - generations)?);
    }
    Ok(move || {
        let phases: Result<Vec<_>, _> = runs.iter_mut().filter_map(Iterator::next).collect();
        let mut cells = phases?.concat();
        cells.sort();
        Ok(cells)
    })
}
