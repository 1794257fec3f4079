//! Apgcodes, which spell an object the same way however it is turned, and the common names.
//!
//! A code is a prefix, `_`, and the cells. The prefix is `xs` and the population of a still life, `xp`
//! and the period of an oscillator, or `xq` and that of a spaceship. The cells are cut into strips of five
//! rows, which are joined by `z`. Each column of a strip is a digit from `0` to `v`, with the top row
//! worth 1. Runs of empty columns are shortened with `w`, `x` and `y`, and left off at a strip's end.

use life_core::{Error, ErrorKind, Grid};

use crate::board::{Point, corners};

const STRIP_ROWS: usize = 5;

/// A phase is too large to spell if its box, with a border of one cell, has more cells than this, or if
/// it takes more characters.
const MOST_AREA: i64 = 40_000;
const MOST_CHARACTERS: usize = 1280;

/// The largest box that a code is read into.
const MOST_AREA_READ: usize = 1 << 28;

/// On each line, a code and its name.
const NAMES: &str = include_str!("names.txt");

fn names() -> impl Iterator<Item = (&'static str, &'static str)> {
    NAMES.lines().filter_map(|line| line.split_once(' '))
}

pub(crate) fn name_of(apgcode: &str) -> Option<&'static str> {
    names().find_map(|(code, name)| (code == apgcode).then_some(name))
}

/// The best of `best` and the eight orientations of one phase: the shortest, and then the first.
pub(crate) fn best_spelling(cells: &[Point], best: Option<String>) -> Option<String> {
    let [least, most] = corners(cells);
    let last = most - least;
    if (last.x + 3).saturating_mul(last.y + 3) > MOST_AREA {
        return best;
    }
    let orientations = (0..8).map(|orientation| {
        let turn = |at: Point| {
            if orientation & 4 == 0 {
                at
            } else {
                Point::new(at.y, at.x)
            }
        };
        let flip = |at: Point| {
            let x = if orientation & 1 == 0 {
                at.x
            } else {
                last.x - at.x
            };
            Point::new(
                x,
                if orientation & 2 == 0 {
                    at.y
                } else {
                    last.y - at.y
                },
            )
        };
        spell(
            cells.iter().map(|&cell| turn(flip(cell - least))),
            turn(last),
        )
    });
    (orientations.filter(|code| code.len() <= MOST_CHARACTERS))
        .chain(best)
        .min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)))
}

/// The cells of a box that reaches from the origin to the `last` cell.
fn spell(cells: impl Iterator<Item = Point>, last: Point) -> String {
    let width = last.x as usize + 1;
    let mut columns = vec![0; width * (last.y as usize / STRIP_ROWS + 1)];
    for (x, y) in cells.map(|cell| (cell.x as usize, cell.y as usize)) {
        columns[y / STRIP_ROWS * width + x] |= 1 << (y % STRIP_ROWS);
    }
    let mut code = String::new();
    for strip in columns.chunks(width) {
        let mut empty = 0;
        for &column in strip {
            while column != 0 && empty > 0 {
                let run = u32::min(empty, 39);
                code.push(['0', 'w', 'x', 'y'][run.min(4) as usize - 1]);
                code.extend(
                    run.checked_sub(4)
                        .and_then(|more| char::from_digit(more, 36)),
                );
                empty -= run;
            }
            match column {
                0 => empty += 1,
                _ => code.extend(char::from_digit(column, 32)),
            }
        }
        code.push('z');
    }
    code.pop();
    if code.is_empty() { "0".into() } else { code }
}

/// The cells of an apgcode, or of an object's common name, with no dead border. In a name, case and
/// anything but letters and digits do not matter.
///
/// ```
/// assert_eq!(life_census::pattern("xq4_153")?.to_string(), "OOO\n..O\n.O.");
/// assert_eq!(life_census::pattern("Beehive")?.population(), 6);
/// # Ok::<(), life_core::Error>(())
/// ```
///
/// # Errors
///
/// [`InvalidBoard`](ErrorKind::InvalidBoard) for text that starts as an apgcode does but spells no cells,
/// and [`UnknownPattern`](ErrorKind::UnknownPattern) for any other that is not a name.
pub fn pattern(text: &str) -> Result<Grid, Error> {
    let plain = |name: &str| {
        name.to_lowercase()
            .replace(|c: char| !c.is_alphanumeric(), "")
    };
    let wanted = plain(text);
    let known = names().find(|(_, name)| plain(name) == wanted);
    let code = known.map_or(text.trim(), |(code, _)| code).to_lowercase();
    let invalid = |why: &str| {
        Error::new(
            ErrorKind::InvalidBoard,
            format!("the apgcode {text:?} {why}"),
        )
    };

    let (prefix, spelling) = code.split_once('_').unwrap_or_default();
    let number = |kind| prefix.strip_prefix(kind)?.parse::<usize>().ok();
    if ["ov", "wall", "torus"].contains(&prefix) {
        return Err(invalid(
            "is of a kind of object, and does not spell its cells",
        ));
    } else if number("xs").or(number("xp")).or(number("xq")).is_none() {
        let why = format!("{text:?} is neither an apgcode nor the name of an object");
        return Err(Error::new(ErrorKind::UnknownPattern, why));
    }
    let cells = read(spelling).ok_or_else(|| invalid("is cut short, or has a stray character"))?;
    if number("xs").is_some_and(|population| population != cells.len()) {
        return Err(invalid(&format!(
            "spells {} cells, which is not its number",
            cells.len()
        )));
    }
    let (width, height) = cells.iter().fold((0, 0), |(width, height), &(x, y)| {
        (usize::max(width, x + 1), usize::max(height, y + 1))
    });
    if width.saturating_mul(height) > MOST_AREA_READ {
        return Err(Error::too_large(width, height));
    }
    Grid::from_live_cells(width, height, cells)?.trimmed()
}

fn read(spelling: &str) -> Option<Vec<(usize, usize)>> {
    let (mut cells, mut x, mut top) = (Vec::new(), 0, 0);
    let mut characters = spelling.chars();
    while let Some(character) = characters.next() {
        match character {
            'w' => x += 2,
            'x' => x += 3,
            'y' => x += 4 + characters.next()?.to_digit(36)? as usize,
            'z' => (x, top) = (0, top + STRIP_ROWS),
            digit => {
                let column = digit.to_digit(32)?;
                let rows = (0..STRIP_ROWS).filter(|row| column >> row & 1 == 1);
                cells.extend(rows.map(|row| (x, top + row)));
                x += 1;
            }
        }
    }
    (!spelling.is_empty()).then_some(cells)
}
