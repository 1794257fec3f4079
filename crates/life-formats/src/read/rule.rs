//! A file's rule, with Golly's additions: a board after `:`, and `History`.

use life_core::{Boundary, Rules};

use super::source::Source;
use super::text::{is_space, quoted, strip_word, trim};
use crate::{Error, ErrorKind, Pattern, Remedy};

/// What a cell's state means.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum States {
    #[default]
    Two,
    /// A rule such as `LifeHistory`, in which states 1, 3 and 5 are alive and the others are marks.
    History,
    /// MCell colours live cells by their age, so every state but 0 is alive.
    Ages,
    /// The rule was replaced without being understood, so only states 0 and 1 have a meaning.
    Unknown,
}

impl States {
    /// Whether a cell in this state is alive, or why it cannot be read.
    pub(super) fn is_alive(self, state: i64) -> Result<bool, &'static str> {
        match (self, state) {
            (_, 0 | 1) | (Self::History, 2..=5) => Ok(state % 2 == 1),
            (Self::Ages, _) => Ok(true),
            (Self::History, 6) => {
                Err("LifeHistory's state 6 (F) kills its neighbours, which no Life-like rule does")
            }
            (Self::History, _) => Err("LifeHistory has no such state"),
            (Self::Unknown, _) => Err("a cell has a third state, and only two can be run"),
            (Self::Two, _) => Err("a cell has a third state, but the rule has only two"),
        }
    }
}

/// Longer text is refused unparsed, because the parser's error would quote all of it.
const LONGEST: usize = 200;

/// The rule on a line such as `#r B36/S23`, `#rb36/s23`, `#R 23/36` or `#RULE HighLife`.
///
/// `#random soup` is a comment, and `#R -1 -1` is a position in XLife's files.
pub(super) fn in_line(line: &str) -> Option<&str> {
    let after_word =
        strip_word(line, "#rule").filter(|rest| !rest.starts_with(char::is_alphabetic));
    let rest = after_word.or_else(|| strip_word(line, "#r"))?;
    let text = after_label(rest);
    let is_one_word = !text.is_empty() && !text.contains(is_space);
    let is_set_apart = text.as_ptr() != rest.as_ptr();
    let is_rule = match line.as_bytes() {
        [b'#', b'r', next, ..] if !next.is_ascii_lowercase() => true,
        _ if is_set_apart => {
            text.contains('/') || is_one_word && text.contains(char::is_alphabetic)
        }
        _ => text.contains('/') && is_one_word,
    };
    (is_rule || is_life_like(text)).then_some(text)
}

/// What follows a word such as `rule`, past any `:` or `=`.
pub(super) fn after_label(text: &str) -> &str {
    trim(text.trim_start_matches(|c| is_space(c) || matches!(c, ':' | '=')))
}

pub(super) fn is_life_like(text: &str) -> bool {
    parse(split(text).0).is_some_and(|parsed| parsed.is_ok())
}

/// Sets the pattern's rules and board from `text`.
pub(super) fn read(source: Source<'_>, text: &str, pattern: &mut Pattern) -> Result<States, Error> {
    let (rule, suffix) = split(text);
    let refuse = |error: Error| Err(error.with_remedy(Remedy::ReplaceRule));
    let (rules, states) = match (parse(rule), source.options.rule) {
        (Some(Ok(parsed)), _) => parsed,
        (_, Some(replacement)) => (replacement, States::Unknown),
        (Some(Err(error)), None) => {
            return refuse(source.error(ErrorKind::Unsupported, rule, error));
        }
        (None, None) => return refuse(source.expected(rule, "a rule such as B3/S23")),
    };
    let (boundary, size) = suffix.map_or(Ok((Boundary::Dead, None)), |text| board(source, text))?;
    set(source, rule, rules.with_boundary(boundary), size, pattern)?;
    Ok(states)
}

