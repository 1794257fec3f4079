//! Deciding whether a subject got a case right.

use std::slice;

use life_core::{Grid, Rules};

use crate::boards::{self, Mirror};
use crate::case::Case;
use crate::limits::Limits;
use crate::play::{Answer, Stop, Trace};
use crate::subject::Subject;

/// Where the expected answers come from.
#[derive(Clone, Copy)]
pub(crate) enum Oracle<'a> {
    Model,
    Other(&'a Subject<'a>),
    /// The subject itself, on the mirror image of the board.
    Mirror(Mirror),
}

#[derive(Clone, Debug)]
pub(crate) enum Symptom {
    Differs { expected: Answer, found: Answer },
    Stopped(Stop),
}

/// A case that fails, cut short at the call where it does.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub(crate) case: Case,
    pub(crate) symptom: Symptom,
}

impl Finding {
    /// The expected and the found cells, if those are what differ and their sizes agree.
    pub(crate) fn grids(&self) -> Option<(&Grid, &Grid)> {
        match &self.symptom {
            Symptom::Differs {
                expected: Answer::Cells(expected),
                found: Answer::Cells(found),
            } if boards::same_size(expected, found) => Some((expected, found)),
            _ => None,
        }
    }

    pub(crate) fn first_wrong_cell(&self) -> Option<(usize, usize)> {
        let (expected, found) = self.grids()?;
        boards::differences(expected, found).live_cells().next()
    }
}

pub(crate) enum Verdict {
    Agrees,
    Declined(String),
    Fails(Box<Finding>),
}

#[derive(Clone, Copy)]
pub(crate) struct Judge<'a> {
    pub(crate) subject: &'a Subject<'a>,
    pub(crate) oracle: Oracle<'a>,
    pub(crate) limits: &'a Limits,
}

impl Judge<'_> {
    /// Whether `test` holds for the subject, or for the one that it is compared with.
    pub(crate) fn either(&self, test: impl Fn(&Subject<'_>) -> bool) -> bool {
        test(self.subject) || matches!(self.oracle, Oracle::Other(other) if test(other))
    }

    /// The most cases that [`Judge::all`] may be given.
    pub(crate) fn batch(&self) -> usize {
        match self.oracle {
            Oracle::Other(other) => self.subject.batch().min(other.batch()),
            _ => self.subject.batch(),
        }
    }

    /// Why the case may not be tried, if it may not.
    pub(crate) fn excuse(&self, case: &Case) -> Option<&'static str> {
        let (width, height) = case.size();
        let for_oracle = match self.oracle {
            Oracle::Other(other) => other.cannot_carry(case),
            Oracle::Mirror(Mirror::Diagonal) => self.limits.excludes_size(height, width),
            _ => None,
        };
        self.limits
            .excludes(case)
            .or(self.subject.cannot_carry(case))
            .or(for_oracle)
    }

    pub(crate) fn one(&self, case: &Case) -> Verdict {
        match self.excuse(case) {
            Some(reason) => Verdict::Declined(reason.to_owned()),
            None => self.all(slice::from_ref(case)).swap_remove(0),
        }
    }

    /// A verdict on each case, none of which has an excuse. It may stop after one that fails.
    pub(crate) fn all(&self, cases: &[Case]) -> Vec<Verdict> {
        let mut verdicts = Vec::with_capacity(cases.len());
        let found = self.subject.play(cases);
        let cases = &cases[..found.len()];
        let mut expected = match self.oracle {
            Oracle::Model => Vec::new(),
            Oracle::Other(other) => blame(other.play(cases), &other.name),
            Oracle::Mirror(mirror) => self.mirrored(cases, mirror),
        }
        .into_iter();
        for found in found {
            let case = &cases[verdicts.len()];
            let expected = match (self.oracle, expected.next()) {
                (Oracle::Model, _) => Trace::of_model(case),
                (_, Some(trace)) => trace,
                (_, None) => break,
            };
            verdicts.push(compare(case, &expected, &found));
        }
        verdicts
    }

    fn mirrored(&self, cases: &[Case], mirror: Mirror) -> Vec<Trace> {
        let image = |case: &Case| case.with_board(mirror.apply(&case.board));
        let mut traces = self
            .subject
            .play(&cases.iter().map(image).collect::<Vec<_>>());
        for (_, answer) in traces.iter_mut().flat_map(|trace| &mut trace.answers) {
            if let Answer::Cells(cells) = answer {
                *cells = mirror.apply(cells);
            }
        }
        blame(traces, &format!("with the board {}", mirror.describe()))
    }
}

/// Says whose stops these are, since they will be reported as if they were the subject's.
fn blame(mut traces: Vec<Trace>, who: &str) -> Vec<Trace> {
    for stop in traces.iter_mut().filter_map(|trace| trace.stop.as_mut()) {
        let (Stop::Declined(text) | Stop::Panicked(text) | Stop::Failed(text) | Stop::Broken(text)) =
            stop;
        *text = format!("[{who}] {text}");
    }
    traces
}

fn compare(case: &Case, expected: &Trace, found: &Trace) -> Verdict {
    if found.stop.is_none() && expected.stop.is_none() && found.answers == expected.answers {
        return Verdict::Agrees;
    }
    let fails = |calls: usize, symptom: Symptom| {
        let case = case.with_script(case.script[..calls].to_vec());
        Verdict::Fails(Box::new(Finding { case, symptom }))
    };
    let mut pairs = expected.answers.iter().zip(&found.answers);
    if let Some(((calls, expected), (_, found))) = pairs.find(|(a, b)| a != b) {
        let (expected, found) = (expected.clone(), found.clone());
        return fails(*calls, Symptom::Differs { expected, found });
    }
    let stopped = if found.stop.is_some() {
        found
    } else {
        expected
    };
    match stopped.stop.clone() {
        Some(Stop::Declined(reason)) if case.rules != Rules::CONWAY => Verdict::Declined(reason),
        Some(stop) => fails(stopped.calls, Symptom::Stopped(stop)),
        None => unreachable!("two whole traces of one script have the same length"),
    }
}
