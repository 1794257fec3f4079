//! The lines that test an engine.

/// Expands to a module with one ordinary test for each [`Check`](crate::Check).
///
/// | Form | Tests |
/// |---|---|
/// | `conformance!(MyEngine)` | a type that implements [`Engine`](crate::Engine), in a module named `conformance` |
/// | `conformance!(name: MyEngine)` | the same in a module `name`, so that a file can hold several |
/// | `conformance!(name: new = closure)` | whatever `\|grid, rules\|` makes: see [`Subject::new`](crate::Subject::new) |
/// | `conformance!(name: step = function)` | a function from `Vec<Vec<bool>>` to the same: see [`Subject::step`](crate::Subject::step) |
///
/// Each form takes a [`Suite`](crate::Suite) as a last argument, to set limits, effort or seed.
/// Paths mean what they do where the macro is called, which must be outside any function.
///
/// ```
/// use life_naive::Naive;
/// use life_testkit::{Engine, Grid, Rules, Suite, conformance};
///
/// fn step(rows: Vec<Vec<bool>>) -> Vec<Vec<bool>> {
///     life_naive::step(&Grid::from_rows(rows).unwrap(), Rules::CONWAY).to_rows()
/// }
///
/// conformance!(Naive);
/// conformance!(squares: Naive, Suite::new().square_only().quick());
/// conformance!(boxed: new = |grid, rules| Naive::from_grid(grid, rules).map(Box::new));
/// conformance!(function: step = step);
/// # fn main() {}
/// ```
#[macro_export]
macro_rules! conformance {
    (@module $name:ident, $subject:expr, $source:expr, [$($suite:expr)?], $form:ident) => {
        #[cfg(test)]
        mod $name {
            pub(super) struct Conformance;
            $crate::__with_checks!([$crate::conformance] @tests $form);
        }

        // The caller's expressions stay in the caller's module, so that `super::` keeps its meaning.
        #[cfg(test)]
        impl $name::Conformance {
            fn run(check: $crate::Check) {
                let suite = $crate::conformance!(@suite $($suite)?);
                suite.only(check).run(&$subject.named($source)).assert_ok();
            }
        }
    };
    (@suite) => { $crate::Suite::new() };
    (@suite $suite:expr) => { $suite };
    (@tests $form:ident $($(#[$doc:meta])* $check:ident $test:ident $needs:ident,)*) => {
        $($crate::conformance!(@needs $form $needs $test $check);)*
    };
    (@needs function OneStep $($test:tt)*) => { $crate::conformance!(@test $($test)*); };
    (@needs function Runs $($test:tt)*) => { $crate::conformance!(@test $($test)*); };
    (@needs function $needs:ident $($test:tt)*) => {
        $crate::conformance!(@test $($test)* ignore = "a step function has no such thing to test");
    };
    (@needs engine $needs:ident $($test:tt)*) => { $crate::conformance!(@test $($test)*); };
    (@test $test:ident $check:ident $($attribute:meta)?) => {
        #[test]
        $(#[$attribute])?
        fn $test() {
            Conformance::run($crate::Check::$check);
        }
    };
    ($name:ident: new = $new:expr $(, $suite:expr)? $(,)?) => {
        $crate::conformance!(@module $name, $crate::Subject::new($new), stringify!($new), [$($suite)?], engine);
    };
    ($name:ident: step = $step:expr $(, $suite:expr)? $(,)?) => {
        $crate::conformance!(@module $name, $crate::Subject::step($step), stringify!($step), [$($suite)?], function);
    };
    ($name:ident: $engine:ty $(, $suite:expr)? $(,)?) => {
        $crate::conformance!(@module $name, $crate::Subject::of::<$engine>(), stringify!($engine), [$($suite)?], engine);
    };
    ($engine:ty $(, $suite:expr)? $(,)?) => {
        $crate::conformance!(conformance: $engine $(, $suite)?);
    };
}

/// Expands to a module with one ordinary test for each [`Property`](crate::properties::Property).
///
/// | Form | Tests |
/// |---|---|
/// | `properties!(MyEngine)` | a type that implements [`Engine`](crate::Engine) and `Clone`, in a module named `property` |
/// | `properties!(name: MyEngine)` | the same in a module `name`, so that a file can hold several |
/// | `properties!(name: new = closure)` | whatever `\|grid, rules\|` makes: see [`Subject::new_clonable`](crate::Subject::new_clonable) |
///
/// Each form takes a [`Suite`](crate::Suite) as a last argument, to set limits, effort or seed.
///
/// ```
/// # use life_naive::Naive as MyEngine;
/// life_testkit::properties!(MyEngine);
/// # fn main() {}
/// ```
#[cfg(feature = "proptest")]
#[macro_export]
macro_rules! properties {
    (@tests $($test:ident $property:ident,)*) => {
        $(#[test]
        fn $test() {
            Properties::run($crate::properties::Property::$property);
        })*
    };
    (@module $name:ident, $subject:expr, $source:expr, [$($suite:expr)?]) => {
        #[cfg(test)]
        mod $name {
            pub(super) struct Properties;
            $crate::properties!(@tests
                any_calls_match_the_reference AnyCallsMatchTheReference,
                matches_the_reference MatchesTheReference,
                advance_can_be_split AdvanceCanBeSplit,
                mirror_images_agree MirrorImagesAgree,
                a_torus_has_no_edge ATorusHasNoEdge,
                windows_are_clipped WindowsAreClipped,
            );
        }

        #[cfg(test)]
        impl $name::Properties {
            fn run(property: $crate::properties::Property) {
                let subject = $subject.named($source);
                property.assert(&$crate::conformance!(@suite $($suite)?), subject);
            }
        }
    };
    ($name:ident: new = $new:expr $(, $suite:expr)? $(,)?) => {
        $crate::properties!(@module $name, $crate::Subject::new_clonable($new), stringify!($new), [$($suite)?]);
    };
    ($name:ident: $engine:ty $(, $suite:expr)? $(,)?) => {
        $crate::properties!(@module $name, $crate::Subject::of_clonable::<$engine>(), stringify!($engine), [$($suite)?]);
    };
    ($engine:ty $(, $suite:expr)? $(,)?) => {
        $crate::properties!(property: $engine $(, $suite)?);
    };
}
