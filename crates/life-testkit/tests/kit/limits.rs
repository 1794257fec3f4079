//! Limits, declining, effort and seeds.

use std::cell::RefCell;

use life_naive::Naive;
use life_testkit::{
    Boundary, Caller, Check, Engine, Error, Generation, Grid, Rules, Subject, Suite,
};

use crate::{right, wrapping};

/// Every board and rule that a suite gives to a right engine.
fn given_by(suite: &Suite) -> Vec<(Grid, Rules)> {
    let given = RefCell::new(Vec::new());
    let report = suite.run(&Subject::new(|grid, rules| {
        given.borrow_mut().push((grid.clone(), rules));
        Naive::from_grid(grid, rules)
    }));
    assert!(report.is_ok(), "{report}");
    given.into_inner()
}

#[test]
fn stated_limits_are_kept_to_and_still_bite() {
    type Allowed = fn(usize, usize) -> bool;
    let quick = || Suite::new().quick();
    let limits: [(Suite, Allowed); 6] = [
        (quick().square_only(), |w, h| w == h),
        (quick().min_size(3, 6), |w, h| w >= 3 && h >= 6),
        (quick().max_size(20, 9), |w, h| w <= 20 && h <= 9),
        (quick().size_multiple(64, 2), |w, h| {
            w % 64 == 0 && h % 2 == 0
        }),
        (quick().min_size(8, 8).max_size(8, 8), |w, h| {
            (w, h) == (8, 8)
        }),
        (quick().square_only().size_multiple(4, 6), |w, h| {
            w == h && w % 12 == 0
        }),
    ];
    for (suite, allowed) in limits {
        for (grid, _) in given_by(&suite) {
            assert!(
                allowed(grid.width(), grid.height()),
                "{suite:?} gave {grid:?}"
            );
        }
        let report = suite.run(&Subject::step(wrapping));
        let failure = report
            .failure()
            .unwrap_or_else(|| panic!("{suite:?} found nothing"));
        assert!(
            allowed(failure.board().width(), failure.board().height()),
            "{failure}"
        );
        assert!(failure.live_cells() <= 3, "{failure}");
    }
}

#[test]
#[should_panic = "allow no board"]
fn limits_that_allow_nothing_are_not_a_pass() {
    let _ = Suite::new()
        .min_size(9, 9)
        .max_size(5, 5)
        .run(&Subject::step(right));
}

#[test]
fn a_bad_setting_is_named_as_its_caller_spells_it() {
    let new = Suite::new;
    for (suite, complaint) in [
        (
            new().min_size(1, 2049),
            "`min_shape` must be from 1 to 2048",
        ),
        (new().size_multiple(0, 1), "`shape_multiple` must be from 1"),
        (
            new().size_multiple(1, usize::MAX).square_only(),
            "`shape_multiple`",
        ),
        (new().min_size(9, 9).max_size(5, 5), "allow no board"),
        (
            new().size_multiple(2047, 2048).square_only(),
            "allow no board",
        ),
        (
            new().rule("B0/S".parse().unwrap()).plane(),
            "no case on the plane",
        ),
    ] {
        let message = suite.checked_for(Caller::Python).unwrap_err().to_string();
        assert!(message.contains(complaint), "{message}");
    }
    let largest = new().min_size(2048, 2048).size_multiple(2047, 2048);
    assert!(largest.checked_for(Caller::Python).is_ok());
}

#[test]
fn what_is_declined_is_listed_and_not_counted() {
    let no_torus = Subject::new(|grid, rules| match rules.boundary() {
        Boundary::Dead => Naive::from_grid(grid, rules),
        Boundary::Wrap => Err(Error::unsupported("no torus")),
    });
    let report = Suite::new().quick().only(Check::Torus).run(&no_torus);
    assert!(report.is_ok());
    assert_eq!(report.passed(), 0);
    assert_eq!(
        report.declined().collect::<Vec<_>>(),
        [(Check::Torus, "no torus")]
    );
    assert!(
        report.to_string().contains("DECLINED: no torus"),
        "{report}"
    );
}

#[test]
fn conway_only_asks_for_nothing_else() {
    let suite = Suite::new().quick().conway_only();
    assert!(
        given_by(&suite)
            .iter()
            .all(|&(_, rules)| rules == Rules::CONWAY)
    );
    let report = suite.run(&Subject::of::<Naive>());
    let declined: Vec<Check> = report.declined().map(|(check, _)| check).collect();
    assert_eq!(declined, [Check::OtherRules, Check::Torus]);
}

#[test]
fn a_seed_repeats_and_another_differs() {
    let suite = Suite::new().quick().only(Check::RandomBoards);
    assert_eq!(
        given_by(&suite.clone().seed(5)),
        given_by(&suite.clone().seed(5))
    );
    assert_ne!(given_by(&suite.clone().seed(5)), given_by(&suite.seed(6)));
}

#[test]
fn the_default_run_has_every_board_up_to_four_by_four() {
    let given = given_by(&Suite::new().only(Check::SmallBoards));
    let distinct: std::collections::HashSet<_> = given.into_iter().collect();
    let expected: usize = (1..=4)
        .flat_map(|w| (1..=4).map(move |h| 1 << (w * h)))
        .sum();
    assert_eq!(distinct.len(), expected);
}

#[test]
fn every_effort_has_every_neighbourhood_in_every_place() {
    for suite in [Suite::new().quick(), Suite::new()] {
        let mut seen = std::collections::HashSet::new();
        for (grid, _) in given_by(&suite.only(Check::Neighbourhoods)) {
            let place = |at: usize, length: usize| (at == 0, at == length - 1);
            for (x, y) in (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| (x, y))) {
                let rows = [-1, 0, 1].map(|dy| grid.get_word(x as i64 - 1, y as i64 + dy) & 7);
                seen.insert((place(x, grid.width()), place(y, grid.height()), rows));
            }
        }
        // The cells outside are dead, which leaves 64 on an edge and 16 in a corner.
        assert_eq!(seen.len(), 512 + 4 * 64 + 4 * 16);
    }
}

/// Jumps by remembering boards, but keeps only 32 bits of the count.
struct Jumper(Naive);

impl Generation for Jumper {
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
    }
    fn next_gen(&mut self) {
        self.0.next_gen();
    }
    fn advance(&mut self, generations: u64) {
        let mut seen = std::collections::HashMap::new();
        for left in (1..=generations as u32).rev() {
            if let Some(earlier) = seen.insert(self.to_grid().unwrap(), left) {
                return self.0.advance((left % (earlier - left)).into());
            }
            self.next_gen();
        }
    }
}

#[test]
fn an_engine_that_says_it_jumps_is_taken_past_32_bits() {
    let jumper = Subject::new(|grid, rules| Naive::from_grid(grid, rules).map(Jumper));
    let suite = Suite::new().quick().only(Check::Advance);
    assert!(suite.run(&jumper).is_ok());
    let report = suite.longest_jump(u64::MAX).run(&jumper);
    assert_eq!(report.failure().unwrap().generations(), 1 << 32);
}
