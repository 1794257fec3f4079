//! `Auto`'s work beside that of the best fixed engine, both counted at the prices of `cost.rs`.
//!
//! Every run here is one that the wrong engine would also finish, so a wrong policy fails and never hangs.

use life_core::{Boundary, Engine, Generation, Grid, Quadtree, QuadtreeNode, Rules};
use life_hashlife::HashLife;
use life_sparse::Sparse;

use crate::auto::cost::{Activity, COPY_TILE, Costs, HASHLIFE_WORK, Mode, TILE, Usage, tiles_in};
use crate::auto::policy::Policy;
use crate::auto::{Auto, worker};

/// The side of a board that is far too large for the dense engine.
const SPARSE_SIDE: usize = 1_000_000;

struct Run {
    side: usize,
    rules: Rules,
    /// Written in the middle of the board.
    pattern: Grid,
    /// The length of each call of `advance`.
    calls: Vec<u64>,
}

impl Run {
    fn new(side: usize, pattern: &str, calls: &[(usize, u64)]) -> Self {
        let calls = calls
            .iter()
            .flat_map(|&(count, length)| vec![length; count]);
        Self {
            side,
            rules: Rules::CONWAY,
            pattern: pattern.parse().unwrap(),
            calls: calls.collect(),
        }
    }

    fn start<E: Engine>(&self) -> E {
        let mut life = E::empty(self.side, self.side, self.rules).unwrap();
        let corner = (self.side - self.pattern.width()) as i64 / 2;
        life.write_window(corner, corner, &self.pattern);
        life
    }

    /// The cost on a fixed engine, and the final population if that took running it.
    fn on(&self, mode: Mode) -> (f64, Option<u64>) {
        let costs: Costs = worker::costs(self.side, self.side, self.rules);
        let generations: u64 = self.calls.iter().sum();
        let filling = tiles_in(self.pattern.width(), self.pattern.height()) * COPY_TILE;
        match mode {
            Mode::Rows | Mode::Dense => (generations as f64 * costs.step(mode, 0.0), None),
            Mode::Sparse => {
                let mut life: Sparse = self.start();
                let step = |_| {
                    life.next_gen();
                    costs.step(mode, life.awake_cells() as f64 / TILE.pow(2) as f64)
                };
                let cost: f64 = (0..generations).map(step).sum();
                (filling + cost, Some(life.population()))
            }
            Mode::HashLife => {
                let mut life: HashLife = self.start();
                self.calls.iter().for_each(|&length| life.advance(length));
                let cost = life.work() as f64 * HASHLIFE_WORK;
                (filling + cost, Some(life.population()))
            }
        }
    }

    /// At most twice the cost on `best`, and 5 ms.
    #[track_caller]
    fn assert_near(&self, best: Mode) {
        let (least, population) = self.on(best);
        let mut life: Auto = self.start();
        for &length in &self.calls {
            life.advance(length);
            let spent = life.policy.spent(life.worker.work());
            assert!(
                spent <= 2.0 * least + 5e6,
                "{spent} against {least} on {best:?}, in {} calls",
                self.calls.len()
            );
        }
        assert!(population.is_none_or(|population| population == life.population()));
    }
}

/// The smallest pattern that grows for ever: it lays a trail of blocks.
const GROWER: &str = "......O.\n....O.OO\n....O.O.\n....O...\n..O.....\nO.O.....";
const GLIDER: &str = ".O.\n..O\nOOO";

/// Sixty-four gliders, far enough apart to keep that many tiles awake.
fn fleet() -> String {
    let mut fleet = Grid::new(1024, 1024).unwrap();
    for index in 0..64 {
        fleet.paste(index % 8 * 128, index / 8 * 128, &GLIDER.parse().unwrap());
    }
    fleet.to_string()
}

