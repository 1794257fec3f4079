//! The plain bit-packed engine: 64 neighbouring cells to a word, counted by shifts and adders.
//!
//! A [`Grid`] keeps each row as words of 64 cells, with the leftmost cell in bit 0. Shifting a row
//! by one place moves every cell's neighbour into that cell's own bit. So three rows give eight
//! words, and bit `n` of the eight holds the eight neighbours of cell `n`:
//!
//! ```text
//!             shifted << 1     as it is     shifted >> 1
//!   above      north-west       north        north-east
//!   row           west         (cells)          east
//!   below      south-west       south        south-east
//!                  \              |              /
//!                   adders made of AND, OR and XOR
//!                    /        |        |        \
//!                 eights    fours     twos     ones      64 counts, one binary digit to a word
//!                    \        |        |        /
//!                              the rule
//!                                 |
//!                         the next 64 cells
//! ```
//!
//! A logic operation never mixes one bit with another, so about forty of them decide all 64 cells.
//!
//! [`step_row`] is all of that. The engine at the end of this file runs its twin in `simd_rows.rs`,
//! which takes several words at once.

use core::array::from_fn;

use life_core::{Boundary, Engine, Error, Generation, Grid, Rect, Rules};

use crate::simd_rows::{self, Stepper};

/// 64 cells of a row, with the cell on each side of every one of them.
struct Line {
    west: u64,
    cells: u64,
    east: u64,
}

impl Line {
    /// The middle one of three words. The other two each supply the one cell that is shifted in.
    #[inline]
    fn between(words: &[u64]) -> Self {
        Self {
            west: (words[1] << 1) | (words[0] >> 63),
            cells: words[1],
            east: (words[1] >> 1) | (words[2] << 63),
        }
    }

    /// Word `index` of a row that is `width` cells long. Any word that `row` lacks is all dead.
    #[inline]
    fn at(row: &[u64], index: usize, width: usize, wraps: bool) -> Self {
        let word = |index: usize| row.get(index).copied().unwrap_or(0);
        let mut line = Self::between(&[word(index.wrapping_sub(1)), word(index), word(index + 1)]);
        // On a torus, the first cell of a row and the last are neighbours.
        let (last, last_bit) = ((width - 1) / 64, (width - 1) % 64);
        if wraps && index == 0 {
            line.west |= word(last) >> last_bit;
        }
        if wraps && index == last {
            line.east |= (word(0) & 1) << last_bit;
        }
        line
    }
}

/// A full adder at each of the 64 bits. Returns the sums and the carries.
#[inline]
fn add(a: u64, b: u64, c: u64) -> (u64, u64) {
    (a ^ b ^ c, (a & b) | (c & (a ^ b)))
}

/// The number of live neighbours of each cell of `row`, in binary: `[ones, twos, fours, eights]`.
#[inline]
fn count_neighbours([above, row, below]: [Line; 3]) -> [u64; 4] {
    let (ones_above, twos_above) = add(above.west, above.cells, above.east);
    let (ones_beside, twos_beside) = add(row.west, 0, row.east);
    let (ones_below, twos_below) = add(below.west, below.cells, below.east);

    let (ones, carried_twos) = add(ones_above, ones_beside, ones_below);
    let (other_twos, other_fours) = add(twos_above, twos_beside, twos_below);
    let (twos, carried_fours) = add(other_twos, carried_twos, 0);
    let (fours, eights) = add(other_fours, carried_fours, 0);
    [ones, twos, fours, eights]
}

/// The counts for word `index` of the middle one of three rows, which may lack words around it.
#[inline(always)]
fn count_at_an_edge(rows: [&[u64]; 3], index: usize, width: usize, wraps: bool) -> [u64; 4] {
    count_neighbours([
        Line::at(rows[0], index, width, wraps),
        Line::at(rows[1], index, width, wraps),
        Line::at(rows[2], index, width, wraps),
    ])
}

/// Conway's rule: a cell lives if it has three neighbours, or has two and is alive already.
/// A count of eight has no `twos`, so `eights` can be ignored.
#[inline]
fn conway(cells: u64, [ones, twos, fours, _]: [u64; 4]) -> u64 {
    twos & !fours & (ones | cells)
}

