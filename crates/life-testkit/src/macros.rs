//! The one line that tests an engine.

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
/// The module sees whatever its parent does, so call the macro outside any function, and start
/// a path with `crate::` and not `super::`.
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
    (@module $name:ident, $subject:expr, $source:expr, [$($suite:expr)?], $($engine_only:meta)?) => {
        #[cfg(test)]
        mod $name {
            fn run_conformance_check(check: $crate::Check) {
                // Imported here, a function of the user's called `advance` is not hidden by the test.
                #[allow(unused_imports)]
                use super::*;
                let suite = $crate::conformance!(@suite $($suite)?);
                suite.only(check).run(&$subject.named($source)).assert_ok();
            }

            $crate::conformance!(@test four_rules FourRules);
            $crate::conformance!(@test neighbourhoods Neighbourhoods);
            $crate::conformance!(@test small_boards SmallBoards);
            $crate::conformance!(@test sizes Sizes);
            $crate::conformance!(@test seams Seams);
            $crate::conformance!(@test random_boards RandomBoards);
            $crate::conformance!(@test symmetry Symmetry);
            $crate::conformance!(@test advance Advance $($engine_only)?);
            $crate::conformance!(@test edits Edits $($engine_only)?);
            $crate::conformance!(@test other_rules OtherRules $($engine_only)?);
            $crate::conformance!(@test torus Torus $($engine_only)?);
        }
    };
    (@suite) => { $crate::Suite::new() };
    (@suite $suite:expr) => { $suite };
    (@test $test:ident $check:ident $($attribute:meta)?) => {
        #[test]
        $(#[$attribute])?
        fn $test() {
            run_conformance_check($crate::Check::$check);
        }
    };
    ($name:ident: new = $new:expr $(, $suite:expr)? $(,)?) => {
        $crate::conformance!(@module $name, $crate::Subject::new($new), stringify!($new), [$($suite)?],);
    };
    ($name:ident: step = $step:expr $(, $suite:expr)? $(,)?) => {
        $crate::conformance!(
            @module $name, $crate::Subject::step($step), stringify!($step), [$($suite)?],
            ignore = "a step function has no such thing to test"
        );
    };
    ($name:ident: $engine:ty $(, $suite:expr)? $(,)?) => {
        $crate::conformance!(@module $name, $crate::Subject::of::<$engine>(), stringify!($engine), [$($suite)?],);
    };
    ($engine:ty $(, $suite:expr)? $(,)?) => {
        $crate::conformance!(conformance: $engine $(, $suite)?);
    };
}