#[test]
fn regular_patterns_cost_about_what_hashlife_takes_however_the_run_is_cut() {
    for pattern in [GROWER, &fleet()] {
        for calls in [
            &[(1, 102_400)][..],
            &[(100, 1024)],
            &[(1, 100_000), (1000, 1)],
            &[(1, 30_000), (60, 1)].repeat(10),
        ] {
            Run::new(SPARSE_SIDE, pattern, calls).assert_near(Mode::HashLife);
        }
    }
}

#[test]
fn a_hot_soup_costs_about_what_the_dense_engine_takes() {
    let soup = Grid::soup(1024, 1024, 1).unwrap().to_string();
    for calls in [(1, 5000), (50, 100), (5000, 1)] {
        let rules = "B2/S".parse().unwrap();
        Run {
            rules,
            ..Run::new(1024, &soup, &[calls])
        }
        .assert_near(Mode::Dense);
    }
}

#[test]
fn a_cooling_soup_costs_about_what_the_sparse_engine_takes() {
    let soup = Grid::soup(400, 400, 1).unwrap().to_string();
    for calls in [(1, 5000), (5000, 1)] {
        Run::new(8192, &soup, &[calls]).assert_near(Mode::Sparse);
    }
}

#[test]
fn birth_from_nothing_does_not_make_a_quiet_board_dense() {
    let rules: Rules = "B0123478/S01234678".parse().unwrap();
    let rules = rules.with_boundary(Boundary::Wrap);
    Run {
        rules,
        ..Run::new(8192, GLIDER, &[(10, 100)])
    }
    .assert_near(Mode::HashLife);
}

#[test]
fn a_long_cycle_costs_a_few_laps() {
    let (rules, lap) = (Rules::CONWAY.with_boundary(Boundary::Wrap), 4 * 251 * 257);
    let mut life = Auto::empty(251, 257, rules).unwrap();
    life.write_window(9, 9, &GLIDER.parse().unwrap());
    let start = life.to_grid().unwrap();
    (0..40).for_each(|_| life.advance(lap));
    assert_eq!(life.cycle.shorten(u64::MAX), u64::MAX % lap);
    assert_eq!(life.to_grid().unwrap(), start);
}

#[test]
fn a_long_sleep_costs_nothing() {
    let mut life = Auto::empty(4096, 4096, Rules::CONWAY).unwrap();
    life.write_window(9, 9, &"OO\nOO".parse().unwrap());
    (0..100).for_each(|_| life.next_gen());
    life.advance(u64::MAX);
    life.write_window(99, 99, &Grid::soup(200, 200, 1).unwrap());
    assert_eq!(life.advance_briefly(100), Some(100));
    assert!(life.policy.spent(life.worker.work()) < 5e6);
}

#[test]
fn a_small_tree_of_very_many_cells_is_added_as_a_tree() {
    let (mut tree, block) = (Quadtree::new(), [3, 3, 0, 0, 0, 0, 0, 0]);
    let mut last = tree.push(QuadtreeNode::Leaf(block)).unwrap();
    for level in 4..=13 {
        let children = [last; 4];
        last = tree.push(QuadtreeNode::Branch { level, children }).unwrap();
    }
    let mut life = Auto::empty(SPARSE_SIDE, SPARSE_SIDE, Rules::CONWAY).unwrap();
    (0..50).for_each(|at| life.set(10_000 + 100 * at, 0, true));
    life.add_quadtree(&tree).unwrap();
    assert_eq!(
        (life.at_work(), life.population()),
        ("hashlife", 50 + (4 << 20))
    );
}

#[test]
fn filling_a_board_cell_by_cell_costs_about_what_rows_of_words_take() {
    let (side, mut life) = (2048, Auto::empty(2048, 2048, Rules::CONWAY).unwrap());
    (0..side * side).for_each(|at| life.set(at % side, at / side, at % 3 == 0));
    let usage = Usage {
        edits: (side * side) as u64,
        ..Usage::default()
    };
    assert!(life.policy.spent(0) < 2.0 * Costs::of_access(usage, Mode::Rows, 0.0));
}

