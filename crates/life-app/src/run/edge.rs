//! Finds out whether life ever touches the edge of the board, which is its outermost cells.
//!
//! A touch may leave no trace, so the last board does not tell, and looking at every generation
//! would ruin a fast engine. But life spreads by at most one cell a generation. If it is `gap`
//! cells from the edge, the engine can go `gap` generations unseen:
//!
//! ```text
//! until the run ends:
//!     gap = the distance from the bounding box to the edge
//!     if gap is 0: touched
//!     if the board is one that was seen before: it repeats, so it never touches
//!     advance by gap generations
//! ```
//!
//! That takes a few dozen looks for a spaceship, however far it has to go, and for an oscillator
//! beside the edge. It is slow only if life stays near the edge and the board does not repeat, as
//! with a gun in a corner. So the watch gives up after a fixed number of looks, and the answer is then
//! unknown unless life is on the edge when a call ends.
//!
//! Which generations are looked at depends on the boards alone, so every engine and every machine
//! gives the same answer.

use alloc::format;
use core::cell::RefCell;
use core::time::Duration;

use life_core::{Boundary, Error, Generation};
use life_engines::{AnyEngine, PeriodSearch};
use web_time::Instant;

/// The watch gives up after this many looks beyond the first, except on the plane.
const MOST_LOOKS: u64 = 4096;

/// Comparing boards costs more than a look, so only one look in this many does it.
const LOOKS_PER_COMPARISON: u64 = 16;

#[derive(Debug)]
pub(super) struct EdgeWatch {
    /// The size of the board, if it stands for the plane. There a touch is an error, and the watch
    /// never gives up.
    plane: Option<(usize, usize)>,
    /// Under a rule with `B0`, cells appear from nowhere, so every generation needs a look.
    is_b0: bool,
    /// The generation in which life was found on the edge.
    touched_at: Option<u64>,
    /// The edge is known to be dead in every generation before this one.
    clear_before: u128,
    /// `None` once the answer is known for good, or the watch has given up.
    next_look: Option<u64>,
    looks: u64,
    repeats: PeriodSearch,
    /// The period, if the run has been left at the start of a cycle.
    period: u64,
}

impl EdgeWatch {
    pub(super) fn new(life: &AnyEngine, is_plane: bool) -> Self {
        let mut watch = Self {
            plane: is_plane.then(|| (life.width(), life.height())),
            is_b0: life.rules().next_state(false, 0),
            touched_at: None,
            clear_before: u128::MAX,
            next_look: None,
            looks: 0,
            repeats: PeriodSearch::new(),
            period: 1,
        };
        if life.rules().boundary() == Boundary::Dead {
            watch.look(life, life.generation());
        }
        watch
    }

    /// An edit that is made again on the way may turn the plane into a bounded board.
    pub(super) fn is_for_plane(&self, life: &impl Generation) -> bool {
        self.plane == Some((life.width(), life.height()))
    }

    /// Whether life was on the edge in any generation up to `now`, or `None` if that is unknown.
    pub(super) fn touched_by(&self, now: u64) -> Option<bool> {
        let last = u128::from(now) + u128::from(self.period - 1);
        match self.touched_at {
            Some(at) if u128::from(at) <= last => Some(true),
            _ => (last < self.clear_before).then_some(false),
        }
    }

    /// Whether the edge was dead in every generation before `now`, so that it has changed no cell yet.
    pub(super) fn was_clear_before(&self, now: u64) -> bool {
        u128::from(now) <= self.clear_before
    }

    /// Makes the answer cover the whole of a cycle that starts at the present board.
    pub(super) fn repeats_every(&mut self, period: Option<u64>) {
        self.period = period.unwrap_or(1);
    }

    /// A watch that has given up may still find life on the edge at the end.
    pub(super) fn take_a_last_look(&mut self, life: &impl Generation, now: u64) {
        if self.touched_by(now).is_none() && gap(life) == Some(0) {
            self.touched_at = Some(now);
        }
    }

    fn look(&mut self, life: &impl Generation, now: u64) {
        self.looks += 1;
        let safe_steps = match gap(life) {
            Some(0) => {
                (self.touched_at, self.clear_before, self.next_look) =
                    (Some(now), now.into(), None);
                return;
            }
            _ if self.looks.is_multiple_of(LOOKS_PER_COMPARISON)
                && self.has_repeated(life, now) =>
            {
                None
            }
            _ if self.is_b0 => Some(1),
            gap => gap,
        };
        self.clear_before =
            safe_steps.map_or(u128::MAX, |steps| u128::from(now) + u128::from(steps));
        // HashLife is fastest at powers of two.
        let next_look = safe_steps.and_then(|steps| now.checked_add(1 << steps.ilog2()));
        self.next_look = next_look.filter(|_| self.plane.is_some() || self.looks <= MOST_LOOKS);
        if self.next_look.is_none() {
            // This frees its copies of the board.
            self.repeats = PeriodSearch::new();
        }
    }

