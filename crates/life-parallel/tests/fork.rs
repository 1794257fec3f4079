//! A child of `fork` inherits a pool without its threads, and must carry on alone.
//!
//! This file has one test, because a process that forks should be doing nothing else.

#![cfg(unix)]

use std::io::{Read, Write, pipe};
use std::time::Duration;
use std::{process, thread};

use fork::{Fork, fork};
use life_parallel::{Engine, Generation, Grid, Parallel, RowParallel, Rules};

fn population(soup: &Grid) -> u64 {
    let mut life = Parallel::from_grid(soup, Rules::CONWAY).unwrap();
    let mut rows = RowParallel::from_grid(soup, Rules::CONWAY).unwrap();
    life.advance(100);
    rows.advance(100);
    assert!(&life.to_grid().unwrap() == rows.grid());
    life.population()
}

fn population_in_a_child(soup: &Grid) -> u64 {
    let (mut reader, mut writer) = pipe().unwrap();
    let Fork::Parent(child) = fork().unwrap() else {
        // Should the child hang, this ends it, and the parent reads no answer.
        thread::spawn(|| {
            thread::sleep(Duration::from_secs(180));
            process::exit(1);
        });
        writer.write_all(&population(soup).to_le_bytes()).unwrap();
        process::exit(0);
    };
    drop(writer);
    let mut answer = [0; 8];
    reader.read_exact(&mut answer).expect("the child hung");
    fork::waitpid(child).unwrap();
    u64::from_le_bytes(answer)
}

#[test]
fn a_child_of_fork_carries_on_whoever_used_the_pool() {
    let soup = Grid::soup(3000, 3000, 1).unwrap();
    // The parent has used rayon, but not yet through an engine.
    rayon::ThreadPoolBuilder::new()
        .num_threads(3)
        .build_global()
        .unwrap();
    rayon::broadcast(|_| ());
    thread::sleep(Duration::from_millis(100));
    let first = population_in_a_child(&soup);
    for _ in 0..5 {
        assert_eq!(population(&soup), first);
        assert_eq!(population_in_a_child(&soup), first);
    }
}
