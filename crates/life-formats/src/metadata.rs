//! What a file says about its pattern in words.

use crate::read::strip_word;

/// A pattern's name, author and comments.
///
/// They are written as comment lines, and no text can break out of one. To that end a line break
/// in a comment starts a new comment, other control characters but the tab become spaces, and a
/// text goes on in a new comment after 4,000 bytes. Space at the end of a line is not kept.
///
/// Reading keeps at most 16 MiB of comments, and warns if a file has more.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Metadata {
    /// What the pattern is called.
    pub name: Option<String>,
    /// Who found it.
    pub author: Option<String>,
    /// Everything else, one line each.
    pub comments: Vec<String>,
}

/// How a name is marked in the formats that have only one kind of comment.
pub(crate) const NAME_LABEL: &str = "Name:";
pub(crate) const AUTHOR_LABEL: &str = "Author:";

/// How those formats mark the comment that holds a saved run's rule, board, position and generation.
pub(crate) const STATE_LABEL: &str = "Saved: Rule=";

/// Whether a comment could be taken for one with a label. Such a one is written with an extra
/// space before it, which is dropped again when it is read.
pub(crate) fn looks_labelled(comment: &str) -> bool {
    let text = comment.trim_start_matches(' ');
    let is_state = strip_word(text, STATE_LABEL).is_some();
    text.starts_with(NAME_LABEL) || text.starts_with(AUTHOR_LABEL) || is_state
}
