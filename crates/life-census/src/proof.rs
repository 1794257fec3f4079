//! The proof that a board has settled.
//!
//! Run the board for a guessed period, and mark every cell that lives at any time in it. Marks that
//! are within two cells of each other have a neighbour in common, and belong to one *group*. So during
//! that period no group had any effect on another.
//!
//! If each group ends as a copy of itself, moved or not, then it will do the same in every later
//! period, for as long as it stays apart from the others. Groups that move alike always do. For two
//! that do not, the boxes round their marks move in straight lines, and we solve for when they meet.

use std::mem;
use std::ops::{Range, RangeInclusive};

use crate::board::{Board, Point, least_common_multiple};
use crate::sets::Sets;

/// Two cells further apart than this have no neighbour in common.
const REACH: i64 = 2;

/// Cells that recur by themselves.
pub(crate) struct Group {
    /// Where its cells are in the list of all.
    pub(crate) cells: Range<usize>,
    /// The corners of the box round its marks.
    pub(crate) bounds: [Point; 2],
    /// How far it moves in the period.
    pub(crate) shift: Point,
}

/// A board that has settled, over one period.
pub(crate) struct Ash {
    /// At the start of the period, group by group.
    pub(crate) cells: Vec<Point>,
    /// Those that move alike are next to each other.
    pub(crate) groups: Vec<Group>,
    /// A multiple of every group's period.
    pub(crate) period: u64,
}

pub(crate) enum Verdict {
    Settled(Ash),
    /// Some group did not recur.
    Unsettled,
    /// Every group recurred, but two come near each other, or one the wall, after this many more generations.
    MeetsAfter(u64),
    /// Every group recurred, but on a torus they move differently. All are back after this many generations.
    ReturnsAfter(u64),
}

/// The cells that have lived in some generations.
#[derive(Default)]
pub(crate) struct Marks {
    /// The first so many are in order and distinct. The others are sorted in once they are as many.
    cells: Vec<Point>,
    distinct: usize,
}

impl Marks {
    /// Returns a number of cells that are surely marked.
    pub(crate) fn add(&mut self, cells: &[Point]) -> usize {
        self.cells.extend_from_slice(cells);
        if self.cells.len() > 2 * self.distinct {
            self.cells = mem::take(self).into_sorted();
            self.distinct = self.cells.len();
        }
        self.distinct
    }

    pub(crate) fn into_sorted(mut self) -> Vec<Point> {
        self.cells.sort();
        self.cells.dedup();
        self.cells
    }
}

/// Judges a period from its first and last cells, and its marks, which include both.
pub(crate) fn judge(
    board: Board,
    period: u64,
    [start, end]: [&[Point]; 2],
    marks: &[Point],
) -> Verdict {
    let Some((cells, groups)) = recurring_groups(board, period, [start, end], marks) else {
        return Verdict::Unsettled;
    };
    let found = Ash {
        cells,
        groups,
        period,
    };
    let groups = &found.groups;
    if let Some(size) = board.torus() {
        return if groups.iter().all(|group| group.shift == groups[0].shift) {
            Verdict::Settled(found)
        } else {
            Verdict::ReturnsAfter(
                least_common_multiple(size.x as u64, size.y as u64).saturating_mul(period),
            )
        };
    }
    let walls = board.size.map_or(Vec::new(), walls);
    let to_come = meetings(groups, &walls).filter(|periods| *periods.end() > 0);
    match to_come.map(|periods| *periods.start()).min() {
        Some(nth) => Verdict::MeetsAfter(((nth - 1).max(0) as u64).saturating_mul(period)),
        None => Verdict::Settled(found),
    }
}

