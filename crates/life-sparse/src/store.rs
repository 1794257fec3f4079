//! The tiles that exist, and which of them are awake.
//!
//! Cells lie in two planes, for even and odd generations, and each plane has a queue. One invariant
//! makes the engine exact: *unless a tile is in a plane's queue, stepping it from that plane would
//! give what the other plane already holds.* A tile that does not exist is dead in both.

use std::collections::{HashMap, TryReserveError};
use std::mem;

use crate::cells::Cells;
use crate::tiling::{DIRECTIONS, Directions, HERE, Place, Shape, Tiling, opposite};

/// An index into the tiles and into each plane.
type Id = u32;

/// Stands for every tile that does not exist. Its cells are dead, so a step needs no special case.
const VOID: Id = 0;

/// Dead tiles are swept up once the steps since the last sweep come to this many for each tile.
/// Freeing them at once would remake the tiles round a busy one in almost every generation.
const STEPS_PER_SWEEP: usize = 64;

/// Room for fewer tiles than this is not worth giving back.
const FEW: usize = 64;

#[derive(Clone, Copy, Default)]
struct Tile {
    place: Place,
    shape: Shape,
    /// The tile in each direction, this one included.
    links: [Id; DIRECTIONS],
    /// Whether it is in each plane's queue.
    queued: [bool; 2],
}

/// An entry in a queue.
#[derive(Clone, Copy)]
struct Awake {
    id: Id,
    /// Once it is stepped, the tiles that can see a change.
    to_wake: Directions,
}

/// Steps one tile.
pub(crate) trait Stepper {
    /// Overwrites `next` with the generation after `block[HERE]`, and returns the tiles that can see
    /// a difference from what `next` held.
    fn step(&self, block: [&Cells; DIRECTIONS], shape: Shape, next: &mut Cells) -> Directions;
}

#[derive(Clone)]
pub(crate) struct Store {
    pub(crate) tiling: Tiling,
    ids: HashMap<Place, Id>,
    tiles: Vec<Tile>,
    planes: [Vec<Cells>; 2],
    queues: [Vec<Awake>; 2],
    /// The plane that holds the present generation.
    now: usize,
    steps_since_sweep: usize,
    keeps_every_tile: bool,
    out_of_memory: bool,
}

impl Store {
    pub(crate) fn new(tiling: Tiling) -> Self {
        Self {
            tiling,
            ids: HashMap::new(),
            tiles: vec![Tile::default()],
            planes: [vec![Cells::DEAD], vec![Cells::DEAD]],
            queues: [Vec::new(), Vec::new()],
            now: 0,
            steps_since_sweep: 0,
            keeps_every_tile: false,
            out_of_memory: false,
        }
    }

    /// Makes and wakes every tile for good, for a rule under which empty space does not stay dead.
    pub(crate) fn keep_every_tile(&mut self) {
        self.keeps_every_tile = true;
        if self.make_room(self.tiling.count()) {
            for place in self.tiling.places() {
                let id = self.create(place);
                self.enqueue(id, 0);
                self.enqueue(id, 1);
            }
        }
    }

    pub(crate) fn out_of_memory(&self) -> bool {
        self.out_of_memory
    }

    pub(crate) fn tile_count(&self) -> usize {
        self.ids.len()
    }

    pub(crate) fn awake_count(&self) -> usize {
        self.queues[self.now].len()
    }

    /// Every tile's present generation.
    pub(crate) fn present(&self) -> impl Iterator<Item = (Place, &Cells)> {
        let places = self.tiles.iter().map(|tile| tile.place);
        places.zip(&self.planes[self.now]).skip(1)
    }

    #[inline(always)]
    pub(crate) fn population(&self) -> u64 {
        let mut count = 0;
        for cells in &self.planes[self.now] {
            count += cells.population();
        }
        count
    }

    /// The present generation of the tile at `place`, if it exists.
    pub(crate) fn cells(&self, place: Place) -> Option<&Cells> {
        let id = *self.ids.get(&place)?;
        Some(&self.planes[self.now][id as usize])
    }

