//! The copies of the board from which a replay starts.

use alloc::vec::Vec;

use life_core::{Error, Rules};
use life_engines::{AnyEngine, Snapshot};

/// The fewest generations and edits between checkpoints. One costs about three steps of a dense board.
pub(super) const CHECKPOINT_INTERVAL: u64 = 128;

/// More checkpoints would barely help, and choosing one to drop takes a look at them all.
const MOST_CHECKPOINTS: usize = 256;

/// A point in a history. Moments sort in the order in which they come.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Moment {
    /// How many of the record's edits have been made.
    pub(super) edits: usize,
    pub(super) generation: u64,
}

impl Moment {
    /// The generations and the edits between two moments, as a measure of the work of a replay.
    pub(super) fn distance(self, other: Self) -> u64 {
        let edits = self.edits.abs_diff(other.edits) as u64;
        edits.saturating_add(self.generation.abs_diff(other.generation))
    }
}

/// A board that is kept aside.
pub(super) struct Kept {
    rules: Rules,
    generation: u64,
    cells: Snapshot,
}

impl Kept {
    /// `None` if it would take more than `most_bytes`.
    pub(super) fn of(life: &AnyEngine, most_bytes: usize) -> Option<Self> {
        let kept = Self {
            rules: life.rules(),
            generation: life.generation(),
            cells: Snapshot::within(life, most_bytes).ok()?,
        };
        (kept.bytes() <= most_bytes).then_some(kept)
    }

    pub(super) fn bytes(&self) -> usize {
        // A `Vec` has room for up to twice its items.
        self.cells.memory_used() + 2 * size_of::<(Moment, Self)>()
    }

    /// The board on an engine like `model`, or with none on `auto`.
    pub(super) fn restore(&self, model: Option<&AnyEngine>) -> Result<AnyEngine, Error> {
        let (width, height) = (self.cells.width(), self.cells.height());
        let mut life = match model {
            Some(model) => model.empty_like(width, height, self.rules)?,
            None => AnyEngine::empty("auto", width, height, self.rules)?,
        };
        self.cells.write_to(&mut life)?;
        life.set_generation(self.generation);
        Ok(life)
    }
}

/// Boards in the order of their moments. The first comes before every edit, and is never thinned out.
#[derive(Default)]
pub(super) struct Checkpoints(Vec<(Moment, Kept)>);

impl Checkpoints {
    pub(super) fn first(&self) -> Option<&(Moment, Kept)> {
        self.0.first()
    }

    pub(super) fn last_up_to(&self, moment: Moment) -> Option<&(Moment, Kept)> {
        self.0[..self.count_up_to(moment)].last()
    }

    fn count_up_to(&self, moment: Moment) -> usize {
        self.0.partition_point(|&(at, _)| at <= moment)
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.iter().map(|(_, board)| board.bytes()).sum()
    }

    /// Keeps the board `life` at `moment`, or returns `None` if it takes more than `most_bytes`.
    pub(super) fn add(
        &mut self,
        moment: Moment,
        life: &AnyEngine,
        most_bytes: usize,
    ) -> Option<()> {
        if let Err(place) = self.0.binary_search_by_key(&moment, |&(at, _)| at) {
            let board = Kept::of(life, most_bytes)?;
            self.0.try_reserve(1).ok()?;
            self.0.insert(place, (moment, board));
        }
        Some(())
    }

    pub(super) fn drop_after(&mut self, moment: Moment) {
        self.0.truncate(self.count_up_to(moment));
    }

    /// Makes `board` at `start` the first checkpoint, and counts edits from there.
    pub(super) fn start_at(&mut self, start: Moment, board: Kept) {
        self.0.splice(..self.count_up_to(start), [(start, board)]);
        for (moment, _) in &mut self.0 {
            moment.edits -= start.edits;
        }
    }

    /// Drops checkpoints until they take at most `room`. Dropping one leaves a gap between its
    /// neighbours, and the one chosen has the smallest gap in proportion to its distance from the
    /// present. So checkpoints stay close together near the present, and thin out further away.
    pub(super) fn thin(&mut self, room: usize, present: Moment) {
        while self.bytes() > room || self.0.len() > MOST_CHECKPOINTS {
            let moment = |at: usize| self.0[at.min(self.0.len() - 1)].0;
            let loss = |&at: &usize| {
                let gap = moment(at - 1).distance(moment(at + 1));
                (u128::from(gap) << 32) / (u128::from(moment(at).distance(present)) + 1)
            };
            match (1..self.0.len()).min_by_key(loss) {
                Some(at) => drop(self.0.remove(at)),
                None => break,
            }
        }
        self.0.shrink_to(2 * self.0.len());
    }
}
