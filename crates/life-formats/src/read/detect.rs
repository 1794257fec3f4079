//! Telling the format by the content.

use super::source::Source;
use super::text::{filled_lines, hash_line, strip_word, trim};
use super::{rle, rle_body};
use crate::{Error, ErrorKind, Format};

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
pub(super) fn is_comment(line: &str) -> bool {
    match line.as_bytes() {
        [b'!', ..] | [b'#', b'C' | b'c' | b'D' | b'N'] => true,
        [b'#', letter, b' ' | b'\t', ..] if letter.is_ascii_alphabetic() => true,
        [b'#', ..] => is_prose(line),
        _ => false,
    }
}

/// Words, as against cells with a slip among them: over a third is of no use in any row.
fn is_prose(line: &str) -> bool {
    let ink = || line.chars().filter(|c| !c.is_whitespace());
    let is_foreign = |c: &char| !(c.is_ascii_digit() || ".,;#*Oob$-".contains(*c));
    let foreign = ink().filter(is_foreign).count();
    foreign >= 3 && 3 * foreign > ink().count()
}
