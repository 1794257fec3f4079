//! One run of one engine or program on a workload.

use std::any::Any;
use std::ops::ControlFlow::{Break, Continue};
use std::time::{Duration, Instant};
use std::{fmt, hint};

use life_core::{Engine, Error, Generation, Grid, Monitor, Rules};
use life_engines::{AnyEngine, EngineKind};

use super::answer::Digest;
use super::workload::{Call, Cells, Progress, Workload};

/// An engine in a run. If it is one of ours, it can be asked whose code it ran.
pub(super) trait Timed: Generation + Any {}

impl<G: Generation + Any> Timed for G {}

type Made = Result<Box<dyn Timed>, Error>;
type Load = dyn Fn(&Grid, Rules) -> Made;
type Empty = dyn Fn(usize, usize, Rules) -> Made;
type Program = dyn Fn(&Grid, Rules, u64) -> Result<(Grid, Duration), Error>;

pub(super) struct Entrant {
    pub(super) name: String,
    pub(super) kind: Kind,
}

pub(super) enum Kind {
    Engine(Box<Load>, Box<Empty>),
    Program(Box<Program>),
}

impl Kind {
    pub(super) fn engine<G: Generation + 'static>(
        load: impl Fn(&Grid, Rules) -> Result<G, Error> + 'static,
        empty: impl Fn(usize, usize, Rules) -> Result<G, Error> + 'static,
    ) -> Self {
        Self::Engine(
            Box::new(move |grid, rules| Ok(Box::new(load(grid, rules)?))),
            Box::new(move |width, height, rules| Ok(Box::new(empty(width, height, rules)?))),
        )
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Attempt {
    pub(super) progress: Progress,
    /// Of the calls alone.
    pub(super) time: Duration,
    /// With the making of the engine and the digest of its board.
    pub(super) whole_time: Duration,
    pub(super) population: u64,
    pub(super) digest: Digest,
    /// [`AnyEngine::stepped_by`], if the engine is a listed one.
    pub(super) stepped_by: Option<&'static str>,
}

impl Attempt {
    pub(super) fn answer(&self) -> (Progress, u64, Digest) {
        (self.progress, self.population, self.digest)
    }
}

/// A run whose last board is still in its engine, if it has one.
pub(super) struct Played(pub(super) Attempt, Option<Box<dyn Timed>>);

impl Entrant {
    pub(super) fn listed(kind: EngineKind) -> Self {
        let load = move |grid: &Grid, rules| kind.from_grid(grid, rules);
        let empty = move |width, height, rules| kind.empty(width, height, rules);
        Self {
            name: kind.name().to_owned(),
            kind: Kind::engine(load, empty),
        }
    }

    /// Whether it is an engine that takes the workload's size and rules.
    #[cfg(feature = "criterion")]
    pub(super) fn accepts(&self, workload: &Workload) -> bool {
        let (width, height) = workload.size;
        matches!(&self.kind, Kind::Engine(_, empty) if empty(width, height, workload.rules).is_ok())
    }

    /// Runs a fresh engine through the whole workload, and reads its last board.
    pub(super) fn run(&self, workload: &Workload) -> Result<Attempt, Error> {
        self.play(workload, workload.end(), None)?.read()
    }

    /// Runs a fresh engine as far as `end`. With a `limit`, it advances in pieces and stops after
    /// about that long.
    pub(super) fn play(
        &self,
        workload: &Workload,
        end: Progress,
        limit: Option<Duration>,
    ) -> Result<Played, Error> {
        let (mut played, time) = guarded(|| match &self.kind {
            Kind::Program(program) => Ok(Played(ask(program, workload, end, limit)?, None)),
            Kind::Engine(load, empty) => {
                let make = || make(workload, load, empty).map_err(Error::unsupported);
                call(&make, workload, end, limit)
            }
        })?;
        played.0.whole_time = time;
        Ok(played)
    }
}

impl Played {
    /// Reads the last board, which completes the answer.
    pub(super) fn read(self) -> Result<Attempt, Error> {
        let Self(mut run, Some(life)) = self else {
            return Ok(self.0);
        };
        let (population, time) = guarded(|| run.digest.add_board(&life))?;
        (run.population, run.whole_time) = (population, run.whole_time + time);
        Ok(run)
    }
}

/// Times `work`, and turns its panic into an error.
fn guarded<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<(T, Duration), Error> {
    let start = Instant::now();
    let result = crate::panics::catch(work).map_err(|why| format!("it panicked: {why}"));
    Ok((result.map_err(Error::backend)??, start.elapsed()))
}

fn make(workload: &Workload, load: &Load, empty: &Empty) -> Made {
    let life = match &workload.cells {
        Cells::Whole(grid) => load(grid, workload.rules)?,
        Cells::Written(write) => {
            let mut life = empty(workload.size.0, workload.size.1, workload.rules)?;
            write(&mut life).map(|()| life)?
        }
    };
    wait_for(&life).map(|()| life)
}

/// An engine may only queue its work. Reading a cell waits for it, and costs others next to nothing.
fn wait_for(life: &dyn Generation) -> Result<(), Error> {
    hint::black_box(life.width() > 0 && life.height() > 0 && life.get(0, 0));
    life.status()
}

fn call(
    make: &dyn Fn() -> Made,
    workload: &Workload,
    end: Progress,
    limit: Option<Duration>,
) -> Result<Played, Error> {
    let mut life = make()?;
    let (mut run, mut window, mut paused) = (Attempt::default(), Grid::default(), Duration::ZERO);
    let start = Instant::now();
    let is_late = || limit.is_some_and(|limit| start.elapsed() > limit);
    for call in workload.calls().take(end.calls) {
        let mut steps = (call.generations()).min(end.generations - run.progress.generations);
        match *call {
            Call::Load => {
                let fresh = make()?;
                untimed(&mut paused, || life = fresh);
            }
            Call::Step => life.next_gen(),
            Call::Advance(_) if limit.is_some() => {
                let report = |_| if is_late() { Break(()) } else { Continue(()) };
                // A monitor aims at pieces of 0.1 s. A slower clock gets longer ones, in which an
                // engine can take many generations in each pass over a large board.
                let slower = limit.map_or(1, |limit| (2 * limit.as_secs().min(2)).max(1) as u32);
                steps =
                    Monitor::new(|| start.elapsed() / slower, report).advance(&mut life, steps)?;
            }
            Call::Advance(_) => life.advance(steps),
            Call::Set(x, y, alive) => life.set(x, y, alive),
            Call::SetEach(ref cells) => {
                for y in 0..cells.height() {
                    (0..cells.width()).for_each(|x| life.set(x, y, cells.get(x, y)));
                    if is_late() {
                        return Err(Error::unsupported(
                            "setting each cell passed the time limit",
                        ));
                    }
                }
            }
            Call::Write(left, top, ref cells) => life.write_window(left, top, cells),
            Call::Read(left, top, width, height) => {
                if (window.width(), window.height()) != (width, height) {
                    // A soup has touched its memory, and shows a read that leaves cells as they were.
                    window = untimed(&mut paused, || Grid::soup(width, height, 1))?;
                }
                life.read_window(left, top, &mut window);
                untimed(&mut paused, || run.digest.add_grid(&window));
            }
            Call::ToGrid => {
                let board = life.to_grid()?;
                untimed(&mut paused, || run.digest.add_grid(&board));
            }
            Call::Population => _ = run.digest.add(life.population()),
            Call::BoundingBox => {
                let edges = life
                    .bounding_box()
                    .map(|b| [b.left, b.top, b.width, b.height]);
                (edges.iter().flatten()).for_each(|&edge| _ = run.digest.add(edge as u64));
            }
        }
        run.progress.calls += 1;
        run.progress.generations += steps;
        if is_late() {
            break;
        }
    }
    wait_for(&life)?;
    run.time = start.elapsed() - paused;
    run.stepped_by = (&*life as &dyn Any)
        .downcast_ref()
        .map(AnyEngine::stepped_by);
    Ok(Played(run, Some(life)))
}

fn untimed<T>(paused: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    (work(), *paused += start.elapsed()).0
}

/// A program cannot be stopped on the way, so under a `limit` it is asked for ever more generations.
fn ask(
    program: &Program,
    workload: &Workload,
    end: Progress,
    limit: Option<Duration>,
) -> Result<Attempt, Error> {
    if workload.calls().any(|call| call.generations() == 0) {
        return Err(Error::unsupported("a program can only be asked to step"));
    }
    let board = match &workload.cells {
        Cells::Whole(grid) => grid,
        Cells::Written(write) => {
            let (width, height) = workload.size;
            let mut life = life_engines::Auto::empty(width, height, workload.rules)?;
            &write(&mut life).and_then(|()| life.to_grid())?
        }
    };
    let (mut run, most) = (Attempt::default(), end.generations);
    run.progress = end;
    run.progress.generations = limit.map_or(most, |_| most.min(1));
    loop {
        let (last, time) = program(board, workload.rules, run.progress.generations)?;
        let room = limit.map_or(0.0, |limit| limit.div_duration_f64(time)) as u64;
        if run.progress.generations == most || room < 2 {
            run.digest.add_grid(&last);
            (run.time, run.population) = (time, last.population());
            return Ok(run);
        }
        run.progress.generations = most.min(run.progress.generations.saturating_mul(room.min(8)));
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}
