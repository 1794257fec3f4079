//! Reading RLE: the counted cells.

use super::rule::{self, States};
use super::source::Source;
use super::text::{hash_line, is_space, split_line, trim};
use crate::cells::{Rows, Word, low_bits};
use crate::region::REACH;
use crate::{Error, ErrorKind, Pattern};

/// Whether a line could be RLE's cells, and could not be a row of a picture.
pub(super) fn looks_like_body(line: &str) -> bool {
    let cells = line.split('!').next().unwrap_or(line);
    let is_tag = |c: char| "boBOA.$xyzCDE".contains(c);
    let is_counted = |pair: &[u8]| pair[0].is_ascii_digit() && b"boA".contains(&pair[1]);
    let is_marked = line.contains(['!', '$']) || cells.as_bytes().windows(2).any(is_counted);
    let fits = |c: char| is_tag(c) || c.is_ascii_digit() || is_space(c);
    (is_marked || cells.contains('b')) && cells.contains(is_tag) && cells.chars().all(fits)
}

/// The cells read so far.
#[derive(Default)]
pub(super) struct Body<'s> {
    source: Source<'s>,
    pen: Pen,
    letters: Letters,
}

impl<'s> Body<'s> {
    pub(super) fn new(source: Source<'s>, states: States) -> Self {
        let mut body = Self::default();
        (body.source, body.letters.states) = (source, states);
        body
    }

    /// Whether the last cell of a pattern of this size has been drawn, and no count follows it.
    pub(super) fn fills(&self, (width, height): (i64, i64)) -> bool {
        let pen = &self.pen;
        height > 0 && pen.count == 0 && (pen.y, pen.x + pen.filled) >= (height - 1, width)
    }

    pub(super) fn finish(mut self) -> Result<Rows, Error> {
        self.pen.flush().map(|()| self.pen.rows)
    }

    /// Reads more cells, up to a `!`. Returns the text after the `!` if there is one.
    pub(super) fn read<'a>(
        &mut self,
        mut text: &'a str,
        pattern: &mut Pattern,
    ) -> Result<Option<&'a str>, Error> {
        let (source, pen, letters) = (self.source, &mut self.pen, &mut self.letters);
        loop {
            text = &text[pen.read_common(text.as_bytes())?..];
            let mut chars = text.chars();
            let within_reach = |number: Option<i64>, what| {
                let number = number.filter(|&number| number <= REACH);
                number.ok_or_else(|| source.out_of_reach(text, what))
            };
            match chars.next() {
                None => return Ok(None),
                Some(c) if is_space(c) => {}
                Some('0') if pen.count == 0 => {
                    if !chars.as_str().starts_with(|c: char| c.is_ascii_digit()) {
                        return Err(source.malformed(text, "a count cannot be 0"));
                    }
                }
                Some(digit @ '0'..='9') => {
                    let digit = i64::from(digit as u8 - b'0');
                    let count = pen.count.checked_mul(10).and_then(|n| n.checked_add(digit));
                    pen.count = within_reach(count, "the count")?;
                }
                Some('!') if pen.count > 0 => {
                    return Err(source.malformed(text, "a count has no cell after it"));
                }
                Some('!') => return Ok(Some(chars.as_str())),
                Some('$') => {
                    let y = pen.y + pen.take_count();
                    pen.start_row(within_reach(Some(y), "the number of rows")?)?;
                }
                Some('#') if starts_line(source, text) => {
                    let (line, rest) = split_line(text);
                    let comment = hash_line(trim(line)).map_or(line, |(_, text)| text);
                    match rule::in_line(trim(line)) {
                        Some(at) if pattern.rules.is_some() => _ = rule::read(source, at, pattern)?,
                        Some(at) => letters.states = rule::read(source, at, pattern)?,
                        None => pattern.add_comment(comment),
                    }
                    chars = rest.chars();
                }
                Some(letter) => {
                    let alive = letters.is_alive(source, text, letter)?;
                    let length = pen.take_count();
                    within_reach(Some(pen.x + pen.filled + length), "the length of the row")?;
                    pen.draw(length, alive)?;
                }
            }
            text = chars.as_str();
        }
    }
}

fn starts_line(source: Source<'_>, at: &str) -> bool {
    let before = source.split_at(at).0.trim_end_matches([' ', '\t']);
    before.ends_with(['\n', '\r'])
}

/// Tells what a letter means. `B` is dead in a file typed in capitals, but state 2 beside `A`.
#[derive(Default)]
struct Letters {
    states: States,
    has_a: bool,
    has_b: bool,
}

