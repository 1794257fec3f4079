//! The results of a comparison, as Markdown and as JSON.

use std::{fmt, iter};

use serde_json::{Value, json};

use super::results::{Entry, Row};

/// [`Table::worst_first`] adds this to the best time, so that a few microseconds are no great loss.
const SMALL_SECONDS: f64 = 0.0025;

/// What [`Lineup::compare`](super::Lineup::compare) found. It displays as Markdown: a line for each
/// workload or, if there is only one, a line for each engine.
#[derive(Debug)]
pub struct Table {
    pub(super) rows: Vec<Row>,
}

impl Row {
    /// Such as `1.23 ms`, marked `~` if it is an estimate and `?` if the answer is unchecked.
    pub(super) fn time(&self, entry: &Entry) -> String {
        let Some(seconds) = self.seconds(entry) else {
            return entry.fault().unwrap_or_default().0.to_owned();
        };
        let estimate = if self.is_finished(entry) { "" } else { "~" };
        let doubt = if entry.agrees.is_none() { "?" } else { "" };
        match seconds {
            ..999.5 => format!("{estimate}{}s{doubt}", metric(seconds)),
            // `Ms` would be taken for `ms`.
            _ => format!("{estimate}{seconds:.1e} s{doubt}"),
        }
    }

    /// The time, with its spread and memory where they are known.
    fn figures(&self, entry: &Entry) -> String {
        let mut text = self.time(entry);
        if let (Some([low, median, high]), None) = (entry.quartiles(), entry.fault()) {
            let spread = (entry.turns.len() > 2).then(|| 50.0 * (high - low) / median);
            text.extend(spread.map(|spread| format!(" ±{spread:.0}%")));
            text.extend((entry.peak_bytes).map(|bytes| format!(", {}B", metric(bytes as f64))));
        }
        text
    }

    /// Its time as a multiple of the fastest engine's.
    fn ratio(&self, entry: &Entry) -> Option<String> {
        Some(match self.seconds(entry)? / self.fastest(None)?.1 {
            ratio @ ..100.0 => format!("{ratio:.2}x"),
            ratio @ ..1e6 => format!("{ratio:.0}x"),
            ratio => format!("{ratio:.1e}x"),
        })
    }

    /// Cell updates a second.
    pub(super) fn rate(&self, seconds: f64) -> String {
        metric(self.updates / seconds).trim_end().to_owned()
    }

    fn by_engine(&self) -> Vec<Vec<String>> {
        let headings = "engine,generations,time,cells/s,slower,population,answer".split(',');
        let line = |entry: &Entry| {
            let (run, seconds) = (entry.sound(), self.seconds(entry));
            let answer = entry.agrees.map_or("unchecked", |_| "agrees");
            let texts = [
                Some(match entry.stepped_by {
                    Some(code) if code != entry.engine => format!("{} = {code}", entry.engine),
                    _ => entry.engine.clone(),
                }),
                run.map(|run| run.progress.generations.to_string()),
                Some(self.figures(entry)),
                seconds.map(|seconds| self.rate(seconds)),
                self.ratio(entry),
                run.map(|run| run.population.to_string()),
                Some(entry.fault().map_or(answer.to_owned(), |fault| fault.1)),
            ];
            texts.map(Option::unwrap_or_default).to_vec()
        };
        let headings = iter::once(headings.map(String::from).collect());
        headings.chain(self.entries.iter().map(line)).collect()
    }

    fn to_json(&self) -> Value {
        let describe = |entry: &Entry| {
            let (run, quartiles) = (entry.first.as_ref().ok(), entry.quartiles());
            json!({
                "name": entry.engine,
                "generations": run.map(|run| run.progress.generations),
                "seconds": quartiles.map(|[_, median, _]| median),
                "quartiles": quartiles.map(|[low, _, high]| [low, high]),
                "cells_per_second": self.seconds(entry).map(|seconds| self.updates / seconds),
                "population": run.map(|run| run.population),
                "agrees": entry.agrees,
                "stepped_by": entry.stepped_by,
                "skipped": entry.fault().filter(|_| run.is_none()).map(|fault| fault.1),
            })
        };
        json!({
            "workload": self.workload,
            "generations": self.end.generations,
            "winner": self.winner(),
            "agrees": self.entries.iter().filter_map(|entry| entry.agrees).min(),
            "engines": self.entries.iter().map(describe).collect::<Value>(),
        })
    }
}