/// The cells and the groups of an [`Ash`], if every group recurs.
fn recurring_groups(
    board: Board,
    period: u64,
    [start, end]: [&[Point]; 2],
    marks: &[Point],
) -> Option<(Vec<Point>, Vec<Group>)> {
    let sets = group_marks(board, marks);
    let (mut bounds, labels) = (Vec::<[Point; 2]>::with_capacity(sets.count), sets.labels());
    for (&mark, &label) in marks.iter().zip(&labels) {
        match bounds.get_mut(label) {
            Some([least, most]) => {
                (*least, *most) = (least.zip(mark, i64::min), most.zip(mark, i64::max))
            }
            None => bounds.push([mark; 2]),
        }
    }
    // The cells group by group, and where each group starts among them.
    let by_group = |cells: &[Point]| {
        let mut marked = marks.iter().zip(&labels);
        let label = |cell| {
            marked
                .find(|&(mark, _)| mark == cell)
                .map_or(0, |(_, &label)| label)
        };
        let labels: Vec<usize> = cells.iter().map(label).collect();
        let mut starts = vec![0; bounds.len() + 1];
        labels.iter().for_each(|&label| starts[label] += 1);
        (0..bounds.len()).for_each(|label| starts[label + 1] += starts[label]);
        let mut sorted = cells.to_vec();
        for (&cell, &label) in cells.iter().zip(&labels).rev() {
            starts[label] -= 1;
            sorted[starts[label]] = cell;
        }
        (sorted, starts)
    };
    let ((start, starts), (end, ends)) = (by_group(start), by_group(end));
    let group = |(nth, &bounds)| {
        let cells = starts[nth]..starts[nth + 1];
        let shift = board.shift(
            &start[cells.clone()],
            &end[ends[nth]..ends[nth + 1]],
            period,
        )?;
        Some(Group {
            cells,
            bounds,
            shift,
        })
    };
    let mut groups: Vec<Group> = bounds
        .iter()
        .enumerate()
        .map(group)
        .collect::<Option<_>>()?;
    groups.retain(|group| !group.cells.is_empty() || board.fills_empty_space());
    groups.sort_by_key(|group| group.shift);
    Some((start, groups))
}

fn group_marks(board: Board, marks: &[Point]) -> Sets {
    let mut sets = Sets::new(marks.len());
    // For the mark's own row and the two above it, the first mark that may still be within reach.
    let mut firsts = [0; REACH as usize + 1];
    for (index, &mark) in marks.iter().enumerate() {
        for (up, first) in (0..).zip(&mut firsts) {
            while marks[*first] < mark - Point::new(REACH, up) {
                *first += 1;
            }
            let is_near = |&other: &usize| marks[other] <= mark + Point::new(REACH, -up);
            (*first..index)
                .take_while(is_near)
                .for_each(|other| sets.join(other, index));
        }
        if board.fills_empty_space() {
            sets.join(0, index);
        } else if board.torus().is_some() && mark.x.min(mark.y) < REACH {
            (mark.around(REACH))
                .filter_map(|place| marks.binary_search(&board.wrap(place)).ok())
                .for_each(|other| sets.join(other, index));
        }
    }
    sets
}

/// The dead cells beyond each edge, as boxes that a spaceship can meet.
fn walls(size: Point) -> Vec<Group> {
    let far = size.x.max(size.y) + 1;
    let wall = |bounds| Group {
        cells: 0..0,
        bounds,
        shift: Point::ZERO,
    };
    let (least, most) = (Point::new(-far, -far), Point::new(2 * far, 2 * far));
    vec![
        wall([least, Point::new(-1, most.y)]),
        wall([least, Point::new(most.x, -1)]),
        wall([Point::new(size.x, least.y), most]),
        wall([Point::new(least.x, size.y), most]),
    ]
}

/// Every [`meeting`] of a group that moves with another group, or with a wall.
pub(crate) fn meetings<'a>(
    groups: &'a [Group],
    walls: &'a [Group],
) -> impl Iterator<Item = RangeInclusive<i64>> {
    (groups.iter().filter(|ship| ship.shift != Point::ZERO)).flat_map(move |ship| {
        (groups.iter().chain(walls)).filter_map(move |other| meeting(ship, other))
    })
}

/// The periods in which the boxes of two groups that move differently are within reach. The period of
/// the proof is 0, and earlier ones are negative.
fn meeting(a: &Group, b: &Group) -> Option<RangeInclusive<i64>> {
    let speed = a.shift - b.shift;
    if speed == Point::ZERO {
        return None;
    }
    // They are within reach while `a` has moved, as seen from `b`, by at least `least` and at most `most`.
    let least = (b.bounds[0] - a.bounds[1]).map(|gap| gap - REACH);
    let most = (b.bounds[1] - a.bounds[0]).map(|gap| gap + REACH);
    let (mut first, mut last) = (i64::MIN, i64::MAX);
    for (speed, least, most) in [(speed.x, least.x, most.x), (speed.y, least.y, most.y)] {
        let (least, most) = if speed < 0 {
            (-most, -least)
        } else {
            (least, most)
        };
        if speed != 0 {
            first = first.max((least + speed.abs() - 1).div_euclid(speed.abs()));
            last = last.min(most.div_euclid(speed.abs()));
        } else if least > 0 || most < 0 {
            return None;
        }
    }
    (first <= last).then_some(first..=last)
}
