//! A bare step function, dressed as an engine.

use life_core::{Error, Generation, Grid};

use crate::play::Player;

pub(crate) type Rows = Vec<Vec<bool>>;

pub(crate) struct Function<'a> {
    pub(crate) rows: Rows,
    pub(crate) step: &'a dyn Fn(Rows) -> Rows,
}

impl Player for Function<'_> {}

impl Generation for Function<'_> {
    fn width(&self) -> usize {
        self.rows.first().map_or(0, Vec::len)
    }

    fn height(&self) -> usize {
        self.rows.len()
    }

    fn get(&self, x: usize, y: usize) -> bool {
        self.rows[y][x]
    }

    fn set(&mut self, x: usize, y: usize, alive: bool) {
        self.rows[y][x] = alive;
    }

    fn next_gen(&mut self) {
        self.rows = (self.step)(std::mem::take(&mut self.rows));
    }

    /// Fails if the function returned ragged rows.
    fn to_grid(&self) -> Result<Grid, Error> {
        Grid::from_rows(&self.rows)
    }
}
