use std::sync::atomic::{AtomicUsize, Ordering};

use life_app::History;
use life_engines::{
    AnyEngine, Boundary, Engine, EngineKind, ErrorKind, GameOfLife, Generation, Grid, PasteMode,
    Rules, stamp,
};

fn soup(side: usize, seed: u64) -> AnyEngine {
    let torus = Rules::CONWAY.with_boundary(Boundary::Wrap);
    AnyEngine::from_grid("bitpacked", &Grid::soup(side, side, seed).unwrap(), torus).unwrap()
}

fn state(life: &AnyEngine) -> (u64, Rules, Grid) {
    (life.generation(), life.rules(), life.to_grid().unwrap())
}

/// The board before and after each edit.
#[derive(Clone)]
struct Timeline(Vec<([AnyEngine; 2], Timeline)>);

/// A history that keeps clones, and with each edit the whole timeline that it changed.
struct Model {
    life: AnyEngine,
    start: AnyEngine,
    edits: Timeline,
    made: usize,
    /// For each undo, the timeline before it, and the edit that it undid.
    undone: Vec<(Timeline, usize)>,
}

impl Model {
    fn edit(&mut self, change: impl FnOnce(&mut AnyEngine)) {
        let before = self.life.clone();
        change(&mut self.life);
        let ahead = Timeline(self.edits.0.split_off(self.made));
        self.edits.0.push(([before, self.life.clone()], ahead));
        self.made += 1;
        self.undone.clear();
    }

    fn undo(&mut self) {
        self.made -= 1;
        self.undone.push((self.edits.clone(), self.made));
        let ([before, _], ahead) = self.edits.0.drain(self.made..).next().unwrap();
        self.life = before;
        self.edits.0.extend(ahead.0);
    }

    fn redo(&mut self) -> bool {
        if let Some(undone) = self.undone.pop_if(|undone| undone.1 <= self.made) {
            (self.edits, self.made) = undone;
        }
        let Some(([_, after], _)) = self.edits.0.get(self.made) else {
            return false;
        };
        (self.life, self.made) = (after.clone(), self.made + 1);
        true
    }

    fn seek(&mut self, generation: u64) {
        let renumbers =
            |[before, after]: &[AnyEngine; 2]| before.generation() != after.generation();
        let edits = Vec::from_iter(self.edits.0.iter().map(|edit| &edit.0));
        let last = edits
            .iter()
            .rposition(|edit| edit[1].generation() <= generation || renumbers(edit));
        self.made = last.map_or(0, |last| last + 1);
        self.life = last.map_or(&self.start, |last| &edits[last][1]).clone();
        self.life.advance(generation - self.life.generation());
    }
}

