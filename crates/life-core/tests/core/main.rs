//! `life-core` through its public interface.

mod convert;
mod engines;
mod errors;
mod generation;
mod grid;
mod live;
mod monitor;
mod quadtree;
mod rules;
mod settle;
mod shapes;
mod soups;
#[cfg(feature = "serde")]
mod stored;
mod words;

use std::fmt::Debug;

use life_core::{Error, ErrorKind, Grid};

/// On and beside each word boundary.
const WIDTHS: [usize; 9] = [1, 2, 63, 64, 65, 127, 128, 129, 200];

fn picture(text: &str) -> Grid {
    text.parse().unwrap()
}

fn soup(width: usize, height: usize) -> Grid {
    Grid::soup(width, height, 7).unwrap()
}

/// The cell at `(x, y)`, or `None` off the grid.
fn cell(grid: &Grid, x: i128, y: i128) -> Option<bool> {
    let (x, y) = (usize::try_from(x).ok()?, usize::try_from(y).ok()?);
    (x < grid.width() && y < grid.height()).then(|| grid.get(x, y))
}

/// What pasting means, cell by cell.
fn pasted(onto: &Grid, left: i128, top: i128, from: &Grid) -> Grid {
    let alive = |x, y| cell(from, x as i128 - left, y as i128 - top).unwrap_or(onto.get(x, y));
    Grid::from_fn(onto.width(), onto.height(), alive).unwrap()
}

/// Corners that put a window inside, across each edge, wholly outside, and as far off as can be.
fn corners() -> impl Iterator<Item = (i64, i64)> {
    let lefts = [
        i64::MIN,
        -200,
        -65,
        -64,
        -63,
        -1,
        0,
        1,
        62,
        63,
        64,
        65,
        128,
        200,
        i64::MAX,
    ];
    let tops = [i64::MIN, -3, -1, 0, 1, 3, 4, i64::MAX];
    lefts
        .into_iter()
        .flat_map(move |left| tops.map(|top| (left, top)))
}

#[track_caller]
fn assert_refused<T: Debug>(result: Result<T, Error>, kind: ErrorKind, cause: &str) {
    let error = result.unwrap_err();
    assert_eq!(error.kind(), kind, "{error}");
    assert!(error.to_string().contains(cause), "{error}");
}
