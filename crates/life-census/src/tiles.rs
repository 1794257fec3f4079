//! An engine for soups on the plane, which are small, short-lived and looked at only now and then.
//!
//! As in `life-sparse`, only the tiles near a change are stepped. But these tiles are 24 x 24 cells, so
//! they fit a glider or a small reaction closely. With a halo of 4 from its neighbours, a tile fills two
//! vectors. It runs for a *round* of 4 generations without its neighbours, while the errors from its edge
//! spoil just the halo.
//!
//! ```text
//!                  vector 0     vector 1       bits 0..4    4..28   28..32
//!   lanes 0, 1     rows 0, 2    rows 1, 3        halo       halo     halo
//!   lanes 2..14    rows 4, 6..  rows 5, 7..      halo       tile     halo
//!   lanes 14, 15   rows 28, 30  rows 29, 31      halo       halo     halo
//! ```
//!
//! A tile sleeps while it and its halo are as they were a round ago.

mod gliders;

use std::mem;

use fearless_simd::{Level, prelude::*, u32x16};
use foldhash::HashMap;
use life_core::{Engine, Error, ErrorKind, Generation, LiveCells, Rect, Rules};
use life_kernel::circuit::{Choice, Circuit, Sum};
use life_kernel::{Tuning, dispatch_logic, with_circuit};

use self::gliders::{Glider, can_fly};
use crate::board::{LONGEST_SIDE, Point};

/// The generations in a round, which is also the width of the halo.
const ROUND: u64 = 4;
const HALO: usize = ROUND as usize;
const SIDE: usize = 32 - 2 * HALO;

/// The bits of a row that are the tile's own.
const OWN: u32 = u32::MAX >> (2 * HALO) << HALO;

const OWN_LANES: [u32; 16] = [
    0, 0, OWN, OWN, OWN, OWN, OWN, OWN, OWN, OWN, OWN, OWN, OWN, OWN, 0, 0,
];

/// What its neighbours see of a tile: the bits from west to east, and the lanes from north to south.
const SEEN_BITS: [u32; 3] = [OWN & !(OWN << HALO), OWN, OWN & !(OWN >> HALO)];
const SEEN_LANES: [u64; 3] = [0b11 << 2, 0xffff, 0b11 << 12];

/// Room for this many tiles is made at the start.
const USUAL_TILES: usize = 200;

/// Tile 0 is dead for ever, and stands for every tile that does not exist yet.
const NONE: u32 = 0;

/// The words of the two vectors.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Cells([[u32; 16]; 2]);

impl Cells {
    fn row(&self, row: usize) -> u32 {
        self.0[row % 2][row / 2]
    }

    /// The bits that are set in any row.
    fn columns(&self) -> u32 {
        self.0.as_flattened().iter().fold(0, |all, word| all | word)
    }
}

/// Which of the 3 x 3 tiles round one can see something in it, with a bit for each, row by row.
type Seeing = u32;

#[derive(Clone, Default)]
struct Links {
    /// The tile's column and row among the tiles.
    place: (usize, usize),
    /// The 3 x 3 tiles round it, row by row.
    block: [u32; 9],
}

#[derive(Clone)]
pub(crate) struct Tiles {
    level: Level,
    circuit: Choice,
    /// For each tile: its cells with the halo dead, its links, and whether it is awake.
    cells: Vec<Cells>,
    links: Vec<Links>,
    is_awake: Vec<bool>,
    by_place: HashMap<(usize, usize), u32>,
    /// The awake tiles come first, and there is room for every tile and one more.
    awake: Vec<u32>,
    awake_count: usize,
    /// The length of round that the awake tiles were chosen for. After an edit it is 0.
    ready_for: u64,
    /// The tiles of the present round with their halos, and then who sees a change in each.
    windows: Vec<Cells>,
    changes: Vec<(u32, Seeing)>,
    has_gliders: bool,
    /// The gliders that are off the tiles.
    flying: Vec<Glider>,
    rounds: u64,
    population: u64,
    is_out_of_memory: bool,
}

impl Tiles {
    #[cold]
    fn tile_at(&mut self, place: (usize, usize)) -> u32 {
        let (id, room) = (self.cells.len() as u32, self.cells.capacity());
        if let Some(&id) = self.by_place.get(&place) {
            return id;
        } else if id as usize == room && !life_kernel::can_allocate(room * 8 * size_of::<Cells>()) {
            self.is_out_of_memory = true;
            return NONE;
        }
        self.by_place.insert(place, id);
        self.cells.push(Cells::default());
        self.links.push(Links {
            place,
            ..Links::default()
        });
        self.is_awake.push(false);
        self.awake.push(NONE);
        for nth in 0..9 {
            if let Some(&other) = self.by_place.get(&beside(place, nth)) {
                self.links[id as usize].block[nth] = other;
                self.links[other as usize].block[8 - nth] = id;
            }
        }
        id
    }

