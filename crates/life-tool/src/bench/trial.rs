//! Times one engine on the board, and checks the engines against each other.

use std::time::{Duration, Instant};

use anyhow::Result;
use life_core::{Error, Generation, Grid, Rect};
use life_engines::{AnyEngine, EngineKind};

use crate::board::Board;
use crate::scattered;
use crate::stepping::advance_within;

/// A run that is over in a blink is repeated, for this long in all, and the best time kept.
const REPEAT_FOR: Duration = Duration::from_millis(200);
const MOST_REPEATS: usize = 20;

/// The side of the sample on which an engine is tried before it gets a larger board.
const SAMPLE_SIDE: usize = 1024;

/// A step of the sample that is quicker than this may be all overhead, and predicts nothing.
const TELLING: Duration = Duration::from_millis(2);

/// How far one engine got, how fast, and with what board.
#[derive(Debug)]
pub(super) struct Trial {
    pub(super) generations: u64,
    pub(super) time: Duration,
    pub(super) population: u64,
    /// Whether every repeat ended on the same board.
    pub(super) repeatable: bool,
    cells: LiveCells,
}

/// Just the live part of a board, since the whole may be too large to copy.
#[derive(Debug, PartialEq)]
enum LiveCells {
    Together(Rect, Grid),
    Scattered(Vec<(usize, usize)>),
}

impl LiveCells {
    fn of(life: &impl Generation) -> Result<Self, Error> {
        let part = life.bounding_box().unwrap_or(Rect::new(0..0, 0..0));
        let cells = match scattered::cells(life, part)? {
            Some(cells) => Self::Scattered(cells),
            None => {
                let mut cells = Grid::new(part.width, part.height)?;
                life.read_window(part.left as i64, part.top as i64, &mut cells);
                Self::Together(part, cells)
            }
        };
        life.status().map(|()| cells)
    }
}

impl Trial {
    /// Runs `life` for `generations`, or for as many as it manages in about `limit`.
    pub(super) fn run(mut life: AnyEngine, generations: u64, limit: Duration) -> Result<Self> {
        let (generations, time) = advance_within(&mut life, generations, limit)?;
        Ok(Self {
            generations,
            time,
            population: life.population(),
            repeatable: true,
            cells: LiveCells::of(&life)?,
        })
    }

    /// Repeats a short run on fresh engines.
    pub(super) fn refine(&mut self, load: impl Fn() -> Result<AnyEngine>) -> Result<()> {
        let start = Instant::now();
        for _ in 0..MOST_REPEATS {
            if start.elapsed() + self.time > REPEAT_FOR {
                break;
            }
            let again = Self::run(load()?, self.generations, Duration::MAX)?;
            self.repeatable &= again.cells == self.cells;
            self.time = self.time.min(again.time);
        }
        Ok(())
    }
}

/// How long one generation of the whole board would take, if a sample shows the engine to be slow.
/// A generation cannot be stopped part of the way, so this is the only way not to wait for it.
pub(super) fn slow_step(kind: EngineKind, board: &Board) -> Option<Duration> {
    let sample = board.sample(SAMPLE_SIDE).ok()?;
    let share = (sample.width() * sample.height()) as f64 / board.area();
    if sample.width() == 0 || sample.height() == 0 || share > 1.0 / 16.0 {
        return None;
    }
    let mut life = kind.from_grid(&sample, board.rules).ok()?;
    let mut step = || advance_within(&mut life, 1, Duration::MAX).ok();
    // The first step may pay for set-up.
    let time = step()?.1.min(step()?.1);
    (time >= TELLING).then(|| Duration::try_from_secs_f64(time.as_secs_f64() / share).ok())?
}

/// Whether each trial ended on the board that `referee` has at the same generation. The referee
/// starts from the first board, and is the engine of `trials[best]`.
pub(super) fn agreement(
    trials: &[&Trial],
    best: usize,
    mut referee: AnyEngine,
) -> Result<Vec<bool>> {
    let mut order: Vec<usize> = (0..trials.len()).collect();
    order.sort_by_key(|&index| trials[index].generations);
    let (mut agrees, mut reached) = (vec![false; trials.len()], 0);
    for index in order {
        let trial = trials[index];
        agrees[index] = if trial.generations == trials[best].generations {
            trial.cells == trials[best].cells
        } else {
            referee.advance(trial.generations - reached);
            reached = trial.generations;
            trial.cells == LiveCells::of(&referee)?
        };
    }
    Ok(agrees)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Failed, engine};

    #[test]
    fn a_wrong_board_is_caught_at_whatever_generation_its_engine_stopped() {
        let glider = |left: i64| {
            let mut board = Grid::new(20, 20).unwrap();
            board.paste(left, 2, &".O.\n..O\nOOO".parse().unwrap());
            engine(&board)
        };
        // The wrong boards have the right shape and population, one column too far.
        let trials = [(2, 7), (3, 7), (2, 20), (3, 20), (2, 3), (2, 20)]
            .map(|(left, steps)| Trial::run(glider(left), steps, Duration::MAX).unwrap());
        let agrees = agreement(&trials.each_ref(), 2, glider(2)).unwrap();
        assert_eq!(agrees, [true, false, true, false, true, true]);
    }

    #[test]
    fn a_repeat_that_ends_on_another_board_is_noticed() {
        let block = || engine(&"OO\nOO".parse().unwrap());
        let mut trial = Trial::run(block(), 1, Duration::MAX).unwrap();
        trial.time = Duration::ZERO;
        trial.refine(|| Ok(block())).unwrap();
        assert!(trial.repeatable);
        trial.refine(|| Ok(engine(&Grid::new(2, 2)?))).unwrap();
        assert!(!trial.repeatable);
    }

    #[test]
    fn a_failed_engine_has_no_board_to_compare() {
        assert!(LiveCells::of(&Failed).is_err());
    }
}
