//! An engine that is refused memory gives the right board or an error, and never aborts.
//!
//! The limit is on the whole process, so this runs on one thread, with no harness.

use std::alloc::System;

use cap::Cap;
use life_core::{Error, ErrorKind, Generation, Grid, Rules};
use life_engines::{AnyEngine, EngineKind};

#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, usize::MAX);

/// Loads a soup, writes more beside it and runs on, with only `spare` bytes to allocate.
fn run_within(spare: usize, kind: EngineKind, soup: &Grid) -> Result<Grid, Error> {
    let play = || -> Result<AnyEngine, Error> {
        let mut life = kind.empty(SIDE, SIDE, Rules::CONWAY)?;
        life.write_window(0, 0, soup);
        life.advance(40);
        life.write_window(150, 150, soup);
        life.set(0, 0, true);
        life.advance(200);
        Ok(life)
    };
    HEAP.set_limit(HEAP.allocated().saturating_add(spare))
        .unwrap();
    let life = play();
    HEAP.set_limit(usize::MAX).unwrap();
    life?.to_grid()
}

const SIDE: usize = 400;

fn main() {
    let soup = Grid::soup(200, 200, 1).unwrap();
    let on_cpu = |kind: &&EngineKind| !matches!(kind.name(), "naive" | "gpu");
    let expected = run_within(usize::MAX, EngineKind::all()[0], &soup).unwrap();
    for &kind in EngineKind::all().iter().filter(on_cpu) {
        let (mut refused, mut finished) = (0, 0);
        for spare in (8_000..500_000).step_by(7_000) {
            match run_within(spare, kind, &soup) {
                Ok(found) => {
                    assert!(found == expected, "{kind} is wrong within {spare} bytes");
                    finished += 1;
                }
                Err(error) => {
                    assert_eq!(error.kind(), ErrorKind::TooLarge, "{kind}: {error}");
                    refused += 1;
                }
            }
        }
        assert!(refused > 0 && finished > 0, "{kind}: {refused}, {finished}");
        println!("{kind}: {refused} runs refused, {finished} right");
    }
}
