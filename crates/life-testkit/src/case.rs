//! One test case: a board, and a script of calls to make on it.

use std::fmt;

use life_core::{Grid, Rules};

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
        width: usize,
        height: usize,
    },
    ToGrid,
    /// `width`, `height`, and `get` on every cell.
    GetAll,
    Population,
    BoundingBox,
    /// The live cells in each of `live_regions`, added up.
    LiveRegions,
}

impl Call {
    /// How many generations it moves the board on.
    pub(crate) fn generations(&self) -> u64 {
        match self {
            Self::Step(count) | Self::Advance(count) => *count,
            _ => 0,
        }
    }

    pub(crate) fn is_edit(&self) -> bool {
        matches!(self, Self::Set { .. } | Self::Write { .. })
    }

    pub(crate) fn is_read(&self) -> bool {
        !self.is_edit() && !matches!(self, Self::Step(_) | Self::Advance(_))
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
            Self::Read {
                left,
                top,
                width,
                height,
            } => {
                write!(f, "read_window({left}, {top}, {width} x {height})")
            }
            Self::ToGrid => write!(f, "to_grid()"),
            Self::GetAll => write!(f, "get() on every cell"),
            Self::Population => write!(f, "population()"),
            Self::BoundingBox => write!(f, "bounding_box()"),
            Self::LiveRegions => write!(f, "live_regions()"),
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
}

impl Case {
    pub(crate) fn new(board: Grid, script: Vec<Call>) -> Self {
        Self {
            board,
            rules: Rules::CONWAY,
            from_empty: false,
            script,
        }
    }

    pub(crate) fn one_step(board: Grid) -> Self {
        Self::new(board, vec![Call::Step(1), Call::ToGrid])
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
            ..*self
        }
    }

    pub(crate) fn with_script(&self, script: Vec<Call>) -> Self {
        Self {
            board: self.board.clone(),
            script,
            ..*self
        }
    }

    pub(crate) fn size(&self) -> (usize, usize) {
        (self.board.width(), self.board.height())
    }

    pub(crate) fn is_one_step(&self) -> bool {
        self.script == [Call::Step(1), Call::ToGrid] && !self.from_empty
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
            Call::Write { cells, .. } => cells.population(),
            _ => 0,
        };
        self.board.population() + self.script.iter().map(added).sum::<u64>()
    }
}
