//! How many generations to run between two reports.

use core::time::Duration;

/// A piece that is quicker than this may double without anyone noticing.
const UNNOTICED: Duration = Duration::from_millis(50);

/// The largest power of two that a `u64` holds.
const LARGEST: u64 = 1 << 63;

/// Sizes the pieces of a long run, as powers of two, from how long the last two took.
pub(super) struct Pace {
    size: u64,
    previous: (u64, Duration),
}

impl Pace {
    pub(super) fn new() -> Self {
        Self {
            size: 1,
            previous: (1, Duration::ZERO),
        }
    }

    pub(super) fn size(&self) -> u64 {
        self.size
    }

    /// Learns that a piece of the present size took this long.
    ///
    /// A slow piece is halved only if that saves time. An engine that jumps takes about as long
    /// whatever the size, so small pieces would cost it dearly and bring the reports no closer.
    pub(super) fn record(&mut self, took: Duration) {
        let latest = (self.size, took);
        let (smaller, larger) = (self.previous.min(latest), self.previous.max(latest));
        let size_costs_time = larger.1.saturating_sub(smaller.1) >= smaller.1 / 2;
        self.previous = latest;
        self.size = if took >= UNNOTICED && size_costs_time {
            self.size.div_ceil(2)
        } else {
            self.size.saturating_mul(2).min(LARGEST)
        };
    }
}
