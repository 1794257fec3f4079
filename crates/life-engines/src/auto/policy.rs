//! When to look at the board, and which engine should have it. Nothing here touches a board.
//!
//! Every choice compares estimated costs, in nanoseconds of a typical core. No clock is read.
//!
//! - **Dense or sparse.** A dense step costs by area, and a sparse one by the tiles that are awake.
//!   The board moves when the other is clearly cheaper, and the saving will repay the move.
//! - **Jumping.** Only trying tells whether HashLife pays, so trials have a budget. A sixteenth of
//!   all stepping goes into a *credit*, and a trial starts when that covers its *stake*. A mostly
//!   empty board may borrow its first stake. The credit then gains what stepping would have cost
//!   and loses what jumping did. Jumps double in length while it lasts.
//! - **Setbacks.** A move that fails, or is soon undone, doubles the price of making it again, so
//!   no board can keep the policy moving to and fro.
//! - **Watching.** Looks, and checks for a cycle, are spaced to take a few hundredths of the time.

#[cfg(test)]
mod tests;

use life_core::Rect;

/// The side of the squares that activity is counted in, which is that of the sparse engine's tiles.
pub(super) const TILE: usize = 64;

/// One generation of one awake tile.
const SPARSE_STEP: f64 = 90.0;
/// One unit of HashLife's count of work.
const JUMP_WORK: f64 = 550.0;
/// Copying a tile into the sparse engine.
const SPARSE_ENTRY: f64 = 3_000.0;
/// Copying a tile into HashLife and out again, and its first few jumps.
const JUMP_ENTRY: f64 = 20_000.0;
/// Copying the board into or out of the dense engine, in dense steps.
const DENSE_COPY: f64 = 20.0;
/// Sampling one tile of a dense board, and comparing one tile in the search for a cycle.
const SAMPLE: f64 = 5_000.0;
const COMPARE: f64 = 60.0;

/// The other engine is clearly cheaper at this share of the cost.
const CLEARLY: f64 = 0.8;
/// The shares of all stepping that go to watching, and to trials of HashLife.
const WATCH_SHARE: f64 = 1.0 / 32.0;
const TRIAL_SHARE: f64 = 1.0 / 16.0;
/// The most that a first trial may borrow.
const LOAN: f64 = 2e6;
/// An empty board starts dense if a step costs no more than this, as edits are cheapest there.
const SMALL_STEP: f64 = 2_000.0;
/// A board whose dense step costs more than this, some 2 GiB of cells, is vast.
const VAST_STEP: f64 = 1e8;

/// Every copied tile is awake at first. After this many generations, only the busy ones are.
const FIRST_LEG: u64 = 4;
/// The least distance between looks, and the first jump.
const SHORT_LEG: u64 = 16;
/// No trial starts for a shorter run, and a sparse board that heats up sooner is a setback.
const LONG_RUN: u64 = 1024;
/// A trial that ends sooner is a setback.
const LONG_TRIAL: u64 = 1 << 20;
/// Cycles are sought at multiples of this, which the periods of common oscillators and guns divide.
const STRIDE: u64 = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Dense,
    Sparse,
    Jump,
}

/// The engines that could run this board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Menu {
    /// How many cells the dense engine steps in a nanosecond.
    pub(super) dense_rate: f64,
    pub(super) sparse: bool,
    pub(super) jump: bool,
}

/// What a look found.
#[derive(Clone, Copy, Debug)]
pub(super) enum Reading {
    /// From an engine that steps: counts of tiles, and how many had to be sampled to estimate them.
    Tiles { awake: f64, live: f64, samples: u32 },
    /// From HashLife: its running count of work, and the live cells.
    #[cfg_attr(not(feature = "hashlife"), allow(dead_code))]
    Jumps { work: u64, population: u64 },
}

#[derive(Clone, Debug)]
pub(super) struct Policy {
    menu: Menu,
    tiles: f64,
    dense_step: f64,
    mode: Mode,
    /// Generations in this mode up to the last look, since that look, and from it to the next.
    age: u64,
    since_look: u64,
    leg: u64,
    /// What a generation costs to step, as of the last look. While jumping, what it would cost.
    step: f64,
    /// The tiles that a check for a cycle has to read.
    held: f64,
    /// Indexed by mode.
    setbacks: [u8; 3],
    credit: f64,
    loan: f64,
    trial: Trial,
}

/// What the last look at HashLife found.
#[derive(Clone, Copy, Debug, Default)]
struct Trial {
    /// The credit never passes this, so that old gains cannot hide new losses.
    ceiling: f64,
    /// What a generation cost to step when the trial began.
    first_step: f64,
    work: u64,
    /// `None` at first, and after an edit.
    population: Option<u64>,
}

/// How many tiles cover a board.
pub(super) fn tiles_in(width: usize, height: usize) -> f64 {
    width.div_ceil(TILE) as f64 * height.div_ceil(TILE) as f64
}

