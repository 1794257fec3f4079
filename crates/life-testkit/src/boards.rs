//! Making and moving boards. The suite's boards are a few megabytes at most, so a failure to
//! allocate one is a panic.

use life_core::{Grid, PasteMode, Rules};

const FITS: &str = "no memory for a test board";

pub(crate) fn blank(width: usize, height: usize) -> Grid {
    Grid::new(width, height).expect(FITS)
}

pub(crate) fn soup(width: usize, height: usize, seed: u64, density: f64) -> Grid {
    Grid::soup_with_density(width, height, seed, density).expect(FITS)
}

pub(crate) fn full(width: usize, height: usize) -> Grid {
    soup(width, height, 0, 1.0)
}

pub(crate) fn drawn(width: usize, height: usize, alive: impl FnMut(usize, usize) -> bool) -> Grid {
    Grid::from_fn(width, height, alive).expect(FITS)
}

/// A board with these live cells, less any that are outside it.
pub(crate) fn with_cells(
    width: usize,
    height: usize,
    cells: impl IntoIterator<Item = (usize, usize)>,
) -> Grid {
    let inside = cells.into_iter().filter(|&(x, y)| x < width && y < height);
    Grid::from_live_cells(width, height, inside).expect(FITS)
}

/// A board of up to 64 cells, row after row from bit 0.
pub(crate) fn from_bits(width: usize, height: usize, bits: u64) -> Grid {
    let mut board = blank(width, height);
    for y in 0..height {
        board.set_row_words(y, 0, &[bits >> (y * width)]);
    }
    board
}

/// A board that is empty but for `pattern`, whose top left corner is at `(left, top)`.
pub(crate) fn placed(width: usize, height: usize, left: i64, top: i64, pattern: &Grid) -> Grid {
    let mut board = blank(width, height);
    board.paste(left, top, pattern);
    board
}

/// `board`, padded or cropped at the right and the bottom.
pub(crate) fn resized(board: &Grid, (width, height): (usize, usize)) -> Grid {
    placed(width, height, 0, 0, board)
}

/// The cells of `board` that are within `depth` of an edge.
pub(crate) fn framed(board: &Grid, depth: usize) -> Grid {
    let inner = |length: usize| length.saturating_sub(2 * depth);
    let mut frame = board.clone();
    let hole = blank(inner(board.width()), inner(board.height()));
    frame.paste(depth as i64, depth as i64, &hole);
    frame
}

/// The rule whose birth counts are bits 0 to 8, and whose survival counts are bits 9 to 17.
pub(crate) fn rule_from_bits(bits: u64) -> Rules {
    let counts = |from: u8| {
        (0..=8)
            .filter(|n| bits >> (from + n) & 1 == 1)
            .collect::<Vec<u8>>()
    };
    Rules::new(&counts(0), &counts(9)).expect("the counts are at most 8")
}

/// An image of a board that the rules of Life cannot tell from the original.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mirror {
    LeftRight,
    TopBottom,
    Diagonal,
    /// Only on a torus.
    #[cfg_attr(not(feature = "proptest"), allow(dead_code))]
    Roll {
        right: usize,
        down: usize,
    },
}

impl Mirror {
    /// The reflections.
    pub(crate) const ALL: [Self; 3] = [Self::LeftRight, Self::TopBottom, Self::Diagonal];

    pub(crate) fn apply(self, board: &Grid) -> Grid {
        let (width, height, cells) = (board.width(), board.height(), board.live_cells());
        match self {
            Self::LeftRight => with_cells(width, height, cells.map(|(x, y)| (width - 1 - x, y))),
            Self::TopBottom => with_cells(width, height, cells.map(|(x, y)| (x, height - 1 - y))),
            Self::Diagonal => with_cells(height, width, cells.map(|(x, y)| (y, x))),
            Self::Roll { right, down } => {
                let rolled = |(x, y)| ((x + right % width) % width, (y + down % height) % height);
                with_cells(width, height, cells.map(rolled))
            }
        }
    }

    /// The board whose image this is.
    pub(crate) fn undo(self, image: &Grid) -> Grid {
        let back = |by: usize, length: usize| length - by % length.max(1);
        match self {
            Self::Roll { right, down } => {
                let (right, down) = (back(right, image.width()), back(down, image.height()));
                Self::Roll { right, down }.apply(image)
            }
            reflection => reflection.apply(image),
        }
    }

    pub(crate) fn describe(self) -> &'static str {
        match self {
            Self::LeftRight => "flipped left to right",
            Self::TopBottom => "flipped top to bottom",
            Self::Diagonal => "transposed",
            Self::Roll { .. } => "rolled round the torus",
        }
    }
}

/// The cells at which two boards of one size differ, row by row.
pub(crate) fn differences(a: &Grid, b: &Grid) -> Grid {
    let mut differing = a.clone();
    differing.paste_with(0, 0, b, PasteMode::Xor);
    differing
}

pub(crate) fn same_size(a: &Grid, b: &Grid) -> bool {
    (a.width(), a.height()) == (b.width(), b.height())
}
