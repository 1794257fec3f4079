//! Right engines as they are found in the wild: none raises a false alarm, and each is told what to
//! state.

use std::collections::{HashMap, HashSet};

use life_naive::Naive;
use life_testkit::{Boundary, Check, Engine, Error, Generation, Grid, Rules, Subject, Suite};

use crate::{under, wrapping};

const TORUS: Rules = Rules::CONWAY.with_boundary(Boundary::Wrap);

/// Conway's rule on the unbounded plane. A board is only a view of it.
struct Plane {
    size: (usize, usize),
    cells: HashSet<(i64, i64)>,
}

impl Engine for Plane {
    fn empty(width: usize, height: usize, _: Rules) -> Result<Self, Error> {
        Ok(Self {
            size: (width, height),
            cells: HashSet::new(),
        })
    }
}

impl Generation for Plane {
    fn width(&self) -> usize {
        self.size.0
    }
    fn height(&self) -> usize {
        self.size.1
    }
    fn get(&self, x: usize, y: usize) -> bool {
        self.cells.contains(&(x as i64, y as i64))
    }
    fn set(&mut self, x: usize, y: usize, alive: bool) {
        if alive {
            self.cells.insert((x as i64, y as i64));
        } else {
            self.cells.remove(&(x as i64, y as i64));
        }
    }
    fn next_gen(&mut self) {
        let mut sums = HashMap::new();
        for (x, y) in &self.cells {
            for nth in 0..9 {
                *sums.entry((x + nth % 3 - 1, y + nth / 3 - 1)).or_insert(0) += 1;
            }
        }
        sums.retain(|cell, &mut sum| sum == 3 || sum == 4 && self.cells.contains(cell));
        self.cells = sums.into_keys().collect();
    }
}

fn torus() -> Subject<'static> {
    Subject::new(|grid, rules| Naive::from_grid(grid, rules.with_boundary(Boundary::Wrap)))
}

/// It passes, and every check but those named has had its cases.
#[track_caller]
fn assert_passes(suite: Suite, subject: &Subject<'_>, but: &[Check]) {
    let report = suite.run(subject);
    assert!(report.is_ok(), "{report}");
    let idle = report.tallies().iter().filter(|tally| tally.passed() == 0);
    assert_eq!(
        idle.map(|tally| tally.check()).collect::<Vec<_>>(),
        but,
        "{report}"
    );
}

#[track_caller]
fn assert_advised(subject: &Subject<'_>, advice: &str) {
    let report = Suite::new().quick().run(subject);
    let diagnosis = report.failure().unwrap().diagnosis();
    assert!(
        diagnosis.is_some_and(|text| text.contains(advice)),
        "{report}"
    );
}

#[test]
fn a_torus_passes_once_it_is_stated() {
    assert_advised(&torus(), "`Suite::boundary(Boundary::Wrap)`");
    assert_passes(Suite::new().boundary(Boundary::Wrap), &torus(), &[]);
    let suite = Suite::new().quick().boundary(Boundary::Wrap).conway_only();
    assert_passes(
        suite,
        &Subject::step(wrapping),
        &[Check::Edits, Check::OtherRules],
    );
}

#[test]
fn an_engine_that_declines_the_dead_boundary_is_told_of_the_torus() {
    let only_torus = Subject::new(|grid, rules| match rules.boundary() {
        Boundary::Wrap => Naive::from_grid(grid, rules),
        Boundary::Dead => Err(Error::unsupported("only a torus")),
    });
    assert_advised(&only_torus, "`Suite::boundary(Boundary::Wrap)`");
}

#[test]
fn the_plane_passes_once_it_is_stated() {
    let (plane, suite) = (Subject::of::<Plane>(), Suite::new().plane().conway_only());
    let idle = [Check::OtherRules, Check::Torus];
    assert_advised(&plane, "`Suite::plane()`");
    assert_passes(suite.clone().quick(), &plane, &idle);
    let fixed_size = suite.quick().min_size(64, 64).max_size(64, 64);
    assert!(fixed_size.run(&plane).is_ok());
}

#[test]
fn on_the_plane_life_never_touches_the_outermost_cells() {
    let checked = Suite::new().quick().plane().vectors(|vector| {
        let mut board = vector.before;
        for _ in 0..=vector.generations.min(300) {
            if let Some(life) = board.bounding_box() {
                let is_inside = life.left > 0
                    && life.top > 0
                    && life.columns().end < board.width()
                    && life.rows().end < board.height();
                is_inside.then_some(()).ok_or(vector.name.clone())?;
            }
            board = life_naive::step(&board, vector.rules);
        }
        Ok::<(), String>(())
    });
    assert_eq!(checked, Ok(()));
}

#[test]
fn a_torus_of_powers_of_two_passes() {
    let masked = Subject::new(|grid: &Grid, _| {
        assert!(grid.width().is_power_of_two() && grid.height().is_power_of_two());
        Naive::from_grid(grid, TORUS)
    });
    assert_passes(
        Suite::new().rule(TORUS).powers_of_two(),
        &masked,
        &[Check::OtherRules],
    );
}

#[test]
fn another_rule_passes_once_it_is_stated() {
    let seeds: Rules = "B2/S".parse().unwrap();
    let subject = Subject::step(|rows| under(seeds, &rows));
    assert_advised(&subject, "it runs B2/S, not B3/S23");
    let idle = [Check::Edits, Check::OtherRules, Check::Torus];
    assert_passes(Suite::new().quick().rule(seeds), &subject, &idle);
}

#[test]
fn a_fault_is_still_shrunk_within_odd_limits() {
    let report = Suite::new()
        .quick()
        .size_multiple(10, 3)
        .run(&Subject::step(wrapping));
    let board = report.failure().unwrap().board();
    assert_eq!((board.width(), board.height()), (10, 3), "{report}");
}
