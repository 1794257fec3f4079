//! A board from its opening to its saving. The command, the page and the Python package all run on this.
//!
//! This file steps the board. `edge.rs` watches its edge, `plane.rs` guards the answer on the open plane,
//! `open.rs` and `save.rs` deal with pattern files, and `image.rs` draws it.

mod edge;
#[cfg(feature = "images")]
mod image;
#[cfg(feature = "files")]
mod open;
mod plane;
#[cfg(feature = "files")]
mod save;

use core::cell::RefCell;
use core::ops::ControlFlow;
use core::time::Duration;
use core::{fmt, mem};

use life_census::{Identity, Space, identify};
use life_core::{Error, Generation, Monitor, Outcome, Rect};
use life_engines::{AnyEngine, PeriodSearch};
use web_time::Instant;

use self::edge::{EdgeWatch, Watched};
#[cfg(feature = "images")]
pub use self::image::{Gif, ImageOptions};
use self::plane::Plane;
use crate::History;
use crate::history::Stepper;

/// A running board that steps in pieces, so that it can show progress and be stopped.
///
/// On request it also keeps a [history](Self::with_history), [watches the edge](Self::watch_edge) and
/// [finds the period](Self::watch_period). The feature `files` adds opening and saving, on a bounded board
/// or on the open plane, and `images` adds PNG and GIF.
///
/// Each long call takes a function `go_on`, tells it how far it has got, and stops if that returns
/// `false`. Stepping asks at least ten times a second, and a stop is no error: the run can go on later.
///
/// ```
/// use life_app::Run;
/// use life_engines::{AnyEngine, Generation, Rules};
///
/// let mut life = AnyEngine::empty("auto", 20, 20, Rules::CONWAY)?;
/// life.write_window(8, 8, &".O.\n..O\nOOO".parse()?);
/// let mut run = Run::new(life);
/// run.watch_edge();
///
/// run.advance(8, |_| true)?;
/// assert_eq!(run.touched_edge(), Some(false));
/// assert_eq!(run.settle(Some(1000), |_| true)?, Some(1)); // the glider ends as a block in the corner
/// assert_eq!((run.touched_edge(), run.life().population()), (Some(true), 4));
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Debug)]
pub struct Run {
    history: History,
    plane: Option<Plane>,
    #[cfg(feature = "files")]
    origin: open::Origin,
    /// Whether the edge is watched on a bounded board too.
    watches_edge: bool,
    edge: Option<EdgeWatch>,
    search: Option<PeriodSearch>,
    /// The history's revision and its count of advances, as `edge` and `search` last saw them. If
    /// either has moved on, the board was changed behind their backs.
    seen: (u64, u64),
    stepping_time: Duration,
}

impl Run {
    /// Runs `life` from its present generation, with no history.
    pub fn new(life: AnyEngine) -> Self {
        Self {
            history: History::new(life, 0),
            plane: None,
            #[cfg(feature = "files")]
            origin: open::Origin::default(),
            watches_edge: false,
            edge: None,
            search: None,
            seen: (0, 0),
            stepping_time: Duration::ZERO,
        }
    }

    /// The same run with a new [`History`], which starts now and may take this much memory.
    #[must_use]
    pub fn with_history(mut self, budget_bytes: usize) -> Self {
        self.restart_watches_after_a_change();
        Self {
            history: History::new(self.history.into_engine(), budget_bytes),
            seen: (0, 0),
            ..self
        }
    }

    /// A second run from the present generation, with no history.
    ///
    /// # Errors
    ///
    /// [`TooLarge`](life_core::ErrorKind::TooLarge) if memory runs out, and on the plane as [`advance`](Self::advance).
    pub fn try_clone(&self) -> Result<Self, Error> {
        self.check_plane()?;
        let mut copy = Self::new(self.life().clone());
        copy.life().status()?;
        copy.plane = self.plane;
        #[cfg(feature = "files")]
        copy.origin.clone_from(&self.origin);
        copy.restart_edge_watch();
        Ok(copy)
    }

