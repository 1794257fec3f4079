//! The one description of a subject: which boards, rules and calls it can be given.
//!
//! The user states part of it on a [`Suite`](crate::Suite), and the form of the subject adds the
//! rest. Drawing cases, shrinking and reporting all go by it.

use life_core::{Boundary, Grid, Rules};

use crate::caller::Setting;
use crate::case::{Call, Case};
use crate::check::Needs;
use crate::{Caller, Check, boards, model, plane};

/// Just past 2¹⁶ generations, which a cell-by-cell engine can still run on a tiny board.
const PLAIN_JUMP: u64 = 66_000;

/// The lengths allowed for one side of a board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Side {
    pub(crate) min: usize,
    pub(crate) max: usize,
    pub(crate) multiple: usize,
    pub(crate) power_of_two: bool,
}

impl Side {
    const ANY: Self = Self {
        min: 0,
        max: usize::MAX,
        multiple: 1,
        power_of_two: false,
    };

    fn allows(self, length: usize) -> bool {
        self.min <= length
            && length <= self.max
            && length.is_multiple_of(self.multiple)
            && (!self.power_of_two || length.is_power_of_two())
    }

    /// The shortest allowed length from `wanted` up, or else the longest of all.
    fn nearest(self, wanted: usize) -> usize {
        if self.power_of_two {
            let powers = (0..usize::BITS).map(|power| 1 << power);
            let mut allowed = powers.filter(|&length| self.allows(length));
            let longest = allowed.clone().next_back().unwrap_or(0);
            return allowed.find(|&length| length >= wanted).unwrap_or(longest);
        }
        let longest = self.max - self.max % self.multiple;
        let above = wanted.max(self.min).checked_next_multiple_of(self.multiple);
        above.map_or(longest, |above| above.min(longest))
    }

    /// The lengths that both allow.
    fn and(self, other: Self) -> Self {
        let mut multiples = (1..=other.multiple).map(|times| times.saturating_mul(self.multiple));
        let common = multiples.find(|length| length.is_multiple_of(other.multiple));
        Self {
            min: self.min.max(other.min),
            max: self.max.min(other.max),
            multiple: common.unwrap_or(usize::MAX),
            power_of_two: self.power_of_two,
        }
    }
}

/// What a subject can be asked to do. Each includes the ones before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Interface {
    OneStep,
    /// To run a board for any number of generations.
    Runs,
    /// Any method of `Generation`.
    Engine,
}

#[derive(Clone, Debug)]
pub(crate) struct Limits {
    pub(crate) width: Side,
    pub(crate) height: Side,
    pub(crate) square_only: bool,
    /// The only rule that it runs. With `None` it must run Conway's, and is offered others.
    pub(crate) rule: Option<Rules>,
    /// Its only boundary. With `None` it must have the dead one, and is offered the torus.
    pub(crate) boundary: Option<Boundary>,
    /// Whether life must keep off the outermost cells. `boundary` is then the dead one.
    pub(crate) plane: bool,
    pub(crate) longest_jump: u64,
    pub(crate) interface: Interface,
    /// Whether it is another program: one that takes a request and gives one board, as text.
    pub(crate) program: bool,
    /// The most cases to give it at once.
    pub(crate) batch: usize,
    pub(crate) stated_caller: Option<Caller>,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            width: Side::ANY,
            height: Side::ANY,
            square_only: false,
            rule: None,
            boundary: None,
            plane: false,
            longest_jump: PLAIN_JUMP,
            interface: Interface::Engine,
            program: false,
            batch: usize::MAX,
            stated_caller: None,
        }
    }
}

impl Limits {
    /// The rule and boundary that the subject may not decline. Most cases run under them.
    pub(crate) fn required(&self) -> Rules {
        let rule = self.rule.unwrap_or_default();
        rule.with_boundary(self.boundary.unwrap_or_default())
    }

    /// Offers the subject nothing but what is required of it.
    pub(crate) fn require_only(&mut self) {
        let required = self.required();
        (self.rule, self.boundary) = (Some(required), Some(required.boundary()));
    }

    pub(crate) fn allows_rules(&self, rules: Rules) -> bool {
        let rule = self.rule.unwrap_or(rules);
        rules == rule.with_boundary(self.boundary.unwrap_or(rules.boundary()))
    }