    #[inline(always)]
    fn wake(&mut self, id: u32, mut seeing: Seeing) {
        while seeing != 0 {
            let (nth, links) = (seeing.trailing_zeros() as usize, &self.links[id as usize]);
            seeing &= seeing - 1;
            let neighbour = match links.block[nth] {
                NONE => self.tile_at(beside(links.place, nth)),
                neighbour => neighbour,
            };
            // Whether it is awake already is hard to predict, so this has no branch.
            self.awake[self.awake_count] = neighbour;
            self.awake_count +=
                usize::from(!mem::replace(&mut self.is_awake[neighbour as usize], true));
        }
    }

    /// Takes single steps, and returns every cell that lived from the first generation to the last.
    pub(crate) fn marks_over(&mut self, generations: u64) -> Vec<Point> {
        self.land_all();
        let mut marks = self.cells.clone();
        for _ in 0..generations {
            self.round(1);
            marks.resize(self.cells.len(), Cells::default());
            for (marks, cells) in marks.iter_mut().zip(&self.cells) {
                let words = marks
                    .0
                    .as_flattened_mut()
                    .iter_mut()
                    .zip(cells.0.as_flattened());
                words.for_each(|(marks, cells)| *marks |= cells);
            }
        }
        self.list(&marks, |x, y| Point::new(x as i64, y as i64))
    }

    /// The live ones of some cells for each tile, row by row.
    fn list<T>(&self, cells: &[Cells], item: impl Fn(usize, usize) -> T) -> Vec<T> {
        let tiles = self.links.iter().map(|links| links.place).zip(cells);
        let mut tiles: Vec<_> = tiles.filter(|(_, cells)| cells.columns() != 0).collect();
        tiles.sort_unstable_by_key(|&((x, y), _)| (y, x));
        let mut cells = Vec::with_capacity(2 * self.population as usize);
        for band in tiles.chunk_by(|a, b| a.0.1 == b.0.1) {
            for row in HALO..HALO + SIDE {
                for ((x, y), tile) in band {
                    let mut word = tile.row(row) >> HALO;
                    while word != 0 {
                        cells.push(item(
                            x * SIDE + word.trailing_zeros() as usize,
                            y * SIDE + row - HALO,
                        ));
                        word &= word - 1;
                    }
                }
            }
        }
        cells
    }

    fn round(&mut self, generations: u64) {
        self.rounds += 1;
        if generations < ROUND {
            self.land_all();
        } else if self.has_gliders {
            self.look_at_gliders();
        }
        self.flying.iter_mut().for_each(Glider::fly_one_round);
        dispatch_logic!(self.level, simd => self.step_awake(simd, generations));
    }

