//! Writing rows of characters, one for each cell.

use std::io::{self, Write};

use super::Out;
use crate::Pattern;

pub(super) fn write(pattern: &Pattern, dead: u8, alive: u8, out: &mut Out<'_>) -> io::Result<()> {
    let (frame, _) = pattern.frame();
    if frame.is_empty() {
        // No rows could not be read back, so one dead cell stands for an empty plane.
        return pattern
            .board
            .map_or_else(|| out.write_all(&[dead, b'\n']), |_| Ok(()));
    }
    let (width, height) = frame.size();
    let mut pen = Pen {
        out,
        dead: [dead; 256],
        width,
        x: 0,
        y: 0,
    };
    pattern.cells.try_visit(frame, |word| {
        pen.skip_to(word.x, word.y)?;
        let length = word.bits.ilog2() as usize + 1;
        let cells: [u8; 64] = std::array::from_fn(|x| [dead, alive][(word.bits >> x) as usize & 1]);
        pen.x += length as i64;
        pen.out.write_all(&cells[..length])
    })?;
    pen.skip_to(0, height)
}

/// Knows how far the picture has been drawn.
struct Pen<'a, 'b> {
    out: &'a mut Out<'b>,
    dead: [u8; 256],
    width: i64,
    x: i64,
    y: i64,
}

impl Pen<'_, '_> {
    /// Draws dead cells, and the ends of rows, up to this cell.
    fn skip_to(&mut self, x: i64, y: i64) -> io::Result<()> {
        while self.y < y {
            self.skip_to(self.width, self.y)?;
            self.out.write_all(b"\n")?;
            (self.x, self.y) = (0, self.y + 1);
        }
        while self.x < x {
            let count = (x - self.x).min(self.dead.len() as i64);
            self.out.write_all(&self.dead[..count as usize])?;
            self.x += count;
        }
        Ok(())
    }
}
