//! Counting the objects that many soups leave.
//!
//! Threads take short runs of seeds in turn. Their counts are added up in order of seed, so the totals
//! always cover every seed up to some point, however many threads there are and whenever they stop.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use foldhash::HashMap;
use life_core::{Engine, Error, ErrorKind, Grid, Rules};
use life_sparse::Sparse;

use crate::board::{Board, LONGEST_SIDE, Space};
use crate::object::{Catalogue, Object};
use crate::search::{Halt, MarksOver, Search};
use crate::tiles::Tiles;

/// A thread takes soups with about this many cells in all at a time, and at most this many soups.
const RUN_CELLS: usize = 1 << 14;
const MOST_RUN: usize = 64;

/// The generations from one look at a soup's population to the next.
const STRIDE: u64 = 16;

/// The longest time between two calls of `go_on`.
const ASK_EVERY: Duration = Duration::from_millis(50);

/// Which soups a [`census`] runs, and how.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CensusOptions {
    /// The width and the height of each soup.
    pub soup: (usize, usize),
    /// The share of its cells that are alive, as in [`Grid::soup_with_density`].
    pub density: f64,
    /// The rule, and the boundary of a bounded board.
    pub rules: Rules,
    /// The size of a bounded board, with the soup in its middle. `None` is the open plane.
    pub board: Option<(usize, usize)>,
    /// The generations in which a soup has to be seen to settle, which is a little after it has.
    /// `None` is the default of [`identify`](crate::identify).
    pub limit: Option<u64>,
    /// The most threads to run soups on. It never uses more than one for each core.
    pub threads: usize,
}

impl CensusOptions {
    /// Half-full soups of this size, under Conway's rule on the plane, on every core.
    pub fn new(width: usize, height: usize) -> Self {
        Self {
            soup: (width, height),
            density: 0.5,
            rules: Rules::CONWAY,
            board: None,
            limit: None,
            threads: usize::MAX,
        }
    }
}

/// What a [`census`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// How many soups it covers, from the first seed on. They are all, unless it was stopped.
    pub soups: u64,
    /// The commonest first, and equals in the order of their codes.
    pub counts: Vec<Count>,
}

/// How often one kind of object was found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// As [`Object::apgcode`]. `unsettled` counts the soups that did not settle, whose objects are not counted.
    pub apgcode: String,
    /// As [`Object::name`].
    pub name: Option<&'static str>,
    /// How many there were in all.
    pub count: u64,
    /// The first soup that left one.
    pub first_seed: u64,
}

/// A [`census`] that failed. It prints as its cause, and `?` turns it into that.
#[derive(Debug)]
#[non_exhaustive]
pub struct Unfinished {
    /// What went wrong.
    pub cause: Error,
    /// The counts of every soup before the one that failed.
    pub so_far: Census,
}

impl fmt::Display for Unfinished {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cause.fmt(f)
    }
}

impl std::error::Error for Unfinished {}

impl From<Unfinished> for Error {
    fn from(unfinished: Unfinished) -> Self {
        unfinished.cause
    }
}

/// For each object, or for no object if a soup did not settle: the count and the first seed.
type Tally = HashMap<Option<Object>, (u64, u64)>;

/// Runs `count` soups, with seeds from `first_seed` on, and counts the objects that they leave.
///
/// `go_on` is called on this thread with the number of soups done, and stops the census by returning
/// `false`. Memory follows the kinds of object, and not the number of soups.
///
/// ```
/// use life_census::{CensusOptions, census};
///
/// let found = census(&CensusOptions::new(16, 16), 1, 1000, |_| true)?;
/// assert_eq!(found.counts[0].name, Some("block"));
/// # Ok::<(), life_core::Error>(())
/// ```
///
/// # Errors
///
/// The cause is [`InvalidBoard`](ErrorKind::InvalidBoard) for a density that is not from 0 to 1, a soup that
/// does not fit on its board, or seeds that pass the last. Otherwise as [`identify`](crate::identify), and
/// [`Backend`](ErrorKind::Backend) if no thread can be started.
pub fn census(
    options: &CensusOptions,
    first_seed: u64,
    count: u64,
    go_on: impl FnMut(u64) -> bool,
) -> Result<Census, Unfinished> {
    let (mut total, mut soups) = (Tally::default(), 0);
    let counted = Work::new(options, first_seed, count)
        .and_then(|work| work.share_out(&mut total, &mut soups, go_on));

    let row = |(object, (count, first_seed)): (Option<Object>, _)| Count {
        apgcode: object
            .as_ref()
            .map_or("unsettled", Object::apgcode)
            .to_owned(),
        name: object.and_then(|object| object.name()),
        count,
        first_seed,
    };
    let mut counts: Vec<Count> = total.into_iter().map(row).collect();
    counts.sort_by_cached_key(|row| (Reverse(row.count), row.apgcode.clone()));
    let so_far = Census { soups, counts };
    match counted {
        Ok(()) => Ok(so_far),
        Err(cause) => Err(Unfinished { cause, so_far }),
    }
}

/// Adds the counts of later seeds.
fn add(total: &mut Tally, later: impl IntoIterator<Item = (Option<Object>, (u64, u64))>) {
    for (object, (count, seed)) in later {
        total.entry(object).or_insert((0, seed)).0 += count;
    }
}

/// What the threads share.
struct Work {
    options: CensusOptions,
    board: Board,
    first_seed: u64,
    count: u64,
    runs_taken: AtomicU64,
    is_over: AtomicBool,
}

