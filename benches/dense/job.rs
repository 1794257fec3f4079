//! The work that is timed, and the checks on its answers.

use std::fmt;
use std::sync::Mutex;

use life_bitpacked::BitPacked;
use life_core::{Engine, Generation, Grid, Rules};
use life_sparse::Sparse;

use crate::race::{Job, timed};

/// Populations for the runs that are too long to repeat here, from Rokicki's `avx22`.
const RECORDED: [(Work, u64); 3] = [
    (Work::square(4096, 1000), 718_631),
    (Work::square(16384, 100), 25_385_910),
    (Work::square(65536, 100), 405_884_448),
];

/// Some generations of the soup with seed 1.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Work {
    pub(crate) size: (usize, usize),
    pub(crate) rules: Rules,
    pub(crate) generations: u64,
}

pub(crate) fn in_one_call(engine: &mut dyn Generation, generations: u64) {
    engine.advance(generations);
}

pub(crate) fn one_at_a_time(engine: &mut dyn Generation, generations: u64) {
    (0..generations).for_each(|_| engine.next_gen());
}

impl Work {
    pub(crate) const fn square(side: usize, generations: u64) -> Self {
        Self {
            size: (side, side),
            rules: Rules::CONWAY,
            generations,
        }
    }

    /// In G cell updates a second.
    pub(crate) fn rate(self, seconds: f64) -> f64 {
        self.size.0 as f64 * self.size.1 as f64 * self.generations as f64 / seconds / 1e9
    }

    fn soup(self) -> Grid {
        Grid::soup(self.size.0, self.size.1, 1).expect("memory for the soup")
    }

    fn load<E: Engine>(self, soup: &Grid) -> E {
        E::from_grid(soup, self.rules).expect("memory for the board")
    }

    /// The right answer: recorded, or else from an engine with another layout.
    fn population(self, soup: &Grid) -> u64 {
        if let Some(&(_, population)) = RECORDED.iter().find(|(work, _)| *work == self) {
            return population;
        }
        let mut other: Sparse = self.load(soup);
        other.advance(self.generations);
        other.population()
    }

    /// Stepping alone.
    pub(crate) fn run<E: Engine>(self, call: fn(&mut dyn Generation, u64)) -> Job {
        let soup = self.soup();
        let expected = self.population(&soup);
        Box::new(move || {
            let mut engine: E = self.load(&soup);
            let ((), time) = timed(|| call(&mut engine, self.generations));
            assert_eq!(engine.population(), expected, "{self}");
            time
        })
    }

    /// The time for each board when every thread steps one of its own. It shows how many real
    /// cores there are at the moment, since virtual ones may share.
    pub(crate) fn run_apart(self, call: fn(&mut dyn Generation, u64)) -> Job {
        let soup = self.soup();
        let expected = self.population(&soup);
        Box::new(move || {
            let engines = rayon::broadcast(|_| Mutex::new(self.load::<BitPacked>(&soup)));
            let lock = |index: usize| engines[index].lock().expect("no thread has panicked");
            let (_, time) = timed(|| {
                rayon::broadcast(|thread| call(&mut *lock(thread.index()), self.generations))
            });
            assert!(
                (0..engines.len()).all(|index| lock(index).population() == expected),
                "{self}"
            );
            time / engines.len() as u32
        })
    }

    /// Making the engine, stepping it, and reading the board back.
    pub(crate) fn whole_life<E: Engine>(self) -> Job {
        let soup = self.soup();
        let expected = self.population(&soup);
        Box::new(move || {
            let (board, time) = timed(|| {
                let mut engine: E = self.load(&soup);
                engine.advance(self.generations);
                engine.to_grid().expect("memory for a copy")
            });
            assert_eq!(board.population(), expected, "{self}");
            time
        })
    }

    /// `from_grid` and `to_grid`, with no step between.
    pub(crate) fn round_trip(self) -> Job {
        let work = Self {
            generations: 0,
            ..self
        };
        work.whole_life::<BitPacked>()
    }

    /// For each generation: a step, a cell set, and a window read.
    pub(crate) fn frames(self) -> Job {
        let play = move |engine: &mut dyn Generation, window: &mut Grid| {
            for frame in 0..self.generations as usize {
                engine.next_gen();
                engine.set(2000 + frame, 2000, true);
                engine.read_window(1568, 1778, window);
            }
        };
        let (soup, mut expected, mut found) = (self.soup(), window(), window());
        play(&mut self.load::<Sparse>(&soup), &mut expected);
        Box::new(move || {
            let mut engine: BitPacked = self.load(&soup);
            let ((), time) = timed(|| play(&mut engine, &mut found));
            assert!(found == expected, "{self}");
            time
        })
    }

    /// One window read, somewhere else each time.
    pub(crate) fn window(self) -> Job {
        let (soup, mut expected, mut found) = (self.soup(), window(), window());
        let engine: BitPacked = self.load(&soup);
        let (mut left, mut top) = (0, 0);
        Box::new(move || {
            left = (left + 1237) % (soup.width() - found.width()) as i64;
            top = (top + 2011) % (soup.height() - found.height()) as i64;
            let ((), time) = timed(|| engine.read_window(left, top, &mut found));
            expected.paste(-left, -top, &soup);
            assert!(found == expected, "{self}");
            time
        })
    }
}

fn window() -> Grid {
    Grid::new(960, 540).expect("memory for a window")
}

impl fmt::Display for Work {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} x {}", self.size.0, self.size.1)?;
        if self.rules != Rules::CONWAY {
            write!(f, ", {}, {}", self.rules, self.rules.boundary())?;
        }
        write!(f, ", {} generations", self.generations)
    }
}
