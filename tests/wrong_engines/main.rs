//! Deliberately wrong engines, one for each kind of fault. The default suite must catch each one,
//! show it with a handful of live cells, and name the mistake where it is a well-known one.
//!
//! `cargo test --test wrong_engines -- --nocapture` prints every report.

use life_testkit::{Check, Failure, Subject, Suite};

/// Makes a [`Fault`](wrong::Fault) of the given methods, and a test that the suite catches it.
/// The text is what the diagnosis must contain; with `None` there must be no diagnosis.
/// With `in Check`, that check alone must catch it, which saves the time of those before it.
macro_rules! wrong_engine {
    ($(#[$doc:meta])* $name:ident $(in $check:ident)?, $diagnosis:expr, $($method:item)+) => {
        $(#[$doc])*
        pub(crate) mod $name {
            use super::*;

            pub(crate) struct ThisFault;
            pub(crate) type Engine = crate::wrong::Wrong<ThisFault>;

            impl crate::wrong::Fault for ThisFault {
                $($method)+
            }

            #[test]
            fn is_caught() {
                let subject = life_testkit::Subject::of::<Engine>().named(stringify!($name));
                let suite = life_testkit::Suite::new()$(.only(life_testkit::Check::$check))?;
                crate::assert_caught(&suite, &subject, Option::from($diagnosis));
            }
        }
    };
}

mod access;
mod edges;
mod late;
mod pasted;
mod properties;
mod rules;
mod scale;
mod seams;
mod time;
mod wrong;

fn failure_of(suite: &Suite, subject: &Subject<'_>) -> Failure {
    let report = suite.run(subject);
    report
        .failure()
        .unwrap_or_else(|| panic!("not caught:\n{report}"))
        .clone()
}

fn assert_caught(suite: &Suite, subject: &Subject<'_>, diagnosis: Option<&str>) {
    let failure = failure_of(suite, subject);
    println!("{failure}\n");
    // A long wait takes a spaceship or an oscillator, and something for it to meet.
    let is_late = matches!(failure.check(), Check::WakeUps | Check::Cycles);
    assert!(
        failure.live_cells() <= if is_late { 18 } else { 6 },
        "too many live cells"
    );
    match (failure.diagnosis(), diagnosis) {
        (Some(found), Some(expected)) => assert!(found.contains(expected), "not {expected:?}"),
        (found, expected) => assert_eq!(found, expected),
    }
}

/// Or every fault would be caught for the wrong reason.
#[test]
fn the_engine_that_they_are_built_on_is_right() {
    struct NoFault;
    impl wrong::Fault for NoFault {}
    Suite::new()
        .run(&Subject::of::<wrong::Wrong<NoFault>>())
        .assert_ok();
}
