//! The text being read, which can tell the line and column of any slice of itself.

use std::fmt::Display;
use std::num::{IntErrorKind, ParseIntError};

use super::text::{is_separator, lines, quoted, split_line};
use crate::error::Note;
use crate::region::REACH;
use crate::{Error, ErrorKind, Pattern, ReadOptions, Warning};

/// A reader points at a fault by passing the slice of `text` that is at fault, always named `at`.
/// Its line and column are worked out from the slice's address, so readers count no lines.
#[derive(Clone, Copy, Default)]
pub(super) struct Source<'a> {
    pub(super) text: &'a str,
    /// The whole file, of which `text` is a slice.
    file: &'a str,
    pub(super) options: ReadOptions,
}

impl<'a> Source<'a> {
    pub(super) fn new(text: &'a str, file: &'a str, options: ReadOptions) -> Self {
        Self {
            text,
            file,
            options,
        }
    }

    /// The text before `at`, and the text from there on.
    pub(super) fn split_at(self, at: &str) -> (&'a str, &'a str) {
        self.text.split_at(offset(at, self.text))
    }

    /// The lines below the one that `at` is on.
    pub(super) fn below(self, at: &str) -> &'a str {
        split_line(self.split_at(at).1).1
    }

    /// The text from the start of `first` to the start of `last`.
    pub(super) fn between(self, first: &str, last: &str) -> &'a str {
        &self.text[offset(first, self.text)..offset(last, self.text)]
    }

    pub(super) fn error(self, kind: ErrorKind, at: &str, message: impl Display) -> Error {
        Error::from_note(kind, self.note(at, message))
    }

    pub(super) fn malformed(self, at: &str, message: impl Display) -> Error {
        self.error(ErrorKind::Malformed, at, message)
    }

    /// Reports the first character of `at`.
    pub(super) fn unexpected(self, at: &str, expected: &str) -> Error {
        let found = at.chars().next().unwrap_or_default();
        self.malformed(at, format!("unexpected {found:?}: expected {expected}"))
    }

    /// Gives each warning once, however often its cause comes up. Finding the line takes a pass
    /// over the file, so this also keeps the time in proportion to the file.
    pub(super) fn warn(self, at: &str, message: &str, pattern: &mut Pattern) {
        let is_same = |given: &Warning| given.0.message == message;
        if !pattern.warnings.iter().any(is_same) {
            pattern.warnings.push(Warning(self.note(at, message)));
        }
    }

    /// A whole number of at most 2⁶⁰ in size. `what` names it in an error.
    pub(super) fn integer(self, at: &str, what: &str) -> Result<i64, Error> {
        match at.parse::<i64>().as_ref().map_err(ParseIntError::kind) {
            Ok(&number) if (-REACH..=REACH).contains(&number) => Ok(number),
            Ok(_) | Err(IntErrorKind::PosOverflow | IntErrorKind::NegOverflow) => {
                Err(self.out_of_reach(at, what))
            }
            Err(_) => Err(self.expected(at, what)),
        }
    }

    /// As [`integer`](Self::integer), but not below 0.
    pub(super) fn natural(self, at: &str, what: &str) -> Result<i64, Error> {
        match self.integer(at, what)? {
            ..0 => Err(self.malformed(at, format_args!("{what} cannot be negative"))),
            number => Ok(number),
        }
    }

    pub(super) fn generation(self, at: &str) -> Result<u64, Error> {
        let what = "a generation from 0 to 2^64 - 1";
        at.parse().map_err(|_| self.expected(at, what))
    }

    /// Two coordinates, with spaces or a comma between them.
    pub(super) fn point(self, at: &str) -> Result<(i64, i64), Error> {
        let mut fields = at.split(is_separator).filter(|field| !field.is_empty());
        let mut next = |what| self.integer(fields.next().unwrap_or(&at[at.len()..]), what);
        let point = (next("an x coordinate")?, next("a y coordinate")?);
        match fields.next() {
            Some(extra) => Err(self.expected(extra, "nothing after the two coordinates")),
            None => Ok(point),
        }
    }

    pub(super) fn expected(self, at: &str, what: &str) -> Error {
        self.malformed(at, format_args!("expected {what}, found {}", quoted(at)))
    }

    pub(super) fn out_of_reach(self, at: &str, what: &str) -> Error {
        let message = format!("{what} is over 2^60");
        self.error(ErrorKind::TooLarge, at, message)
    }

    fn note(self, at: &str, message: impl Display) -> Note {
        // An image has no text, so its symbols have no line.
        let place = self.file.get(..offset(at, self.file)).map(|before| {
            let start = before.rsplit(['\n', '\r']).next().unwrap_or(before);
            let column = start.trim_start_matches('\u{feff}').chars().count() + 1;
            (
                lines(before).count() + usize::from(start.is_empty()),
                column,
            )
        });
        Note {
            line_and_column: place,
            ..Note::new(message)
        }
    }
}

fn offset(slice: &str, within: &str) -> usize {
    slice.as_ptr().addr().wrapping_sub(within.as_ptr().addr())
}
