//! Rules and boundaries as text.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use crate::{Boundary, Error, ErrorKind, Rules};

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digit = |count: u8| char::from(b'0' + count);
        let births: String = self.births().map(digit).collect();
        let survivals: String = self.survivals().map(digit).collect();
        f.pad(&format!("B{births}/S{survivals}"))
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refuse = |reason: &dyn fmt::Display| {
            let message = format!("cannot run the rule {text:?}: {reason}");
            Error::new(ErrorKind::InvalidRules, message)
        };
        let plain = text.replace(char::is_whitespace, "").to_ascii_lowercase();
        if plain == "life" {
            return Ok(Self::CONWAY);
        }
        let (births, survivals) = counts(&plain).ok_or_else(|| refuse(&diagnose(&plain)))?;
        Self::new(&births, &survivals).map_err(|error| refuse(&error))
    }
}

/// The birth and survival counts of a lower-case rule with no spaces.
fn counts(rule: &str) -> Option<(Vec<u8>, Vec<u8>)> {
    let (first, second) = rule.split_once('/').or_else(|| {
        let second_letter = rule.rfind(['b', 's']).filter(|&at| at > 0)?;
        Some(rule.split_at(second_letter))
    })?;
    let lettered = |births: &str, survivals: &str| {
        digits(births.strip_prefix('b')?).zip(digits(survivals.strip_prefix('s')?))
    };
    lettered(first, second)
        .or_else(|| lettered(second, first))
        .or_else(|| digits(second).zip(digits(first)))
}

fn digits(text: &str) -> Option<Vec<u8>> {
    text.bytes()
        .map(|byte| byte.is_ascii_digit().then(|| byte - b'0'))
        .collect()
}

/// Names the family of a rule that is not Life-like, where its spelling gives that away.
fn diagnose(rule: &str) -> &'static str {
    let ends_in = |suffix: char| rule.strip_suffix(suffix).and_then(counts).is_some();
    let without_shapes = rule.replace(|letter| "cekainyqjrtwz-".contains(letter), "");
    if rule.contains(':') {
        "the board's size and boundary are given apart from the rule, so leave out the `:` suffix"
    } else if ends_in('h') {
        "hexagonal rules are not Life-like"
    } else if ends_in('v') {
        "von Neumann rules are not Life-like"
    } else if rule.matches('/').count() == 2 {
        "Generations rules, with more than two states, are not Life-like"
    } else if rule.contains(|c: char| c.is_ascii_digit()) && counts(&without_shapes).is_some() {
        "non-totalistic rules are not Life-like"
    } else {
        "expected birth and survival counts, as in B3/S23"
    }
}

impl fmt::Display for Boundary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Dead => "dead",
            Self::Wrap => "wrap",
        })
    }
}

impl FromStr for Boundary {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.to_ascii_lowercase().as_str() {
            "dead" => Ok(Self::Dead),
            "wrap" => Ok(Self::Wrap),
            _ => Err(Error::new(
                ErrorKind::InvalidRules,
                format_args!("unknown boundary {text:?}: expected `dead` or `wrap`"),
            )),
        }
    }
}
