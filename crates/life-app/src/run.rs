//! A board from its opening to its saving. The command, the page and the Python package all run on this.
//!
//! This file steps the board. `edge.rs` watches its edge, `open.rs` and `save.rs` deal with pattern
//! files, and `image.rs` draws it.

mod edge;
#[cfg(feature = "images")]
mod image;
#[cfg(feature = "files")]
mod open;
#[cfg(feature = "files")]
mod save;

use core::cell::RefCell;
use core::ops::ControlFlow;
use core::time::Duration;
use core::{fmt, mem};

use life_core::{Error, Generation, Monitor, Outcome, Rect};
use life_engines::{AnyEngine, PeriodSearch};
use web_time::Instant;

use self::edge::{EdgeWatch, Watched};
#[cfg(feature = "images")]
pub use self::image::{Gif, ImageOptions};
use crate::History;

/// A running board that steps in pieces, so that it can show progress and be stopped.
///
/// On request it also keeps a [history](Self::with_history), [watches the edge](Self::watch_edge) and
/// [finds the period](Self::watch_period). The feature `files` adds opening and saving, on a bounded board
/// or on the open plane, and `images` adds PNG and GIF.
///
/// Each long call takes a function `go_on`. It is told how far the call has got about ten times a
/// second, and stops it by returning `false`.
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
/// assert_eq!(run.settle(1000, |_| true)?, Some(1)); // the glider ends as a block in the corner
/// assert_eq!((run.touched_edge(), run.life().population()), (Some(true), 4));
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Debug)]
pub struct Run {
    history: History,
    /// Whether the board stands for the open plane, so that life must keep off its edge.
    is_plane: bool,
    #[cfg(feature = "files")]
    origin: open::Origin,
    edge: Option<EdgeWatch>,
    search: Option<PeriodSearch>,
    /// The history's revision when `edge` and `search` began. They know nothing of a later one.
    revision: u64,
    stepping_time: Duration,
}

impl Run {
    /// Runs `life` from its present generation, with no history.
    pub fn new(life: AnyEngine) -> Self {
        Self::with_history(life, 0)
    }

    /// As [`new`](Self::new), with a [`History`] that may take this much memory.
    pub fn with_history(life: AnyEngine, budget_bytes: usize) -> Self {
        Self {
            history: History::new(life, budget_bytes),
            is_plane: false,
            #[cfg(feature = "files")]
            origin: open::Origin::default(),
            edge: None,
            search: None,
            revision: 0,
            stepping_time: Duration::ZERO,
        }
    }

    /// A second run from the present generation, with no history.
    ///
    /// # Errors
    ///
    /// [`TooLarge`](life_core::ErrorKind::TooLarge) if memory runs out.
    pub fn try_clone(&self) -> Result<Self, Error> {
        let mut copy = Self::new(self.life().clone());
        copy.life().status()?;
        copy.is_plane = self.is_plane;
        #[cfg(feature = "files")]
        copy.origin.clone_from(&self.origin);
        if self.is_plane {
            copy.watch_edge();
        }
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
    pub fn edit(&mut self) -> &mut History {
        &mut self.history
    }

    /// Whether the board stands for the open plane.
    pub fn is_plane(&self) -> bool {
        self.is_plane
    }

    /// The part of the board that is shown and saved: all of it, or on the plane the live cells.
    pub fn shown(&self) -> Rect {
        let life = self.life();
        if self.is_plane {
            life.bounding_box().unwrap_or(Rect::new(0..0, 0..0))
        } else {
            Rect::new(0..life.width(), 0..life.height())
        }
    }

    /// The time that the engine has spent stepping, without watching or drawing.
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
        let watch = || EdgeWatch::new(self.history.life(), self.is_plane);
        self.edge.get_or_insert_with(watch);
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
        self.revision == self.history.revision()
    }

    fn restart_watches_after_a_change(&mut self) {
        if !self.is_up_to_date() {
            self.revision = self.history.revision();
            self.search = self.search.take().map(|_| PeriodSearch::new());
            self.edge =
                (self.edge.take()).map(|_| EdgeWatch::new(self.history.life(), self.is_plane));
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
    /// if life reaches the edge of the board that stands for it.
    pub fn advance(
        &mut self,
        generations: u64,
        mut go_on: impl FnMut(u64) -> bool,
    ) -> Result<u64, Error> {
        let (mut done, mut is_stopped) = (0, false);
        while done < generations && !is_stopped {
            self.restart_watches_after_a_change();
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
            done += stepped?;

            self.restart_watches_after_a_change();
            let life = self.history.life();
            if let Some(edge) = &mut self.edge {
                edge.take_a_last_look(life, life.generation());
            }
            if let Some(search) = &mut self.search {
                search.observe(life, life.generation())?;
            }
        }
        Ok(done)
    }

    /// Goes back or on to a generation, as [`History::seek`] does, and says whether it got there. If it
    /// was stopped on the way, call it again to go on.
    ///
    /// # Errors
    ///
    /// As [`History::seek_checkpoint`] and [`advance`](Self::advance).
    pub fn seek(&mut self, generation: u64, go_on: impl FnMut(u64) -> bool) -> Result<bool, Error> {
        self.history.seek_checkpoint(generation)?;
        self.advance(generation.saturating_sub(self.life().generation()), go_on)?;
        Ok(self.life().generation() == generation)
    }

    /// Runs to the first generation whose board recurs, as [`settle`](life_core::settle) does, and
    /// returns the period. `None` if it was stopped, or no repeat showed within `limit` generations.
    /// The history starts again from the board that it leaves.
    ///
    /// # Errors
    ///
    /// As [`advance`](Self::advance). The search keeps up to four clones of the engine.
    pub fn settle(
        &mut self,
        limit: u64,
        go_on: impl FnMut(u64) -> bool,
    ) -> Result<Option<u64>, Error> {
        self.restart_watches_after_a_change();
        let (edge, start) = (RefCell::new(self.edge.as_mut()), Instant::now());
        // The search has to own the engine, so an empty one holds its place meanwhile.
        let stand_in = AnyEngine::empty("naive", 0, 0, self.history.life().rules())?;
        let life = mem::replace(self.history.life_mut(), stand_in);
        let now = life.generation();
        let mut watched = Watched::new(life, now, limit, &edge);
        let outcome = monitor(go_on).settle(&mut watched, limit);
        *self.history.life_mut() = watched.life;
        self.history.forget();
        self.stepping_time += start.elapsed();
        self.search = self.search.take().map(|_| PeriodSearch::new());

        let period = match outcome? {
            Outcome::Settled { period, .. } => Some(period),
            _ => None,
        };
        if let Some(edge) = &mut self.edge {
            let life = self.history.life();
            edge.take_a_last_look(life, life.generation());
            edge.repeats_every(period);
        }
        Ok(period)
    }
}

/// Such as `64 x 48 B3/S23 dead`, or `B3/S23 plane`.
impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (life, rules) = (self.life(), self.life().rules());
        if self.is_plane {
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