#[test]
fn a_board_is_on_rows_of_words_while_it_is_looked_at_after_every_step() {
    let looks: [fn(&mut Auto); 5] = [
        |life| life.read_window(0, 0, &mut Grid::new(512, 512).unwrap()),
        |life| drop(life.to_grid()),
        |life| drop(life.live_cells()),
        |life| (0..500).for_each(|at| _ = life.get(at, at)),
        |life| (0..500).for_each(|at| life.set(at, at, true)),
    ];
    let soup = Grid::soup(512, 512, 1).unwrap();
    for (case, look) in looks.into_iter().enumerate() {
        let mut life = Auto::from_grid(&soup, "B2/S".parse().unwrap()).unwrap();
        // HashLife has the board now and then, on trial.
        let mut steps_on = |name, look: fn(&mut Auto)| {
            let step = |_: &u32| {
                life.next_gen();
                look(&mut life);
                life.at_work() == name
            };
            (0..2000).filter(step).count()
        };
        assert!(steps_on("u64", look) > 1500, "{case}");
        assert!(steps_on("parallel", |_| ()) > 1000, "{case}");
    }
}

#[test]
fn hashlife_gets_the_memory_that_is_allowed_once_it_has_shown_a_gain() {
    let mut life: Auto = Run::new(SPARSE_SIDE, GROWER, &[]).start();
    assert_eq!(
        life.memory_cap(),
        HashLife::empty(0, 0, Rules::CONWAY).unwrap().memory_cap()
    );
    life.set_memory_cap(1 << 30);
    life.advance(1 << 18);
    assert!(matches!(&life.worker, worker::Worker::HashLife(life) if life.memory_cap() == 1 << 30));
}

#[test]
fn single_steps_of_a_small_board_that_has_settled_are_not_left_to_hashlife() {
    let mut life = Auto::from_grid(&Grid::soup(16, 16, 1).unwrap(), Rules::CONWAY).unwrap();
    let on_hashlife = |_: &u32| {
        life.next_gen();
        life.at_work() == "hashlife"
    };
    assert!((0..300_000).filter(on_hashlife).count() < 30_000);
}

#[test]
fn a_jump_that_is_cut_into_many_calls_is_not_taken_for_a_loss() {
    let busy = Activity {
        live: 1000.0,
        awake: 1000.0,
        survey_cost: 1e6,
    };
    let mut policy = Policy::new(worker::costs(SPARSE_SIDE, SPARSE_SIDE, Rules::CONWAY), busy);
    policy.start(Mode::HashLife, 0);
    // A second of work has got nowhere yet, but stepping the jump would take a minute.
    let (work, jump) = ((1e9 / HASHLIFE_WORK) as u64, 1 << 20);
    assert_eq!(
        policy.clone().review(work, jump, |_| busy),
        Some(Mode::Sparse)
    );
    policy.left_unfinished(jump);
    assert_eq!(policy.review(work, jump, |_| busy), None);
    // It ends too soon after that review for another survey.
    policy.ran(jump);
    policy.left_unfinished(0);
    assert_eq!(policy.review(work + 1, jump, |_| busy), None);
}

#[test]
fn a_small_board_that_is_read_after_every_step_goes_straight_to_rows_of_words() {
    for (width, height) in [(80, 24), (100, 100), (160, 120)] {
        let mut life = Auto::empty(width, height, "B2/S".parse().unwrap()).unwrap();
        let mut board = Grid::soup(width, height, 1).unwrap();
        life.write_window(0, 0, &board);
        let first = life.at_work();
        let at_work = |_| {
            life.next_gen();
            life.read_window(0, 0, &mut board);
            life.at_work()
        };
        let moved = (0..50).map(at_work).find(|&name| name != first);
        assert_eq!(moved.unwrap_or(first), "u64", "{width} x {height}");
        life.advance(200);
        assert_eq!(life.at_work(), "parallel", "{width} x {height}");
    }
}
