//! The one rule for which symbol is alive.
//!
//! A picture, a table, an array and an image are all rows of symbols. Their readers only cut the
//! file into symbols and hand them to a [`Sheet`], which allows two: one dead and one alive.

use std::str::FromStr;

use arrayvec::ArrayString;

use super::source::Source;
use super::text::{bare, number, quoted};
use crate::cells::{Cells, Rows, Word};
use crate::pattern::Anchor;
use crate::region::Region;
use crate::{Error, ErrorKind, Format, Pattern, Remedy};

const DEAD: &str = "0 . - _ · □ ◻ ▫ ☐ ○ ░ F f false dead off no light";
const ALIVE: &str = "1 O o * # X x @ + ■ ◼ ▪ █ ● • ▓ T t true alive live on yes dark";

pub(super) const COORDINATES: &str = "these may be coordinates, which need a line `#Life 1.06`";
pub(super) const DATA_SET: &str = "this may be a data set, with a flattened board in each row";

/// The symbol that stands for a live cell, for [`ReadOptions::alive`](crate::ReadOptions::alive).
///
/// It parses from the symbol as the file spells it, such as `*`, `0`, `255` or `alive`. For an
/// image it is `light` or `dark`. A number matches in any notation, and a word in any case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Alive(ArrayString<32>);

impl FromStr for Alive {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let symbol = ArrayString::from(&normal(bare(text))).ok();
        let symbol = symbol.filter(|_| !text.is_empty()).map(Self);
        let reason = "a symbol is a character, a number or a word of up to 32 bytes";
        symbol.ok_or_else(|| Error::new(ErrorKind::Malformed, reason))
    }
}

/// One spelling for all the ways to write a number or a word. A single letter keeps its case.
fn normal(symbol: &str) -> String {
    match number(symbol) {
        // Adding zero turns -0 into 0.
        Some(number) => (number + 0.0).to_string(),
        None if symbol.chars().nth(1).is_none() => symbol.to_owned(),
        None => String::from_iter(symbol.chars().take(40)).to_lowercase(),
    }
}

/// Whether the symbol usually stands for a live cell or for a dead one, if for either.
pub(super) fn usual_meaning(symbol: &str) -> Option<bool> {
    let symbol = normal(symbol);
    let is_in = |list: &str| list.split(' ').any(|known| known == symbol);
    let alive = is_in(ALIVE);
    (alive || symbol.is_empty() || is_in(DEAD)).then_some(alive)
}

/// Whether the symbol is the one that the caller named, or else one that is usually alive.
pub(super) fn is_alive(source: Source<'_>, symbol: &str) -> bool {
    match source.options.alive {
        Some(Alive(named)) => *named == normal(symbol),
        None => usual_meaning(symbol) == Some(true),
    }
}

/// The rows read so far.
#[derive(Default)]
pub(super) struct Sheet<'a> {
    source: Source<'a>,
    /// Where each symbol first appears, and whether it is alive.
    symbols: Vec<(&'a str, bool)>,
    rows: Rows,
    /// The cells of the present row since the last whole word.
    bits: u64,
    x: i64,
    pub(super) width: i64,
    pub(super) height: i64,
    /// How long the row above was, or 0 if the next row may have any length.
    pub(super) last_length: i64,
    /// The first row that is not as long as the one above it.
    pub(super) ragged: Option<&'a str>,
}

impl<'a> Sheet<'a> {
    pub(super) fn new(source: Source<'a>) -> Self {
        let empty = Self::default();
        Self { source, ..empty }
    }

