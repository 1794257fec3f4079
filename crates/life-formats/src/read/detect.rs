//! Telling the format by the content.

use std::collections::BTreeSet;

use super::source::Source;
use super::symbols::{is_alive, usual_meaning};
use super::text::{bare, filled_lines, hash_line, is_separator, number, strip_word, trim};
use super::{rle, rle_body, rule};
use crate::{Error, ErrorKind, Format};

const ZIP: &str = "a zip archive or an .xlsx, .ods or .npz file: unpack it, or save it as CSV";

/// Files that are often mistaken for a pattern or hold one, by the bytes that they start with.
const SIGNATURES: [(&[u8], &str); 10] = [
    (b"PK\x03\x04", ZIP),
    (b"7z\xbc\xaf", "a 7z archive: unpack it"),
    (b"\xfd7zXZ", "an xz archive: unpack it"),
    (b"BZh9", "a bzip2 archive: unpack it"),
    (b"\x28\xb5\x2f\xfd", "a zstd archive: unpack it"),
    (b"\xd0\xcf\x11\xe0\xa1\xb1", "an .xls file: save as CSV"),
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
    let is_start = |known: &&(&[u8], _)| bytes.starts_with(known.0) || starts_as_text(known.0);
    let known = SIGNATURES.iter().find(is_start);
    let is_tar = bytes.get(257..262) == Some(b"ustar") && bytes.contains(&0);
    let tar = is_tar.then_some("a tar archive: unpack it");
    let netpbm = is_netpbm(bytes).then_some("a PBM or PGM image");
    let Some(what) = known.map(|known| known.1).or(tar).or(netpbm) else {
        return Ok(());
    };
    let message = format!("this is binary data, not a pattern, but {what}");
    Err(Error::new(ErrorKind::Malformed, message))
}

/// Whether the bytes start as PBM, PGM or PPM does, and not as a title such as `P2 oscillator`.
pub(super) fn is_netpbm(bytes: &[u8]) -> bool {
    matches!(bytes, [b'P', b'1'..=b'6', gap, rest @ ..] if gap.is_ascii_whitespace()
        && matches!(rest.trim_ascii_start(), [b'0'..=b'9' | b'#', ..]))
}

/// The format, and the line at which it shows: its header, or else its first cells.
/// Anything else is given as [`Format::Cells`], because it may still hold an array.
pub(super) fn format(source: Source<'_>) -> Result<(Format, &str), Error> {
    let Some(first) = filled_lines(source.text).next() else {
        return Err(Error::new(ErrorKind::Malformed, "the file is empty"));
    };
    let web_tags = ["<!doctype", "<html", "<head", "<body", "<?xml"];
    if web_tags.iter().any(|tag| strip_word(first, tag).is_some()) {
        let reason = "this is a web page, not a pattern: download the raw file";
        return Err(source.malformed(first, reason));
    }
    let lines = || filled_lines(source.text);
    let header = lines().find_map(|line| Some((header_format(line)?, line)));
    let rule_table_keys = ["@RULE", "n_states:", "num_states="];
    let is_rule_table = |line: &&str| rule_table_keys.iter().any(|key| line.starts_with(key));
    let first_uncommented = lines().find(|line| !line.starts_with('#'));
    if let Some(line) = first_uncommented.filter(is_rule_table) {
        return Err(source.malformed(line, "this is a rule table, not a pattern"));
    }
    let cells = || lines().find_map(|line| Some((cells_format(source, line)?, line)));
    let end = &source.text[source.text.len()..];
    let (format, start) = header.or_else(cells).unwrap_or((Format::Cells, end));

    let above = source.split_at(start).0;
    let is_binary = |c: char| c.is_control() && !c.is_whitespace();
    let first_row = (format == Format::Cells).then_some(start);
    let top = filled_lines(above).chain(first_row);
    let mut uncommented = top.filter(|line| !line.starts_with(['#', '!']));
    if let Some(at) = uncommented.find_map(|line| line.matches(is_binary).next()) {
        return Err(source.malformed(at, "this is binary data, or UTF-16 with no byte order mark"));
    }
    let may_place = !matches!(format, Format::Rle | Format::Macrocell) && source.text.contains('#');
    if let Some(line) = filled_lines(if may_place { source.text } else { above }).find(is_xlife) {
        let reason = "Xlife's `#I` and `#B` place cells by name, which is not supported";
        return Err(source.error(ErrorKind::Unsupported, line, reason));
    }
    Ok((format, start))
}

