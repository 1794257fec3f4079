//! What holds for every engine, tested on inputs that proptest draws.
//!
//! [`properties!`](crate::properties!) makes a test of each [`Property`] in one line. The functions
//! here test one property on one input, for a `proptest!` with strategies of your own:
//!
//! ```
//! use life_testkit::{Subject, properties, strategies};
//!
//! proptest::proptest!(|(board in strategies::grid(70, 9), rules in strategies::rules())| {
//!     let engine = Subject::of::<life_naive::Naive>();
//!     properties::advance_can_be_split(&engine, &board, rules, 2, 3)?;
//! });
//! ```
//!
//! Each fails with an account of the smallest case that it can find. It rejects rules that the
//! subject declines, so that they do not count as passed.

// The module's own page says how they all fail.
#![allow(clippy::missing_errors_doc)]

mod runner;
mod scripts;

use life_core::{Boundary, Grid, Rules};
use life_naive::Naive;
use proptest::test_runner::{TestCaseError, TestCaseResult};

pub use self::runner::Property;
use crate::boards::Mirror;
use crate::case::{Call, Case};
use crate::judge::{Judge, Oracle, Verdict};
use crate::limits::Limits;
use crate::{Failure, Subject, plane};

/// The whole board, its population and its bounding box are the reference's, at every generation
/// from 0 to `generations`.
pub fn matches_the_reference(
    subject: &Subject<'_>,
    board: &Grid,
    rules: Rules,
    generations: u64,
) -> TestCaseResult {
    let look = [Call::ToGrid, Call::Population, Call::BoundingBox];
    let mut script = look.to_vec();
    for _ in 0..generations {
        script.push(Call::Step(1));
        script.extend_from_slice(&look);
    }
    let case = Case::new(board.clone(), script).under(rules);
    agrees_with_naive(Property::MatchesTheReference, subject, case)
}

/// `advance(first)` then `advance(second)`, one `advance` of their sum, and that many `next_gen` all
/// give the reference's board.
pub fn advance_can_be_split(
    subject: &Subject<'_>,
    board: &Grid,
    rules: Rules,
    first: u32,
    second: u32,
) -> TestCaseResult {
    let (first, second) = (u64::from(first), u64::from(second));
    for script in [
        vec![Call::Advance(first), Call::Advance(second), Call::ToGrid],
        vec![Call::Advance(first + second), Call::ToGrid],
        vec![Call::Step(first + second), Call::ToGrid],
    ] {
        let case = Case::new(board.clone(), script).under(rules);
        agrees_with_naive(Property::AdvanceCanBeSplit, subject, case)?;
    }
    Ok(())
}

/// A flipped or transposed board evolves into the flipped or transposed answer.
pub fn mirror_images_agree(
    subject: &Subject<'_>,
    board: &Grid,
    rules: Rules,
    generations: u64,
) -> TestCaseResult {
    let case = Case::jump(board.clone(), generations).under(rules);
    let limits = limits_of(subject);
    let can_transpose = limits
        .excludes_size(board.height(), board.width())
        .is_none();
    for mirror in Mirror::ALL {
        if mirror != Mirror::Diagonal || can_transpose {
            let oracle = Oracle::Mirror(mirror);
            agrees(Property::MirrorImagesAgree, subject, oracle, case.clone())?;
        }
    }
    Ok(())
}

/// A torus has no special place: a board rolled round by `(right, down)` evolves into the answer
/// rolled likewise. The boundary of `rules` is ignored.
pub fn a_torus_has_no_edge(
    subject: &Subject<'_>,
    board: &Grid,
    rules: Rules,
    (right, down): (usize, usize),
    generations: u64,
) -> TestCaseResult {
    let case = Case::jump(board.clone(), generations).under(rules.with_boundary(Boundary::Wrap));
    let oracle = Oracle::Mirror(Mirror::Roll { right, down });
    agrees(Property::ATorusHasNoEdge, subject, oracle, case)
}

/// A written window changes the cells that it covers and no others, reads back as far as it is on
/// the board, and counts in the next step.
pub fn windows_are_clipped(
    subject: &Subject<'_>,
    board: &Grid,
    rules: Rules,
    (left, top, cells): (i64, i64, &Grid),
) -> TestCaseResult {
    let (size, cells) = ((cells.width(), cells.height()), cells.clone());
    let script = vec![
        Call::Write { left, top, cells },
        Call::ToGrid,
        Call::Read { left, top, size },
        Call::Step(1),
        Call::ToGrid,
    ];
    let case = Case::new(board.clone(), script).under(rules);
    agrees_with_naive(Property::WindowsAreClipped, subject, case)
}

fn limits_of(subject: &Subject<'_>) -> Limits {
    let mut limits = subject.stated_limits.clone();
    subject.narrow(&mut limits);
    limits
}

fn agrees_with_naive(property: Property, subject: &Subject<'_>, case: Case) -> TestCaseResult {
    agrees(
        property,
        subject,
        Oracle::Other(&Subject::of::<Naive>()),
        case,
    )
}

fn agrees(
    property: Property,
    subject: &Subject<'_>,
    oracle: Oracle<'_>,
    case: Case,
) -> TestCaseResult {
    let limits = limits_of(subject);
    let by_model = Judge::new(subject, &limits);
    let judge = by_model.with_oracle(oracle);
    if !judge.limits.allows_rules(case.rules) {
        return Err(TestCaseError::reject("limited to another rule or boundary"));
    }
    let case = plane::fit(case, judge.limits);
    let case = case.ok_or_else(|| TestCaseError::reject("life would spread too far"))?;
    let finding = match judge.one(&case) {
        Verdict::Agrees => return Ok(()),
        Verdict::Declined(reason) => return Err(TestCaseError::reject(reason)),
        Verdict::Fails(finding) => finding,
    };
    // The kit's model gives the reference's answers far sooner, which lets shrinking go further.
    let failure = match (judge.oracle, by_model.one(&finding.case)) {
        (Oracle::Other(_), Verdict::Fails(finding)) => Failure::of(property, by_model, *finding),
        _ => Failure::of(property, judge, *finding),
    };
    Err(TestCaseError::fail(failure.to_string()))
}
