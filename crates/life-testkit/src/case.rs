//! One test case: a board, and a script of calls to make on it.

use std::fmt;

use life_core::{Grid, Rules};

use crate::boards;

/// One call on an engine.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Call {
    /// `next_gen`, this many times.
    Step(u64),
    Advance(u64),
    Set {
        x: usize,
        y: usize,
        alive: bool,
    },
    Write {
        left: i64,
        top: i64,
        cells: Grid,
    },
    Read {
        left: i64,
        top: i64,
        /// The width and the height of the window.
        size: (usize, usize),
    },
    /// `add_quadtree`, with these cells in a tree of at least this level.
    AddTree {
        cells: Grid,
        level: u32,
    },
    /// `to_quadtree`, or `to_grid` if the engine keeps no tree.
    ToTree,
    ToGrid,
    /// `width`, `height`, and `get` on every cell.
    GetAll,
    Population,
    BoundingBox,
    /// The live cells in each of `live_regions`, added up.
    LiveRegions,
    /// `count_squares` of every square of this level, if the engine counts them.
    CountSquares(u32),
    /// The script goes on with a clone. The original is stepped and read, which must not affect the clone.
    #[cfg_attr(not(feature = "proptest"), allow(dead_code))]
    Clone,
}

impl Call {
    pub(crate) fn set(x: usize, y: usize, alive: bool) -> Self {
        Self::Set { x, y, alive }
    }

    pub(crate) fn write(left: i64, top: i64, cells: Grid) -> Self {
        Self::Write { left, top, cells }
    }

    /// How many generations it moves the board on.
    pub(crate) fn generations(&self) -> u64 {
        match self {
            Self::Step(count) | Self::Advance(count) => *count,
            _ => 0,
        }
    }

    pub(crate) fn is_edit(&self) -> bool {
        matches!(
            self,
            Self::Set { .. } | Self::Write { .. } | Self::AddTree { .. }
        )
    }

    pub(crate) fn is_read(&self) -> bool {
        !self.is_edit() && !matches!(self, Self::Step(_) | Self::Advance(_) | Self::Clone)
    }
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Step(1) => write!(f, "next_gen()"),
            Self::Step(count) => write!(f, "next_gen() {count} times"),
            Self::Advance(count) => write!(f, "advance({count})"),
            Self::Set { x, y, alive } => write!(f, "set({x}, {y}, {alive})"),
            Self::Write { left, top, cells } => {
                let (width, height, alive) = (cells.width(), cells.height(), cells.population());
                write!(
                    f,
                    "write_window({left}, {top}, {width} x {height} with {alive} alive)"
                )
            }
            Self::Read { left, top, size } => {
                write!(f, "read_window({left}, {top}, {} x {})", size.0, size.1)
            }
            Self::AddTree { cells, .. } => write!(f, "add_quadtree({} alive)", cells.population()),
            Self::Clone => write!(
                f,
                "clone() to go on with while the original is stepped and read"
            ),
            Self::ToTree => write!(f, "to_quadtree()"),
            Self::ToGrid => write!(f, "to_grid()"),
            Self::GetAll => write!(f, "get() on every cell"),
            Self::Population => write!(f, "population()"),
            Self::BoundingBox => write!(f, "bounding_box()"),
            Self::LiveRegions => write!(f, "live_regions()"),
            Self::CountSquares(level) => write!(f, "count_squares(level {level})"),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Case {
    pub(crate) board: Grid,
    pub(crate) rules: Rules,
    /// Whether the engine starts empty and gets the board through `set`, not `from_grid`.
    pub(crate) from_empty: bool,
    pub(crate) script: Vec<Call>,
    /// Cases to play first, for the sake of whatever they leave behind in the subject.
    pub(crate) earlier: Vec<Case>,
}

impl Case {
    pub(crate) fn new(board: Grid, script: Vec<Call>) -> Self {
        Self {
            board,
            rules: Rules::CONWAY,
            from_empty: false,
            earlier: Vec::new(),
            script,
        }
    }

    pub(crate) fn one_step(board: Grid) -> Self {
        Self::run(board, 1)
    }

