//! An engine that is refused memory gives the right answer or an error. It never aborts or hangs.
//!
//! That promise is for allocations that grow with the board. One of a few bytes, such as a `Box` or an
//! error's message, may abort as it would in any Rust program, so these checks do not refuse those.
//!
//! The limit is on the whole process, so these checks run one at a time, with no harness. Name some
//! engines on the command line to check only those.

use std::alloc::System;
use std::fmt::Debug;
use std::sync::mpsc;
use std::time::Duration;
use std::{env, process, thread};

use cap::Cap;
use life_app::{History, Palette, Viewport};
use life_bitpacked::{BitPacked, U64Grid};
use life_core::{Engine, Error, ErrorKind, Generation, Grid, Rules, settle};
use life_engines::{Auto, EngineKind, PeriodSearch};
use life_hashlife::HashLife;
use life_parallel::{Parallel, RowParallel};
use life_sparse::Sparse;
use rayon::{ThreadPool, ThreadPoolBuilder};
use tracking_allocator::{
    AllocationGroupId as Group, AllocationRegistry, AllocationTracker, Allocator,
};

#[global_allocator]
static HEAP: Cap<Allocator<System>> = Cap::new(Allocator::system(), usize::MAX);

const SIDE: usize = 400;

/// An allocation of up to this many bytes is small. That covers a block of rayon's queue of jobs.
const SMALL: usize = 2048;

/// After each allocation, raises the limit if it would otherwise refuse a small one.
struct RoomForSmall;

impl AllocationTracker for RoomForSmall {
    fn allocated(&self, _: usize, _: usize, _: usize, _: Group) {
        let short = SMALL.saturating_sub(HEAP.remaining());
        if short > 0 {
            let _ = HEAP.set_limit(HEAP.limit().saturating_add(short));
        }
    }

    fn deallocated(&self, _: usize, _: usize, _: usize, _: Group, _: Group) {}
}

/// Does `work` with only `spare` bytes to allocate.
fn within<T>(spare: usize, work: impl FnOnce() -> T) -> T {
    HEAP.set_limit(HEAP.allocated().saturating_add(spare))
        .unwrap();
    let result = work();
    HEAP.set_limit(usize::MAX).unwrap();
    result
}

/// Makes the `attempt` with more and more spare bytes, from `least` until it has succeeded a few
/// times. It must be refused at first, and never give another answer than it does with no limit.
fn sweep<T: PartialEq + Debug>(
    name: &str,
    least: usize,
    attempt: impl Fn(usize) -> Result<T, Error>,
) {
    println!("{name}");
    let expected = attempt(usize::MAX).unwrap();
    let (mut spare, mut refused, mut finished) = (least, 0, 0);
    while finished < 12 {
        match attempt(spare) {
            Ok(found) => {
                assert_eq!(found, expected, "{name}, within {spare} bytes");
                finished += 1;
            }
            Err(error) => {
                assert_eq!(error.kind(), ErrorKind::TooLarge, "{name}: {error}");
                refused += 1;
            }
        }
        spare += 8 + spare / 10;
    }
    assert!(refused > 0, "{name} was never short of memory");
}

/// Loads a soup, writes more beside it and runs on.
fn play(life: &mut impl Generation, soup: &Grid) {
    life.write_window(0, 0, soup);
    life.advance(40);
    life.write_window(150, 150, soup);
    life.set(0, 0, true);
    life.advance(200);
}

/// The board of an engine that works. One that has failed must answer every call at once, and go on
/// saying that it has failed.
fn outcome(mut life: impl Generation + Clone) -> Result<Grid, Error> {
    if life.status().is_err() {
        life.advance(u64::MAX);
        life.set(1, 1, true);
        life.write_window(0, 0, &Grid::soup(9, 9, 1)?);
        life.read_window(0, 0, &mut Grid::new(9, 9)?);
        let _ = (life.get(1, 1), life.population(), life.bounding_box());
        let _ = life.live_regions().count();
        assert!(life.clone().status().is_err());
        assert!(settle(&mut life, u64::MAX).is_err());
    }
    life.to_grid()
}

