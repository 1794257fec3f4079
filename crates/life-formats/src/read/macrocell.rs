//! Reading Golly's macrocell format.

use life_core::QuadtreeNode;

use super::rule::{self, States};
use super::source::Source;
use super::text::{filled_lines, hash_line, trim};
use crate::cells::{Builder, Cells, HIGHEST_LEVEL, LEAF_LEVEL, Tree, corners, try_push};
use crate::{Error, ErrorKind, Pattern};

/// The top left corner of a root of this level. Golly's tree counts rows upwards, hence the 1.
pub(crate) fn root_corner(level: u32) -> (i64, i64) {
    let half = 1 << (level - 1);
    (-half, 1 - half)
}

/// `start` is the `[M2]` line.
pub(super) fn read(source: Source<'_>, start: &str, pattern: &mut Pattern) -> Result<(), Error> {
    let (above, rest) = source.split_at(start);
    filled_lines(above).for_each(|line| pattern.add_comment(line));

    let (mut nodes, mut states) = (Nodes::default(), States::Two);
    for line in filled_lines(rest).skip(1) {
        if let Some(rule) = rule::in_line(line) {
            states = rule::read(source, rule, pattern)?;
            continue;
        }
        match hash_line(line) {
            Some(_) if line.starts_with("#FRAME") => {
                let reason = "this is a timeline of many frames, not one pattern";
                return Err(source.error(ErrorKind::Unsupported, line, reason));
            }
            Some((Some('R'), rule)) => states = rule::read(source, rule, pattern)?,
            Some((Some('G'), number)) => pattern.generation = source.generation(trim(number))?,
            Some((Some('N'), name)) => pattern.add_name(name),
            Some((Some('O'), author)) => pattern.add_author(author),
            Some((_, comment)) => pattern.add_comment(comment),
            None if line.starts_with(['.', '*', '$']) => {
                nodes.push(LEAF_LEVEL, leaf(source, line)?)?
            }
            None => nodes.read(source, line, states)?,
        }
    }
    if nodes.lines.iter().rev().skip(1).any(|node| !node.is_used) {
        let message = "the last node leaves some others out, so the file may be cut short";
        return Err(source.malformed(filled_lines(rest).last().unwrap_or(start), message));
    }
    pattern.cells = Cells::Tree(nodes.into_tree()?);
    pattern.extent = pattern.cells.bounds().unwrap_or_default();
    Ok(())
}

fn leaf(source: Source<'_>, line: &str) -> Result<QuadtreeNode, Error> {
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
    Ok(QuadtreeNode::Leaf(rows))
}

/// The nodes read so far.
#[derive(Default)]
struct Nodes {
    /// In the order of the file, which numbers them from 1.
    lines: Vec<Node>,
    builder: Builder,
}

/// A line of the file can be as short as two bytes, so this is kept to six.
#[derive(Clone, Copy)]
#[repr(Rust, packed)]
struct Node {
    /// Its number in the builder. A square smaller than a leaf is in the top left of a leaf.
    number: u32,
    level: u8,
    /// Whether it is a quadrant of a later node.
    is_used: bool,
}

impl Nodes {
    fn push(&mut self, level: u32, square: QuadtreeNode) -> Result<(), Error> {
        let number = self.builder.add(square)?;
        let node = Node {
            number: number.try_into().map_err(|_| Error::out_of_memory())?,
            level: level as u8,
            is_used: false,
        };
        try_push(&mut self.lines, node)
    }

    /// Reads `level nw ne sw se`. At level 1, which rules with more states use, the four are cells.
    fn read(&mut self, source: Source<'_>, line: &str, states: States) -> Result<(), Error> {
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
        if level > LEAF_LEVEL {
            let [nw, ne, sw, se] = quadrants.map(|at| self.quadrant(source, at, level));
            let children = [nw?, ne?, sw?, se?];
            return self.push(level, QuadtreeNode::Branch { level, children });
        }
        let mut cells = 0;
        for ((x, y), at) in corners(level).into_iter().zip(quadrants) {
            let quadrant = match level {
                1 => cell(source, at, states)?,
                _ => self.quadrant(source, at, level).map(|n| self.cells(n))?,
            };
            cells |= quadrant << (8 * y + x);
        }
        self.push(level, QuadtreeNode::Leaf(cells.to_le_bytes()))
    }

    /// The builder's number for the node that the file numbers `at`.
    fn quadrant(&mut self, source: Source<'_>, at: &str, parent: u32) -> Result<usize, Error> {
        let number = source.natural(at, "a node's number")?;
        let index = usize::try_from(number - 1).ok();
        let fault = match index.and_then(|index| self.lines.get_mut(index)) {
            None if number == 0 => return Ok(0),
            None => format!("node {number} is used before it is defined"),
            Some(node) if u32::from(node.level) + 1 == parent => {
                node.is_used = true;
                return Ok(node.number as usize);
            }
            Some(Node { level, .. }) => {
                format!("node {number} has level {level}, so it is no quadrant of level {parent}")
            }
        };
        Err(source.malformed(at, fault))
    }

    /// The cells of the builder's leaf with this number, with a byte for each row.
    fn cells(&self, number: usize) -> u64 {
        match self.builder.tree.nodes()[..number].last() {
            Some(&QuadtreeNode::Leaf(rows)) => u64::from_le_bytes(rows),
            _ => 0,
        }
    }

    /// The tree whose root is the last node.
    fn into_tree(self) -> Result<Tree, Error> {
        let last = self.lines.last();
        let (level, root) = last.map_or((1, 0), |node| (node.level, node.number));
        Tree::new(self.builder.tree, root as usize, root_corner(level.into()))
    }
}

/// 1 if the state `at` is a live one, and 0 if it is dead.
fn cell(source: Source<'_>, at: &str, states: States) -> Result<u64, Error> {
    let alive = states.is_alive(source.natural(at, "a cell's state")?);
    let alive = alive.map_err(|reason| source.error(ErrorKind::Unsupported, at, reason))?;
    Ok(alive.into())
}
