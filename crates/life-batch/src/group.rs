//! Boards that step together: 512 bit-sliced ones, or a single one in an ordinary engine.
//!
//! The rest of the crate works on groups and lanes, and need not know which kind it has.

mod sliced;
mod step;

use life_bitpacked::BitPacked;
use life_core::{Boundary, Engine, Error, Generation, Grid, Rules};
use life_kernel::circuit::Choice;
use life_kernel::{Tuning, can_allocate};

use self::sliced::Sliced;
use crate::lanes::{LANES, Lanes};
use crate::out_of_memory;
use crate::packed::Packed;

/// The most cells in a bit-sliced board. A group of larger boards does not fit in the L2 cache,
/// while one such board does, and has enough cells to fill the vectors by itself.
const MOST_SLICED_CELLS: usize = 1 << 15;

/// What all the groups of a batch have in common.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) cells: usize,
    /// The boards in a group: [`LANES`] or 1.
    pub(crate) lanes: usize,
    pub(crate) tuning: Tuning,
    pub(crate) rules: Rules,
    circuit: Choice,
}

impl Plan {
    /// The best plan for `count` boards.
    pub(crate) fn new(
        width: usize,
        height: usize,
        count: u64,
        rules: Rules,
    ) -> Result<Self, Error> {
        let cells = width.checked_mul(height);
        let cells = cells.ok_or_else(|| Error::too_large(width, height))?;
        // A bit-sliced step costs the same however few lanes are in use. The larger the board, the
        // less an ordinary engine wastes on it, so the more lanes it takes to beat one.
        let enough_boards = (cells / 64).min(LANES / 2) as u64;
        let is_sliced = cells <= MOST_SLICED_CELLS && count >= enough_boards;
        let tuning = Tuning::current();
        Ok(Self {
            width,
            height,
            cells,
            lanes: if is_sliced { LANES } else { 1 },
            tuning,
            rules,
            circuit: Choice::new(rules, tuning.level),
        })
    }

    /// The number of words in a [`Packed`] board.
    pub(crate) fn board_words(&self) -> usize {
        self.cells.div_ceil(64)
    }

    /// The time that a group takes for a generation, in cell updates, overheads included.
    pub(crate) fn step_cost(&self) -> u64 {
        ((self.cells * self.lanes) as u64).saturating_add(32 << 10)
    }

    /// Checks for room for `groups` groups before any is made. See [`can_allocate`].
    pub(crate) fn check_memory(&self, groups: usize) -> Result<(), Error> {
        let each = self.cells * self.lanes / 8 + size_of::<Group>();
        match groups.checked_mul(each) {
            // Asking costs more than making a small batch.
            Some(bytes) if bytes < 1 << 26 || can_allocate(bytes) => Ok(()),
            _ => Err(out_of_memory()),
        }
    }

    fn wraps(&self) -> bool {
        self.rules.boundary() == Boundary::Wrap
    }
}

/// A board in each lane. The lanes that nobody uses are stepped too, and may hold anything.
#[derive(Clone, Debug)]
#[allow(
    clippy::large_enum_variant,
    reason = "a `Box` aborts if memory runs out"
)]
pub(crate) enum Group {
    Sliced(Sliced),
    Single(BitPacked),
}

impl Group {
    /// Boards with no live cell.
    pub(crate) fn new(plan: &Plan) -> Result<Self, Error> {
        match plan.lanes {
            1 => BitPacked::empty(plan.width, plan.height, plan.rules).map(Self::Single),
            _ => Sliced::new(plan).map(Self::Sliced),
        }
    }

    pub(crate) fn advance(&mut self, plan: &Plan, generations: u64) {
        match self {
            Self::Sliced(boards) => boards.advance(plan, generations),
            Self::Single(board) => board.advance(generations),
        }
    }

    /// Replaces the boards in `lanes` by those in the same lanes of `from`.
    pub(crate) fn write(&mut self, plan: &Plan, lanes: Lanes, from: &Packed) -> Result<(), Error> {
        match self {
            _ if lanes.is_empty() => {}
            Self::Sliced(boards) => boards.write(plan, lanes, from),
            Self::Single(board) => board.write_window(0, 0, &from.to_grid(plan, 0)?),
        }
        Ok(())
    }

    /// Copies every lane to `into`.
    pub(crate) fn read(&self, plan: &Plan, into: &mut Packed) -> Result<(), Error> {
        match self {
            Self::Sliced(boards) => boards.read(plan, into),
            Self::Single(board) => {
                into.clear();
                into.add_grid(0, &board.to_grid()?);
            }
        }
        Ok(())
    }

    pub(crate) fn to_grid(&self, plan: &Plan, lane: usize) -> Result<Grid, Error> {
        match self {
            Self::Sliced(boards) => boards.to_grid(plan, lane),
            Self::Single(board) => board.to_grid(),
        }
    }

    pub(crate) fn set_grid(&mut self, plan: &Plan, lane: usize, grid: &Grid) -> Result<(), Error> {
        match self {
            Self::Sliced(boards) => boards.set_grid(plan, lane, grid),
            Self::Single(board) => {
                board.write_window(0, 0, grid);
                board.status()?;
            }
        }
        Ok(())
    }

    /// Writes the population count of each of the first lanes to `counts`.
    pub(crate) fn count(&self, plan: &Plan, counts: &mut [u64]) -> Result<(), Error> {
        match self {
            Self::Sliced(boards) => boards.count(plan, counts),
            Self::Single(board) => {
                counts.fill(board.population());
                board.status()?;
            }
        }
        Ok(())
    }

    /// Replaces the boards in `lanes` by those in the same lanes of `from`.
    pub(crate) fn copy(&mut self, plan: &Plan, lanes: Lanes, from: &Self) -> Result<(), Error> {
        match (self, from) {
            _ if lanes.is_empty() => {}
            (Self::Sliced(boards), Self::Sliced(from)) => boards.copy(plan, lanes, from),
            (Self::Single(board), Self::Single(from)) => {
                board.clone_from(from);
                board.status()?;
            }
            _ => unreachable!("the groups have one plan"),
        }
        Ok(())
    }

    /// Those of `lanes` in which this group and `other` hold the same board.
    pub(crate) fn equal(&self, plan: &Plan, lanes: Lanes, other: &Self) -> Result<Lanes, Error> {
        Ok(match (self, other) {
            _ if lanes.is_empty() => lanes,
            (Self::Sliced(boards), Self::Sliced(other)) => boards.equal(plan, lanes, other),
            (Self::Single(a), Self::Single(b)) => {
                // Counting is much faster than reading the boards out, and usually decides.
                let is_same = a.population() == b.population() && a.to_grid()? == b.to_grid()?;
                Lanes::first(is_same.into())
            }
            _ => unreachable!("the groups have one plan"),
        })
    }
}
