//! Decides which engine should hold the board. It works only on estimates of cost in nanoseconds,
//! and never touches a board or reads a clock.
//!
//! # The problem
//!
//! The best engine depends on calls that have not been made yet, and moving the board to another
//! engine takes time. We call that time the *price* of the move.
//!
//! Between pieces of a run there is a *review*, which decides whether to move. It goes by the latest
//! *survey*, which is an estimate from a few tiles of how much of the board is alive and changing.
//!
//! # Rows, dense or sparse
//!
//! These three engines are the *steppers*: they work out every generation, so a survey and a count of
//! the steps, reads and edits tell what each of them would cost. We add up how much more the present
//! engine has cost than the cheapest other would have,
//! and move when that sum reaches the price of the move. By then, staying has wasted no more than the
//! price, and the move costs no more than was already wasted. So the total is at most about twice that
//! of the right choice. This is the usual answer to the ski-rental problem, of when to stop renting
//! and buy. Reviews are spaced so that surveys stay cheap, so a move can come a millisecond or so late.
//! The calls alone tell what rows and dense cost, with no survey. So reads and edits bring a move to
//! rows as soon as it is paid for, and one long call brings a move back about as soon.
//!
//! # HashLife
//!
//! The only way to learn what HashLife costs on a board is to run it, so it is given trials. Its
//! *loss* is how much more it has cost than a stepper would have, including the moves there and back.
//! Whenever it is cheaper than a stepper, the saving is taken off the loss.
//!
//! HashLife keeps the board for as long as its loss is within an *allowance*, which is a small share of
//! all the work. So on a board where it is useless, only that share is wasted. A new trial starts only
//! when the allowance is twice the loss so far, so each trial may last as long as all the earlier ones
//! together. If HashLife needs time to learn a pattern, it gets that time after a few trials.
//!
//! ```text
//! at each review:
//!     overpaid = max(0, overpaid + cost here - cost on the cheapest other engine that steps)
//!     if on HashLife:
//!         loss += cost here - cost of stepping
//!         leave if loss > allowance and overpaid > price of leaving
//!     else if overpaid > price of the move:             move to the other engine
//!     else if allowance > 2 * loss + price of a trial:  move to HashLife
//! ```
//!
//! The totals last from call to call, so it hardly matters how a run is cut into calls.

use life_kernel::Tuning;

use super::cost::{Activity, COPY_TILE, Costs, HASHLIFE_WORK, Mode, SAMPLE_TILE, SCAN_TILE, Usage};

/// The share of the running time that may go to surveys. As much again may go to checks for a cycle.
const WATCH_SHARE: f64 = 1.0 / 32.0;
/// HashLife's allowance is a share of the work done so far and of the rest of the present call. It is
/// larger on a mostly empty board, since such boards gain most often.
const TRIAL_SHARE: f64 = 1.0 / 24.0;
const TRIAL_SHARE_IF_EMPTY: f64 = 1.0 / 4.0;
/// A time too short for a person to notice, in nanoseconds. It limits two things:
///
/// - HashLife's savings count against its later losses only up to this much, so that it soon leaves
///   a board that has stopped suiting it.
/// - The allowance is at most this plus half of the work that has really been done. Otherwise a long
///   call would earn a large allowance, though it may turn out to be cheap, as when the board dies.
const UNNOTICED: f64 = 2e6;
/// The fewest generations between two reviews. It is a multiple of the number that the dense
/// engine does in one pass, which is 12 or 24.
const SHORTEST_PIECE: u64 = 48;
/// The generations in HashLife's first jump after a move or an edit. A jump this short takes only one
/// pass over the live cells.
const FIRST_JUMP: u64 = 16;
/// Checks for a cycle are a multiple of this many generations apart. The periods of the common
/// oscillators and guns divide it, so such a board looks the same at every check.
const CYCLE_INTERVAL: u64 = 120;
/// Tests can make `Auto` *restless*, which means that it moves the board at every review. It then goes
/// round this list, which has a move from each of the four engines to each of the other three.
const RESTLESS_ROUND: [Mode; 12] = {
    use Mode::{Dense, HashLife, Rows, Sparse};
    [
        Dense, Sparse, HashLife, Rows, Dense, HashLife, Sparse, Rows, HashLife, Dense, Rows, Sparse,
    ]
};
/// The generations between the reviews of a restless `Auto`.
const RESTLESS_PIECE: u64 = 5;

