//! Reading RLE: everything around the cells.

use super::detect::warn_of_prose;
use super::rle_body::{Body, looks_like_body};
use super::rule::{self, States};
use super::source::Source;
use super::text::{filled_lines, hash_line, is_space, trim};
use crate::cells::Cells;
use crate::pattern::Anchor;
use crate::region::Region;
use crate::{Error, Pattern};

pub(super) fn is_header(line: &str) -> bool {
    field(line).is_some_and(|(key, _)| !matches!(key, Key::Other))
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
        check_headless(source, above, reader.pattern)?;
        (None, rest)
    };
    let (states, position) = (reader.states, reader.position);

    let mut cells = Body::new(source, states);
    let below = cells.read(body, pattern)?;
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
    match below {
        Some(below) => read_below(source, below, pattern),
        None => {
            let text = source.text.trim_end();
            let message = "the cells do not end in `!`, so the file may be cut short";
            source.warn(&text[text.len()..], message, pattern);
        }
    }
    Ok(())
}

/// For a file with no header, refuses a line with `=` in it. That may be a damaged header, and
/// skipping it as prose would lose its rule.
fn check_headless(source: Source<'_>, above: &str, pattern: &mut Pattern) -> Result<(), Error> {
    if let Some(line) = filled_lines(above).find(|l| !l.starts_with('#') && l.contains('=')) {
        return Err(source.expected(line, "a header such as `x = 3, y = 3`"));
    }
    warn_of_prose(source, above, pattern);
    Ok(())
}

/// What follows the `!` is comment, unless it is another pattern.
fn read_below(source: Source<'_>, below: &str, pattern: &mut Pattern) {
    if let Some(header) = filled_lines(below).find(|line| is_header(line)) {
        let message = "another pattern starts here, and only the first is read";
        return source.warn(header, message, pattern);
    }
    if let Some(cells) = filled_lines(below).find(|line| is_surely_body(line)) {
        let message = "these look like cells, but come after the `!` and so are a comment";
        source.warn(cells, message, pattern);
    }
    for line in filled_lines(below) {
        if let Some(rule) = rule::in_line(line) {
            rule::pass_over(source, rule, pattern);
            continue;
        }
        let text = hash_line(line).map_or(line, |(_, text)| text);
        pattern.add_comment(text);
    }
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
        let is_gap = |c: char| is_space(c) || matches!(c, ',' | ';');
        let (mut width, mut height, mut has_rule) = (None, None, false);
        let mut rest = text;
        while let Some((key, after)) = field(rest) {
            let length = match key {
                Key::Rule | Key::Other => value_length(after),
                Key::X | Key::Y => after.find(is_gap).unwrap_or(after.len()),
            };
            let value = after[..length].trim_end_matches(is_gap);
            let side = |what| self.source.natural(value, what);
            let is_repeat = match key {
                Key::X => width.replace(side("the width")?).is_some(),
                Key::Y => height.replace(side("the height")?).is_some(),
                Key::Rule => {
                    self.states = rule::read(self.source, value, self.pattern)?;
                    std::mem::replace(&mut has_rule, true)
                }
                Key::Other => {
                    if value.contains('/')
                        && rule::is_life_like(value)
                        && rule::differs(value, self.pattern)
                    {
                        let message = "this rule is not used, because its key is not `rule`";
                        self.source.warn(value, message, self.pattern);
                    }
                    false
                }
            };
            if is_repeat {
                return Err(self.source.malformed(rest, "the header gives this twice"));
            }
            rest = after[length..].trim_start_matches(is_gap);
        }
        let lacking = "the header needs both a width and a height, as in `x = 3, y = 3`";
        let size = width.zip(height);
        Ok((
            size.ok_or_else(|| self.source.malformed(text, lacking))?,
            rest,
        ))
    }
}

#[derive(Clone, Copy)]
enum Key {
    X,
    Y,
    Rule,
    /// Such as the `h` and `v` of some programs. Golly passes over these too.
    Other,
}

/// The key of the `key = value` that `text` starts with, and the text from the value on.
fn field(text: &str) -> Option<(Key, &str)> {
    let is_blank = |c: char| is_space(c) && !matches!(c, '\n' | '\r');
    let after = text.strip_prefix(|c: char| c.is_ascii_alphabetic())?;
    let after = after.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    let value = after.trim_start_matches(is_blank).strip_prefix('=')?;
    let key = match &*text[..text.len() - after.len()].to_ascii_lowercase() {
        "x" => Key::X,
        "y" => Key::Y,
        "rule" | "rules" => Key::Rule,
        _ => Key::Other,
    };
    Some((key, value.trim_start_matches(is_blank)))
}

/// A value such as a rule may have spaces and commas in it. So it runs to the end of the line, to
/// the next key, or to the first word of cells.
fn value_length(text: &str) -> usize {
    let mut length = 0;
    for word in text.split_inclusive(|c| is_space(c) || matches!(c, ',' | ';')) {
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
