//! The boards, what is done to each, and the right answers.

use life_core::{Boundary, Error, Grid, Rules};

use Job::{Advance, Frames, Load, Read, Step};

const ACORN: &str = ".O.....\n...O...\nOO..OOO";

const GOSPER_GUN: &str = "
    ........................O...........
    ......................O.O...........
    ............OO......OO............OO
    ...........O...O....OO............OO
    OO........O.....O...OO..............
    OO........O...O.OO....O.O...........
    ..........O.....O.......O...........
    ...........O...O....................
    ............OO......................";

/// Every workload, in the order of the table. A saved baseline knows a workload by its name, so one
/// that changes takes a new name.
#[rustfmt::skip]
pub(super) const WORKLOADS: &[Workload] = &[
    Workload::new("soup", (8, 8), Step).gives(28, 0x6143280036e1b703),
    Workload::new("soup", (64, 64), Advance(100)).gives(286, 0xc3aedf40d5d7fbbe),
    Workload::new("soup", (256, 256), Advance(100)).gives(6_301, 0x68926702350a786e),
    Workload::new("soup", (777, 333), Advance(10)).gives(52_217, 0x80b14ffea82b750b),
    Workload::new("soup", (1024, 1024), Step).gives(288_230, 0x407edcbf4fba5cd6),
    Workload::new("soup", (1024, 1024), Advance(1000)).gives(43_952, 0x91459126a527a2c9),
    Workload::new("soup", (4096, 4096), Advance(100)).gives(1_582_995, 0x647e99e43e0047a4),
    Workload::new("soup", (16384, 16384), Advance(16)).gives(47_137_192, 0x9a357ac79dbe43da),
    Workload::new("torus", (1000, 1000), Advance(200)).on_a_torus().gives(72_322, 0x45eab1b68acfe8f3),
    Workload::new("highlife", (777, 333), Advance(200)).under("B36/S23").gives(19_837, 0xacf2cd25175843d0),
    Workload::new("acorn", (4096, 4096), Advance(300)).around(ACORN).gives(178, 0xf01480e89e189356),
    Workload::new("gun", (256, 256), Advance(50_000)).around(GOSPER_GUN).gives(134, 0x4a445546c57f3713),
    Workload::new("frames", (512, 512), Frames(20)).gives(42_536, 0x1e1f0c586e8dbb7d),
    Workload::new("load", (1024, 1024), Load).gives(524_190, 0x7dee8ea5417d60c6),
    Workload::new("read", (1024, 1024), Read).gives(524_190, 0xfb7035764c49aac7),
];

/// What is timed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Job {
    /// Making the engine from a grid. Every other job starts with that done.
    Load,
    /// `to_grid`.
    Read,
    /// One `next_gen`.
    Step,
    /// One `advance`.
    Advance(u64),
    /// A viewer's loop: for each frame an edit, `next_gen`, `population` and a window.
    Frames(usize),
}

/// What a job leaves behind, in brief.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Answer {
    /// Of the final board.
    pub(super) population: u64,
    /// Of every cell of the final board, and of all that was read on the way.
    pub(super) digest: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Workload {
    family: &'static str,
    pub(super) size: (usize, usize),
    pub(super) job: Job,
    /// What is centred on the board, or `None` for the soup of seed 1.
    pattern: Option<&'static str>,
    rule: &'static str,
    boundary: Boundary,
    pub(super) answer: Answer,
}

impl Workload {
    pub(super) const fn new(family: &'static str, size: (usize, usize), job: Job) -> Self {
        Self {
            family,
            size,
            job,
            pattern: None,
            rule: "B3/S23",
            boundary: Boundary::Dead,
            answer: Answer {
                population: 0,
                digest: 0,
            },
        }
    }

    const fn around(mut self, pattern: &'static str) -> Self {
        self.pattern = Some(pattern);
        self
    }

    const fn under(mut self, rule: &'static str) -> Self {
        self.rule = rule;
        self
    }

    const fn on_a_torus(mut self) -> Self {
        self.boundary = Boundary::Wrap;
        self
    }

    const fn gives(mut self, population: u64, digest: u64) -> Self {
        self.answer = Answer { population, digest };
        self
    }

    /// Such as `soup-1024x1024-g1000`.
    pub(super) fn name(&self) -> String {
        let (family, (width, height)) = (self.family, self.size);
        match self.job {
            Load | Read => format!("{family}-{width}x{height}"),
            _ => format!("{family}-{width}x{height}-g{}", self.passes()),
        }
    }

    pub(super) fn cells(&self) -> u64 {
        self.size.0 as u64 * self.size.1 as u64
    }

    /// The cells of the board, once for each generation or copy.
    pub(super) fn updates(&self) -> u64 {
        self.cells() * self.passes()
    }

    fn passes(&self) -> u64 {
        match self.job {
            Load | Read | Step => 1,
            Advance(generations) => generations,
            Frames(frames) => frames as u64,
        }
    }

    pub(super) fn rules(&self) -> Result<Rules, Error> {
        Ok(self.rule.parse::<Rules>()?.with_boundary(self.boundary))
    }

    pub(super) fn board(&self) -> Result<Grid, Error> {
        let (width, height) = self.size;
        let Some(pattern) = self.pattern else {
            return Grid::soup(width, height, 1);
        };
        let (mut board, pattern) = (Grid::new(width, height)?, pattern.parse::<Grid>()?);
        let centre = |outer: usize, inner: usize| (outer as i64 - inner as i64) / 2;
        let (left, top) = (
            centre(width, pattern.width()),
            centre(height, pattern.height()),
        );
        board.paste(left, top, &pattern);
        Ok(board)
    }
}