#[derive(Clone, Debug)]
pub(super) struct Policy {
    costs: Costs,
    mode: Mode,
    /// What the last survey found.
    activity: Activity,
    /// The calls since that survey.
    usage: Usage,
    /// The stepper, other than the engine at work, that was cheapest for the calls before it.
    other: Mode,
    /// HashLife's count of work at the last survey.
    work: u64,
    /// How many generations may run before the next review. On HashLife it stays at 0.
    until_review: u64,
    /// The most generations that HashLife is given at once. It doubles with each full jump.
    jump: u64,
    /// The generations of a jump that HashLife has begun, and will go on with.
    unfinished: u64,
    /// The cost of everything so far.
    spent: f64,
    /// How much more the engine at work has cost than the cheapest other stepper would have.
    overpaid: f64,
    /// How much more HashLife has cost than a stepper would have. It is negative if it has cost less.
    loss: f64,
    /// Whether the last survey found HashLife at least twice as cheap as stepping.
    far_ahead: bool,
    /// If a test has made `Auto` restless, the number of moves so far.
    restless_moves: Option<usize>,
}

impl Policy {
    /// Starts on the engine on which it costs least to load the board and run it until the first review.
    pub(super) fn new(costs: Costs, activity: Activity) -> Self {
        let mut policy = Self {
            costs,
            mode: Mode::Dense,
            activity,
            usage: Usage::default(),
            other: Mode::Dense,
            work: 0,
            until_review: 0,
            jump: FIRST_JUMP,
            unfinished: 0,
            spent: 0.0,
            overpaid: 0.0,
            loss: 0.0,
            far_ahead: false,
            restless_moves: Tuning::current().is_restless.then_some(0),
        };
        let steps = |mode| SHORTEST_PIECE as f64 * costs.step(mode, activity.awake);
        // Some more tiles are allowed for, since an empty board is about to be filled.
        let filling = costs.price(Mode::Sparse, Mode::Sparse, activity.live + 16.0);
        // Rows of words are loaded by a plain copy.
        if costs.rows_step.is_some() && steps(Mode::Rows) < COPY_TILE + steps(Mode::Dense) {
            policy.mode = Mode::Rows;
        }
        if filling + steps(Mode::Sparse) < steps(policy.mode) {
            // Under `B0` a move copies the whole board. If that would take a noticeable time, start
            // on HashLife, which suits both a mostly empty board and a long jump.
            let move_is_costly = policy.price(Mode::Sparse) > UNNOTICED && costs.fills_space;
            let jumps = costs.has_hashlife && (move_is_costly || !costs.has_sparse);
            policy.mode = if jumps { Mode::HashLife } else { Mode::Sparse };
        }
        policy
    }

    pub(super) fn mode(&self) -> Mode {
        self.mode
    }

    /// The cost of everything so far, when HashLife's count has reached `work`.
    pub(super) fn spent(&self, work: u64) -> f64 {
        self.spent + self.cost_since_survey(work, self.activity.awake)
    }

    pub(super) fn hashlife_is_far_ahead(&self) -> bool {
        self.far_ahead
    }

    /// Whether a call is too short to need a review or a check for a cycle.
    #[inline]
    pub(super) fn can_run_unwatched(&self, generations: u64) -> bool {
        generations <= self.until_review.min(CYCLE_INTERVAL)
    }

    /// The most generations that may run before the next review. On a very large board they may cost
    /// a few times `budget`, since the dense engine is slower if it is given only one or two at once.
    pub(super) fn piece(&self, budget: f64) -> u64 {
        let most = match self.mode {
            Mode::HashLife => return self.jump,
            // After this many, a move to the dense engine may have been paid for.
            Mode::Rows => self.price(Mode::Dense) / (self.step() - self.costs.dense_step).max(0.0),
            Mode::Dense | Mode::Sparse => f64::INFINITY,
        };
        let most = most.min(6.0 * budget / self.step());
        self.until_review.min(most as u64).max(1)
    }