impl Letters {
    fn is_alive(&mut self, source: Source<'_>, at: &str, letter: char) -> Result<bool, Error> {
        self.has_a |= letter == 'A';
        self.has_b |= letter == 'B';
        let is_two_state = self.states == States::Two;
        let is_before_capital = || at[1..].starts_with(|c: char| c.is_ascii_uppercase());
        let state = match letter {
            // In a rule with many states, `pA` is state 25, and so on up to `yO`.
            'p'..='y' if self.states == States::Unknown && is_before_capital() => 25,
            'b' | '.' => 0,
            'o' | 'x' | 'y' | 'z' => 1,
            'A' | 'B' if is_two_state && self.has_a && self.has_b => 2,
            'B' if is_two_state => 0,
            'O' if is_two_state => 1,
            'A'..='X' => i64::from(letter as u8 - b'A') + 1,
            _ => return Err(source.unexpected(at, "a count, `b`, `o`, `$` or `!`")),
        };
        let meaning = self.states.is_alive(state);
        meaning.map_err(|reason| source.error(ErrorKind::Unsupported, at, reason))
    }
}

/// Packs runs of cells into words of 64, from left to right.
#[derive(Default)]
struct Pen {
    rows: Rows,
    /// Where the word that is being filled starts.
    x: i64,
    y: i64,
    bits: u64,
    /// How many cells of that word are drawn: less than 64.
    filled: i64,
    /// The digits since the last tag, or 0 if there are none.
    count: i64,
}

/// What a byte does in the fast loop of [`Pen::read_common`], which handles digits, `b` and `o`.
/// It is given as masks and numbers, so that the loop needs no branch to tell those apart.
#[derive(Clone, Copy)]
struct Effect {
    /// The fast loop stops at this byte unless the count so far is at least this. It is 1 for `0`,
    /// which may not start a count, and above any count for a byte that the loop never handles.
    least_count: u8,
    digit: u8,
    /// All ones for a digit, and 0 for a tag.
    is_digit: i8,
    /// All ones for `o`.
    is_alive: i8,
}

/// A count of this or more leaves the fast loop for [`Body::read`], which checks for overflow.
const SMALL: i64 = 100;

static EFFECTS: [Effect; 256] = {
    let mut effects = [Effect {
        least_count: u8::MAX,
        digit: 0,
        is_digit: 0,
        is_alive: 0,
    }; 256];
    let mut digit = 0;
    while digit < 10 {
        let effect = &mut effects[(b'0' + digit) as usize];
        (effect.least_count, effect.digit, effect.is_digit) = ((digit == 0) as u8, digit, -1);
        digit += 1;
    }
    effects[b'b' as usize].least_count = 0;
    effects[b'o' as usize].least_count = 0;
    effects[b'o' as usize].is_alive = -1;
    effects
};

impl Pen {
    /// Reads small counts, `b` and `o`, and returns how many bytes that took. In a soup these
    /// come in no order that a processor can predict, so they all go through the same arithmetic.
    fn read_common(&mut self, bytes: &[u8]) -> Result<usize, Error> {
        let (mut count, mut filled, mut bits) = (self.count, self.filled, self.bits);
        let mut taken = 0;
        for &byte in bytes {
            let effect = EFFECTS[usize::from(byte)];
            if count >= SMALL || count < effect.least_count.into() {
                break;
            }
            let is_digit = i64::from(effect.is_digit);
            let length = count.max(1) & !is_digit;
            count = (count * 10 + i64::from(effect.digit)) & is_digit;
            if filled + length < 64 {
                bits |= (((1 << length) - 1) & effect.is_alive as u64) << filled;
                filled += length;
            } else if self.x < REACH - 2 * SMALL {
                (self.filled, self.bits) = (filled, bits);
                self.draw(length, effect.is_alive != 0)?;
                (filled, bits) = (self.filled, self.bits);
            } else {
                count = length;
                break;
            }
            taken += 1;
        }
        (self.count, self.filled, self.bits) = (count, filled, bits);
        Ok(taken)
    }

    fn take_count(&mut self) -> i64 {
        std::mem::take(&mut self.count).max(1)
    }

    fn draw(&mut self, length: i64, alive: bool) -> Result<(), Error> {
        let run = |length: i64| if alive { low_bits(length) } else { 0 };
        self.bits |= run(length) << self.filled;
        self.filled += length;
        if self.filled >= 64 {
            self.flush()?;
            let whole_words = self.filled / 64 - 1;
            if alive {
                self.rows.push_solid(self.x + 64, self.y, whole_words)?;
            }
            self.x += 64 * (whole_words + 1);
            self.filled %= 64;
            self.bits = run(self.filled);
        }
        Ok(())
    }

    fn start_row(&mut self, y: i64) -> Result<(), Error> {
        self.flush()?;
        (self.x, self.y, self.filled, self.bits) = (0, y, 0, 0);
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Error> {
        let Self { x, y, bits, .. } = *self;
        self.rows.push(Word { x, y, bits })
    }
}