/// Each bit from `if_set` where `by` has a one, and from `if_clear` where it has a zero.
#[inline]
fn choose(by: u64, if_clear: u64, if_set: u64) -> u64 {
    if_clear ^ (by & (if_clear ^ if_set))
}

/// Any Life-like rule. Each digit of the count chooses between two halves of the rule's table:
///
/// ```text
///   count    0   1   2   3   4   5   6   7   8     the fate of a cell with that count
///   ones      \ /     \ /     \ /     \ /    |
///   twos        \_____/         \_____/      |
///   fours           \_____________/          |
///   eights                  \________________/
/// ```
fn any_rule(rules: Rules) -> impl Fn(u64, [u64; 4]) -> u64 {
    let all_if = |lives: bool| if lives { u64::MAX } else { 0 };
    let born: [u64; 9] = from_fn(|count| all_if(rules.next_state(false, count as u8)));
    let survives: [u64; 9] = from_fn(|count| all_if(rules.next_state(true, count as u8)));
    move |cells, [ones, twos, fours, eights]| {
        let with = |count: usize| choose(cells, born[count], survives[count]);
        let two_from = |count: usize| choose(ones, with(count), with(count + 1));
        let four_from = |count: usize| choose(twos, two_from(count), two_from(count + 2));
        choose(eights, choose(fours, four_from(0), four_from(4)), with(8))
    }
}

/// Writes the next generation of row `y` to `next`, as words like those of [`Grid::row_words`].
/// Bits past the width may be set, and [`Grid::edit_words`] clears them.
///
/// A row depends only on the old board, so rows can be stepped in any order, or at the same time.
///
/// # Panics
///
/// If the row is outside the board, or `next` has another length than the row's words.
pub fn step_row(board: &Grid, rules: Rules, y: usize, next: &mut [u64]) {
    assert_eq!(next.len(), board.row_words(y).len(), "words in a row");
    // Choosing the rule here, once, keeps the choice out of the inner loop.
    if rules.with_boundary(Boundary::Dead) == Rules::CONWAY {
        step_row_by(conway, board, rules.boundary(), y, next);
    } else {
        step_row_by(any_rule(rules), board, rules.boundary(), y, next);
    }
}

/// [`step_row`] for one rule, which is given 64 cells and their counts.
#[rustfmt::skip]
fn step_row_by(
    rule: impl Fn(u64, [u64; 4]) -> u64,
    board: &Grid,
    boundary: Boundary,
    y: usize,
    next: &mut [u64],
) {
    let (width, bottom, wraps) = (board.width(), board.height() - 1, boundary == Boundary::Wrap);
    // Beyond the top or the bottom lies the opposite row of a torus, or else a row with no words.
    let beyond = |opposite| if wraps { board.row_words(opposite) } else { &[] };
    let above = if y > 0 { board.row_words(y - 1) } else { beyond(bottom) };
    let below = if y < bottom { board.row_words(y + 1) } else { beyond(0) };
    let row = board.row_words(y);
    let rows = [above, row, below];

    if let [first, inner @ .., last] = next
        && above.len() == row.len()
        && below.len() == row.len()
    {
        // The inner words have a word on every side. This loop has no branch and no bounds check,
        // so the compiler turns it into SIMD.
        let windows = above.windows(3).zip(row.windows(3)).zip(below.windows(3));
        for (word, ((north, level), south)) in inner.iter_mut().zip(windows) {
            let lines = [Line::between(north), Line::between(level), Line::between(south)];
            *word = rule(level[1], count_neighbours(lines));
        }
        *first = rule(row[0], count_at_an_edge(rows, 0, width, wraps));
        *last = rule(row[row.len() - 1], count_at_an_edge(rows, row.len() - 1, width, wraps));
    } else {
        // Every word is at an edge: the row has only one, or lies along a dead top or bottom.
        for (index, word) in next.iter_mut().enumerate() {
            *word = rule(row[index], count_at_an_edge(rows, index, width, wraps));
        }
    }
}

