//! Noticing that a board has settled while it runs, and finding its period.
//!
//! 1. Each board that is seen is compared with two earlier ones. One is renewed at intervals that
//!    double, which is Brent's cycle detection and finds any period in the end. The other is renewed
//!    often, so that a short period is noticed soon however long the run has been.
//! 2. A match shows that the board is on its cycle, and that the period divides the distance between
//!    the two. For each prime factor of that distance, the board is then run for the distance
//!    divided by it. If it comes back, the factor is dropped. What remains is the period.

use life_core::{Error, Generation};

use crate::Snapshot;
use crate::brent::{Brent, Mark};

/// How many boards are compared with the recent one before it is renewed.
const RECENT: u64 = 64;

/// Finds the exact period of a board that you are running yourself, as an app does between frames.
///
/// To have a board run until it repeats, use [`settle`](life_core::settle) instead, which also
/// tells in which generation the cycle began.
///
/// Show it the board after each piece of the run. The pieces may have any length, but must not pass
/// the [`next_stop`](Self::next_stop). It cannot notice an edit, so after one start a new search.
/// It keeps up to two [`Snapshot`]s, and if there is no memory for one, the search takes longer.
///
/// ```
/// use life_engines::{AnyEngine, Generation, PeriodSearch, Rules};
///
/// let mut life = AnyEngine::from_grid("auto", &"...\nOOO\n...".parse()?, Rules::CONWAY)?;
/// let mut search = PeriodSearch::new();
/// while search.period().is_none() {
///     let until_stop = search.next_stop().map_or(u64::MAX, |stop| stop - life.generation());
///     life.advance(until_stop.min(60));
///     search.observe(&life, life.generation())?;
/// }
/// assert_eq!(search.period(), Some(2));
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct PeriodSearch {
    /// The generation of the last board that was seen.
    last: Option<u64>,
    state: State,
}

#[derive(Clone, Debug)]
enum State {
    /// No board has repeated yet. The second part is the recent board.
    Watching(Brent, Option<Mark>),
    Dividing(Trial),
    Found(u64),
}

impl Default for State {
    fn default() -> Self {
        Self::Watching(Brent::default(), None)
    }
}

/// The period divides `multiple`. It also divides `multiple / prime` if the board is the same as
/// `start` in generation `stop`, which is `None` if that is past the last generation.
#[derive(Clone, Debug)]
struct Trial {
    multiple: u64,
    prime: u64,
    start: Snapshot,
    stop: Option<u64>,
}

impl PeriodSearch {
    /// A search that has seen no board.
    pub fn new() -> Self {
        Self::default()
    }

    /// The period, once it is known: 1 if the board is still or empty.
    pub fn period(&self) -> Option<u64> {
        match self.state {
            State::Found(period) => Some(period),
            _ => None,
        }
    }

    /// Whether the board has been seen to repeat, which is known a little before the exact period.
    pub fn has_repeated(&self) -> bool {
        matches!(self.state, State::Dividing(_) | State::Found(_))
    }

    /// A generation ahead that the search has to see. There is one only for a short while, between
    /// the first repeat and the exact period. A run that passes it gets another, further on.
    pub fn next_stop(&self) -> Option<u64> {
        match &self.state {
            State::Dividing(trial) => trial.stop,
            _ => None,
        }
    }

    /// Looks at the board, which is now in this generation. If that is the last one seen, nothing
    /// happens, and if it is an earlier one the search starts again.
    ///
    /// After a repeat it factorises the distance between the two boards, which can take seconds if
    /// that is as much as 10¹⁸ generations.
    ///
    /// # Errors
    ///
    /// Any from [`Generation::status`].
    pub fn observe<G>(&mut self, life: &G, generation: u64) -> Result<(), Error>
    where
        G: Generation + ?Sized,
    {
        self.compare(life, generation);
        life.status()
    }

    fn compare<G: Generation + ?Sized>(&mut self, life: &G, generation: u64) {
        match self.last.replace(generation) {
            Some(last) if generation == last => return,
            Some(last) if generation < last => self.state = State::default(),
            _ => {}
        }
        let (multiple, least) = match &mut self.state {
            State::Watching(brent, recent) => {
                let found = recent
                    .as_mut()
                    .and_then(|mark| mark.compare(life, generation));
                let found = found.or_else(|| brent.observe(life, generation, Mark::copied));
                let Some(distance) = found else {
                    // At a power of two, Brent's method has just kept a copy of this board.
                    if brent.seen().is_multiple_of(RECENT) && !brent.seen().is_power_of_two() {
                        *recent = Some(Mark::copied(life, generation));
                    }
                    return;
                };
                (distance, 2)
            }
            State::Dividing(trial) if trial.stop.is_some_and(|stop| generation >= stop) => {
                let is_at_stop = trial.stop == Some(generation);
                match is_at_stop.then(|| trial.start.try_matches(life)) {
                    Some(Ok(true)) => (trial.multiple / trial.prime, trial.prime),
                    Some(Ok(false)) => (trial.multiple, trial.prime + 1),
                    // The stop was passed or the comparison failed, so the same trial starts again.
                    _ => (trial.multiple, trial.prime),
                }
            }
            _ => return,
        };
        self.state = match prime_factors(multiple).find(|&prime| prime >= least) {
            None => State::Found(multiple),
            Some(prime) => Snapshot::of(life).map_or(State::default(), |start| {
                let stop = generation.checked_add(multiple / prime);
                State::Dividing(Trial {
                    multiple,
                    prime,
                    start,
                    stop,
                })
            }),
        };
    }
}

/// In rising order, with repeats.
fn prime_factors(mut number: u64) -> impl Iterator<Item = u64> {
    let mut least = 2;
    std::iter::from_fn(move || {
        (number > 1).then(|| {
            let small = (least..=number.isqrt()).find(|&factor| number.is_multiple_of(factor));
            least = small.unwrap_or(number);
            number /= least;
            least
        })
    })
}