/// Plays random calls on both, and returns how many undos there were.
fn compare_with_the_model(seed: u64, budget: usize) -> usize {
    let mut random = fastrand::Rng::with_seed(seed);
    let start = soup(40, seed);
    let mut history = History::new(start.clone(), budget);
    let (life, edits) = (start.clone(), Timeline(Vec::new()));
    let mut model = Model {
        life,
        start,
        edits,
        made: 0,
        undone: Vec::new(),
    };
    let mut undos = 0;
    for call in 0..300 {
        let (x, y) = (random.i64(-9..50), random.i64(-9..50));
        match random.u8(..16) {
            0..=2 => {
                let most = [3, 400][random.usize(..2)];
                let generations = random.u64(1..most);
                history.advance(generations);
                model.seek(model.life.generation() + generations);
            }
            3 | 4 => {
                let (x, y) = (
                    random.usize(..history.width()),
                    random.usize(..history.height()),
                );
                history.set(x, y, !history.get(x, y));
                model.edit(|life| life.set(x, y, !life.get(x, y)));
            }
            5 => {
                let pattern = Grid::soup(12, 9, call).unwrap();
                let (x, y) = (x.min(19), y.clamp(-8, 19));
                history.stamp(x, y, &pattern, PasteMode::Xor).unwrap();
                let boundary = model.life.rules().boundary();
                model.edit(|life| stamp(life, x, y, &pattern, PasteMode::Xor, boundary).unwrap());
            }
            6 => {
                let side = random.usize(20..70);
                history.resize(side, 40, x / 4, y | 1).unwrap();
                model.edit(|life| life.resize(side, 40, x / 4, y | 1).unwrap());
            }
            7 => {
                let rules: Rules = random
                    .choice(["B3/S23", "B34/S34", "B03/S23"])
                    .unwrap()
                    .parse()
                    .unwrap();
                history.set_rules(rules).unwrap();
                if rules != model.life.rules() {
                    model.edit(|life| life.set_rules(rules).unwrap());
                }
            }
            8 => {
                let mut next = soup(30, call);
                next.set_generation(
                    [0, 1000, history.generation(), history.generation()][random.usize(..4)],
                );
                history.replace(next.clone());
                model.edit(|life| *life = next);
            }
            9 | 10 => {
                let could = history.can_undo();
                assert_eq!(history.undo().unwrap(), could);
                assert!(could || model.made == 0 || budget < usize::MAX);
                if could {
                    model.undo();
                    undos += 1;
                }
            }
            11 | 12 => {
                let could = model.redo();
                assert_eq!(
                    (history.can_redo(), history.redo().unwrap()),
                    (could, could)
                );
            }
            13 | 14 => {
                let generation = random.u64(history.earliest()..history.generation() + 50);
                history.seek(generation).unwrap();
                model.seek(generation);
            }
            _ => {
                let kind = random.choice(["bitpacked", "sparse", "auto"]).unwrap();
                history.set_engine(kind.parse().unwrap()).unwrap();
            }
        }
        assert_eq!(
            state(history.life()),
            state(&model.life),
            "seed {seed}, call {call}"
        );
        assert!(history.memory_used() <= budget);
        assert!((history.earliest()..=history.latest()).contains(&history.generation()));
    }
    undos
}

#[test]
fn it_agrees_with_a_history_of_clones_within_any_budget() {
    for budget in [usize::MAX, 12_000, 3000, 1300, 0] {
        let undos: usize = (0..12)
            .map(|seed| compare_with_the_model(seed, budget))
            .sum();
        assert_eq!(undos > 0, budget > 0, "{budget}");
    }
}

#[test]
fn every_engine_steps_back_through_a_run() {
    for &kind in EngineKind::all() {
        let mut life = soup(24, 1);
        life.set_engine(kind).unwrap();
        let mut history = History::new(life, 1 << 20);
        let mut boards = Vec::new();
        for _ in 0..140 {
            boards.push(state(history.life()));
            history.next_gen();
        }
        for board in boards.into_iter().rev().step_by(5) {
            history.seek(board.0).unwrap();
            assert_eq!(
                (state(history.life()), history.life().name()),
                (board, kind.name())
            );
        }
    }
}

#[test]
fn a_long_run_in_a_small_budget_still_reaches_its_start() {
    let mut history = History::new(soup(64, 1), 5000);
    for _ in 0..1000 {
        history.advance(100);
    }
    assert!((3000..=5000).contains(&history.memory_used()));
    history.seek_checkpoint(99_999).unwrap();
    assert!(history.generation() > 90_000, "{}", history.generation());
    history.seek(0).unwrap();
    assert_eq!(state(history.life()), state(&soup(64, 1)));
}

#[test]
fn many_edits_push_out_only_the_oldest() {
    let mut history = History::new(
        AnyEngine::empty("sparse", 5000, 1, Rules::CONWAY).unwrap(),
        40_000,
    );
    for x in 0..5000 {
        history.set(x, 0, true);
    }
    while history.undo().unwrap() {}
    let left = history.population() as usize;
    assert!((4000..4950).contains(&left), "{left}");
    assert_eq!(history.bounding_box().unwrap().columns(), 0..left);
}

