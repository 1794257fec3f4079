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
//! with a gun in a corner. So now and then a copy of the engine runs unwatched for a moment. If
//! the copy is much faster, the watch gives up, and the answer is unknown unless a later look
//! happens to find life on the edge.

use std::time::{Duration, Instant};

use life_core::{Boundary, Generation};
use life_engines::Snapshot;

use crate::board::Board;
use crate::life::Life;
use crate::signals::Stop;
use crate::stepping::monitor;

/// Where nobody chose the board's size, the watch never gives up within this many generations.
const SURE_GENERATIONS: u64 = 4096;

/// On any board, it takes at least this many looks and this much time before it gives up.
const SURE_LOOKS: u64 = 128;
const SURE_TIME: Duration = Duration::from_millis(250);

/// It gives up if the run would be this many times faster without it.
const WORST_SLOWDOWN: f64 = 2.0;

/// Comparing boards costs more than a look, so only one look in this many does it.
const LOOKS_PER_COMPARISON: u64 = 16;

/// A watched engine hands back to its monitor after this long.
const BRIEF: Duration = Duration::from_millis(20);

#[derive(Debug)]
pub(crate) struct EdgeWatch {
    /// On the plane a touch ends the run, and the watch never gives up.
    is_plane: bool,
    /// Under a rule with `B0`, cells appear from nowhere, so every generation needs a look.
    is_b0: bool,
    size_is_chosen: bool,
    touched: bool,
    gave_up: bool,
    /// The edge is known to be dead in every generation before this one.
    clear_before: u128,
    /// The run's first and last generations.
    span: (u64, u64),
    looks: u64,
    /// An earlier board, and its generation.
    earlier: Option<(Snapshot, u64)>,
    /// The generation and time at which the present measurement of speed began, and its length.
    timing: (u64, Instant, Duration),
    /// The time that has gone on anything but stepping.
    pub(crate) overhead: Duration,
    stop: Stop,
}

impl EdgeWatch {
    /// For a run of at most `steps`. Unless it `is_wanted`, it never looks and reports no touch.
    pub(crate) fn new(board: &Board, steps: u64, is_wanted: bool, stop: &Stop) -> Self {
        let is_on = is_wanted && board.rules.boundary() == Boundary::Dead;
        let first = board.generation;
        Self {
            is_plane: board.is_plane,
            is_b0: board.rules.next_state(false, 0),
            size_is_chosen: board.size_is_chosen,
            touched: false,
            gave_up: false,
            clear_before: if is_on { first.into() } else { u128::MAX },
            span: (first, first + steps),
            looks: 0,
            earlier: None,
            timing: (first, Instant::now(), SURE_TIME),
            overhead: Duration::ZERO,
            stop: stop.clone(),
        }
    }

    /// Whether life was on the edge in any generation up to `last`, or `None` if that is unknown.
    pub(crate) fn touched_by(&self, last: u64) -> Option<bool> {
        (self.touched || u128::from(last) < self.clear_before).then_some(self.touched)
    }

    /// Looks at the present generation, if that can tell anything new about those up to `last`.
    pub(crate) fn look(&mut self, life: &Life, last: u64) {
        if self.touched_by(last).is_some() {
            return;
        }
        let gap = life.bounding_box().map(|live| {
            let right = life.width() - live.columns().end;
            let bottom = life.height() - live.rows().end;
            live.left.min(live.top).min(right).min(bottom) as u128
        });
        self.touched = gap == Some(0);
        let now = u128::from(life.generation());
        if now <= self.clear_before {
            let gap = if self.is_b0 { Some(1) } else { gap };
            let earliest_touch = gap.map_or(u128::MAX, |gap| now + gap);
            self.clear_before = self.clear_before.max(earliest_touch);
        }
    }

    /// Starts the watch on a second run from the first generation, which ends at `last`.
    pub(crate) fn restart(&mut self, last: u64) {
        self.span.1 = last;
        self.timing = (self.span.0, Instant::now(), SURE_TIME);
    }

    /// How many of `wanted` generations may be taken before the next look.
    fn safe_steps(&mut self, life: &Life, wanted: u64) -> u64 {
        let now = life.generation();
        if self.touched || u128::from(now + wanted) <= self.clear_before {
            return wanted;
        }
        let start = Instant::now();
        self.look(life, now + wanted);
        self.looks += 1;
        if !self.touched && !self.gave_up && self.looks.is_multiple_of(LOOKS_PER_COMPARISON) {
            if self.has_repeated(life) {
                (self.clear_before, self.earlier) = (u128::MAX, None);
            } else {
                self.gave_up = !self.is_plane && self.costs_too_much(life);
            }
        }
        self.overhead += start.elapsed();
        match u64::try_from(self.clear_before.saturating_sub(now.into())) {
            // HashLife is fastest at powers of two.
            Ok(safe @ 1..) if safe < wanted && !self.touched && !self.gave_up => 1 << safe.ilog2(),
            _ => wanted,
        }
    }