    /// The engine, to read the board, its rules and its generation.
    pub fn life(&self) -> &AnyEngine {
        self.history.life()
    }

    /// Ends the run, and keeps its engine.
    pub fn into_engine(self) -> AnyEngine {
        self.history.into_engine()
    }

    /// The history, to ask what can be undone.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// The history, through which the board is edited and edits are undone. After any change to the
    /// board, the watches on the edge and the period start again.
    ///
    /// To step or seek, call the run and not the history, or the watches miss those generations. On the
    /// plane that leaves the run with no answer, as does a torus or a rule with `B0`. At another size
    /// it is a bounded board, and back at its own it is the plane again.
    pub fn edit(&mut self) -> &mut History {
        &mut self.history
    }

    /// The part of the board that is shown and saved: all of it, or on the plane the live cells.
    pub fn shown(&self) -> Rect {
        let life = self.life();
        if self.is_plane() {
            life.bounding_box().unwrap_or(Rect::new(0..0, 0..0))
        } else {
            Rect::new(0..life.width(), 0..life.height())
        }
    }

    /// The time that the engine has spent stepping, without watching or drawing. All of a
    /// [`settle`](Self::settle) counts.
    pub fn stepping_time(&self) -> Duration {
        self.stepping_time
    }
}

/// What the run finds out on the way.
impl Run {
    /// From now on, notices if life touches the edge: if one of the outermost cells is alive in any
    /// generation. A run on the plane always does.
    pub fn watch_edge(&mut self) {
        self.restart_watches_after_a_change();
        self.watches_edge = true;
        if self.edge.is_none() {
            self.restart_edge_watch();
        }
    }

    /// Whether life has touched the edge, which it never does on a torus. `None` if the edge is not
    /// watched, or the board was changed since the last step, or life stayed so near the edge that the
    /// watch gave up after 4,096 looks.
    pub fn touched_edge(&self) -> Option<bool> {
        let edge = self.edge.as_ref().filter(|_| self.is_up_to_date())?;
        edge.touched_by(self.life().generation())
    }

    /// From now on, looks for a repeat at the end of each [`advance`](Self::advance).
    pub fn watch_period(&mut self) {
        self.search.get_or_insert_default();
    }

    /// The exact period, once the board has been seen to repeat: 1 if it is still or empty. That is
    /// some calls after it has settled.
    pub fn period(&self) -> Option<u64> {
        self.search
            .as_ref()
            .filter(|_| self.is_up_to_date())?
            .period()
    }

    fn is_up_to_date(&self) -> bool {
        self.seen == (self.history.revision(), self.history.advances())
    }

    fn restart_watches_after_a_change(&mut self) {
        if self.is_up_to_date() {
            return;
        }
        if let Some(plane) = &mut self.plane {
            plane.may_have_touched_edge |= self.seen.1 != self.history.advances();
        }
        self.seen = (self.history.revision(), self.history.advances());
        self.restart_search();
        self.restart_edge_watch();
    }

    fn restart_edge_watch(&mut self) {
        let is_wanted = self.watches_edge || self.is_plane();
        self.edge = is_wanted.then(|| EdgeWatch::new(self.life(), self.is_plane()));
    }

    fn restart_search(&mut self) {
        self.search = self.search.take().map(|_| PeriodSearch::new());
    }

    /// Takes in the generations that were just run under the watch on the edge. If they ended at the
    /// start of a cycle of known `period`, the watch answers for all of that cycle.
    fn after_watched_steps(&mut self, period: Option<u64>) {
        self.seen.1 = self.history.advances();
        let life = self.history.life();
        if let Some(edge) = &mut self.edge {
            edge.repeats_every(period);
            edge.take_a_last_look(life, life.generation());
            if let Some(plane) = self.plane.as_mut().filter(|_| edge.is_for_plane(life)) {
                plane.may_have_touched_edge |= !edge.was_clear_before(life.generation());
            }
        }
    }
}