impl Table {
    /// Puts first the workloads on which this engine loses most to the best other one.
    #[must_use]
    pub fn worst_first(mut self, engine: &str) -> Self {
        let loss = |row: &Row| row.loss(engine, SMALL_SECONDS).unwrap_or(0.0);
        self.rows.sort_by(|a, b| loss(b).total_cmp(&loss(a)));
        self
    }

    /// Names the first engine that failed or gave a wrong answer, with the workload and the cause.
    pub fn failure(&self) -> Option<String> {
        let mut all = (self.rows.iter()).flat_map(|row| iter::repeat(row).zip(&row.entries));
        all.find_map(|(Row { workload, .. }, entry)| {
            let (_, cause) = entry.fault().filter(|fault| fault.0 != "skipped")?;
            Some(format!("{} failed on {workload}: {cause}", entry.engine))
        })
    }

    /// A JSON array with an object for each workload.
    pub fn to_json(&self) -> String {
        format!(
            "{:#}",
            self.rows.iter().map(Row::to_json).collect::<Value>()
        )
    }

    pub(super) fn engines(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for entry in self.rows.iter().flat_map(|row| &row.entries) {
            names.extend(Some(&*entry.engine).filter(|name| !names.contains(name)));
        }
        names
    }

    fn by_workload(&self) -> Vec<Vec<String>> {
        let engines = self.engines();
        let headings = [&["workload"], &*engines, &["fastest", "its cells/s"]].concat();
        let line = |row: &Row| {
            let cell = |entry: &Entry| match row.ratio(entry) {
                Some(ratio) => format!("{ratio} {}", row.figures(entry)),
                None => row.figures(entry),
            };
            let leaders: Vec<&str> = row.leaders().iter().map(|entry| &*entry.engine).collect();
            let mut line = vec![row.workload.clone()];
            line.extend(
                engines
                    .iter()
                    .map(|engine| row.entry(engine).map(cell).unwrap_or_default()),
            );
            line.push(leaders.join(" = "));
            line.push(
                row.fastest(None)
                    .map(|(_, seconds)| row.rate(seconds))
                    .unwrap_or_default(),
            );
            line
        };
        let headings = iter::once(headings.into_iter().map(String::from).collect());
        headings.chain(self.rows.iter().map(line)).collect()
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = match &*self.rows {
            [row] => row.by_engine(),
            _ => self.by_workload(),
        };
        for text in lines.iter_mut().flatten() {
            *text = text.replace(char::is_control, " ").replace('|', "\\|");
        }
        let width = |at: usize| lines.iter().map(|line| line[at].chars().count()).max();
        let widths: Vec<usize> = (0..lines[0].len()).filter_map(width).collect();
        lines.insert(1, widths.iter().map(|&n| format!("{:->n$}", ":")).collect());
        lines[1][0] = "-".repeat(widths[0]);
        for line in &lines {
            write!(f, "| {:1$} |", line[0], widths[0])?;
            iter::zip(line, &widths)
                .skip(1)
                .try_for_each(|(text, n)| write!(f, " {text:>n$} |"))?;
            writeln!(f)?;
        }
        let key = [
            (
                "±",
                "±: half the interquartile range, beside the median time",
            ),
            (
                " = ",
                "=: a tie. The engines ran the same code, or their interquartile ranges overlap",
            ),
            (
                "~",
                "~: stopped at the time limit, checked there, and estimated from its rate",
            ),
            (
                "s?",
                "?: no other engine got as far, so the answer is unchecked",
            ),
        ];
        let all = lines.concat().concat();
        let used = key.iter().filter(|(mark, _)| all.contains(mark));
        let key: String = used.map(|(_, meaning)| format!("- {meaning}\n")).collect();
        write!(f, "{}{key}", if key.is_empty() { "" } else { "\n" })
    }
}

/// Three figures, a space and perhaps a metric prefix, as in `12.3 M`.
fn metric(number: f64) -> String {
    let rounded: f64 = format!("{number:.2e}").parse().unwrap_or(number);
    let exponent = if rounded > 0.0 {
        rounded.log10().floor() as i32
    } else {
        0
    };
    let prefixes = ["n", "µ", "m", "", "k", "M", "G", "T", "P", "E", "Z", "Y"];
    let (thousands, decimals) = (exponent.div_euclid(3), 2 - exponent.rem_euclid(3) as usize);
    match prefixes.get((thousands + 3) as usize) {
        Some(prefix) => format!("{:.decimals$} {prefix}", rounded / 1e3_f64.powi(thousands)),
        None => format!("{rounded:.2e} "),
    }
}
