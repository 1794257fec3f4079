//! The edits and checkpoints of a history, and the budget that they share.
//!
//! ```text
//! entries:  | on the present board | made again in their generation | undone |
//!           0                   applied                         scheduled    len
//! ```

use alloc::vec::Vec;

use life_core::{Error, Generation, Rules};
use life_engines::{AnyEngine, EngineKind, Snapshot};

use super::edit::Edit;

/// The fewest generations between checkpoints. One costs about three steps of a dense board.
pub(super) const CHECKPOINT_INTERVAL: u64 = 128;

/// The most checkpoints that only serve to shorten a replay. More would barely help, and choosing one
/// to drop takes a look at them all.
const MOST_DROPPABLE: usize = 256;

/// A point in a history. Moments sort in the order in which they come.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Moment {
    /// How many of the record's edits have been made.
    edits: usize,
    generation: u64,
}

struct Entry {
    edit: Edit,
    /// The generation before the edit and after it. They differ only if the board was replaced.
    before: u64,
    after: u64,
    /// Whether it is undone together with the edit before it.
    joins_last: bool,
    /// The memory that it takes, with that of the checkpoint that a replaced board needs.
    bytes: usize,
}

struct Checkpoint {
    moment: Moment,
    rules: Rules,
    cells: Snapshot,
    /// Whether its board can be worked out from an earlier checkpoint.
    is_droppable: bool,
    bytes: usize,
}

impl Checkpoint {
    fn of(life: &AnyEngine, edits: usize, is_droppable: bool, budget: usize) -> Option<Self> {
        let cells = Snapshot::within(life, budget).ok()?;
        Some(Self {
            moment: Moment {
                edits,
                generation: life.generation(),
            },
            rules: life.rules(),
            // A `Vec` has room for up to twice its items.
            bytes: cells.memory_used() + 2 * size_of::<Self>(),
            cells,
            is_droppable,
        })
    }
}

pub(super) struct Record {
    budget: usize,
    entries: Vec<Entry>,
    entry_bytes: usize,
    /// In order of their moments. The first comes before every edit, so with no checkpoint no edit
    /// is kept either.
    checkpoints: Vec<Checkpoint>,
    /// How many of the entries have been made on the present board.
    applied: usize,
    /// The edits from `applied` up to here are made again in their generation. The rest were undone.
    scheduled: usize,
    /// The generation of the last attempt at a checkpoint, and how many to wait for the next.
    attempted: u64,
    wait: u64,
    /// The furthest generation that has been reached with the edits that are not undone.
    pub(super) latest: u64,
    /// How often the board has changed other than by stepping.
    pub(super) revision: u64,
    /// Whether an engine may be given a board of some size and population. With `None`, any may.
    pub(super) may_take: Option<MayTake>,
}

type MayTake = fn(EngineKind, (usize, usize), u64) -> bool;

/// Finding a moment.
impl Record {
    pub(super) fn moment(&self, generation: u64) -> Moment {
        let edits = self.applied;
        Moment { edits, generation }
    }

    pub(super) fn before_last_edit(&self) -> Option<Moment> {
        // Undo goes back to the first edit of the last group. If that edit was forgotten to save
        // memory, none is found, and the group cannot be undone.
        let starts_group = |&edit: &usize| !self.entries[edit].joins_last;
        let edits = (0..self.applied).rfind(starts_group)?;
        let generation = self.entries[edits].before;
        Some(Moment { edits, generation })
    }

    pub(super) fn after_next_edit(&self) -> Option<Moment> {
        let later = self.entries.get(self.applied + 1..)?;
        let joined = later.iter().take_while(|entry| entry.joins_last).count();
        Some(self.after(self.applied + joined))
    }

    fn after(&self, edit: usize) -> Moment {
        Moment {
            edits: edit + 1,
            generation: self.entries[edit].after,
        }
    }

    /// The generation of the next edit that is scheduled.
    pub(super) fn next_edit(&self) -> Option<u64> {
        (self.applied < self.scheduled).then(|| self.entries[self.applied].before)
    }

    /// The checkpoints that a seek can reach. It cannot go back past an edit that renumbered the
    /// generations, since a number would then name two boards, nor on past an edit that was undone.
    fn seekable(&self) -> &[Checkpoint] {
        let ahead = |checkpoint: &Checkpoint| checkpoint.moment.edits <= self.scheduled;
        let checkpoints = &self.checkpoints[..self.checkpoints.partition_point(ahead)];
        let renumbers = |checkpoint: &Checkpoint| {
            let edit = checkpoint.moment.edits.checked_sub(1);
            let entry = edit.map(|edit| &self.entries[edit]);
            !checkpoint.is_droppable && entry.is_some_and(|entry| entry.before != entry.after)
        };
        &checkpoints[checkpoints.iter().rposition(renumbers).unwrap_or(0)..]
    }

    pub(super) fn earliest(&self) -> Option<u64> {
        Some(self.seekable().first()?.moment.generation)
    }

