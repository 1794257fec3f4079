//! Which threads are started. The global pool starts once, so each test has a process of its own.

#![cfg(target_os = "linux")]

use std::process::Command;
use std::{env, fs, thread};

use life_core::{Engine, Generation, Grid, Rules};
use life_engines::Auto;
use life_parallel::{Parallel, RowParallel};
use life_sparse::Sparse;
use rayon::ThreadPoolBuilder;

use crate::{for_each_engine, run, soup};

/// No thread can be given a stack of this size.
const NO_THREADS: (&str, &str) = ("RUST_MIN_STACK", "1000000000000000000");

/// Runs the calling test again in a new process with these variables. There it calls `test`, and
/// checks how many threads the process gained.
fn starts(expected: usize, variables: &[(&str, &str)], test: impl FnOnce()) {
    const IN_CHILD: &str = "LIFE_TEST_IN_CHILD";
    let count = || fs::read_dir("/proc/self/task").unwrap().count();
    if env::var_os(IN_CHILD).is_some() {
        let before = count();
        test();
        return assert_eq!(count() - before, expected);
    }
    let output = Command::new("timeout")
        .arg("180")
        .arg(env::current_exe().unwrap())
        .args(["--exact", thread::current().name().unwrap()])
        .args(["--test-threads=1", "--nocapture"])
        .envs([(IN_CHILD, "1"), ("RAYON_NUM_THREADS", "3")])
        .envs(variables.iter().copied())
        .output()
        .unwrap();
    let passed = String::from_utf8_lossy(&output.stdout).contains("1 passed");
    assert!(passed, "{output:?}");
}

fn run_all() {
    for_each_engine(|run| run());
    assert!(run::<RowParallel>(&soup()) == run::<Parallel>(&soup()));
}

#[test]
fn a_large_dense_board_starts_the_global_pool() {
    starts(3, &[], || drop(run::<Parallel>(&soup())));
}

#[test]
fn the_rows_of_a_large_board_reach_the_global_pool() {
    starts(3, &[], || {
        let soup = Grid::soup(3000, 3000, 1).unwrap();
        let mut life = RowParallel::from_grid(&soup, Rules::CONWAY).unwrap();
        while !life.has_used_threads() {
            life.next_gen();
        }
    });
}

#[test]
fn many_awake_tiles_start_the_global_pool() {
    starts(3, &[], || drop(run::<Sparse>(&soup())));
}

#[test]
fn small_work_starts_no_thread() {
    starts(0, &[], || {
        let soup = Grid::soup(800, 800, 1).unwrap();
        Parallel::from_grid(&soup, Rules::CONWAY)
            .unwrap()
            .advance(200);
        Sparse::from_grid(&soup, Rules::CONWAY)
            .unwrap()
            .advance(200);
        Auto::from_grid(&soup, Rules::CONWAY).unwrap().advance(200);
        run::<RowParallel>(&soup);
    });
}

#[test]
fn a_global_pool_of_one_is_not_started() {
    starts(0, &[("RAYON_NUM_THREADS", "1")], run_all);
}

#[test]
fn a_pool_made_of_the_calling_thread_starts_no_other() {
    starts(0, &[], || {
        let _pool = ThreadPoolBuilder::new()
            .num_threads(1)
            .use_current_thread()
            .build()
            .unwrap();
        run_all();
    });
}

#[test]
fn the_caller_works_alone_when_no_thread_can_start() {
    starts(0, &[NO_THREADS], run_all);
}

#[test]
fn the_caller_works_alone_after_the_program_failed_to_start_the_pool() {
    starts(0, &[NO_THREADS], || {
        assert!(ThreadPoolBuilder::new().build_global().is_err());
        run_all();
    });
}
