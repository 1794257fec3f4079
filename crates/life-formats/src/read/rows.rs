//! Reading the text files that have no header and give every cell: pictures, tables and arrays.

use super::detect::{is_comment, is_title};
use super::source::Source;
use super::symbols::{Sheet, usual_meaning};
use super::table::Table;
use super::text::{bare, filled_lines, is_separator, is_space, lines, trim};
use super::{array, rule};
use crate::{Error, Format, Pattern};

const TWO_BOARDS: &str = "the rows break off here, so these may be two boards: \
    keep one, or else remove this line or write its dead cells";

/// `start` is the first line that is neither a comment nor a title. It is empty if there is none.
pub(super) fn read(source: Source<'_>, start: &str, pattern: &mut Pattern) -> Result<(), Error> {
    if let Some(sheet) = array::read(source, pattern)? {
        let mut comments = filled_lines(source.text).filter(|line| line.starts_with(['#', '!']));
        comments.try_for_each(|line| read_comment(source, line, pattern))?;
        return sheet.finish(Format::Digits, pattern);
    }
    // Blank lines above the first row may be rows of a table, so the body starts below the titles.
    let above = || filled_lines(source.split_at(start).0).filter(|line| !bare(line).is_empty());
    let declared = declared_size(start, source.below(start));
    let last_above = declared.map(|_| start).or(above().last());
    let body = last_above.map_or(source.text, |line| source.below(line));
    let title = last_above.filter(|line| declared.is_none() && !is_comment(line));
    let table = Table::find(source, body, title.unwrap_or_default())?;
    for line in above().filter(|&line| line != table.header) {
        read_comment(source, line, pattern)?;
    }
    let (sheet, format) = read_rows(table, pattern)?;

    let (width, height) = (sheet.width, sheet.height);
    let is_cell = |c: char| sheet.symbols().any(|symbol| symbol.chars().eq([c]));
    let holds_row = |line: &&str| {
        let mut runs = line.split(|c| !is_cell(c) && !is_separator(c));
        !is_comment(line) && runs.any(|run| run.matches(is_cell).count() as i64 >= width.max(2))
    };
    // Exercises differ on whether the rows or the columns come first, and the cells settle it.
    let is_other_size = |size| size != (width, height) && size != (height, width);
    if height == 0 {
        let reason = "no pattern found: expected RLE, rows of cells, an array or a `#Life` header";
        return Err(source.malformed(trim(source.text), reason));
    } else if let Some(line) = above().find(holds_row) {
        return Err(source.malformed(line, "this line has both words and a row of cells"));
    } else if declared.is_some_and(is_other_size) {
        let message = format!(
            "this line gives the size, but {height} rows of {width} cells follow \
            (a list of coordinates starts with `#Life 1.06`)"
        );
        return Err(source.malformed(start, message));
    } else if table.delimiter.is_some() {
        sheet.check_shape(start, table.may_have_labels && declared.is_none())?;
    }
    sheet.finish(format, pattern)
}

