//! Every engine in the list, through the same tests. A new entry in the list joins them all.

mod cases;
mod changes;
mod conformance;
mod guide;
mod period;
mod properties;
mod regions;
mod rules;
mod sizes;
mod traits;

use life_engines::{EngineKind, Generation, Grid, Rules};
use life_testkit::Subject;

fn engines() -> impl Iterator<Item = EngineKind> {
    EngineKind::all().iter().copied()
}

/// Its constructor as source code, so that a failure's test can be pasted as it is.
fn source(kind: EngineKind) -> String {
    format!("|grid, rules| life_engines::AnyEngine::from_grid(\"{kind}\", grid, rules)")
}

fn subject(kind: EngineKind) -> Subject<'static> {
    Subject::new(move |grid, rules| kind.from_grid(grid, rules)).named(source(kind))
}

fn after(kind: EngineKind, board: &Grid, rules: Rules, generations: u64) -> Grid {
    let mut life = kind.from_grid(board, rules).unwrap();
    life.advance(generations);
    life.to_grid().unwrap()
}