    /// The last checkpoint up to `generation`, moved past any edits in its own generation.
    pub(super) fn checkpoint_for(&self, generation: u64) -> Option<Moment> {
        let moments = self.seekable().iter().map(|checkpoint| checkpoint.moment);
        let mut moment = (moments.rev()).find(|moment| moment.generation <= generation)?;
        let later = &self.entries[moment.edits..self.scheduled];
        moment.edits += later.partition_point(|entry| entry.before == moment.generation);
        Some(moment)
    }
}

/// Replay.
impl Record {
    /// The board at `moment`, which becomes the present, on an engine like `model`.
    pub(super) fn go_to(&mut self, moment: Moment, model: &AnyEngine) -> Result<AnyEngine, Error> {
        let life = self.replay(moment, model)?;
        if moment.edits > self.scheduled {
            // After an undo the board may have run on without the edit. Those checkpoints are now wrong.
            let (edits, generation) = (self.scheduled, self.entries[self.scheduled].before);
            let is_wrong = |at: Moment| at.edits == edits && at.generation > generation;
            (self.checkpoints).retain(|checkpoint| !is_wrong(checkpoint.moment));
            (self.scheduled, self.latest) = (moment.edits, moment.generation);
        }
        (self.applied, self.attempted) = (moment.edits, moment.generation);
        self.revision += 1;
        Ok(life)
    }

    pub(super) fn suspend_later_edits(&mut self, generation: u64) {
        (self.scheduled, self.latest) = (self.applied, generation);
    }

    fn replay(&self, to: Moment, model: &AnyEngine) -> Result<AnyEngine, Error> {
        let leads_there = |checkpoint: &&Checkpoint| {
            let Moment { edits, generation } = checkpoint.moment;
            checkpoint.moment <= to
                && (edits == to.edits || generation <= self.entries[edits].before)
        };
        let start = self.checkpoints.iter().rfind(leads_there);
        let start = start.ok_or_else(|| Error::unsupported("the history has no checkpoint"))?;
        let (width, height) = (start.cells.width(), start.cells.height());
        let model = self.engine_at(to).unwrap_or(model);
        let limit = self.may_take.zip(model.name().parse::<EngineKind>().ok());
        let mut life = match limit {
            Some(_) => AnyEngine::empty("auto", width, height, start.rules)?,
            None => model.empty_like(width, height, start.rules)?,
        };
        start.cells.write_to(&mut life)?;
        life.set_generation(start.moment.generation);
        for entry in &self.entries[start.moment.edits..to.edits] {
            life.advance(entry.before - life.generation());
            entry.edit.apply(&mut life)?;
        }
        life.advance(to.generation - life.generation());
        if let Some((may_take, kind)) = limit
            && may_take(kind, (life.width(), life.height()), life.population())
        {
            // With no memory for the move, the board stays on `auto`.
            let _ = life.set_engine(kind);
        }
        life.status().map(|()| life)
    }

