//! Noticing that a board has settled while it runs, and finding its period.
//!
//! `life_core::settle` runs a board itself, in one call. Here the caller runs it, in pieces of any
//! length, and the board is seen only between them.
//!
//! 1. Each board that is seen is compared with two earlier ones. One is renewed at intervals that
//!    double, which is Brent's cycle detection and finds any period in the end. The other is renewed
//!    often, so that a short period is noticed soon however long the run has been.
//! 2. A match shows that the board is on its cycle, and that the period divides the distance between
//!    the two. For each prime factor of that distance, the board is then run for the distance
//!    divided by it. If it comes back, the factor is dropped. What remains is the period.

use life_engines::{AnyEngine, Snapshot};

/// How many boards are compared with the recent one before it is renewed.
const RECENT: u64 = 64;

/// A search that holds until the next edit.
pub(crate) enum PeriodSearch {
    Watching {
        seen: u64,
        old: Option<Mark>,
        recent: Option<Mark>,
    },
    /// The period divides `multiple`, and `multiple / prime` is being tried from `start`.
    Dividing {
        multiple: u64,
        prime: u64,
        start: Mark,
    },
    Found(u64),
}

/// An earlier board.
pub(crate) struct Mark {
    generation: u64,
    cells: Snapshot,
}

impl Mark {
    /// Without the memory for a copy, the board simply runs on.
    fn of(life: &AnyEngine) -> Option<Self> {
        let (generation, cells) = (life.generation(), Snapshot::of(life).ok()?);
        Some(Self { generation, cells })
    }
}

impl PeriodSearch {
    pub(crate) const NEW: Self = Self::Watching {
        seen: 0,
        old: None,
        recent: None,
    };

    pub(crate) fn period(&self) -> Option<u64> {
        match self {
            Self::Found(period) => Some(*period),
            _ => None,
        }
    }

    /// A generation that the run must stop at, to be seen.
    pub(crate) fn next_stop(&self) -> Option<u64> {
        match self {
            Self::Dividing {
                multiple,
                prime,
                start,
            } => Some(start.generation + multiple / prime),
            _ => None,
        }
    }

    /// Looks at the board, which has advanced since the last look.
    pub(crate) fn see(&mut self, life: &AnyEngine) {
        let is_at_stop = self.next_stop() == Some(life.generation());
        match self {
            Self::Watching { seen, old, recent } => {
                let mut marks = recent.iter().chain(old.iter());
                if let Some(mark) = marks.find(|mark| mark.cells.matches(life)) {
                    *self = Self::divide(life.generation() - mark.generation, 2, life);
                    return;
                }
                *seen += 1;
                if seen.is_power_of_two() {
                    *old = Mark::of(life);
                } else if *seen % RECENT == 0 {
                    *recent = Mark::of(life);
                }
            }
            Self::Dividing {
                multiple,
                prime,
                start,
            } if is_at_stop => {
                *self = match start.cells.matches(life) {
                    true => Self::divide(*multiple / *prime, *prime, life),
                    false => Self::divide(*multiple, *prime + 1, life),
                };
            }
            _ => {}
        }
    }

    /// Goes on to the first prime factor of `multiple` that is at least `least`.
    fn divide(multiple: u64, least: u64, life: &AnyEngine) -> Self {
        let Some(prime) = prime_factors(multiple).find(|&prime| prime >= least) else {
            return Self::Found(multiple);
        };
        Mark::of(life).map_or(Self::NEW, |start| Self::Dividing {
            multiple,
            prime,
            start,
        })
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