#[test]
fn a_group_is_one_step_though_the_board_runs() {
    let mut history = History::new(soup(20, 1), 1 << 20);
    let mut states = vec![state(history.life())];
    for _ in 0..2 {
        history.begin_group();
        for x in 0..3 {
            history.begin_group();
            history.write_window(x, 0, &Grid::soup(4, 4, 2).unwrap());
            history.end_group();
            history.advance(u64::from(x < 2));
        }
        history.end_group();
        states.push(state(history.life()));
    }
    for wanted in states.iter().rev().skip(1) {
        assert!(history.undo().unwrap() && state(history.life()) == *wanted);
    }
    for wanted in &states[1..] {
        assert!(history.redo().unwrap() && state(history.life()) == *wanted);
    }
}

#[test]
fn a_vast_board_goes_back_a_vast_distance() {
    let mut life = AnyEngine::empty("hashlife", 1 << 50, 1 << 50, Rules::CONWAY).unwrap();
    life.write_window(0, 0, &".O.\n..O\nOOO".parse().unwrap());
    life.write_window(1 << 49, 0, &"OO\nOO".parse().unwrap());
    let mut history = History::new(life, 1 << 20);
    history.advance(4 << 40);
    history.seek(4 << 39).unwrap();
    assert!(history.population() == 9 && history.get((1 << 39) + 1, 1 << 39));
}

#[test]
fn a_refusal_changes_nothing() {
    let mut life = soup(20, 1);
    life.set_generation(10);
    let mut history = History::new(life.clone(), 1 << 20);
    let error = history.seek(9).unwrap_err();
    assert_eq!(
        error.to_string(),
        "cannot go back to generation 9: the history starts at 10"
    );
    let error = history.resize(usize::MAX, usize::MAX, 0, 0).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLarge);
    history.set(0, 0, history.get(0, 0));
    history.write_window(20, 0, &Grid::soup(3, 3, 1).unwrap());
    history.resize(20, 20, 0, 0).unwrap();
    history.set_rules(life.rules()).unwrap();
    assert!(!history.can_undo() && state(history.life()) == state(&life));
}

#[test]
fn the_timeline_ends_where_the_run_got_to() {
    let mut history = History::new(soup(20, 1), 1 << 20);
    history.advance(100);
    history.seek(40).unwrap();
    assert_eq!(history.latest(), 100);
    history.set(0, 0, !history.get(0, 0));
    history.advance(5);
    assert_eq!((history.latest(), history.next_edit()), (45, None));
    history.seek(10).unwrap();
    assert_eq!((history.latest(), history.next_edit()), (45, Some(40)));
    history.seek(45).unwrap();
    history.undo().unwrap();
    assert_eq!(history.latest(), 40);
}

#[test]
fn undoing_a_replacement_brings_back_the_engine_that_held_the_board() {
    let vast = AnyEngine::empty("hashlife", 1 << 40, 1 << 40, Rules::CONWAY).unwrap();
    let mut history = History::new(vast, 1 << 20);
    history.replace(soup(20, 1));
    assert!(history.undo().unwrap() && history.life().name() == "hashlife");
    assert!(history.redo().unwrap() && history.life().name() == "bitpacked");
}

#[test]
fn undoing_a_replacement_brings_back_an_engine_that_is_not_in_the_list() {
    let own = GameOfLife::new([[true; 3]; 3]).unwrap();
    let mut history = History::new(AnyEngine::new(own, Rules::CONWAY), 1 << 20);
    let name = history.life().name();
    assert!(name.parse::<EngineKind>().is_err());
    history.replace(soup(20, 1));
    assert!(history.undo().unwrap());
    assert_eq!((history.life().name(), history.population()), (name, 9));
}

#[test]
fn a_group_too_large_for_the_budget_is_not_half_undone() {
    let empty = AnyEngine::empty("bitpacked", 400, 1, Rules::CONWAY).unwrap();
    let mut history = History::new(empty, 20_000);
    history.begin_group();
    (0..400).for_each(|x| history.set(x, 0, true));
    history.end_group();
    assert!(!history.undo().unwrap() && history.population() == 400);
}

