//! The list of properties, and the inputs that each is tested on.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::io::{self, Write};

use life_core::{Grid, Rules};
use proptest::prelude::*;
use proptest::test_runner::{
    Config, RngSeed, TestCaseResult, TestError, TestRunner, contextualize_config,
};

use super::scripts;
use crate::limits::Limits;
use crate::{Subject, Suite, strategies};

/// Past two words across, and past one tile down.
const WIDTH: usize = 140;
const HEIGHT: usize = 70;

/// One thing that holds for every engine. [`properties!`](crate::properties!) makes a test of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Property {
    /// The main one: a random sequence of edits, windows, steps, jumps, clones and counts gives the
    /// same answers as on `life-naive`.
    AnyCallsMatchTheReference,
    /// [`matches_the_reference`](super::matches_the_reference).
    MatchesTheReference,
    /// [`advance_can_be_split`](super::advance_can_be_split).
    AdvanceCanBeSplit,
    /// [`mirror_images_agree`](super::mirror_images_agree).
    MirrorImagesAgree,
    /// [`a_torus_has_no_edge`](super::a_torus_has_no_edge).
    ATorusHasNoEdge,
    /// [`windows_are_clipped`](super::windows_are_clipped).
    WindowsAreClipped,
}

impl Property {
    /// Every property, the main one first.
    pub fn all() -> &'static [Self] {
        &[
            Self::AnyCallsMatchTheReference,
            Self::MatchesTheReference,
            Self::AdvanceCanBeSplit,
            Self::MirrorImagesAgree,
            Self::ATorusHasNoEdge,
            Self::WindowsAreClipped,
        ]
    }

    /// Tests `subject` on random inputs, and returns how many it passed. That is 0 only if it has no
    /// torus and the property needs one.
    ///
    /// `suite` gives the engine's limits, the seed, and the number of inputs: 64, or 16 if it is
    /// quick and 1,024 if it is thorough. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` overrule it.
    ///
    /// # Panics
    ///
    /// If the property does not hold, with an account of the smallest case found. Also if the subject
    /// declines nearly every input, or the stated limits allow no board.
    #[track_caller]
    pub fn assert(self, suite: &Suite, mut subject: Subject<'_>) -> u32 {
        subject.stated_limits = suite.checked_limits();
        let (subject, limits) = (&subject, &super::limits_of(&subject));
        let start = start(limits);
        let run = Runner {
            property: self,
            suite,
            subject,
        };
        match self {
            Self::AnyCallsMatchTheReference => run.on(scripts::case(limits), |case| {
                super::agrees_with_naive(self, subject, case)
            }),
            Self::MatchesTheReference => run.on(start, |(board, rules)| {
                super::matches_the_reference(subject, &board, rules, 6)
            }),
            Self::AdvanceCanBeSplit => run
                .on((start, 0..8_u32, 0..8_u32), |((board, rules), a, b)| {
                    super::advance_can_be_split(subject, &board, rules, a, b)
                }),
            Self::MirrorImagesAgree => run.on(start, |(board, rules)| {
                super::mirror_images_agree(subject, &board, rules, 4)
            }),
            Self::ATorusHasNoEdge => run
                .on((start, (0..WIDTH, 0..HEIGHT)), |((board, rules), by)| {
                    super::a_torus_has_no_edge(subject, &board, rules, by, 4)
                }),
            Self::WindowsAreClipped => {
                let inputs = (start, strategies::window(WIDTH, HEIGHT));
                run.on(inputs, |((board, rules), (left, top, cells))| {
                    super::windows_are_clipped(subject, &board, rules, (left, top, &cells))
                })
            }
        }
    }
}

/// The name of its test, such as `mirror_images_agree`.
impl fmt::Display for Property {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::AnyCallsMatchTheReference => "any_calls_match_the_reference",
            Self::MatchesTheReference => "matches_the_reference",
            Self::AdvanceCanBeSplit => "advance_can_be_split",
            Self::MirrorImagesAgree => "mirror_images_agree",
            Self::ATorusHasNoEdge => "a_torus_has_no_edge",
            Self::WindowsAreClipped => "windows_are_clipped",
        })
    }
}

/// A board and rules that the limits allow.
fn start(limits: &Limits) -> impl Strategy<Value = (Grid, Rules)> {
    let board = strategies::grid(WIDTH, HEIGHT).prop_map(|board| limits.fitted(&board));
    (board, scripts::rules(limits))
}

struct Runner<'a> {
    property: Property,
    suite: &'a Suite,
    subject: &'a Subject<'a>,
}

impl Runner<'_> {
    #[track_caller]
    fn on<S: Strategy>(self, inputs: S, test: impl Fn(S::Value) -> TestCaseResult) -> u32 {
        let mut config = contextualize_config(Config {
            cases: self.suite.effort.pick(16, 64, 1024),
            rng_seed: RngSeed::Fixed(self.suite.seed),
            failure_persistence: None,
            ..Config::default()
        });
        // A failure comes back shrunk already. The kit's shrinker can drop single cells from a soup,
        // and cut a board without moving its cells off their seams, which proptest's cannot.
        config.max_shrink_iters = 0;
        assert!(
            config.cases > 0,
            "PROPTEST_CASES is 0, which would test nothing"
        );
        config.max_global_rejects = config.cases.saturating_mul(20);
        let (passed, declined) = (Cell::new(0), RefCell::new(String::new()));
        let outcome = TestRunner::new(config).run(&inputs, |input| {
            let result = test(input);
            match &result {
                Ok(()) => passed.set(passed.get() + 1),
                Err(TestCaseError::Reject(why)) => *declined.borrow_mut() = why.to_string(),
                Err(TestCaseError::Fail(_)) => {}
            }
            result
        });
        let (name, property, why) = (&self.subject.name, self.property, declined.take());
        match outcome {
            Ok(()) => {}
            Err(TestError::Fail(account, _)) => panic!("\n{account}"),
            Err(TestError::Abort(_))
                if passed.get() == 0 && property == Property::ATorusHasNoEdge =>
            {
                // As in a report, this goes past the test harness's capture.
                let _ = writeln!(io::stderr(), "note: {name}: {property}: DECLINED: {why}");
            }
            Err(TestError::Abort(_)) => panic!(
                "{name} declined nearly every input of `{property}`: state its limits in a `Suite`. {why}"
            ),
        }
        passed.get()
    }
}
