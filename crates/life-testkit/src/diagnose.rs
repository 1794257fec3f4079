//! Naming the mistake behind a failure.
//!
//! A shrunk board is poor evidence, since many mistakes give the same answer on three cells. So the
//! subject also steps a few soups, and a mistake is named only if it predicts every one of them.

mod mistakes;
mod shape;

use life_core::{Boundary, Grid, Rules};

use crate::caller::{Caller, DEAD, EVERY_LIMIT, PLANE, SQUARE, Setting, WRAP};
use crate::case::Case;
use crate::judge::{Finding, Judge, Symptom, Verdict};
use crate::limits::{Interface, Limits};
use crate::play::{Answer, Stop};
use crate::{boards, model, plane};

pub(crate) const UNREPEATABLE: &str = "this case passes when it is tried again, so the answer \
    depends on something else: a much earlier board, uninitialised memory or a race";

const SWAPPED: &str = "width and height are swapped somewhere, as in a row stride or a bound: \
    it is right on square boards, and wrong on others";

/// Long enough for life that has left a board to come back.
const LONG_SAMPLE: u64 = 12;

/// The boundaries that a subject may have in place of the one asked for: whether it is the plane,
/// the boundary in its rules, and how to state it.
const BOUNDARIES: [(bool, Boundary, Setting<'_>); 3] = [
    (false, Boundary::Dead, DEAD),
    (false, Boundary::Wrap, WRAP),
    (true, Boundary::Dead, PLANE),
];

/// A [`Case::run`], and what the subject made of it.
struct Sample {
    case: Case,
    /// `None` if it gave no board of the same size.
    found: Option<Grid>,
    right: bool,
}

pub(crate) fn left_over(limits: &Limits) -> String {
    let cause = "something is left over from an earlier board, such as a buffer, a cache or a flag";
    // A Python function is called with one board at a time, whatever the size of a batch.
    if limits.batch == 1 || limits.caller() == Caller::Python {
        return cause.to_owned();
    }
    format!("{cause}, or the program may not be made for batches")
}

pub(crate) fn diagnose(judge: Judge<'_>, finding: &Finding) -> Option<String> {
    let ((width, height), limits) = (finding.case.size(), judge.limits);
    let is_declined = matches!(finding.symptom, Symptom::Stopped(Stop::Declined(_)));
    match &finding.symptom {
        _ if finding.is_final() => return None,
        _ if width.min(height) == 0 && !is_declined => {
            let cause = "a board with no cells is not allowed for. If that is meant, state it with";
            return Some(format!("{cause} `Suite::min_size(1, 1)`"));
        }
        Symptom::Differs {
            found: Answer::Cells(found),
            ..
        } if width != height
            && (found.height(), found.width()) == (width, height)
            && finding.grids().is_none() =>
        {
            return Some(
                "width and height are swapped: the board comes back on its side".to_owned(),
            );
        }
        _ => {}
    }
    let mut samples = samples(judge, finding.case.rules, 1);
    let by_shape =
        |sample: &Sample| sample.right == (sample.case.board.width() == sample.case.board.height());
    let is_swapped = samples.iter().all(by_shape)
        && samples
            .windows(2)
            .any(|pair| pair[0].right != pair[1].right);
    let soups_are_right = samples.iter().all(|sample| sample.right);
    if finding.case.as_run().is_some_and(|count| count <= 200) {
        samples.push(Sample {
            case: finding.case.clone(),
            found: finding.grids().map(|(_, found)| found.clone()),
            right: false,
        });
    }
    if let Some(cause) = other_boundary(judge, finding.case.rules, &samples) {
        Some(cause)
    } else if is_declined {
        let [most @ .., last] = EVERY_LIMIT.map(|setting| limits.caller().spell(setting));
        let most = most.join(", ");
        Some(format!(
            "it has limits that the suite was not told of: state them with {most} or {last}"
        ))
    } else if is_swapped {
        let advice = limits.say_so(SQUARE);
        Some(format!("{SWAPPED}. If it takes only squares, {advice}"))
    } else {
        well_known_mistake(&samples, finding.case.rules, judge)
            .or_else(|| shape::cause(judge, finding, soups_are_right))
    }
}

/// What the subject makes of a few small soups.
fn samples(judge: Judge<'_>, rules: Rules, generations: u64) -> Vec<Sample> {
    let soups = [(12, 12, 0.4), (16, 16, 0.75), (19, 11, 0.25), (11, 19, 0.5)];
    let sample = |(seed, (width, height, density))| {
        let (width, height) = judge.limits.fit(width, height);
        let case = Case::run(boards::soup(width, height, seed, density), generations);
        let case = plane::fit(case.under(rules), judge.limits)?;
        let (found, right) = match judge.one(&case) {
            Verdict::Agrees => (Some(model::after(&case.board, rules, generations)), true),
            Verdict::Fails(wrong) => (wrong.grids().map(|(_, found)| found.clone()), false),
            Verdict::Declined(_) => return None,
        };
        Some(Sample { case, found, right })
    };
    (1..).zip(soups).filter_map(sample).collect()
}

/// Whether the subject takes some of those soups, and gets them all right.
fn is_right(judge: Judge<'_>, rules: Rules, generations: u64) -> bool {
    let samples = samples(judge, rules, generations);
    !samples.is_empty() && samples.iter().all(|sample| sample.right)
}

/// Whether the subject is right, but on another boundary than the one that it was asked for.
fn other_boundary(judge: Judge<'_>, asked: Rules, short: &[Sample]) -> Option<String> {
    let generations = if judge.limits.interface == Interface::OneStep {
        1
    } else {
        LONG_SAMPLE
    };
    let long = samples(judge, asked, generations);
    if long.iter().all(|sample| sample.right) {
        return None;
    }
    BOUNDARIES
        .into_iter()
        .find_map(|(plane, boundary, setting)| {
            let rules = asked.with_boundary(boundary);
            let predicts = |Sample { case, found, .. }: &Sample| {
                // Life spreads by at most one cell in a generation, so this much room is as good as the plane.
                let (board, generations) = (&case.board, case.generations());
                let room = [if plane { generations as usize } else { 0 }; 4];
                found.as_ref() == Some(&model::after_with_room(board, rules, generations, room))
            };
            let (name, cause) = match (plane, boundary) {
                (true, _) => (
                    "the unbounded plane",
                    "life goes on outside the board, and comes back",
                ),
                (_, Boundary::Wrap) => (
                    "a torus",
                    "the edges wrap round, but cells outside the board should be dead",
                ),
                (_, Boundary::Dead) => (
                    "a dead boundary",
                    "the edges do not wrap, though the rules ask for a torus",
                ),
            };
            let say_so = judge.limits.say_so(setting);
            let advice = format!("It is right on {name}: if that is meant, {say_so}");
            if short.iter().chain(&long).all(predicts) {
                // An engine that gets this boundary right under another rule has a bug, not a limit.
                let usual = judge.limits.required().with_boundary(asked.boundary());
                let has_both = is_right(judge, usual, generations);
                return Some(if has_both {
                    cause.to_owned()
                } else {
                    format!("{cause}. {advice}")
                });
            } else if long.iter().any(|sample| sample.found.is_some()) {
                return None;
            }
            // It gave no board at all, so it has to be asked for the other boundary.
            let limits = &Limits {
                plane,
                boundary: Some(boundary),
                ..judge.limits.clone()
            };
            is_right(Judge { limits, ..judge }, rules, generations)
                .then(|| format!("it gives no answer where life meets this boundary. {advice}"))
        })
}

/// Whether the subject follows `rule` whichever it is asked for, if it answers at all. Only then may
/// it be advised to state that rule: for an engine that runs others, the advice would hide its bug.
fn runs_only(judge: Judge<'_>, rule: Rules) -> bool {
    // These differ so widely that no rule passes for both.
    let others = ["B1357/S02468", "B2468/S1357"].map(|other| other.parse().expect("it is a rule"));
    let asked = others.into_iter().chain([judge.limits.required()]);
    let mut all = asked.flat_map(|asked| samples(judge, asked.with_boundary(rule.boundary()), 1));
    all.all(|Sample { case, found, .. }| {
        found.is_none_or(|found| found == model::after(&case.board, rule, 1))
    })
}

fn well_known_mistake(samples: &[Sample], rules: Rules, judge: Judge<'_>) -> Option<String> {
    let samples = samples.iter().filter(|sample| sample.case.is_one_step());
    // To predict a large board cell by cell would be slow, and small ones show these mistakes.
    let samples: Vec<&Sample> = samples
        .filter(|sample| sample.case.cells() <= 100_000)
        .collect();
    if samples.iter().all(|sample| sample.right) {
        return None;
    }
    let pairs = samples
        .iter()
        .map(|sample| Some((&sample.case.board, sample.found.as_ref()?)));
    mistakes::that_explains(&pairs.collect::<Option<Vec<_>>>()?, rules, judge)
}
