//! The table that ends a run: engines against workloads.

use std::fmt;
use std::iter;

use super::trial::Untimed;

/// Cell updates a second, or why there is no such figure.
pub(super) type Entry = Result<f64, Untimed>;

pub(super) struct Table {
    engines: Vec<String>,
    rows: Vec<Row>,
}

struct Row {
    workload: String,
    entries: Vec<(String, Entry)>,
}

impl Row {
    fn entry(&self, engine: &str) -> Option<&Entry> {
        let found = self.entries.iter().find(|(name, _)| name == engine);
        found.map(|(_, entry)| entry)
    }

    fn text(&self, engine: &str) -> String {
        let rates = self
            .entries
            .iter()
            .filter_map(|(_, entry)| entry.as_ref().ok());
        let best = rates.copied().fold(0.0, f64::max);
        match self.entry(engine) {
            None => String::new(),
            Some(&Ok(rate)) if rate == best => format!("* {}", billions(rate)),
            Some(&Ok(rate)) => billions(rate),
            Some(Err(Untimed::Slow)) => "skipped".into(),
            Some(Err(Untimed::Declined(_))) => "declined".into(),
            Some(Err(Untimed::Failed(_))) => "FAILED".into(),
            Some(Err(Untimed::Wrong { .. })) => "WRONG".into(),
        }
    }
}

/// To three figures, in one unit throughout, so that columns compare at a glance.
fn billions(rate: f64) -> String {
    let billions = rate / 1e9;
    let decimals = (2.0 - billions.log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{billions:.decimals$}")
}

impl Table {
    pub(super) fn new(engines: impl IntoIterator<Item = String>) -> Self {
        Self {
            engines: engines.into_iter().collect(),
            rows: Vec::new(),
        }
    }

    /// The entries of one workload are recorded together.
    pub(super) fn record(&mut self, workload: &str, engine: &str, entry: Entry) {
        let entry = (engine.to_owned(), entry);
        match self.rows.last_mut() {
            Some(row) if row.workload == workload => row.entries.push(entry),
            _ => self.rows.push(Row {
                workload: workload.to_owned(),
                entries: vec![entry],
            }),
        }
    }

    /// Whether no engine failed or gave a wrong answer.
    pub(super) fn is_sound(&self) -> bool {
        let mut entries = self.rows.iter().flat_map(|row| &row.entries);
        entries.all(|(_, entry)| matches!(entry, Ok(_) | Err(Untimed::Slow | Untimed::Declined(_))))
    }

    /// A heading and the texts under it, for the workloads and for each engine that ran any.
    fn columns(&self) -> Vec<Vec<String>> {
        let column = |heading: &str, text: &dyn Fn(&Row) -> String| {
            let texts = self.rows.iter().map(text);
            iter::once(heading.to_owned()).chain(texts).collect()
        };
        let ran = |engine: &&String| self.rows.iter().any(|row| row.entry(engine).is_some());
        let engines = self.engines.iter().filter(ran);
        iter::once(column("workload", &|row| row.workload.clone()))
            .chain(engines.map(|engine| column(engine, &|row| row.text(engine))))
            .collect()
    }
}

/// As Markdown, lined up for a terminal.
impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.rows.is_empty() {
            return write!(f, "No benchmark matches. `--list` shows their names.");
        }
        writeln!(
            f,
            "Billions of cell updates a second, median. * is the fastest in its row.\n"
        )?;
        let mut lines = vec![String::from("|"); self.rows.len() + 2];
        for (index, mut column) in self.columns().into_iter().enumerate() {
            let width = column
                .iter()
                .map(|text| text.chars().count())
                .fold(3, usize::max);
            let is_figure = index > 0;
            let rule_end = if is_figure { ":" } else { "-" };
            column.insert(1, format!("{rule_end:->width$}"));
            for (line, text) in iter::zip(&mut lines, column) {
                *line += &if is_figure {
                    format!(" {text:>width$} |")
                } else {
                    format!(" {text:width$} |")
                };
            }
        }
        write!(f, "{}", lines.join("\n"))
    }
}
