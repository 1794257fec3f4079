//! Reading RLE: everything around the cells.

use super::rle_body::{Body, looks_like_body};
use super::rule::{self, States};
use super::source::Source;
use super::text::{filled_lines, hash_line, is_separator, is_space, trim};
use crate::cells::Cells;
use crate::pattern::Anchor;
use crate::region::Region;
use crate::{Error, Pattern};

pub(super) fn is_header(line: &str) -> bool {
    field(line).is_some_and(|(key, _)| matches!(&*key, "x" | "y" | "rule" | "rules"))
}

/// `start` is the header, or the first line of cells if there is none.
pub(super) fn read(source: Source<'_>, start: &str, pattern: &mut Pattern) -> Result<(), Error> {
    let (above, rest) = source.split_at(start);
    let mut reader = Reader {
        source,
        pattern,
        states: States::Two,
        position: None,
    };
    filled_lines(above).try_for_each(|line| reader.line_above(line))?;
    let (declared, body) = if is_header(start) {
        reader.header(rest).map(|(size, body)| (Some(size), body))?
    } else {
        // Passing over a damaged header would lose its rule, and a line with `$` holds cells.
        let is_damaged = |line: &&str| !line.starts_with('#') && line.contains(['=', '$']);
        if let Some(line) = filled_lines(above).find(is_damaged) {
            return Err(source.expected(line, "a header such as `x = 3, y = 3`"));
        }
        (None, rest)
    };
    let (states, position) = (reader.states, reader.position);

    let mut cells = Body::new(source, states);
    let below = cells.read(body, pattern)?;
    let is_full = declared.is_some_and(|size| cells.fills(size));
    pattern.cells = Cells::Rows(cells.finish()?);
    let frame = Region::new((0, 0), declared.unwrap_or_default());
    pattern.extent = frame.union(pattern.cells.bounds().unwrap_or(frame));
    let size = pattern.extent.size();
    pattern.anchor = position.map_or(Anchor::Centred(declared.unwrap_or(size)), Anchor::At);

    // Scripts write `x = 0, y = 0` for a size that they do not know.
    if pattern.extent != frame && frame != Region::default() {
        let (width, height) = size;
        let message = format!("the cells take {width} x {height}, more than the header says");
        source.warn(start, &message, pattern);
    }
    let end = &source.text[source.text.trim_end().len()..];
    match below {
        Some(below) => return read_below(source, below, pattern),
        None if is_full => source.warn(end, "the cells fill the size, but lack the `!`", pattern),
        None => {
            let reason = "the cells do not end in `!`, so the file may be cut short: \
                if it is whole, add the `!`";
            return Err(source.malformed(end, reason));
        }
    }
    Ok(())
}

/// What follows the `!` is comment, unless it is more cells.
fn read_below(source: Source<'_>, below: &str, pattern: &mut Pattern) -> Result<(), Error> {
    let is_cells = |line: &str| is_surely_body(line) && line.contains(['$', '!', 'o']);
    let is_size = |line: &str| is_header(line) && !line.starts_with(['r', 'R']);
    if let Some(line) = filled_lines(below).find(|line| is_size(line) || is_cells(line)) {
        let reason = "another pattern or more cells come after the `!`: keep just one pattern";
        return Err(source.malformed(line, reason));
    }
    for line in filled_lines(below) {
        match rule::in_line(line) {
            Some(rule) => _ = rule::read(source, rule, pattern)?,
            None => pattern.add_comment(hash_line(line).map_or(line, |(_, text)| text)),
        }
    }
    Ok(())
}

fn is_surely_body(line: &str) -> bool {
    looks_like_body(line) && line.contains(|c: char| c == '$' || c.is_ascii_digit())
}

/// Reads `Pos=x,y Gen=n`, with or without space around the signs, and returns the position.
pub(super) fn read_extension(
    source: Source<'_>,
    fields: &str,
    pattern: &mut Pattern,
) -> Result<Option<(i64, i64)>, Error> {
    let value_of = |key: &str| {
        let at = fields.to_ascii_lowercase().find(key)?;
        let value = trim(&fields[at + key.len()..]).strip_prefix('=')?;
        let next_key = value
            .char_indices()
            .find(|&(at, c)| c.is_ascii_alphabetic() && value[..at].ends_with(char::is_whitespace));
        Some(trim(next_key.map_or(value, |(at, _)| &value[..at])))
    };
    if let Some(generation) = value_of("gen") {
        pattern.generation = source.generation(generation)?;
    }
    value_of("pos").map(|text| source.point(text)).transpose()
}

