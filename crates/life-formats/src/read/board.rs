//! Which board a file means, where its format has no field for one.

use super::source::Source;
use super::text::{filled_lines, strip_word, trim};
use super::{rle, rule};
use crate::metadata::STATE_LABEL;
use crate::pattern::Anchor;
use crate::placement::negated;
use crate::region::Region;
use crate::write::MACROCELL_HEADER;
use crate::{Error, Format, Pattern};

/// Gives a pattern whose cells have been read its board, or leaves it with none, on the open plane.
pub(super) fn read(source: Source<'_>, pattern: &mut Pattern) -> Result<(), Error> {
    let lines = || filled_lines(source.text);
    let state = |mark| lines().find_map(|line| strip_word(line.strip_prefix(mark)?, STATE_LABEL));
    let size = pattern.extent.size();
    let is_own_board = match pattern.format {
        Some(Format::Cells) => match state("!") {
            Some(state) => return read_state(source, state, pattern),
            // The wiki's files have comments, and are cropped to their live cells.
            None => {
                pattern.cells.bounds() != Some(pattern.extent)
                    || !lines().any(|line| line.starts_with('!'))
            }
        },
        Some(Format::Life106) => {
            return state("#D ").map_or(Ok(()), |state| read_state(source, state, pattern));
        }
        // This crate writes a board whole in every format. Golly crops it to the live cells.
        Some(Format::Macrocell) if lines().any(|line| line == MACROCELL_HEADER) => {
            pattern.extent = pattern.frame().0;
            false
        }
        Some(Format::Picture | Format::Digits) => true,
        // A board with a side of 0 cannot follow the rule, where 0 means infinite.
        _ => pattern.extent.is_empty() && size != (0, 0),
    };
    pattern.board = pattern.board.or(is_own_board.then_some(size));
    Ok(())
}

/// Reads `B3/S23:P64,48 Pos=-32,-24 Gen=500`: a rule, and the fields of extended RLE.
fn read_state(source: Source<'_>, state: &str, pattern: &mut Pattern) -> Result<(), Error> {
    let state = trim(state);
    let (rule, fields) = state.split_at(state.find(char::is_whitespace).unwrap_or(state.len()));
    rule::read(source, rule, pattern)?;
    let position = rle::read_extension(source, fields, pattern)?;
    let is_drawn = pattern.format == Some(Format::Cells);
    match (pattern.board, position) {
        (Some(size), _) if is_drawn && size != pattern.extent.size() => {
            let reason = "the rows are not the size of this board, so the file may be cut short";
            return Err(source.malformed(rule, reason));
        }
        (Some(size), _) => {
            let centred = Region::centred(size);
            let (x, y) = position.unwrap_or(centred.corner());
            pattern.board_offset = (x - centred.left, y - centred.top);
            if !is_drawn {
                pattern.anchor = Anchor::At(negated(pattern.board_offset));
                pattern.extent = Region::new((x, y), size);
            }
        }
        (None, Some(position)) if is_drawn => pattern.anchor = Anchor::At(position),
        (None, _) => {}
    }
    Ok(())
}
