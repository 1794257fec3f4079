//! The rows of `u64_grid.rs` again, as fast as we can step them. The tests hold the two together.
//!
//! Three things change. A SIMD vector takes 2, 4 or 8 words at once, with the instructions that the
//! processor turns out to have. The adders give way to the smaller circuits of `life-kernel`. And the
//! [`Sum`] of three cells in a line is worked out once, for all three cells that need it.
//!
//! A vector lies along a row, or on a board up to 64 cells wide, down the only column of words:
//!
//! ```text
//!   a wide board, in strips                  a narrow board
//!
//!   | strip 0 | strip 1 | strip 2 |          row 0  \
//!   | w w w w | w w w w | w w w w |          row 1   |  one vector. The rows above and
//!   |    |    |    |    |    |    |          row 2   |  below it are the same words,
//!   |    v    |    v    |    v    |          row 3  /   loaded one place earlier or later
//! ```
//!
//! Walking down a strip keeps the sums of the last two rows in registers. The walk ends after a band
//! of rows and moves to the next strip, so that the words that both read are still in the cache.

use fearless_simd::{Level, dispatch, prelude::*};
use life_core::{Boundary, Grid, Rules};
use life_kernel::circuit::{Choice, Circuit, Sum, Sweep};
use life_kernel::dense::{load, store};
use life_kernel::{Tuning, dispatch_logic, level_within, with_circuit};

use crate::step_row;

/// A band has about this many words, within these numbers of rows.
const BAND_WORDS: usize = 1024;
const BAND_ROWS: (usize, usize) = (8, 128);

/// The rules, made ready for this processor and for rows of one size.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stepper {
    pub(crate) rules: Rules,
    /// `None` if the rows fill no vector.
    level: Option<Level>,
    circuit: Choice,
}

impl Stepper {
    /// For stepping `rows` rows at a time. A small board gets shorter vectors, which it can fill.
    pub(crate) fn new(rules: Rules, width: usize, rows: usize) -> Self {
        let words = if (1..=64).contains(&width) {
            rows
        } else {
            width.div_ceil(64)
        };
        let level = level_within(Tuning::current().level, words);
        let circuit = level.map_or(Choice::Conway, |level| Choice::new(rules, level));
        Self {
            rules,
            level,
            circuit,
        }
    }

    /// Writes whole rows of the next generation to `next`, from row `top` on.
    #[inline(always)]
    pub(crate) fn step(&self, board: &Grid, top: usize, next: &mut [u64]) {
        match self.level {
            Some(level) if board.width() <= 64 => {
                dispatch_logic!(level, simd => self.step_narrow(simd, board, top, next))
            }
            Some(level) => self.step_wide(level, board, top, next),
            None => self.step_plainly(board, top, next),
        }
    }

    #[inline(never)]
    fn step_plainly(&self, board: &Grid, top: usize, next: &mut [u64]) {
        // A board with no columns has no words, and a chunk may not be empty.
        for (y, row) in (top..).zip(next.chunks_mut(board.width().div_ceil(64).max(1))) {
            step_row(board, self.rules, y, row);
            row[row.len() - 1] &= Rows::of(board, self.rules).on_board();
        }
    }

    #[inline(always)]
    fn step_narrow<S: Simd>(&self, simd: S, board: &Grid, top: usize, next: &mut [u64]) {
        let rows = Rows::of(board, self.rules);
        with_circuit!(simd: S, self.circuit, circuit => if rows.wraps && rows.last_bit == 63 {
            // A row fills its word. Given that as a constant, the compiler makes each shift round
            // the torus one rotation.
            Rows { wraps: true, last_bit: 63, ..rows }.step_column(simd, circuit, top, next)
        } else {
            rows.step_column(simd, circuit, top, next)
        });
    }

    /// A strip reads one word past each end of a row, and steps rows in pairs. So the two rows at
    /// each end of the board, and any odd one, are left to the plain function.
    #[inline(never)]
    fn step_wide(&self, level: Level, board: &Grid, top: usize, next: &mut [u64]) {
        let rows = Rows::of(board, self.rules);
        let bottom = top + next.len() / rows.stride;
        let first = bottom.min(top.max(2));
        let inner = (bottom.min(board.height().saturating_sub(2))).saturating_sub(first) & !1;
        let (above, rest) = next.split_at_mut((first - top) * rows.stride);
        let (middle, below) = rest.split_at_mut(inner * rows.stride);
        self.step_plainly(board, top, above);
        dispatch_logic!(level, simd => self.step_strips(simd, rows, first, middle));
        self.step_plainly(board, first + inner, below);
    }

