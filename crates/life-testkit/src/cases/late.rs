//! Faults that show only late in a run: tiles that do not wake, and shortcuts for cycles.

use std::ops::Range;

use life_core::{Grid, Rules};

use super::{Effort, Plan, seams};
use crate::boards;
use crate::case::{Call, Case};

/// Live cells around a point where four tiles meet. The cell `(0, 0)` is just south-east of it.
#[derive(Clone)]
struct Scene {
    cells: Vec<(i64, i64)>,
    /// The space that it needs.
    columns: Range<i64>,
    rows: Range<i64>,
    generations: u64,
}

/// Where a block lies, and how far to the right of the diagonal a glider flies.
///
/// A glider that crosses the corner on its own enters the tiles at the sides first, and they wake
/// the tile on the diagonal. With a block in one of these places, nothing changes outside the
/// glider's own tile until the very step at which `(0, 0)` is born. So only a wake-up from the
/// diagonal comes in time.
type Target = ((i64, i64), i64);
const EMPTY_TILE: Target = ((0, -2), -1);
const TILE_WITH_BLOCK: Target = ((1, 0), 0);

impl Scene {
    /// A glider that changes the south-east tile after at least `wait` quiet generations.
    fn diagonal(((left, top), lane): Target, wait: i64) -> Self {
        // From 9 cells away it takes 25 generations, and 4 more for each further cell.
        let away = 9 + (wait - 22).max(0) / 4;
        let mut cells = shifted(&seams::glider(), lane - away, -away);
        cells.extend(shifted(&boards::full(2, 2), left, top));
        let generations = (28 + 4 * (away - 9)) as u64;
        Self {
            cells,
            columns: -away - 2..8,
            rows: -away - 2..8,
            generations,
        }
    }

    /// A lightweight spaceship that enters the tile from the west. It keeps within eight rows.
    fn sideways(wait: i64) -> Self {
        let away = wait / 2 + 6;
        let cells = shifted(&picture("O..O. ....O O...O .OOOO"), -away, 2);
        Self {
            cells,
            columns: -away - 2..10,
            rows: 0..8,
            generations: wait as u64 + 10,
        }
    }

    fn flipped(mut self) -> Self {
        self.cells.iter_mut().for_each(|(x, _)| *x = -1 - *x);
        self.columns = -self.columns.end..-self.columns.start;
        self
    }

    fn transposed(mut self) -> Self {
        self.cells
            .iter_mut()
            .for_each(|cell| *cell = (cell.1, cell.0));
        (self.columns, self.rows) = (self.rows, self.columns);
        self
    }

    /// The scene, and the same coming from each of the three other diagonals or sides.
    fn in_four_directions(self) -> [Self; 4] {
        let back = self.clone().flipped();
        let turned = back.clone().transposed();
        let last = match self.rows.start {
            0 => self.clone().transposed(),
            _ => turned.clone().flipped(),
        };
        [self, back, turned, last]
    }

    /// The smallest board that has the meeting point at a multiple of `tile`.
    fn board(&self, tile: usize) -> Grid {
        let corner =
            |span: &Range<i64>| (span.start.unsigned_abs() as usize).next_multiple_of(tile) as i64;
        let (left, top) = (corner(&self.columns), corner(&self.rows));
        let cells = self
            .cells
            .iter()
            .map(|(x, y)| ((left + x) as usize, (top + y) as usize));
        boards::with_cells(
            (left + self.columns.end) as usize,
            (top + self.rows.end) as usize,
            cells,
        )
    }

    /// A board that has the meeting point where the edges of a torus meet.
    fn wrapped(&self, (width, height): (usize, usize)) -> Grid {
        let wrap = |at: i64, length: usize| at.rem_euclid(length as i64) as usize;
        let cells = self
            .cells
            .iter()
            .map(|&(x, y)| (wrap(x, width), wrap(y, height)));
        boards::with_cells(width, height, cells)
    }
}

