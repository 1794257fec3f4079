//! Naming the objects that a group of cells is made of.

use std::iter;
use std::sync::Arc;

use foldhash::HashMap;
use life_core::Error;

use crate::apgcode::{best_spelling, name_of};
use crate::board::{Board, Point};
use crate::proof::Ash;
use crate::separate::separate;

/// A group with more live cells than this, in all its phases together, is not split.
const MOST_CELLS_TO_SEPARATE: usize = 1 << 20;

/// A catalogue starts afresh once the groups that it remembers have this many cells.
const MOST_CELLS_REMEMBERED: usize = 1 << 18;

/// A still life, an oscillator or a spaceship.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Object {
    apgcode: Arc<str>,
    period: u64,
}

impl Object {
    /// Its code, which is the same in every phase and orientation: `xq4_153` is the glider.
    ///
    /// Three kinds have no spelling, and their code has only `s` and the population, or `p` or `q` and the
    /// period. It starts with `ov_` for an object that is too large, with `wall_` for one that lasts
    /// only by a dead boundary, and with `torus_` for one that lasts only by winding round a torus.
    pub fn apgcode(&self) -> &str {
        &self.apgcode
    }

    /// Its common name, if it is one of the best known.
    pub fn name(&self) -> Option<&'static str> {
        name_of(&self.apgcode)
    }

    /// After how many generations its shape recurs.
    pub fn period(&self) -> u64 {
        self.period
    }

    /// The object that some `cells` are, which recur by themselves within `most` generations.
    pub(crate) fn of(board: Board, cells: &[Point], most: u64) -> Result<Found, Error> {
        for unrolled in ways_to_unroll(board, cells) {
            if let Some((object, shift)) = Self::on_plane(board, cells, &unrolled, most)? {
                return Ok(Found {
                    object,
                    shift,
                    unrolled: Some(unrolled),
                });
            }
        }
        // It needs the board. Between walls it cannot move for ever, but round a torus it can.
        let is_torus = board.torus().is_some();
        let (mut period, mut shift) = (most, Point::ZERO);
        for (generation, phase) in iter::zip(1..=most, board.phases(cells, 1)?) {
            let moved = board.shift(cells, &phase?, generation);
            if let Some(moved) = moved.filter(|&moved| is_torus || moved == Point::ZERO) {
                (period, shift) = (generation, moved);
                break;
            }
        }
        let place = if is_torus { "torus" } else { "wall" };
        let apgcode = format!("{place}_{}", class(cells, period, shift)).into();
        Ok(Found {
            object: Self { apgcode, period },
            shift,
            unrolled: None,
        })
    }

    /// The object that `unrolled` is on the plane and its shift, if it does there just what `cells` do on the board.
    fn on_plane(
        board: Board,
        cells: &[Point],
        unrolled: &[Point],
        most: u64,
    ) -> Result<Option<(Self, Point)>, Error> {
        let mut on_board = board.size.map(|_| board.phases(cells, 0)).transpose()?;
        let mut spelling = None;
        for (period, phase) in iter::zip(0..=most, board.plane().phases(unrolled, 0)?) {
            let (phase, bounded) = (phase?, on_board.as_mut().and_then(Iterator::next));
            if (bounded.transpose()?).is_some_and(|own| own != board.moved(&phase, |_| Point::ZERO))
            {
                break;
            }
            if let Some(shift) = board
                .plane()
                .shift(unrolled, &phase, period)
                .filter(|_| period > 0)
            {
                let class = class(cells, period, shift);
                let apgcode =
                    spelling.map_or(format!("ov_{class}"), |cells| format!("x{class}_{cells}"));
                let apgcode = apgcode.into();
                return Ok(Some((Self { apgcode, period }, shift)));
            }
            spelling = best_spelling(&phase, spelling);
        }
        Ok(None)
    }
}

pub(crate) struct Found {
    pub(crate) object: Object,
    /// How far it moves in its period.
    pub(crate) shift: Point,
    /// Its cells as they would lie on the plane, unless it needs the board.
    unrolled: Option<Vec<Point>>,
}

/// Such as `s4`, `p2` or `q4`.
fn class(cells: &[Point], period: u64, shift: Point) -> String {
    match (period, shift) {
        (1, Point::ZERO) => format!("s{}", cells.len()),
        (_, Point::ZERO) => format!("p{period}"),
        _ => format!("q{period}"),
    }
}

