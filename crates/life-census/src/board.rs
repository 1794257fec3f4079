//! Sorted lists of live cells, and the board that they lie on.

use std::iter;
use std::ops::{Add, Sub};

use life_core::{Boundary, Engine, Error, Generation, Rules, live_windows};
use life_sparse::Sparse;

/// What an engine's board stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Space {
    /// The open plane. The board has to be so large that life keeps off its edge.
    Plane,
    /// Itself, with the boundary that the rules give it.
    Bounded,
}

/// A place, or a move from one place to another. Places sort row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Point {
    pub(crate) y: i64,
    pub(crate) x: i64,
}

impl Point {
    pub(crate) const ZERO: Self = Self::new(0, 0);

    pub(crate) const fn new(x: i64, y: i64) -> Self {
        Self { y, x }
    }

    /// Applies `f` to the two columns, and to the two rows.
    pub(crate) fn zip(self, other: Self, f: impl Fn(i64, i64) -> i64) -> Self {
        Self::new(f(self.x, other.x), f(self.y, other.y))
    }

    pub(crate) fn map(self, f: impl Fn(i64) -> i64) -> Self {
        Self::new(f(self.x), f(self.y))
    }

    /// The square of cells within `reach` of this one, itself included.
    pub(crate) fn around(self, reach: i64) -> impl Iterator<Item = Self> {
        (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| self + Self::new(x, y)))
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.zip(other, i64::add)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, i64::sub)
    }
}

/// The top left and the bottom right corner of the smallest box that holds some cells.
pub(crate) fn corners(cells: &[Point]) -> [Point; 2] {
    let first = cells.first().copied().unwrap_or_default();
    (cells.iter()).fold([first; 2], |[least, most], &cell| {
        [least.zip(cell, i64::min), most.zip(cell, i64::max)]
    })
}

pub(crate) fn live_cells(life: &impl Generation) -> Result<Vec<Point>, Error> {
    let mut cells = Vec::new();
    for window in live_windows(life) {
        let (place, grid) = window?;
        let on_board = |(x, y)| Point::new((place.left + x) as i64, (place.top + y) as i64);
        cells.extend(grid.live_cells().map(on_board));
    }
    cells.sort();
    life.status().map(|()| cells)
}

/// The longest side of a board, which leaves room to add and subtract places.
pub(crate) const LONGEST_SIDE: usize = if usize::BITS < 64 { 1 << 31 } else { 1 << 61 };

#[derive(Clone, Copy, Debug)]
pub(crate) struct Board {
    pub(crate) rules: Rules,
    /// `None` is the plane.
    pub(crate) size: Option<Point>,
}

impl Board {
    pub(crate) fn new(
        (width, height): (usize, usize),
        rules: Rules,
        space: Space,
    ) -> Result<Self, Error> {
        if width.max(height) > LONGEST_SIDE {
            let why = format!("objects are found on boards of up to {LONGEST_SIDE} cells a side");
            return Err(Error::unsupported(why));
        }
        let size = Point::new(width as i64, height as i64);
        let size = (space == Space::Bounded).then_some(size);
        let board = Self { rules, size };
        if size.is_none() && (board.fills_empty_space() || rules.boundary() == Boundary::Wrap) {
            let why = "a torus, or a rule with B0, cannot run on the plane: the board needs a size";
            return Err(Error::unsupported(why));
        }
        Ok(board)
    }

    /// The plane, under the same rule.
    pub(crate) fn plane(self) -> Self {
        let rules = self.rules.with_boundary(Boundary::Dead);
        Self { rules, size: None }
    }

    /// Under a rule with `B0` nothing is alone, so the whole board is one object.
    pub(crate) fn fills_empty_space(self) -> bool {
        self.rules.next_state(false, 0)
    }

    /// The size, if the board is a torus.
    pub(crate) fn torus(self) -> Option<Point> {
        self.size
            .filter(|_| self.rules.boundary() == Boundary::Wrap)
    }

    /// The cell that a place stands for, which differs only beyond the seam of a torus.
    pub(crate) fn wrap(self, place: Point) -> Point {
        (self.torus()).map_or(place, |size| place.zip(size, i64::rem_euclid))
    }

    /// Whether a place is on the board, and not among this many outermost rows and columns.
    pub(crate) fn holds(self, place: Point, margin: i64) -> bool {
        self.size.is_none_or(|size| {
            (margin..size.x - margin).contains(&place.x)
                && (margin..size.y - margin).contains(&place.y)
        })
    }

    /// Each cell moved by what `by` gives for it, in order again.
    pub(crate) fn moved(self, cells: &[Point], by: impl Fn(Point) -> Point) -> Vec<Point> {
        let mut moved: Vec<Point> = cells.iter().map(|&at| self.wrap(at + by(at))).collect();
        moved.sort();
        moved
    }

    /// The shortest move that turns `from` into `to` in this many generations, if any does.
    pub(crate) fn shift(self, from: &[Point], to: &[Point], generations: u64) -> Option<Point> {
        if from == to || from.len() != to.len() {
            return (from == to).then_some(Point::ZERO);
        }
        let Some(size) = self.torus() else {
            let shift = to[0] - from[0];
            return iter::zip(from, to)
                .all(|(&a, &b)| a + shift == b)
                .then_some(shift);
        };
        // The seam changes the order of the cells, so the first may have become any of them.
        let half = size.map(|side| side / 2);
        let mut shifts: Vec<Point> = (to.iter())
            .map(|&cell| self.wrap(cell - from[0] + half) - half)
            .collect();
        // A move that is faster than light shows only that like parts are in different phases.
        shifts.retain(|shift| shift.x.abs().max(shift.y.abs()) as u64 <= generations);
        shifts.sort_by_key(|shift| shift.x.abs() + shift.y.abs());
        let lands = |cell: Point| to.binary_search(&self.wrap(cell)).is_ok();
        (shifts.into_iter()).find(|&shift| from.iter().all(|&cell| lands(cell + shift)))
    }

    /// Every generation of some cells that are alone on this board, from the `first` on. Their own is 0.
    pub(crate) fn phases(
        self,
        cells: &[Point],
        first: u64,
    ) -> Result<impl Iterator<Item = Result<Vec<Point>, Error>> + use<>, Error> {
        let vast = Point::ZERO.map(|_| (usize::MAX / 2) as i64);
        let (size, offset) = match self.size {
            Some(size) => (size, Point::ZERO),
            None => (vast, vast.map(|side| side / 4) - corners(cells)[0]),
        };
        let mut life = Sparse::empty(size.x as usize, size.y as usize, self.rules)?;
        for cell in cells.iter().map(|&cell| cell + offset) {
            life.set(cell.x as usize, cell.y as usize, true);
        }
        life.advance(first);
        Ok(iter::repeat_with(move || {
            let phase = live_cells(&life)?;
            life.next_gen();
            Ok(phase.into_iter().map(|cell| cell - offset).collect())
        }))
    }
}

pub(crate) fn least_common_multiple(a: u64, b: u64) -> u64 {
    let (mut divisor, mut rest) = (a, b);
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    (a / divisor).saturating_mul(b)
}
