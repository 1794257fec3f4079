//! Deciding whether a subject got a case right.

use std::slice;

use life_core::{Boundary, Grid};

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
    /// Whether the failure must not be provoked again, so that it is neither shrunk nor explained.
    pub(crate) fn is_final(&self) -> bool {
        matches!(
            self.symptom,
            Symptom::Stopped(Stop::Broken(_) | Stop::TimedOut(_))
        )
    }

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

impl<'a> Judge<'a> {
    /// A judge that expects the answers that the rules give.
    pub(crate) fn new(subject: &'a Subject<'a>, limits: &'a Limits) -> Self {
        Self {
            subject,
            oracle: Oracle::Model,
            limits,
        }
    }

    pub(crate) fn with_oracle(self, oracle: Oracle<'a>) -> Self {
        Self { oracle, ..self }
    }

    /// Why the case may not be tried, if it may not.
    pub(crate) fn excludes(&self, case: &Case) -> Option<&'static str> {
        let (width, height) = case.size();
        let has_no_image = match self.oracle {
            Oracle::Mirror(Mirror::Diagonal) => self.limits.excludes_size(height, width),
            Oracle::Mirror(Mirror::Roll { .. }) if case.rules.boundary() == Boundary::Dead => {
                Some("only a torus can be rolled")
            }
            _ => None,
        };
        self.limits.excludes(case).or(has_no_image)
    }

    /// The verdict on a case apart from any other, as far as the subject allows.
    pub(crate) fn one(&self, case: &Case) -> Verdict {
        match self.excludes(case) {
            Some(reason) => Verdict::Declined(reason.to_owned()),
            None => {
                let found = vec![self.subject.play_alone(case)];
                self.verdicts(slice::from_ref(case), found).swap_remove(0)
            }
        }
    }

    pub(crate) fn fails(&self, case: &Case) -> bool {
        matches!(self.one(case), Verdict::Fails(_))
    }

    pub(crate) fn agrees(&self, case: &Case) -> bool {
        matches!(self.one(case), Verdict::Agrees)
    }

    /// A verdict on each case, none of which is excluded. It may stop after one that fails.
    pub(crate) fn all(&self, cases: &[Case]) -> Vec<Verdict> {
        self.verdicts(cases, self.subject.play(cases))
    }

    fn verdicts(&self, cases: &[Case], found: Vec<Trace>) -> Vec<Verdict> {
        let cases = &cases[..found.len()];
        let is_declined = |trace: &Trace| matches!(trace.stop, Some(Stop::Declined(_)));
        let expected = match self.oracle {
            // There is no need to know the answer to a case that was declined.
            _ if found.len() == 1 && is_declined(&found[0]) => vec![Trace::default()],
            Oracle::Model => cases.iter().map(Trace::of_model).collect(),
            Oracle::Other(other) => blame(other.play(cases), &other.name),
            Oracle::Mirror(mirror) => self.mirrored(cases, mirror),
        };
        let may_decline = |case: &Case| case.rules != self.limits.required();
        (cases.iter().zip(expected).zip(found))
            .map(|((case, expected), found)| compare(case, &expected, &found, may_decline(case)))
            .collect()
    }

    fn mirrored(&self, cases: &[Case], mirror: Mirror) -> Vec<Trace> {
        let image = |case: &Case| case.with_board(mirror.apply(&case.board));
        let mut traces = self
            .subject
            .play(&cases.iter().map(image).collect::<Vec<_>>());
        for (_, answer) in traces.iter_mut().flat_map(|trace| &mut trace.answers) {
            if let Answer::Cells(cells) = answer {
                *cells = mirror.undo(cells);
            }
        }
        blame(traces, &format!("with the board {}", mirror.describe()))
    }
}

/// Says whose stops these are, since they will be reported as if they were the subject's.
fn blame(mut traces: Vec<Trace>, who: &str) -> Vec<Trace> {
    for stop in traces.iter_mut().filter_map(|trace| trace.stop.as_mut()) {
        let (Stop::Declined(text)
        | Stop::Panicked(text)
        | Stop::Failed(text)
        | Stop::Broken(text)
        | Stop::TimedOut(text)) = stop;
        *text = format!("[{who}] {text}");
    }
    traces
}

fn compare(case: &Case, expected: &Trace, found: &Trace, may_decline: bool) -> Verdict {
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
        Some(Stop::Declined(reason)) if may_decline => Verdict::Declined(reason),
        Some(stop) => fails(stopped.calls, Symptom::Stopped(stop)),
        None => unreachable!("two whole traces of one script have the same length"),
    }
}