/// Sets the rules and the board that the file gives at `at`, which must agree with any that it gave before.
pub(super) fn set(
    source: Source<'_>,
    at: &str,
    rules: Rules,
    board: Option<(i64, i64)>,
    pattern: &mut Pattern,
) -> Result<(), Error> {
    let is_replaced = source.options.rule.is_some();
    let old = pattern.rules.unwrap_or(rules);
    if !is_replaced && old.with_boundary(rules.boundary()) != rules {
        let reason = format!("the file gives two rules, {old} and {rules}");
        let error = source.malformed(at, reason);
        return Err(error.with_remedy(Remedy::ReplaceRule));
    }
    let differ = |(size, new)| (size, old.boundary()) != (new, rules.boundary());
    if pattern.board.zip(board).is_some_and(differ) {
        return Err(source.malformed(at, "the file gives two different boards: keep one"));
    }
    if rules.next_state(false, 0) && !is_replaced {
        let message = "a rule with B0 is run literally, whereas Golly inverts the cells to run it";
        source.warn(at, message, pattern);
    }
    let boundary = if board.is_some() { rules } else { old }.boundary();
    (pattern.rules, pattern.board) = (Some(rules.with_boundary(boundary)), board.or(pattern.board));
    Ok(())
}

/// The rule itself, and what follows its colon.
fn split(text: &str) -> (&str, Option<&str>) {
    match text.split_once(':') {
        Some((rule, suffix)) => (trim(rule), Some(trim(suffix))),
        None => (trim(text), None),
    }
}

/// `None` if the text is empty, or too long to be a rule.
fn parse(rule: &str) -> Option<Result<(Rules, States), life_core::Error>> {
    if rule.is_empty() || rule.len() > LONGEST {
        return None;
    }
    let (base, states) = match rule.to_ascii_lowercase().strip_suffix("history") {
        Some(base) => (&rule[..base.len()], States::History),
        None => (rule, States::Two),
    };
    Some(base.parse().map(|rules| (rules, states)))
}

/// Reads what follows the colon: `P30,20`, `T30,20` or `T100`. An infinite board has no size.
fn board(source: Source<'_>, suffix: &str) -> Result<(Boundary, Option<(i64, i64)>), Error> {
    let mut boundary = match suffix.bytes().next().map(|b| b.to_ascii_uppercase()) {
        Some(b'P') => Ok(Boundary::Dead),
        Some(b'T') => Ok(Boundary::Wrap),
        Some(b'K') => Err("a Klein bottle is neither a plane nor a torus"),
        Some(b'C') => Err("a cross-surface is neither a plane nor a torus"),
        Some(b'S') => Err("a sphere is neither a plane nor a torus"),
        _ => return Err(source.expected(suffix, "a board such as P30,20 or T30,20")),
    };
    let sides = &suffix[1..];
    let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
    let side = |text: &str, what| {
        let length = text.find(TWISTS).unwrap_or(text.len());
        source.natural(trim(&text[..length]), what)
    };
    let size = (
        side(width, "the board's width")?,
        side(height, "the board's height")?,
    );
    let size = Some(size).filter(|&(width, height)| width != 0 && height != 0);
    if sides.contains(TWISTS) {
        boundary = boundary.and(Err("its edges are joined with a shift or a twist"));
    } else if size.is_none() {
        boundary = boundary.and(Err("a side of 0 is infinite, and boards are bounded"));
    }
    let boundary = boundary.or_else(|reason| {
        let message = format!("cannot run the board {}: {reason}", quoted(suffix));
        let refusal = || source.error(ErrorKind::Unsupported, suffix, message);
        let replacement = source.options.boundary;
        replacement.ok_or_else(|| refusal().with_remedy(Remedy::ReplaceBoundary))
    })?;
    Ok((boundary, size))
}

/// After a side, `+1` or `-1` shifts the edges where they join, and `*` reverses one of them.
const TWISTS: [char; 3] = ['+', '-', '*'];
