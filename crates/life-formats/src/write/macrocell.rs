//! Writing Golly's macrocell format.

use std::io::{self, Write};

use life_core::QuadtreeNode;

use super::{MACROCELL_HEADER, Out, comments, rule_and_board};
use crate::Pattern;
use crate::cells::LEAF_LEVEL;
use crate::read::macrocell_corner;
use crate::region::Region;

pub(super) fn write(pattern: &Pattern, out: &mut Out<'_>) -> io::Result<()> {
    writeln!(out, "{MACROCELL_HEADER}\n#R {}", rule_and_board(pattern))?;
    if pattern.generation != 0 {
        writeln!(out, "#G {}", pattern.generation)?;
    }
    comments::write_lettered(&pattern.metadata, out)?;
    let Some(live) = pattern.cells.bounds() else {
        return Ok(());
    };

    // The root's level alone fixes its place on the plane. Golly's own roots are never leaves.
    let (_, origin) = pattern.frame();
    let root = |level: u32| {
        let (x, y) = macrocell_corner(level);
        Region::new((x - origin.0, y - origin.1), (1 << level, 1 << level))
    };
    let mut level = LEAF_LEVEL + 1;
    while !root(level).contains(live) {
        level += 1;
    }
    let tree = pattern.cells.to_quadtree(live, root(level).corner(), level);
    for &node in tree.map_err(|_| io::ErrorKind::OutOfMemory)?.nodes() {
        match node {
            QuadtreeNode::Leaf(rows) => write_leaf(rows, out)?,
            QuadtreeNode::Branch { level, children } => {
                let [nw, ne, sw, se] = children;
                writeln!(out, "{level} {nw} {ne} {sw} {se}")?;
            }
        }
    }
    Ok(())
}

/// Dead cells at the end of a row, and empty rows at the end of the leaf, are left out.
fn write_leaf(rows: [u8; 8], out: &mut Out<'_>) -> io::Result<()> {
    let last = rows.iter().rposition(|&row| row != 0).unwrap_or(0);
    for row in &rows[..=last] {
        let cells: [u8; 8] = std::array::from_fn(|x| b".*"[usize::from(row >> x & 1)]);
        out.write_all(&cells[..8 - row.leading_zeros() as usize])?;
        out.write_all(b"$")?;
    }
    out.write_all(b"\n")
}
