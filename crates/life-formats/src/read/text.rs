//! Text as editors, systems and forums leave it.

use std::borrow::Cow;

use crate::{Error, ErrorKind};

/// Reads UTF-8 or UTF-16, and takes any byte that is not UTF-8 for Latin-1.
pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, 1..=0x7f, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, 1..=0x7f, ..] => utf16(bytes, u16::from_be_bytes),
        _ => str::from_utf8(bytes).map_or_else(|_| mixed(bytes), |text| Ok(text.into())),
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Cow<'_, str>, Error> {
    let (pairs, []) = bytes.as_chunks() else {
        let message = "the UTF-16 text is cut short in the middle of a character";
        return Err(Error::new(ErrorKind::Malformed, message));
    };
    let chars = char::decode_utf16(pairs.iter().copied().map(unit));
    let chars = chars.map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER));
    collect(chars)
}

fn mixed(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    collect(bytes.utf8_chunks().flat_map(|chunk| {
        let latin1 = chunk.invalid().iter().copied().map(char::from);
        chunk.valid().chars().chain(latin1)
    }))
}

fn collect(chars: impl Iterator<Item = char>) -> Result<Cow<'static, str>, Error> {
    let mut text = String::new();
    for c in chars {
        text.try_reserve(4).map_err(|_| Error::out_of_memory())?;
        text.push(c);
    }
    Ok(text.into())
}

/// The text without byte order marks, DOS's end mark, or a forum's code tags around it.
pub(super) fn unwrapped(text: &str) -> &str {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\x1a');
    let inside = |(open, close): (&str, &str)| trim(text).strip_prefix(open)?.strip_suffix(close);
    let tags = [("[code]", "[/code]"), ("```", "```")];
    tags.into_iter().find_map(inside).unwrap_or(text)
}

/// White space, and the invisible characters that web pages put in long lines.
pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}' | '\u{ad}')
}

pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

/// The first line, and what follows its end. A line ends in LF, CR, CRLF, or the CRCRLF that
/// comes of converting twice.
pub(super) fn split_line(text: &str) -> (&str, &str) {
    let end = text.bytes().position(|byte| matches!(byte, b'\n' | b'\r'));
    let (line, rest) = text.split_at(end.unwrap_or(text.len()));
    let ending = match rest.as_bytes() {
        [] => 0,
        [b'\r', b'\r', b'\n', ..] => 3,
        [b'\r', b'\n', ..] => 2,
        _ => 1,
    };
    (line, &rest[ending..])
}

pub(crate) fn lines(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let line;
        (line, text) = (!text.is_empty()).then(|| split_line(text))?;
        Some(line)
    })
}

/// The lines that are not blank, without the space around them.
pub(super) fn filled_lines(text: &str) -> impl Iterator<Item = &str> {
    lines(text).map(trim).filter(|line| !line.is_empty())
}

/// As `strip_prefix`, for an ASCII prefix in either case.
pub(super) fn strip_word<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// The letter of a line such as `#C text`, if it has one, and the text.
pub(super) fn hash_line(line: &str) -> Option<(Option<char>, &str)> {
    let rest = line.strip_prefix('#')?;
    let letter = rest.chars().next().filter(char::is_ascii_alphabetic);
    let text = &rest[letter.map_or(0, char::len_utf8)..];
    // The letter may also be the start of a word, as in `#Note`.
    let is_word = text.starts_with(|c: char| c.is_ascii_lowercase());
    Some(match letter {
        Some(_) if is_word => (None, rest),
        _ => (letter, text.strip_prefix(' ').unwrap_or(text)),
    })
}

/// The start of some text, quoted for a message.
pub(super) fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        _ if text.is_empty() => "nothing".to_owned(),
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
