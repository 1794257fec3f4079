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

use super::detect::is_comment;
use super::source::Source;
use super::symbols::{Sheet, is_alive, usual_meaning};
use super::text::{bare, is_space, lines, number, trim};
use crate::{Error, Remedy};

const COORDINATES: &str =
    "these may be coordinates and not cells: a list of coordinates starts with `#Life 1.06`";
const DATA_SET: &str = "this looks like a data set with a flattened board in each row: \
    save one board, as rows of cells with no header";
const LABELS: &str = "the first row or column is 0 and 1, which may be labels and not cells";
const FLAT: &str = "expected an array of rows, as in [[0, 1, 0], [0, 0, 1]]";

/// Where a table's cells are.
#[derive(Clone, Copy, Default)]
pub(super) struct Table<'a> {
    delimiter: char,
    pub(super) header: Option<&'a str>,
    /// The lines below the header.
    pub(super) body: &'a str,
    /// How many fields of each row come before its cells.
    left: usize,
    /// How many columns of cells have a label. They are columns even if every cell is blank.
    pub(super) labelled: usize,
    pub(super) has_blank_cells: bool,
    /// Why the cells may not be a board, if they may not.
    pub(super) doubt: Option<&'static str>,
}

impl<'a> Table<'a> {
    /// The table in `body`, unless that is a picture. Its header may be the `title` above it.
    pub(super) fn find(
        source: Source<'a>,
        body: &'a str,
        title: Option<&'a str>,
    ) -> Result<Option<Self>, Error> {
        let (first, second) = (rows(body).next().unwrap_or(body), rows(body).nth(1));
        if first.contains(['[', '{']) && (second.is_none() || !trim(first).ends_with(']')) {
            return Err(source.malformed(first, FLAT));
        }
        let Some(delimiter) = delimiter(body) else {
            return Ok(None);
        };
        let mut table = Self::default();
        (table.delimiter, table.body) = (delimiter, body);
        if second.is_some_and(|second| table.is_header(source, first, second)) {
            (table.header, table.body) = (Some(first), source.below(first));
        } else if let Some(title) = title.filter(|title| table.is_header(source, title, first)) {
            table.header = Some(title);
        } else if let Some(title) = title.filter(|_| delimiter != ' ')
            && table.filled(title).count() == table.fields(first).count().max(2)
        {
            return Err(source.malformed(title, "this line is neither a header nor a row of cells"));
        }
        table.find_cells(source).map(Some)
    }

    /// Finds the first column of cells, past any blank margin and any index.
    fn find_cells(mut self, source: Source<'_>) -> Result<Self, Error> {
        let (body, header) = (self.body, self.header.unwrap_or_default());
        let margin = |line| self.fields(line).position(|field| !field.is_empty());
        let margin = margin(header).or_else(|| rows(body).filter_map(margin).min());
        let margin = margin.unwrap_or(0);
        let column = || rows(body).map(|row| self.fields(row).nth(margin).unwrap_or(""));
        let first = || self.fields(rows(body).next().unwrap_or("")).skip(margin);
        let (labels, columns) = (self.filled(header).count(), first().count());

        let mut is_numbered = (self.filled(header)).map(|label| label.ends_with(char::is_numeric));
        let has_named_corner =
            labels > 2 && is_numbered.next() == Some(false) && is_numbered.all(|is| is)
                || counted(self.filled(header)) == 0 && counted(self.filled(header).skip(1)) > 2;
        // With no header, an index beside one or two columns could as well be an x coordinate.
        let counts_rows = counted(column()) > 2 && (labels > 0 || columns > 3);
        let lacks_corner = columns == labels + 1 && labels > 0 && (counts_rows || self.is_spaced());
        let has_index = has_named_corner || counts_rows || lacks_corner;
        let could_be_index = !has_index && counted(column()) == 2;
        if (could_be_index || counted(first()) == 2) && margin == 0 {
            self.doubt = Some(LABELS);
        }
        self.left = margin + usize::from(has_index);
        self.labelled = labels.saturating_sub(usize::from(has_index && !lacks_corner));
        let is_dead = |cell: &str| !cell.is_empty() && !is_alive(source, cell);
        let spells_dead = |row| self.fields(row).skip(self.left).any(is_dead);
        self.has_blank_cells = !self.is_spaced() && !rows(body).any(spells_dead);
        if self.has_blank_cells && labels == 0 && !has_index {
            self.left = 0;
        }

        let has = |name: &str| self.filled(header).any(|l| l.eq_ignore_ascii_case(name));
        let mut names = self.filled(header).skip(labels - self.labelled);
        let is_square = self.labelled.isqrt().pow(2) == self.labelled;
        let has_samples = has_index && is_square && SAMPLES.split(' ').any(has);
        if labels < 5 && (has("x") && has("y") || has("row") && (has("col") || has("column"))) {
            return Err(source.malformed(header, COORDINATES));
        } else if self.labelled >= 9 && (has_samples || !names.all(is_column_name)) {
            return Err(source.malformed(header, DATA_SET));
        }
        Ok(self)
    }

