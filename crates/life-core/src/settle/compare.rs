//! Telling two boards apart, for as little as it can be done.

use alloc::vec::Vec;
use core::iter;

use super::monitor::{Halt, Watch};
use crate::{Error, Generation, Grid, Rect};

/// Boards are compared through windows of at most this many columns and rows.
const TILE: (usize, usize) = (1024, 64);

/// The monitor hears from a long comparison once in this many windows.
const WINDOWS_A_REPORT: u32 = 256;

/// A region of more cells than this is vast: too slow to read through if little of it lives.
const VAST: u128 = 1 << 30;

/// A vast region is searched only where it lives, if it has this many cells for each live one.
const SPARSE: u128 = 1 << 16;

/// Enough witnesses for the phases of the common oscillators, and few enough to ask at each step.
const MOST_WITNESSES: usize = 32;

type Cell = (usize, usize);

/// The proof that two boards differ.
pub(super) enum Difference {
    At(Cell),
    /// Their populations or their bounding boxes do.
    Overall,
}

/// Cells of a kept board that told it from earlier boards. One of them nearly always tells it from
/// the next board too, for the price of a `get`.
#[derive(Default)]
pub(super) struct Witnesses(Vec<(Cell, bool)>);

impl Witnesses {
    pub(super) fn tell_apart(&mut self, life: &impl Generation) -> bool {
        let differs = |&((x, y), alive): &(Cell, bool)| life.get(x, y) != alive;
        let found = self.0.iter().position(differs);
        // The one that spoke goes first.
        found.map(|at| self.0[..=at].rotate_right(1)).is_some()
    }

    pub(super) fn learn(&mut self, difference: Difference, kept: &impl Generation) {
        if let Difference::At((x, y)) = difference {
            self.0.truncate(MOST_WITNESSES - 1);
            self.0.insert(0, ((x, y), kept.get(x, y)));
        }
    }
}

/// Compares whole boards of one size, a window at a time.
pub(super) struct Comparer {
    windows: [Grid; 2],
    /// The corner of the window that held the last difference, and likely holds the next.
    lead: Cell,
    windows_read: u32,
}

impl Comparer {
    pub(super) fn new(width: usize, height: usize) -> Result<Self, Error> {
        let window = Grid::new(width.min(TILE.0), height.min(TILE.1))?;
        Ok(Self {
            windows: [window.clone(), window],
            lead: (0, 0),
            windows_read: 0,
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
        found
    }

    fn look<G: Generation>(
        &mut self,
        a: &G,
        b: &G,
        watch: &mut Watch<'_, '_>,
    ) -> Result<Option<Difference>, Halt> {
        let found = self.in_window(a, b, self.lead, watch)?;
        if found.is_some() || (a.width() <= TILE.0 && a.height() <= TILE.1) {
            return Ok(found);
        }
        let boxes = [a.bounding_box(), b.bounding_box()];
        let Some(region) = boxes.into_iter().flatten().reduce(Rect::union) else {
            return Ok(None);
        };
        if i64::try_from(region.columns().end.max(region.rows().end)).is_err() {
            let reason = "cannot compare boards with live cells beyond the reach of a window";
            return Err(Error::unsupported(reason).into());
        }
        let area = region.width as u128 * region.height as u128;
        if area > VAST {
            let population = a.population();
            if boxes[0] != boxes[1] || population != b.population() {
                return Ok(Some(Difference::Overall));
            }
            if area / SPARSE > u128::from(population) {
                // With equal populations, the boards are the same if they agree where one lives.
                return self.in_regions(a, b, a.live_regions(), watch);
            }
        }
        self.in_regions(a, b, [region], watch)
    }

    fn in_regions<G: Generation>(
        &mut self,
        a: &G,
        b: &G,
        regions: impl IntoIterator<Item = Rect>,
        watch: &mut Watch<'_, '_>,
    ) -> Result<Option<Difference>, Halt> {
        for region in regions {
            for top in region.rows().step_by(TILE.1) {
                for left in region.columns().step_by(TILE.0) {
                    if let Some(found) = self.in_window(a, b, (left, top), watch)? {
                        return Ok(Some(found));
                    }
                }
            }
        }
        Ok(None)
    }

    fn in_window<G: Generation>(
        &mut self,
        a: &G,
        b: &G,
        (left, top): Cell,
        watch: &mut Watch<'_, '_>,
    ) -> Result<Option<Difference>, Halt> {
        a.read_window(left as i64, top as i64, &mut self.windows[0]);
        b.read_window(left as i64, top as i64, &mut self.windows[1]);
        self.count_window(watch)?;
        let [a, b] = &self.windows;
        if a == b {
            return Ok(None);
        }
        self.lead = (left, top);
        // Most cells are dead most of the time, so one that lives on `a` makes the better witness.
        let found = first_only_in(a, b).or_else(|| first_only_in(b, a));
        Ok(found.map(|(x, y)| Difference::At((left + x, top + y))))
    }

    fn count_window(&mut self, watch: &mut Watch<'_, '_>) -> Result<(), Halt> {
        self.windows_read = (self.windows_read + 1) % WINDOWS_A_REPORT;
        match self.windows_read {
            0 => watch.report(),
            _ => Ok(()),
        }
    }
}

/// The first cell that is alive in `a` and dead in `b`.
fn first_only_in(a: &Grid, b: &Grid) -> Option<Cell> {
    (0..a.height()).find_map(|y| {
        let words = iter::zip(a.row_words(y), b.row_words(y)).map(|(a, b)| a & !b);
        let (index, word) = words.enumerate().find(|&(_, word)| word != 0)?;
        Some((index * 64 + word.trailing_zeros() as usize, y))
    })
}