#[test]
fn undo_is_exact_after_the_generation_number_has_run_out() {
    let mut life = soup(20, 1);
    life.set_generation(u64::MAX - 2);
    let mut history = History::new(life, 1 << 20);
    history.advance(10);
    let before = state(history.life());
    history.set(0, 0, !history.get(0, 0));
    assert!(history.undo().unwrap() && state(history.life()) == before);
}

#[test]
fn undoing_an_edit_brings_back_those_that_it_displaced() {
    let mut history = History::new(soup(20, 1), 1 << 20);
    history.advance(10);
    history.resize(30, 30, 0, 0).unwrap();
    let resized = state(history.life());
    history.seek(5).unwrap();
    history.set(0, 0, !history.get(0, 0));
    history.seek(10).unwrap();
    let edited = state(history.life());
    assert_eq!(history.width(), 20);

    assert!(history.undo().unwrap());
    assert_eq!((history.latest(), history.next_edit()), (10, Some(10)));
    history.advance(5);
    assert_eq!(state(history.life()), resized);
    assert!(history.redo().unwrap());
    history.advance(5);
    assert_eq!(state(history.life()), edited);
}

#[test]
fn a_long_chain_of_displaced_edits_can_be_dropped() {
    let empty = AnyEngine::empty("u64", 1, 1, Rules::CONWAY).unwrap();
    let mut history = History::new(empty, usize::MAX);
    history.advance(100_000);
    for generation in (0..100_000).rev() {
        history.seek(generation).unwrap();
        history.set(0, 0, true);
    }
    assert!(history.undo().unwrap() && history.next_edit() == Some(1));
}

/// Counts the cells that are set on any engine of its type.
#[derive(Clone, Debug)]
struct Counting(life_engines::Naive);

static SETS: AtomicUsize = AtomicUsize::new(0);

impl Generation for Counting {
    life_core::forward_generation!(reads: self => self.0);

    fn set(&mut self, x: usize, y: usize, alive: bool) {
        SETS.fetch_add(1, Ordering::Relaxed);
        self.0.set(x, y, alive);
    }

    fn next_gen(&mut self) {
        self.0.next_gen();
    }
}

impl Engine for Counting {
    fn empty(width: usize, height: usize, rules: Rules) -> Result<Self, life_core::Error> {
        Engine::empty(width, height, rules).map(Self)
    }
}

#[test]
fn undoing_many_edits_of_a_paused_board_replays_few_for_each() {
    const EDITS: usize = 10_000;
    let life = Counting::empty(1, 1, Rules::CONWAY).unwrap();
    let mut history = History::new(AnyEngine::new(life, Rules::CONWAY), 1 << 24);
    (0..EDITS).for_each(|edit| history.set(0, 0, edit % 2 == 0));
    for travel in [History::undo, History::redo] {
        SETS.store(0, Ordering::Relaxed);
        assert!((0..EDITS).all(|_| travel(&mut history).unwrap()));
        // With no checkpoints among the edits, it would be 5,000 for each.
        assert!(SETS.load(Ordering::Relaxed) < 200 * EDITS);
    }
}

#[test]
fn a_slow_engine_goes_back_through_what_a_fast_one_ran() {
    let mut life = AnyEngine::empty("hashlife", 16, 16, Rules::CONWAY).unwrap();
    life.write_window(2, 2, &"OOO".parse().unwrap());
    let mut history = History::new(life, 1 << 20);
    history.advance(1 << 40);
    history.set(9, 9, true);
    history.advance(1 << 40);
    history.set_engine("naive".parse().unwrap()).unwrap();
    history.seek((1 << 39) + 1).unwrap();
    assert!(history.get(3, 1) && history.life().name() == "naive");
    history.seek(1 << 41).unwrap();
    assert!(history.undo().unwrap() && history.get(2, 2));
    assert_eq!(history.generation(), 1 << 40);
}
