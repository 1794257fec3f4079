//! Comparing two boards, as cheaply as it can be done.
//!
//! Nearly every comparison finds a difference, and usually where the last one did. So three tests run
//! in order of cost: a few cells that differed before, the window in which the last difference lay,
//! and only then all that is alive.

use alloc::vec::Vec;

use super::monitor::{Halt, Watch};
use crate::live::difference_between;
use crate::{Error, Generation, Grid, Rect, first_difference, live_windows};

/// The columns and rows of the window that is tried first.
const FIRST_WINDOW: (usize, usize) = (1024, 64);

/// A bounding box of more cells than this may be slow to read, so cheaper signs are tried first.
const SLOW_TO_READ: u128 = 1 << 30;

/// Enough witnesses for the phases of the common oscillators, and few enough to ask at each step.
const MOST_WITNESSES: usize = 32;

type Cell = (usize, usize);

/// The proof that two boards differ.
pub(super) enum Difference {
    At(Cell),
    /// Their populations or their bounding boxes do.
    Overall,
}

/// Cells in which a kept board differed from earlier boards, each with its state on the kept one.
/// One of them nearly always differs on the next board too, which takes only a `get` to find.
#[derive(Default)]
pub(super) struct Witnesses(Vec<(Cell, bool)>);

impl Witnesses {
    pub(super) fn tell_apart(&mut self, life: &impl Generation) -> bool {
        let differs = |&((x, y), alive): &(Cell, bool)| life.get(x, y) != alive;
        let found = self.0.iter().position(differs);
        // The cell that differed is asked first next time.
        found.map(|at| self.0[..=at].rotate_right(1)).is_some()
    }

    pub(super) fn learn(&mut self, difference: Difference, kept: &impl Generation) {
        if let Difference::At((x, y)) = difference {
            self.0.truncate(MOST_WITNESSES - 1);
            self.0.insert(0, ((x, y), kept.get(x, y)));
        }
    }
}

/// Compares whole boards of one size.
pub(super) struct Comparer {
    windows: [Grid; 2],
    /// The corner of the window that held the last difference, and likely holds the next.
    corner: Cell,
}

impl Comparer {
    pub(super) fn new(width: usize, height: usize) -> Result<Self, Error> {
        let window = || Grid::new(width.min(FIRST_WINDOW.0), height.min(FIRST_WINDOW.1));
        Ok(Self {
            windows: [window()?, window()?],
            corner: (0, 0),
        })
    }

    /// `None` if the boards are the same.
    pub(super) fn difference<G: Generation>(
        &mut self,
        a: &G,
        b: &G,
        watch: &mut Watch<'_, '_>,
    ) -> Result<Option<Difference>, Halt> {
        let found = self.look(a, b, watch);
        a.status()?;
        b.status()?;
        if let Ok(Some(Difference::At((x, y)))) = found {
            self.corner = (x - x % FIRST_WINDOW.0, y - y % FIRST_WINDOW.1);
        }
        found
    }

    fn look<G: Generation>(
        &mut self,
        a: &G,
        b: &G,
        watch: &mut Watch<'_, '_>,
    ) -> Result<Option<Difference>, Halt> {
        let (left, top) = self.corner;
        a.read_window(left as i64, top as i64, &mut self.windows[0]);
        b.read_window(left as i64, top as i64, &mut self.windows[1]);
        let found = difference_between(self.corner, &self.windows[0], &self.windows[1]);
        if found.is_some() || (a.width() <= FIRST_WINDOW.0 && a.height() <= FIRST_WINDOW.1) {
            return Ok(found.map(Difference::At));
        }
        let same_population = a.population() == b.population();
        if Rect::new(0..a.width(), 0..a.height()).area() > SLOW_TO_READ {
            let boxes = [a.bounding_box(), b.bounding_box()];
            let is_vast = boxes
                .iter()
                .flatten()
                .any(|bounds| bounds.area() > SLOW_TO_READ);
            if is_vast && (!same_population || boxes[0] != boxes[1]) {
                return Ok(Some(Difference::Overall));
            }
        }
        match where_alive(a, b, watch)? {
            // With equal populations, the boards are the same if they agree wherever one is alive.
            None if !same_population => where_alive(b, a, watch),
            found => Ok(found),
        }
    }
}

/// Looks for a difference in the live parts of `a`.
fn where_alive<G: Generation>(
    a: &G,
    b: &G,
    watch: &mut Watch<'_, '_>,
) -> Result<Option<Difference>, Halt> {
    for (index, window) in live_windows(a).enumerate() {
        let (place, ours) = window?;
        if let Some(cell) = first_difference(b, place.left, place.top, &ours)? {
            return Ok(Some(Difference::At(cell)));
        }
        if index > 0 {
            watch.report()?;
        }
    }
    Ok(None)
}
