//! Guessing a board's period from its population.

use crate::board::least_common_multiple;

/// The population has to repeat for this many generations before a guess is made.
const QUIET: u64 = 32;

pub(crate) struct Guesser {
    /// The generations from one sample to the next.
    stride: u64,
    /// The first of the samples that are evenly spaced, and how many of those there are at the next look.
    first: usize,
    next_look: usize,
    /// The period and the least value of the populations that led to the last guess, and how many
    /// guesses they have led to.
    cycle: (usize, u64),
    tries: u64,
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
            cycle: (0, 0),
            tries: 0,
            round_trip: None,
        }
    }

    /// Ignores the samples before the `first`, because generations were skipped after them.
    pub(crate) fn start_again(&mut self, first: usize) {
        (self.first, self.next_look) = (first, 0);
    }

    /// Whether the last guess came from the same populations as the one before it.
    pub(crate) fn is_retry(&self) -> bool {
        self.tries > 1
    }

    /// A period worth trying, if it is time for a try. Each sample is a generation and its population.
    pub(crate) fn guess(&mut self, samples: &[(u64, u64)]) -> Option<u64> {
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
        if self.cycle != (period, lowest) {
            (self.cycle, self.tries, self.round_trip) = ((period, lowest), 0, None);
        }
        if self.round_trip.is_some() {
            return (self.round_trip).take_if(|trip| repeats as u64 * self.stride >= *trip);
        }
        // The shapes may take longer to recur than their population does: most often two or four times
        // as long, because a turned shape has as many cells. In the end every multiple is tried.
        self.tries += 1;
        Some(least_common_multiple(period as u64, 4) * self.tries)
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
