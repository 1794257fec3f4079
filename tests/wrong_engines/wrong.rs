//! An engine that is right, but for whichever methods a [`Fault`] overrides.

use std::cell::{Cell, RefCell};
use std::marker::PhantomData;

use life_core::{Boundary, Engine, Error, Generation, Grid, Quadtree, Rect, Rules};

pub(crate) struct State {
    pub(crate) board: Grid,
    pub(crate) rules: Rules,
    /// The board before the last step, or an empty one.
    pub(crate) previous: Grid,
    pub(crate) steps: u64,
    /// Whatever a fault wants to remember.
    pub(crate) memo: Cell<Option<u64>>,
    /// For each tile, how many generations have passed since it changed.
    pub(crate) quiet: RefCell<Vec<u64>>,
}

impl State {
    pub(crate) fn size(&self) -> (i64, i64) {
        (self.board.width() as i64, self.board.height() as i64)
    }

    pub(crate) fn is_torus(&self) -> bool {
        self.rules.boundary() == Boundary::Wrap
    }

    /// The cell of `board` at a position that may be past the boundary.
    pub(crate) fn read(&self, board: &Grid, x: i64, y: i64) -> bool {
        let (width, height) = self.size();
        let (x, y) = if self.is_torus() {
            (x.rem_euclid(width), y.rem_euclid(height))
        } else {
            (x, y)
        };
        (0..width).contains(&x) && (0..height).contains(&y) && board.get(x as usize, y as usize)
    }

    pub(crate) fn at(&self, x: i64, y: i64) -> bool {
        self.read(&self.board, x, y)
    }

    pub(crate) fn right(&self) -> Grid {
        let (width, height) = self.size();
        if self.rules.next_state(false, 0) || self.board.population() as i64 * 16 >= width * height
        {
            return life_naive::step(&self.board, self.rules);
        }
        // Shrinking steps large, nearly empty boards thousands of times.
        let mut next = self.board.clone();
        for (x, y) in self.board.live_cells() {
            for nth in 0..9 {
                let x = (x as i64 + nth % 3 - 1).rem_euclid(width) as usize;
                let y = (y as i64 + nth / 3 - 1).rem_euclid(height) as usize;
                let neighbours = life_naive::live_neighbours(&self.board, x, y, self.rules);
                next.set(
                    x,
                    y,
                    self.rules.next_state(self.board.get(x, y), neighbours),
                );
            }
        }
        next
    }

    pub(crate) fn draw(&self, alive: impl Fn(i64, i64) -> bool) -> Grid {
        Grid::from_fn(self.board.width(), self.board.height(), |x, y| {
            alive(x as i64, y as i64)
        })
        .unwrap()
    }

    /// The next board, if each cell's fate is `rule(alive, neighbours)`.
    pub(crate) fn ruled_by(&self, rule: impl Fn(bool, u8) -> bool) -> Grid {
        self.draw(|x, y| rule(self.at(x, y), count((x, y), |x, y| self.at(x, y))))
    }

    /// The next board, if `sees(cell, neighbour)` is what each cell takes each neighbour to be.
    pub(crate) fn seen_by(&self, sees: impl Fn((i64, i64), (i64, i64)) -> bool) -> Grid {
        self.draw(|x, y| {
            self.rules
                .next_state(self.at(x, y), count((x, y), |a, b| sees((x, y), (a, b))))
        })
    }

    /// What the mask `(1 << (width % 64)) - 1` leaves of `board`: none of a last word that is full.
    pub(crate) fn wrongly_masked(&self, board: &Grid) -> Grid {
        let (width, _) = self.size();
        self.draw(|x, y| self.read(board, x, y) && (width % 64 != 0 || x < width - 64))
    }

    pub(crate) fn step<F: Fault + ?Sized>(&mut self) {
        let next = F::next(self);
        self.previous = std::mem::replace(&mut self.board, next);
        self.steps += 1;
    }
}

pub(crate) fn count((x, y): (i64, i64), alive: impl Fn(i64, i64) -> bool) -> u8 {
    let around = [
        (-1, -1),
        (0, -1),
        (1, -1),
        (-1, 0),
        (1, 0),
        (-1, 1),
        (0, 1),
        (1, 1),
    ];
    around
        .iter()
        .map(|(dx, dy)| u8::from(alive(x + dx, y + dy)))
        .sum()
}

