//! A file's rule, with Golly's additions: a board after `:`, and `History`.

use life_core::{Boundary, Rules};

use super::source::Source;
use super::text::{quoted, trim};
use crate::{Error, ErrorKind, Pattern};

/// What a cell's state means.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum States {
    #[default]
    Two,
    /// `LifeHistory` and its kin, in which states 1, 3 and 5 are alive and the others are marks.
    History,
}

impl States {
    /// Whether a cell in this state is alive, or why it cannot be read.
    pub(super) fn is_alive(self, state: i64) -> Result<bool, &'static str> {
        match (self, state) {
            (_, 0 | 1) | (Self::History, 2..=5) => Ok(state % 2 == 1),
            (Self::History, 6) => {
                Err("LifeHistory's state 6 (F) kills its neighbours, which no Life-like rule does")
            }
            (Self::History, _) => Err("LifeHistory has no such state"),
            (Self::Two, _) => Err("a cell has a third state, but the rule has only two"),
        }
    }
}

/// No rule that can be run is nearly this long, and an error quotes the rule whole.
const LONGEST: usize = 200;

/// Sets the pattern's rules and board from `text`.
pub(super) fn read(source: Source<'_>, text: &str, pattern: &mut Pattern) -> Result<States, Error> {
    let text = trim(text);
    if text.is_empty() || text.len() > LONGEST {
        return Err(source.expected(text, "a rule such as B3/S23"));
    }
    let (rule, suffix) = match text.split_once(':') {
        Some((rule, suffix)) => (trim(rule), Some(trim(suffix))),
        None => (text, None),
    };
    let (rule, states) = match rule.to_ascii_lowercase().strip_suffix("history") {
        Some(base) => (&rule[..base.len()], States::History),
        None => (rule, States::Two),
    };
    let rules = rule.parse::<Rules>();
    let mut rules = rules.map_err(|error| source.error(ErrorKind::Unsupported, text, error))?;

    pattern.board = None;
    if let Some(suffix) = suffix {
        let (boundary, size) = board(source, suffix)?;
        (rules, pattern.board) = (rules.with_boundary(boundary), Some(size));
    }
    let is_b0 = |rules: Rules| rules.next_state(false, 0);
    if is_b0(rules) && pattern.warnings.is_empty() {
        let message = "a rule with B0 is run literally, whereas Golly inverts the cells to run it";
        pattern.warnings.push(source.warning(text, message));
    }
    pattern.rules = Some(rules);
    Ok(states)
}

/// Reads what follows the colon: `P30,20`, `T30,20` or `T100`.
fn board(source: Source<'_>, suffix: &str) -> Result<(Boundary, (i64, i64)), Error> {
    let refuse = |what: &str| {
        let message = format!("cannot run the board {}: {what}", quoted(suffix));
        Err(source.error(ErrorKind::Unsupported, suffix, message))
    };
    let boundary = match suffix.bytes().next().map(|b| b.to_ascii_uppercase()) {
        Some(b'P') => Boundary::Dead,
        Some(b'T') => Boundary::Wrap,
        Some(b'K') => return refuse("a Klein bottle is neither a plane nor a torus"),
        Some(b'C') => return refuse("a cross-surface is neither a plane nor a torus"),
        Some(b'S') => return refuse("a sphere is neither a plane nor a torus"),
        _ => return Err(source.expected(suffix, "a board such as P30,20 or T30,20")),
    };
    let sides = &suffix[1..];
    if sides.contains(['+', '-', '*']) {
        return refuse("its edges are joined with a shift or a twist");
    }
    let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
    let width = source.natural(trim(width), "the board's width")?;
    let height = source.natural(trim(height), "the board's height")?;
    if width == 0 || height == 0 {
        return refuse("a side of 0 is infinite, and boards are bounded");
    }
    Ok((boundary, (width, height)))
}
