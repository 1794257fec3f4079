//! Random boards from seeds, and the search through any number of them.

use std::ops::{Bound, ControlFlow, RangeBounds};

use life_core::{Error, ErrorKind, Grid, Outcome, Rules};
use life_kernel::dispatch_logic;

use crate::group::Plan;
use crate::lanes::LANES;
use crate::packed::Packed;
use crate::settle::{Search, Source};
use crate::try_vec;

/// How many results a search can hold back while it waits for an earlier board, for each thread.
/// One thread gets as many as four.
const WAITING_PER_THREAD: u64 = 1 << 16;

/// A kind of random board, of which each seed gives one.
///
/// The cells are those of [`Grid::soup_with_density`], on every platform and in every release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Soups {
    soup: (usize, usize),
    board: (usize, usize),
    /// The density, times 2³².
    fraction: u64,
}

/// How one soup ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SoupOutcome {
    /// Which soup it is.
    pub seed: u64,
    /// `Settled` or `Unsettled`, as [`life_core::settle`] gives it.
    pub outcome: Outcome,
    /// The number of live cells in the first generation that recurs, or else at the limit.
    pub population: u64,
}

impl Soups {
    /// Soups that fill their board, with half the cells alive.
    pub fn new(width: usize, height: usize) -> Self {
        Self {
            soup: (width, height),
            board: (width, height),
            fraction: 1 << 31,
        }
    }

    /// The same, with each cell alive with probability `density`.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::InvalidBoard`] unless the density is from 0 to 1.
    pub fn with_density(self, density: f64) -> Result<Self, Error> {
        Grid::soup_with_density(0, 0, 0, density)?;
        let fraction = (density * (1_u64 << 32) as f64 + 0.5) as u64;
        Ok(Self { fraction, ..self })
    }

    /// The same soups, in the middle of a board that is otherwise dead. A soup's left column is
    /// the board's width over 2, less its own width over 2, each rounded down. Likewise its top row.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::InvalidBoard`] if the board is narrower or lower than the soups.
    pub fn on_board(self, width: usize, height: usize) -> Result<Self, Error> {
        let (soup_width, soup_height) = self.soup;
        if width < soup_width || height < soup_height {
            return Err(Error::new(
                ErrorKind::InvalidBoard,
                format_args!(
                    "a {soup_width} x {soup_height} soup does not fit on a {width} x {height} board"
                ),
            ));
        }
        Ok(Self {
            board: (width, height),
            ..self
        })
    }

    /// Settles the soup of each of `seeds`, as [`life_core::settle`] would with this `limit`.
    ///
    /// `report` is given the outcomes in order of seed, some at a time. It is called on this thread
    /// every few milliseconds, with an empty slice if there is no news, and the search ends when it
    /// breaks. Memory does not grow with the number of seeds.
    ///
    /// The search goes on past a long life, until 2¹⁸ or more later outcomes are waiting for it.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// use life_batch::Soups;
    /// use life_core::Rules;
    ///
    /// let mut extinct = 0;
    /// Soups::new(8, 8).settle(0..10_000, Rules::CONWAY, u64::MAX, |soups| {
    ///     extinct += soups.iter().filter(|soup| soup.population == 0).count();
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert!(extinct > 1000);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`ErrorKind::TooLarge`] if memory runs out.
    pub fn settle(
        self,
        seeds: impl RangeBounds<u64>,
        rules: Rules,
        limit: u64,
        mut report: impl FnMut(&[SoupOutcome]) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let (first_seed, count) = first_and_count(seeds);
        if count == 0 {
            return Ok(());
        }
        // A group runs until its longest life ends, so it takes more boards to make one worth while.
        let plan = self.plan(count.div_ceil(4), rules)?;
        let source = Source::Soups(self, first_seed);
        let mut search = Search::new(plan, source, count, limit)?;

        // Board `i` waits at index `i % length` of a ring, until all before it are finished.
        let length = count.min(WAITING_PER_THREAD * search.threads().max(4) as u64);
        let length = length.next_power_of_two();
        let missing = SoupOutcome {
            seed: 0,
            outcome: Outcome::Stopped { at: 0 },
            population: 0,
        };
        let mut ring = try_vec(length as usize, |_| Ok(missing))?;
        let mut reported = 0;
        while reported < count {
            search = search.work(reported.saturating_add(length), |board| {
                ring[(board.index & (length - 1)) as usize] = SoupOutcome {
                    seed: first_seed + board.index,
                    outcome: board.outcome,
                    population: board.population,
                };
            })?;
            loop {
                let rest = &mut ring[(reported % length) as usize..];
                let ready = rest
                    .iter()
                    .take_while(|soup| soup.outcome != missing.outcome)
                    .count();
                if report(&rest[..ready]).is_break() {
                    return Ok(());
                }
                rest[..ready].fill(missing);
                reported += ready as u64;
                // More may be ready at the start of the ring.
                if ready < rest.len() || reported == count {
                    break;
                }
            }
        }
        Ok(())
    }

    pub(crate) fn plan(&self, count: u64, rules: Rules) -> Result<Plan, Error> {
        Plan::new(self.board.0, self.board.1, count, rules)
    }

    /// Fills every lane of `boards`, with the soups of consecutive seeds.
    pub(crate) fn fill(&self, plan: &Plan, first_seed: u64, boards: &mut Packed) {
        boards.clear();
        match plan.lanes {
            1 => self.add::<1>(first_seed, boards),
            _ => dispatch_logic!(plan.tuning.level, _ => self.add::<LANES>(first_seed, boards)),
        }
    }

    /// Follows [`Grid::soup_with_density`] for `N` seeds at once, in loops that the compiler turns
    /// into SIMD. SplitMix64 adds a constant to its state for each output, so the generators need
    /// only one state among them.
    #[inline(always)]
    fn add<const N: usize>(&self, first_seed: u64, boards: &mut Packed) {
        let ((width, height), (board_width, board_height)) = (self.soup, self.board);
        let (left, top) = (board_width / 2 - width / 2, board_height / 2 - height / 2);
        let mut state = first_seed;
        for y in (0..height).take_while(|_| width > 0) {
            for x in (0..width).step_by(64) {
                let in_soup = u64::MAX >> 64_usize.saturating_sub(width - x);
                let mut words = [if self.fraction >> 32 == 1 { in_soup } else { 0 }; N];
                for digit in self.fraction.trailing_zeros()..32 {
                    state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
                    let is_one = self.fraction >> digit & 1 == 1;
                    for (lane, word) in words.iter_mut().enumerate() {
                        let output = mix(state.wrapping_add(lane as u64)) & in_soup;
                        *word = if is_one {
                            *word | output
                        } else {
                            *word & output
                        };
                    }
                }
                boards.add_cells(0, (top + y) * board_width + left + x, &words);
            }
        }
    }
}

/// SplitMix64's output for a state.
#[inline(always)]
fn mix(state: u64) -> u64 {
    let z = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

/// The count saturates, which matters only to a search of all 2⁶⁴ seeds.
pub(crate) fn first_and_count(seeds: impl RangeBounds<u64>) -> (u64, u64) {
    let start = match seeds.start_bound() {
        Bound::Included(&seed) => u128::from(seed),
        Bound::Excluded(&seed) => u128::from(seed) + 1,
        Bound::Unbounded => 0,
    };
    let end = match seeds.end_bound() {
        Bound::Included(&seed) => u128::from(seed) + 1,
        Bound::Excluded(&seed) => u128::from(seed),
        Bound::Unbounded => 1 << 64,
    };
    let count = end.saturating_sub(start).try_into().unwrap_or(u64::MAX);
    (start as u64, count)
}