/// Whether the line is `#I name` and perhaps a place, or `#B name`. `#I found this` is neither.
fn is_xlife(line: &&str) -> bool {
    let directive = line.strip_prefix("#I").or(line.strip_prefix("#B"));
    let arguments = directive.filter(|rest| rest.starts_with([' ', '\t']));
    arguments.is_some_and(|rest| rest.split_whitespace().skip(1).all(|n| number(n).is_some()))
}

fn header_format(line: &str) -> Option<Format> {
    match strip_word(line, "#Life").map(trim) {
        Some(version) if version.starts_with("1.05") => Some(Format::Life105),
        Some(version) if version.starts_with("1.06") => Some(Format::Life106),
        _ if line.starts_with("[M2]") => Some(Format::Macrocell),
        _ if strip_word(line, "#MCell").is_some() && line.len() < 16 => Some(Format::MCell),
        _ if !rle::is_header(line) => None,
        // `x = [[0, 1]]` is an array.
        _ => (!line.split('!').next()?.contains(['[', '{'])).then_some(Format::Rle),
    }
}

/// The format of a file with no header, if this line is not a comment or a title.
fn cells_format(source: Source<'_>, line: &str) -> Option<Format> {
    let is_coordinates = |text: &str| text.chars().all(|c| c.is_ascii_digit() || " -".contains(c));
    let may_be_rle = source.options.alive.is_none() || line.contains('!');
    match hash_line(line) {
        Some((Some('P'), text)) if is_coordinates(text) => Some(Format::Life105),
        _ if is_comment(line) || bare(line).is_empty() => None,
        _ if may_be_rle && rle_body::looks_like_body(line) => Some(Format::Rle),
        _ => (!is_title(source, line)).then_some(Format::Cells),
    }
}

/// A row of a picture or a table may start with `#` too, so that alone does not make a comment.
pub(super) fn is_comment(line: &str) -> bool {
    match line.as_bytes() {
        [b'!', ..] => true,
        [b'#', b'#' | b'.', ..] => false,
        [b'#', ..] if starts_with_error(line) => false,
        _ if rule::in_line(line).is_some() => true,
        [b'#', b' ' | b'\t', ..] => line.contains(char::is_alphanumeric) && !repeats(line),
        [b'#', b'C' | b'c' | b'D' | b'N', ..] => true,
        [b'#', letter, b' ' | b'\t', ..] if letter.is_ascii_alphabetic() => true,
        [b'#', ..] => is_prose(line),
        _ => false,
    }
}

/// Whether the line is words, and not a row of a table whose symbols are words.
pub(super) fn is_title(source: Source<'_>, line: &str) -> bool {
    let is_cell = |word: &&str| {
        usual_meaning(word).is_some() || number(word).is_some() || is_alive(source, word)
    };
    let is_row = || 2 * words(line).filter(is_cell).count() > words(line).count();
    is_prose(line) && !starts_with_error(line) && !repeats(line) && !is_row()
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split(|c| is_separator(c) || matches!(c, '|' | '[' | ']'));
    words.map(bare).filter(|word| !word.is_empty())
}

/// Whether the line has no more than two different words, and one of them twice.
fn repeats(line: &str) -> bool {
    let mut kinds = BTreeSet::new();
    let has_three = words(line).any(|word| kinds.insert(word) && kinds.len() == 3);
    !has_three && words(line).count() > kinds.len()
}

/// Whether the first word is a spreadsheet's error, such as `#DIV/0!` or `#N/A`.
fn starts_with_error(line: &str) -> bool {
    let word = words(line).next().unwrap_or_default();
    word.starts_with('#') && (word.ends_with(['!', '?']) || matches!(word, "#N/A" | "#NV"))
}

/// Whether over a third of the line is text that few cells are written with, of three kinds or
/// more. A row with a typing error in it is not prose, and so gets an error.
fn is_prose(line: &str) -> bool {
    let ink = || line.chars().filter(|c| !c.is_whitespace());
    let is_text = |c: char| c.is_alphabetic() || c.is_ascii_punctuation();
    let foreign = || ink().filter(|&c| is_text(c) && !".,;#*Oob$-".contains(c));
    let mut kinds = BTreeSet::new();
    let is_varied = foreign().any(|c| kinds.insert(c) && kinds.len() == 3);

    is_varied && 3 * foreign().count() > ink().count()
}
