//! The edits of a history, and the budget that they share with its checkpoints.
//!
//! ```text
//! entries:  | on the present board | made again in their generation |
//!           0                   applied                             len
//! ```
//!
//! A new edit takes the place of those that lay ahead, and holds on to them. Undoing it swaps them
//! back, and redoing it swaps them out again.

use alloc::vec::Vec;
use core::mem;

use life_engines::{AnyEngine, EngineKind};

use super::checkpoints::{CHECKPOINT_INTERVAL, Checkpoints, Kept, Moment};
use super::edit::Edit;
use super::replay::Replay;

pub(super) struct Entry {
    pub(super) edit: Edit,
    /// The generation before the edit and after it. They differ only if the board was replaced.
    pub(super) before: u64,
    after: u64,
    /// Whether it is undone together with the edit before it.
    joins_last: bool,
    /// The edits that lay ahead when it was made.
    displaced: Vec<Entry>,
    /// The memory that it takes, with those edits.
    bytes: usize,
}

/// Displaced edits may hold others in turn, too deep to drop by recursion.
impl Drop for Entry {
    fn drop(&mut self) {
        while let Some(mut entry) = self.displaced.pop() {
            self.displaced.append(&mut entry.displaced);
        }
    }
}

fn bytes_of(entries: &[Entry]) -> usize {
    entries.iter().map(|entry| entry.bytes).sum()
}

/// Whether an engine may be given a board of some size and population.
pub(super) type MayTake = fn(EngineKind, (usize, usize), u64) -> bool;

#[derive(Default)]
pub(super) struct Record {
    budget: usize,
    pub(super) entries: Vec<Entry>,
    /// How many of the entries have been made on the present board.
    pub(super) applied: usize,
    /// For each undo, the edits that it took off the end of `entries`, and how many it left.
    undone: Vec<(Vec<Entry>, usize)>,
    entry_bytes: usize,
    /// With none, no edit is kept either.
    pub(super) checkpoints: Checkpoints,
    /// The generation of the last attempt at a checkpoint, and how many to wait for the next.
    pub(super) attempted: u64,
    pub(super) wait: u64,
    /// A replay that was stopped, and can go on.
    pub(super) stopped: Option<Replay>,
    /// The furthest generation that has been reached with the edits that are not undone.
    pub(super) latest: u64,
    /// How often the board has changed other than by stepping.
    pub(super) revision: u64,
    /// Whether a replay runs on `auto`, and then hands its board over if the engine may take it.
    pub(super) replays_on_auto: bool,
    pub(super) may_take: Option<MayTake>,
}

/// Finding a moment.
impl Record {
    pub(super) fn moment(&self, generation: u64) -> Moment {
        let edits = self.applied;
        Moment { edits, generation }
    }

    pub(super) fn after(&self, edit: usize) -> Moment {
        let (edits, generation) = (edit + 1, self.entries[edit].after);
        Moment { edits, generation }
    }

    pub(super) fn before_last_edit(&self) -> Option<Moment> {
        // Undo goes back to the first edit of the last group. If that edit was forgotten to save
        // memory, none is found, and the group cannot be undone.
        let edits = (0..self.applied).rfind(|&edit| !self.entries[edit].joins_last)?;
        let generation = self.entries[edits].before;
        Some(Moment { edits, generation })
    }

    /// Where the last undo took its edits from, unless a seek has gone back over other edits since.
    pub(super) fn before_undone_edit(&self) -> Option<Moment> {
        let (undone, edits) = self.undone.last()?;
        let (edits, generation) = (*edits, undone[0].before);
        (edits <= self.applied).then_some(Moment { edits, generation })
    }

    pub(super) fn after_next_edit(&self) -> Option<Moment> {
        let later = self.entries.get(self.applied + 1..)?;
        let joined = later.iter().take_while(|entry| entry.joins_last).count();
        Some(self.after(self.applied + joined))
    }

    /// The generation of the next edit that lies ahead.
    pub(super) fn next_edit(&self) -> Option<u64> {
        Some(self.entries.get(self.applied)?.before)
    }

    /// A seek cannot go back past an edit that renumbered the generations, since a number would then
    /// name two boards.
    pub(super) fn earliest(&self) -> Option<Moment> {
        let renumbering = (self.entries.iter()).rposition(|entry| entry.before != entry.after);
        let first = self.checkpoints.first()?.0;
        Some(renumbering.map_or(first, |edit| self.after(edit)))
    }

    /// The moment after all the edits of a generation, which must not be before the earliest.
    pub(super) fn end_of(&self, generation: u64) -> Moment {
        let first = self.earliest().map_or(0, |earliest| earliest.edits);
        let edits =
            first + self.entries[first..].partition_point(|entry| entry.before <= generation);
        Moment { edits, generation }
    }
}

