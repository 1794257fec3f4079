//! The parts of a benchmark run. No test here reads a real clock.

use std::cell::Cell;
use std::collections::HashSet;
use std::rc::Rc;
use std::time::Duration;

use life_core::{Engine, Error, Generation, Grid, Rules};
use life_engines::{EngineKind, GameOfLife};
use life_naive::Naive;

use super::Lineup;
use super::arguments::Arguments;
use super::probe::{BUDGET, probe};
use super::runner::median_of_last;
use super::table::Table;
use super::trial::{Run, Trial, Untimed};
use super::workloads::{Answer, WORKLOADS, Workload};

fn with_trial<T>(lineup: &Lineup, name: &str, job: impl FnOnce(&Trial<'_>) -> T) -> T {
    let workload = WORKLOADS.iter().find(|workload| workload.name() == name);
    let workload = workload.expect(name);
    job(&Trial {
        entrant: &lineup.entrants[0],
        workload,
        board: &workload.board().unwrap(),
        rules: workload.rules().unwrap(),
    })
}

/// Fails with the answers to record, so that a new workload can start with none.
fn assert_answers(engine: &str, wanted: impl Fn(&Workload) -> bool) {
    let kind: EngineKind = engine.parse().unwrap();
    let lineup = Lineup::new().engine_with(engine, move |grid, rules| kind.from_grid(grid, rules));
    let mut wrong = Vec::new();
    for workload in WORKLOADS.iter().filter(|workload| wanted(workload)) {
        let found = with_trial(&lineup, &workload.name(), |trial| {
            let mut run = Run::new(trial).unwrap();
            run.work(workload.job).unwrap();
            run.answer().unwrap()
        });
        if found != workload.answer {
            let (name, Answer { population, digest }) = (workload.name(), found);
            wrong.push(format!("{name} gives({population}, {digest:#018x})"));
        }
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

const QUICK_FOR_THE_REFERENCE: u64 = 1 << 23;

#[test]
fn small_workloads_record_what_the_reference_gives() {
    assert_answers("naive", |workload| {
        workload.updates() <= QUICK_FOR_THE_REFERENCE
    });
}

#[test]
#[ignore = "steps 14 billion cells"]
fn large_workloads_record_what_bitpacked_gives() {
    assert_answers("bitpacked", |workload| {
        workload.updates() > QUICK_FOR_THE_REFERENCE
    });
}

#[test]
fn workloads_have_different_names() {
    let names: HashSet<String> = WORKLOADS.iter().map(Workload::name).collect();
    assert_eq!(names.len(), WORKLOADS.len());
}

#[test]
fn our_lineup_is_the_list_and_a_name_is_used_once() {
    let mut names: Vec<&str> = EngineKind::all().iter().map(|kind| kind.name()).collect();
    names.rotate_left(1);
    let lineup = Lineup::ours().engine::<GameOfLife>("naive");
    assert_eq!(format!("{:?}", lineup.entrants), format!("{names:?}"));
}

/// The reference, with a clock of its own and perhaps a fault.
#[derive(Clone, Default)]
struct Rigged {
    clock: Rc<Cell<Duration>>,
    loads: Rc<Cell<u64>>,
    first_load: Duration,
    each_cell_update: Duration,
    /// From this load on, the engine shifts its answer by a row.
    wrong_from_load: Option<u64>,
    miscounts: bool,
}

struct RiggedEngine(Rigged, Naive);

impl Rigged {
    fn lineup(&self) -> Lineup {
        let rigged = self.clone();
        Lineup::new().engine_with("rigged", move |grid, rules| {
            if rigged.loads.replace(rigged.loads.get() + 1) == 0 {
                rigged.clock.set(rigged.clock.get() + rigged.first_load);
            }
            Ok(RiggedEngine(rigged.clone(), Naive::from_grid(grid, rules)?))
        })
    }

    fn probe(&self, name: &str) -> Result<Duration, Untimed> {
        with_trial(&self.lineup(), name, |trial| {
            probe(trial, &|| self.clock.get())
        })
    }

    fn taking(nanoseconds: u64) -> Self {
        Self {
            each_cell_update: Duration::from_nanos(nanoseconds),
            ..Self::default()
        }
    }
}

impl Generation for RiggedEngine {
    fn width(&self) -> usize {
        self.1.width()
    }
    fn height(&self) -> usize {
        self.1.height()
    }
    fn get(&self, x: usize, y: usize) -> bool {
        let wrong = self
            .0
            .wrong_from_load
            .is_some_and(|load| self.0.loads.get() >= load);
        self.1.get(x, (y + usize::from(wrong)) % self.height())
    }
    fn set(&mut self, x: usize, y: usize, alive: bool) {
        self.1.set(x, y, alive);
    }
    fn next_gen(&mut self) {
        let cost = self.0.each_cell_update * (self.width() * self.height()) as u32;
        self.0.clock.set(self.0.clock.get() + cost);
        self.1.next_gen();
    }
    fn population(&self) -> u64 {
        self.1.population() + u64::from(self.0.miscounts)
    }
}

#[test]
fn a_slow_pair_is_skipped_in_little_more_than_the_budget() {
    for name in [
        "soup-64x64-g100",
        "soup-1024x1024-g1",
        "soup-4096x4096-g100",
        "frames-512x512-g20",
    ] {
        let rigged = Rigged::taking(1500);
        assert_eq!(rigged.probe(name), Err(Untimed::Slow), "{name}");
        let waited = rigged.clock.get();
        assert!(waited < 2 * BUDGET, "{name}: {waited:?}");
    }
}

#[test]
fn a_pair_just_inside_the_budget_is_kept() {
    let took = Rigged::taking(1200).probe("soup-64x64-g100");
    assert_eq!(took, Ok(Duration::from_nanos(1200 * 64 * 64 * 100)));
    assert!(Rigged::taking(470).probe("soup-1024x1024-g1").is_ok());
}

#[test]
fn a_slow_start_up_is_not_held_against_an_engine() {
    for name in ["soup-8x8-g1", "soup-777x333-g10"] {
        let rigged = Rigged {
            first_load: 10 * BUDGET,
            ..Rigged::default()
        };
        assert_eq!(rigged.probe(name), Ok(Duration::ZERO));
    }
}

#[test]
fn every_iteration_has_a_fresh_engine() {
    let rigged = Rigged::default();
    with_trial(&rigged.lineup(), "soup-8x8-g1", |trial| trial.time(150)).unwrap();
    assert_eq!(rigged.loads.get(), 150);
}

#[test]
fn the_right_population_in_the_wrong_place_is_caught_in_any_iteration() {
    let rigged = Rigged {
        wrong_from_load: Some(3),
        ..Rigged::default()
    };
    let timed = with_trial(&rigged.lineup(), "soup-64x64-g100", |trial| trial.time(3));
    let Err(Untimed::Wrong { expected, found }) = timed else {
        panic!("{timed:?}");
    };
    assert_eq!(expected.population, found.population);
}

#[test]
fn what_a_frame_reads_is_checked_too() {
    let rigged = Rigged {
        miscounts: true,
        ..Rigged::default()
    };
    let probed = rigged.probe("frames-512x512-g20");
    assert!(matches!(probed, Err(Untimed::Wrong { .. })), "{probed:?}");
}

#[test]
fn declining_is_told_from_failing() {
    let refusing = |error: fn() -> Error| {
        let load = move |_: &Grid, _: Rules| Err::<Naive, _>(error());
        let lineup = Lineup::new().engine_with("refusing", load);
        with_trial(&lineup, "soup-256x256-g100", |trial| {
            probe(trial, &|| Duration::ZERO)
        })
    };
    let declined = refusing(|| Error::unsupported("no torus"));
    assert_eq!(declined, Err(Untimed::Declined("no torus".into())));
    let failed = refusing(|| Error::backend("no adapter"));
    assert_eq!(failed, Err(Untimed::Failed("no adapter".into())));
}

fn arguments(line: &str) -> Arguments {
    Arguments::parse(line.split_whitespace().map(String::from)).unwrap()
}

#[test]
fn the_value_of_an_option_is_no_filter() {
    for line in [
        "--baseline old",
        "--baseline=old",
        "-b old",
        "-bold",
        "-vb=old",
        "-nb old",
    ] {
        let all = arguments(&format!("--bench {line}"));
        assert_eq!(all.value("baseline"), Some("old".to_owned()), "{line}");
        assert!(all.has("bench") && all.selects("soup/naive"), "{line}");
        let some = arguments(&format!("{line} -v gun|acorn --warm-up-time 1"));
        assert!(
            some.selects("gun/naive") && !some.selects("soup/naive"),
            "{line}"
        );
    }
}

#[test]
fn filters_select_as_in_criterion() {
    let exact = arguments("--exact a/b.c");
    assert!(exact.selects("a/b.c") && !exact.selects("a/bxc") && !exact.selects("a/b.cd"));
    assert!(!arguments("--ignored").selects("a/b"));
    assert!(Arguments::parse(["(".to_owned()]).is_err());
}

#[test]
fn the_median_leaves_out_the_warm_up() {
    assert_eq!(median_of_last(3, vec![90.0, 80.0, 3.0, 1.0, 2.0]), 2.0);
    assert_eq!(median_of_last(10, vec![4.0]), 4.0);
}

#[test]
fn the_table_shows_what_ran_and_marks_the_fastest() {
    let mut table = Table::new(["slow", "unwanted", "quick"].map(String::from));
    assert!(table.to_string().starts_with("No benchmark matches"));
    table.record("first", "slow", Ok(61.24e6));
    table.record("first", "quick", Ok(123.4e9));
    table.record("second", "slow", Err(Untimed::Slow));
    table.record("third", "slow", Ok(1.5e9));
    table.record("third", "quick", Err(Untimed::Declined("no".into())));
    let expected = "\
        | workload |    slow |    quick |\n\
        | -------- | ------: | -------: |\n\
        | first    |  0.0612 |    * 123 |\n\
        | second   | skipped |          |\n\
        | third    |  * 1.50 | declined |";
    assert!(table.to_string().ends_with(expected), "{table}");
    assert!(table.is_sound());
    table.record("fourth", "quick", Err(Untimed::Failed("lost".into())));
    assert!(!table.is_sound());
}
