//! Faults that the properties must catch with no help from the suite.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use life_bitpacked::U64Grid;
use life_core::{Boundary, Engine, Error, Generation, Grid, Rules};
use life_testkit::properties::Property;
use life_testkit::{Subject, Suite, properties};

/// The account of how the subject fails the property.
fn account(property: Property, subject: Subject<'_>) -> String {
    let outcome = catch_unwind(AssertUnwindSafe(|| property.assert(&Suite::new(), subject)));
    *outcome.expect_err("not caught").downcast().unwrap()
}

/// Checks that the account is of a few cells and calls, and labels the expected board.
fn assert_is_small(account: &str) {
    let line = |start: &str| {
        account
            .lines()
            .find(|line| line.starts_with(start))
            .unwrap_or("")
    };
    let cells = line("Smallest case: ")
        .split(" with ")
        .nth(1)
        .expect(account);
    assert!(
        cells.split(' ').next().unwrap().parse::<u32>().unwrap() <= 6,
        "{account}"
    );
    assert!(line("Calls: ").matches('(').count() <= 6, "{account}");
    assert!(
        account.contains("expected") && account.contains("found"),
        "{account}"
    );
}

/// Steps only the rows beside one that has changed, and forgets to count `set` as a change.
#[derive(Clone)]
struct Sleeper {
    board: Grid,
    rules: Rules,
    changed: Vec<bool>,
    /// The state that `set` gives without waking the row.
    forgotten: bool,
}

impl Generation for Sleeper {
    fn width(&self) -> usize {
        self.board.width()
    }
    fn height(&self) -> usize {
        self.board.height()
    }
    fn get(&self, x: usize, y: usize) -> bool {
        self.board.get(x, y)
    }
    fn set(&mut self, x: usize, y: usize, alive: bool) {
        self.board.set(x, y, alive);
        self.changed[y] |= alive != self.forgotten;
    }
    fn write_window(&mut self, left: i64, top: i64, from: &Grid) {
        self.board.paste(left, top, from);
        self.changed.fill(true);
    }
    fn next_gen(&mut self) {
        let (next, height) = (life_bitpacked::step(&self.board, self.rules), self.height());
        let changed = self.changed.clone();
        for y in 0..height {
            let is_awake = [height - 1, 0, 1]
                .iter()
                .any(|by| changed[(y + by) % height]);
            self.changed[y] = is_awake && next.row_words(y) != self.board.row_words(y);
            if is_awake {
                self.board.set_row_words(y, 0, next.row_words(y));
            }
        }
    }
}

#[test]
fn a_row_that_set_does_not_wake() {
    for forgotten in [true, false] {
        let subject = Subject::new_clonable(|board, rules| {
            let (board, changed) = (board.clone(), vec![true; board.height()]);
            Ok(Sleeper {
                board,
                rules,
                changed,
                forgotten,
            })
        });
        let account = account(Property::AnyCallsMatchTheReference, subject);
        assert_is_small(&account);
        assert!(
            account.contains("`any_calls_match_the_reference`") && account.contains("set("),
            "{account}"
        );
    }
}

/// Its clones share the population that it remembers.
#[derive(Clone)]
struct Shared(U64Grid, Rc<Cell<Option<u64>>>);

impl Generation for Shared {
    fn width(&self) -> usize {
        self.0.width()
    }
    fn height(&self) -> usize {
        self.0.height()
    }
    fn get(&self, x: usize, y: usize) -> bool {
        self.0.get(x, y)
    }
    fn set(&mut self, x: usize, y: usize, alive: bool) {
        self.0.set(x, y, alive);
        self.1.set(None);
    }
    fn next_gen(&mut self) {
        self.0.next_gen();
        self.1.set(None);
    }
    fn population(&self) -> u64 {
        let population = self.1.get().unwrap_or_else(|| self.0.population());
        self.1.set(Some(population));
        population
    }
}