    #[inline(always)]
    fn step_awake<S: Simd>(&mut self, simd: S, generations: u64) {
        if mem::replace(&mut self.ready_for, generations) != generations {
            for id in 0..self.cells.len() {
                let [even, odd] = load(simd, &self.cells[id]);
                if (even | odd).simd_ne(0).any_true() {
                    self.wake(id as u32, seeing(even | odd));
                }
            }
        }
        let awake = &self.awake[..mem::take(&mut self.awake_count)];
        self.windows
            .resize(awake.len().max(self.windows.len()), Cells::default());
        let windows = &mut self.windows[..awake.len()];
        for (window, &id) in windows.iter_mut().zip(awake) {
            store(
                window,
                with_halo(simd, &self.cells, &self.links[id as usize]),
            );
        }
        // One tile's gates wait for each other, so the processor is given many tiles at a time.
        with_circuit!(simd: S, self.circuit, circuit => for _ in 0..generations {
            for window in &mut *windows {
                store(window, step(circuit, load(simd, window)));
            }
        });
        let (own, mut growth) = (u32x16::load_array(simd, OWN_LANES), u32x16::splat(simd, 0));
        self.changes.resize(awake.len(), (NONE, 0));
        for ((window, &id), change) in windows.iter().zip(awake).zip(&mut self.changes) {
            let ([even, odd], old) = (load(simd, window), load(simd, &self.cells[id as usize]));
            let new = [even & own, odd & own];
            growth += new[0].count_ones() + new[1].count_ones()
                - old[0].count_ones()
                - old[1].count_ones();
            store(&mut self.cells[id as usize], new);
            self.is_awake[id as usize] = false;
            *change = (id, seeing((new[0] ^ old[0]) | (new[1] ^ old[1])));
        }
        let growth = growth.as_slice().iter().map(|&lane| i64::from(lane as i32));
        self.population = self.population.wrapping_add_signed(growth.sum());
        while let Some((id, seeing)) = self.changes.pop() {
            self.wake(id, seeing);
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, cells: &Cells) -> [u32x16<S>; 2] {
    [
        u32x16::load_array_ref(simd, &cells.0[0]),
        u32x16::load_array_ref(simd, &cells.0[1]),
    ]
}

#[inline(always)]
fn store<S: Simd>(cells: &mut Cells, [even, odd]: [u32x16<S>; 2]) {
    even.store_array(&mut cells.0[0]);
    odd.store_array(&mut cells.0[1]);
}

/// Who sees any of these cells of a tile.
#[inline(always)]
fn seeing<S: Simd>(cells: u32x16<S>) -> Seeing {
    let mut seeing = 0;
    for (column, bits) in SEEN_BITS.into_iter().enumerate() {
        let lanes = (cells & bits).simd_ne(0).to_bitmask();
        for (row, seen) in SEEN_LANES.into_iter().enumerate() {
            seeing |= u32::from(lanes & seen != 0) << (3 * row + column);
        }
    }
    seeing
}

/// The place of the `nth` tile of the 3 x 3 round this one.
fn beside((x, y): (usize, usize), nth: usize) -> (usize, usize) {
    ((x + nth % 3).wrapping_sub(1), (y + nth / 3).wrapping_sub(1))
}

#[inline(always)]
fn with_halo<S: Simd>(simd: S, cells: &[Cells], links: &Links) -> [u32x16<S>; 2] {
    let dead = u32x16::splat(simd, 0);
    let mut bands = [[dead; 2]; 3];
    for (band, three) in bands.iter_mut().zip(links.block.chunks(3)) {
        let (west, east) = (
            load(simd, &cells[three[0] as usize]),
            load(simd, &cells[three[2] as usize]),
        );
        *band = load(simd, &cells[three[1] as usize]);
        for nth in 0..2 {
            band[nth] |= (west[nth] >> SIDE as u32) | (east[nth] << SIDE as u32);
        }
    }
    let [north, mut window, south] = bands;
    for nth in 0..2 {
        window[nth] |= north[nth].slide::<12>(dead) | dead.slide::<4>(south[nth]);
    }
    window
}

/// The outermost rows and columns of the result are wrong.
#[inline(always)]
fn step<S: Simd>(circuit: &impl Circuit<u32x16<S>>, [even, odd]: [u32x16<S>; 2]) -> [u32x16<S>; 2] {
    let (near, far) = (
        Sum::of(even, even << 1, even >> 1),
        Sum::of(odd, odd << 1, odd >> 1),
    );
    let above = Sum {
        ones: far.ones.rotate_elements_right::<1>(),
        twos: far.twos.rotate_elements_right::<1>(),
    };
    let below = Sum {
        ones: near.ones.rotate_elements_left::<1>(),
        twos: near.twos.rotate_elements_left::<1>(),
    };
    circuit.next_pair([above, near, far, below], [even, odd])
}

/// Where a cell is in its tile: the vector, the lane and the bit.
fn within_tile(x: usize, y: usize) -> (usize, usize, u32) {
    let row = y % SIDE + HALO;
    (row % 2, row / 2, 1 << (x % SIDE + HALO))
}

/// It has no edge, whatever size it is given, and takes no rule with `B0`.
impl Engine for Tiles {
    fn empty(_: usize, _: usize, rules: Rules) -> Result<Self, Error> {
        fn with_room<T>(first: T) -> Vec<T> {
            let mut list = Vec::with_capacity(USUAL_TILES);
            list.push(first);
            list
        }
        let level = Tuning::current().level;
        Ok(Self {
            level,
            circuit: Choice::new(rules, level),
            cells: with_room(Cells::default()),
            links: with_room(Links::default()),
            is_awake: with_room(true),
            by_place: HashMap::with_capacity_and_hasher(USUAL_TILES, <_>::default()),
            awake: with_room(NONE),
            awake_count: 0,
            ready_for: 0,
            windows: with_room(Cells::default()),
            changes: with_room((NONE, 0)),
            flying: Vec::new(),
            has_gliders: can_fly(rules),
            rounds: 0,
            population: 0,
            is_out_of_memory: false,
        })
    }
}

impl Generation for Tiles {
    fn width(&self) -> usize {
        LONGEST_SIDE
    }

    fn height(&self) -> usize {
        LONGEST_SIDE
    }

    fn get(&self, x: usize, y: usize) -> bool {
        self.live_cells().any(|cell| cell == (x, y))
    }

    /// A cell can be killed only before the first step.
    fn set(&mut self, x: usize, y: usize, alive: bool) {
        let (id, (vector, lane, bit)) = (self.tile_at((x / SIDE, y / SIDE)), within_tile(x, y));
        let word = &mut self.cells[id as usize].0[vector][lane];
        self.population = self.population + u64::from(alive) - u64::from(*word & bit != 0);
        *word = if alive { *word | bit } else { *word & !bit };
        self.ready_for = 0;
    }

    fn next_gen(&mut self) {
        self.round(1);
    }

    fn advance(&mut self, generations: u64) {
        (0..generations / ROUND).for_each(|_| self.round(ROUND));
        if !generations.is_multiple_of(ROUND) {
            self.round(generations % ROUND);
        }
    }

    fn population(&self) -> u64 {
        self.population
    }

    fn bounding_box(&self) -> Option<Rect> {
        let cell = |(x, y)| Rect::new(x..x + 1, y..y + 1);
        self.live_cells().map(cell).reduce(Rect::union)
    }

    fn live_cells(&self) -> LiveCells<'_> {
        let mut cells = self.list(&self.cells, |x, y| (x, y));
        cells.extend(self.flying.iter().flat_map(|glider| glider.cells()));
        Box::new(cells.into_iter())
    }

    fn status(&self) -> Result<(), Error> {
        if self.is_out_of_memory {
            let why = "the pattern has grown until it does not fit in memory";
            return Err(Error::new(ErrorKind::TooLarge, why));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use life_core::Grid;
    use life_sparse::Sparse;

    use super::*;
    use crate::board::live_cells;

    fn soup<E: Engine>(seed: u64, rules: Rules) -> E {
        let mut life = E::empty(LONGEST_SIDE, LONGEST_SIDE, rules).unwrap();
        let corner = 1_000_000 + seed as i64;
        life.write_window(corner, corner + 5, &Grid::soup(40, 30, seed).unwrap());
        life
    }

    #[test]
    fn it_gives_the_cells_of_the_sparse_engine_with_gliders_off_the_tiles_and_back() {
        let mut most_flying = 0;
        for tuning in Tuning::at_every_level() {
            let rules =
                ["B3/S23", "B36/S23", "B38/S238", "B3678/S34678"].map(|rule| rule.parse().unwrap());
            for (seed, rules) in (0..24).zip(rules.into_iter().cycle()) {
                let (mut tiles, mut sparse): (Tiles, Sparse) =
                    (tuning.apply(|| soup(seed, rules)), soup(seed, rules));
                for steps in [1, 8, 3, 300, 2, 2, 4, 401, 800, 1] {
                    tiles.advance(steps);
                    sparse.advance(steps);
                    assert_eq!(
                        tiles.clone().marks_over(0),
                        live_cells(&sparse).unwrap(),
                        "{seed}"
                    );
                    assert_eq!(tiles.population(), sparse.population());
                    most_flying = most_flying.max(tiles.flying.len());
                }
            }
        }
        assert!(most_flying > 2);
    }

    #[test]
    fn a_glider_that_is_off_the_tiles_still_hits_what_is_in_its_way() {
        let targets =
            ["OO\nOO", "OOO\nO..\n.O.", ".O.\nO..\nOOO"].map(|rows| rows.parse::<Grid>().unwrap());
        for (target, (x, y)) in targets.iter().zip([(300, 300), (300, 300), (300, 0)]) {
            for offset in -9..9 {
                let (mut tiles, mut sparse): (Tiles, Sparse) =
                    (soup(0, Rules::CONWAY), soup(0, Rules::CONWAY));
                for life in [&mut tiles as &mut dyn Generation, &mut sparse] {
                    life.write_window(5000, 5000, &".O.\n..O\nOOO".parse().unwrap());
                    life.write_window(5000 + x + 3 * offset, 5000 + y + 2 * offset, target);
                    life.advance(1400);
                }
                assert_eq!(tiles.clone().marks_over(0), live_cells(&sparse).unwrap());
            }
        }
    }
}
