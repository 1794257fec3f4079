//! Brent's cycle detection, on boards that are shown to it one after another.
//!
//! It keeps one earlier board, the *mark*, and compares each new board with it. The 1st, 2nd, 4th,
//! 8th and so on of the boards each become the mark in turn. So sooner or later the mark is a board
//! on the cycle and is kept for long enough to come round again. The boards may be any number of
//! generations apart, so the distance that is found is a multiple of the period.

use std::sync::Arc;

use life_core::Generation;

use crate::Snapshot;

/// An earlier board that later ones are compared with.
#[derive(Clone, Debug)]
pub(crate) struct Mark {
    generation: u64,
    population: u64,
    /// The copy is shared, so that cloning an engine never has to find memory for it.
    cells: Option<Arc<Snapshot>>,
}

impl Mark {
    /// Copies the board now. If there is no memory for that, the mark is an [`uncopied`](Self::uncopied) one.
    pub(crate) fn copied<G: Generation + ?Sized>(life: &G, generation: u64) -> Self {
        let cells = Snapshot::of(life).ok().map(Arc::new);
        Self {
            cells,
            ..Self::uncopied(life, generation)
        }
    }

    /// Notes only the population. The first later board with the same population is copied and
    /// takes the mark's place, so a board that is still growing or dying is seldom copied.
    pub(crate) fn uncopied<G: Generation + ?Sized>(life: &G, generation: u64) -> Self {
        Self {
            generation,
            population: life.population(),
            cells: None,
        }
    }

    /// The number of generations since the mark, if the board has the same cells again.
    pub(crate) fn compare<G: Generation + ?Sized>(
        &mut self,
        life: &G,
        generation: u64,
    ) -> Option<u64> {
        if self.cells.is_none() && life.population() == self.population {
            *self = Self::copied(life, generation);
            return None;
        }
        let is_same = self.cells.as_ref()?.matches(life);
        is_same.then(|| generation - self.generation)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Brent {
    seen: u64,
    mark: Option<Mark>,
}

impl Brent {
    /// How many boards it has been shown that were not repeats.
    #[inline]
    pub(crate) fn seen(&self) -> u64 {
        self.seen
    }

    /// The generation of the mark, or 0 before there is one.
    pub(crate) fn marked_at(&self) -> u64 {
        self.mark.as_ref().map_or(0, |mark| mark.generation)
    }

    /// Returns a multiple of the period if the board is the same as the mark. Otherwise, if a new
    /// mark is due, it makes one with `new_mark`. `generation` must rise from call to call.
    pub(crate) fn observe<G: Generation + ?Sized>(
        &mut self,
        life: &G,
        generation: u64,
        new_mark: fn(&G, u64) -> Mark,
    ) -> Option<u64> {
        if let Some(mark) = &mut self.mark
            && let Some(distance) = mark.compare(life, generation)
        {
            return Some(distance);
        }
        self.seen += 1;
        if self.seen.is_power_of_two() {
            // The comparison may have just copied this very board, and that copy is worth keeping.
            self.mark.take_if(|mark| mark.generation != generation);
            self.mark.get_or_insert_with(|| new_mark(life, generation));
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use life_core::{Engine, Rules};
    use life_naive::Naive;

    use super::*;

    #[test]
    fn a_board_is_copied_only_once_its_population_has_been_seen_before() {
        let mut life = Naive::empty(20, 1, Rules::CONWAY).unwrap();
        let mut brent = Brent::default();
        for x in 0..16 {
            life.set(x, 0, true);
            assert_eq!(brent.observe(&life, x as u64, Mark::uncopied), None);
            assert!(brent.mark.as_ref().unwrap().cells.is_none());
        }
        assert_eq!(brent.observe(&life, 20, Mark::uncopied), None);
        assert_eq!(brent.observe(&life, 27, Mark::uncopied), Some(7));
    }
}