    fn has_repeated(&mut self, life: &impl Generation, now: u64) -> bool {
        self.repeats.observe(life, now).is_ok() && self.repeats.has_repeated()
    }
}

/// How many cells lie between life and the nearest edge, or `None` if nothing lives.
fn gap(life: &impl Generation) -> Option<u64> {
    let live = life.bounding_box()?;
    let right = life.width() - live.columns().end;
    let bottom = life.height() - live.rows().end;
    Some(live.left.min(live.top).min(right).min(bottom) as u64)
}

/// An engine that pauses wherever the watch needs a look.
///
/// A search for a repeat steps clones of it. They share the watch, and whichever first reaches a
/// generation that needs a look takes it.
#[derive(Clone)]
pub(super) struct Watched<'a, 'w, G> {
    pub(super) life: G,
    generation: u64,
    /// The last generation of the call. A clone may run further, where a touch does not matter.
    last: u64,
    watch: &'a RefCell<Option<&'w mut EdgeWatch>>,
    time_looking: Duration,
}

impl<'a, 'w, G: Generation> Watched<'a, 'w, G> {
    pub(super) fn new(
        life: G,
        generation: u64,
        steps: u64,
        watch: &'a RefCell<Option<&'w mut EdgeWatch>>,
    ) -> Self {
        let (last, time_looking) = (generation.saturating_add(steps), Duration::ZERO);
        Self {
            life,
            generation,
            last,
            watch,
            time_looking,
        }
    }

    pub(super) fn time_looking(&self) -> Duration {
        self.time_looking
    }

    /// How many of `wanted` generations may be taken before the next look.
    fn until_look(&self, wanted: u64) -> u64 {
        let next_look = self
            .watch
            .borrow()
            .as_ref()
            .and_then(|watch| watch.next_look);
        next_look.map_or(wanted, |next| wanted.min(next - self.generation))
    }

    fn stepped(&mut self, generations: u64) {
        let is_past_the_last = self.generation.checked_add(generations).is_none();
        self.generation = self.generation.saturating_add(generations);
        let Some(watch) = &mut *self.watch.borrow_mut() else {
            return;
        };
        if is_past_the_last && watch.clear_before != u128::MAX {
            // The generation number has stopped, so it no longer tells how far life may have spread.
            (watch.clear_before, watch.next_look) = (0, None);
        } else if watch.next_look == Some(self.generation) {
            let start = Instant::now();
            watch.look(&self.life, self.generation);
            self.time_looking += start.elapsed();
        }
    }

    /// The generation in which life left the part of the plane that the board holds, if it has.
    fn left_the_plane_at(&self) -> Option<u64> {
        let watch = self.watch.borrow();
        let touched_at = watch
            .as_ref()
            .filter(|watch| watch.is_for_plane(self))?
            .touched_at;
        touched_at.filter(|&at| at <= self.last)
    }
}

impl<G: Generation> Generation for Watched<'_, '_, G> {
    life_core::forward_generation!(cells, edits: self => self.life);

    fn next_gen(&mut self) {
        if self.left_the_plane_at().is_none() {
            self.life.next_gen();
            self.stepped(1);
        }
    }

    fn advance(&mut self, mut generations: u64) {
        while generations > 0 && self.status().is_ok() {
            let steps = self.until_look(generations);
            self.life.advance(steps);
            self.stepped(steps);
            generations -= steps;
        }
    }

    fn advance_briefly(&mut self, generations: u64) -> Option<u64> {
        if self.left_the_plane_at().is_some() {
            return Some(0);
        }
        let done = self.life.advance_briefly(self.until_look(generations))?;
        self.stepped(done);
        Some(done)
    }

    fn status(&self) -> Result<(), Error> {
        self.life.status()?;
        self.left_the_plane_at().map_or(Ok(()), |at| {
            let (width, height) = (self.width(), self.height());
            Err(Error::unsupported(format!(
                "in generation {at}, life reached the edge of the {width} x {height} board that stands \
                 for the plane, so it cannot be run further"
            )))
        })
    }
}