/// Stepping.
impl Run {
    /// Takes this many steps unless it is stopped, and returns how many it took.
    ///
    /// # Errors
    ///
    /// Any from [`Generation::status`]. On the plane, [`Unsupported`](life_core::ErrorKind::Unsupported)
    /// if life reaches the edge of the board that stands for it. The board is then still exact, in that
    /// generation, and can be saved.
    pub fn advance(
        &mut self,
        generations: u64,
        mut go_on: impl FnMut(u64) -> bool,
    ) -> Result<u64, Error> {
        let (mut done, mut is_stopped) = (0, false);
        while done < generations && !is_stopped {
            self.restart_watches_after_a_change();
            self.check_plane()?;
            // A piece ends wherever an edit is made again, or the search for the period has to look.
            let now = self.life().generation();
            let next_stop = self.search.as_ref().and_then(PeriodSearch::next_stop);
            let end = self.history.next_edit().into_iter().chain(next_stop).min();
            let piece = end
                .map_or(u64::MAX, |end| (end - now).max(1))
                .min(generations - done);

            let (edge, start) = (RefCell::new(self.edge.as_mut()), Instant::now());
            let mut watched = Watched::new(&mut self.history, now, piece, &edge);
            let report = |more| {
                is_stopped = !go_on(done + more);
                !is_stopped
            };
            let stepped = monitor(report).advance(&mut watched, piece);
            self.stepping_time += start.elapsed().saturating_sub(watched.time_looking());
            self.after_watched_steps(None);
            done += stepped?;

            self.restart_watches_after_a_change();
            let life = self.history.life();
            if let Some(search) = &mut self.search {
                search.observe(life, life.generation())?;
            }
        }
        Ok(done)
    }

    /// Goes back or on to a generation, as [`History::seek`] does, and says whether it got there. If it
    /// was stopped on the way, call it again to go on. Until it has replayed the generations that
    /// the run has been through before, the board stays as it is.
    ///
    /// # Errors
    ///
    /// As [`History::seek`] and [`advance`](Self::advance).
    pub fn seek(
        &mut self,
        generation: u64,
        mut go_on: impl FnMut(u64) -> bool,
    ) -> Result<bool, Error> {
        if self.replay(&mut go_on, |history, step| {
            history.replay_towards(generation, step)
        })? {
            self.advance(generation - self.life().generation(), go_on)?;
        }
        Ok(self.life().generation() == generation)
    }

    /// As [`History::undo`], but it can be stopped. It then returns `false`, and the board stays as
    /// it is. Call it again to go on.
    ///
    /// # Errors
    ///
    /// As that method.
    pub fn undo(&mut self, go_on: impl FnMut(u64) -> bool) -> Result<bool, Error> {
        self.replay(go_on, History::undo_with)
    }

    /// As [`History::redo`], and it can be stopped as [`undo`](Self::undo) can, except within a group.
    ///
    /// # Errors
    ///
    /// As that method.
    pub fn redo(&mut self, go_on: impl FnMut(u64) -> bool) -> Result<bool, Error> {
        self.replay(go_on, History::redo_with)
    }

