//! Answers that come from outside this project, on every listed engine that can reach them.
//!
//! The soups and the bounded patterns were reproduced by Golly and by a second program. The rest
//! are published, and each test says where.

mod every_board;
mod patterns;
mod soups;

use life_engines::{AnyEngine, EngineKind, Generation, Grid, Rules};

/// How much work an answer is, in cell updates.
#[derive(Clone, Copy)]
enum Work {
    /// All over the board, with little that repeats.
    Chaotic(u64),
    /// Mostly of empty space, or of what has been seen before.
    Regular(u64),
}

/// The engines that do this work in seconds. An engine that is not named here gets all of it.
fn engines_for(work: Work) -> Vec<EngineKind> {
    let (Work::Chaotic(updates) | Work::Regular(updates)) = work;
    let most = |kind: EngineKind| match (kind.name(), work) {
        ("naive", _) => 70_000_000,
        ("u64" | "rows", _) if cfg!(debug_assertions) => 2_000_000_000,
        ("u64" | "rows", _) => 40_000_000_000,
        ("hashlife", Work::Chaotic(_)) => 1_100_000_000,
        // Its adapter may be a software one.
        ("gpu", _) => 40_000_000_000,
        // Overflow checks slow these several times over. `--release` gives them everything.
        ("bitpacked" | "parallel" | "sparse", _) if cfg!(debug_assertions) => 40_000_000_000,
        _ => u64::MAX,
    };
    let all = EngineKind::all().iter().copied();
    let able: Vec<EngineKind> = all.filter(|&kind| updates <= most(kind)).collect();
    assert!(!able.is_empty(), "no listed engine is fast enough");
    able
}

fn updates(board: &Grid, generations: u64) -> u64 {
    (board.width() * board.height()) as u64 * generations
}

/// Checks the population at each `(generation, population)` in turn, and that the engines agree on
/// every cell at the last.
fn assert_populations(board: &Grid, rules: Rules, work: fn(u64) -> Work, answers: &[(u64, u64)]) {
    let (last, _) = answers[answers.len() - 1];
    let mut first: Option<(EngineKind, Grid)> = None;
    for kind in engines_for(work(updates(board, last))) {
        let mut life = load(kind, board, rules);
        for &(generation, population) in answers {
            life.advance(generation - life.generation());
            assert_eq!(life.population(), population, "{kind} at {generation}");
        }
        let found = life.to_grid().unwrap();
        let (other, expected) = first.get_or_insert_with(|| (kind, found.clone()));
        assert_eq!(found, *expected, "{kind} against {other}");
    }
}

/// All our engines run every rule and boundary, so declining is a failure.
fn load(kind: EngineKind, board: &Grid, rules: Rules) -> AnyEngine {
    let loaded = kind.from_grid(board, rules);
    loaded.unwrap_or_else(|error| panic!("{kind}: {error}"))
}
