//! A shrunk failure, with its likely cause and a test to paste.

mod account;
mod paste;
mod picture;

use life_core::{Grid, Rules};

use crate::case::Case;
use crate::cases::Effort;
use crate::judge::{Finding, Judge, Oracle, Symptom};
use crate::play::Stop;
use crate::shrink::{Shrunk, shrink};
use crate::{Caller, Check, diagnose};

/// The way in which a subject failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FailureKind {
    /// It gave an answer, and the answer is wrong.
    WrongAnswer,
    /// It panicked, crashed, returned an error, or printed something other than an answer.
    NoAnswer,
    /// It took too long.
    TimedOut,
    /// It declined a case under the rule and boundary that it has to run.
    Declined,
}

/// The smallest case found that a subject gets wrong. It prints as a full account.
#[derive(Clone, Debug)]
pub struct Failure {
    name: String,
    check: Check,
    seed: u64,
    /// What was being tested, as the account's first line names it.
    heading: String,
    finding: Finding,
    shrunk: Shrunk,
    stands_alone: bool,
    /// Where the expected answer came from, unless it was from the rules.
    source: Option<String>,
    diagnosis: Option<String>,
    test: String,
    /// The settings that find it again, where they are worth telling.
    replay: Option<String>,
    plane: bool,
    /// The character for a live cell.
    alive: char,
}

impl Failure {
    pub(crate) fn new(
        judge: Judge<'_>,
        (check, seed, effort): (Check, u64, Effort),
        finding: Finding,
        history: &[Case],
    ) -> Self {
        let (finding, shrunk) = shrink(judge, finding, history);
        let source = match judge.oracle {
            Oracle::Model => None,
            Oracle::Other(other) => Some(format!("the answer of {}", other.name)),
            Oracle::Mirror(mirror) => Some(format!(
                "its own answer with the board {}",
                mirror.describe()
            )),
        };
        let diagnosis = match (shrunk, judge.oracle) {
            (Shrunk::Unrepeatable, _) => Some(diagnose::UNREPEATABLE.to_owned()),
            _ if !finding.case.earlier.is_empty() => Some(diagnose::left_over(judge.limits)),
            (_, Oracle::Model) => diagnose::diagnose(judge, &finding),
            _ => None,
        };
        let caller = judge.limits.caller();
        let can_paste = shrunk != Shrunk::Unrepeatable && caller != Caller::Python;
        let test = can_paste.then(|| paste::test(judge, &finding)).flatten();
        let stands_alone = shrunk != Shrunk::Unrepeatable && finding.case.earlier.is_empty();
        let replay = match caller {
            Caller::Rust => {
                (effort == Effort::Thorough).then(|| format!(".thorough().seed({seed})"))
            }
            Caller::CommandLine => {
                let settings = format!("--seed {seed}{}", effort.pick("", "", " --thorough"));
                // What depends on other boards may not show in its own check alone.
                let only = stands_alone.then(|| format!(" --only {check}"));
                Some(settings + &only.unwrap_or_default())
            }
            // Python has no soak, so the same call finds it again.
            Caller::Python => None,
        };
        Self {
            name: judge.subject.name.clone(),
            check,
            seed,
            heading: format!("the check `{check}` (seed {seed})"),
            finding,
            shrunk,
            stands_alone,
            source,
            diagnosis,
            test: test.unwrap_or_default(),
            replay,
            plane: judge.limits.plane,
            alive: if judge.limits.program { '#' } else { 'O' },
        }
    }

    /// The failure of a property. Only its account is of use, since it has no check or seed.
    #[cfg(feature = "proptest")]
    pub(crate) fn of(
        property: crate::properties::Property,
        judge: Judge<'_>,
        finding: Finding,
    ) -> Self {
        Self {
            heading: format!("the property `{property}`"),
            ..Self::new(judge, (Check::Edits, 0, Effort::Standard), finding, &[])
        }
    }

    /// The check that found it.
    pub fn check(&self) -> Check {
        self.check
    }

    /// The way in which the subject failed.
    pub fn kind(&self) -> FailureKind {
        match &self.finding.symptom {
            Symptom::Differs { .. } => FailureKind::WrongAnswer,
            Symptom::Stopped(Stop::Declined(_)) => FailureKind::Declined,
            Symptom::Stopped(Stop::TimedOut(_)) => FailureKind::TimedOut,
            Symptom::Stopped(_) => FailureKind::NoAnswer,
        }
    }

    /// The seed that drew the case. After a [soak](crate::Suite::soak) it is not the suite's own.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The board that it starts from.
    pub fn board(&self) -> &Grid {
        &self.finding.case.board
    }

    /// The rules that it runs under.
    pub fn rules(&self) -> Rules {
        self.finding.case.rules
    }

    /// How many generations pass before the fault shows.
    pub fn generations(&self) -> u64 {
        self.finding.case.generations()
    }

    /// How many live cells it takes: those of the board, and any that edits add.
    pub fn live_cells(&self) -> u64 {
        self.finding.case.live_cells()
    }

    /// Whether its [board](Self::board) is all that a test of it needs. That is not so if it fails
    /// only after other boards, or if it passed when it was tried again.
    pub fn stands_alone(&self) -> bool {
        self.stands_alone
    }

    /// The well-known mistake that the evidence fits, if any does.
    pub fn diagnosis(&self) -> Option<&str> {
        self.diagnosis.as_deref()
    }

    /// A test that fails until the fault is fixed: in Rust, or for a program in the shell.
    /// It is empty if no short test is sure to fail, as after a time-out or a race, and for
    /// [`Caller::Python`], which writes its own.
    pub fn test_to_paste(&self) -> &str {
        &self.test
    }
}