struct Reader<'a, 'p> {
    source: Source<'a>,
    pattern: &'p mut Pattern,
    states: States,
    position: Option<(i64, i64)>,
}

impl<'a> Reader<'a, '_> {
    fn line_above(&mut self, line: &str) -> Result<(), Error> {
        if let Some(fields) = line.strip_prefix("#CXRLE") {
            self.position = read_extension(self.source, fields, self.pattern)?.or(self.position);
            return Ok(());
        }
        if let Some(rule) = rule::in_line(line) {
            self.states = rule::read(self.source, rule, self.pattern)?;
            return Ok(());
        }
        let pattern = &mut *self.pattern;
        match hash_line(line) {
            Some((Some('N'), name)) => pattern.add_name(name),
            Some((Some('O'), author)) => pattern.add_author(author),
            Some((Some('C' | 'c' | 'D') | None, comment)) => pattern.add_comment(comment),
            Some(_) => pattern.add_comment(&line[1..]),
            None if is_surely_body(line) => {
                return Err(self.source.malformed(line, "cells come before the header"));
            }
            None => pattern.add_comment(line),
        }
        Ok(())
    }

    /// Reads `x = 3, y = 3, rule = B3/S23`. Returns the size and the rest, which may start on the
    /// same line.
    fn header(&mut self, text: &'a str) -> Result<((i64, i64), &'a str), Error> {
        let (mut width, mut height, mut has_rule) = (None, None, false);
        let mut rest = text;
        while let Some((key, after)) = field(rest) {
            let length = match &*key {
                "x" | "y" => after.find(is_separator).unwrap_or(after.len()),
                _ => value_length(after),
            };
            let value = after[..length].trim_end_matches(is_separator);
            let side = |what| self.source.natural(value, what);
            let is_repeat = match &*key {
                "x" => width.replace(side("the width")?).is_some(),
                "y" => height.replace(side("the height")?).is_some(),
                "rule" | "rules" => {
                    self.states = rule::read(self.source, value, self.pattern)?;
                    std::mem::replace(&mut has_rule, true)
                }
                _ if value.contains('/') && rule::is_life_like(value) => {
                    rule::read(self.source, value, self.pattern)?;
                    false
                }
                // Some programs add keys such as `h` and `v`. Golly passes over these too.
                _ => false,
            };
            if is_repeat {
                return Err(self.source.malformed(rest, "the header gives this twice"));
            }
            rest = after[length..].trim_start_matches(is_separator);
        }
        let lacking = "the header needs both a width and a height, as in `x = 3, y = 3`";
        let size = width.zip(height).map(|size| (size, rest));
        size.ok_or_else(|| self.source.malformed(text, lacking))
    }
}

/// The lower-case key of the `key = value` that `text` starts with, and the text from the value on.
fn field(text: &str) -> Option<(String, &str)> {
    let is_blank = |c: char| is_space(c) && !matches!(c, '\n' | '\r');
    let after = text.strip_prefix(|c: char| c.is_ascii_alphabetic())?;
    let after = after.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    let value = after.trim_start_matches(is_blank).strip_prefix('=')?;
    let key = text[..text.len() - after.len()].to_ascii_lowercase();
    Some((key, value.trim_start_matches(is_blank)))
}

/// A value such as a rule may have spaces and commas in it. So it runs to the end of the line, to
/// the next key, or to the first word of cells.
fn value_length(text: &str) -> usize {
    let mut length = 0;
    for word in text.split_inclusive(is_separator) {
        // `b3` is half of a rule, and `3b` is cells.
        let ends_like_cells = !trim(word).ends_with(|c: char| c.is_ascii_digit());
        let is_cells = looks_like_body(word) && (ends_like_cells || word.contains(['$', 'o']));
        if length > 0 && (is_cells || word.starts_with('!') || field(&text[length..]).is_some()) {
            break;
        }
        if let Some(last) = word.strip_suffix(['\n', '\r']) {
            return length + last.len();
        }
        length += word.len();
    }
    length
}