/// Changing what lies ahead of the present board, which is in `generation`.
impl Record {
    /// Counts the next edit and all after it as undone.
    pub(super) fn take_back(&mut self, generation: u64) {
        let mut undone = self.entries.split_off(self.applied);
        let displaced = mem::take(&mut undone[0].displaced);
        undone[0].bytes -= bytes_of(&displaced);
        self.undone.push((undone, self.applied));
        self.set_future(displaced, generation);
    }

    /// The reverse of [`take_back`](Self::take_back).
    pub(super) fn put_back(&mut self, generation: u64) {
        if let Some((undone, _)) = self.undone.pop() {
            self.displace(undone, generation);
        }
    }

    fn displace(&mut self, mut next: Vec<Entry>, generation: u64) {
        next[0].displaced = self.entries.split_off(self.applied);
        next[0].bytes += bytes_of(&next[0].displaced);
        self.set_future(next, generation);
    }

    fn set_future(&mut self, next: Vec<Entry>, generation: u64) {
        self.checkpoints.drop_after(self.moment(generation));
        self.latest = next.last().map_or(generation, |entry| entry.after);
        self.entries.extend(next);
        self.entries.shrink_to(2 * self.entries.len());
        self.stopped = None;
    }
}

/// Growing, within the budget.
impl Record {
    pub(super) fn new(life: &AnyEngine, budget: usize) -> Self {
        let mut record = Self::default();
        (record.budget, record.latest) = (budget, life.generation());
        record.add_checkpoint(record.moment(life.generation()), life);
        record
    }

    /// Forgets everything before the board `life`.
    pub(super) fn restart(&mut self, life: &AnyEngine) {
        // The old boards are freed before a new one is kept.
        let Self {
            budget,
            revision,
            replays_on_auto,
            may_take,
            ..
        } = mem::take(self);
        *self = Self {
            revision,
            replays_on_auto,
            may_take,
            ..Self::new(life, budget)
        };
    }

    pub(super) fn has_budget(&self) -> bool {
        self.budget > 0
    }

    pub(super) fn bytes(&self) -> usize {
        self.entry_bytes + self.checkpoints.bytes()
    }

    /// A copy of the board, if the budget holds it.
    pub(super) fn keep(&self, life: &AnyEngine) -> Option<Kept> {
        self.has_budget().then(|| Kept::of(life, self.budget))?
    }

    /// Adds an edit that was made in generation `before`, and gave the board `life`. If there is none,
    /// or it cannot be kept, the record starts again from that board.
    pub(super) fn push(
        &mut self,
        edit: Option<Edit>,
        before: u64,
        joins_last: bool,
        life: &AnyEngine,
    ) {
        (self.revision, self.latest) = (self.revision + 1, life.generation());
        // Trying for a first checkpoint at every `set` would be far too slow.
        let is_small = edit.as_ref().is_some_and(Edit::works_in_place);
        if !self.has_budget() || self.checkpoints.first().is_none() && is_small {
            return;
        }
        let entry = edit.map(|edit| Entry {
            // A `Vec` has room for up to twice its items, and an undone edit has one to itself.
            bytes: edit.bytes() + 2 * size_of::<(Entry, Vec<Entry>, usize)>(),
            edit,
            before,
            after: life.generation(),
            joins_last,
            displaced: Vec::new(),
        });
        if entry.and_then(|entry| self.try_push(entry, life)).is_none() {
            self.restart(life);
        }
    }

    fn try_push(&mut self, entry: Entry, life: &AnyEngine) -> Option<()> {
        let room = (self.budget - self.checkpoints.first()?.1.bytes()).min(self.budget / 2);
        for (undone, _) in mem::take(&mut self.undone) {
            self.entry_bytes -= bytes_of(&undone);
        }
        self.entries.try_reserve(1).ok()?;
        self.entry_bytes += entry.bytes;
        let before = entry.before;
        self.displace(Vec::from([entry]), before);
        self.applied += 1;
        if self.entry_bytes > room {
            // Forgetting edits takes a replay to make a new first checkpoint. Freeing a quarter of the
            // room at once keeps that from happening at every edit.
            self.forget_edits_beyond(room / 4 * 3, life)?;
        }
        self.thin(self.moment(life.generation()));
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
            let first = self.board_at(start, model).ok()?;
            self.checkpoints.start_at(start, self.keep(&first)?);
            self.entries.drain(..forgotten);
            self.entries.shrink_to(2 * self.entries.len());
            self.applied -= forgotten;
        }
        Some(())
    }

    pub(super) fn add_checkpoint(&mut self, moment: Moment, life: &AnyEngine) {
        let is_added =
            self.has_budget() && self.checkpoints.add(moment, life, self.budget).is_some();
        self.thin(moment);
        self.attempted = moment.generation;
        // After a failure, the next attempt comes twice as late.
        let longer = self.wait.saturating_mul(if is_added { 0 } else { 2 });
        self.wait = longer.max(CHECKPOINT_INTERVAL);
    }

    fn thin(&mut self, present: Moment) {
        let room = self.budget.saturating_sub(self.entry_bytes);
        self.checkpoints.thin(room, present);
    }
}