    /// The most work that HashLife may do for a piece before it has to stop for a review. That is
    /// enough to use up its allowance and so make it give up the board, but never more than `budget`.
    pub(super) fn most_work(&self, piece: u64, remaining: u64, budget: f64) -> u64 {
        let stepping = piece as f64 * self.step();
        // HashLife can be past its allowance and still hold the board, if there was no memory for a
        // move. The absolute value then gives it more work at each try, so that the piece ends in a
        // result or an error and is not retried for ever.
        let spare = (self.allowance(remaining) + stepping - self.loss).abs();
        let spare = spare.max(self.price(self.stepper()));
        (spare.min(budget) / HASHLIFE_WORK) as u64
    }

    /// Notes the generations that the last piece fell short by. A jump may take many calls that each have
    /// a budget, and until it is done its work looks like pure loss.
    pub(super) fn left_unfinished(&mut self, generations: u64) {
        self.unfinished = generations;
    }

    #[inline]
    pub(super) fn ran(&mut self, generations: u64) {
        self.usage.calls += 1;
        self.usage.generations += generations as f64;
        self.until_review = self.until_review.saturating_sub(generations);
        if generations == self.jump {
            self.jump = generations.saturating_mul(2);
        }
    }

    /// Counts edits of this many cells or tiles, and tells whether it is time for a review.
    #[inline]
    pub(super) fn edited(&mut self, count: u64) -> bool {
        if self.mode == Mode::Sparse && self.activity.awake == 0.0 && self.usage.edits == 0 {
            // No tile has been awake since the last survey, so those generations cost nothing. They
            // must not be charged for the tiles that this edit wakes.
            self.usage.generations = 0.0;
        }
        self.usage.edits = self.usage.edits.saturating_add(count);
        if !self.mode.stores_every_cell() {
            self.jump = FIRST_JUMP;
            self.until_review = self.until_review.min(FIRST_JUMP);
        }
        self.accessed()
    }

    /// Counts cells that were read, and windows that were read or written, with their tiles.
    #[inline]
    pub(super) fn copied(&mut self, [cells, windows, tiles]: [u64; 3]) {
        let usage = &mut self.usage;
        usage.cells_read = usage.cells_read.saturating_add(cells);
        usage.windows = usage.windows.saturating_add(windows);
        usage.window_tiles = usage.window_tiles.saturating_add(tiles);
        self.accessed();
    }

    /// Makes a review due, and says so, once reads and edits have cost enough to pay for its survey, or
    /// for a move to rows of words. They are never a reason to leave those, where they cost least.
    #[inline]
    fn accessed(&mut self) -> bool {
        let cost = || Costs::of_access(self.usage, self.mode, self.activity.live);
        let is_due = self.mode != Mode::Rows
            && (cost() * WATCH_SHARE > self.activity.survey_cost || self.other_layout_pays());
        if is_due {
            self.until_review = 0;
        }
        is_due
    }

    /// Whether the calls since the last survey have paid for a move from rows to dense, or the other way.
    #[inline]
    fn other_layout_pays(&self) -> bool {
        let other = match self.mode {
            Mode::Rows => Mode::Dense,
            Mode::Dense if self.costs.rows_step.is_some() => Mode::Rows,
            _ => return false,
        };
        self.cost_on(self.mode, 0.0) - self.cost_on(other, 0.0) > self.price(other)
    }

    /// Whether to move to the dense engine before this many busy tiles are written. If the board will
    /// have to move anyway, it is cheaper to move it first, while there is less to copy.
    pub(super) fn goes_dense_for(&self, tiles: f64) -> bool {
        !self.mode.stores_every_cell()
            && self.costs.step(Mode::Sparse, tiles) > self.costs.dense_step
            && tiles * COPY_TILE > self.price(Mode::Dense)
    }