/// How some cells might lie on the plane. A torus is cut open at one of the widest gaps in each direction.
fn ways_to_unroll(board: Board, cells: &[Point]) -> Vec<Vec<Point>> {
    if board.fills_empty_space() {
        return Vec::new();
    }
    let Some(size) = board.torus().filter(|_| !cells.is_empty()) else {
        return vec![cells.to_vec()];
    };
    let cuts = |along: fn(&Point) -> i64| {
        let mut lines: Vec<i64> = cells.iter().map(along).collect();
        lines.sort_unstable();
        lines.dedup();
        let before = iter::once(lines[lines.len() - 1] - along(&size)).chain(lines.clone());
        let mut gaps: Vec<(i64, i64)> = iter::zip(before, lines).map(|(a, b)| (a - b, b)).collect();
        gaps.sort_unstable();
        gaps.into_iter().take(3).map(|(_, after)| after)
    };
    let corners = cuts(|at| at.x).flat_map(|x| cuts(|at| at.y).map(move |y| Point::new(x, y)));
    let unroll =
        |corner| (board.plane()).moved(cells, |cell| board.wrap(cell - corner) + corner - cell);
    corners.map(unroll).collect()
}

/// The objects of the groups that have been seen on one board. Few shapes make up nearly all ash.
pub(crate) struct Catalogue {
    board: Board,
    /// A group that keeps off the edge is known by its shape, and any other by its very cells.
    by_shape: HashMap<Vec<Point>, Vec<Object>>,
    by_cells: HashMap<Vec<Point>, Vec<Object>>,
    cells_remembered: usize,
}

impl Catalogue {
    pub(crate) fn new(board: Board) -> Self {
        Self {
            board,
            by_shape: HashMap::default(),
            by_cells: HashMap::default(),
            cells_remembered: 0,
        }
    }

    /// Calls `visit` with each object of the ash.
    pub(crate) fn visit(
        &mut self,
        mut ash: Ash,
        mut visit: impl FnMut(&Object),
    ) -> Result<(), Error> {
        for group in &ash.groups {
            let (mut board, cells) = (self.board, &mut ash.cells[group.cells.clone()]);
            let is_inland = group.bounds.iter().all(|&corner| board.holds(corner, 1));
            if is_inland && !board.fills_empty_space() {
                let first = cells[0];
                cells.iter_mut().for_each(|cell| *cell = *cell - first);
                board = board.plane();
            }
            let known = if board.size.is_none() {
                &mut self.by_shape
            } else {
                &mut self.by_cells
            };
            if let Some(objects) = known.get(&*cells) {
                objects.iter().for_each(&mut visit);
                continue;
            }
            let objects = objects(board, cells, ash.period, group.shift)?;
            objects.iter().for_each(&mut visit);
            known.insert(cells.to_vec(), objects);
            self.cells_remembered += cells.len();
            if self.cells_remembered > MOST_CELLS_REMEMBERED {
                *self = Self::new(self.board);
            }
        }
        Ok(())
    }
}

/// The objects in some cells that move by `shift` in `period` generations.
fn objects(board: Board, cells: &[Point], period: u64, shift: Point) -> Result<Vec<Object>, Error> {
    let mut all = Vec::new();
    for part in parts(board, cells, period, shift)? {
        let found = Object::of(board, &part, period)?;
        // Spaceships that take each other's places on a torus are one part there, but not on the plane.
        match found
            .unrolled
            .filter(|_| board.torus().is_some() && found.shift != Point::ZERO)
        {
            Some(ships) => all.extend(objects(
                board.plane(),
                &ships,
                found.object.period,
                found.shift,
            )?),
            None => all.push(found.object),
        }
    }
    Ok(all)
}

/// The parts of some cells that move by `shift` in `period` generations.
fn parts(
    board: Board,
    cells: &[Point],
    period: u64,
    shift: Point,
) -> Result<Vec<Vec<Point>>, Error> {
    let (mut phases, mut count) = (Vec::new(), 0);
    for (generation, phase) in iter::zip(0.., board.phases(cells, 0)?) {
        // Their own period may be a divisor of that one, in which they move by their share.
        let (phase, share) = (phase?, shift.map(|by| by * generation / period as i64));
        let is_exact = share.map(|by| by * period as i64) == shift.map(|by| by * generation);
        count += phase.len();
        if board.fills_empty_space() || count > MOST_CELLS_TO_SEPARATE {
            break;
        } else if generation > 0 && is_exact && phase == board.moved(cells, |_| share) {
            return Ok(separate(board, &phases, share));
        }
        phases.push(phase);
    }
    Ok(vec![cells.to_vec()])
}
