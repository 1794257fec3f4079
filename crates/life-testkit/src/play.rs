//! Playing a case on an engine, and recording what comes back.

use life_core::{Error, ErrorKind, Generation, Grid, Rect};

use crate::case::{Call, Case};
use crate::model::{LONGEST_RUN, Model};
use crate::{boards, panics, tree};

/// An engine that is playing a script.
pub(crate) trait Player: Generation {
    /// Makes a [`Call::Clone`]. An engine that is not known to be `Clone` does nothing.
    fn become_clone(&mut self) {}
}

impl Player for Model {}

/// The engine of a [`Subject`](crate::Subject), with the way to clone it if the subject has one.
pub(crate) struct Held<G> {
    pub(crate) life: G,
    pub(crate) clone: Option<fn(&G) -> G>,
}

impl<G: Generation> Generation for Held<G> {
    life_core::forward_generation!(reads, edits, steps: self => self.life);
}

impl<G: Generation> Player for Held<G> {
    fn become_clone(&mut self) {
        if let Some(copy) = self.clone.map(|clone| clone(&self.life)) {
            let mut original = std::mem::replace(&mut self.life, copy);
            original.next_gen();
            // These would fill a cache that the two share.
            let _ = (
                original.population(),
                original.bounding_box(),
                original.to_grid(),
            );
        }
    }
}

/// What a call that reads returned.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Answer {
    Cells(Grid),
    Population(u64),
    BoundingBox(Option<Rect>),
    LiveInRegions(usize),
    Counts(Vec<u64>),
}

/// Why an engine did not reach the end of a script.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Stop {
    Declined(String),
    Panicked(String),
    Failed(String),
    /// A failure that is too costly to provoke again, such as a hang.
    Broken(String),
    /// Like `Broken`, but known to be for want of time.
    TimedOut(String),
}

#[derive(Debug, Default)]
pub(crate) struct Trace {
    /// Each answer, after the number of calls that had been made when it came.
    pub(crate) answers: Vec<(usize, Answer)>,
    /// How many calls were begun.
    pub(crate) calls: usize,
    pub(crate) stop: Option<Stop>,
}

impl Trace {
    /// The trace of a [`Case::run`].
    pub(crate) fn of_run(reply: Result<Grid, Stop>) -> Self {
        let (answers, stop) = match reply {
            Ok(board) => (vec![(2, Answer::Cells(board))], None),
            Err(stop) => (Vec::new(), Some(stop)),
        };
        Self {
            answers,
            calls: 2,
            stop,
        }
    }

    /// Makes an engine and plays the script on it. A panic is caught and recorded.
    pub(crate) fn of<'a>(
        script: &[Call],
        make: impl FnOnce() -> Result<Box<dyn Player + 'a>, Error>,
    ) -> Self {
        let mut trace = Self::default();
        let outcome = panics::catch(|| trace.record(&mut *make()?, script));
        trace.stop = match outcome {
            Ok(Ok(())) => None,
            Ok(Err(error)) if trace.calls == 0 && error.kind() == ErrorKind::Unsupported => {
                Some(Stop::Declined(error.to_string()))
            }
            Ok(Err(error)) if error.kind() == ErrorKind::TimedOut => {
                Some(Stop::TimedOut(error.to_string()))
            }
            Ok(Err(error)) => Some(Stop::Failed(error.to_string())),
            Err(message) => Some(Stop::Panicked(message)),
        };
        trace
    }

    /// The right answers.
    pub(crate) fn of_model(case: &Case) -> Self {
        let mut trace = Self::default();
        trace
            .record(&mut Model::of(case), &case.script)
            .expect("the model cannot fail");
        trace
    }

    fn record(&mut self, life: &mut dyn Player, script: &[Call]) -> Result<(), Error> {
        for call in script {
            self.calls += 1;
            if let Some(answer) = make_call(life, call)? {
                life.status()?;
                self.answers.push((self.calls, answer));
            }
        }
        Ok(())
    }
}

/// The right board after these calls.
pub(crate) fn board_after(case: &Case, calls: &[Call]) -> Grid {
    let mut model = Model::of(case);
    for call in calls {
        make_call(&mut model, call).expect("the model cannot fail");
    }
    model.board
}

pub(crate) fn make_call(life: &mut dyn Player, call: &Call) -> Result<Option<Answer>, Error> {
    match *call {
        // Only a request to a program that jumps has this many steps.
        Call::Step(count) if count > LONGEST_RUN => life.advance(count),
        Call::Step(count) => (0..count).for_each(|_| life.next_gen()),
        Call::Advance(count) => life.advance(count),
        Call::Clone => life.become_clone(),
        Call::Set { x, y, alive } => life.set(x, y, alive),
        Call::Write {
            left,
            top,
            ref cells,
        } => life.write_window(left, top, cells),
        Call::Read { left, top, size } => {
            // Full, so that a cell which the engine forgets to clear shows.
            let mut window = boards::full(size.0, size.1);
            life.read_window(left, top, &mut window);
            return Ok(Some(Answer::Cells(window)));
        }
        Call::AddTree { ref cells, level } => life.add_quadtree(&tree::from_grid(cells, level))?,
        Call::ToTree => {
            let cells = match life.to_quadtree()? {
                Some(tree) => tree::to_grid(&tree, life.width(), life.height())?,
                None => life.to_grid()?,
            };
            return Ok(Some(Answer::Cells(cells)));
        }
        Call::ToGrid => return Ok(Some(Answer::Cells(life.to_grid()?))),
        Call::GetAll => {
            let cells = Grid::from_fn(life.width(), life.height(), |x, y| life.get(x, y))?;
            return Ok(Some(Answer::Cells(cells)));
        }
        Call::Population => return Ok(Some(Answer::Population(life.population()))),
        Call::BoundingBox => return Ok(Some(Answer::BoundingBox(life.bounding_box()))),
        Call::CountSquares(level) => {
            let [columns, rows] =
                [life.width(), life.height()].map(|side| side.div_ceil(1 << level));
            // Not 0, so that a count which the engine forgets to clear shows.
            let mut counts = vec![1; columns * rows];
            if !life.count_squares(Rect::new(0..columns, 0..rows), level, &mut counts) {
                counts.fill(0);
                for (x, y) in life.to_grid()?.live_cells() {
                    counts[(y >> level) * columns + (x >> level)] += 1;
                }
            }
            return Ok(Some(Answer::Counts(counts)));
        }
        Call::LiveRegions => {
            // This panics, naming the cell, if a region leaves the board.
            let board = life.to_grid()?;
            let live = |rect: Rect| {
                let in_row = |y: usize| rect.columns().filter(|&x| board.get(x, y)).count();
                rect.rows().map(in_row).sum::<usize>()
            };
            return Ok(Some(Answer::LiveInRegions(
                life.live_regions().map(live).sum(),
            )));
        }
    }
    Ok(None)
}
