//! What a run found.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Write};

use crate::{Check, Failure};

/// How the cases of one check went.
#[derive(Clone, Debug)]
pub(crate) struct Tally {
    pub(crate) check: Check,
    pub(crate) passed: usize,
    /// How many cases were declined for each reason.
    declined: BTreeMap<String, usize>,
}

impl Tally {
    pub(crate) fn new(check: Check) -> Self {
        Self {
            check,
            passed: 0,
            declined: BTreeMap::new(),
        }
    }

    pub(crate) fn decline(&mut self, reason: &str) {
        *self.declined.entry(reason.to_owned()).or_default() += 1;
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// A reason may name the rule, and so differ for every case.
        const REASONS_SHOWN: usize = 2;

        let declined: usize = self.declined.values().sum();
        match (self.passed, declined) {
            (passed, 0) => return write!(f, "{passed} passed"),
            (0, _) => write!(f, "DECLINED: ")?,
            (passed, _) => write!(f, "{passed} passed, {declined} declined: ")?,
        }
        let reasons: Vec<&str> = self
            .declined
            .keys()
            .map(String::as_str)
            .take(REASONS_SHOWN)
            .collect();
        f.write_str(&reasons.join("; "))?;
        match self.declined.len() - reasons.len() {
            0 => Ok(()),
            more => write!(f, "; and {more} more"),
        }
    }
}

/// The outcome of a [`Suite`](crate::Suite). It prints a line for each check, then the failure.
#[derive(Clone, Debug)]
#[must_use = "a report does nothing until it is looked at: call `assert_ok`"]
pub struct Report {
    name: String,
    seed: u64,
    pub(crate) tallies: Vec<Tally>,
    pub(crate) failure: Option<Failure>,
}

impl Report {
    pub(crate) fn new(name: &str, seed: u64) -> Self {
        Self {
            name: name.to_owned(),
            seed,
            tallies: Vec::new(),
            failure: None,
        }
    }

    /// Whether no case failed. Some may have been [declined](Self::declined).
    pub fn is_ok(&self) -> bool {
        self.failure.is_none()
    }

    /// The first failure, shrunk. No case was tried after it.
    pub fn failure(&self) -> Option<&Failure> {
        self.failure.as_ref()
    }

    /// How many cases were tried and passed.
    pub fn passed(&self) -> usize {
        self.tallies.iter().map(|tally| tally.passed).sum()
    }

    /// What the engine declined or its limits ruled out, and why. None of it counts as passed.
    pub fn declined(&self) -> impl Iterator<Item = (Check, &str)> {
        self.tallies.iter().flat_map(|tally| {
            tally
                .declined
                .keys()
                .map(|reason| (tally.check, reason.as_str()))
        })
    }

    /// Ends a test. Whatever was declined is listed on standard error, past the test harness's
    /// capture, so that an `ok` is not taken for more than it is.
    ///
    /// # Panics
    ///
    /// With the failure as its message, if there is one.
    #[track_caller]
    pub fn assert_ok(&self) {
        if let Some(failure) = &self.failure {
            panic!("\n{failure}");
        }
        for tally in self
            .tallies
            .iter()
            .filter(|tally| !tally.declined.is_empty())
        {
            let line = format!("note: {}: {}: {tally}\n", self.name, tally.check);
            // A closed standard error is no reason to fail a test.
            let _ = io::stderr().write_all(line.as_bytes());
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}, seed {}", self.name, self.seed)?;
        for tally in &self.tallies {
            if self
                .failure
                .as_ref()
                .is_some_and(|failure| failure.check() == tally.check)
            {
                writeln!(f, "  {:16}FAILED", tally.check)?;
            } else {
                writeln!(f, "  {:16}{tally}", tally.check)?;
            }
        }
        match &self.failure {
            Some(failure) => write!(f, "\n{failure}"),
            None => write!(f, "No fault found in {} cases.", self.passed()),
        }
    }
}
