//! The settings of a run.

use std::time::Duration;

use life_core::{Boundary, Error, ErrorKind, Rules};

use crate::caller::{MIN_SIZE, MULTIPLE};
use crate::cases::Effort;
use crate::judge::Oracle;
use crate::limits::Limits;
use crate::{Caller, Check, Report, Subject, run};

/// The most that a checked suite's least size and size multiple may be, since they enlarge every case.
const LARGEST_MINIMUM: usize = 2048;

/// The conformance suite, with a seed, an effort and an engine's limits.
///
/// Within a release, the same suite always tries the same cases. It stops at the first that fails, and
/// shrinks it. A later release may add cases, which only a wrong engine fails.
///
/// ```
/// use life_testkit::{Subject, Suite};
///
/// let suite = Suite::new().quick().seed(7).max_size(100, 100);
/// let report = suite.run(&Subject::of::<life_naive::Naive>());
/// assert!(report.is_ok(), "{report}");
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Suite {
    pub(crate) seed: u64,
    pub(crate) effort: Effort,
    pub(crate) limits: Limits,
    pub(crate) only: Option<Check>,
    pub(crate) skipped: Vec<Check>,
    pub(crate) keep_going: bool,
    pub(crate) soak: Option<Duration>,
    /// Whether a size multiple of 0 was stated. In `limits` it counts as 1.
    has_zero_multiple: bool,
}

impl Suite {
    /// Every check, at the default effort, with seed 0 and no limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Draws other random cases.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// A few hundred boards in all, for an engine that is slow to make or to read. It still has
    /// every neighbourhood and seams past 256 cells, but only a sample of the 4 x 4 boards.
    pub fn quick(self) -> Self {
        Self {
            effort: Effort::Quick,
            ..self
        }
    }

    /// Many more random cases, longer runs, and boards of 4,200 x 4,200. It is meant for an
    /// optimised build.
    pub fn thorough(self) -> Self {
        Self {
            effort: Effort::Thorough,
            ..self
        }
    }

    /// Runs this check and no other. A later call replaces an earlier one, so this has no effect in
    /// [`conformance!`](crate::conformance), whose tests are chosen with `cargo test NAME`.
    pub fn only(self, check: Check) -> Self {
        Self {
            only: Some(check),
            ..self
        }
    }

    /// Leaves out this check, as well as any left out before. The report shows it as skipped.
    pub fn skip(mut self, check: Check) -> Self {
        self.skipped.push(check);
        self
    }

    /// Goes on to the other checks after one has failed.
    pub fn keep_going(self) -> Self {
        Self {
            keep_going: true,
            ..self
        }
    }

    /// After the usual cases, goes on for this long with [thorough](Self::thorough) ones under the
    /// seeds that follow. The checks share the time, and each tries at least one more case. In
    /// [`conformance!`](crate::conformance), each test has the whole time to itself.
    pub fn soak(self, time: Duration) -> Self {
        Self {
            soak: Some(time),
            ..self
        }
    }

    /// States that the engine has this boundary and no other.
    pub fn boundary(mut self, boundary: Boundary) -> Self {
        (self.limits.boundary, self.limits.plane) = (Some(boundary), false);
        self
    }

    /// States that the engine runs on the unbounded plane. It is then given only cases in which
    /// life never touches the outermost cells. Their rules name the dead boundary.
    pub fn plane(mut self) -> Self {
        (self.limits.boundary, self.limits.plane) = (Some(Boundary::Dead), true);
        self
    }

    /// States that the engine runs this rule and no other. If the rule is on a torus, that is
    /// stated as its [boundary](Self::boundary) too.
    pub fn rule(mut self, rule: Rules) -> Self {
        self.limits.rule = Some(rule);
        match rule.boundary() {
            Boundary::Dead => self,
            Boundary::Wrap => self.boundary(Boundary::Wrap),
        }
    }

    /// States that the engine takes no board narrower or shorter than this.
    pub fn min_size(mut self, width: usize, height: usize) -> Self {
        (self.limits.width.min, self.limits.height.min) = (width, height);
        self
    }

    /// States that the engine takes no board wider or taller than this.
    pub fn max_size(mut self, width: usize, height: usize) -> Self {
        (self.limits.width.max, self.limits.height.max) = (width, height);
        self
    }

    /// States that the width and the height must be multiples of these. 0 counts as 1.
    pub fn size_multiple(mut self, width: usize, height: usize) -> Self {
        (self.limits.width.multiple, self.limits.height.multiple) = (width.max(1), height.max(1));
        self.has_zero_multiple = width.min(height) == 0;
        self
    }

