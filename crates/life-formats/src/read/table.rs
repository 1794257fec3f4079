//! Finding the cells of a table, as NumPy, pandas, R and spreadsheets write it.
//!
//! pandas writes a header row and an index column by default, and can leave out either:
//!
//! ```text
//! ,0,1,2     0,1,2     0,0,1,0     a,b,c
//! 0,0,1,0    0,1,0     1,0,0,1     0,1,0
//! 1,0,0,1    0,0,1     2,1,1,1     0,0,1
//! ```
//!
//! Labels are names, or numbers that count up. A board has two symbols, so three numbers prove it.
//!
//! A table either spells its dead cells out or leaves them blank. If it spells them out, blank rows
//! and blank columns at its edges are only layout. If not, every blank field is a dead cell.

use std::collections::BTreeSet;

use super::detect::{is_comment, is_title};
use super::source::Source;
use super::symbols::{COORDINATES, DATA_SET, is_alive, usual_meaning};
use super::text::{bare, is_space, lines, number, trim};
use crate::Error;

/// Names for an index column that may count boards, and not the rows of one.
const SAMPLES: &str = "id board sample seed generation step frame";

/// Where a table's cells are. A picture is a table with no delimiter and no labels.
#[derive(Clone, Copy, Default)]
pub(super) struct Table<'a> {
    pub(super) source: Source<'a>,
    pub(super) delimiter: Option<char>,
    /// The line of labels, which is empty if there is none.
    pub(super) header: &'a str,
    /// The lines below the header.
    pub(super) body: &'a str,
    /// How many fields of each row come before its cells.
    left: usize,
    /// How many columns of cells have a label. They are columns even if every cell is blank.
    pub(super) labelled: usize,
    pub(super) has_blank_cells: bool,
    /// Whether an index numbers the rows in turn, which shows them to be one board.
    pub(super) has_row_numbers: bool,
    /// Whether the first row or column is just 0 and 1, which could be labels or cells.
    pub(super) may_have_labels: bool,
}

impl<'a> Table<'a> {
    /// The table in `body`. Its header may be the `title` above that.
    pub(super) fn find(source: Source<'a>, body: &'a str, title: &'a str) -> Result<Self, Error> {
        let (first, second) = (rows(body).next().unwrap_or(body), rows(body).nth(1));
        if first.contains(['[', '{']) && (second.is_none() || in_brackets(first).is_none()) {
            return Err(source.expected(first, "an array of rows, as in [[0, 1, 0], [0, 0, 1]]"));
        }
        let mut table = Self::default();
        (table.source, table.delimiter, table.body) = (source, delimiter(source, body), body);
        let is_as_wide = || table.filled(title).count() == table.fields(first).count().max(2);
        if table.delimiter.is_none() {
            return Ok(table);
        } else if second.is_some_and(|second| table.is_header(first, second)) {
            (table.header, table.body) = (first, source.below(first));
        } else if table.is_header(title, first) {
            table.header = title;
        } else if !table.is_spaced() && is_as_wide() {
            return Err(source.expected(title, "a header of different names, or a row of cells"));
        }
        table.find_cells();
        table.check_header().map(|()| table)
    }

    /// Whether `line` is labels for the columns of `row`.
    fn is_header(self, line: &str, row: &str) -> bool {
        let labels = || self.filled(line);
        let starts = [line, row].map(|line| self.fields(line).next());
        let least = if starts == [Some(""), Some("0")] {
            1
        } else {
            3
        };
        if counted(labels()) >= least || counted(labels().skip(1)) >= 3 {
            return true;
        }
        // Names differ from each other and from the cells, though one may be `x` or `O`.
        let is_name =
            |name: &str| name.starts_with(char::is_alphanumeric) && number(name).is_none();
        let mut names = BTreeSet::new();
        let are_names = labels()
            .take(1000)
            .all(|name| is_name(name) && names.insert(name))
            && !self.filled(row).any(|cell| names.contains(cell));
        // R quotes its names, and writes none over its index.
        let (length, lacking) = (self.length(line), usize::from(trim(line).starts_with('"')));
        let fits = length + lacking >= self.length(row) && length <= self.fields(row).count();
        are_names && fits && names.len() > 1 && labels().any(|name| usual_meaning(name).is_none())
    }

    /// Finds the first column of cells, past any blank margin and any index.
    fn find_cells(&mut self) {
        let (table, header, rows) = (*self, self.header, || rows(self.body));
        let margin_of = |line| table.fields(line).position(|field| !field.is_empty());
        let margin = rows().chain([header]).filter_map(margin_of).min();
        let fields = |line| table.fields(line).skip(margin.unwrap_or(0));
        let first = rows().next().unwrap_or_default();
        let down = counted(rows().map(|row| fields(row).next().unwrap_or_default()));
        let [across, past_corner] = [0, 1].map(|skip| counted(table.filled(header).skip(skip)));
        let (end, columns) = (table.length(header), fields(first).count());

        let lacks_corner = end > 0 && table.length(first) == end + 1 && down.max(across) >= 3;
        let has_named_corner = across == 0 && past_corner >= 3 && down > 0 || table.has_samples();
        // Numbers that count up beside just one or two columns may be x coordinates.
        let has_plain_index = columns > 3 && (down >= 3 || has_named_corner);
        let has_index = margin_of(header) > margin || lacks_corner || has_plain_index;
        let left = margin.unwrap_or(0) + usize::from(has_index);
        let is_dead = |cell: &str| !cell.is_empty() && !is_alive(table.source, cell);
        let spells_dead = rows().any(|row| table.fields(row).skip(left).any(is_dead));

        let is_short_count = down == 2 || end == 0 && counted(fields(first)) == 2;
        self.may_have_labels = is_short_count && left == 0 && across == 0 && columns > 1;
        self.has_row_numbers = has_index && down >= 3;
        self.labelled = (end + usize::from(lacks_corner)).saturating_sub(left);
        self.has_blank_cells = !spells_dead && !table.is_spaced();
        let has_margin = !self.has_blank_cells || end > 0 || has_index;
        self.left = if has_margin { left } else { 0 };
    }