    /// The engine that the board had at `moment`, if an edit between then and now changed it.
    fn engine_at(&self, moment: Moment) -> Option<&AnyEngine> {
        fn engines(entry: &Entry) -> Option<&[AnyEngine; 2]> {
            match &entry.edit {
                Edit::Replace(engines) => engines.as_deref(),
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
        while self.next_edit() == Some(life.generation()) {
            let edit = &self.entries[self.applied].edit;
            // A new size may be one that the engine is not allowed.
            let may_change_engine = matches!(edit, Edit::Resize(..)) && self.may_take.is_some();
            let made = if may_change_engine || matches!(edit, Edit::Replace(_)) {
                self.replay(self.after(self.applied), life)
                    .map(|next| *life = next)
            } else {
                edit.apply(life)
            };
            self.revision += 1;
            made.inspect_err(|_| self.suspend_later_edits(life.generation()))?;
            self.applied += 1;
        }
        self.latest = self.latest.max(life.generation());
        if life.generation().abs_diff(self.attempted) >= self.wait {
            self.add_checkpoint(life);
        }
        Ok(())
    }
}

/// Growing, within the budget.
impl Record {
    pub(super) fn new(life: &AnyEngine, budget: usize) -> Self {
        let mut record = Self {
            budget,
            entries: Vec::new(),
            entry_bytes: 0,
            checkpoints: Vec::new(),
            applied: 0,
            scheduled: 0,
            attempted: 0,
            wait: CHECKPOINT_INTERVAL,
            latest: life.generation(),
            revision: 0,
            may_take: None,
        };
        record.add_checkpoint(life);
        record
    }

    /// Forgets everything before the board `life`.
    pub(super) fn restart(&mut self, life: &AnyEngine) {
        (self.entries, self.checkpoints) = (Vec::new(), Vec::new());
        *self = Self {
            revision: self.revision,
            may_take: self.may_take,
            ..Self::new(life, self.budget)
        };
    }

    pub(super) fn has_budget(&self) -> bool {
        self.budget > 0
    }

    pub(super) fn bytes(&self) -> usize {
        let own =
            |&(index, checkpoint): &(usize, &Checkpoint)| index == 0 || checkpoint.is_droppable;
        let checkpoints = self.checkpoints.iter().enumerate().filter(own);
        self.entry_bytes + checkpoints.map(|(_, kept)| kept.bytes).sum::<usize>()
    }

    /// Adds an edit that was made in generation `before`, and gave the board `life`. If it cannot
    /// be kept, the record starts again from that board.
    pub(super) fn push(&mut self, edit: Edit, before: u64, joins_last: bool, life: &AnyEngine) {
        (self.revision, self.latest) = (self.revision + 1, life.generation());
        // Trying for a first checkpoint at every `set` would be far too slow.
        if !self.has_budget() || self.checkpoints.is_empty() && edit.works_in_place() {
            return;
        }
        if self.try_push(edit, before, joins_last, life).is_none() {
            self.restart(life);
        }
    }

    fn try_push(
        &mut self,
        edit: Edit,
        before: u64,
        joins_last: bool,
        life: &AnyEngine,
    ) -> Option<()> {
        let now = self.moment(before);
        let past = (self.checkpoints).partition_point(|checkpoint| checkpoint.moment <= now);
        self.checkpoints.truncate(past);
        let discarded = self.entries.drain(self.applied..).map(|entry| entry.bytes);
        self.entry_bytes -= discarded.sum::<usize>();

        let room = (self.budget - self.checkpoints.first()?.bytes).min(self.budget / 2);
        let mut bytes = edit.bytes() + 2 * size_of::<Entry>();
        if let Edit::Replace(_) = edit {
            let checkpoint = Checkpoint::of(life, self.applied + 1, false, self.budget)?;
            bytes += checkpoint.bytes;
            self.checkpoints.try_reserve(1).ok()?;
            self.checkpoints.push(checkpoint);
        }
        self.entries.try_reserve(1).ok()?;
        self.entries.push(Entry {
            edit,
            before,
            after: life.generation(),
            joins_last,
            bytes,
        });
        self.entry_bytes += bytes;
        self.applied += 1;
        if self.entry_bytes > room {
            // Forgetting edits takes a replay to make a new first checkpoint. Freeing a quarter of the
            // room at once keeps that from happening at every edit.
            self.forget_edits_beyond(room / 4 * 3, life)?;
        }
        self.entries.shrink_to(2 * self.entries.len());
        (self.applied, self.scheduled) = (self.entries.len(), self.entries.len());
        self.thin(life.generation());
        (self.bytes() <= self.budget).then_some(())
    }

    /// Forgets the oldest edits until the rest take `room`, or only the last is left.
    fn forget_edits_beyond(&mut self, room: usize, model: &AnyEngine) -> Option<()> {
        let mut forgotten = 0;
        while self.entry_bytes > room && forgotten + 1 < self.entries.len() {
            self.entry_bytes -= self.entries[forgotten].bytes;
            forgotten += 1;
        }
        if let Some(last) = forgotten.checked_sub(1) {
            let start = self.after(last);
            let first = Checkpoint::of(&self.replay(start, model).ok()?, 0, false, self.budget)?;
            self.entries.drain(..forgotten);
            self.checkpoints.retain(|later| later.moment > start);
            for later in &mut self.checkpoints {
                later.moment.edits -= forgotten;
            }
            self.checkpoints.insert(0, first);
        }
        Some(())
    }

    fn add_checkpoint(&mut self, life: &AnyEngine) {
        self.attempted = life.generation();
        if !self.has_budget() {
            return;
        }
        let now = self.moment(life.generation());
        let Err(place) = (self.checkpoints).binary_search_by_key(&now, |kept| kept.moment) else {
            return;
        };
        let made = Checkpoint::of(life, self.applied, place > 0, self.budget);
        match made.filter(|made| made.bytes <= self.budget) {
            Some(checkpoint) if self.checkpoints.try_reserve(1).is_ok() => {
                self.checkpoints.insert(place, checkpoint);
                self.thin(now.generation);
                self.wait = CHECKPOINT_INTERVAL;
            }
            _ => self.wait = self.wait.saturating_mul(2),
        }
    }

    /// Drops checkpoints until the record is within its budget. Dropping one leaves a gap between its
    /// neighbours, and the one chosen has the smallest gap in proportion to its distance from the
    /// present. So checkpoints stay close together near the present, and thin out further away.
    fn thin(&mut self, present: u64) {
        loop {
            let droppable =
                (0..self.checkpoints.len()).filter(|&at| self.checkpoints[at].is_droppable);
            if self.bytes() <= self.budget && droppable.clone().count() <= MOST_DROPPABLE {
                break;
            }
            let last = self.checkpoints.len() - 1;
            let generation = |at: usize| self.checkpoints[at.min(last)].moment.generation;
            let loss = |&at: &usize| {
                let gap = generation(at - 1).abs_diff(generation(at + 1));
                (u128::from(gap) << 32) / (u128::from(generation(at).abs_diff(present)) + 1)
            };
            match droppable.min_by_key(loss) {
                Some(at) => drop(self.checkpoints.remove(at)),
                None => break,
            }
        }
        self.checkpoints.shrink_to(2 * self.checkpoints.len());
    }
}
