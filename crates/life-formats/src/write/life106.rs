//! Writing Life 1.06.

use std::io::{self, Write};

use super::{Out, comments, write_state};
use crate::Pattern;

pub(super) fn write(pattern: &Pattern, out: &mut Out<'_>) -> io::Result<()> {
    writeln!(out, "#Life 1.06")?;
    comments::write_labelled(&pattern.metadata, "#D ", out)?;
    write_state(pattern, "#D ", pattern.board.is_none(), out)?;
    let (frame, _) = pattern.frame();
    let (left, top) = frame.moved(pattern.origin_on_plane()).corner();
    pattern.cells.try_visit(frame, |word| {
        let mut columns = word.runs().flat_map(|(x, length)| x..x + length);
        columns.try_for_each(|x| writeln!(out, "{} {}", left + x, top + word.y))
    })
}