    fn replay(
        &mut self,
        mut go_on: impl FnMut(u64) -> bool,
        travel: impl FnOnce(&mut History, Stepper<'_>) -> Result<bool, Error>,
    ) -> Result<bool, Error> {
        let (mut done, mut may_go_on) = (0_u64, true);
        travel(&mut self.history, &mut |life, generations| {
            let report = |more| {
                may_go_on = go_on(done.saturating_add(more));
                may_go_on
            };
            let more = monitor(report).advance(life, generations)?;
            done = done.saturating_add(more);
            Ok(may_go_on)
        })
    }

    /// As [`advance`](Self::advance), and calls `visit` at the start, after `every` so many generations,
    /// and at the end. That is how to follow the population over time.
    ///
    /// # Errors
    ///
    /// As [`advance`](Self::advance), and the first from `visit`.
    pub fn advance_visiting<E: From<Error>>(
        &mut self,
        generations: u64,
        every: u64,
        mut go_on: impl FnMut(u64) -> bool,
        mut visit: impl FnMut(&AnyEngine) -> Result<(), E>,
    ) -> Result<u64, E> {
        let mut done = 0;
        visit(self.life())?;
        while done < generations && go_on(done) {
            let piece = every.clamp(1, generations - done);
            let taken = self.advance(piece, |more| go_on(done + more))?;
            if taken > 0 {
                visit(self.life())?;
            }
            done += taken;
        }
        Ok(done)
    }

    /// Runs until the board has settled, and returns the period. `None` if it was stopped, or had not
    /// settled within `limit` generations. If the board has moved on, the history starts again from there.
    ///
    /// A bounded board has settled in the first generation that recurs, as in [`life_core::settle`]. It
    /// always does in the end, so it needs no limit. The plane has settled once it holds only objects that
    /// never meet, as in [`identify`], which has a limit of its own. The period is then that of their
    /// shapes, though spaceships have moved.
    ///
    /// # Errors
    ///
    /// As [`advance`](Self::advance) and [`identify`]. The search keeps up to four clones of the engine.
    pub fn settle(
        &mut self,
        limit: Option<u64>,
        go_on: impl FnMut(u64) -> bool,
    ) -> Result<Option<u64>, Error> {
        self.restart_watches_after_a_change();
        self.check_plane()?;
        let (now, start, is_plane) = (self.life().generation(), Instant::now(), self.is_plane());
        let most = u64::MAX - now;
        let period = if is_plane {
            // The search's own limit must not pass the last generation either.
            let limit = limit
                .or((most < 1 << 20).then_some(most))
                .map(|limit| limit.min(most));
            let rules = self.life().rules();
            identify(self.history.life_mut(), rules, Space::Plane, limit, go_on)
                .map(|found| found.period_of_objects())
        } else {
            self.find_repeat(limit.unwrap_or(u64::MAX).min(most), go_on)
        };
        self.stepping_time += start.elapsed();
        if self.life().generation() != now || now == u64::MAX {
            self.history.forget();
            self.restart_search();
        }
        if is_plane {
            // That search has kept life off the edge by itself.
            self.restart_edge_watch();
        }
        let found = period.as_ref().ok().copied().flatten();
        self.after_watched_steps(found.filter(|_| !is_plane));
        period
    }

    fn find_repeat(
        &mut self,
        limit: u64,
        go_on: impl FnMut(u64) -> bool,
    ) -> Result<Option<u64>, Error> {
        let edge = RefCell::new(self.edge.as_mut());
        // The search has to own the engine, so an empty one holds its place meanwhile.
        let stand_in = AnyEngine::empty("naive", 0, 0, self.history.life().rules())?;
        let life = mem::replace(self.history.life_mut(), stand_in);
        let now = life.generation();
        let mut watched = Watched::new(life, now, limit, &edge);
        let outcome = monitor(go_on).settle(&mut watched, limit);
        *self.history.life_mut() = watched.life;
        Ok(match outcome? {
            Outcome::Settled { period, .. } => Some(period),
            _ => None,
        })
    }

    /// What the present board is, as [`identify`] tells it. The run itself does not move.
    ///
    /// # Errors
    ///
    /// As [`identify`], and if the board is no longer the plane's answer.
    pub fn identify(
        &self,
        limit: Option<u64>,
        go_on: impl FnMut(u64) -> bool,
    ) -> Result<Identity, Error> {
        self.check_plane()?;
        let space = if self.is_plane() {
            Space::Plane
        } else {
            Space::Bounded
        };
        identify(
            &mut self.life().clone(),
            self.life().rules(),
            space,
            limit,
            go_on,
        )
    }
}

/// Such as `64 x 48 B3/S23 dead`, or `B3/S23 plane`.
impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (life, rules) = (self.life(), self.life().rules());
        if self.is_plane() {
            return write!(f, "{rules} plane");
        }
        write!(
            f,
            "{} x {} {rules} {}",
            life.width(),
            life.height(),
            rules.boundary()
        )
    }
}

fn monitor<'a>(mut go_on: impl FnMut(u64) -> bool + 'a) -> Monitor<'a> {
    let start = Instant::now();
    let report = move |done| {
        if go_on(done) {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    };
    Monitor::new(move || start.elapsed(), report)
}