/// Reads a row from each line: the fields of a table, or the characters of a picture.
fn read_rows<'a>(table: Table<'a>, pattern: &mut Pattern) -> Result<(Sheet<'a>, Format), Error> {
    let (source, is_picture) = (table.source, table.delimiter.is_none());
    let mut sheet = Sheet::new(source);
    (sheet.width, sheet.last_length) = (table.labelled as i64, table.labelled as i64);
    // The first line after a row that is not a row, and the first such with rows below it too.
    let (mut gap, mut inner_gap) = (None, None);
    let (mut first_indent, mut is_indented, mut ends_dead) = (None, false, false);
    let (mut first_row, mut rows_differ) = (None, false);
    // Rows of digits or fields are never left blank, so a blank line after every one is only layout.
    let spells_every_row = !is_picture || trim(table.body).starts_with(['0', '1']);
    let mut in_turn = lines(trim(table.body)).zip([false, true].into_iter().cycle());
    let is_double_spaced = spells_every_row
        && lines(trim(table.body)).nth(4).is_some()
        && in_turn.all(|(line, is_odd)| trim(line).is_empty() == is_odd);
    let is_one_board = table.has_row_numbers || is_double_spaced;
    for line in lines(table.body) {
        let row = bare(line);
        let is_dead_row = table.has_blank_cells && line.contains(|c| Some(c) == table.delimiter);
        if is_comment(trim(line)) || row.is_empty() && !is_dead_row {
            gap = gap.or((sheet.height > 0).then_some(line));
            if !row.is_empty() {
                read_comment(source, trim(line), pattern)?;
            }
            continue;
        } else if let Some(gap) = gap.take().filter(|_| !is_one_board) {
            let between = source.between(gap, line);
            if !is_picture || !bare(between).is_empty() || is_title(source, row) {
                return Err(source.malformed(gap, TWO_BOARDS));
            }
            sheet.height += lines(between).count() as i64;
            (inner_gap, sheet.last_length) = (inner_gap.or(Some(gap)), 0);
        }
        rows_differ |= *first_row.get_or_insert(line.trim_end()) != line.trim_end();
        if is_picture {
            let indent = line.len() - line.trim_start_matches(is_space).len();
            is_indented |= *first_indent.get_or_insert(indent) != indent;
            ends_dead |= row.ends_with('.');
            sheet.add_characters(row)?;
        } else {
            table.cells(line).try_for_each(|cell| sheet.add(cell))?;
        }
        sheet.end_row(line)?;
    }

    let is_drawn_in = |symbols: &str| sheet.symbols().all(|symbol| symbols.contains(symbol));
    let format = match table.delimiter {
        None if is_drawn_in(".Oo*Xx") => Format::Cells,
        None if !is_drawn_in("01") => Format::Picture,
        _ => Format::Digits,
    };
    // Plaintext may leave out the dead cells at the end of a row, and so all those of an empty
    // row. A blank line is such a row only if the file is plainly written that way.
    let is_plaintext = format == Format::Cells && !is_indented;
    let is_terse = sheet.ragged.is_some() || trim(source.text).starts_with('!');
    // A full board of `1` or `true` is plain if its rows are all alike.
    let is_mark = |symbol: &str| {
        let is_value = symbol == "1" || symbol.chars().count() > 1;
        usual_meaning(symbol) == Some(true) && (!is_value || rows_differ && table.header.is_empty())
    };
    let visible = || sheet.symbols().filter(|symbol| !symbol.is_empty());
    let is_all_marks = visible().count() == 1 && visible().all(is_mark);
    if let Some(gap) = inner_gap.filter(|_| !is_plaintext || !is_terse || ends_dead) {
        return Err(source.malformed(gap, TWO_BOARDS));
    } else if is_all_marks && (is_indented || first_indent > Some(0) || table.is_spaced()) {
        let reason = "a space cannot stand for a dead cell: write `.`";
        return Err(source.malformed(trim(table.body), reason));
    } else if is_plaintext || table.has_blank_cells {
        sheet.ragged = None;
    }
    Ok((sheet, format))
}

fn read_comment(source: Source<'_>, line: &str, pattern: &mut Pattern) -> Result<(), Error> {
    match rule::in_line(line) {
        Some(rule) => _ = rule::read(source, rule, pattern)?,
        // This line only tells Excel the delimiter.
        None if line.starts_with("sep=") => {}
        None => pattern.add_comment_line(line),
    }
    Ok(())
}

/// The size on a line such as `5 7`, `5,7` or `5x7`, or `5` for a square, above rows of cells.
fn declared_size(line: &str, below: &str) -> Option<(i64, i64)> {
    let is_gap = |c: char| is_separator(c) || matches!(c, 'x' | 'X' | '×');
    let mut fields = line.split(is_gap).filter(|field| !field.is_empty());
    let side = |text: &str| text.parse::<u32>().ok().filter(|_| !text.starts_with('0'));
    let (first, second, None) = (fields.next()?, fields.next(), fields.next()) else {
        return None;
    };
    let (a, b) = (side(first)?, side(second.unwrap_or(first))?);
    // `10` is a row if the next one is digits too, and as long.
    let next = bare(filled_lines(below).find(|line| !is_comment(line))?);
    let is_like_next = next.len() == first.len() && next.bytes().all(|byte| byte.is_ascii_digit());
    let is_size = a.max(b) > 1 && (second.is_some() || !is_like_next);
    is_size.then_some((a.into(), b.into()))
}
