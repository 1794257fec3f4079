//! Telling the format by the content.

use std::collections::BTreeSet;

use super::source::Source;
use super::text::{filled_lines, hash_line, strip_word, trim};
use super::{rle, rle_body};
use crate::{Error, ErrorKind, Format, Pattern};

/// The format, and the line at which it shows: its header, or else its first cells.
/// All three kinds of picture are given as [`Format::Cells`].
pub(super) fn format(source: Source<'_>) -> Result<(Format, &str), Error> {
    let refuse = |reason| Err(Error::new(ErrorKind::Malformed, reason));
    let Some(first) = filled_lines(source.text).next() else {
        return refuse("the file is empty");
    };
    let web_tags = ["<!doctype", "<html", "<head", "<body", "<?xml"];
    if web_tags.iter().any(|tag| strip_word(first, tag).is_some()) {
        let reason = "this is a web page, not a pattern: download the raw file";
        return Err(source.malformed(first, reason));
    }
    let lines = || filled_lines(source.text);
    let header = lines().find_map(|line| Some((header_format(line)?, line)));
    let found = header.or_else(|| lines().find_map(|line| Some((cells_format(line)?, line))));

    let above = found.map_or(source.text, |(_, line)| source.split_at(line).0);
    let is_binary = |c: char| c.is_control() && !c.is_whitespace();
    let mut uncommented = filled_lines(above).filter(|line| !line.starts_with(['#', '!']));
    if let Some(at) = uncommented.find_map(|line| line.matches(is_binary).next()) {
        return Err(source.malformed(at, "this is binary data, not a pattern"));
    }
    found.ok_or_else(|| {
        let reason =
            "no pattern found: expected RLE, rows of cells, Life 1.05 or 1.06, or macrocell";
        source.malformed(first, reason)
    })
}

fn header_format(line: &str) -> Option<Format> {
    match strip_word(line, "#Life").map(trim) {
        Some(version) if version.starts_with("1.05") => Some(Format::Life105),
        Some(version) if version.starts_with("1.06") => Some(Format::Life106),
        _ if line.starts_with("[M2]") => Some(Format::Macrocell),
        _ => rle::is_header(line).then_some(Format::Rle),
    }
}

/// The format of a file with no header, if this line is not a comment or prose.
fn cells_format(line: &str) -> Option<Format> {
    let is_coordinates = |text: &str| text.chars().all(|c| c.is_ascii_digit() || " -".contains(c));
    match hash_line(line) {
        Some((Some('P'), text)) if is_coordinates(text) => Some(Format::Life105),
        _ if is_comment(line) => None,
        _ if rle_body::looks_like_body(line) => Some(Format::Rle),
        _ => (!is_prose(line)).then_some(Format::Cells),
    }
}

/// A row of a picture may start with `#` too, so a comment must have more to show for it.
fn is_comment(line: &str) -> bool {
    let is_word = |field: &str| field.len() > 1 && field.contains(char::is_alphanumeric);
    let after_first = || line.split([',', ';']).skip(1);
    let is_table_row = after_first().count() > 0 && after_first().all(|f| matches!(f, "0" | "1"));
    match line.as_bytes() {
        // A spreadsheet's `#N/A` in the first cell.
        [b'#', ..] if is_table_row && !line.contains(' ') => false,
        [b'!', ..] | [b'#', b'C' | b'c' | b'D' | b'N', ..] => true,
        [b'#', letter, b' ' | b'\t', ..] if letter.is_ascii_alphabetic() => true,
        [b'#', b' ' | b'\t', ..] => line.split([' ', '\t', ',', ';']).any(is_word),
        [b'#', ..] => is_prose(line),
        _ => false,
    }
}

/// Words, as against a row with a slip in it, or one drawn in characters that mean nothing here.
fn is_prose(line: &str) -> bool {
    let ink = || line.chars().filter(|c| !c.is_whitespace());
    let foreign = || ink().filter(|&c| !(c.is_ascii_digit() || ".,;#*Oob$-".contains(c)));
    let mut kinds = BTreeSet::new();
    let is_varied = foreign().any(|c| kinds.insert(c) && kinds.len() == 3);

    let fields = || line.split([' ', '\t', ',', ';']).filter(|f| !f.is_empty());
    let cells = fields().filter(|field| matches!(*field, "0" | "1"));
    is_varied && 3 * foreign().count() > ink().count() && 2 * cells.count() <= fields().count()
}

/// With no header to show where the cells start, a mangled row or header could pass for words.
pub(super) fn warn_of_prose(source: Source<'_>, above: &str, pattern: &mut Pattern) {
    let is_prose = |line: &&str| !line.starts_with(['#', '!']);
    if let Some(prose) = filled_lines(above).find(is_prose) {
        let message = "this line is neither a header nor cells, and is read as a comment";
        pattern.warnings.push(source.warning(prose, message));
    }
}
