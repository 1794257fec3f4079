//! The classic exercise: a board of booleans, and one method to move it on.

use std::fmt;
use std::str::FromStr;

use life_core::{Engine, Error, Generation, Grid, Rules, Storage};

use crate::{Auto, Snapshot};

/// `Debug` draws a board of up to this many cells a side.
const LARGEST_DRAWN: usize = 128;

/// Life from a two-dimensional array of booleans, with no engine to choose.
///
/// [`new`](Self::new), [`next_gen`](Self::next_gen) and [`board`](Self::board) need no trait in
/// scope. [`Generation`] adds the rest, and [`Engine`] makes one with other rules. It runs on [`Auto`],
/// which [uses threads](Auto#threads) for a large board.
///
/// ```
/// use life_engines::{GameOfLife, Generation};
///
/// let mut game = GameOfLife::new([[true, true], [true, false]])?;
/// game.next_gen();
/// assert_eq!(game.board(), [[true; 2]; 2]);
/// assert_eq!(game.population(), 4);
/// # Ok::<(), life_core::Error>(())
/// ```
///
/// It parses and prints as a [`Grid`] does. Two games are equal if they have the same size, cells and
/// rules, whatever their generation numbers.
///
/// ```
/// use life_engines::{GameOfLife, Generation};
///
/// let mut game: GameOfLife = ".O.\n.O.\n.O.".parse()?;
/// game.next_gen();
/// assert_eq!(game.to_string(), "...\nOOO\n...");
/// assert_eq!(game.live_cells().collect::<Vec<_>>(), [(0, 1), (1, 1), (2, 1)]);
/// game.next_gen();
/// assert_eq!(game, ".O.\n.O.\n.O.".parse()?);
/// assert_eq!(game.generation(), 2);
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone)]
pub struct GameOfLife {
    engine: Auto,
    generation: u64,
}

impl GameOfLife {
    /// Conway's Life on these rows, top row first, with dead cells all round them.
    /// It takes a `Vec<Vec<bool>>`, an array or a slice.
    ///
    /// # Errors
    ///
    /// As [`Grid::from_rows`]: ragged rows are an error that names the row.
    pub fn new<Row: AsRef<[bool]>>(rows: impl AsRef<[Row]>) -> Result<Self, Error> {
        Self::from_grid(&Grid::from_rows(rows)?, Rules::CONWAY)
    }

    /// The rules that it runs.
    pub fn rules(&self) -> Rules {
        self.engine.rules()
    }

    /// The generation number: 0 when made, and one more for each step, up to `u64::MAX`.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Moves every cell on by one generation.
    pub fn next_gen(&mut self) {
        self.advance(1);
    }

    /// The rows as they stand, top row first.
    ///
    /// # Panics
    ///
    /// If the board is too large to copy. The rows take a byte a cell, allocated as any `Vec` is.
    /// For a large board, [`Generation::to_grid`] takes a bit a cell and returns an error instead.
    pub fn board(&self) -> Vec<Vec<bool>> {
        self.to_grid().expect("cannot copy the board").to_rows()
    }
}

impl Engine for GameOfLife {
    const STORAGE: Storage = Auto::STORAGE;

    fn empty(width: usize, height: usize, rules: Rules) -> Result<Self, Error> {
        let (engine, generation) = (Auto::empty(width, height, rules)?, 0);
        Ok(Self { engine, generation })
    }

    fn from_grid(grid: &Grid, rules: Rules) -> Result<Self, Error> {
        let (engine, generation) = (Auto::from_grid(grid, rules)?, 0);
        Ok(Self { engine, generation })
    }
}

impl Generation for GameOfLife {
    life_core::forward_generation!(reads, edits: self => self.engine);

    fn next_gen(&mut self) {
        self.advance(1);
    }

    fn advance(&mut self, generations: u64) {
        self.engine.advance(generations);
        self.generation = self.generation.saturating_add(generations);
    }

    fn advance_briefly(&mut self, generations: u64) -> Option<u64> {
        let done = self.engine.advance_briefly(generations)?;
        self.generation = self.generation.saturating_add(done);
        Some(done)
    }
}

impl FromStr for GameOfLife {
    type Err = Error;

    fn from_str(picture: &str) -> Result<Self, Error> {
        Self::from_grid(&picture.parse()?, Rules::CONWAY)
    }
}

/// A board that is too large to copy prints as the reason.
impl fmt::Display for GameOfLife {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_grid() {
            Ok(board) => board.fmt(f),
            Err(error) => error.fmt(f),
        }
    }
}

/// Draws a small board, so that a failed `assert_eq!` shows where two games differ.
impl fmt::Debug for GameOfLife {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("GameOfLife");
        fields.field("generation", &self.generation);
        fields.field("engine", &self.engine);
        if self.width().max(self.height()) <= LARGEST_DRAWN {
            fields.field("board", &format_args!("\n{self}\n"));
        }
        fields.finish()
    }
}

/// Takes a [`Snapshot`] of one side. If that fails, as for want of memory, the answer is no.
impl PartialEq for GameOfLife {
    fn eq(&self, other: &Self) -> bool {
        self.rules() == other.rules() && Snapshot::of(self).is_ok_and(|cells| cells.matches(other))
    }
}
