//! Splitting a group of cells into the most parts that each evolve alone just as they do together.
//!
//! Take every live cell of every phase. Two that touch, in one phase or from one phase to the next,
//! are in the same *island*. Islands can still depend on each other, where a dead cell lies between
//! them: each half of the table on table keeps the other from giving birth there.
//!
//! So a part is a set of islands that, by itself, brings none of those dead cells to life. One that does
//! has to be joined to another part beside that cell. If there are several, each is tried.

use foldhash::HashMap;

use crate::board::{Board, Point};
use crate::sets::Sets;

/// After this many choices for one group, a part is joined to the first neighbour that may help.
const MOST_CHOICES: usize = 256;

/// The cells of the first phase, part by part. After the last phase comes the first, moved by `shift`.
pub(crate) fn separate(board: Board, phases: &[Vec<Point>], shift: Point) -> Vec<Vec<Point>> {
    let again = board.moved(&phases[0], |_| shift);
    // The cells of all phases are numbered in turn.
    let mut firsts = vec![0];
    for phase in phases {
        firsts.push(firsts[firsts.len() - 1] + phase.len());
    }
    let mut islands = Sets::new(firsts[phases.len()]);
    let mut crowds = Vec::new();
    for (nth, phase) in phases.iter().enumerate() {
        // For each place, the live cells in the 3 x 3 block round it.
        let mut blocks: HashMap<Point, Vec<usize>> = HashMap::default();
        for (number, cell) in (firsts[nth]..).zip(phase) {
            for place in cell.around(1).map(|place| board.wrap(place)) {
                blocks.entry(place).or_default().push(number);
            }
        }
        let mut blocks = Vec::from_iter(blocks);
        blocks.sort();
        let next_number = |place: Point| match phases.get(nth + 1) {
            Some(next) => Some(firsts[nth + 1] + next.binary_search(&place).ok()?),
            None if again.binary_search(&place).is_err() => None,
            None => phases[0].binary_search(&board.wrap(place - shift)).ok(),
        };
        for (place, block) in blocks {
            let now = phase.binary_search(&place).map(|index| firsts[nth] + index);
            match next_number(place).or(now.ok()) {
                Some(middle) => block.iter().for_each(|&cell| islands.join(cell, middle)),
                None if board.holds(place, 0) => crowds.push(block),
                None => {}
            }
        }
    }

    let (count, labels) = (islands.count, islands.labels());
    crowds
        .iter_mut()
        .flatten()
        .for_each(|cell| *cell = labels[*cell]);
    crowds.retain(|crowd| crowd.iter().any(|&island| island != crowd[0]));
    let best = most_parts(board, &crowds, Sets::new(count), &mut { MOST_CHOICES });
    let mut parts = vec![Vec::new(); best.count];
    let part_of = best.labels();
    for (&cell, &island) in phases[0].iter().zip(&labels) {
        parts[part_of[island]].push(cell);
    }
    parts
}

/// Joins `parts` until none would give birth by itself. Each of the `crowds` is round a cell that stays
/// dead, and has the island of each live neighbour.
fn most_parts(board: Board, crowds: &[Vec<usize>], mut parts: Sets, choices: &mut usize) -> Sets {
    loop {
        let (before, mut choice) = (parts.count, None);
        for crowd in crowds {
            let mut present: Vec<usize> = crowd.iter().map(|&island| parts.find(island)).collect();
            present.sort_unstable();
            let gives_birth = |cells: &&[usize]| board.rules.next_state(false, cells.len() as u8);
            let Some(&[needy, ..]) = present.chunk_by(usize::eq).find(gives_birth) else {
                continue;
            };
            present.dedup();
            present.retain(|&part| part != needy);
            if present.len() == 1 || *choices == 0 {
                parts.join(needy, present[0]);
            } else {
                choice.get_or_insert((needy, present));
            }
        }
        if parts.count < before {
            continue;
        }
        let Some((needy, helpers)) = choice else {
            return parts;
        };
        *choices -= 1;
        let with = |helper| {
            let mut joined = parts.clone();
            joined.join(needy, helper);
            most_parts(board, crowds, joined, choices)
        };
        let best = helpers
            .into_iter()
            .map(with)
            .max_by_key(|parts| parts.count);
        return best.unwrap_or(parts);
    }
}
