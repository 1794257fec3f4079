//! The first stage of settling: finds each board's period.
//!
//! Every generation is compared with a *checkpoint*, a copy of an earlier one. Once a checkpoint
//! lies on the cycle, the first match gives the period. Checkpoints are renewed at intervals of a
//! quarter of the board's age, so a life is overrun by little, and yet any period fits in the end.
//!
//! A board that repeats within the limit is on its cycle at the limit, and has a period no longer
//! than the limit. So the first checkpoint at or past the limit is the last, and if it does not
//! recur in that many generations, the board is unsettled.

use life_core::Error;

use super::onset::{OnsetStage, Task};
use super::{ROUND, Shared, Supply};
use crate::group::{Group, Plan};
use crate::lanes::Lanes;
use crate::packed::Packed;
use crate::try_vec;

/// What is known of the board in a lane.
#[derive(Clone, Copy, Default)]
struct Lane {
    index: u64,
    /// The generations of the three copies, as of the start of a round.
    generation: u64,
    checkpoint: u64,
    previous: u64,
    period: Option<u64>,
}

pub(super) struct PeriodStage {
    lanes: Vec<Lane>,
    searching: Lanes,
    /// The lanes whose boards are waiting for room in the second stage.
    done: Lanes,
    current: Group,
    checkpoint: Group,
    /// The checkpoint before that. The second stage can usually start from here.
    previous: Group,
    /// `previous`, read out after a round for the lanes that are done.
    previous_packed: Packed,
    /// Generation 0.
    start: Packed,
}

impl PeriodStage {
    pub(super) fn new(plan: &Plan) -> Result<Self, Error> {
        Ok(Self {
            lanes: try_vec(plan.lanes, |_| Ok(Lane::default()))?,
            searching: Lanes::NONE,
            done: Lanes::NONE,
            current: Group::new(plan)?,
            checkpoint: Group::new(plan)?,
            previous: Group::new(plan)?,
            previous_packed: Packed::new(plan)?,
            start: Packed::new(plan)?,
        })
    }

    /// Gives the free lanes new boards, once the old ones have been [handed over](Self::hand_over).
    /// Returns whether any lane has a board.
    pub(super) fn refill(&mut self, shared: &Shared, supply: &mut Supply) -> Result<bool, Error> {
        let (plan, mut new) = (&shared.plan, Lanes::NONE);
        for lane in (Lanes::first(plan.lanes) & !self.searching).iter() {
            let Some((index, board)) = supply.next(shared) else {
                break;
            };
            self.start.set_board(lane, board);
            self.lanes[lane] = Lane {
                index,
                ..Lane::default()
            };
            new.insert(lane);
        }
        self.current.write(plan, new, &self.start)?;
        self.checkpoint.copy(plan, new, &self.current)?;
        self.searching = self.searching | new;
        Ok(!self.searching.is_empty())
    }

    pub(super) fn round(&mut self, plan: &Plan, limit: u64) -> Result<(), Error> {
        let begun = self.searching;
        for steps in 1..=ROUND {
            self.current.advance(plan, 1);
            let recurred = self.current.equal(plan, self.searching, &self.checkpoint)?;
            for lane in recurred.iter() {
                let lane = &mut self.lanes[lane];
                lane.period = Some(lane.generation + steps - lane.checkpoint);
            }
            self.searching = self.searching & !recurred;
            if self.searching.is_empty() {
                break;
            }
        }

        let mut renewed = Lanes::NONE;
        for number in self.searching.iter() {
            let lane = &mut self.lanes[number];
            lane.generation += ROUND;
            let waited = lane.generation - lane.checkpoint;
            if lane.checkpoint >= limit {
                if waited >= limit {
                    self.searching.remove(number);
                }
            } else if waited >= lane.checkpoint / 4 || lane.generation >= limit {
                (lane.previous, lane.checkpoint) = (lane.checkpoint, lane.generation);
                renewed.insert(number);
            }
        }
        self.previous.copy(plan, renewed, &self.checkpoint)?;
        self.checkpoint.copy(plan, renewed, &self.current)?;

        self.done = begun & !self.searching;
        if !self.done.is_empty() {
            self.previous.read(plan, &mut self.previous_packed)?;
        }
        Ok(())
    }

    /// Moves the boards that are done to the second stage. Returns whether it had room for all.
    pub(super) fn hand_over(&mut self, onset: &mut OnsetStage) -> bool {
        for (number, free) in self.done.iter().zip(onset.free_lanes().iter()) {
            let lane = self.lanes[number];
            // The previous checkpoint did not recur while it was kept. If that was for a period or
            // more, it is not on the cycle. Otherwise it may be, and so is too late to start from.
            let kept = lane.checkpoint - lane.previous;
            let (from, boards) =
                if lane.previous > 0 && lane.period.is_none_or(|period| period <= kept) {
                    (lane.previous, &self.previous_packed)
                } else {
                    (0, &self.start)
                };
            let task = Task {
                index: lane.index,
                from,
                period: lane.period,
            };
            onset.admit(free, task, boards.board(number));
            self.done.remove(number);
        }
        self.done.is_empty()
    }
}
