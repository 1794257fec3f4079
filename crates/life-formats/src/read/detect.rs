//! Telling the format by the content.

use std::collections::BTreeSet;

use super::source::Source;
use super::text::{filled_lines, hash_line, strip_word, trim};
use super::{json, rle, rle_body, rule, table};
use crate::{Error, ErrorKind, Format, Pattern};

/// Files that are often mistaken for a pattern or hold one, by the bytes that they start with.
const SIGNATURES: [(&[u8], &str); 10] = [
    (
        b"PK\x03\x04",
        "a zip archive or an .xlsx, .ods or .npz file: unpack it, or save it as CSV",
    ),
    (b"7z\xbc\xaf", "a 7z archive: unpack it"),
    (b"\xfd7zXZ", "an xz archive: unpack it"),
    (b"BZh9", "a bzip2 archive: unpack it"),
    (b"\x28\xb5\x2f\xfd", "a zstd archive: unpack it"),
    (
        b"\xd0\xcf\x11\xe0\xa1\xb1",
        "an .xls or other Office file: save it as CSV",
    ),
    (b"\x93NUMPY", "a .npy file: save it with numpy.savetxt"),
    (b"\x89PNG", "a PNG image"),
    (b"GIF8", "a GIF image"),
    (b"\xff\xd8\xff", "a JPEG image"),
];

pub(super) fn refuse_other_files(bytes: &[u8]) -> Result<(), Error> {
    // A caller who read the file as text has turned some of its signature into U+FFFD.
    let starts_as_text = |start: &[u8]| {
        bytes.starts_with(String::from_utf8_lossy(start).as_bytes()) && bytes.contains(&0)
    };
    let known = SIGNATURES
        .iter()
        .find(|(start, _)| bytes.starts_with(start) || starts_as_text(start));
    let is_tar =
        bytes.get(257..263) == Some(b"ustar\0") || bytes.get(257..265) == Some(b"ustar  \0");
    let Some(what) = known
        .map(|known| known.1)
        .or(is_tar.then_some("a tar archive: unpack it"))
    else {
        return Ok(());
    };
    let message = format!("this is binary data, not a pattern, but {what}");
    Err(Error::new(ErrorKind::Malformed, message))
}

/// The format, and the line at which it shows: its header, or else its first cells.
/// Pictures, tables and JSON are all given as [`Format::Cells`].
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
    if first.starts_with("{\"") || first == "{" {
        let reason = "this is a JSON object, not a pattern: save just its array of rows";
        return Err(source.malformed(first, reason));
    }
    let lines = || filled_lines(source.text);
    let header = lines().find_map(|line| Some((header_format(line)?, line)));
    let rule_table_keys = ["@RULE", "n_states:", "num_states="];
    let is_rule_table = |line: &&str| rule_table_keys.iter().any(|key| line.starts_with(key));
    if let Some(line) = lines()
        .find(|line| !line.starts_with('#'))
        .filter(is_rule_table)
    {
        return Err(source.malformed(line, "this is a rule table, not a pattern"));
    }
    let found = header.or_else(|| lines().find_map(|line| Some((cells_format(line)?, line))));

    let above = found.map_or(source.text, |(_, line)| source.split_at(line).0);
    let is_binary = |c: char| c.is_control() && !c.is_whitespace();
    let first_row = found
        .filter(|found| found.0 == Format::Cells)
        .map(|found| found.1);
    let mut uncommented = filled_lines(above)
        .chain(first_row)
        .filter(|line| !line.starts_with(['#', '!']));
    if let Some(at) = uncommented.find_map(|line| line.matches(is_binary).next()) {
        return Err(source.malformed(at, "this is binary data, or UTF-16 with no byte order mark"));
    }
    found.ok_or_else(|| {
        let reason =
            "no pattern found: expected RLE, rows of cells, Life 1.05 or 1.06, MCell or macrocell";
        source.malformed(first, reason)
    })
}

fn header_format(line: &str) -> Option<Format> {
    match strip_word(line, "#Life").map(trim) {
        Some(version) if version.starts_with("1.05") => Some(Format::Life105),
        Some(version) if version.starts_with("1.06") => Some(Format::Life106),
        _ if line.starts_with("[M2]") => Some(Format::Macrocell),
        _ if strip_word(line, "#MCell").is_some() && line.len() < 16 => Some(Format::MCell),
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
        _ if json::starts(line) || table::delimiter_of(line).is_some() => Some(Format::Cells),
        _ => (!is_prose(line)).then_some(Format::Cells),
    }
}

/// A row of a picture or a table may start with `#` too, so that alone does not make a comment.
fn is_comment(line: &str) -> bool {
    let is_word = |field: &str| field.len() > 1 && field.contains(char::is_alphanumeric);
    let first_field = || line.split([' ', '\t', ',', ';']).next().unwrap_or(line);
    let is_table_row = || match table::delimiter_of(line) {
        Some(' ') => table::Value::of(first_field()) == table::Value::Missing,
        Some(delimiter) => line[first_field().len()..].starts_with(delimiter),
        None => false,
    };
    match line.as_bytes() {
        // A spreadsheet's error in the first cell, such as `#DIV/0!`.
        [b'#', ..] if first_field().len() > 2 && is_table_row() => false,
        _ if rule::in_line(line).is_some() => true,
        [b'#', b' ', ..] => line.contains(char::is_alphanumeric),
        [b'!', ..] | [b'#', b'C' | b'c' | b'D' | b'N', ..] => true,
        [b'#', letter, b' ' | b'\t', ..] if letter.is_ascii_alphabetic() => true,
        [b'#', b'\t', ..] => line.split([' ', '\t', ',', ';']).any(is_word),
        [b'#', ..] => is_prose(line),
        _ => false,
    }
}

/// Whether the line is words: over a third of it is characters that no cell is written with, and
/// they are of three kinds or more. A row with a typing error in it is not, and so gets an error.
fn is_prose(line: &str) -> bool {
    let ink = || line.chars().filter(|c| !c.is_whitespace());
    let foreign = || ink().filter(|&c| !(c.is_ascii_digit() || ".,;#*Oob$-".contains(c)));
    let mut kinds = BTreeSet::new();
    let is_varied = foreign().any(|c| kinds.insert(c) && kinds.len() == 3);

    is_varied && 3 * foreign().count() > ink().count()
}

/// Warns of prose above cells that have no header, since it could be a damaged row or header.
pub(super) fn warn_of_prose(source: Source<'_>, above: &str, pattern: &mut Pattern) {
    let is_prose = |line: &&str| !line.starts_with(['#', '!']) && !line.starts_with("sep=");
    if let Some(prose) = filled_lines(above).find(is_prose) {
        let message = "this line is neither a header nor cells, and is read as a comment";
        source.warn(prose, message, pattern);
    }
}
