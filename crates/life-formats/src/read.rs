//! Reading patterns: bytes become text, the text shows its format, and that format's reader runs.

mod board;
mod comments;
mod detect;
mod input;
mod json;
mod life;
mod macrocell;
mod mcell;
mod picture;
mod rle;
mod rle_body;
mod rows;
mod rule;
mod source;
mod table;
mod text;

use std::io::Read;
use std::path::Path;
use std::str::FromStr;

pub(crate) use macrocell::root_corner as macrocell_corner;
pub(crate) use text::{lines, strip_word};

use crate::region::{REACH, Region};
use crate::{Error, Format, Pattern, ReadOptions};
use source::Source;

impl Pattern {
    /// Reads a file in any format, plain or gzipped, whatever its name.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is not a sound pattern, has a rule or a boundary that is not
    /// handled, or is over the default [`Limits`](crate::Limits). The error gives the path, line and column.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        ReadOptions::new().open(path)
    }

    /// Reads a stream to its end. It needs no buffer.
    ///
    /// # Errors
    ///
    /// As [`open`](Self::open).
    pub fn read(reader: impl Read) -> Result<Self, Error> {
        ReadOptions::new().read(reader)
    }

    /// Reads a file that is already in memory. For text, there is also [`str::parse`].
    ///
    /// # Errors
    ///
    /// As [`open`](Self::open).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        parse(bytes, ReadOptions::new())
    }
}

impl ReadOptions {
    /// Reads a file, as [`Pattern::open`] does.
    ///
    /// # Errors
    ///
    /// As [`Pattern::open`].
    pub fn open(self, path: impl AsRef<Path>) -> Result<Pattern, Error> {
        let path = path.as_ref();
        let outcome = input::read_file(path, self.limits).and_then(|bytes| parse(&bytes, self));
        let mut pattern = outcome.map_err(|error| error.in_file(path))?;
        for warning in &mut pattern.warnings {
            warning.0.path = Some(path.to_owned());
        }
        Ok(pattern)
    }

    /// Reads a stream to its end, as [`Pattern::read`] does.
    ///
    /// # Errors
    ///
    /// As [`Pattern::open`].
    pub fn read(self, reader: impl Read) -> Result<Pattern, Error> {
        parse(&input::read_stream(reader, self.limits)?, self)
    }

    /// Reads text, as [`str::parse`] does. A program that reads only text carries no code for gzip
    /// or for encodings, which matters in WebAssembly.
    ///
    /// # Errors
    ///
    /// As [`Pattern::open`].
    pub fn parse(self, text: &str) -> Result<Pattern, Error> {
        detect::refuse_other_files(text.as_bytes())?;
        parse_text(text.strip_prefix('\u{feff}').unwrap_or(text), self)
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        ReadOptions::new().parse(text)
    }
}

fn parse(bytes: &[u8], options: ReadOptions) -> Result<Pattern, Error> {
    let bytes = input::unpack(bytes, options.limits)?;
    detect::refuse_other_files(&bytes)?;
    // A byte order mark selects UTF-16. Bytes that are not valid become U+FFFD.
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    parse_text(&text, options)
}

fn parse_text(text: &str, options: ReadOptions) -> Result<Pattern, Error> {
    let source = Source::new(text::unwrapped(text), text, options);
    let (format, start) = detect::format(source)?;
    let mut pattern = Pattern {
        format: Some(format),
        limits: options.limits,
        ..Pattern::empty()
    };
    match format {
        Format::Rle => rle::read(source, start, &mut pattern)?,
        Format::Life105 | Format::Life106 => life::read(source, start, &mut pattern)?,
        Format::Macrocell => macrocell::read(source, start, &mut pattern)?,
        Format::MCell => mcell::read(source, &mut pattern)?,
        Format::Cells | Format::Picture | Format::Digits => {
            rows::read(source, start, &mut pattern)?
        }
    }
    board::read(source, &mut pattern)?;
    comments::finish(source, &mut pattern)?;
    pattern.has_given_boundary = options.boundary.is_some();
    pattern.rules = options.apply(pattern.rules);
    if !is_within_reach(&pattern) {
        return Err(source.out_of_reach(start, "the pattern's size or position"));
    }
    Ok(pattern)
}

/// A position and a size that are each within [`REACH`] may add up to a coordinate that is not.
/// Such a pattern could be written but not read back, so it is refused.
fn is_within_reach(pattern: &Pattern) -> bool {
    let Region {
        left,
        top,
        right,
        bottom,
    } = pattern.extent.moved(pattern.frame().1);
    let numbers = [left, top, right - 1, bottom - 1, right - left, bottom - top];
    numbers.iter().all(|number| number.abs() <= REACH)
}