    /// Whether to go to HashLife before adding a tree that spans this many tiles. Another engine may
    /// have to fill them all, however few nodes the tree has.
    pub(super) fn goes_to_hashlife_for(&self, tiles: f64) -> bool {
        self.costs.has_hashlife
            && self.mode != Mode::HashLife
            && tiles.min(self.costs.tiles) * COPY_TILE > self.price(Mode::HashLife)
    }

    /// Brings the totals up to date if a survey is due, and says where the board should move.
    ///
    /// `work` is HashLife's count, `remaining` is the rest of the present call, and `survey` is told
    /// the most that it may cost.
    pub(super) fn review(
        &mut self,
        work: u64,
        remaining: u64,
        survey: impl FnOnce(f64) -> Activity,
    ) -> Option<Mode> {
        let paid = self.cost_since_survey(work, self.activity.awake);
        let is_due = match self.mode {
            Mode::Rows | Mode::Dense => self.until_review == 0 || self.other_layout_pays(),
            Mode::Sparse => true,
            Mode::HashLife => paid * WATCH_SHARE > self.activity.survey_cost,
        };
        if is_due {
            // A survey may take a quarter of what the calls since the last one cost.
            self.account(work, survey(paid / 4.0));
        }
        if let Some(moves) = &mut self.restless_moves {
            *moves += 1;
            return Some(RESTLESS_ROUND[*moves % RESTLESS_ROUND.len()]);
        }
        // What HashLife has saved since the last survey is not in the totals yet.
        let is_stale = self.mode == Mode::HashLife && !is_due;
        self.choose(remaining).filter(|_| !is_stale)
    }

    fn account(&mut self, work: u64, now: Activity) {
        let awake = self.activity.awake.midpoint(now.awake);
        self.activity.live = now.live;
        let paid = self.cost_since_survey(work, awake);
        self.other = self.cheapest_other(now.awake);
        let excess = paid - self.cost_on(self.other, awake);
        self.spent += paid;
        self.overpaid = (self.overpaid + excess).max(0.0);
        if self.mode == Mode::HashLife {
            self.loss = (self.loss + excess).max(-UNNOTICED);
            self.far_ahead = -excess > paid;
        }
        (self.activity, self.work) = (now, work);
        self.start_counting();
    }

    fn choose(&self, remaining: u64) -> Option<Mode> {
        let other = self.other;
        let move_pays = self.overpaid > self.price(other);
        let allowance = self.allowance(remaining);
        // A trial pays for a move to HashLife and a move back. Its first jump also costs about as much
        // as copying each awake tile twice.
        let trial = 2.0 * (self.price(Mode::HashLife) + self.activity.awake * COPY_TILE);
        match self.mode {
            Mode::HashLife => {
                let to_be_saved = self.unfinished.min(remaining) as f64 * self.step();
                (move_pays && self.loss > allowance + to_be_saved).then_some(other)
            }
            _ if move_pays => Some(other),
            _ if self.costs.has_hashlife && allowance > 2.0 * self.loss.max(0.0) + trial => {
                Some(Mode::HashLife)
            }
            _ => None,
        }
    }

    /// How much HashLife may have lost, when the present call has `remaining` generations to go.
    fn allowance(&self, remaining: u64) -> f64 {
        let useful = self.spent - self.loss.max(0.0);
        let share = if self.live() < self.costs.tiles / 2.0 {
            TRIAL_SHARE_IF_EMPTY
        } else {
            TRIAL_SHARE
        };
        (share * (useful + remaining as f64 * self.step())).min(UNNOTICED + useful / 2.0)
    }

    /// Adds the price of a move to `wanted` to the totals. The board is now on `mode`, which is the old
    /// engine if the move failed. In both cases `overpaid` goes back to 0, so that a move which failed
    /// is not tried again at once.
    pub(super) fn moved(&mut self, wanted: Mode, mode: Mode, work: u64) {
        let price = self.price(wanted);
        self.spent += price;
        if wanted == Mode::HashLife || self.mode == Mode::HashLife {
            self.loss += price;
        }
        self.start(mode, work);
    }

