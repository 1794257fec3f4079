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

/// The common names of Life-like rules, in lower case and without spaces or punctuation.
const NAMES: [(&[&str], &str); 32] = [
    (
        &[
            "life",
            "conway",
            "conwayslife",
            "conwaylife",
            "gameoflife",
            "conwaysgameoflife",
        ],
        "b3/s23",
    ),
    (&["2x2"], "b36/s125"),
    (&["34life"], "b34/s34"),
    (&["amoeba"], "b357/s1358"),
    (&["anneal"], "b4678/s35678"),
    (&["antilife"], "b0123478/s01234678"),
    (&["assimilation"], "b345/s4567"),
    (&["coagulations"], "b378/s235678"),
    (&["coral"], "b3/s45678"),
    (&["dayandnight", "daynight"], "b3678/s34678"),
    (&["diamoeba"], "b35678/s5678"),
    (&["drylife"], "b37/s23"),
    (&["eightlife"], "b3/s238"),
    (&["flock"], "b3/s12"),
    (&["fredkin"], "b1357/s02468"),
    (&["gnarl"], "b1/s1"),
    (&["highlife"], "b36/s23"),
    (&["honeylife"], "b38/s238"),
    (&["lifewithoutdeath"], "b3/s012345678"),
    (&["livefreeordie"], "b2/s0"),
    (&["longlife"], "b345/s5"),
    (&["maze"], "b3/s12345"),
    (&["mazectric"], "b3/s1234"),
    (&["morley", "move"], "b368/s245"),
    (&["pedestrianlife"], "b38/s23"),
    (&["persianrug", "serviettes"], "b234/s"),
    (&["plowworld"], "b378/s012345678"),
    (&["pseudolife"], "b357/s238"),
    (&["replicator"], "b1357/s1357"),
    (&["seeds"], "b2/s"),
    (&["stains"], "b3678/s235678"),
    (&["walledcities"], "b45678/s2345"),
];

impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refuse = |reason: &dyn fmt::Display| {
            let message = format!("cannot run the rule {text:?}: {reason}");
            Error::new(ErrorKind::InvalidRules, message)
        };
        let plain = text.replace(char::is_whitespace, "").to_ascii_lowercase();
        let (births, survivals) = life_like(&plain).ok_or_else(|| refuse(&diagnose(&plain)))?;
        Self::new(&births, &survivals).map_err(|error| refuse(&error))
    }
}

/// The birth and survival counts of a rule that is in lower case and has no spaces.
fn life_like(rule: &str) -> Option<(Vec<u8>, Vec<u8>)> {
    let name = rule.replace(['&', '-', '_', '\'', '’'], "");
    let named = NAMES.iter().find(|(names, _)| names.contains(&&*name));
    // A Generations rule ends in its number of states, and with two it is Life-like.
    let two_states = ["/2", "/c2", "/g2"]
        .iter()
        .find_map(|end| rule.strip_suffix(end));
    let two_states = two_states.filter(|rest| rest.contains('/'));
    counts(named.map(|&(_, rule)| rule).or(two_states).unwrap_or(rule))
}

/// Reads two lists of digits, parted by a slash or by the letter of the second. As in Golly, a list
/// with no letter is whichever the other is not, and with no letter at all the survivals are first.
fn counts(rule: &str) -> Option<(Vec<u8>, Vec<u8>)> {
    let at_letter = || Some(rule.split_at(rule.rfind(['b', 's'])?));
    let (first, second) = rule.split_once('/').or_else(at_letter)?;
    let (births, survivals) = if first.starts_with('b') || second.starts_with('s') {
        (first, second)
    } else {
        (second, first)
    };
    let list = |text: &str, letter: char| digits(text.strip_prefix(letter).unwrap_or(text));
    list(births, 'b').zip(list(survivals, 's'))
}

fn digits(text: &str) -> Option<Vec<u8>> {
    text.bytes()
        .map(|byte| byte.is_ascii_digit().then(|| byte - b'0'))
        .collect()
}

/// Names the family of a rule that is not Life-like, where its spelling gives that away.
fn diagnose(rule: &str) -> &'static str {
    let has_digit = rule.contains(|c: char| c.is_ascii_digit());
    let ends_in = |suffix: char| has_digit && rule.strip_suffix(suffix).and_then(counts).is_some();
    let starts_with = |letter: char| {
        let rest = rule.strip_prefix(letter);
        rest.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let is_base_of = |suffix: &str| {
        rule.strip_suffix(suffix)
            .is_some_and(|base| !base.is_empty())
    };
    let without_shapes = rule.replace(|letter| "cekainyqjrtwz-".contains(letter), "");
    let is_name = rule.starts_with(char::is_alphabetic) && !rule.contains('/');
    if rule.contains(':') {
        "the board's size and boundary are given apart from the rule, so leave out the `:` suffix"
    } else if rule.starts_with("map") && rule.len() >= 9 {
        "MAP rules, which list the fate of every neighbourhood, are not run"
    } else if starts_with('r') && rule.contains(',') || rule.split(',').count() == 5 {
        "Larger than Life rules, which count neighbours over a range, are not run"
    } else if starts_with('w') {
        "Wolfram's one-dimensional rules are not Life-like"
    } else if is_base_of("super") {
        "LifeSuper and other Super rules have 26 states, and only two are run"
    } else if is_base_of("history") {
        "History marks the extra states of a file's cells, so leave it out of the rule"
    } else if ends_in('h') {
        "hexagonal rules are not Life-like"
    } else if ends_in('v') {
        "von Neumann rules are not Life-like"
    } else if rule.matches('/').count() == 2 {
        "Generations rules, with more than two states, are not Life-like"
    } else if has_digit && counts(&rule.replace('-', "")).is_some() {
        "a range of counts is written out in full, so B5-8/S4-8 is B5678/S45678"
    } else if has_digit && counts(&without_shapes).is_some() {
        "non-totalistic rules are not Life-like"
    } else if is_name {
        "no Life-like rule has this name, and a rule table is not run: expected counts, as in B3/S23"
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