    /// Takes that many single steps, and then looks at the board.
    pub(crate) fn run(board: Grid, generations: u64) -> Self {
        Self::new(board, vec![Call::Step(generations), Call::ToGrid])
    }

    /// As [`run`](Self::run), and also asks for the population and the bounding box.
    pub(crate) fn measured(board: Grid, generations: u64) -> Self {
        let mut case = Self::run(board, generations);
        case.script.extend([Call::Population, Call::BoundingBox]);
        case
    }

    /// Calls `advance` once, and then looks at the board.
    pub(crate) fn jump(board: Grid, generations: u64) -> Self {
        Self::new(board, vec![Call::Advance(generations), Call::ToGrid])
    }

    /// Takes one step and then jumps, and looks at the board after each. An engine may have
    /// separate code for the two.
    pub(crate) fn step_and_jump(board: Grid, generations: u64) -> Self {
        let mut case = Self::one_step(board);
        case.script
            .extend([Call::Advance(generations), Call::ToGrid]);
        case
    }

    /// Steps to `generations`, and looks at generations 1, 2, 4, 8... on the way: a wrong cell may
    /// die out, but to look at every generation would hide faults that a read clears up.
    pub(crate) fn watched(board: Grid, generations: u64) -> Self {
        let mut script = Vec::new();
        let mut done = 0;
        while done < generations {
            let count = done.clamp(1, generations - done);
            script.extend([Call::Step(count), Call::ToGrid]);
            done += count;
        }
        Self::new(board, script)
    }

    pub(crate) fn under(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    pub(crate) fn with_board(&self, board: Grid) -> Self {
        Self {
            board,
            script: self.script.clone(),
            earlier: self.earlier.clone(),
            ..*self
        }
    }

    pub(crate) fn with_script(&self, script: Vec<Call>) -> Self {
        Self {
            board: self.board.clone(),
            script,
            earlier: self.earlier.clone(),
            ..*self
        }
    }

    pub(crate) fn size(&self) -> (usize, usize) {
        (self.board.width(), self.board.height())
    }

    pub(crate) fn is_one_step(&self) -> bool {
        self.as_run() == Some(1)
    }

    /// The number of generations, if this is a [`Case::run`].
    pub(crate) fn as_run(&self) -> Option<u64> {
        match self.script[..] {
            [Call::Step(count), Call::ToGrid] if !self.from_empty => Some(count),
            _ => None,
        }
    }

    pub(crate) fn has_edits(&self) -> bool {
        self.script.iter().any(Call::is_edit)
    }

    pub(crate) fn cells(&self) -> usize {
        self.board.width() * self.board.height()
    }

    /// The same script on `board`, which has another size. `column` and `row` give the new place of
    /// each position that the script names.
    pub(crate) fn moved(
        &self,
        board: Grid,
        column: impl Fn(i64) -> i64,
        row: impl Fn(i64) -> i64,
    ) -> Self {
        let (width, height) = (board.width(), board.height());
        let mut moved = self.with_board(board);
        for call in &mut moved.script {
            match call {
                Call::Set { x, y, .. } => {
                    *x = (column(*x as i64) as usize).min(width - 1);
                    *y = (row(*y as i64) as usize).min(height - 1);
                }
                Call::Read { left, top, .. } | Call::Write { left, top, .. } => {
                    (*left, *top) = (column(*left), row(*top));
                }
                Call::AddTree { cells, .. } => {
                    let to = |(x, y)| (column(x as i64) as usize, row(y as i64) as usize);
                    let (right, bottom) = to((cells.width(), cells.height()));
                    *cells = boards::with_cells(right, bottom, cells.live_cells().map(to));
                }
                _ => {}
            }
        }
        moved
    }

    pub(crate) fn generations(&self) -> u64 {
        self.script
            .iter()
            .map(Call::generations)
            .fold(0, u64::saturating_add)
    }

    /// The live cells of the board and of every edit.
    pub(crate) fn live_cells(&self) -> u64 {
        let added = |call: &Call| match call {
            Call::Set { alive, .. } => u64::from(*alive),
            Call::Write { cells, .. } | Call::AddTree { cells, .. } => cells.population(),
            _ => 0,
        };
        self.board.population() + self.script.iter().map(added).sum::<u64>()
    }
}
