//! Making an earlier board again, from the last copy before it and the edits since.
//!
//! A replay works on a board of its own, so it can be stopped, and the present board is never harmed.
//! It leaves a checkpoint each time that it has halved the way to its goal. The next step back then
//! has a short way to go, and stepping back through n generations or edits costs n log n in all.

use life_core::{Error, Generation};
use life_engines::{AnyEngine, EngineKind};

use super::checkpoints::{CHECKPOINT_INTERVAL, Kept, Moment};
use super::edit::Edit;
use super::record::{Entry, Record};

/// Advances a board by up to so many generations, and says whether the replay should go on.
pub(crate) type Stepper<'a> = &'a mut dyn FnMut(&mut AnyEngine, u64) -> Result<bool, Error>;

/// The stepper that never stops.
pub(super) fn all_the_way(life: &mut AnyEngine, generations: u64) -> Result<bool, Error> {
    life.advance(generations);
    life.status().map(|()| true)
}

pub(super) struct Replay {
    life: AnyEngine,
    /// The moment that `life` has reached, that of the last copy of it, and the goal.
    at: Moment,
    last_checkpoint: Moment,
    to: Moment,
}

impl Record {
    /// Makes `life` the board at `to`, unless it is stopped on the way, and says whether it did.
    pub(super) fn go_to(
        &mut self,
        to: Moment,
        life: &mut AnyEngine,
        step: Stepper<'_>,
    ) -> Result<bool, Error> {
        let stopped = self.stopped.take().filter(|replay| replay.to == to);
        let mut replay = stopped.map_or_else(|| self.start(to, life), Ok)?;
        if !self.run(&mut replay, step)? {
            self.stopped = Some(replay);
            return Ok(false);
        }
        *life = self.finish(replay, life);
        (self.applied, self.attempted) = (to.edits, to.generation);
        self.revision += 1;
        Ok(true)
    }

    /// The board at `to`, on an engine like `model`.
    pub(super) fn board_at(&mut self, to: Moment, model: &AnyEngine) -> Result<AnyEngine, Error> {
        let mut replay = self.start(to, model)?;
        self.run(&mut replay, &mut all_the_way)?;
        Ok(self.finish(replay, model))
    }

    /// The last board up to `moment` that is kept: a checkpoint, or one that replaced another.
    pub(super) fn last_kept(&self, moment: Moment) -> Option<(Moment, &Kept)> {
        let (at, board) = self.checkpoints.last_up_to(moment)?;
        let replacement = |edit: usize| match &self.entries[edit].edit {
            Edit::Replace(new) => Some((self.after(edit), &new.board)),
            _ => None,
        };
        let later = (at.edits..moment.edits).rev().find_map(replacement);
        later.or(Some((*at, board)))
    }

    fn start(&self, to: Moment, model: &AnyEngine) -> Result<Replay, Error> {
        let lacking = || Error::unsupported("the history has no checkpoint");
        let (at, board) = self.last_kept(to).ok_or_else(lacking)?;
        let model = self.engine_at(to).unwrap_or(model);
        let life = board.restore(self.engine_after_auto(model).is_none().then_some(model))?;
        let last_checkpoint = at;
        Ok(Replay {
            life,
            at,
            last_checkpoint,
            to,
        })
    }

    fn run(&mut self, replay: &mut Replay, step: Stepper<'_>) -> Result<bool, Error> {
        let Replay {
            life,
            at,
            last_checkpoint,
            to,
        } = replay;
        let mut may_go_on = true;
        while at != to && may_go_on {
            let half = last_checkpoint
                .distance(*to)
                .div_ceil(2)
                .max(CHECKPOINT_INTERVAL);
            let next = self.entries[..to.edits].get(at.edits);
            let gap = next.map_or(to.generation, |entry| entry.before) - at.generation;
            if let Some(entry) = next.filter(|_| gap == 0) {
                entry.edit.apply(life)?;
                at.edits += 1;
            } else {
                may_go_on = step(life, gap.min(half - last_checkpoint.distance(*at)))?;
                at.generation = life.generation();
            }
            if last_checkpoint.distance(*at) >= half {
                self.add_checkpoint(*at, life);
                *last_checkpoint = *at;
            }
        }
        Ok(at == to)
    }

    /// Hands a board that was made on `auto` to the chosen engine, if that may take it.
    fn finish(&self, Replay { mut life, to, .. }: Replay, model: &AnyEngine) -> AnyEngine {
        if let Some(kind) = self.engine_after_auto(self.engine_at(to).unwrap_or(model))
            && self.may_take.is_none_or(|may_take| {
                may_take(kind, (life.width(), life.height()), life.population())
            })
        {
            // With no memory for the move, the board stays on `auto`.
            let _ = life.set_engine(kind);
        }
        life
    }

    /// The engine to hand the board to, if the replay runs on `auto`. It never does for one of your own.
    fn engine_after_auto(&self, model: &AnyEngine) -> Option<EngineKind> {
        model.name().parse().ok().filter(|_| self.replays_on_auto)
    }

    /// The engine that the board had at `moment`, if an edit between then and now changed it.
    fn engine_at(&self, moment: Moment) -> Option<&AnyEngine> {
        fn engines(entry: &Entry) -> Option<&[AnyEngine; 2]> {
            match &entry.edit {
                Edit::Replace(new) => new.engines.as_ref(),
                _ => None,
            }
        }
        match self.entries.get(moment.edits..self.applied) {
            Some(back) => back.iter().find_map(engines).map(|[before, _]| before),
            None => {
                let mut on = self.entries[self.applied..moment.edits].iter().rev();
                on.find_map(engines).map(|[_, after]| after)
            }
        }
    }

    /// Follows an advance: makes the edits that are due, and a checkpoint if it is time. An edit
    /// that fails counts as undone.
    pub(super) fn after_advance(&mut self, life: &mut AnyEngine) -> Result<(), Error> {
        self.stopped = None;
        let generation = life.generation();
        while self.next_edit() == Some(generation) {
            let edit = &self.entries[self.applied].edit;
            // A new size may be one that the engine is not allowed.
            let may_change_engine = matches!(edit, Edit::Resize(..)) && self.may_take.is_some();
            let made = if may_change_engine || matches!(edit, Edit::Replace(_)) {
                (self.board_at(self.after(self.applied), life)).map(|next| *life = next)
            } else {
                edit.apply(life)
            };
            self.revision += 1;
            made.inspect_err(|_| self.take_back(generation))?;
            self.applied += 1;
        }
        self.latest = self.latest.max(generation);
        if self.has_budget() && generation.abs_diff(self.attempted) >= self.wait {
            self.add_checkpoint(self.moment(generation), life);
        }
        Ok(())
    }
}