    /// States that the width and the height must be powers of two.
    pub fn powers_of_two(mut self) -> Self {
        self.limits.width.power_of_two = true;
        self.limits.height.power_of_two = true;
        self
    }

    /// States that the engine takes only square boards.
    pub fn square_only(mut self) -> Self {
        self.limits.square_only = true;
        self
    }

    /// States that the engine runs only Conway's rule, on a dead boundary unless another is
    /// stated. An engine that declines other rules with
    /// [`Error::unsupported`](life_core::Error::unsupported) needs no such limit.
    pub fn conway_only(mut self) -> Self {
        self.limits.rule = Some(Rules::CONWAY);
        self.limits.require_only();
        self
    }

    /// The most generations to ask of one `advance`: 66,000 unless stated. Give `u64::MAX` for an
    /// engine that jumps, as HashLife does.
    pub fn longest_jump(mut self, generations: u64) -> Self {
        self.limits.longest_jump = generations;
        self
    }

    /// Whether the stated sizes allow any board with a cell. To run a suite that allows none is a
    /// panic.
    pub fn allows_some_board(&self) -> bool {
        self.limits.allow_some_board()
    }

    /// Checks settings that a user has typed, and makes the reports spell settings as that user
    /// would. Call it last. A suite that passes does not panic when it is run.
    ///
    /// ```
    /// use life_testkit::{Caller, Suite};
    ///
    /// let error = Suite::new().min_size(5000, 1).checked_for(Caller::CommandLine).unwrap_err();
    /// assert!(error.to_string().contains("`--min-size`"));
    /// ```
    ///
    /// # Errors
    ///
    /// [`InvalidBoard`](ErrorKind::InvalidBoard) if a size multiple is 0, if it or the least size is
    /// over 2,048, or if the sizes allow no board. [`InvalidRules`](ErrorKind::InvalidRules) for a
    /// rule with `B0` on the plane.
    pub fn checked_for(mut self, caller: Caller) -> Result<Self, Error> {
        self.limits.stated_caller = Some(caller);
        let Limits { width, height, .. } = self.limits;
        let invalid = |message| Err(Error::new(ErrorKind::InvalidBoard, message));
        let bad_side = |setting| {
            let setting = caller.spell(setting);
            invalid(format!(
                "each side of {setting} must be from 1 to {LARGEST_MINIMUM}"
            ))
        };
        let rule = self.limits.required();
        if width.min.max(height.min) > LARGEST_MINIMUM {
            bad_side(MIN_SIZE)
        } else if self.has_zero_multiple || width.multiple.max(height.multiple) > LARGEST_MINIMUM {
            bad_side(MULTIPLE)
        } else if self.limits.plane && rule.next_state(false, 0) {
            let message =
                format!("{rule} has no case on the plane: under B0 every cell of it comes alive");
            Err(Error::new(ErrorKind::InvalidRules, message))
        } else if self.limits.size_steps().0 > LARGEST_MINIMUM || !self.allows_some_board() {
            // The side of a square has to be a multiple of both numbers, which can make it too long.
            invalid(format!(
                "the stated sizes allow no board of up to {LARGEST_MINIMUM} a side"
            ))
        } else {
            Ok(self)
        }
    }

    /// Tests `subject` against the rules.
    ///
    /// # Panics
    ///
    /// If the stated limits allow no board with a cell. A panic in the subject is not passed on: it
    /// is the report's failure.
    pub fn run(&self, subject: &Subject<'_>) -> Report {
        self.run_with_progress(subject, |_, _| {})
    }

    /// As [`run`](Self::run). Before each case or batch, `progress` is told the check that it
    /// belongs to, and how many cases have passed so far.
    ///
    /// # Panics
    ///
    /// As [`run`](Self::run).
    pub fn run_with_progress(
        &self,
        subject: &Subject<'_>,
        mut progress: impl FnMut(Check, usize),
    ) -> Report {
        run::run(self, subject, Oracle::Model, &mut progress)
    }

    /// Tests `subject` on the same cases, but expects whatever `other` answers.
    ///
    /// # Panics
    ///
    /// As [`run`](Self::run).
    pub fn compare(&self, subject: &Subject<'_>, other: &Subject<'_>) -> Report {
        run::run(self, subject, Oracle::Other(other), &mut |_, _| {})
    }

    pub(crate) fn checked_limits(&self) -> Limits {
        assert!(self.allows_some_board(), "the stated limits allow no board");
        self.limits.clone()
    }

    /// The checks that a report lists, skipped ones included.
    pub(crate) fn checks(&self) -> impl Iterator<Item = Check> {
        let all = Check::all().iter().copied();
        all.filter(|&check| self.only.is_none_or(|only| only == check))
    }
}
