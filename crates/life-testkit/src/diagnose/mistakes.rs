//! The well-known mistakes, each as a prediction of the next board.

use life_core::{Boundary, Grid, Rules};

use crate::boards::{self, Mirror};
use crate::judge::Judge;
use crate::model;

/// A board, and what the subject made of it.
type Pair<'a> = (&'a Grid, &'a Grid);

/// What a mistaken engine reads at `(x, y)`, which may be just off the board.
type Lookup = fn(&Grid, i64, i64) -> bool;

const AROUND: [(i64, i64, &str); 8] = [
    (-1, -1, "upper left"),
    (0, -1, "upper"),
    (1, -1, "upper right"),
    (-1, 0, "left"),
    (1, 0, "right"),
    (-1, 1, "lower left"),
    (0, 1, "lower"),
    (1, 1, "lower right"),
];

const WRONG_EDGES: [(&str, Lookup); 7] = [
    (
        "the edges wrap round, but the corners of the torus do not",
        |board, x, y| {
            let (width, height) = size(board);
            ((0..width).contains(&x) || (0..height).contains(&y)) && wrapped(board, x, y)
        },
    ),
    (
        "the left and right edges wrap round, and the top and bottom ones do not",
        |board, x, y| inside(board, x.rem_euclid(size(board).0), y),
    ),
    (
        "the top and bottom edges wrap round, and the left and right ones do not",
        |board, x, y| inside(board, x, y.rem_euclid(size(board).1)),
    ),
    (
        "index -1 wraps round to the last row or column, as it does in Python",
        |board, x, y| {
            let (width, height) = size(board);
            x < width && y < height && wrapped(board, x, y)
        },
    ),
    (
        "a flat index makes the end of one row a neighbour of the start of the next",
        |board, x, y| {
            let width = size(board).0;
            inside(board, x.rem_euclid(width), y + x.div_euclid(width))
        },
    ),
    (
        "coordinates are clamped, so a cell on the edge is counted in place of one outside",
        |board, x, y| {
            let (width, height) = size(board);
            inside(board, x.clamp(0, width - 1), y.clamp(0, height - 1))
        },
    ),
    (
        "the first row and column are never counted as neighbours: a test for > 0 should be >= 0",
        |board, x, y| x > 0 && y > 0 && inside(board, x, y),
    ),
];

/// The first mistake that predicts every pair.
pub(super) fn that_explains(pairs: &[Pair<'_>], rules: Rules, judge: Judge<'_>) -> Option<String> {
    let predicts =
        |step: &dyn Fn(&Grid) -> Grid| pairs.iter().all(|&(board, next)| &step(board) == next);
    let right = |board: &Grid| model::after(board, rules, 1);
    let lookup = if rules.boundary() == Boundary::Wrap {
        wrapped
    } else {
        inside
    };
    let counting = |board: &Grid, count: &dyn Fn(i64, i64) -> u8| {
        let next =
            |x: usize, y: usize| rules.next_state(board.get(x, y), count(x as i64, y as i64));
        boards::drawn(board.width(), board.height(), next)
    };

    for (cause, lookup) in WRONG_EDGES {
        if predicts(&|board| counting(board, &|x, y| neighbours(board, x, y, lookup))) {
            return Some(cause.to_owned());
        }
    }
    for (dx, dy, name) in AROUND {
        let less_one = |board: &Grid, x, y| {
            neighbours(board, x, y, lookup) - u8::from(lookup(board, x + dx, y + dy))
        };
        if predicts(&|board| counting(board, &|x, y| less_one(board, x, y))) {
            return Some(format!("the {name} neighbour is never counted"));
        }
    }
    let with_itself =
        |board: &Grid, x, y| neighbours(board, x, y, lookup) + u8::from(inside(board, x, y));
    let cause = if predicts(&Grid::clone) {
        "the board does not change: the new generation is lost, or the buffers are not swapped"
    } else if predicts(&|board| model::after(board, rules, 2)) {
        "one call takes two steps"
    } else if predicts(&|board| Mirror::Diagonal.apply(&right(board))) {
        "x and y are swapped: the board comes back transposed"
    } else if [false, true]
        .into_iter()
        .any(|by_column| predicts(&|board| in_place(board, rules, lookup, by_column)))
    {
        "cells are updated in place, so later cells see their neighbours' new states"
    } else if predicts(&|board| counting(board, &|x, y| with_itself(board, x, y))) {
        "a cell is counted as its own neighbour"
    } else if predicts(&|board| with_border(&right(board), |_, _| false)) {
        "the outer ring of the board is cleared, not computed"
    } else if predicts(&|board| with_border(&right(board), |x, y| board.get(x, y))) {
        "the outer ring of the board is copied, not computed"
    } else {
        let followed = other_rule(pairs, rules)?;
        let cause = format!("the rule is wrong: it runs {followed}, not {rules}");
        if !super::runs_only(judge, followed.with_boundary(rules.boundary())) {
            return Some(cause);
        }
        let (flag, keyword) = (format!("--rule {followed}"), format!("rule=\"{followed}\""));
        let advice = judge.limits.say_so(["rule", &flag, &keyword]);
        return Some(format!("{cause}. If that is its only rule, {advice}"));
    };
    Some(cause.to_owned())
}

/// The Life-like rule that the subject follows instead, if there is one.
fn other_rule(pairs: &[Pair<'_>], rules: Rules) -> Option<Rules> {
    let mut fates = [[None; 9]; 2];
    for (board, next) in pairs {
        for (x, y) in boards::full(board.width(), board.height()).live_cells() {
            let count = life_naive::live_neighbours(board, x, y, rules);
            let fate = &mut fates[usize::from(board.get(x, y))][usize::from(count)];
            if *fate.get_or_insert(next.get(x, y)) != next.get(x, y) {
                return None;
            }
        }
    }
    let counts = |alive: bool| {
        let lives = |&count: &u8| {
            fates[usize::from(alive)][usize::from(count)].unwrap_or(rules.next_state(alive, count))
        };
        (0..=8).filter(lives).collect::<Vec<u8>>()
    };
    Rules::new(&counts(false), &counts(true)).ok()
}

fn size(board: &Grid) -> (i64, i64) {
    (board.width() as i64, board.height() as i64)
}

fn inside(board: &Grid, x: i64, y: i64) -> bool {
    board.get_word(x, y) & 1 == 1
}

fn wrapped(board: &Grid, x: i64, y: i64) -> bool {
    let (width, height) = size(board);
    inside(board, x.rem_euclid(width), y.rem_euclid(height))
}

fn neighbours(board: &Grid, x: i64, y: i64, lookup: Lookup) -> u8 {
    AROUND
        .iter()
        .map(|&(dx, dy, _)| u8::from(lookup(board, x + dx, y + dy)))
        .sum()
}

fn in_place(board: &Grid, rules: Rules, lookup: Lookup, by_column: bool) -> Grid {
    let mut order: Vec<_> = boards::full(board.width(), board.height())
        .live_cells()
        .collect();
    if by_column {
        order.sort_unstable();
    }
    let mut board = board.clone();
    for (x, y) in order {
        let count = neighbours(&board, x as i64, y as i64, lookup);
        board.set(x, y, rules.next_state(board.get(x, y), count));
    }
    board
}

fn with_border(board: &Grid, border: impl Fn(usize, usize) -> bool) -> Grid {
    let (width, height) = (board.width(), board.height());
    boards::drawn(width, height, |x, y| {
        let on_border = x == 0 || y == 0 || x == width - 1 || y == height - 1;
        if on_border {
            border(x, y)
        } else {
            board.get(x, y)
        }
    })
}
