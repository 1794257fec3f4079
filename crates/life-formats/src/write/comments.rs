//! Comment lines that no text can break out of.

use std::io::{self, Write};

use super::Out;
use crate::Metadata;
use crate::metadata::{AUTHOR_LABEL, NAME_LABEL, looks_labelled};
use crate::read::lines;

/// Golly reads a long line in pieces, and would take the second piece for cells.
const LONGEST: usize = 4000;

/// RLE's way, in which each kind of line has its letter.
pub(super) fn write_lettered(metadata: &Metadata, out: &mut Out<'_>) -> io::Result<()> {
    write(metadata, ["#N", "#O"], |text| format!("#C {text}"), out)
}

/// The way of formats with one kind of comment, which starts with `mark`.
pub(super) fn write_labelled(metadata: &Metadata, mark: &str, out: &mut Out<'_>) -> io::Result<()> {
    let [name, author] = [NAME_LABEL, AUTHOR_LABEL].map(|label| format!("{mark}{label}"));
    let comment = |text: &str| {
        let escape = if looks_labelled(text) { " " } else { "" };
        format!("{mark}{escape}{text}")
    };
    write(metadata, [&name, &author], comment, out)
}

fn write(
    metadata: &Metadata,
    field_marks: [&str; 2],
    comment: impl Fn(&str) -> String,
    out: &mut Out<'_>,
) -> io::Result<()> {
    let mut put = |line: String| writeln!(out, "{}", line.trim_end());
    let fields = [&metadata.name, &metadata.author];
    for (mark, field) in field_marks.into_iter().zip(fields) {
        let pieces = field.iter().flat_map(|text| safe_pieces(text));
        for (index, piece) in pieces.enumerate() {
            put(match index {
                0 => format!("{mark} {piece}"),
                _ => comment(&piece),
            })?;
        }
    }
    for text in &metadata.comments {
        let or_blank = lines(text).chain(text.is_empty().then_some(""));
        for piece in or_blank.flat_map(safe_pieces) {
            put(comment(&piece))?;
        }
    }
    Ok(())
}

/// The text with no control characters, in one piece or more.
fn safe_pieces(text: &str) -> Vec<String> {
    let (mut pieces, mut piece) = (Vec::new(), String::new());
    for c in text.chars() {
        if piece.len() + c.len_utf8() > LONGEST {
            pieces.push(std::mem::take(&mut piece));
        }
        piece.push(if c.is_control() && c != '\t' { ' ' } else { c });
    }
    pieces.push(piece);
    pieces
}