    #[inline(always)]
    fn step_strips<S: Simd>(&self, simd: S, rows: Rows<'_>, top: usize, next: &mut [u64]) {
        let (stride, lanes) = (rows.stride, S::u64s::LEN);
        let band_rows = (BAND_WORDS / stride).clamp(BAND_ROWS.0, BAND_ROWS.1) & !1;
        for (nth, band) in next.chunks_mut(band_rows * stride).enumerate() {
            let top = top + nth * band_rows;
            for column in (0..stride).step_by(lanes) {
                // The last strip ends with the row, and may overlap the one before it.
                let strip = Strip::new(simd, rows, column.min(stride - lanes));
                with_circuit!(simd: S, self.circuit, circuit => strip.step(circuit, top, band));
            }
        }
    }
}

/// As [`Grid::population`], with the processor's own instruction for it.
pub(crate) fn population(board: &Grid) -> u64 {
    let count = |word: &u64| u64::from(word.count_ones());
    dispatch!(Tuning::current().level, _ => board.words().iter().map(count).sum())
}

/// A board that has at least one cell.
#[derive(Clone, Copy)]
struct Rows<'a> {
    words: &'a [u64],
    /// The words in a row, and the place of a row's last cell in its last word.
    stride: usize,
    last_bit: u32,
    wraps: bool,
}

impl<'a> Rows<'a> {
    #[inline(always)]
    fn of(board: &'a Grid, rules: Rules) -> Self {
        let last = board.width() - 1;
        Self {
            words: board.words(),
            stride: last / 64 + 1,
            last_bit: (last % 64) as u32,
            wraps: rules.boundary() == Boundary::Wrap,
        }
    }

    /// The bits of a row's last word that are on the board.
    #[inline(always)]
    fn on_board(self) -> u64 {
        u64::MAX >> (63 - self.last_bit)
    }

    /// Steps a board whose rows are one word each. `next` holds a vector of them at least.
    #[inline(always)]
    fn step_column<S: Simd>(
        self,
        simd: S,
        circuit: &impl Circuit<S::u64s>,
        top: usize,
        next: &mut [u64],
    ) {
        let (lanes, words) = (S::u64s::LEN, self.words);
        let (own, last) = (&words[top..][..next.len()], next.len() - lanes);
        // Beyond the top or the bottom lies the opposite row of a torus, or else a dead one.
        let beyond = |opposite: usize| if self.wraps { words[opposite] } else { 0 };
        let over = top
            .checked_sub(1)
            .map_or_else(|| beyond(words.len() - 1), |y| words[y]);
        let under = words
            .get(top + own.len())
            .map_or_else(|| beyond(0), |&word| word);
        let mut cells = load(simd, own, 0);
        let (mut above, mut at) = (cells.shift_elements_right::<1>(over), 0);
        while let (Some(rows), Some(into)) =
            (own.get(at..at + 2 * lanes), next.get_mut(at..at + lanes))
        {
            store::<S>(
                into,
                0,
                self.step_vector::<S>(circuit, [above, cells, load(simd, rows, 1)]),
            );
            (above, cells, at) = (
                load(simd, rows, lanes - 1),
                load(simd, rows, lanes),
                at + lanes,
            );
        }
        // The last vector ends with the rows, and may overlap the one before it.
        loop {
            let below =
                cells.shift_elements_left::<1>(own.get(at + lanes).map_or(under, |&word| word));
            store::<S>(
                next,
                at,
                self.step_vector::<S>(circuit, [above, cells, below]),
            );
            if at >= last {
                break;
            }
            (above, cells, at) = (load(simd, own, last - 1), load(simd, own, last), last);
        }
    }

