//! Keeping a file's name, author and comments, in bounded memory.

use super::text::{filled_lines, hash_line, strip_word, trim};
use super::{Source, rule};
use crate::metadata::{AUTHOR_LABEL, NAME_LABEL, STATE_LABEL, looks_labelled};
use crate::{Error, Pattern};

/// The most memory that the comments of one file may take.
const MOST_BYTES: usize = 16 << 20;

/// What a comment takes beside its text: a `String`, and the allocator's own bookkeeping.
const OVERHEAD: usize = 64;

impl Pattern {
    pub(super) fn add_name(&mut self, text: &str) {
        self.fill(text, |pattern| &mut pattern.metadata.name);
    }

    pub(super) fn add_author(&mut self, text: &str) {
        self.fill(text, |pattern| &mut pattern.metadata.author);
    }

    pub(super) fn add_comment(&mut self, text: &str) {
        if self.has_room_for(text) {
            self.metadata.comments.push(text.to_owned());
        }
    }

    /// Adds a comment that may be labelled as the name or the author. The state of a saved run is
    /// no comment, and is read later.
    pub(super) fn add_labelled(&mut self, text: &str) {
        if let Some(name) = text.strip_prefix(NAME_LABEL) {
            self.add_name(name);
        } else if let Some(author) = text.strip_prefix(AUTHOR_LABEL) {
            self.add_author(author);
        } else if strip_word(text, STATE_LABEL).is_none() {
            self.add_comment(&text[usize::from(looks_labelled(text))..]);
        }
    }

    /// Adds a line of a picture or a table that is not a row, whatever it starts with.
    pub(super) fn add_comment_line(&mut self, line: &str) {
        match hash_line(line) {
            Some((Some('N'), name)) => self.add_name(name),
            Some((Some('O'), author)) => self.add_author(author),
            Some((_, comment)) => self.add_labelled(comment),
            None => self.add_labelled(line.strip_prefix('!').unwrap_or(line)),
        }
    }

    /// A second name or author is kept too, as a comment.
    fn fill(&mut self, text: &str, field: fn(&mut Self) -> &mut Option<String>) {
        match text.trim() {
            "" => {}
            text if field(self).is_some() => self.add_comment(text),
            text => *field(self) = self.has_room_for(text).then(|| text.to_owned()),
        }
    }

    fn has_room_for(&mut self, text: &str) -> bool {
        self.comment_bytes = self.comment_bytes.saturating_add(text.len() + OVERHEAD);
        self.comment_bytes <= MOST_BYTES
    }
}

/// Warns if comments were left out. If the file has no rule but one in a comment, it gets that one.
pub(super) fn finish(source: Source<'_>, pattern: &mut Pattern) -> Result<(), Error> {
    if pattern.comment_bytes > MOST_BYTES {
        pattern.warn("the comments take over 16 MiB, and only the first of them are kept");
    }
    if pattern.rules.is_some() || pattern.metadata.comments.is_empty() {
        return Ok(());
    }
    let mut rules = filled_lines(source.text).filter_map(stated_rule);
    rules.try_for_each(|text| rule::read(source, text, pattern).map(drop))
}

/// The rule in a comment such as `B36/S23` or `Rule: B36/S23 (HighLife)`, even one that cannot be run.
fn stated_rule(line: &str) -> Option<&str> {
    let comment = hash_line(line).map_or(line, |(_, text)| text);
    let comment = trim(comment.split_once('!').map_or(comment, |(_, rest)| rest));
    let labelled = strip_word(comment, "rules").or(strip_word(comment, "rule"));
    let text = labelled.map_or(comment, rule::after_label);
    let text = trim(text.split_once('(').map_or(text, |(rule, _)| rule));
    let is_half = |half: &str| {
        let counts = half.strip_prefix(['B', 'b', 'S', 's']);
        counts.is_some_and(|counts| counts.bytes().take(1).all(|count| count.is_ascii_digit()))
    };
    let has_halves = text
        .split_once('/')
        .is_some_and(|(a, b)| is_half(a) && is_half(b));
    let is_rule = has_halves && !text.contains(' ');
    (is_rule || (has_halves || labelled.is_some()) && rule::is_life_like(text)).then_some(text)
}
