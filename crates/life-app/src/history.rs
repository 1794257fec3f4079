//! Going back, by checkpoints and replay.
//!
//! Life cannot be run backwards, but it always runs forwards the same way. So the past is kept as a
//! list of edits (`record.rs`) and a few copies of the board (`checkpoints.rs`), and any earlier
//! board is made again from the copy before it (`replay.rs`).

mod checkpoints;
mod edit;
mod record;
mod replay;

use alloc::boxed::Box;
use core::{fmt, mem};

use life_core::{Boundary, Error, ErrorKind, Generation, Grid, PasteMode, Quadtree, Rules};
use life_engines::{AnyEngine, EngineKind};

use self::checkpoints::{CHECKPOINT_INTERVAL, Moment};
use self::edit::{Edit, Replacement};
use self::record::Record;
pub(crate) use self::replay::Stepper;
use self::replay::all_the_way;

/// A running board that can undo its edits and go back to an earlier generation.
///
/// It is a [`Generation`] itself, so step, edit and draw it as you would any engine. To find when
/// it will settle, give [`settle`](life_core::settle) a clone of its [engine](Self::life).
///
/// ```
/// use life_app::History;
/// use life_engines::{AnyEngine, Generation, Grid, Rules};
///
/// let soup = Grid::soup(64, 64, 1)?;
/// let mut life = History::new(AnyEngine::from_grid("auto", &soup, Rules::CONWAY)?, 1 << 20);
/// life.advance(100);
/// life.write_window(0, 0, &Grid::new(64, 64)?);
/// life.advance(50);
///
/// assert!(life.undo()?);
/// assert!(life.generation() == 100 && life.population() > 0);
/// life.seek(0)?;
/// assert_eq!(life.to_grid()?, soup);
/// # Ok::<(), life_core::Error>(())
/// ```
///
/// # Edits and time
///
/// An edit belongs to the generation in which it was made.
///
/// - [`undo`](Self::undo) returns to the board just before the last edit, and
///   [`redo`](Self::redo) to the board just after it.
/// - [`seek`](Self::seek) winds through the run as through a film. Edits that it goes back over
///   are made again when the board next reaches their generation.
/// - A new edit takes the place of those that lay ahead of it. Undoing it brings them back.
///
/// # Memory
///
/// Edits and checkpoints together stay within the budget. A checkpoint is a
/// [`Snapshot`](life_engines::Snapshot), and the one being made is extra. As the budget fills,
/// older checkpoints are thinned out, which makes a long way back slower to reach. Only when edits
/// fill half of it is the oldest past forgotten. If the budget does not hold one checkpoint, the
/// board still runs, with no way back.
///
/// Going back makes a new engine, [like the one before](AnyEngine::empty_like). Once the engine has
/// been [changed](Self::set_engine), the replay itself runs on `auto`, since the new engine might
/// take years over what the old one did in a moment.
pub struct History {
    life: AnyEngine,
    record: Record,
    /// The groups that have begun and not ended.
    open_groups: usize,
    /// Whether the next edit is undone together with the last.
    joins_last: bool,
    /// How many times the board has been advanced, by any number of generations.
    advances: u64,
}

impl History {
    /// Starts a history at the present board of `life`, within a budget of memory.
    pub fn new(life: AnyEngine, budget_bytes: usize) -> Self {
        Self {
            record: Record::new(&life, budget_bytes),
            life,
            open_groups: 0,
            joins_last: false,
            advances: 0,
        }
    }

    /// The engine, for its name and rules, or to clone it.
    pub fn life(&self) -> &AnyEngine {
        &self.life
    }

    /// Ends the history, and keeps its engine.
    pub fn into_engine(self) -> AnyEngine {
        self.life
    }

    /// Forgets the past and the future, so that nothing is left to undo, redo or seek.
    pub fn forget(&mut self) {
        self.record.restart(&self.life);
        (self.open_groups, self.joins_last) = (0, false);
    }

    /// Says which boards each engine may be given, by their size and population. An earlier board is
    /// then made again on `auto`, and stays there if the engine that had it may not take it.
    pub fn limit_engines(&mut self, may_take: fn(EngineKind, (usize, usize), u64) -> bool) {
        (self.record.may_take, self.record.replays_on_auto) = (Some(may_take), true);
    }

