use std::fmt::{Debug, Display};
use std::process::ExitCode;
use std::time::Duration;

use life_naive::Naive;
use life_testkit::bench::Lineup;
use life_testkit::*;
use proptest::strategy::{BoxedStrategy, Strategy};
use proptest::test_runner::TestCaseResult;

type Made<T> = Result<T, Error>;
type Load = fn(&Grid, Rules) -> Made<Naive>;
type Rows = Vec<Vec<bool>>;
type Answer = fn(&Grid, Rules, u64) -> Made<Grid>;
type Visit = fn(Vector) -> Made<()>;
type Tested = Subject<'static>;

#[test]
fn the_kit_keeps_its_shape() {
    signatures! {
        Tested::of::<Naive> => fn() -> Tested;
        Tested::new => fn(Load) -> Tested;
        Tested::of_clonable::<Naive> => fn() -> Tested;
        Tested::new_clonable => fn(Load) -> Tested;
        Tested::step => fn(fn(Rows) -> Rows) -> Tested;
        Tested::program => fn(usize, fn(&[Grid]) -> Made<Vec<Grid>>) -> Tested;
        Tested::stream => fn(fn() -> Made<Answer>) -> Tested;
        Tested::named => fn(Tested, String) -> Tested;

        Suite::new => fn() -> Suite;
        Suite::seed => fn(Suite, u64) -> Suite;
        Suite::quick => fn(Suite) -> Suite;
        Suite::thorough => fn(Suite) -> Suite;
        Suite::only => fn(Suite, Check) -> Suite;
        Suite::min_size => fn(Suite, usize, usize) -> Suite;
        Suite::max_size => fn(Suite, usize, usize) -> Suite;
        Suite::size_multiple => fn(Suite, usize, usize) -> Suite;
        Suite::square_only => fn(Suite) -> Suite;
        Suite::conway_only => fn(Suite) -> Suite;
        Suite::longest_jump => fn(Suite, u64) -> Suite;
        Suite::boundary => fn(Suite, Boundary) -> Suite;
        Suite::plane => fn(Suite) -> Suite;
        Suite::rule => fn(Suite, Rules) -> Suite;
        Suite::powers_of_two => fn(Suite) -> Suite;
        Suite::skip => fn(Suite, Check) -> Suite;
        Suite::keep_going => fn(Suite) -> Suite;
        Suite::soak => fn(Suite, Duration) -> Suite;
        Suite::allows_some_board => fn(&Suite) -> bool;
        Suite::checked_for => fn(Suite, Caller) -> Made<Suite>;
        Suite::vectors => fn(&Suite, Visit) -> Made<()>;
        Suite::run_with_progress => fn(&Suite, &Tested, fn(Check, usize)) -> Report;
        Suite::run => fn(&Suite, &Tested) -> Report;
        Suite::compare => fn(&Suite, &Tested, &Tested) -> Report;

        Report::is_ok => fn(&Report) -> bool;
        Report::assert_ok => fn(&Report);
        Report::passed => fn(&Report) -> usize;
        Report::failure => fn(&Report) -> Option<&Failure>;
        |report| report.declined().collect() => fn(&Report) -> Vec<(Check, &str)>;

        Report::tallies => fn(&Report) -> &[Tally];
        Tally::check => fn(&Tally) -> Check;
        Tally::passed => fn(&Tally) -> usize;
        Tally::declined => fn(&Tally) -> usize;
        Tally::is_skipped => fn(&Tally) -> bool;
        Tally::failure => fn(&Tally) -> Option<&Failure>;
        |v| (v.name, v.rules, v.generations, v.before, v.after) => fn(Vector) -> (String, Rules, u64, Grid, Grid);

        Failure::kind => fn(&Failure) -> FailureKind;
        Failure::seed => fn(&Failure) -> u64;
        Failure::check => fn(&Failure) -> Check;
        Failure::board => fn(&Failure) -> &Grid;
        Failure::rules => fn(&Failure) -> Rules;
        Failure::generations => fn(&Failure) -> u64;
        Failure::live_cells => fn(&Failure) -> u64;
        Failure::stands_alone => fn(&Failure) -> bool;
        Failure::diagnosis => fn(&Failure) -> Option<&str>;
        Failure::test_to_paste => fn(&Failure) -> &str;

        Lineup::new => fn() -> Lineup;
        Lineup::ours => fn() -> Lineup;
        Lineup::engine::<Naive> => fn(Lineup, &str) -> Lineup;
        Lineup::engine_with => fn(Lineup, &str, Load) -> Lineup;
        Lineup::run => fn(Lineup) -> ExitCode;

        |most| strategies::side(most).boxed() => fn(usize) -> BoxedStrategy<usize>;
        |w, h| strategies::grid(w, h).boxed() => fn(usize, usize) -> BoxedStrategy<Grid>;
        |w, h| strategies::window(w, h).boxed() => fn(usize, usize) -> BoxedStrategy<(i64, i64, Grid)>;
        || strategies::boundary().boxed() => fn() -> BoxedStrategy<Boundary>;
        || strategies::rules().boxed() => fn() -> BoxedStrategy<Rules>;

        properties::Property::all => fn() -> &'static [properties::Property];
        properties::Property::assert => fn(properties::Property, &Suite, Tested) -> u32;
        properties::matches_the_reference => fn(&Tested, &Grid, Rules, u64) -> TestCaseResult;
        properties::mirror_images_agree => fn(&Tested, &Grid, Rules, u64) -> TestCaseResult;
        properties::advance_can_be_split => fn(&Tested, &Grid, Rules, u32, u32) -> TestCaseResult;
        properties::a_torus_has_no_edge => fn(&Tested, &Grid, Rules, (usize, usize), u64) -> TestCaseResult;
        properties::windows_are_clipped => fn(&Tested, &Grid, Rules, (i64, i64, &Grid)) -> TestCaseResult;
    }
    traits! {
        Suite, Report, Failure, Check => [Clone + Debug + Send + Sync];
        Report, Failure, Check, Tally => [Display];
        Tally, Vector, FailureKind, Caller, Quadtree, QuadtreeNode => [Clone + Debug + Send + Sync];
    }
    let _ = [
        FailureKind::WrongAnswer,
        FailureKind::NoAnswer,
        FailureKind::TimedOut,
        FailureKind::Declined,
    ];
    let _ = [Caller::Rust, Caller::CommandLine, Caller::Python];
    use Check::*;
    let small = [FourRules, Neighbourhoods, SmallBoards, Sizes, Seams];
    for check in small
        .into_iter()
        .chain([RandomBoards, Advance, Edits, Symmetry, OtherRules, Torus])
        .chain([Leftovers, Cycles, WakeUps, LargeBoards])
    {
        assert!(Check::all().contains(&check));
    }
}