    /// Unless a caller is stated, a program is taken to be under `life check`.
    pub(crate) fn caller(&self) -> Caller {
        match self.stated_caller {
            None if self.program => Caller::CommandLine,
            stated => stated.unwrap_or(Caller::Rust),
        }
    }

    /// The advice to state a setting, spelt so that this user can type it.
    pub(crate) fn say_so(&self, setting: Setting<'_>) -> String {
        format!("say so with {}", self.caller().spell(setting))
    }

    /// Why the check does not apply, if it does not.
    pub(crate) fn excludes_check(&self, check: Check) -> Option<&'static str> {
        let (applies, reason) = match check.needs() {
            Needs::OneStep => return None,
            Needs::Runs => (
                self.interface >= Interface::Runs,
                match self.caller() {
                    Caller::Python => "a function takes one step",
                    _ => "only a stream program takes more than one step",
                },
            ),
            Needs::Engine => (
                self.interface == Interface::Engine,
                "only an engine in Rust has this to test",
            ),
            Needs::AnyRule => (self.rule.is_none(), "limited to one rule"),
            Needs::Wrap => (
                self.boundary != Some(Boundary::Dead),
                "limited to another boundary",
            ),
        };
        (!applies).then_some(reason)
    }

    pub(crate) fn excludes_size(&self, width: usize, height: usize) -> Option<&'static str> {
        if self.square_only && width != height {
            Some("limited to square boards")
        } else if !self.width.allows(width) || !self.height.allows(height) {
            Some("outside the stated sizes")
        } else {
            None
        }
    }

    /// Why the case may not be tried, if it may not.
    pub(crate) fn excludes(&self, case: &Case) -> Option<&'static str> {
        let (width, height) = case.size();
        let is_too_far = |call: &Call| {
            (self.program || matches!(call, Call::Advance(_)))
                && call.generations() > self.longest_jump
        };
        let can_carry = match self.interface {
            Interface::OneStep => case.is_one_step() && width.min(height) > 0,
            Interface::Runs if self.program => case.as_run().is_some() && width.min(height) > 0,
            // Rows in a `Vec` cannot show the width of a board that has none.
            Interface::Runs => height > 0 || width == 0,
            Interface::Engine => true,
        };
        if let Some(reason) = self.excludes_size(width, height) {
            Some(reason)
        } else if !self.allows_rules(case.rules) {
            Some("limited to another rule or boundary")
        } else if !can_carry {
            Some("this form of subject cannot be given such a board")
        } else if case.script.iter().any(is_too_far) {
            Some("beyond the longest jump")
        } else if !model::can_follow(case) {
            Some("too long a jump for a board that does not repeat")
        } else if self.plane && !plane::keeps_off_the_edge(case) {
            Some("life reaches the edge of every board of the stated sizes")
        } else {
            case.earlier.iter().find_map(|case| self.excludes(case))
        }
    }

    /// The least by which the width and the height of an allowed board can change.
    pub(crate) fn size_steps(&self) -> (usize, usize) {
        if !self.square_only {
            return (self.width.multiple, self.height.multiple);
        }
        let both = self.width.and(self.height).multiple;
        (both, both)
    }

    /// The allowed size nearest to the one wanted, so that a case can still be tried.
    pub(crate) fn fit(&self, width: usize, height: usize) -> (usize, usize) {
        if !self.square_only {
            return (self.width.nearest(width), self.height.nearest(height));
        }
        // A long strip becomes a square of the same area, and so of the same cost.
        let side = width.max(height).min((width * height).isqrt().max(8));
        let side = self.width.and(self.height).nearest(side);
        (side, side)
    }

    /// `board`, padded or cropped at the right and the bottom to the nearest allowed size.
    pub(crate) fn fitted(&self, board: &Grid) -> Grid {
        boards::resized(board, self.fit(board.width(), board.height()))
    }

    /// The smallest allowed size that is at least the one wanted.
    pub(crate) fn cover(&self, width: usize, height: usize) -> Option<(usize, usize)> {
        let side = width.max(height);
        let size = if self.square_only {
            self.fit(side, side)
        } else {
            self.fit(width, height)
        };
        (size.0 >= width && size.1 >= height).then_some(size)
    }

    pub(crate) fn allow_some_board(&self) -> bool {
        self.cover(1, 1)
            .is_some_and(|(width, height)| self.excludes_size(width, height).is_none())
    }
}
