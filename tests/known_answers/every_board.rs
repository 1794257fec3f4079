//! Counts over every n x n board, from the On-Line Encyclopedia of Integer Sequences.
//!
//! A board is a number here: row `y` is its `n` bits from bit `y * n` on.

use life_engines::{AnyEngine, Boundary, EngineKind, Generation, Grid, Rules};

use crate::{Work, engines_for, load};

fn row(board: u64, n: usize, y: usize) -> u64 {
    (board >> (y * n)) & ((1 << n) - 1)
}

/// Steps one board after another in the same engine.
struct Stepper {
    life: AnyEngine,
    window: Grid,
}

impl Stepper {
    fn new(kind: EngineKind, n: usize, boundary: Boundary) -> Self {
        let window = Grid::new(n, n).unwrap();
        let life = load(kind, &window, Rules::CONWAY.with_boundary(boundary));
        Self { life, window }
    }

    fn next(&mut self, board: u64) -> u64 {
        let n = self.window.width();
        (0..n).for_each(|y| self.window.set_row_words(y, 0, &[row(board, n, y)]));
        self.life.write_window(0, 0, &self.window);
        self.life.next_gen();
        self.life.read_window(0, 0, &mut self.window);
        (0..n).map(|y| self.window.row_words(y)[0] << (y * n)).sum()
    }
}

/// A134963: how many boards vanish in one step.
#[test]
fn boards_that_vanish_up_to_3_by_3() {
    for &kind in EngineKind::all() {
        for (n, expected) in [(1, 2), (2, 11), (3, 51)] {
            let mut stepper = Stepper::new(kind, n, Boundary::Dead);
            let vanishing = (0..1 << (n * n)).filter(|&board| stepper.next(board) == 0);
            assert_eq!(vanishing.count(), expected, "{kind}, n = {n}");
        }
    }
}

#[test]
fn boards_that_vanish_of_4_by_4() {
    assert_vanishing_by_the_sheet(4, 860);
}

#[test]
#[ignore = "steps 33 million boards on each engine"]
fn boards_that_vanish_of_5_by_5() {
    assert_vanishing_by_the_sheet(5, 28_156);
}

/// A sheet has this many boards each way, each in a plot of 8 x 8 cells.
const SHEET: usize = 256;

/// For a single step, a dead gap between boards is as good as a dead boundary.
fn assert_vanishing_by_the_sheet(n: usize, expected: usize) {
    let boards = 1_u64 << (n * n);
    let mut sheet = Grid::new(8 * SHEET, 8 * SHEET).unwrap();
    for kind in engines_for(Work::Chaotic(64 * boards)) {
        let mut life = load(kind, &sheet, Rules::CONWAY);
        let mut vanishing = 0;
        for first in (0..boards).step_by(SHEET * SHEET) {
            lay_out(&mut sheet, n, first);
            life.write_window(0, 0, &sheet);
            life.next_gen();
            life.read_window(0, 0, &mut sheet);
            vanishing += count_empty(&sheet, n);
        }
        assert_eq!(vanishing, expected, "{kind}");
    }
}

fn lay_out(sheet: &mut Grid, n: usize, first: u64) {
    sheet.clear();
    for down in 0..SHEET {
        for y in 0..n {
            let plot = |across: usize| row(first + (down * SHEET + across) as u64, n, y) as u8;
            let word = |across| u64::from_le_bytes(std::array::from_fn(|at| plot(across + at)));
            let words: Vec<u64> = (0..SHEET).step_by(8).map(word).collect();
            sheet.set_row_words(8 * down + y, 0, &words);
        }
    }
}

fn count_empty(sheet: &Grid, n: usize) -> usize {
    let empty_among_eight = |down: usize, word: usize| {
        let live = (0..n).fold(0, |live, y| live | sheet.row_words(8 * down + y)[word]);
        let plots = live.to_le_bytes().into_iter();
        plots.filter(|&plot| row(plot.into(), n, 0) == 0).count()
    };
    let in_line = |down| (0..SHEET / 8).map(move |word| empty_among_eight(down, word));
    (0..SHEET).flat_map(in_line).sum()
}

/// A294241: the longest run of distinct boards that ends in a still one, on a torus.
#[test]
fn longest_lives_on_a_torus_up_to_4_by_4() {
    for &kind in EngineKind::all() {
        let longest = [1, 2, 3, 4].map(|n| longest_life(kind, n));
        assert_eq!(longest, [2, 2, 3, 10], "{kind}");
    }
}

#[test]
#[ignore = "steps over a million boards, one at a time"]
fn longest_life_on_a_torus_of_5_by_5() {
    // The others are built for large boards, and are slow to load and read so many small ones.
    for name in ["naive", "bitpacked"] {
        assert_eq!(longest_life(name.parse().unwrap(), 5), 52, "{name}");
    }
}

fn longest_life(kind: EngineKind, n: usize) -> u8 {
    const UNKNOWN: u8 = 0;
    const NEVER_STILL: u8 = u8::MAX;
    let mut stepper = Stepper::new(kind, n, Boundary::Wrap);
    let mut lives = vec![UNKNOWN; 1 << (n * n)];
    let mut path = Vec::new();
    for start in 0..lives.len() as u64 {
        let mut board = start;
        while lives[board as usize] == UNKNOWN && !path.contains(&board) {
            path.push(board);
            board = stepper.next(board);
        }
        let mut life = match lives[board as usize] {
            UNKNOWN if path.last() == Some(&board) => 0,
            UNKNOWN => NEVER_STILL,
            known => known,
        };
        while let Some(board) = path.pop() {
            life = life.saturating_add(1);
            // Sliding a board round the torus changes nothing, which saves most of the steps.
            for_each_slide(board, n, |slid| lives[slid as usize] = life);
        }
    }
    let finite = lives.into_iter().filter(|&life| life != NEVER_STILL);
    finite.max().unwrap()
}

fn for_each_slide(mut board: u64, n: usize, mut visit: impl FnMut(u64)) {
    let first_column: u64 = (0..n).map(|y| 1 << (y * n)).sum();
    for _ in 0..n {
        for _ in 0..n {
            board = (board >> n) | (row(board, n, 0) << (n * n - n));
            visit(board);
        }
        board = ((board & !first_column) >> 1) | ((board & first_column) << (n - 1));
    }
}