#[test]
fn a_clone_that_shares_a_cache() {
    let subject = Subject::new_clonable(|board, rules| {
        Ok(Shared(U64Grid::from_grid(board, rules)?, Rc::default()))
    });
    let account = account(Property::AnyCallsMatchTheReference, subject);
    assert!(
        account.contains("Expected a population of 0, found a population of 1")
            || account.contains("Expected a population of 1, found a population of 0"),
        "{account}"
    );
    assert!(account.contains("let copy = life.clone();"), "{account}");
}

fn running(rules: fn(Rules) -> Rules) -> Subject<'static> {
    Subject::new(move |board, asked| U64Grid::from_grid(board, rules(asked)))
}

#[test]
fn a_torus_that_does_not_wrap() {
    let never_wraps = running(|rules| rules.with_boundary(Boundary::Dead));
    let account = account(Property::ATorusHasNoEdge, never_wraps);
    assert_is_small(&account);
    assert!(
        account.contains("its own answer with the board rolled"),
        "{account}"
    );
}

#[test]
fn each_property_can_fail() {
    for &property in Property::all() {
        let loses_a_corner = Subject::new(|board, rules| {
            let mut life = U64Grid::from_grid(board, rules)?;
            life.write_window(0, 0, &Grid::new(2, 1)?);
            Ok(life)
        });
        let account = account(property, loses_a_corner);
        assert!(
            account.contains(&format!("fails the property `{property}`")),
            "{account}"
        );
    }
}

#[test]
fn only_an_engine_with_one_rule_is_advised_to_state_it() {
    let without_b6 = running(|rules| {
        let births: Vec<u8> = rules.births().filter(|&count| count != 6).collect();
        let survivals: Vec<u8> = rules.survivals().collect();
        Rules::new(&births, &survivals)
            .unwrap()
            .with_boundary(rules.boundary())
    });
    let always_conway = running(|rules| Rules::CONWAY.with_boundary(rules.boundary()));
    for (subject, is_advised) in [(without_b6, false), (always_conway, true)] {
        let failure = crate::failure_of(&Suite::new().quick(), &subject);
        let cause = failure.diagnosis().unwrap();
        assert!(cause.contains("the rule is wrong"), "{cause}");
        assert_eq!(cause.contains("Suite::rule"), is_advised, "{cause}");
    }
}

#[test]
fn an_engine_that_wraps_under_one_rule_is_not_advised_to_state_a_boundary() {
    let subject = running(|rules| match rules.with_boundary(Boundary::Dead) {
        Rules::CONWAY => rules,
        dead => dead,
    });
    let failure = crate::failure_of(&Suite::new().quick(), &subject);
    assert_eq!(
        failure.diagnosis(),
        Some("the edges do not wrap, though the rules ask for a torus")
    );
}

#[test]
fn declining_is_not_passing() {
    let no_torus = |board: &Grid, rules: Rules| match rules.boundary() {
        Boundary::Dead => U64Grid::from_grid(board, rules),
        Boundary::Wrap => Err(Error::unsupported("no torus")),
    };
    for &property in Property::all() {
        let passed = property.assert(&Suite::new().quick(), Subject::new(no_torus));
        assert_eq!(
            passed == 0,
            property == Property::ATorusHasNoEdge,
            "{property}"
        );
    }
}

/// Takes only what the suite below says that it does.
fn fussy(board: &Grid, rules: Rules) -> Result<U64Grid, Error> {
    assert!(board.width().is_power_of_two() && board.width() == board.height());
    assert_eq!(rules, Rules::CONWAY.with_boundary(Boundary::Wrap));
    U64Grid::from_grid(board, rules)
}

life_testkit::properties!(
    stated_limits: new = fussy,
    Suite::new().quick().boundary(Boundary::Wrap).conway_only().powers_of_two().square_only()
);
properties!(U64Grid, Suite::new().quick().plane());