    /// The symbols so far, each as it was first spelt.
    pub(super) fn symbols(&self) -> impl Iterator<Item = &'a str> {
        self.symbols.iter().map(|&(symbol, _)| symbol)
    }

    /// Adds a cell to the present row.
    pub(super) fn add(&mut self, symbol: &'a str) -> Result<(), Error> {
        let known = self.symbols.iter().find(|known| known.0 == symbol).copied();
        let alive = known.map_or_else(|| self.learn(symbol), |(_, alive)| Ok(alive))?;
        self.push(alive.into(), 1)
    }

    /// Adds a whole row in which each character is a cell.
    pub(super) fn add_characters(&mut self, row: &'a str) -> Result<(), Error> {
        let [dead, alive] = [false, true].map(|alive| {
            let mut symbols = self.symbols.iter();
            let symbol = symbols.find(|known| known.1 == alive && known.0.len() == 1);
            // No UTF-8 text holds the byte 255.
            symbol.map_or(u8::MAX, |known| known.0.as_bytes()[0])
        });
        let is_known = |all: bool, byte: u8| all & (byte == dead || byte == alive);
        if !row.bytes().fold(true, is_known) {
            // U+FE0F only asks for the character before it to be drawn as an emoji.
            let mut symbols = row.matches(|c| c != '\u{fe0f}');
            return symbols.try_for_each(|symbol| self.add(symbol));
        }
        row.as_bytes().chunks(64).try_for_each(|cells| {
            let pack = |bits: u64, &cell: &u8| bits << 1 | u64::from(cell == alive);
            self.push(cells.iter().rfold(0, pack), cells.len() as i64)
        })
    }

    /// Ends the present row, which is `at` in the text.
    pub(super) fn end_row(&mut self, at: &'a str) -> Result<(), Error> {
        let is_ragged = self.last_length != 0 && self.last_length != self.x;
        self.ragged = self.ragged.or(is_ragged.then_some(at));
        (self.width, self.last_length) = (self.width.max(self.x), self.x);
        self.push(0, -self.x & 63)?;
        (self.x, self.height) = (0, self.height + 1);
        Ok(())
    }

    /// Adds cells that all fall in the present word.
    fn push(&mut self, bits: u64, count: i64) -> Result<(), Error> {
        self.bits |= bits << (self.x % 64);
        self.x += count;
        if self.x % 64 != 0 {
            return Ok(());
        }
        let (x, y, bits) = (self.x - 64, self.height, std::mem::take(&mut self.bits));
        self.rows.push(Word { x, y, bits })
    }

    /// Tells whether a new spelling is alive, and refuses a third symbol.
    fn learn(&mut self, symbol: &'a str) -> Result<bool, Error> {
        let (alive, spelling) = (is_alive(self.source, symbol), normal(symbol));
        if self.symbols().all(|known| normal(known) != spelling) {
            self.symbols.push((symbol, alive));
        }
        // Beside a dead symbol, a live letter may come in both cases.
        let live = Vec::from_iter(self.symbols.iter().filter(|known| known.1));
        let is_one_letter = matches!(live[..], [a, b] if a.0.eq_ignore_ascii_case(b.0));
        if self.symbols.len() <= 2 + usize::from(is_one_letter) {
            return Ok(alive);
        }
        let odd = self.symbols().find(|known| usual_meaning(known).is_none());
        let at = odd.unwrap_or(symbol);
        let mut message = format!("unexpected {}: a board has two symbols, ", quoted(at));
        message += &format!("but these cells include {}", self.list());
        if self.is_numeric() {
            message += &format!("; {COORDINATES}");
        }
        Err(self.source.malformed(at, message))
    }

    /// Refuses a table or an array that may as well be something else, unless the caller has
    /// shown that it is a board by naming its live symbol.
    pub(super) fn check_shape(&self, at: &str, may_have_labels: bool) -> Result<(), Error> {
        let (height, side) = (self.height, self.width.isqrt());
        let doubt = match self.width {
            _ if self.source.options.alive.is_some() => return Ok(()),
            // Two numbers make only four different points.
            2 if height <= 4 && self.is_numeric() => COORDINATES,
            width @ 100.. if side * side == width && height < side => DATA_SET,
            _ if may_have_labels => "the first row or column is 0 and 1, which may be labels",
            _ => return Ok(()),
        };
        let message = format!("{doubt}; if it is all cells, say which symbol is alive");
        Err(self.unclear(at, message))
    }

    /// Sets the pattern's cells, if it is plain which symbol is alive.
    pub(super) fn finish(self, format: Format, pattern: &mut Pattern) -> Result<(), Error> {
        let is_dead = |symbol: &str| usual_meaning(symbol) == Some(false);
        let has = |alive| self.symbols.iter().any(|known| known.1 == alive);
        let is_one_of_each = self.symbols.len() < 2 || has(true) && has(false);
        let is_plain = match self.source.options.alive {
            None => self.symbols().all(|symbol| usual_meaning(symbol).is_some()),
            // An empty board lacks the live symbol, but a full one must not pass for empty.
            Some(Alive(named)) => has(true) || is_dead(&named) || self.symbols().all(is_dead),
        };
        let is_unclear = !is_one_of_each || !is_plain;
        if let Some(at) = self.symbols().last().filter(|_| is_unclear) {
            let message = match self.source.options.alive {
                None => format!("it is unclear which symbol is alive: {}", self.list()),
                Some(Alive(named)) => format!("no cell is {named:?}, only {}", self.list()),
            };
            return Err(self.unclear(at, message));
        } else if let Some(at) = self.ragged {
            let reason = "this row's length differs from the one above";
            return Err(self.source.malformed(at, reason));
        }
        let size = (self.width, self.height);
        (pattern.extent, pattern.anchor) = (Region::new((0, 0), size), Anchor::Centred(size));
        (pattern.cells, pattern.format) = (Cells::Rows(self.rows), Some(format));
        Ok(())
    }

    fn is_numeric(&self) -> bool {
        self.symbols().all(|symbol| number(symbol).is_some())
    }

    fn list(&self) -> String {
        Vec::from_iter(self.symbols().map(quoted)).join(", ")
    }

    fn unclear(&self, at: &str, message: String) -> Error {
        (self.source.malformed(at, message)).with_remedy(Remedy::NameAlive)
    }
}
