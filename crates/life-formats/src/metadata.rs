//! What a file says about its pattern in words.

/// A pattern's name, author and comments.
///
/// They are written as comment lines, and no text can break out of one. To that end a line break
/// in a comment starts a new comment, other control characters but the tab become spaces, and a
/// text goes on in a new comment after 4,000 bytes. Space at the end of a line is not kept.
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

/// Whether a comment could be taken for a name or an author. Such a one is written with an extra
/// space before it, which is dropped again when it is read.
pub(crate) fn looks_labelled(comment: &str) -> bool {
    let text = comment.trim_start_matches(' ');
    text.starts_with(NAME_LABEL) || text.starts_with(AUTHOR_LABEL)
}

impl Metadata {
    pub(crate) fn add_name(&mut self, text: &str) {
        fill(&mut self.name, text, &mut self.comments);
    }

    pub(crate) fn add_author(&mut self, text: &str) {
        fill(&mut self.author, text, &mut self.comments);
    }

    pub(crate) fn add_comment(&mut self, text: &str) {
        self.comments.push(text.to_owned());
    }

    /// Adds a comment that may be labelled as the name or the author.
    pub(crate) fn add_labelled(&mut self, text: &str) {
        if let Some(name) = text.strip_prefix(NAME_LABEL) {
            self.add_name(name);
        } else if let Some(author) = text.strip_prefix(AUTHOR_LABEL) {
            self.add_author(author);
        } else {
            self.add_comment(&text[usize::from(looks_labelled(text))..]);
        }
    }
}

/// A second name or author is kept too, as a comment.
fn fill(field: &mut Option<String>, text: &str, comments: &mut Vec<String>) {
    match text.trim() {
        "" => {}
        text if field.is_some() => comments.push(text.to_owned()),
        text => *field = Some(text.to_owned()),
    }
}