    /// The present generation of the tile at `place`, for an edit that the tiles in `seen_by` can see.
    /// `None` if memory has run out.
    pub(crate) fn edit(&mut self, place: Place, seen_by: Directions) -> Option<&mut Cells> {
        let known = self.ids.get(&place).copied();
        let id = known.unwrap_or_else(|| self.create(place));
        if id == VOID {
            return None;
        }
        self.wake(id, seen_by, self.now);
        // The edited cells do not follow from the other plane, as a sleeping tile's must.
        self.wake(id, Directions::ONLY_HERE, self.now ^ 1);
        Some(&mut self.planes[self.now][id as usize])
    }

    #[inline(always)]
    pub(crate) fn advance(&mut self, generations: u64, stepper: &impl Stepper) {
        for done in 0..generations {
            if self.out_of_memory || self.queues.iter().all(Vec::is_empty) {
                self.now ^= ((generations - done) % 2) as usize;
                return;
            }
            self.step(stepper);
        }
    }

    #[inline(always)]
    fn step(&mut self, stepper: &impl Stepper) {
        let (now, next) = (self.now, self.now ^ 1);
        let [even, odd] = &mut self.planes;
        let (from, to) = if now == 0 { (even, odd) } else { (odd, even) };
        let (from, to) = (from.as_slice(), to.as_mut_slice());
        for awake in &mut self.queues[now] {
            let tile = &mut self.tiles[awake.id as usize];
            tile.queued[now] = false;
            let mut block = [&Cells::DEAD; DIRECTIONS];
            for (cells, &link) in block.iter_mut().zip(&tile.links) {
                *cells = &from[link as usize];
            }
            awake.to_wake = stepper.step(block, tile.shape, &mut to[awake.id as usize]);
        }

        // Waking may make tiles, and so move the planes and the queues.
        let stepped = self.queues[now].len();
        for index in 0..stepped {
            let Awake { id, to_wake } = self.queues[now][index];
            self.wake(id, to_wake, next);
        }
        self.queues[now].clear();
        self.now = next;

        self.steps_since_sweep += stepped;
        let all_asleep = self.queues[next].is_empty();
        let interval = if all_asleep { 1 } else { STEPS_PER_SWEEP };
        if self.steps_since_sweep / interval >= self.tile_count() {
            self.sweep();
        }
    }

    #[inline(always)]
    fn wake(&mut self, id: Id, directions: Directions, plane: usize) {
        for direction in directions {
            let neighbour = match self.tiles[id as usize].links[direction] {
                VOID => self.create_beside(id, direction),
                known => known,
            };
            self.enqueue(neighbour, plane);
        }
    }

    #[inline(always)]
    fn enqueue(&mut self, id: Id, plane: usize) {
        if id != VOID && !mem::replace(&mut self.tiles[id as usize].queued[plane], true) {
            let to_wake = Directions::default();
            self.queues[plane].push(Awake { id, to_wake });
        }
    }

    /// As [`create`](Self::create), and `VOID` beyond a dead boundary.
    #[cold]
    fn create_beside(&mut self, id: Id, direction: usize) -> Id {
        let place = self.tiles[id as usize].place;
        let beside = self.tiling.neighbour(place, direction);
        beside.map_or(VOID, |place| self.create(place))
    }

    /// Makes a dead, sleeping tile. `VOID` if memory has run out.
    fn create(&mut self, place: Place) -> Id {
        if !self.make_room(1) {
            return VOID;
        }
        let id = self.tiles.len() as Id;
        self.ids.insert(place, id);
        let link = |direction| {
            let beside = self.tiling.neighbour(place, direction)?;
            self.ids.get(&beside).copied()
        };
        self.tiles.push(Tile {
            place,
            shape: self.tiling.shape(place),
            links: std::array::from_fn(|direction| link(direction).unwrap_or(VOID)),
            queued: [false; 2],
        });
        for plane in &mut self.planes {
            plane.push(Cells::DEAD);
        }
        self.redirect_links(id, id);
        id
    }

    /// Whether there is room for `more` tiles. Once there is not, the board is lost.
    fn make_room(&mut self, more: usize) -> bool {
        let total = self.tiles.len().saturating_add(more);
        self.out_of_memory =
            self.out_of_memory || Id::try_from(total).is_err() || self.reserve(more).is_err();
        !self.out_of_memory
    }

    fn reserve(&mut self, more: usize) -> Result<(), TryReserveError> {
        for (plane, queue) in self.planes.iter_mut().zip(&mut self.queues) {
            plane.try_reserve(more)?;
            // Every tile may wake at once.
            queue.try_reserve(plane.len() + more - queue.len())?;
        }
        self.tiles.try_reserve(more)?;
        self.ids.try_reserve(more)
    }