/// What a thread found in a run of seeds, up to the first soup that failed.
struct Run {
    first_seed: u64,
    soups: u64,
    tally: Tally,
    result: Result<(), Error>,
}

impl Work {
    fn new(options: &CensusOptions, first_seed: u64, count: u64) -> Result<Self, Error> {
        let invalid = |why: String| Err(Error::new(ErrorKind::InvalidBoard, why));
        let (width, height) = options.soup;
        let (across, down) = options.board.unwrap_or((LONGEST_SIDE, LONGEST_SIDE));
        if width > across || height > down {
            return invalid(format!(
                "a {width} x {height} soup does not fit on a {across} x {down} board"
            ));
        } else if first_seed.checked_add(count.saturating_sub(1)).is_none() {
            return invalid(format!(
                "{count} soups from seed {first_seed} would pass the last seed, {}",
                u64::MAX
            ));
        }
        Grid::soup_with_density(0, 0, 0, options.density)?;
        let space = options.board.map_or(Space::Plane, |_| Space::Bounded);
        Ok(Self {
            options: *options,
            board: Board::new((across, down), options.rules, space)?,
            first_seed,
            count,
            runs_taken: AtomicU64::new(0),
            is_over: AtomicBool::new(false),
        })
    }

    /// Runs the soups on threads, and keeps the `total` of the first so many `soups`.
    fn share_out(
        &self,
        total: &mut Tally,
        soups: &mut u64,
        mut go_on: impl FnMut(u64) -> bool,
    ) -> Result<(), Error> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let (sender, receiver) = mpsc::channel::<Run>();
        let mut collect = || {
            let mut waiting = BTreeMap::new();
            while *soups < self.count && go_on(*soups) {
                match receiver.recv_timeout(ASK_EVERY) {
                    Ok(run) => drop(waiting.insert(run.first_seed, run)),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => break,
                }
                while let Some(run) = waiting.remove(&self.first_seed.wrapping_add(*soups)) {
                    add(total, run.tally);
                    *soups += run.soups;
                    run.result?;
                }
            }
            Ok(())
        };
        thread::scope(|scope| {
            let start = |sender: mpsc::Sender<_>| {
                thread::Builder::new().spawn_scoped(scope, move || self.take_runs(&sender))
            };
            // One thread is needed, and any other that cannot start is done without.
            (1..self.options.threads.min(cores)).for_each(|_| drop(start(sender.clone())));
            let result = start(sender)
                .map_err(Error::backend)
                .and_then(|_| collect());
            self.is_over.store(true, Relaxed);
            result
        })
    }

    fn take_runs(&self, results: &mpsc::Sender<Run>) {
        let (width, height) = self.options.board.unwrap_or(self.options.soup);
        let length = (RUN_CELLS / width.saturating_mul(height).max(1)).clamp(1, MOST_RUN) as u64;
        let mut catalogue = Catalogue::new(self.board);
        loop {
            let skipped = self.runs_taken.fetch_add(1, Relaxed).saturating_mul(length);
            if skipped >= self.count {
                return;
            }
            let first_seed = self.first_seed + skipped;
            let (mut soups, mut tally) = (0, Tally::default());
            let result = (0..length.min(self.count - skipped)).try_for_each(|nth| {
                let seed = first_seed + nth;
                let left = match self.options.board {
                    None => self.run_soup(seed, Some(Tiles::marks_over), &mut catalogue),
                    Some(_) => self.run_soup::<Sparse>(seed, None, &mut catalogue),
                };
                let left =
                    left.map_err(|why| Error::new(why.kind(), format!("seed {seed}: {why}")))?;
                add(
                    &mut tally,
                    left.into_iter().map(|object| (object, (1, seed))),
                );
                soups += 1;
                Ok(())
            });
            let run = Run {
                first_seed,
                soups,
                tally,
                result,
            };
            // A soup that was stopped would pass for one that did not settle.
            if self.is_over.load(Relaxed) || results.send(run).is_err() {
                return;
            }
        }
    }

    /// The objects that a soup leaves, or one `None` if it does not settle.
    fn run_soup<E: Engine + Clone>(
        &self,
        seed: u64,
        marks_over: Option<MarksOver<E>>,
        catalogue: &mut Catalogue,
    ) -> Result<Vec<Option<Object>>, Error> {
        let CensusOptions {
            soup: (width, height),
            density,
            rules,
            board,
            limit,
            ..
        } = self.options;
        let (across, down) = board.unwrap_or((LONGEST_SIDE, LONGEST_SIDE));
        let mut life = E::empty(across, down, rules)?;
        let soup = Grid::soup_with_density(width, height, seed, density)?;
        let (left, top) = (across / 2 - width / 2, down / 2 - height / 2);
        (soup.live_cells()).for_each(|(x, y)| life.set(left + x, top + y, true));

        let mut go_on = |_| !self.is_over.load(Relaxed);
        let mut search = Search::new(&mut life, self.board, STRIDE, None, &mut go_on);
        search.marks_over = marks_over;
        let mut objects = Vec::new();
        match search.find_ash(limit) {
            Ok(ash) => catalogue.visit(ash, |object| objects.push(Some(object.clone())))?,
            Err(Halt::GaveUp) => objects.push(None),
            Err(Halt::Failed(error)) => return Err(error),
        }
        Ok(objects)
    }
}