    /// The generation number.
    pub fn generation(&self) -> u64 {
        self.life.generation()
    }

    /// Renumbers the present generation. No cell changes, and the past is forgotten.
    pub fn set_generation(&mut self, generation: u64) {
        self.life.set_generation(generation);
        self.record.revision += 1;
        self.forget();
    }

    /// The bytes of the budget that are in use.
    pub fn memory_used(&self) -> usize {
        self.record.bytes()
    }

    /// As [`AnyEngine::set_memory_cap`]. That memory is beside the history's own budget.
    pub fn set_memory_cap(&mut self, bytes: usize) {
        self.life.set_memory_cap(bytes);
    }

    /// Hands the board to another engine. No cell changes, so this is not an edit.
    ///
    /// # Errors
    ///
    /// As [`AnyEngine::set_engine`].
    pub fn set_engine(&mut self, kind: EngineKind) -> Result<(), Error> {
        let before = self.life.name();
        self.life.set_engine(kind)?;
        self.record.replays_on_auto |= before != kind.name();
        Ok(())
    }
}

#[cfg(feature = "run")]
impl History {
    /// A number that changes whenever the board does, other than by stepping.
    pub(crate) fn revision(&self) -> u64 {
        self.record.revision
    }

    /// A number that changes whenever the board is stepped.
    pub(crate) fn advances(&self) -> u64 {
        self.advances
    }

    /// Call [`forget`](Self::forget) after changing it.
    pub(crate) fn life_mut(&mut self) -> &mut AnyEngine {
        &mut self.life
    }
}

/// Edits, beside those of [`Generation`]. After an error the board is as it was.
impl History {
    /// As [`life_core::stamp`], with the board's own boundary.
    ///
    /// # Errors
    ///
    /// As that function.
    pub fn stamp(
        &mut self,
        left: i64,
        top: i64,
        pattern: &Grid,
        mode: PasteMode,
    ) -> Result<(), Error> {
        let boundary = self.life.rules().boundary();
        self.edit(Edit::stamp(left, top, pattern, mode, boundary)?)
    }

    /// As [`AnyEngine::resize`]. Undoing it brings back any cells that were dropped.
    ///
    /// # Errors
    ///
    /// As that method.
    pub fn resize(
        &mut self,
        width: usize,
        height: usize,
        left: i64,
        top: i64,
    ) -> Result<(), Error> {
        self.edit(Edit::Resize((width, height), (left, top)))
    }

    /// As [`AnyEngine::set_rules`].
    ///
    /// # Errors
    ///
    /// As that method.
    pub fn set_rules(&mut self, rules: Rules) -> Result<(), Error> {
        self.edit(Edit::Rules(rules))
    }

    /// Goes on with another board, such as a file that was opened or an empty one.
    ///
    /// If the new board has a different generation number, [`seek`](Self::seek) cannot go back
    /// past it, though [`undo`](Self::undo) can. If the budget does not hold both boards, the past
    /// is forgotten. If it is on another type of engine, going back returns to the old one.
    pub fn replace(&mut self, life: AnyEngine) {
        let old = mem::replace(&mut self.life, life);
        let model = |life: &AnyEngine| life.empty_like(0, 0, life.rules()).ok();
        let engines = (old.name() != self.life.name())
            .then(|| Some([model(&old)?, model(&self.life)?]))
            .flatten();
        self.remember_board(engines, old.generation());
    }

    /// Makes the edits from here to [`end_group`](Self::end_group) one step to undo, as a stroke
    /// of the pen should be. The board may run in between, and groups may be nested.
    pub fn begin_group(&mut self) {
        self.open_groups += 1;
    }

    /// Ends the last group that began, if there is one.
    pub fn end_group(&mut self) {
        self.open_groups = self.open_groups.saturating_sub(1);
        self.joins_last &= self.open_groups > 0;
    }

    fn edit(&mut self, edit: Edit) -> Result<(), Error> {
        if edit.changes_nothing(&self.life) {
            return self.status();
        }
        let applied = edit.apply(&mut self.life);
        match applied {
            Ok(()) => self.remember(Some(edit), self.generation()),
            // The cells may be half changed, so put them back if that can be done.
            Err(_) if edit.works_in_place() => drop(self.go_to(self.now(), &mut all_the_way)),
            Err(_) => {}
        }
        applied
    }

