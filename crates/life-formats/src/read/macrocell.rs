//! Reading Golly's macrocell format.

use super::rule::{self, States};
use super::source::Source;
use super::text::{filled_lines, hash_line, trim};
use crate::cells::{Cells, Tree};
use crate::region::REACH;
use crate::{Error, ErrorKind, Pattern};

const HIGHEST_LEVEL: u32 = REACH.ilog2();

/// `start` is the `[M2]` line.
pub(super) fn read(source: Source<'_>, start: &str, pattern: &mut Pattern) -> Result<(), Error> {
    let (above, rest) = source.split_at(start);
    filled_lines(above).for_each(|line| pattern.metadata.add_comment(line));

    let (mut tree, mut states, mut root) = (Tree::default(), States::Two, start);
    for line in filled_lines(rest).skip(1) {
        match hash_line(line) {
            Some(_) if line.starts_with("#FRAME") => {
                let reason = "this is a timeline of many frames, not one pattern";
                return Err(source.error(ErrorKind::Unsupported, line, reason));
            }
            Some((Some('R'), rule)) => states = rule::read(source, rule, pattern)?,
            Some((Some('G'), number)) => pattern.generation = source.generation(trim(number))?,
            Some((Some('N'), name)) => pattern.metadata.add_name(name),
            Some((Some('O'), author)) => pattern.metadata.add_author(author),
            Some((_, comment)) => pattern.metadata.add_comment(comment),
            None => {
                root = line;
                match line.starts_with(['.', '*', '$']) {
                    true => tree.push_leaf(3, leaf(source, line)?)?,
                    false => read_node(source, line, states, &mut tree)?,
                }
            }
        }
    }
    if tree.has_loose_nodes() {
        let message = "the last node leaves some others out, so the file may be cut short";
        pattern.warnings.push(source.warning(root, message));
    }
    pattern.cells = Cells::Tree(tree);
    pattern.extent = pattern.cells.bounds().unwrap_or_default();
    Ok(())
}

fn leaf(source: Source<'_>, line: &str) -> Result<[u8; 8], Error> {
    let (mut rows, mut x, mut y) = ([0; 8], 0, 0);
    for (at, cell) in line.char_indices() {
        match cell {
            '$' => (x, y) = (0, y + 1),
            '.' | '*' if x >= 8 || y >= 8 => {
                return Err(source.malformed(&line[at..], "a leaf is only 8 x 8"));
            }
            '.' | '*' => {
                rows[y] |= u8::from(cell == '*') << x;
                x += 1;
            }
            _ => return Err(source.unexpected(&line[at..], "`.`, `*` or `$`")),
        }
    }
    Ok(rows)
}

/// Reads `level nw ne sw se`. At level 1, which rules with more states use, the four are cells.
fn read_node(source: Source<'_>, line: &str, states: States, tree: &mut Tree) -> Result<(), Error> {
    let mut fields = line.split_whitespace();
    let mut next = || fields.next().unwrap_or(&line[line.len()..]);
    let (level, quadrants, extra) = (next(), [next(), next(), next(), next()], next());
    let level = match u32::try_from(source.natural(level, "a node's level")?) {
        Ok(0) => return Err(source.malformed(level, "a node's level cannot be 0")),
        Ok(level @ ..=HIGHEST_LEVEL) => level,
        _ => {
            let message = format!("the node's level is over {HIGHEST_LEVEL}");
            return Err(source.error(ErrorKind::TooLarge, level, message));
        }
    };
    if !extra.is_empty() {
        return Err(source.expected(extra, "nothing after a node's four quadrants"));
    }
    if level == 1 {
        let mut rows = [0; 8];
        for (index, at) in quadrants.into_iter().enumerate() {
            let alive = states.is_alive(source.natural(at, "a cell's state")?);
            let alive = alive.map_err(|reason| source.error(ErrorKind::Unsupported, at, reason))?;
            rows[index / 2] |= u8::from(alive) << (index % 2);
        }
        return tree.push_leaf(level, rows);
    }
    let [nw, ne, sw, se] = quadrants.map(|at| child(source, at, level, tree));
    tree.push_parent(level, [nw?, ne?, sw?, se?])
}

fn child(source: Source<'_>, at: &str, parent_level: u32, tree: &Tree) -> Result<usize, Error> {
    let number = usize::try_from(source.natural(at, "a node's number")?).unwrap_or(usize::MAX);
    let fault = match tree.level(number) {
        None if number == 0 => return Ok(0),
        Some(level) if level + 1 == parent_level => return Ok(number),
        None => format!("node {at} is used before it is defined"),
        Some(level) => {
            format!("node {at} has level {level}, so it is no quadrant of level {parent_level}")
        }
    };
    Err(source.malformed(at, fault))
}