    /// Here a line of three cells is a column, and shifting its sum gives those beside it.
    #[inline(always)]
    fn step_vector<S: Simd>(
        self,
        circuit: &impl Circuit<S::u64s>,
        [above, cells, below]: [S::u64s; 3],
    ) -> S::u64s {
        let column = Sum::of(above, cells, below);
        let (ones, twos) = (self.beside::<S>(column.ones), self.beside::<S>(column.twos));
        let [west, east] = [0, 1].map(|side| Sum {
            ones: ones[side],
            twos: twos[side],
        });
        circuit.next_pair([west, column, east, east], [cells; 2])[0] & self.on_board()
    }

    /// In rows of one word, what lies to the west of each bit and what lies to the east.
    #[inline(always)]
    fn beside<S: Simd>(self, bits: S::u64s) -> [S::u64s; 2] {
        let [west, east] = [bits << 1, bits >> 1];
        if self.wraps {
            [
                west | (bits >> self.last_bit),
                east | (bits << self.last_bit),
            ]
        } else {
            [west, east]
        }
    }
}

/// The same vector of words in every row.
struct Strip<'a, S: Simd> {
    simd: S,
    rows: Rows<'a>,
    column: usize,
    /// Whether a cell comes into it round the side of a torus.
    wraps: bool,
    /// The first cell of a row and the last, if they are in the strip, and all that are on the board.
    first_cell: S::u64s,
    last_cell: S::u64s,
    on_board: S::u64s,
}

impl<'a, S: Simd> Strip<'a, S> {
    #[inline(always)]
    fn new(simd: S, rows: Rows<'a>, column: usize) -> Self {
        let (is_first, is_last) = (column == 0, column + S::u64s::LEN == rows.stride);
        let none = S::u64s::splat(simd, 0);
        let last_word = if is_last { rows.on_board() } else { u64::MAX };
        Self {
            simd,
            rows,
            column,
            wraps: rows.wraps && (is_first || is_last),
            first_cell: none.shift_elements_right::<1>(is_first.into()),
            last_cell: none.shift_elements_left::<1>(u64::from(is_last) << rows.last_bit),
            on_board: (!none).shift_elements_left::<1>(last_word),
        }
    }

    /// Steps the strip in the rows of `next`, which start at row `top`.
    #[inline(always)]
    fn step(&self, circuit: &impl Circuit<S::u64s>, top: usize, next: &mut [u64]) {
        let (words, stride) = (self.rows.words, self.rows.stride);
        let mut start = (top - 1) * stride - 1;
        let ([above, near], [_, mut cells]) = self.lines(&words[start..][..2 * stride + 2]);
        let mut sweep = Sweep::new(above, near);
        let mut rest = next;
        while let Some((pair, others)) = rest.split_at_mut_checked(2 * stride) {
            (start, rest) = (start + 2 * stride, others);
            let (sums, [far, after]) = self.lines(&words[start..][..2 * stride + 2]);
            let [upper, lower] = sweep.next_pair(circuit, sums, [cells, far]);
            store::<S>(pair, self.column, upper & self.on_board);
            store::<S>(pair, stride + self.column, lower & self.on_board);
            cells = after;
        }
    }

    /// Given two rows with a word before and after them, returns for each cell of the strip the sum of
    /// it and the two beside it, and the cell itself.
    #[inline(always)]
    fn lines(&self, words: &[u64]) -> ([Sum<S::u64s>; 2], [S::u64s; 2]) {
        let (
            simd,
            Rows {
                stride, last_bit, ..
            },
        ) = (self.simd, self.rows);
        let mut lines = [[self.on_board; 3]; 2];
        for (line, at) in lines.iter_mut().zip([self.column, stride + self.column]) {
            let cells = load(simd, words, at + 1);
            // Each word takes one cell from the word on each side, unless that is in another row.
            let west = ((cells << 1) | (load(simd, words, at) >> 63)) & !self.first_cell;
            let east = ((cells >> 1) | (load(simd, words, at + 2) << 63)) & !self.last_cell;
            *line = [west, cells, east];
        }
        if self.wraps {
            for ([west, _, east], start) in lines.iter_mut().zip([0, stride]) {
                *west |=
                    (S::u64s::splat(simd, words[start + stride]) >> last_bit) & self.first_cell;
                *east |= (S::u64s::splat(simd, words[start + 1]) << last_bit) & self.last_cell;
            }
        }
        let [[a, b, c], [d, e, f]] = lines;
        ([Sum::of(a, b, c), Sum::of(d, e, f)], [b, e])
    }
}