    /// Whether `line` is labels for the columns of `row`.
    fn is_header(self, source: Source<'_>, line: &str, row: &str) -> bool {
        let labels = || self.filled(line);
        let corner = self.fields(line).next();
        let is_narrow = corner == Some("") && self.fields(row).next() == Some("0");
        let count = counted(labels()).max(counted(labels().skip(1)));
        if count > 2 || is_narrow && counted(labels()) > 0 {
            return true;
        }
        // Names differ from each other and from the cells, though one may be `x` or `O`.
        let is_new = |name| usual_meaning(name).is_none() && number(name).is_none();
        let is_name = |name| {
            let is_letter = str::len(name) == 1 && name.starts_with(char::is_alphabetic);
            (is_letter || is_new(name) && name.contains(char::is_alphanumeric))
                && !(name.starts_with('#') || is_new(name) && is_alive(source, name))
        };
        let names = BTreeSet::from_iter(labels().take(1000));
        let are_names = labels().all(is_name) && labels().any(is_new);
        let is_distinct = names.len() == labels().count().min(1000);
        let (length, fields) = (self.length(line), self.fields(row).count());
        let starts_index = matches!(self.fields(row).next(), Some("0" | "1"));
        let has_index = starts_index && (!self.is_spaced() || line.contains(char::is_numeric));
        let fits = length + usize::from(has_index) >= self.length(row) && length <= fields;
        are_names
            && is_distinct
            && fits
            && names.len() > 1
            && !self.filled(row).any(|cell| names.contains(cell))
    }

    /// The symbols of a row.
    pub(super) fn cells(self, line: &str) -> impl Iterator<Item = &str> {
        let end = (!self.has_blank_cells).then(|| self.length(line));
        let fields = self.fields(line).take(end.unwrap_or(usize::MAX));
        fields.skip(self.left)
    }

    /// Whether a line with no symbol on it is a row of dead cells.
    pub(super) fn is_dead_row(self, line: &str) -> bool {
        self.has_blank_cells && line.contains(self.delimiter)
    }

    /// Whether the table is laid out for the eye, so that a blank field is no cell.
    pub(super) fn is_spaced(self) -> bool {
        matches!(self.delimiter, ' ' | '|')
    }

    fn fields(self, line: &str) -> impl Iterator<Item = &str> {
        fields(line, self.delimiter)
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

/// Names for an index that counts boards, and not the rows of one.
const SAMPLES: &str = "id board sample seed generation gen step frame label";

/// Whether a label is like `7`, `C`, `V7` or `col_7`, and not like `start_7` or `r2c3`.
fn is_column_name(label: &str) -> bool {
    let stem = label.trim_end_matches(char::is_numeric).to_lowercase();
    let stem = stem.trim_end_matches([' ', '_', '.']);
    stem.len() <= 2 && !stem.contains(char::is_numeric) || "column variable field".contains(stem)
}

/// Refuses a table or an array that may as well be something else, unless its live symbol is named.
pub(super) fn check_shape(
    source: Source<'_>,
    at: &str,
    sheet: &Sheet<'_>,
    doubt: Option<&str>,
) -> Result<(), Error> {
    let (width, height, side) = (sheet.width, sheet.height, sheet.width.isqrt());
    let are_numbers = sheet.symbols().all(|symbol| number(symbol).is_some());
    let doubt = match width {
        // Two numbers make only four different points.
        2 if height <= 4 && are_numbers => Some(COORDINATES),
        100.. if side * side == width && height < side => Some(DATA_SET),
        _ => doubt,
    };
    let doubt = doubt.filter(|_| source.options.alive.is_none());
    doubt.map_or(Ok(()), |doubt| {
        let message = format!("{doubt}; if it is a board as it stands, say which symbol is alive");
        Err(source.malformed(at, message).with_remedy(Remedy::NameAlive))
    })
}

/// The lines that have a symbol or a label on them.
fn rows(text: &str) -> impl Iterator<Item = &str> {
    lines(text).filter(|line| !bare(line).is_empty() && !is_comment(trim(line)))
}

/// The delimiter, unless the text is a picture. A comma comes late, as it may be a decimal one.
fn delimiter(text: &str) -> Option<char> {
    let sample = || rows(text).take(20);
    let parts = |line, delimiter| fields(line, delimiter).filter(|f| !f.is_empty()).count() > 1;
    let mut delimiters = [';', '\t', '|', ',', ' '].into_iter();
    let between = delimiters.find(|&delimiter| sample().any(|line| parts(line, delimiter)));
    // Otherwise each row has one field at most, and the rest of the table is blank or absent.
    let is_word = |row| str::len(row) > 2 && usual_meaning(row).is_some() && row.is_ascii();
    let is_cell = |row| is_word(row) || row.chars().count() == 1;
    between.or_else(|| {
        let uncommented = lines(text).filter(|line| !is_comment(trim(line)));
        let mut beside = uncommented.flat_map(|line| line.matches([',', ';', '\t']));
        let alone = sample().map(bare).any(is_word).then_some(',');
        let found = || beside.next().and_then(|c| c.chars().next()).or(alone);
        sample().map(bare).all(is_cell).then(found)?
    })
}

/// The fields of a line, which may be in brackets as Python prints a list.
fn fields(line: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let inside = trim(line)
        .strip_prefix('[')
        .and_then(|l| l.strip_suffix(']'));
    let mut is_quoted = false;
    let ends_field = move |c: char| {
        is_quoted ^= c == '"';
        !is_quoted && (c == delimiter || delimiter == ' ' && is_space(c))
    };
    let fields = inside.unwrap_or(line).split(ends_field).map(bare);
    // Several spaces in a row are one delimiter.
    fields.filter(move |field| delimiter != ' ' || !field.is_empty())
}

/// How many fields there are if they count up from 0 or 1, plus 1 if from 1. Otherwise it is 0.
fn counted<'a>(mut fields: impl Iterator<Item = &'a str>) -> usize {
    let next = |count: usize, field| {
        let value = number(field)?;
        (value == count as f64 || (count, value) == (0, 1.0)).then(|| value as usize + 1)
    };
    fields.try_fold(0, next).unwrap_or(0)
}
