//! Reading Life 1.05 and Life 1.06, which share their `#` lines.

use life_core::Rules;

use super::rule;
use super::source::Source;
use super::text::{filled_lines, hash_line, strip_word};
use crate::cells::{Cells, Scatter};
use crate::{Error, Format, Pattern};

/// `start` is the `#Life` line, or the first `#P` line if there is none.
pub(super) fn read(source: Source<'_>, start: &str, pattern: &mut Pattern) -> Result<(), Error> {
    let (above, rest) = source.split_at(start);
    for line in filled_lines(above) {
        if !read_comment(source, line, pattern)? {
            pattern.add_comment(line);
        }
    }
    let has_blocks = pattern.format == Some(Format::Life105);
    let is_header = |line: &str| strip_word(line, "#Life 1.0").is_some();
    let mut cells = Scatter::default();
    let (mut left, mut y) = (0, 0);
    for line in filled_lines(rest).skip(usize::from(!start.starts_with("#P"))) {
        match hash_line(line) {
            Some(_) if is_header(line) => {
                return Err(source.malformed(line, "another pattern starts here: keep just one"));
            }
            Some((Some('P'), _)) if !has_blocks => {
                return Err(source.malformed(line, "Life 1.06 has no `#P` blocks"));
            }
            Some((Some('P'), "")) => (left, y) = (0, 0),
            Some((Some('P'), corner)) => (left, y) = source.point(corner)?,
            _ if read_comment(source, line, pattern)? => {}
            _ if has_blocks => {
                for (x, cell) in line.char_indices() {
                    match cell {
                        '.' => {}
                        '*' | 'O' | 'o' => cells.add(left + x as i64, y)?,
                        _ => return Err(source.unexpected(&line[x..], "`.` or `*`")),
                    }
                }
                y += 1;
            }
            _ => source.point(line).and_then(|(x, y)| cells.add(x, y))?,
        }
    }
    pattern.cells = Cells::Rows(cells.into_rows()?);
    pattern.extent = pattern.cells.bounds().unwrap_or_default();
    Ok(())
}

/// Reads a `#` line, and tells whether it was one.
fn read_comment(source: Source<'_>, line: &str, pattern: &mut Pattern) -> Result<bool, Error> {
    if let Some(rule) = rule::in_line(line) {
        return rule::read(source, rule, pattern).map(|_| true);
    }
    match hash_line(line) {
        // `#N` alone stands for the normal rules.
        Some((Some('N'), "")) => rule::set(source, line, Rules::CONWAY, None, pattern)?,
        Some((Some('N'), name)) => pattern.add_name(name),
        Some((Some('O'), author)) => pattern.add_author(author),
        Some((Some('R' | 'r'), text)) => _ = rule::read(source, text, pattern)?,
        // A row drawn with `#` must not pass for a comment.
        Some((None, _)) if line.starts_with("#.") => return Ok(false),
        Some((_, comment)) => pattern.add_labelled(comment),
        None => return Ok(false),
    }
    Ok(true)
}
