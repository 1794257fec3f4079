//! What criterion's command line asks for.
//!
//! Criterion reads it too, and refuses what is wrong with it, but does not tell what it found. We
//! need to know, because a pair must be probed before criterion hears of it, and only if it is wanted.

use std::collections::HashMap;
use std::str::FromStr;

use regex::Regex;

/// Criterion's options that take a value, and the short names of those that have one.
const OPTIONS: [(&str, Option<char>); 17] = [
    ("baseline", Some('b')),
    ("baseline-lenient", None),
    ("color", Some('c')),
    ("colour", None),
    ("confidence-level", None),
    ("format", None),
    ("load-baseline", None),
    ("measurement-time", None),
    ("noise-threshold", None),
    ("nresamples", None),
    ("output-format", None),
    ("plotting-backend", None),
    ("profile-time", None),
    ("sample-size", None),
    ("save-baseline", Some('s')),
    ("significance-level", None),
    ("warm-up-time", None),
];

pub(super) struct Arguments {
    /// By long name. A flag has an empty value.
    options: HashMap<String, String>,
    filter: Option<Regex>,
}

impl Arguments {
    pub(super) fn parse(words: impl IntoIterator<Item = String>) -> Result<Self, regex::Error> {
        let (mut words, mut options, mut filter) = (words.into_iter(), HashMap::new(), None);
        while let Some(word) = words.next() {
            let (name, attached) = if let Some(long) = word.strip_prefix("--") {
                long.split_once('=').unwrap_or((long, ""))
            } else if let Some(letters) = word.strip_prefix('-') {
                short_option(letters).unwrap_or_default()
            } else {
                filter = Some(word);
                continue;
            };
            let value = match attached {
                "" if OPTIONS.iter().any(|option| option.0 == name) => words.next(),
                _ => Some(attached.to_owned()),
            };
            options.insert(name.to_owned(), value.unwrap_or_default());
        }
        if options.contains_key("exact") {
            filter = filter.map(|id| format!("^{}$", regex::escape(&id)));
        }
        let filter = filter.as_deref().map(Regex::new).transpose()?;
        Ok(Self { options, filter })
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.options.contains_key(name)
    }

    pub(super) fn value<T: FromStr>(&self, name: &str) -> Option<T> {
        self.options.get(name)?.parse().ok()
    }

    pub(super) fn selects(&self, id: &str) -> bool {
        !self.has("ignored")
            && self
                .filter
                .as_ref()
                .is_none_or(|filter| filter.is_match(id))
    }
}

/// The first option in a cluster such as `-vsmain` that takes a value, and what follows it.
fn short_option(letters: &str) -> Option<(&'static str, &str)> {
    letters.char_indices().find_map(|(at, letter)| {
        let (name, _) = OPTIONS.iter().find(|option| option.1 == Some(letter))?;
        Some((*name, letters[at + 1..].trim_start_matches('=')))
    })
}
