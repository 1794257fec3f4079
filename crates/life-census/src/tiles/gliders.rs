//! Gliders in empty space, which are a third of all the work unless they are left out.
//!
//! A glider that nothing is near is taken off the tiles, and from then on only its place is kept. It is
//! put back before anything can reach it.

use std::ops::Range;

use life_core::{Generation, Rules};

use super::{HALO, ROUND, SIDE, Tiles};

/// The rounds from one look at the flying gliders to the next, and from one search for others to the next.
const LOOK_EVERY: u64 = 4;
const SEARCH_EVERY: u64 = 2 * LOOK_EVERY;

/// Until the next look, life spreads by a cell a generation, and a glider by a cell a round and one more
/// within a round. Cells that are then more than two apart have no effect on each other.
const CLEARANCE: usize = (LOOK_EVERY * (ROUND + 1) + 3) as usize;

/// Each is compared with each, so no more than this many fly at once.
const MOST_FLYING: usize = 32;

/// The rows of the four phases of a glider that flies down and to the right. Bit 0 is on the left.
const PHASES: [[u32; 3]; 4] = [[2, 4, 7], [5, 6, 2], [4, 5, 6], [1, 6, 3]];

#[derive(Clone, Copy)]
pub(super) struct Glider {
    /// Its top left corner, and how far that moves in a round.
    corner: (usize, usize),
    heading: (isize, isize),
    rows: [u32; 3],
}

impl Glider {
    pub(super) fn fly_one_round(&mut self) {
        let ((x, y), (dx, dy)) = (self.corner, self.heading);
        self.corner = (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
    }

    pub(super) fn cells(self) -> impl Iterator<Item = (usize, usize)> {
        let alive = (0..9).filter(move |nth| self.rows[nth / 3] >> (nth % 3) & 1 == 1);
        alive.map(move |nth| (self.corner.0 + nth % 3, self.corner.1 + nth / 3))
    }
}

/// Whether the rule is Conway's for every count of neighbours that occurs in a glider.
pub(super) fn can_fly(rules: Rules) -> bool {
    let agrees =
        |alive, count| rules.next_state(alive, count) == Rules::CONWAY.next_state(alive, count);
    (0..=5).all(|count| agrees(false, count)) && (1..=4).all(|count| agrees(true, count))
}

impl Tiles {
    /// When it is time, puts back the gliders that something is near, and takes off those that nothing is.
    pub(super) fn look_at_gliders(&mut self) {
        if !self.rounds.is_multiple_of(LOOK_EVERY) {
            return;
        }
        for _ in 0..self.flying.len() {
            let glider = self.flying.remove(0);
            if self.is_clear_around(glider, None) {
                self.flying.push(glider);
            } else {
                self.land(glider);
            }
        }
        if !self.rounds.is_multiple_of(SEARCH_EVERY) {
            return;
        }
        for nth in 0..self.awake_count {
            let id = self.awake[nth];
            if let Some(glider) = self.lone_glider(id)
                && self.flying.len() < MOST_FLYING
                && self.is_clear_around(glider, Some(id))
            {
                self.cells[id as usize] = Default::default();
                self.flying.push(glider);
            }
        }
    }

    pub(super) fn land_all(&mut self) {
        while let Some(glider) = self.flying.pop() {
            self.land(glider);
        }
    }

    fn land(&mut self, glider: Glider) {
        self.population -= glider.cells().count() as u64;
        glider.cells().for_each(|(x, y)| self.set(x, y, true));
    }

    /// The glider that is all there is in a tile.
    fn lone_glider(&self, id: u32) -> Option<Glider> {
        let (cells, (x, y)) = (&self.cells[id as usize], self.links[id as usize].place);
        let columns = cells.columns();
        let left = columns.trailing_zeros();
        if columns.checked_shr(left)? != 0b111 {
            return None;
        }
        let top = (HALO..HALO + SIDE).find(|&row| cells.row(row) != 0)?;
        let rows = [0, 1, 2].map(|nth| cells.row(top + nth) >> left);
        let is_heading = |&(dx, dy): &(isize, isize)| {
            let [a, b, c] = rows.map(|row| {
                if dx < 0 {
                    row.reverse_bits() >> 29
                } else {
                    row
                }
            });
            PHASES.contains(&if dy < 0 { [c, b, a] } else { [a, b, c] })
        };
        let heading = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
            .into_iter()
            .find(is_heading)?;
        let corner = (x * SIDE + left as usize - HALO, y * SIDE + top - HALO);
        let is_alone = (top + 3..HALO + SIDE).all(|row| cells.row(row) == 0);
        is_alone.then_some(Glider {
            corner,
            heading,
            rows,
        })
    }

    /// Whether no flying glider is near this one, and nothing lives in the tiles near it but its `own`.
    fn is_clear_around(&self, glider: Glider, own: Option<u32>) -> bool {
        let (x, y) = glider.corner;
        let near = |at: usize| -> Range<usize> {
            (at - CLEARANCE) / SIDE..(at + 2 + CLEARANCE) / SIDE + 1
        };
        let is_far = |other: &Glider| {
            x.abs_diff(other.corner.0).max(y.abs_diff(other.corner.1)) > CLEARANCE + 2
        };
        let is_empty = |place| {
            let id = self.by_place.get(&place).filter(|&&id| Some(id) != own);
            id.is_none_or(|&id| self.cells[id as usize].columns() == 0)
        };
        self.flying.iter().all(is_far)
            && near(y).all(|row| near(x).all(|column| is_empty((column, row))))
    }
}