    fn remember_board(&mut self, engines: Option<[AnyEngine; 2]>, generation: u64) {
        let board = self.record.keep(&self.life);
        let edit = board.map(|board| Edit::Replace(Box::new(Replacement { board, engines })));
        self.remember(edit, generation);
    }

    fn remember(&mut self, edit: Option<Edit>, generation: u64) {
        (self.record).push(edit, generation, self.joins_last, &self.life);
        self.joins_last = self.open_groups > 0;
    }
}

/// Going back and forth.
impl History {
    /// Whether there is an edit to [`undo`](Self::undo).
    pub fn can_undo(&self) -> bool {
        self.record.before_last_edit().is_some()
    }

    /// Whether there is an edit to [`redo`](Self::redo).
    pub fn can_redo(&self) -> bool {
        self.record.before_undone_edit().is_some() || self.next_edit().is_some()
    }

    /// Returns to the board and the generation just before the last edit, and says whether there was one.
    ///
    /// # Errors
    ///
    /// [`TooLarge`](ErrorKind::TooLarge) if memory runs out, or the engine's refusal of the rules
    /// that the board had then. The board stays as it is.
    pub fn undo(&mut self) -> Result<bool, Error> {
        self.undo_with(&mut all_the_way)
    }

    /// Goes to the board and the generation just after the next edit, and says whether there was one.
    ///
    /// # Errors
    ///
    /// As [`undo`](Self::undo).
    pub fn redo(&mut self) -> Result<bool, Error> {
        self.redo_with(&mut all_the_way)
    }

    /// The first generation that [`seek`](Self::seek) can reach.
    pub fn earliest(&self) -> u64 {
        self.record.earliest().unwrap_or(self.now()).generation
    }

    /// The furthest generation that the run has reached, which is the other end of a timeline.
    /// After a new edit, an undo or a redo, it is that of the last edit ahead, or else the present one.
    pub fn latest(&self) -> u64 {
        self.record.latest
    }

    /// The generation of the next edit that running on will make again, after a seek back over it.
    pub fn next_edit(&self) -> Option<u64> {
        self.record.next_edit()
    }

    /// Goes back or on to a generation, with the edits that were made in it. To step back, seek
    /// the [`generation`](Self::generation) less one.
    ///
    /// # Errors
    ///
    /// [`Unsupported`](ErrorKind::Unsupported) for a generation before the
    /// [`earliest`](Self::earliest), and as [`undo`](Self::undo).
    pub fn seek(&mut self, generation: u64) -> Result<(), Error> {
        self.replay_towards(generation, &mut all_the_way)?;
        // Checkpoints crowd towards the goal, so that the next steps back are short.
        while self.generation() < generation {
            let distance = generation - self.generation();
            let piece = if distance > CHECKPOINT_INTERVAL {
                distance / 2
            } else {
                distance
            };
            self.run(piece)?;
        }
        Ok(())
    }

    /// The quick half of [`seek`](Self::seek): goes to the last checkpoint up to `generation`,
    /// unless the present board is nearer. Advance the rest of the way yourself, a piece in each
    /// frame or under a [`Monitor`](life_core::Monitor), and a long seek will not freeze your app.
    ///
    /// # Errors
    ///
    /// As [`seek`](Self::seek).
    pub fn seek_checkpoint(&mut self, generation: u64) -> Result<(), Error> {
        self.check_is_reachable(generation)?;
        let kept = self.record.last_kept(self.record.end_of(generation));
        match kept.map(|(moment, _)| self.record.end_of(moment.generation)) {
            Some(moment) if generation < self.generation() || moment > self.now() => {
                self.go_to(moment, &mut all_the_way).map(drop)
            }
            _ => Ok(()),
        }
    }
}

/// The same in forms that can be stopped. Each says whether it has done its work.
impl History {
    pub(crate) fn undo_with(&mut self, step: Stepper<'_>) -> Result<bool, Error> {
        let Some(moment) = self.record.before_last_edit() else {
            return Ok(false);
        };
        let has_arrived = self.go_to(moment, step)?;
        if has_arrived {
            self.record.take_back(moment.generation);
        }
        Ok(has_arrived)
    }