    /// Brent's cycle detection: compares with one earlier board, which is replaced each time the
    /// number of looks doubles.
    fn has_repeated(&mut self, life: &Life) -> bool {
        // An engine in the middle of a long jump is looked at again in the same generation.
        if let Some((board, generation)) = &self.earlier
            && *generation < life.generation()
            && board.matches(life)
        {
            return true;
        }
        if self.looks.is_power_of_two() {
            // Without the memory for a copy, the watch goes on with none.
            self.earlier = None;
            self.earlier = Snapshot::of(life).ok().zip(Some(life.generation()));
        }
        false
    }

    /// Whether an unwatched copy of the engine is much faster than the watched run. The wait from
    /// one such measurement to the next grows fourfold.
    fn costs_too_much(&mut self, life: &Life) -> bool {
        let ((from, since, due), now) = (self.timing, life.generation());
        let (watched, time, left) = (now - from, since.elapsed(), self.span.1 - now);
        let is_early = now - self.span.0 < SURE_GENERATIONS && !self.size_is_chosen;
        if is_early || self.looks < SURE_LOOKS || time < due || left <= watched {
            return false;
        }
        let allowed = (time / 16).min(Duration::from_secs(5));
        let (mut copy, start) = (life.clone(), Instant::now());
        let go_on = |_| start.elapsed() < allowed && !self.stop.requested();
        let Ok(unwatched) = monitor(go_on).advance(&mut copy, left) else {
            return true;
        };
        let speed = |generations: u64, time: Duration| generations as f64 / time.as_secs_f64();
        let slowdown = speed(unwatched, start.elapsed()) / speed(watched, time);
        self.timing = (now, Instant::now(), 4 * time);
        slowdown > WORST_SLOWDOWN
    }

    /// `life`, as an engine that pauses wherever the watch needs a look.
    pub(crate) fn over<'a>(&'a mut self, life: &'a mut Life, only_for_edge: bool) -> Watched<'a> {
        Watched {
            edge: self,
            life,
            only_for_edge,
        }
    }

    /// On the plane, a board is the plane's answer only if life has kept off its edge.
    pub(crate) fn check_plane(&self, life: &Life, last: u64) -> anyhow::Result<()> {
        anyhow::ensure!(
            !self.is_plane || self.touched_by(last) == Some(false),
            "by generation {}, life may have reached the edge of the {} x {} board that stands for \
             the plane on the {} engine, so there is no answer to give",
            life.generation(),
            life.width(),
            life.height(),
            life.name(),
        );
        Ok(())
    }
}

/// An engine under an [`EdgeWatch`]. It skips its steps once they are of no more use, so read how
/// far it went from [`Life::generation`].
pub(crate) struct Watched<'a> {
    edge: &'a mut EdgeWatch,
    life: &'a mut Life,
    /// The board itself is not wanted, so the run ends when the watch does.
    only_for_edge: bool,
}

impl Watched<'_> {
    /// How many of `wanted` generations to take next, or `None` if the rest are of no more use.
    fn next_steps(&mut self, wanted: u64) -> Option<u64> {
        if wanted == 0 || self.edge.stop.requested() {
            return None;
        }
        let steps = self.edge.safe_steps(self.life, wanted);
        let edge = &self.edge;
        let watch_is_over = edge.gave_up || edge.touched_by(edge.span.1).is_some();
        let is_over = (edge.is_plane && edge.touched) || (self.only_for_edge && watch_is_over);
        (!is_over).then_some(steps)
    }
}

impl Generation for Watched<'_> {
    life_core::forward_generation!(reads, edits: self => *self.life);

    fn next_gen(&mut self) {
        self.advance(1);
    }

    fn advance(&mut self, mut generations: u64) {
        while let Some(steps) = self.next_steps(generations) {
            self.life.advance(steps);
            generations -= steps;
        }
    }

    fn advance_briefly(&mut self, generations: u64) -> Option<u64> {
        // An engine that cannot cut a run itself says so before any look is spent on it.
        self.life.advance_briefly(0)?;
        let (start, mut left) = (Instant::now(), generations);
        while let Some(steps) = self.next_steps(left) {
            left -= self.life.advance_briefly(steps)?;
            if start.elapsed() > BRIEF {
                return Some(generations - left);
            }
        }
        Some(generations)
    }
}