impl Policy {
    pub(super) fn new(width: usize, height: usize, menu: Menu) -> Self {
        // Even the smallest board takes a few nanoseconds.
        let dense_step = (width as f64 * height as f64 / menu.dense_rate).max(10.0);
        let tiles = tiles_in(width, height);
        Self {
            menu,
            tiles,
            dense_step,
            mode: Mode::Dense,
            age: 0,
            since_look: 0,
            leg: 0,
            step: dense_step,
            held: tiles,
            setbacks: [0; 3],
            credit: 0.0,
            loan: LOAN,
            trial: Trial::default(),
        }
    }

    pub(super) fn for_empty_board(&self) -> Mode {
        if self.can_probe() && self.dense_step > SMALL_STEP {
            Mode::Sparse
        } else if self.menu.jump && self.dense_step > VAST_STEP {
            Mode::Jump
        } else {
            Mode::Dense
        }
    }

    pub(super) fn for_loaded_board(&self, survey: impl FnOnce() -> Reading) -> Mode {
        match self.can_probe().then(survey) {
            Some(Reading::Tiles { awake, .. }) if self.is_cool(awake) => Mode::Sparse,
            _ => Mode::Dense,
        }
    }

    /// Where to start if there is no memory for the first choice.
    pub(super) fn second_choice(&self, first: Mode) -> Option<Mode> {
        let sparse = (self.menu.sparse && first != Mode::Sparse).then_some(Mode::Sparse);
        sparse.or(self.menu.jump.then_some(Mode::Jump))
    }

    /// Moves ahead of a paste that will heat the whole board, while there is still little to copy.
    pub(super) fn before_paste(
        &self,
        over: Rect,
        survey: impl FnOnce() -> Reading,
    ) -> Option<Mode> {
        let covered = tiles_in(over.width, over.height);
        let heats = |awake: f64| self.is_hot(awake.min(covered) / self.wariness(Mode::Dense));
        let worth_a_survey = self.mode != Mode::Dense && heats(covered);
        match worth_a_survey.then(survey) {
            Some(Reading::Tiles { awake, .. }) if heats(awake) => Some(Mode::Dense),
            _ => None,
        }
    }

    /// Whether the sparse engine could win on this board, so that sampling it is worth while.
    pub(super) fn can_probe(&self) -> bool {
        self.is_cool(1.0)
    }

    fn is_cool(&self, awake: f64) -> bool {
        self.menu.sparse && awake * SPARSE_STEP < CLEARLY * self.dense_step
    }

    fn is_hot(&self, awake: f64) -> bool {
        self.dense_step < CLEARLY * awake * SPARSE_STEP
    }

    fn wariness(&self, mode: Mode) -> f64 {
        f64::from(self.setbacks[mode as usize]).exp2()
    }

    /// How many generations may run before the next look.
    #[inline]
    pub(super) fn until_look(&self) -> u64 {
        self.leg - self.since_look
    }

    #[inline]
    pub(super) fn ran(&mut self, generations: u64) {
        self.since_look += generations;
        if self.mode == Mode::Jump {
            // A caller who asks for less than a whole jump may never ask for the rest.
            self.leg = self.since_look;
        }
    }

    /// A run that is long enough to pay for a look starts with one.
    pub(super) fn expect(&mut self, generations: u64) {
        if self.mode == Mode::Dense && generations / 4 >= self.leg.max(LONG_RUN) {
            self.leg = self.since_look;
        }
    }

    #[inline]
    pub(super) fn edited(&mut self) {
        self.trial.population = None;
        if self.mode == Mode::Sparse {
            self.leg = self.since_look + self.until_look().min(SHORT_LEG);
        }
    }

    pub(super) fn entered(&mut self, mode: Mode) {
        let soon_undone = match self.mode {
            Mode::Dense => false,
            Mode::Sparse => mode == Mode::Dense && self.age < LONG_RUN,
            Mode::Jump => self.age < LONG_TRIAL,
        };
        match soon_undone {
            true => self.set_back(self.mode),
            false => self.setbacks[self.mode as usize] = 0,
        }
        if self.mode == Mode::Jump {
            self.credit = 0.0;
        }
        (self.mode, self.age, self.since_look) = (mode, 0, 0);
        self.trial = Trial {
            ceiling: self.credit,
            first_step: self.step,
            ..Trial::default()
        };
        self.leg = match mode {
            Mode::Dense => {
                (self.step, self.held) = (self.dense_step, self.tiles);
                self.dense_leg(4)
            }
            Mode::Sparse => {
                // Unknown until the first look.
                self.step = 0.0;
                FIRST_LEG
            }
            Mode::Jump => SHORT_LEG,
        };
    }

    pub(super) fn failed_to_enter(&mut self, mode: Mode) {
        self.set_back(mode);
        self.credit = match self.mode {
            Mode::Jump => self.trial.ceiling.max(LOAN) * self.wariness(mode),
            _ => 0.0,
        };
        self.trial.ceiling = self.credit;
    }

    fn set_back(&mut self, mode: Mode) {
        let count = &mut self.setbacks[mode as usize];
        *count = count.saturating_add(1);
    }