impl Plan<'_> {
    /// Tiles of 8, 16, 32 and 64 cells all have a corner at 64, and most other sizes have one at 48
    /// or 60. Each wait is just over a power of two, the likely time after which a tile sleeps.
    pub(crate) fn wake_ups(&mut self) -> Vec<Case> {
        let mut scenes = vec![(
            Scene::sideways(self.effort.pick(70, 270, 1100)),
            self.effort.pick(16, 64, 64),
        )];
        let mut diagonals = match self.effort {
            Effort::Quick => vec![(EMPTY_TILE, 70, 16)],
            _ => vec![
                (TILE_WITH_BLOCK, 70, 64),
                (EMPTY_TILE, 70, 48),
                (EMPTY_TILE, 70, 60),
                (EMPTY_TILE, 134, 64),
            ],
        };
        if self.effort == Effort::Thorough {
            let target = self.one_of(&[EMPTY_TILE, TILE_WITH_BLOCK]);
            let any = (target, self.between(30, 200) as i64, self.between(5, 100));
            diagonals.splice(0..0, [any, (target, 270, 128)]);
        }
        scenes.extend(
            diagonals
                .into_iter()
                .map(|(target, wait, tile)| (Scene::diagonal(target, wait), tile)),
        );

        let mut cases = Vec::new();
        for (scene, tile) in scenes {
            for scene in scene.in_four_directions() {
                // An engine may have one path for single steps and another for jumps.
                let case = if scene.generations > 100 {
                    Case::jump
                } else {
                    Case::run
                };
                cases.push(case(self.covered(&scene.board(tile)), scene.generations));
            }
        }
        if self.effort != Effort::Quick {
            let side = self.effort.pick(64, 64, 192);
            let scenes = [Scene::sideways(70), Scene::diagonal(EMPTY_TILE, 70)];
            for scene in scenes.into_iter().flat_map(Scene::in_four_directions) {
                let length = |span: &Range<i64>| if span.start == 0 { 8 } else { side };
                let size = self.limits.fit(length(&scene.columns), length(&scene.rows));
                cases
                    .push(Case::run(scene.wrapped(size), scene.generations).under(self.wrapping()));
            }
            cases.extend([Call::Step(140), Call::Advance(140)].map(|wait| self.late_edit(wait)));
        }
        // The spaceships above are Conway's. Under another rule, a soup in a corner may reach quiet tiles.
        for _ in 0..self.effort.pick(0, 2, 3) {
            let side = self.effort.pick(0, 40, 130);
            let (left, top) = (self.one_of(&[1, side - 13]), self.one_of(&[1, side - 13]));
            let soup = boards::soup(12, 12, self.random(), 0.4);
            let board = self.placed(side as usize, side as usize, left, top, &soup);
            cases.push(Case::run(board, 4 * side as u64));
        }
        self.affordable(cases)
    }

    /// After a long wait, a cell is set diagonally across a corner from a block, in another tile.
    fn late_edit(&self, wait: Call) -> Case {
        let mut board = boards::placed(36, 36, 16, 16, &boards::full(2, 2));
        board.paste(30, 30, &boards::full(2, 2));
        let board = self.fitted(&board);
        let mut script = vec![wait];
        let fits = |&at: &usize| at < board.width().min(board.height());
        let corners = [15, 32].into_iter().filter(fits);
        script.extend(corners.map(|at| Call::set(at, at, true)));
        script.extend([Call::Step(1), Call::ToGrid]);
        Case::new(board, script)
    }

    pub(crate) fn cycles(&mut self) -> Vec<Case> {
        // Each takes some generations to become an oscillator. The periods are 8, 3 and 30.
        let oscillators = [
            (3, "OOO... OOO... OOO... ...OOO ...OOO ...OOO"),
            (6, "O.O.O O...O O...O O...O O.O.O"),
            (
                5,
                "OOOOOOOOOO .......... .......... .......... .......... .......... .......... .......... OOO.......",
            ),
        ];
        let mut cases = Vec::new();
        for (room, rows) in oscillators {
            let pattern = picture(rows);
            let (width, height) = (pattern.width() + 2 * room, pattern.height() + 2 * room);
            let mut board = boards::placed(width, height, room as i64, room as i64, &pattern);
            // A lone cell, so that the first board is no part of the cycle.
            board.set(1, 1, true);
            let board = self.covered(&board);
            // `count` and `count + 1` cannot both be multiples of the period.
            let count = self.effort.pick(60, 520, 4100) + self.between(0, 30) as u64;
            let far = [1_000_003, (1 << 32) + 1, (1 << 53) + 1, u64::MAX];
            for count in [count, count + 1]
                .into_iter()
                .chain(self.allowed_jumps(far))
            {
                cases.push(Case::jump(board.clone(), count));
            }
        }

        // The population and the bounding box stay the same until the glider hits a block.
        let mut framed = boards::placed(36, 36, 5, 5, &seams::glider());
        for corner in [1, 33] {
            framed.paste(corner, corner, &boards::full(2, 2));
        }
        cases.push(Case::jump(self.fitted(&framed), 130));
        // On a torus a glider has its first shape after 4 generations, and its first place much later.
        for &(width, height, count) in self.effort.pick(
            &[(8, 8, 45)][..],
            &[(8, 8, 45), (11, 9, 1000)],
            &[(21, 19, 5000)],
        ) {
            let board = self.placed(width, height, 0, 0, &seams::glider());
            cases.push(Case::jump(board, count).under(self.wrapping()));
        }
        // Soups settle at any time, into anything.
        for nth in 0..self.effort.pick(1, 4, 12) {
            let side = self.between(10, self.effort.pick(12, 20, 48));
            let count = self.between(200, self.effort.pick(300, 700, 3000)) as u64;
            let rules = [Rules::CONWAY, self.wrapping()][nth % 2];
            cases.push(Case::jump(self.soup(side, side, 0.4), count).under(rules));
        }
        self.affordable(cases)
    }
}

/// Rows with spaces between them.
fn picture(rows: &str) -> Grid {
    rows.replace(' ', "\n")
        .parse()
        .expect("the rows are of one length")
}

fn shifted(pattern: &Grid, left: i64, top: i64) -> Vec<(i64, i64)> {
    let cells = pattern.live_cells();
    cells
        .map(|(x, y)| (left + x as i64, top + y as i64))
        .collect()
}
