//! Rectangles inside a square of the tree. The largest square is `2^65` cells a side.

use life_core::Rect;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Axis {
    Across,
    Down,
}

impl Axis {
    /// The places of a square's quarters, as two lines that run along this axis.
    pub(crate) fn lines(self) -> [[usize; 2]; 2] {
        match self {
            Self::Across => [[0, 1], [2, 3]],
            Self::Down => [[0, 2], [1, 3]],
        }
    }
}

/// The columns, or the rows, from `start` up to but not including `end`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) start: u128,
    pub(crate) end: u128,
}

impl Span {
    pub(crate) fn new(start: u128, length: usize) -> Self {
        let end = start + length as u128;
        Self { start, end }
    }

    /// The part of this span in the `side` cells from `offset` on, counted from there.
    fn within(self, offset: u128, side: u128) -> Self {
        let [start, end] = [self.start, self.end].map(|at| at.saturating_sub(offset).min(side));
        Self { start, end }
    }

    /// One bit for each cell of a span that ends by 64.
    pub(crate) fn mask(self) -> u64 {
        ((1_u128 << self.end) - (1 << self.start)) as u64
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Region {
    pub(crate) columns: Span,
    pub(crate) rows: Span,
}

impl Region {
    /// The part of this region in the square of that level at `(x, y)`, counted from its corner.
    pub(crate) fn within(&self, x: u128, y: u128, level: u32) -> Self {
        Self {
            columns: self.columns.within(x, 1 << level),
            rows: self.rows.within(y, 1 << level),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.columns.start == self.columns.end || self.rows.start == self.rows.end
    }

    /// Whether this region is the whole of a square of that level.
    pub(crate) fn fills(&self, level: u32) -> bool {
        let (start, end) = (0, 1 << level);
        [self.columns, self.rows] == [Span { start, end }; 2]
    }
}

impl From<Rect> for Region {
    fn from(rect: Rect) -> Self {
        Self {
            columns: Span::new(rect.left as u128, rect.width),
            rows: Span::new(rect.top as u128, rect.height),
        }
    }
}
