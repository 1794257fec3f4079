//! Guessing a board's period from its population.

use foldhash::HashMap;

use crate::board::least_common_multiple;

/// The population has to repeat for this many generations before a guess is made.
const QUIET: u64 = 32;

pub(crate) struct Guess {
    pub(crate) period: u64,
    /// Whether the same populations have led to a guess before.
    pub(crate) is_retry: bool,
}

pub(crate) struct Guesser {
    /// The generations from one sample to the next.
    stride: u64,
    /// The first of the samples that are evenly spaced, and how many of those there are at the next look.
    first: usize,
    next_look: usize,
    /// How many guesses each cycle of populations has led to, by its length and its least value.
    tries: HashMap<(usize, u64), u64>,
    last_cycle: (usize, u64),
    /// A period in which every spaceship goes round the torus. It is guessed once the population has
    /// repeated for that long.
    pub(crate) round_trip: Option<u64>,
}

impl Guesser {
    pub(crate) fn new(stride: u64) -> Self {
        Self {
            stride,
            first: 0,
            next_look: 0,
            tries: HashMap::default(),
            last_cycle: (0, 0),
            round_trip: None,
        }
    }

    /// Ignores the samples before the `first`, because generations were skipped after them.
    pub(crate) fn start_again(&mut self, first: usize) {
        (self.first, self.next_look) = (first, 0);
    }

    /// A period worth trying, if it is time for a try. Each sample is a generation and its population.
    pub(crate) fn guess(&mut self, samples: &[(u64, u64)]) -> Option<Guess> {
        let samples = &samples[self.first..];
        let least = (QUIET / self.stride) as usize;
        // Most boards end with a constant population, so that is looked for at once.
        let is_as_last = |sample: &&(u64, u64)| sample.1 == samples[samples.len() - 1].1;
        let constant = samples.iter().rev().take(least + 2).take_while(is_as_last);
        let (period, repeats) = if constant.count() == least + 1 {
            (1, least)
        } else if samples.len() >= self.next_look {
            self.next_look = samples.len() + samples.len() / 8 + least;
            longest_repeat(samples, least)?
        } else {
            return None;
        };

        let lowest = samples
            .iter()
            .rev()
            .take(period)
            .map(|sample| sample.1)
            .min()?;
        if std::mem::replace(&mut self.last_cycle, (period, lowest)) != (period, lowest) {
            self.round_trip = None;
        }
        if self.round_trip.is_some() {
            let period = (self.round_trip).take_if(|trip| repeats as u64 * self.stride >= *trip)?;
            return Some(Guess {
                period,
                is_retry: false,
            });
        }
        // The shapes may take longer to recur than their population does: most often two or four times
        // as long, because a turned shape has as many cells. In the end every multiple is tried.
        let tries = self.tries.entry(self.last_cycle).or_default();
        *tries += 1;
        Some(Guess {
            period: least_common_multiple(period as u64, 4) * *tries,
            is_retry: *tries > 1,
        })
    }
}

/// The distance at which the most of the latest populations equal earlier ones, and how many do. They
/// have to be at least `least`, and a whole period.
///
/// This is the Z algorithm, run from the last sample backwards.
fn longest_repeat(samples: &[(u64, u64)], least: usize) -> Option<(usize, usize)> {
    let back = |nth: usize| samples[samples.len() - 1 - nth].1;
    let mut repeats = vec![0; samples.len()];
    // Of the repeats so far, the one that reaches furthest back.
    let mut known = 0..0;
    let mut best = None;
    for distance in 1..samples.len() {
        let mut count = 0;
        if distance < known.end {
            count = usize::min(repeats[distance - known.start], known.end - distance);
        }
        while distance + count < samples.len() && back(count) == back(distance + count) {
            count += 1;
        }
        repeats[distance] = count;
        if distance + count > known.end {
            known = distance..distance + count;
        }
        if count >= distance.max(least) && best.is_none_or(|(_, most)| count > most) {
            best = Some((distance, count));
        }
    }
    best
}
