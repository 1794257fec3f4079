//! Reading an array of rows out of JSON, source code, or what a program printed.
//!
//! The languages agree on enough to share one reader: a board is brackets of any kind round rows,
//! and a row is brackets round symbols, or a string. What lies around the board is passed over.

use life_core::Boundary;

use super::rule;
use super::source::Source;
use super::symbols::{Sheet, usual_meaning};
use super::text::{bare, is_space, split_line, trim};
use crate::{Error, Pattern};

const CHANGE: &str = "another board or a change to the first starts here: keep just one array";
const QUOTES: [char; 2] = ['"', '\''];
const PUNCTUATION: [char; 9] = ['[', '{', '(', ')', '}', ']', ':', ';', '='];

/// The rows of the only array of rows in the text, if it has any.
pub(super) fn read<'a>(source: Source<'a>, into: &mut Pattern) -> Result<Option<Sheet<'a>>, Error> {
    if !["[", "{", "(("].iter().any(|c| source.text.contains(c)) {
        return Ok(None);
    }
    let (mut tokens, mut found, mut is_torus) = (tokens(source.text), None, false);
    let mut sides = [None; 2];
    while let Some(token) = tokens.next() {
        let mut ahead = tokens.clone();
        let [a, b, c] = [(); 3].map(|()| ahead.next().unwrap_or(";"));
        let is_picture =
            a.starts_with(QUOTES) && is_row(source, a.trim_matches(QUOTES)) && b != ":";
        // `[[u8; 3]; 3]` and `&[&[u8]]` are types, and `[{"x": 1}]` is a list of objects.
        let is_other = matches!(c, ":" | ";") || c == "]" && usual_meaning(bare(b)).is_none();
        let is_nested = opens(a) && !b.starts_with(PUNCTUATION) && !is_other;
        // In `array([0, 1])`, the outer brackets are those of a call.
        let is_board = opens(token) && (is_nested || is_picture) && (token != "(" || a == "(");
        if found.is_some() && (is_board || (token, a) == ("]", "=")) || token.starts_with('~') {
            return Err(source.malformed(token, CHANGE));
        } else if is_board {
            found = Some(read_rows(source, token, &mut tokens)?);
            let next = tokens.clone().find(|&token| token != ")");
            if let Some(change) = next.filter(|next| is_operation(next)) {
                return Err(source.malformed(change, CHANGE));
            }
        } else if a == ":" && b != "null" {
            match &*bare(token).to_lowercase() {
                "rule" | "rules" => _ = rule::read(source, bare(b), into)?,
                "wrap" | "torus" | "boundary" => is_torus = is_wrap(bare(b)),
                "width" => sides[0] = Some(b),
                "height" => sides[1] = Some(b),
                _ => {}
            }
        }
    }
    if let Some(sheet) = &found {
        check_sides(
            source,
            sides.into_iter().map(Option::unwrap_or_default),
            sheet,
        )?;
    }
    let torus = into.rules.unwrap_or_default().with_boundary(Boundary::Wrap);
    into.rules = is_torus.then_some(torus).or(into.rules);
    Ok(found)
}

/// Whether this token, straight after an array, makes another array of it.
fn is_operation(token: &str) -> bool {
    let keeps_cells = matches!(token, ".astype" | ".tolist" | ".copy" | ".");
    token.starts_with(['[', '*', '.', '^']) && !keeps_cells
}

fn is_wrap(value: &str) -> bool {
    usual_meaning(value) == Some(true) || value.parse().ok() == Some(Boundary::Wrap)
}

/// Checks any width and height that the text gives. C fills the rest of a declared `[10][10]` with
/// zeros, which the rows do not show.
fn check_sides<'a>(
    source: Source<'_>,
    sides: impl Iterator<Item = &'a str>,
    sheet: &Sheet<'_>,
) -> Result<(), Error> {
    let differs = |&(side, own): &(&str, i64)| side.parse().is_ok_and(|side: i64| side != own);
    match sides.zip([sheet.width, sheet.height]).find(differs) {
        Some((at, _)) => {
            Err(source.malformed(at, "the rows do not have the size that is declared"))
        }
        None => Ok(()),
    }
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
        Some(at @ ",") => Err(source.malformed(at, "a cell is left out here: write it as 0")),
        Some(token) => Ok(Some(token).filter(|token| !matches!(*token, "]" | "}" | ")"))),
    };
    let mut sheet = Sheet::new(source);
    while let Some(row) = next()? {
        if opens(row) {
            while let Some(cell) = next()? {
                // A number may carry its type, as in `1u8` or `1.0f`.
                let typed = cell.split_once(['u', 'i', 'f']).map(|(number, _)| number);
                let number = typed.filter(|_| cell.starts_with(['0', '1']));
                sheet.add(number.unwrap_or(bare(cell)))?;
            }
        } else if row.starts_with(QUOTES) {
            let mut cells = row.trim_matches(QUOTES).matches(|_| true);
            cells.try_for_each(|cell| sheet.add(trim(cell)))?;
        } else {
            return Err(source.expected(row, "a row of cells"));
        }
        sheet.end_row(row)?;
    }
    let before = source.split_at(open).0;
    let declaration = before.trim_end_matches(|c| c == '=' || is_space(c));
    let sides = declaration
        .rsplit('[')
        .map_while(|side| side.strip_suffix(']'));
    check_sides(source, sides, &sheet)?;
    sheet.check_shape(open, false).map(|()| sheet)
}

fn opens(token: &str) -> bool {
    matches!(token, "[" | "{" | "(")
}

/// Whether a string in a list is a row of a picture, and not a word or a single cell.
fn is_row(source: Source<'_>, string: &str) -> bool {
    let is_cell = |symbol| source.options.alive.is_some() || usual_meaning(trim(symbol)).is_some();
    string.chars().count() > 1 && string.matches(|_| true).all(is_cell)
}

/// The brackets, strings and words. Comments, `&`, `vec!`, `new int[]` and the comma after an item are
/// left out.
fn tokens(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_gap = |c: char| is_space(c) || c == '&';
    let mut token = "";
    let is_type = |c: char| c.is_alphanumeric() || " []".contains(c);
    let all = std::iter::from_fn(move || {
        text = text.trim_start_matches(is_gap);
        if let Some(rest) = text.strip_prefix(',').filter(|_| !opens(token)) {
            text = rest.trim_start_matches(is_gap);
        }
        let length = match text.as_bytes() {
            [] => return None,
            [b'#' | b'!', ..] | [b'/', b'/', ..] => Some(split_line(text).0.len()),
            [b'/', b'*', ..] => text.find("*/").map(|end| end + 2),
            [b'n', b'e', b'w', b' ' | b'[', ..] => text.find(|c| !is_type(c)),
            [quote @ (b'"' | b'\''), ..] => {
                let ends = |pair: &[u8]| pair[1] == *quote && pair[0] != b'\\' || pair[1] == b'\n';
                text.as_bytes().windows(2).position(ends).map(|end| end + 2)
            }
            _ => text.find(|c| is_gap(c) || c == ',' || PUNCTUATION.contains(&c)),
        };
        (token, text) = text.split_at(length.unwrap_or(text.len()).max(1));
        Some(token)
    });
    let skipped = ["#", "!", "//", "/*", "new ", "new[", "vec!"];
    all.filter(move |token| !skipped.iter().any(|start| token.starts_with(start)))
}
