//! Reading an array of rows out of JSON, source code, or what a program printed.
//!
//! The languages agree on enough to share one reader: a board is brackets of any kind round rows,
//! and a row is brackets round symbols, or a string. What lies around the board is passed over.

use super::rows::RAGGED;
use super::rule;
use super::source::Source;
use super::symbols::{Sheet, usual_meaning};
use super::table::check_shape;
use super::text::{bare, is_space, split_line, trim};
use crate::{Error, Pattern};

const PUNCTUATION: [char; 9] = ['[', '{', '(', ')', '}', ']', ':', ';', '='];

/// The rows of the only array of rows in the text, if it has any.
pub(super) fn read<'a>(
    source: Source<'a>,
    pattern: &mut Pattern,
) -> Result<Option<Sheet<'a>>, Error> {
    if !["[", "{", "(("].iter().any(|c| source.text.contains(c)) {
        return Ok(None);
    }
    let (mut tokens, mut found) = (tokens(source.text), None);
    while let Some(token) = tokens.next() {
        let mut ahead = tokens.clone();
        let [a, b, c] = [(); 3].map(|()| ahead.next().unwrap_or(";"));
        let is_picture = a.starts_with(['"', '\'']) && is_row(unquoted(a)) && b != ":";
        // This leaves out a type such as `[[u8; 3]; 3]`, and a list of objects.
        let is_nested = opens(a) && !b.starts_with(PUNCTUATION) && !matches!(c, ":" | ";");
        // In `array([0, 1])`, the outer brackets are those of a call.
        let is_board = opens(token) && (is_nested || is_picture) && (token != "(" || a == "(");
        if found.is_some() && (is_board || (token, a) == ("]", "=")) {
            let reason = "another board or a change to the first starts here: keep just one array";
            return Err(source.malformed(token, reason));
        } else if is_board {
            let sheet = read_rows(source, token, &mut tokens)?;
            if is_nested {
                check_shape(source, token, &sheet, None)?;
            }
            found = Some(sheet);
        } else if token.eq_ignore_ascii_case("\"rule\"") && a == ":" && b != "null" {
            rule::read(source, bare(b), pattern)?;
        }
    }
    Ok(found)
}

/// Reads from the bracket `open` to the one that closes it.
fn read_rows<'a>(
    source: Source<'a>,
    open: &str,
    tokens: &mut impl Iterator<Item = &'a str>,
) -> Result<Sheet<'a>, Error> {
    let mut next = || match tokens.next() {
        None => Err(source.malformed(open, "this bracket is not closed, so the file is cut short")),
        Some(at @ "...") => Err(source.malformed(at, "NumPy left cells out here: use savetxt")),
        Some(token) => Ok(Some(token).filter(|token| !matches!(*token, "]" | "}" | ")"))),
    };
    let (mut sheet, mut width) = (Sheet::new(source), None);
    while let Some(row) = next()? {
        if opens(row) {
            while let Some(cell) = next()? {
                if cell.starts_with(PUNCTUATION) {
                    return Err(source.expected(cell, "a cell"));
                }
                // A number may carry its type, as in `1u8` or `1.0f`.
                let typed = cell.split_once(['u', 'i', 'f']).map(|(number, _)| number);
                let number = typed.filter(|_| cell.starts_with(['0', '1']));
                sheet.add(number.unwrap_or(bare(cell)))?;
            }
        } else if row.starts_with(['"', '\'']) {
            let mut cells = unquoted(row).matches(|_| true);
            cells.try_for_each(|cell| sheet.add(trim(cell)))?;
        } else {
            return Err(source.expected(row, "a row of cells"));
        }
        let length = sheet.end_row()?;
        if *width.get_or_insert(length) != length {
            return Err(source.malformed(row, RAGGED));
        }
    }
    Ok(sheet)
}

fn opens(token: &str) -> bool {
    matches!(token, "[" | "{" | "(")
}

fn unquoted(string: &str) -> &str {
    string.trim_matches(['"', '\''])
}

/// Whether a string in a list is a row of a picture, and not a word or a single cell.
fn is_row(string: &str) -> bool {
    let is_cell = |symbol| usual_meaning(trim(symbol)).is_some();
    string.chars().count() > 1 && string.matches(|_| true).all(is_cell)
}

/// The brackets, strings and words. Commas, comments, `&`, `vec!` and `new int[]` are left out.
fn tokens(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_gap = |c: char| is_space(c) || matches!(c, ',' | '&');
    let is_type = |c: char| c.is_alphanumeric() || " []".contains(c);
    let all = std::iter::from_fn(move || {
        text = text.trim_start_matches(is_gap);
        let length = match text.as_bytes() {
            [] => return None,
            [b'#' | b'!', ..] | [b'/', b'/', ..] => Some(split_line(text).0.len()),
            [b'/', b'*', ..] => text.find("*/").map(|end| end + 2),
            [b'n', b'e', b'w', b' ' | b'[', ..] => text.find(|c| !is_type(c)),
            [quote @ (b'"' | b'\''), rest @ ..] => {
                let mut is_escaped = false;
                let end = rest.iter().position(|byte| {
                    let ends = !is_escaped && (byte == quote || *byte == b'\n');
                    is_escaped = !is_escaped && *byte == b'\\';
                    ends
                });
                end.map(|end| end + 2)
            }
            _ => text.find(|c| is_gap(c) || PUNCTUATION.contains(&c)),
        };
        let token;
        (token, text) = text.split_at(length.unwrap_or(text.len()).max(1));
        Some(token)
    });
    let skipped = ["#", "!", "//", "/*", "new ", "new[", "vec!"];
    all.filter(move |token| !skipped.iter().any(|start| token.starts_with(start)))
}
