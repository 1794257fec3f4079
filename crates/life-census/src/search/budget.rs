//! How much a search may spend: when it gives up, and how often it tries a proof.

/// With no limit given, a search ends after this many generations.
const MOST_GENERATIONS: u64 = 1 << 17;
/// On the plane it also ends if the population passes twice its first value by this much, or if the
/// populations of all generations add up to this much, or those of one period to this much.
const MOST_GROWTH: u64 = 1 << 15;
const MOST_STEPPED: u64 = 1 << 32;
const MOST_LISTED_AT_ONCE: u64 = 1 << 28;

/// Listing a cell for a proof takes about as long as stepping this many. Once so many have been listed in
/// vain, proofs are tried only often enough to take about half of the time.
const LISTING_COST: u64 = 64;
const FREE_LISTING: u64 = 1 << 23;

pub(super) struct Budget {
    /// The generation in which the search ends at the latest.
    pub(super) last: u64,
    /// Whether the limits on cells apply, as they do on the plane if no last generation was given.
    limits_cells: bool,
    first_population: u64,
    generation: u64,
    /// The live cells of all generations so far, and of those that were listed for a proof.
    stepped: u64,
    listed: u64,
}

impl Budget {
    pub(super) fn new(last: Option<u64>, is_plane: bool, first_population: u64) -> Self {
        Self {
            last: last.unwrap_or(MOST_GENERATIONS),
            limits_cells: last.is_none() && is_plane,
            first_population,
            generation: 0,
            stepped: 0,
            listed: 0,
        }
    }

    /// Counts the steps up to this generation, and returns whether the search may go on.
    pub(super) fn pay_for_steps(&mut self, generation: u64, population: u64) -> bool {
        let cells = population.saturating_mul(generation - self.generation);
        (self.generation, self.stepped) = (generation, self.stepped.saturating_add(cells));
        let has_outgrown = population.saturating_sub(MOST_GROWTH) / 2 > self.first_population;
        let is_too_much = self.limits_cells && (has_outgrown || self.stepped > MOST_STEPPED);
        generation < self.last && !is_too_much
    }

    pub(super) fn has_time_for_proof(&self) -> bool {
        self.listed <= FREE_LISTING + self.stepped / LISTING_COST
    }

    /// Counts a proof that is about to be tried, and returns whether the search may go on.
    pub(super) fn pay_for_proof(&mut self, period: u64, population: u64) -> bool {
        let cells = population.saturating_mul(period);
        self.listed = self.listed.saturating_add(cells);
        !self.limits_cells || cells <= MOST_LISTED_AT_ONCE
    }
}
