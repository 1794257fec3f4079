//! Writing RLE.

use std::io::{self, Write};

use super::{Out, comments, rule_and_board};
use crate::Pattern;
use crate::pattern::Anchor;
use crate::region::Region;

const LONGEST_LINE: usize = 70;

pub(super) fn write(pattern: &Pattern, out: &mut Out<'_>) -> io::Result<()> {
    let (frame, origin) = pattern.frame();
    let on_plane = frame.moved(origin);
    let (width, height) = frame.size();

    // Golly heeds this line only if it is the first.
    let has_position = pattern.board.is_none() && matches!(pattern.anchor, Anchor::At(_));
    if has_position || pattern.generation != 0 || on_plane != Region::centred((width, height)) {
        let ((x, y), generation) = (on_plane.corner(), pattern.generation);
        writeln!(out, "#CXRLE Pos={x},{y} Gen={generation}")?;
    }
    comments::write_lettered(&pattern.metadata, out)?;

    let rule = rule_and_board(pattern);
    writeln!(out, "x = {width}, y = {height}, rule = {rule}")?;

    let mut body = Body {
        out,
        line_length: 0,
        x: 0,
        y: 0,
        unwritten: 0,
    };
    pattern.cells.try_visit(frame, |word| {
        let mut runs = word.runs();
        runs.try_for_each(|(x, length)| body.add_run(x, word.y, length))
    })?;
    body.put(body.unwritten, b'o')?;
    body.put(1, b'!')?;
    writeln!(out)
}

struct Body<'a, 'b> {
    out: &'a mut Out<'b>,
    line_length: usize,
    /// Just past the last live cell.
    x: i64,
    y: i64,
    /// The length of the last run of live cells, which the next word may go on with.
    unwritten: i64,
}

impl Body<'_, '_> {
    fn add_run(&mut self, x: i64, y: i64, length: i64) -> io::Result<()> {
        if (x, y) != (self.x, self.y) {
            self.put(self.unwritten, b'o')?;
            self.put(y - self.y, b'$')?;
            self.put(if y == self.y { x - self.x } else { x }, b'b')?;
            self.unwritten = 0;
        }
        (self.x, self.y) = (x + length, y);
        self.unwritten += length;
        Ok(())
    }

    #[inline]
    fn put(&mut self, count: i64, tag: u8) -> io::Result<()> {
        match count {
            0 => Ok(()),
            1..=9 => self.put_item(&[b'0' + count as u8, tag][usize::from(count == 1)..]),
            _ => self.put_item(format!("{count}{}", char::from(tag)).as_bytes()),
        }
    }

    #[inline]
    fn put_item(&mut self, item: &[u8]) -> io::Result<()> {
        if self.line_length + item.len() > LONGEST_LINE {
            self.out.write_all(b"\n")?;
            self.line_length = 0;
        }
        self.line_length += item.len();
        self.out.write_all(item)
    }
}
