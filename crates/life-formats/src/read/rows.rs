//! Reading the text files that have no header and give every cell: pictures, tables and arrays.

use super::detect::{is_comment, is_title};
use super::source::Source;
use super::symbols::Sheet;
use super::table::{Table, check_shape};
use super::text::{bare, filled_lines, is_separator, is_space, lines, trim};
use super::{array, rule};
use crate::{Error, Format, Pattern};

pub(super) const RAGGED: &str = "this row's length differs from that of the rows above";
const GAP: &str = "the rows break off here, so these may be two boards: \
    keep one, or write the dead cells of an empty row";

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
    let table = Table::find(source, body, title)?;
    for line in above().filter(|&line| table.is_none_or(|table| table.header != Some(line))) {
        read_comment(source, line, pattern)?;
    }
    let (sheet, format) = read_rows(source, body, table, pattern)?;

    let (width, height) = (sheet.width, sheet.height);
    let is_cell = |c: char| sheet.symbols().any(|symbol| symbol.chars().eq([c]));
    let holds_row = |line: &&str| {
        let mut runs = line.split(|c| !is_cell(c) && !is_separator(c));
        !is_comment(line) && runs.any(|run| run.matches(is_cell).count() as i64 >= width.max(2))
    };
    if height == 0 {
        let reason =
            "no pattern found: expected RLE, rows of cells, Life 1.05 or 1.06, MCell or macrocell";
        return Err(source.malformed(trim(source.text), reason));
    } else if let Some(line) = above().find(holds_row) {
        return Err(source.malformed(line, "this line has both words and a row of cells"));
    }
    // Exercises differ on whether the rows or the columns come first, and the cells settle it.
    if declared.is_some_and(|size| size != (width, height) && size != (height, width)) {
        let message = format!(
            "this line gives the size, but {height} rows of {width} cells follow \
            (a list of coordinates starts with `#Life 1.06`)"
        );
        return Err(source.malformed(start, message));
    }
    if let Some(table) = table {
        check_shape(source, start, &sheet, table.doubt)?;
    }
    sheet.finish(format, pattern)
}

/// Reads a row from each line: the fields of a table, or else the characters of a picture.
fn read_rows<'a>(
    source: Source<'a>,
    body: &'a str,
    table: Option<Table<'a>>,
    pattern: &mut Pattern,
) -> Result<(Sheet<'a>, Format), Error> {
    let mut sheet = Sheet::new(source);
    sheet.width = table.map_or(0, |table| table.labelled as i64);
    // The lines since the last row that are not rows: the first, how many, and if one has words.
    let (mut gap, mut blanks, mut has_words) = (None, 0, false);
    let (mut inner_gap, mut ragged, mut last_length) = (None, None, None);
    let (mut first_indent, mut has_spaces, mut ends_dead) = (None, false, false);
    for line in lines(table.map_or(body, |table| table.body)) {
        let (row, is_words) = (bare(line), is_comment(trim(line)));
        if is_words {
            read_comment(source, trim(line), pattern)?;
        }
        if is_words || row.is_empty() && table.is_none_or(|table| !table.is_dead_row(line)) {
            if sheet.height > 0 {
                (gap, blanks, has_words) = (gap.or(Some(line)), blanks + 1, has_words || is_words);
            }
            continue;
        }
        if let Some(gap) = gap.take() {
            if table.is_some() || has_words || is_title(source, row) {
                return Err(source.malformed(gap, GAP));
            }
            sheet.height += std::mem::take(&mut blanks);
            (inner_gap, last_length) = (inner_gap.or(Some(gap)), None);
        }
        let indent = line.len() - line.trim_start_matches(is_space).len();
        has_spaces |= table.is_none() && *first_indent.get_or_insert(indent) != indent;
        ends_dead |= row.ends_with('.');
        match table {
            Some(table) => table.cells(line).try_for_each(|cell| sheet.add(cell))?,
            None => sheet.add_characters(row)?,
        }
        let length = sheet.end_row()?;
        if last_length
            .replace(length)
            .is_some_and(|last| last != length)
            || table.is_some() && length < sheet.width
        {
            ragged = ragged.or(Some(row));
        }
    }

    let is_drawn_in = |all: &str| table.is_none() && sheet.symbols().all(|s| all.contains(s));
    let format = match table {
        None if is_drawn_in(".Oo*Xx") => Format::Cells,
        None if !is_drawn_in("01") => Format::Picture,
        _ => Format::Digits,
    };
    // Plaintext may leave out the dead cells at the end of a row, so a blank line may be a row.
    // It is one only if the file shows that habit, or has comments and nothing against it.
    let is_plaintext = format == Format::Cells && !has_spaces;
    let has_comments = trim(source.text).starts_with('!');
    let has_empty_rows = is_plaintext && (ragged.is_some() || has_comments && !ends_dead);
    let may_be_ragged = is_plaintext || table.is_some_and(|table| table.has_blank_cells);
    let is_spaced = has_spaces || table.is_some_and(Table::is_spaced);
    let is_lone_mark = matches!(Vec::from_iter(sheet.symbols())[..], [s] if !"0 1 .".contains(s));
    if let Some(gap) = inner_gap.filter(|_| !has_empty_rows) {
        Err(source.malformed(gap, GAP))
    } else if is_spaced && is_lone_mark {
        Err(source.malformed(
            trim(body),
            "a space cannot stand for a dead cell: write `.`",
        ))
    } else if let Some(row) = ragged.filter(|_| !may_be_ragged) {
        Err(source.malformed(row, RAGGED))
    } else {
        Ok((sheet, format))
    }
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