fn running<E: Engine + Clone>(name: &str, soup: &Grid) {
    sweep(&format!("{name}: running"), SMALL, |spare| {
        outcome(within(spare, || -> Result<E, Error> {
            let mut life = E::empty(SIDE, SIDE, Rules::CONWAY)?;
            play(&mut life, soup);
            Ok(life)
        })?)
    });
}

fn cloning<E: Engine + Clone>(name: &str, soup: &Grid) {
    let mut life = E::empty(SIDE, SIDE, Rules::CONWAY).unwrap();
    play(&mut life, soup);
    let before = life.to_grid().unwrap();
    sweep(&format!("{name}: cloning"), SMALL, |spare| {
        outcome(within(spare, || {
            let mut copy = life.clone();
            copy.advance(30);
            copy
        }))
    });
    assert_eq!(life.to_grid().unwrap(), before);
}

/// These engines allocate only when they are made or cloned.
fn cloning_rows_of_words<E: Engine + Clone>(name: &str) {
    // It is large enough for threads.
    let life = E::from_grid(&Grid::soup(2048, 1024, 1).unwrap(), Rules::CONWAY).unwrap();
    sweep(&format!("{name}: cloning"), 100_000, |spare| {
        let mut copy = within(spare, || life.clone());
        copy.next_gen();
        copy.clone().to_grid()
    });
}

fn settling<E: Engine + Clone>(name: &str) {
    let soup = Grid::soup(24, 24, 1).unwrap();
    sweep(&format!("{name}: settling"), SMALL, |spare| {
        let mut life = E::empty(SIDE, SIDE, Rules::CONWAY)?;
        life.write_window(190, 190, &soup);
        within(spare, || settle(&mut life, 3000))
    });
}

/// Under `B2/S` two cells grow without end, so no jump can finish.
fn exploding<E: Engine + Clone>(name: &str) {
    println!("{name}: exploding");
    let side = 1_000_000;
    let made = within(1 << 20, || -> Result<E, Error> {
        let mut life = E::empty(side, side, "B2/S".parse()?)?;
        life.write_window(500_000, 500_000, &Grid::soup(8, 8, 1)?);
        life.advance(1_000_000_000_000_000_000);
        Ok(life)
    });
    let error = made
        .and_then(|life| PeriodSearch::new().observe(&life, 0))
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLarge, "{name}: {error}");
}

/// Under `B0`, `Sparse` also has a background to keep.
fn sparse_under_any_rule(soup: &Grid) {
    for rule in ["B3/S23", "B03/S23", "B0123478/S01234678"] {
        let empty = || Sparse::empty(SIDE, SIDE, rule.parse().unwrap()).unwrap();
        sweep(&format!("sparse: {rule}"), SMALL, |spare| {
            let mut life = empty();
            outcome(within(spare, || {
                play(&mut life, soup);
                life.clone()
            }))
        });
    }
}

/// A board that is large enough for threads.
fn sharing<E: Engine + Clone>(name: &str, pool: &ThreadPool) {
    let soup = Grid::soup(1300, 1300, 1).unwrap();
    pool.install(|| {
        sweep(&format!("{name}: on threads"), 100_000, |spare| {
            outcome(within(spare, || -> Result<E, Error> {
                let mut life = E::empty(1500, 1500, Rules::CONWAY)?;
                life.write_window(100, 100, &soup);
                life.advance(40);
                Ok(life)
            })?)
        });
    });
}

/// Any allocation here would abort the process.
fn drawing_with_nothing_to_spare<E: Engine>(side: usize) {
    println!("{}: drawing", std::any::type_name::<E>());
    let mut life = E::empty(side, side, Rules::CONWAY).unwrap();
    life.write_window(0, 0, &Grid::soup(200, 200, 1).unwrap());
    let (mut viewport, mut frame) = (Viewport::new(160, 90).unwrap(), vec![0; 4 * 160 * 90]);
    let palette = Palette::default();
    for level in -4..31 {
        let drawn = within(0, || {
            viewport.zoom_at(0.9 * f64::from(-level).exp2(), 0.0, 0.0);
            viewport.draw_rgba(&life, &palette, &mut frame)
        });
        let is_alive = |pixel: &[u8]| pixel[1] > palette.colour(63)[1];
        assert!(drawn.is_ok() && frame.chunks(4).any(is_alive), "{level}");
    }
}

