//! Reading MCell's `.mcl` files, in which `#L` lines hold counted cells as RLE does.

use life_core::Boundary;

use super::rle_body::Body;
use super::rule::{self, States};
use super::source::Source;
use super::text::{filled_lines, is_space, quoted, trim};
use crate::cells::Cells;
use crate::pattern::Anchor;
use crate::region::Region;
use crate::{Error, ErrorKind, Pattern, Remedy};

pub(super) fn read(source: Source<'_>, pattern: &mut Pattern) -> Result<(), Error> {
    let fields = || filled_lines(source.text).map(|line| (line, keyword_and_value(line)));
    let value_of = |wanted: &str| {
        let mut fields = fields().map(|(_, field)| field);
        fields.find_map(|(keyword, value)| keyword.eq_ignore_ascii_case(wanted).then_some(value))
    };

    // Golly's collection adds `#GOLLY`, which gives the rule in Golly's own notation.
    let other_game = value_of("#GAME").filter(|game| !game.eq_ignore_ascii_case("Life"));
    let states = match (value_of("#GOLLY"), other_game) {
        (Some(rule), _) => rule::read(source, rule, pattern)?,
        (None, Some(_)) if source.options.rule.is_some() => States::Unknown,
        (None, Some(game)) => {
            let message = format!("cannot run MCell's game {}: only Life is run", quoted(game));
            let error = source.error(ErrorKind::Unsupported, game, message);
            return Err(error.with_remedy(Remedy::ReplaceRule));
        }
        (None, None) => {
            let rule = value_of("#RULE").map(|rule| rule::read(source, rule, pattern));
            rule.transpose()?;
            States::Ages
        }
    };

    let (mut body, mut has_cells) = (Body::new(source, states), false);
    let is_cell = |c: char| matches!(c, '0'..='9' | 'A'..='X' | '.' | '$') || is_space(c);
    for (line, (keyword, value)) in fields() {
        if keyword.eq_ignore_ascii_case("#L") {
            if let Some(at) = value.matches(|c| !is_cell(c)).next() {
                return Err(source.unexpected(at, "a count, `.`, `A` or `$`"));
            }
            body.read(value, pattern)?;
            has_cells = true;
        } else if keyword.eq_ignore_ascii_case("#D") {
            pattern.add_labelled(value);
        } else if !line.starts_with('#') && has_cells {
            return Err(source.expected(line, "a line that starts with `#L`"));
        } else if !line.starts_with('#') {
            pattern.add_comment(line);
        }
    }
    if !has_cells {
        let reason = "there is no `#L` line of cells, so the file may be cut short";
        return Err(Error::new(ErrorKind::Malformed, reason));
    }
    pattern.cells = Cells::Rows(body.finish()?);
    let live = pattern.cells.bounds().unwrap_or_default();
    pattern.extent = Region::default().union(live);
    pattern.anchor = Anchor::Centred(pattern.extent.size());

    if let Some(size) = value_of("#BOARD") {
        let sides = size.split_once(['x', 'X']);
        let (width, height) = sides.ok_or_else(|| source.expected(size, "a size such as 60x40"))?;
        let width = source.natural(trim(width), "the board's width")?;
        let height = source.natural(trim(height), "the board's height")?;
        if width != 0 && height != 0 {
            pattern.board = Some((width, height));
            pattern.anchor = Anchor::At(centre(live, (width, height)));
        }
    }
    let boundary = match value_of("#WRAP") {
        None => return Ok(()),
        Some("0") => Boundary::Dead,
        Some("1") => Boundary::Wrap,
        Some(other) => return Err(source.expected(other, "0 or 1")),
    };
    pattern.rules = Some(pattern.rules.unwrap_or_default().with_boundary(boundary));
    Ok(())
}

fn keyword_and_value(line: &str) -> (&str, &str) {
    let (keyword, value) = line.split_at(line.find(is_space).unwrap_or(line.len()));
    (keyword, trim(value))
}

/// Where the first cell goes on the plane. MCell and Golly centre the live cells, rounding to the
/// right and down. Dead cells before them are not allowed to push them off the board.
fn centre(live: Region, board: (i64, i64)) -> (i64, i64) {
    let start = |side: i64, length: i64, end: i64| {
        ((side + 1 - length) / 2).min(side - end).max(0) - side / 2
    };
    let (width, height) = live.size();
    let left = start(board.0, width, live.right);
    (left, start(board.1, height, live.bottom))
}
