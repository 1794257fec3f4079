//! Text as editors, systems and forums leave it.

/// The text without byte order marks, DOS's end mark, or a forum's code tags around it.
pub(super) fn unwrapped(text: &str) -> &str {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\x1a');
    let inside = |open: &str, close: &str| trim(text).strip_prefix(open)?.strip_suffix(close);
    // Markdown may name a language after the opening fence.
    let fenced = inside("```", "```").map(|code| match split_line(code) {
        (language, rest) if language.chars().all(|c| c.is_ascii_lowercase()) => rest,
        _ => code,
    });
    fenced.or(inside("[code]", "[/code]")).unwrap_or(text)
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
pub(crate) fn strip_word<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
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