/// A comparison that has no memory must not count as a difference, or the period would be a multiple.
fn finding_a_period_without_room_to_compare() {
    println!("finding a period");
    let mut life = BitPacked::empty(SIDE, SIDE, Rules::CONWAY).unwrap();
    // Two blinkers, far enough apart that a window on both is not small.
    for at in [1, 390] {
        life.write_window(at, at, &"OOO".parse().unwrap());
    }
    let mut search = PeriodSearch::new();
    search.observe(&life, 0).unwrap();
    life.advance(4);
    search.observe(&life, 4).unwrap();
    assert_eq!(search.next_stop(), Some(6));
    life.advance(2);
    within(SMALL, || search.observe(&life, 6)).unwrap();
    assert_eq!(search.period(), None);
}

/// A history that is given boards on two engines in turn holds the engines too, within its budget.
fn changing_engines_within_a_budget(kind: EngineKind) {
    const BUDGET: usize = 200_000;
    println!("{}: a history's budget", kind.name());
    let soup = Grid::soup(16, 16, 1).unwrap();
    let board = |kind: EngineKind| kind.from_grid(&soup, Rules::CONWAY).unwrap();
    let other: EngineKind = "naive".parse().unwrap();
    let first = board(other);
    let before = HEAP.allocated();
    let mut history = History::new(first, BUDGET);
    for _ in 0..200 {
        history.replace(board(kind));
        history.replace(board(other));
        let held = HEAP.allocated() - before;
        assert!(held <= BUDGET, "{held} bytes");
    }
    assert!(history.undo().unwrap());
    assert_eq!(history.life().name(), kind.name());
}

fn check<E: Engine + Clone>(name: &str, pool: &ThreadPool) {
    let soup = Grid::soup(200, 200, 1).unwrap();
    running::<E>(name, &soup);
    exploding::<E>(name);
    if name == "sparse" {
        sparse_under_any_rule(&soup);
    }
    if matches!(name, "parallel" | "sparse" | "auto") {
        sharing::<E>(name, pool);
    }
    cloning::<E>(name, &soup);
    settling::<E>(name);
    changing_engines_within_a_budget(name.parse().unwrap());
}

/// A thread allocates as it starts and as it ends, and aborts if a limit is in force just then. So
/// every thread starts here, and none ends before the last check.
fn start_threads() -> ThreadPool {
    let (started, has_started) = mpsc::channel();
    thread::spawn(move || {
        started.send(()).unwrap();
        thread::sleep(Duration::from_secs(600));
        eprintln!("the last check above hung");
        process::exit(1);
    });
    has_started.recv().unwrap();
    let pool = ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    pool.broadcast(|_| ());
    rayon::broadcast(|_| ());
    pool
}

fn main() {
    if env::args().any(|word| word == "--ignored") {
        return;
    }
    AllocationRegistry::set_global_tracker(RoomForSmall).unwrap();
    AllocationRegistry::enable_tracking();
    let pool = start_threads();
    drawing_with_nothing_to_spare::<BitPacked>(9000);
    drawing_with_nothing_to_spare::<Sparse>(1 << 30);
    drawing_with_nothing_to_spare::<HashLife>(1 << 30);
    finding_a_period_without_room_to_compare();
    cloning_rows_of_words::<U64Grid>("u64");
    cloning_rows_of_words::<RowParallel>("rows");
    let names: Vec<String> = env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let engines = [
        ("bitpacked", check::<BitPacked> as fn(&str, &ThreadPool)),
        ("parallel", check::<Parallel>),
        ("sparse", check::<Sparse>),
        ("hashlife", check::<HashLife>),
        ("auto", check::<Auto>),
    ];
    for (name, check) in engines {
        if names.is_empty() || names.iter().any(|wanted| wanted == name) {
            check(name, &pool);
        }
    }
}