pub(crate) trait Fault {
    /// The rules that it will run, given those it was asked for.
    fn accept(_width: usize, _height: usize, rules: Rules) -> Result<Rules, Error> {
        Ok(rules)
    }
    fn next(life: &State) -> Grid {
        life.right()
    }
    fn advance(life: &mut State, generations: u64) {
        (0..generations).for_each(|_| life.step::<Self>());
    }
    fn get(life: &State, x: usize, y: usize) -> bool {
        life.board.get(x, y)
    }
    fn set(life: &mut State, x: usize, y: usize, alive: bool) {
        life.board.set(x, y, alive);
    }
    fn population(life: &State) -> u64 {
        life.board.population()
    }
    fn bounding_box(life: &State) -> Option<Rect> {
        life.board.bounding_box()
    }
    fn live_regions(life: &State) -> Vec<Rect> {
        life.board.bounding_box().into_iter().collect()
    }
    fn count_squares(_life: &State, _squares: Rect, _level: u32, _counts: &mut [u64]) -> bool {
        false
    }
    fn read_window(life: &State, left: i64, top: i64, into: &mut Grid) {
        into.clear();
        into.paste(left.saturating_neg(), top.saturating_neg(), &life.board);
    }
    fn write_window(life: &mut State, left: i64, top: i64, from: &Grid) {
        life.board.paste(left, top, from);
    }
    /// `right` adds the tree as it should be added.
    fn add_quadtree(life: &mut State, right: impl Fn(&mut Grid)) {
        right(&mut life.board);
    }
    fn to_quadtree(_life: &State) -> Option<Quadtree> {
        None
    }
}

pub(crate) struct Wrong<F>(State, PhantomData<F>);

impl<F: Fault> Engine for Wrong<F> {
    fn empty(width: usize, height: usize, rules: Rules) -> Result<Self, Error> {
        let (rules, board) = (F::accept(width, height, rules)?, Grid::new(width, height)?);
        let state = State {
            previous: board.clone(),
            board,
            rules,
            steps: 0,
            memo: Cell::new(None),
            quiet: RefCell::default(),
        };
        Ok(Self(state, PhantomData))
    }
}

impl<F: Fault> Generation for Wrong<F> {
    fn width(&self) -> usize {
        self.0.board.width()
    }
    fn height(&self) -> usize {
        self.0.board.height()
    }
    fn get(&self, x: usize, y: usize) -> bool {
        F::get(&self.0, x, y)
    }
    fn set(&mut self, x: usize, y: usize, alive: bool) {
        F::set(&mut self.0, x, y, alive);
    }
    fn next_gen(&mut self) {
        self.0.step::<F>();
    }
    fn advance(&mut self, generations: u64) {
        F::advance(&mut self.0, generations);
    }
    fn population(&self) -> u64 {
        F::population(&self.0)
    }
    fn bounding_box(&self) -> Option<Rect> {
        F::bounding_box(&self.0)
    }
    fn live_regions(&self) -> Box<dyn Iterator<Item = Rect> + '_> {
        Box::new(F::live_regions(&self.0).into_iter())
    }
    fn count_squares(&self, squares: Rect, level: u32, counts: &mut [u64]) -> bool {
        F::count_squares(&self.0, squares, level, counts)
    }
    fn read_window(&self, left: i64, top: i64, into: &mut Grid) {
        F::read_window(&self.0, left, top, into);
    }
    fn write_window(&mut self, left: i64, top: i64, from: &Grid) {
        F::write_window(&mut self.0, left, top, from);
    }
    fn add_quadtree(&mut self, tree: &Quadtree) -> Result<(), Error> {
        F::add_quadtree(&mut self.0, |board| {
            let mut right = life_naive::Naive::from_grid(board, Rules::CONWAY).unwrap();
            right.add_quadtree(tree).unwrap();
            *board = right.to_grid().unwrap();
        });
        Ok(())
    }
    fn to_quadtree(&self) -> Result<Option<Quadtree>, Error> {
        Ok(F::to_quadtree(&self.0))
    }
}