    /// Makes every link that leads to the tile stored at `id` lead to `target`.
    fn redirect_links(&mut self, id: Id, target: Id) {
        let Tile { links, .. } = self.tiles[id as usize];
        for (direction, link) in links.into_iter().enumerate() {
            // On a narrow torus a tile is its own neighbour, by whatever id it had.
            let neighbour = if link == links[HERE] { id } else { link };
            if neighbour != VOID {
                self.tiles[neighbour as usize].links[opposite(direction)] = target;
            }
        }
    }

    /// Frees the tiles that are dead and asleep.
    #[cold]
    fn sweep(&mut self) {
        self.steps_since_sweep = 0;
        if self.keeps_every_tile {
            return;
        }
        let before = self.tiles.len();
        for index in (1..before).rev() {
            let dead = |plane: &Vec<Cells>| plane[index].is_empty();
            if self.tiles[index].queued == [false; 2] && self.planes.iter().all(dead) {
                self.remove(index as Id);
            }
        }
        if self.tiles.len() < before {
            self.requeue();
            self.give_back_room();
        }
    }

    /// Removes a tile by moving the last one into its place, which leaves the queues out of date.
    fn remove(&mut self, id: Id) {
        self.redirect_links(id, VOID);
        let removed = self.tiles.swap_remove(id as usize);
        self.ids.remove(&removed.place);
        for plane in &mut self.planes {
            plane.swap_remove(id as usize);
        }
        if let Some(moved) = self.tiles.get(id as usize) {
            self.ids.entry(moved.place).and_modify(|old| *old = id);
            self.redirect_links(id, id);
        }
    }

    fn requeue(&mut self) {
        for (plane, queue) in self.queues.iter_mut().enumerate() {
            let queued = (0..)
                .zip(&self.tiles)
                .filter(|(_, tile)| tile.queued[plane]);
            let to_wake = Directions::default();
            queue.clear();
            queue.extend(queued.map(|(id, _)| Awake { id, to_wake }));
        }
    }

    fn give_back_room(&mut self) {
        let enough = (2 * self.tiles.len()).max(FEW);
        if self.tiles.capacity() > 2 * enough {
            self.ids.shrink_to(enough);
            self.tiles.shrink_to(enough);
            for (plane, queue) in self.planes.iter_mut().zip(&mut self.queues) {
                plane.shrink_to(enough);
                queue.shrink_to(enough);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use life_core::{Engine, Generation, Grid, Rules};

    use super::FEW;
    use crate::Sparse;

    fn vast() -> Sparse {
        Sparse::empty(1_000_000, 1_000_000, Rules::CONWAY).unwrap()
    }

    #[test]
    fn a_glider_leaves_no_trail_of_tiles() {
        let mut life = vast();
        life.write_window(0, 0, &".O.\n..O\nOOO".parse::<Grid>().unwrap());
        life.advance(40_000);
        assert_eq!(life.population(), 5);
        assert!(life.store.tile_count() < 16, "{life:?}");
    }

    #[test]
    fn memory_is_given_back_when_life_dies_out() {
        let mut life = vast();
        (0..2000).for_each(|at| life.set(at * 100, at * 300, true));
        assert!(life.store.tile_count() >= 2000);
        life.advance(3);
        assert_eq!(life.store.tile_count(), 0);
        assert!(life.store.planes[0].capacity() <= FEW);
    }

    #[test]
    fn a_change_wakes_only_the_tiles_that_can_see_it() {
        for (x, y, awake) in [
            (70, 70, 1),
            (64, 70, 2),
            (70, 63, 2),
            (63, 64, 4),
            (0, 0, 1),
        ] {
            let mut life = vast();
            life.set(x, y, true);
            assert_eq!(life.store.awake_count(), awake, "({x}, {y})");
        }
    }

    #[test]
    fn running_out_of_memory_is_reported_and_stops_the_engine() {
        let mut life = vast();
        assert!(!life.store.make_room(usize::MAX));
        life.set(5, 5, true);
        life.advance(u64::MAX);
        assert_eq!(
            life.status().unwrap_err().kind(),
            life_core::ErrorKind::TooLarge
        );
    }
}
