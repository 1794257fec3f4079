//! The tuned engine: the tiles of `life-kernel`'s dense board, shared among threads.

use std::time::{Duration, Instant};

use life_core::{Engine, Error, Generation, Rules};
use life_kernel::dense::{Board, Pass};
use life_kernel::{Tuning, threads};

/// A call that comes this soon after the last is part of a loop, which keeps the pool's threads
/// awake and their tiles in their caches.
const STILL_AWAKE: Duration = Duration::from_micros(50);

/// In such a loop, a call may be this many times shorter and still gain from threads.
const AWAKE_DISCOUNT: u64 = 4;

/// A dense board on several threads. It runs every rule, both boundaries and every size.
///
/// The calling thread steps the board, helped by the idle threads of its rayon pool: the global
/// one, unless it is called inside `ThreadPool::install`. It never waits for a busy pool and never
/// runs the pool's other tasks, so it may be called under a lock. Where threads cannot be started,
/// and in a child of `fork`, the calling thread does all the work.
///
/// The board is cut to suit the pool in which it is made, and gives the same answers in any other.
///
/// ```
/// use life_parallel::{Engine, Generation, Grid, Parallel, Rules};
///
/// let soup = Grid::soup(1000, 1000, 1)?;
/// let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build()?;
/// let mut life = pool.install(|| Parallel::from_grid(&soup, Rules::CONWAY))?;
/// pool.install(|| life.advance(200));
/// assert_eq!(life.population(), 72_058);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Threads meet once in several generations of [`advance`](Generation::advance), so it scales
/// better than a loop of [`next_gen`](Generation::next_gen). Such a loop uses threads from about
/// 4096 x 4096 cells, and a step on its own from about 8192 x 8192.
#[derive(Clone, Debug)]
pub struct Parallel {
    board: Board,
    /// The fewest generations in a call that gain more from the pool than it costs to wake.
    worth_threads: u64,
    /// When the last call ended, of those long enough for threads in a loop.
    last_call: Option<Instant>,
    has_used_threads: bool,
}

impl Engine for Parallel {
    fn empty(width: usize, height: usize, rules: Rules) -> Result<Self, Error> {
        let cells = (width as u64).saturating_mul(height as u64).max(1);
        Ok(Self {
            board: Board::new(
                width,
                height,
                rules,
                threads::for_dense_board(width, height),
            )?,
            worth_threads: Tuning::current().call_work.div_ceil(cells),
            last_call: None,
            has_used_threads: false,
        })
    }
}

impl Generation for Parallel {
    life_core::forward_generation!(reads, edits: self => self.board);

    fn next_gen(&mut self) {
        self.advance(1);
    }

    fn advance(&mut self, generations: u64) {
        if !self.may_share(generations) {
            return self.board.advance(generations);
        }
        let in_a_loop = self
            .last_call
            .is_some_and(|end| end.elapsed() < STILL_AWAKE);
        let threads = self.threads(generations, in_a_loop);
        self.board.advance_with(generations, |pass, tiles| {
            threads::share(threads, pass, tiles, Pass::run)
        });
        self.last_call = Some(Instant::now());
        self.has_used_threads |= threads > 1;
    }
}

impl Parallel {
    /// Whether any step so far was offered to the pool. Until one is, this engine has run the same
    /// code as `BitPacked`.
    pub fn has_used_threads(&self) -> bool {
        self.has_used_threads
    }

    /// Whether a call is long enough for threads, at least in a loop. A shorter one does not even
    /// read the clock.
    fn may_share(&self, generations: u64) -> bool {
        generations >= self.worth_threads.div_ceil(AWAKE_DISCOUNT)
            && self.board.tiles() > 1
            && threads::available() > 1
    }

    /// How many threads step the board in a call that [`may_share`](Self::may_share).
    fn threads(&self, generations: u64, in_a_loop: bool) -> usize {
        if in_a_loop || generations >= self.worth_threads {
            threads::available()
        } else {
            1
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_pool<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.unwrap().install(work)
    }

    fn square(side: usize) -> Parallel {
        Parallel::empty(side, side, Rules::CONWAY).unwrap()
    }

    #[test]
    fn only_enough_work_on_enough_threads_is_shared() {
        for (threads, side, generations, shared) in [
            (2, 4096, 1, true),
            (1, 4096, 1000, false),
            (2, 2048, 3, false),
            (2, 2048, 4, true),
            (2, 1200, 1000, true),
            (2, 1024, 1000, false),
        ] {
            let found = in_pool(threads, || square(side).may_share(generations));
            assert_eq!(found, shared, "{side}, {generations} on {threads}");
        }
    }

    #[test]
    fn a_short_call_gets_threads_only_in_a_loop() {
        in_pool(3, || {
            let life = square(4096);
            assert_eq!(life.threads(4, false), 3);
            assert_eq!(life.threads(3, false), 1);
            assert_eq!(life.threads(1, true), 3);
        });
    }
}