    pub(crate) fn redo_with(&mut self, step: Stepper<'_>) -> Result<bool, Error> {
        let Some(before) = self.record.before_undone_edit() else {
            let next = self.record.after_next_edit();
            return next.map_or(Ok(false), |next| self.go_to(next, step));
        };
        if before != self.now() && !self.go_to(before, step)? {
            return Ok(false);
        }
        self.record.put_back(before.generation);
        let after = self.record.after_next_edit().unwrap_or(before);
        (self.go_to(after, &mut all_the_way))
            .inspect_err(|_| self.record.take_back(before.generation))
    }

    /// Goes as near to `generation` as the run has been before, unless that is only a few steps on.
    pub(crate) fn replay_towards(
        &mut self,
        generation: u64,
        step: Stepper<'_>,
    ) -> Result<bool, Error> {
        self.check_is_reachable(generation)?;
        let goal = generation.min(self.latest());
        match goal.checked_sub(self.generation()) {
            Some(0..=CHECKPOINT_INTERVAL) => Ok(true),
            _ => self.go_to(self.record.end_of(goal), step),
        }
    }

    fn check_is_reachable(&self, generation: u64) -> Result<(), Error> {
        let earliest = self.earliest();
        if generation >= earliest {
            return Ok(());
        }
        let message = alloc::format!(
            "cannot go back to generation {generation}: the history starts at {earliest}"
        );
        Err(Error::new(ErrorKind::Unsupported, message))
    }

    fn now(&self) -> Moment {
        self.record.moment(self.generation())
    }

    fn go_to(&mut self, moment: Moment, step: Stepper<'_>) -> Result<bool, Error> {
        self.joins_last = false;
        self.record.go_to(moment, &mut self.life, step)
    }

    /// How many of these generations can be run before an edit that lies ahead.
    fn until_edit(&self, generations: u64) -> u64 {
        let next = self.next_edit();
        next.map_or(generations, |next| {
            generations.min(next - self.generation())
        })
    }

    fn after_advance(&mut self, before: u64, generations: u64) -> Result<(), Error> {
        self.advances += 1;
        // The generation number stops at its largest, and then no longer tells boards apart.
        if before.checked_add(generations).is_none() {
            self.record.restart(&self.life);
        }
        self.record.after_advance(&mut self.life)
    }

    /// Advances all the way, and returns the error of an edit that could not be made again.
    fn run(&mut self, mut generations: u64) -> Result<(), Error> {
        let mut result = Ok(());
        while generations > 0 {
            let piece = self.until_edit(generations);
            let before = self.generation();
            self.life.advance(piece);
            result = result.and(self.after_advance(before, piece));
            generations -= piece;
        }
        result.and(self.status())
    }
}

/// Each edit is one step to undo. One that fails leaves the board as it was.
impl Generation for History {
    life_core::forward_generation!(reads: self => self.life);

    fn set(&mut self, x: usize, y: usize, alive: bool) {
        let _ = self.edit(Edit::Cell(x, y, alive));
    }

    fn write_window(&mut self, left: i64, top: i64, from: &Grid) {
        // An edit holds a copy of the window, which is of no use without the memory to keep it.
        let edit = || Edit::stamp(left, top, from, PasteMode::Replace, Boundary::Dead).ok();
        match self.record.has_budget().then(edit).flatten() {
            Some(edit) => drop(self.edit(edit)),
            None => {
                self.life.write_window(left, top, from);
                self.remember_board(None, self.generation());
            }
        }
    }

    fn add_quadtree(&mut self, tree: &Quadtree) -> Result<(), Error> {
        let added = self.life.add_quadtree(tree);
        match added {
            Ok(()) => self.remember_board(None, self.generation()),
            Err(_) => drop(self.go_to(self.now(), &mut all_the_way)),
        }
        added
    }

    fn next_gen(&mut self) {
        self.advance(1);
    }

    fn advance(&mut self, generations: u64) {
        let _ = self.run(generations);
    }

    fn advance_briefly(&mut self, generations: u64) -> Option<u64> {
        let before = self.generation();
        let done = self.life.advance_briefly(self.until_edit(generations))?;
        let _ = self.after_advance(before, done);
        Some(done)
    }
}

impl fmt::Debug for History {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("History")
            .field("life", &self.life)
            .field("earliest", &self.earliest())
            .field("memory_used", &self.memory_used())
            .finish_non_exhaustive()
    }
}
