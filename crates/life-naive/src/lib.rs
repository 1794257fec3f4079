//! The reference engine: the rules of Life as a reader would state them.
//!
//! Pick it to learn from, or to check another engine against. Do not pick it for speed: it visits
//! every neighbour of every cell, and shares no stepping code with the engines that it checks.
//!
//! ```
//! use life_naive::{Grid, Rules};
//!
//! let blinker: Grid = "...\nOOO\n...".parse()?;
//! assert_eq!(life_naive::live_neighbours(&blinker, 1, 0, Rules::CONWAY), 3);
//! assert_eq!(life_naive::step(&blinker, Rules::CONWAY), ".O.\n.O.\n.O.".parse()?);
//! # Ok::<(), life_naive::Error>(())
//! ```

#![no_std]

pub use life_core::{Boundary, Engine, Error, ErrorKind, Generation, Grid, Rect, Rules};

/// The steps `(dx, dy)` from a cell to its eight neighbours.
#[rustfmt::skip]
const DIRECTIONS: [(isize, isize); 8] = [
    (-1, -1), (0, -1), (1, -1),
    (-1,  0),          (1,  0),
    (-1,  1), (0,  1), (1,  1),
];

/// How many of the eight neighbours of the cell at `(x, y)` are alive.
///
/// # Panics
///
/// If the cell is outside the board.
pub fn live_neighbours(board: &Grid, x: usize, y: usize, rules: Rules) -> u8 {
    let (width, height) = (board.width(), board.height());
    assert!(
        x < width && y < height,
        "cell ({x}, {y}) is outside the {width} x {height} board"
    );
    let mut count = 0;
    for (dx, dy) in DIRECTIONS {
        if let Some(x) = walk(x, dx, width, rules.boundary())
            && let Some(y) = walk(y, dy, height, rules.boundary())
            && board.get(x, y)
        {
            count += 1;
        }
    }
    count
}

/// Where one step from `position` leads, along a side of `length` cells. `None` is off the board.
fn walk(position: usize, step: isize, length: usize, boundary: Boundary) -> Option<usize> {
    match (position.checked_add_signed(step), boundary) {
        (Some(inside), _) if inside < length => Some(inside),
        (_, Boundary::Dead) => None,
        (None, Boundary::Wrap) => Some(length - 1),
        (Some(_), Boundary::Wrap) => Some(0),
    }
}

/// The generation after `board`.
pub fn step(board: &Grid, rules: Rules) -> Grid {
    let mut next = board.clone();
    step_into(board, rules, &mut next);
    next
}

fn step_into(board: &Grid, rules: Rules, next: &mut Grid) {
    // A board with no columns may have any number of rows, too many to walk.
    if board.width() == 0 {
        return;
    }
    for y in 0..board.height() {
        for x in 0..board.width() {
            let neighbours = live_neighbours(board, x, y, rules);
            next.set(x, y, rules.next_state(board.get(x, y), neighbours));
        }
    }
}

/// The reference as an [`Engine`]. It runs every rule, both boundaries and every size.
#[derive(Debug)]
pub struct Naive {
    rules: Rules,
    board: Grid,
    /// Where the next generation is written, so that every cell reads the old one.
    next: Grid,
    /// In a clone that found no memory, the size that it should have had.
    lost: Option<(usize, usize)>,
}

impl Engine for Naive {
    fn empty(width: usize, height: usize, rules: Rules) -> Result<Self, Error> {
        let (board, next, lost) = (Grid::new(width, height)?, Grid::new(width, height)?, None);
        Ok(Self {
            rules,
            board,
            next,
            lost,
        })
    }
}

/// If there is no memory for a clone, it has a 0 x 0 board, and its [`status`](Self::status) says why.
impl Clone for Naive {
    fn clone(&self) -> Self {
        let (rules, size) = (self.rules, (self.width(), self.height()));
        let (board, next, lost) = match (self.board.try_clone(), self.next.try_clone()) {
            (Ok(board), Ok(next)) => (board, next, self.lost),
            _ => (Grid::default(), Grid::default(), Some(size)),
        };
        Self {
            rules,
            board,
            next,
            lost,
        }
    }
}

impl Generation for Naive {
    fn width(&self) -> usize {
        self.board.width()
    }

    fn height(&self) -> usize {
        self.board.height()
    }

    fn get(&self, x: usize, y: usize) -> bool {
        self.board.get(x, y)
    }

    fn set(&mut self, x: usize, y: usize, alive: bool) {
        self.board.set(x, y, alive);
    }

    fn next_gen(&mut self) {
        step_into(&self.board, self.rules, &mut self.next);
        core::mem::swap(&mut self.board, &mut self.next);
    }

    fn status(&self) -> Result<(), Error> {
        self.lost.map_or(Ok(()), |(width, height)| {
            Err(Error::too_large(width, height))
        })
    }
}
