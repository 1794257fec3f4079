//! Engines whose behaviour a test can dictate and whose work it can count.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::time::Duration;

use life_core::{Error, Generation, Grid, Rect};

/// What an engine and all its clones have done.
#[derive(Default)]
pub(crate) struct Meter {
    pub steps: Cell<u64>,
    pub calls: Cell<u64>,
    pub cells_read: Cell<u64>,
    pub most_copies: Cell<usize>,
    /// The back end fails once it has done this many steps.
    pub fails_after: Cell<Option<u64>>,
}

impl Meter {
    /// The clock of an engine that takes a millisecond a generation.
    pub(crate) fn stepping_time(&self) -> Duration {
        Duration::from_millis(self.steps.get())
    }

    /// The clock of an engine that takes a second a call, however far it goes.
    pub(crate) fn jumping_time(&self) -> Duration {
        Duration::from_secs(self.calls.get())
    }
}

pub(crate) fn add(counter: &Cell<u64>, amount: u64) {
    counter.set(counter.get().saturating_add(amount));
}

/// Not Life, but a board that settles when it is told to, and can jump any distance.
///
/// It shows a state in binary from `counter` rightwards, beside some cells that never change. The
/// state counts up to `at + period - 1`, and then goes back to `at`.
#[derive(Clone)]
pub(crate) struct Scripted {
    pub generation: u64,
    pub meter: Rc<Meter>,
    at: u64,
    period: u64,
    size: (usize, usize),
    counter: (usize, usize),
    fixed: Vec<(usize, usize)>,
}

impl Scripted {
    pub(crate) fn new(at: u64, period: u64) -> Self {
        Self {
            generation: 0,
            meter: Rc::default(),
            at,
            period,
            size: (64, 1),
            counter: (0, 0),
            fixed: Vec::new(),
        }
    }

    pub(crate) fn placed(
        self,
        size: (usize, usize),
        counter: (usize, usize),
        fixed: &[(usize, usize)],
    ) -> Self {
        Self {
            size,
            counter,
            fixed: fixed.to_vec(),
            ..self
        }
    }

    fn cells(&self) -> BTreeSet<(usize, usize)> {
        let state = match self.generation.checked_sub(self.at) {
            Some(past) => self.at + past % self.period,
            None => self.generation,
        };
        let ones = (0..64).filter(|bit| (state >> bit) & 1 == 1);
        let counter = ones.map(|bit| (self.counter.0 + bit, self.counter.1));
        counter.chain(self.fixed.iter().copied()).collect()
    }
}

/// Where a cell of the board falls in a window, if it does.
fn within(window: &Grid, left: i64, top: i64, cell: (usize, usize)) -> Option<(usize, usize)> {
    let x = usize::try_from(cell.0 as i128 - i128::from(left)).ok()?;
    let y = usize::try_from(cell.1 as i128 - i128::from(top)).ok()?;
    (x < window.width() && y < window.height()).then_some((x, y))
}

impl Generation for Scripted {
    fn width(&self) -> usize {
        self.size.0
    }

    fn height(&self) -> usize {
        self.size.1
    }

    fn get(&self, x: usize, y: usize) -> bool {
        assert!(x < self.size.0 && y < self.size.1, "({x}, {y}) is outside");
        add(&self.meter.cells_read, 1);
        self.cells().contains(&(x, y))
    }

    fn set(&mut self, _: usize, _: usize, _: bool) {
        panic!("a long run has no need to set a cell");
    }

    fn next_gen(&mut self) {
        self.advance(1);
    }

    fn advance(&mut self, generations: u64) {
        self.generation = self.generation.wrapping_add(generations);
        add(&self.meter.steps, generations);
        add(&self.meter.calls, 1);
        // The test holds the meter too.
        let copies = Rc::strong_count(&self.meter) - 1;
        let most = &self.meter.most_copies;
        most.set(most.get().max(copies));
    }

    fn population(&self) -> u64 {
        self.cells().len() as u64
    }

    fn bounding_box(&self) -> Option<Rect> {
        let cells = self.cells().into_iter();
        cells
            .map(|(x, y)| Rect::new(x..x + 1, y..y + 1))
            .reduce(Rect::union)
    }

    fn live_regions(&self) -> Box<dyn Iterator<Item = Rect> + '_> {
        let cells = self.cells().into_iter();
        Box::new(cells.map(|(x, y)| Rect::new(x..x + 1, y..y + 1)))
    }

    fn read_window(&self, left: i64, top: i64, into: &mut Grid) {
        let area = into.width() * into.height();
        add(&self.meter.cells_read, area as u64);
        into.clear();
        for cell in self.cells() {
            if let Some((x, y)) = within(into, left, top, cell) {
                into.set(x, y, true);
            }
        }
    }

    fn status(&self) -> Result<(), Error> {
        match self.meter.fails_after.get() {
            Some(steps) if self.meter.steps.get() >= steps => Err(Error::backend("device lost")),
            _ => Ok(()),
        }
    }
}