    /// Refuses a header that shows the rows to be points, or whole boards.
    fn check_header(self) -> Result<(), Error> {
        let labels = || self.filled(self.header);
        let has = |name: &str| labels().any(|label| label.eq_ignore_ascii_case(name));
        let has_axes = has("x") && has("y") || has("row") && (has("col") || has("column"));
        let (width, side) = (self.labelled, self.labelled.isqrt());
        let names = || labels().skip(labels().count().saturating_sub(width));
        let has_few_rows = || counted(names()) == 0 && rows(self.body).nth(side - 1).is_none();
        let holds_squares = || side * side == width && (self.has_samples() || has_few_rows());
        if has_axes && width < 5 {
            return Err(self.source.malformed(self.header, COORDINATES));
        } else if width >= 9 && (holds_squares() || !names().all(is_column_name)) {
            return Err(self.source.malformed(self.header, DATA_SET));
        }
        Ok(())
    }

    fn has_samples(self) -> bool {
        let corner = self.filled(self.header).next().unwrap_or_default();
        !self.is_spaced() && SAMPLES.split(' ').any(|s| s.eq_ignore_ascii_case(corner))
    }

    /// The symbols of a row.
    pub(super) fn cells(self, line: &str) -> impl Iterator<Item = &str> {
        let end = (!self.has_blank_cells).then(|| self.length(line));
        let fields = self.fields(line).take(end.unwrap_or(usize::MAX));
        fields.skip(self.left)
    }

    /// Whether the table is laid out for the eye, so that a blank field is no cell.
    pub(super) fn is_spaced(self) -> bool {
        matches!(self.delimiter, Some(' ' | '|'))
    }

    fn fields(self, line: &str) -> impl Iterator<Item = &str> {
        fields(line, self.delimiter.unwrap_or(','))
    }

    fn filled(self, line: &str) -> impl Iterator<Item = &str> {
        self.fields(line).filter(|field| !field.is_empty())
    }

    /// How many fields there are up to the last that is not blank.
    fn length(self, line: &str) -> usize {
        let fields = self.fields(line).zip(1..).filter(|(f, _)| !f.is_empty());
        fields.last().map_or(0, |(_, count)| count)
    }
}

/// Whether a label is like `7`, `C`, `V7` or `col_7`, and not like `start_7` or `r2c3`.
fn is_column_name(label: &str) -> bool {
    let stem = label.trim_end_matches(char::is_numeric).to_lowercase();
    let stem = stem.trim_end_matches([' ', '_', '.']);
    let is_word = matches!(stem, "col" | "column" | "var" | "variable" | "field");
    is_word || stem.len() <= 2 && !stem.contains(char::is_numeric)
}

/// The lines that have a symbol or a label on them.
fn rows(text: &str) -> impl Iterator<Item = &str> {
    lines(text).filter(|line| !bare(line).is_empty() && !is_comment(trim(line)))
}

/// The delimiter, unless the text is a picture. A comma comes late, as it may be a decimal one.
fn delimiter(source: Source<'_>, text: &str) -> Option<char> {
    let sample = || rows(text).take(20);
    let second = |line, delimiter| fields(line, delimiter).filter(|f| !f.is_empty()).nth(1);
    let splits = |line, delimiter| second(line, delimiter).is_some() && !is_title(source, line);
    let mut delimiters = [';', '\t', '|', ',', ' '].into_iter();
    let between = delimiters.find(|&delimiter| sample().any(|line| splits(line, delimiter)));
    let is_word = |row: &str| row.chars().count() > 2 && usual_meaning(row).is_some();
    let is_one_cell = |row: &str| is_word(row) || row.chars().count() == 1;
    if between.is_some() || !sample().map(bare).all(is_one_cell) {
        return between;
    }
    // No row has two symbols, so the table is nearly blank or has one column.
    let uncommented = lines(text).filter(|line| !is_comment(trim(line)));
    let beside = uncommented
        .flat_map(str::chars)
        .find(|&c| ",;\t".contains(c));
    beside.or(sample().map(bare).any(is_word).then_some(','))
}

/// The fields of a line, which may be in brackets as Python prints a list.
fn fields(line: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let ends_field = move |c: char| {
        is_quoted ^= c == '"';
        !is_quoted && (c == delimiter || delimiter == ' ' && is_space(c))
    };
    let fields = in_brackets(line)
        .unwrap_or(line)
        .split(ends_field)
        .map(bare);
    // Several spaces in a row are one delimiter.
    fields.filter(move |field| delimiter != ' ' || !field.is_empty())
}

fn in_brackets(line: &str) -> Option<&str> {
    let row = trim(line).trim_end_matches(',');
    row.strip_prefix(['[', '{'])?.strip_suffix([']', '}'])
}

/// If the fields count up from 0 or 1, the number that would come next, and otherwise 0.
/// So 3 or more proves them labels. A lone `1` counts nothing.
fn counted<'a>(fields: impl Iterator<Item = &'a str>) -> usize {
    let mut numbers = fields.map(number).peekable();
    let from = usize::from(numbers.peek() == Some(&Some(1.0)));
    let next = numbers.try_fold(from, |next, n| (n? == next as f64).then_some(next + 1));
    next.filter(|&next| next > 2 * from).unwrap_or(0)
}