    /// Takes in a look, sets the next, and says where the board should move.
    pub(super) fn review(&mut self, reading: Reading, remaining: u64) -> Option<Mode> {
        let generations = std::mem::take(&mut self.since_look);
        self.age = self.age.saturating_add(generations);
        match reading {
            Reading::Tiles {
                awake,
                live,
                samples,
            } => {
                self.credit += TRIAL_SHARE * self.step * generations as f64;
                (self.step, self.held, self.leg) = match self.mode {
                    Mode::Dense => (self.dense_step, self.tiles, self.dense_leg(samples)),
                    // A board that is all asleep goes any distance for nothing.
                    _ if awake == 0.0 => (0.0, live, u64::MAX),
                    _ => (awake * SPARSE_STEP, live, 2 * SHORT_LEG),
                };
                self.consider_trial(live, remaining)
                    .or_else(|| self.consider_stepping(awake, live, remaining))
            }
            Reading::Jumps { work, population } => self.review_trial(work, population, generations),
        }
    }

    /// Soups cool fast at first and then slowly, so looks thin out with age.
    fn dense_leg(&self, samples: u32) -> u64 {
        let affordable = (f64::from(samples) * SAMPLE / WATCH_SHARE / self.dense_step) as u64;
        let leg = affordable.max((self.age / 8).min(LONG_RUN));
        // The dense engine does this many generations in one pass over memory.
        leg.max(if self.can_probe() { 1 } else { LONG_RUN })
            .next_multiple_of(SHORT_LEG)
    }

    fn consider_stepping(&self, awake: f64, live: f64, remaining: u64) -> Option<Mode> {
        let copy = DENSE_COPY * self.dense_step;
        let (other, price) = match self.mode {
            Mode::Dense if self.is_cool(awake) => (Mode::Sparse, copy + live * SPARSE_ENTRY),
            Mode::Sparse if self.is_hot(awake) => (Mode::Dense, copy),
            _ => return None,
        };
        // Expect as many generations to come as have passed, or as this run is sure to bring.
        let horizon = self.age.max(remaining.min(4 * LONG_RUN)) as f64;
        let saving = (self.dense_step - awake * SPARSE_STEP).abs() * horizon;
        (saving > price * self.wariness(other)).then_some(other)
    }

    fn consider_trial(&mut self, live: f64, remaining: u64) -> Option<Mode> {
        if !self.menu.jump || remaining < LONG_RUN || self.step == 0.0 {
            return None;
        }
        let copy = if self.mode == Mode::Dense {
            DENSE_COPY * self.step
        } else {
            0.0
        };
        let stake = (copy + (live + 1.0) * JUMP_ENTRY) * self.wariness(Mode::Jump);
        let loan = if live <= self.tiles / 2.0 {
            self.loan
        } else {
            0.0
        };
        // Whatever is at hand, risk no more than a quarter of what stepping the rest would cost.
        // A pattern that is in one tile now will soon be in several.
        let step = self.step.max(8.0 * SPARSE_STEP).min(self.dense_step);
        let funds = (self.credit + loan).min(step * remaining as f64 / 4.0);
        (funds >= stake).then(|| {
            (self.credit, self.loan) = (funds, 0.0);
            Mode::Jump
        })
    }

    fn review_trial(&mut self, work: u64, population: u64, generations: u64) -> Option<Mode> {
        self.leg = SHORT_LEG;
        if let Some(before) = self.trial.population.replace(population) {
            // There are no tiles to count here, so assume that activity grows as the population does.
            if self.menu.sparse {
                let growth = population.max(1) as f64 / before.max(1) as f64;
                self.step = (self.step * growth).min(self.dense_step);
            }
            self.leg = generations.saturating_mul(2).max(SHORT_LEG);
        }
        let spent = (work - std::mem::replace(&mut self.trial.work, work)) as f64 * JUMP_WORK;
        // The growth assumed above is generous, and single steps are not what HashLife is for.
        let step = match generations < SHORT_LEG {
            true => self.step.min(self.trial.first_step),
            false => self.step,
        };
        let balance = self.credit + step * generations as f64 - spent;
        self.credit = balance.min(self.trial.ceiling);
        (balance < 0.0).then_some(match self.menu.sparse {
            true => Mode::Sparse,
            false => Mode::Dense,
        })
    }

    /// How far apart to check for a cycle, or `None` if a run of this length would not gain by it.
    /// HashLife finds cycles for itself, and a sleeping board needs no help.
    pub(super) fn search_stride(&self, remaining: u64) -> Option<u64> {
        if remaining < STRIDE || self.mode == Mode::Jump || self.step == 0.0 {
            return None;
        }
        if self.tiles <= 1.0 {
            // So small a board is soon settled, and quickly checked.
            return Some(STRIDE / 4);
        }
        let affordable = self.held * COMPARE / WATCH_SHARE / self.step;
        let stride = STRIDE * u64::from((affordable / STRIDE as f64) as u32).next_power_of_two();
        (remaining / 4 >= stride).then_some(stride)
    }
}