/// Does what [`step_row`] does for as many rows as `next` holds, from row `top` on, and several times
/// as fast. No bit past the width is set.
///
/// # Panics
///
/// If `next` is not a whole number of rows that are on the board.
pub fn step_rows(board: &Grid, rules: Rules, top: usize, next: &mut [u64]) {
    let words_in_a_row = board.width().div_ceil(64);
    let room = words_in_a_row * board.height().saturating_sub(top);
    assert!(
        next.len() <= room && next.len().is_multiple_of(words_in_a_row),
        "rows on the board"
    );
    Stepper::new(rules, board.width(), next.len() / words_in_a_row.max(1)).step(board, top, next);
}

/// The generation after `board`.
pub fn step(board: &Grid, rules: Rules) -> Grid {
    let mut next = board.clone();
    next.edit_words(|words| step_rows(board, rules, 0, words));
    next
}

/// A [`Grid`] that steps, 64 cells at a time. It runs every rule, both boundaries and every size.
///
/// It takes two bits a cell, and stepping never allocates.
#[derive(Debug)]
pub struct U64Grid {
    stepper: Stepper,
    board: Grid,
    /// Where the next generation is written, so that every row reads the old one.
    next: Grid,
    /// In a clone that found no memory, the size that it should have had.
    lost: Option<(usize, usize)>,
}

impl U64Grid {
    /// The board as it stands, with no copy.
    pub fn grid(&self) -> &Grid {
        &self.board
    }

    /// Takes one step in a way of your own, as `life-parallel` does on threads. `fill` is given
    /// the board, the rules and the words of the next board, and calls [`step_row`] or [`step_rows`].
    #[inline]
    pub fn next_gen_with(&mut self, fill: impl FnOnce(&Grid, Rules, &mut [u64])) {
        let (board, rules) = (&self.board, self.stepper.rules);
        self.next.edit_words(|words| fill(board, rules, words));
        core::mem::swap(&mut self.board, &mut self.next);
    }
}

impl Engine for U64Grid {
    fn empty(width: usize, height: usize, rules: Rules) -> Result<Self, Error> {
        Ok(Self {
            stepper: Stepper::new(rules, width, height),
            board: Grid::new(width, height)?,
            next: Grid::new(width, height)?,
            lost: None,
        })
    }
}

/// If there is no memory for a clone, it has a 0 x 0 board, and its [`status`](Self::status) says why.
impl Clone for U64Grid {
    fn clone(&self) -> Self {
        let (stepper, lost) = (self.stepper, self.lost);
        if let (Ok(board), Ok(next)) = (self.board.try_clone(), self.next.try_clone()) {
            return Self {
                stepper,
                board,
                next,
                lost,
            };
        }
        Self {
            stepper: Stepper::new(stepper.rules, 0, 0),
            board: Grid::default(),
            next: Grid::default(),
            lost: Some((self.width(), self.height())),
        }
    }
}

impl Generation for U64Grid {
    #[inline]
    fn width(&self) -> usize {
        self.board.width()
    }

    #[inline]
    fn height(&self) -> usize {
        self.board.height()
    }

    #[inline]
    fn get(&self, x: usize, y: usize) -> bool {
        self.board.get(x, y)
    }

    #[inline]
    fn set(&mut self, x: usize, y: usize, alive: bool) {
        self.board.set(x, y, alive);
    }

    fn next_gen(&mut self) {
        let (board, stepper) = (&self.board, &self.stepper);
        self.next.edit_words(|words| stepper.step(board, 0, words));
        core::mem::swap(&mut self.board, &mut self.next);
    }

    fn status(&self) -> Result<(), Error> {
        self.lost.map_or(Ok(()), |(width, height)| {
            Err(Error::too_large(width, height))
        })
    }

    // The trait would do the rest cell by cell. The grid does them a word at a time.

    fn population(&self) -> u64 {
        simd_rows::population(&self.board)
    }

    fn bounding_box(&self) -> Option<Rect> {
        self.board.bounding_box()
    }

    fn read_window(&self, left: i64, top: i64, into: &mut Grid) {
        if (left, top) != (0, 0) || into.width() > self.width() || into.height() > self.height() {
            into.clear();
        }
        into.paste(left.saturating_neg(), top.saturating_neg(), &self.board);
    }

    fn to_grid(&self) -> Result<Grid, Error> {
        self.status().and_then(|()| self.board.try_clone())
    }

    fn write_window(&mut self, left: i64, top: i64, from: &Grid) {
        self.board.paste(left, top, from);
    }
}
