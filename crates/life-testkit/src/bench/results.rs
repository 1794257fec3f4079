//! What is known of each engine on one workload.

use std::time::Duration;

use life_core::{Error, ErrorKind};

use super::entrant::Attempt;
use super::workload::{Progress, Workload};

#[derive(Debug)]
pub(super) struct Row {
    pub(super) workload: String,
    pub(super) end: Progress,
    pub(super) updates: f64,
    pub(super) entries: Vec<Entry>,
}

/// One engine on one workload.
#[derive(Debug)]
pub(super) struct Entry {
    pub(super) engine: String,
    pub(super) first: Result<Attempt, Error>,
    pub(super) agrees: Option<bool>,
    pub(super) peak_bytes: Option<usize>,
    /// The times of its turns, in rising order, and their sum with set-up.
    pub(super) turns: Vec<Duration>,
    pub(super) spent: Duration,
    /// Whose code did the stepping in its last turn, if it is a listed engine.
    pub(super) stepped_by: Option<&'static str>,
}

/// Whether an engine has only declined the work, which is no fault of its.
pub(super) fn is_refusal(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::TooLarge)
}

impl Entry {
    pub(super) fn new(engine: &str, first: Result<Attempt, Error>, bytes: Option<usize>) -> Self {
        Self {
            engine: engine.to_owned(),
            first,
            agrees: None,
            peak_bytes: bytes,
            turns: Vec::new(),
            spent: Duration::ZERO,
            stepped_by: None,
        }
    }

    pub(super) fn record(&mut self, run: Attempt) {
        self.spent += run.whole_time;
        self.turns.push(run.time);
        self.turns.sort();
        self.stepped_by = run.stepped_by;
    }

    /// The first run, unless some run was wrong.
    pub(super) fn sound(&self) -> Option<Attempt> {
        (self.first.as_ref().ok().copied()).filter(|_| self.agrees != Some(false))
    }

    /// The lower quartile, median and upper quartile of its turns, or else the time of its first run.
    pub(super) fn quartiles(&self) -> Option<[f64; 3]> {
        let first = self.first.as_ref().ok()?.time;
        let time = |quarters| self.turns.get(self.turns.len() * quarters / 4);
        Some([1, 2, 3].map(|quarters| time(quarters).unwrap_or(&first).as_secs_f64().max(1e-9)))
    }

    /// Why it has no time to show: in a word, and in full.
    pub(super) fn fault(&self) -> Option<(&'static str, String)> {
        match (&self.first, self.agrees) {
            (Err(error), _) if is_refusal(error) => Some(("skipped", error.to_string())),
            (Err(error), _) => Some(("FAILED", error.to_string())),
            (_, Some(false)) => Some(("WRONG", "its answer differs".to_owned())),
            _ => None,
        }
    }
}

impl Row {
    pub(super) fn new(workload: &Workload) -> Self {
        Self {
            workload: workload.name.clone(),
            end: workload.end(),
            updates: workload.updates(),
            entries: Vec::new(),
        }
    }

    pub(super) fn entry(&self, engine: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.engine == engine)
    }

    pub(super) fn is_finished(&self, entry: &Entry) -> bool {
        entry.sound().is_some_and(|run| run.progress == self.end)
    }

    /// The median time. For an engine that was stopped, what the whole would take at its rate.
    pub(super) fn seconds(&self, entry: &Entry) -> Option<f64> {
        let done = entry.sound()?.progress.generations.max(1);
        Some(entry.quartiles()?[1] * (self.end.generations.max(1) as f64 / done as f64))
    }

    /// The fastest engine other than `except`, and its time. One that finished beats one that did not.
    pub(super) fn fastest(&self, except: Option<&str>) -> Option<(&Entry, f64)> {
        let entries = self.entries.iter().filter(|e| Some(&*e.engine) != except);
        let timed = entries.filter_map(|entry| Some((entry, self.seconds(entry)?)));
        timed.min_by_key(|&(entry, seconds)| (!self.is_finished(entry), seconds.to_bits()))
    }

    /// The engines that cannot be told from the fastest: those that finished with an interquartile
    /// range that overlaps its own, and any that ran the same code as one of those.
    pub(super) fn leaders(&self) -> Vec<&Entry> {
        let best = self
            .fastest(None)
            .and_then(|(fastest, _)| fastest.quartiles());
        let overlaps = |entry: &&Entry| {
            entry
                .quartiles()
                .zip(best)
                .is_some_and(|(own, best)| own[0] <= best[2])
        };
        let finished = || self.entries.iter().filter(|entry| self.is_finished(entry));
        let codes: Vec<&str> = finished()
            .filter(overlaps)
            .filter_map(|entry| entry.stepped_by)
            .collect();
        let shares_code =
            |entry: &Entry| entry.stepped_by.is_some_and(|code| codes.contains(&code));
        finished()
            .filter(|entry| overlaps(entry) || shares_code(entry))
            .collect()
    }

    /// The name of the fastest engine, or of another in the row whose code it ran.
    pub(super) fn winner(&self) -> Option<&str> {
        let (fastest, _) = self.fastest(None)?;
        let owner = fastest.stepped_by.filter(|code| self.entry(code).is_some());
        Some(owner.unwrap_or(&fastest.engine))
    }

    /// The engine's time over the best other engine's, with `extra` seconds added to that.
    pub(super) fn loss(&self, engine: &str, extra: f64) -> Option<f64> {
        let (best, seconds) = self.fastest(Some(engine))?;
        let own = self.seconds(self.entry(engine)?).unwrap_or(f64::INFINITY);
        self.is_finished(best).then_some(own / (seconds + extra))
    }
}