    pub(super) fn start(&mut self, mode: Mode, work: u64) {
        (self.mode, self.work, self.overpaid, self.jump) = (mode, work, 0.0, FIRST_JUMP);
        (self.activity.live, self.far_ahead) = (self.live(), false);
        // A sample can miss the only awake tile, so assume that there is one until the sparse engine
        // has given its exact count.
        self.activity.awake = self.activity.awake.max(1.0);
        // The first survey on another engine will sample a few tiles at least.
        self.activity.survey_cost = 4.0 * SAMPLE_TILE;
        self.start_counting();
        self.other = self.cheapest_other(self.activity.awake);
    }

    fn start_counting(&mut self) {
        self.usage = Usage::default();
        self.until_review = match self.mode {
            Mode::HashLife => 0,
            _ if self.restless_moves.is_some() => RESTLESS_PIECE,
            Mode::Rows | Mode::Dense => {
                // Wait long enough that surveys take only their share of the time. Late in a long run,
                // wait longer still: to notice a quiet board that much later wastes only the same share.
                let wait = (self.activity.survey_cost / WATCH_SHARE).max(self.spent * WATCH_SHARE);
                let pieces = wait / self.step() / SHORTEST_PIECE as f64;
                u64::from(pieces as u32).max(1) * SHORTEST_PIECE
            }
            // With no tile awake, any number of generations costs nothing, so no review is needed.
            Mode::Sparse if self.activity.awake == 0.0 => u64::MAX,
            Mode::Sparse => SHORTEST_PIECE,
        };
    }

    /// How far apart to check for a cycle, or `None` if a call of this length would not gain by it.
    /// HashLife finds cycles for itself.
    ///
    /// A repeat is seen only when the distance between two checks is a multiple of the period. If the
    /// period shares no factor with the interval, the board has to go round its cycle `interval` times
    /// before that happens. So once the search `is_long` on a sparse board, as with a glider on a
    /// torus, the checks come ten times as often.
    pub(super) fn cycle_interval(&self, generations: u64, is_long: bool) -> Option<u64> {
        let step = self.costs.step(self.mode, self.activity.awake);
        let check = (self.activity.live * SCAN_TILE).min(2.0 * self.costs.dense_step);
        let intervals = (check / WATCH_SHARE / step / CYCLE_INTERVAL as f64) as u32;
        let interval = CYCLE_INTERVAL * u64::from(intervals).next_power_of_two();
        let closer = if is_long && self.mode == Mode::Sparse {
            10
        } else {
            1
        };
        (step > 0.0 && generations / 4 >= interval).then_some(interval / closer)
    }

    fn cost_since_survey(&self, work: u64, awake: f64) -> f64 {
        work.saturating_sub(self.work) as f64 * HASHLIFE_WORK + self.cost_on(self.mode, awake)
    }

    /// What the calls since the last survey cost on `mode`, apart from HashLife's counted work.
    fn cost_on(&self, mode: Mode, awake: f64) -> f64 {
        (self.costs).of(
            self.usage,
            mode,
            Activity {
                awake,
                ..self.activity
            },
        )
    }

    /// The stepper that holds the board or, if HashLife holds it, the one that it would move to.
    fn stepper(&self) -> Mode {
        match self.mode {
            Mode::HashLife => self.other,
            mode => mode,
        }
    }

    /// What a generation costs on that engine.
    fn step(&self) -> f64 {
        self.costs.step(self.stepper(), self.activity.awake)
    }

    /// The stepper, leaving out the one at work, that is cheapest for the calls since the last survey
    /// and one more generation.
    fn cheapest_other(&self, awake: f64) -> Mode {
        let cost = |&mode: &Mode| self.cost_on(mode, awake) + self.costs.step(mode, awake);
        let others = self.costs.steppers().filter(|&mode| mode != self.mode);
        others
            .min_by(|a, b| cost(a).total_cmp(&cost(b)))
            .unwrap_or(Mode::Dense)
    }

    fn price(&self, to: Mode) -> f64 {
        self.costs.price(self.mode, to, self.live())
    }

    /// The tiles that a move would copy, if each edit since the last survey has made another.
    pub(super) fn live(&self) -> f64 {
        if self.costs.fills_space {
            return self.costs.tiles;
        }
        (self.activity.live + self.usage.edits as f64).min(self.costs.tiles)
    }
}
