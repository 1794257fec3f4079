//! The provided methods of the traits, and their forwarding through pointers.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use life_core::{Engine, Error, ErrorKind, Generation, Grid, Quadtree, Rect, Rules};

use crate::{assert_refused, corners, pasted, picture, soup};

/// The required methods and no more, bar a back end that fails if the rule has no births.
#[derive(Debug)]
struct Plain {
    board: Grid,
    steps: u64,
    reads: Cell<u64>,
    sound: bool,
}

impl Generation for Plain {
    fn width(&self) -> usize {
        self.board.width()
    }
    fn height(&self) -> usize {
        self.board.height()
    }
    fn get(&self, x: usize, y: usize) -> bool {
        self.reads.set(self.reads.get() + 1);
        self.board.get(x, y)
    }
    fn set(&mut self, x: usize, y: usize, alive: bool) {
        self.board.set(x, y, alive);
    }
    fn next_gen(&mut self) {
        self.steps += 1;
    }
    fn status(&self) -> Result<(), Error> {
        self.sound.then_some(()).ok_or(Error::backend("lost"))
    }
}

impl Engine for Plain {
    fn empty(width: usize, height: usize, rules: Rules) -> Result<Self, Error> {
        Ok(Self {
            board: Grid::new(width, height)?,
            steps: 0,
            reads: Cell::new(0),
            sound: rules.births().count() > 0,
        })
    }
}

fn plain(board: &Grid) -> Plain {
    Plain::from_grid(board, Rules::CONWAY).unwrap()
}

#[test]
fn advance_is_that_many_steps() {
    let mut life = plain(&picture("O"));
    for (generations, total) in [(0, 0), (1, 1), (41, 42)] {
        life.advance(generations);
        assert_eq!(life.steps, total);
    }
}

#[test]
fn the_whole_board_is_loaded_counted_boxed_and_copied() {
    let no_cells = [(0, 0), (0, usize::MAX), (usize::MAX, 0)].map(|(w, h)| soup(w, h));
    let pictures = ["..", "O", ".....\n...O.\n.....\n..O..\n....."].map(picture);
    for board in [soup(70, 9)].into_iter().chain(pictures).chain(no_cells) {
        let life = plain(&board);
        assert_eq!(life.board, board);
        assert_eq!(life.population(), board.population());
        assert_eq!(life.bounding_box(), board.bounding_box());
        assert!(life.live_regions().eq(board.bounding_box()));
        assert_eq!(life.to_grid().unwrap(), board);
    }
}

#[test]
fn a_window_reads_the_outside_as_dead() {
    let (board, blank) = (soup(70, 4), Grid::new(66, 3).unwrap());
    for (left, top) in corners() {
        let mut window = Grid::from_fn(66, 3, |_, _| true).unwrap();
        plain(&board).read_window(left, top, &mut window);
        let expected = pasted(&blank, -i128::from(left), -i128::from(top), &board);
        assert_eq!(window, expected, "({left}, {top})");
    }
}

#[test]
fn a_window_writes_dead_cells_too_and_drops_the_outside() {
    let (board, window) = (soup(70, 4), Grid::soup(66, 3, 8).unwrap());
    for (left, top) in corners() {
        let mut life = plain(&board);
        life.write_window(left, top, &window);
        let expected = pasted(&board, left.into(), top.into(), &window);
        assert_eq!(life.board, expected, "({left}, {top})");
    }
}

#[test]
fn a_window_reads_only_what_it_covers() {
    let life = plain(&soup(100, 100));
    life.read_window(98, -1, &mut soup(5, 4));
    assert_eq!(life.reads.get(), 2 * 3);
}

#[test]
fn a_failed_back_end_gives_no_board_and_takes_none() {
    let (board, barren) = (picture("O"), "B/S".parse().unwrap());
    assert_refused(Plain::from_grid(&board, barren), ErrorKind::Backend, "lost");
    let life = Plain::empty(1, 1, barren).unwrap();
    assert_refused(life.to_grid(), ErrorKind::Backend, "lost");
}

/// As wide and as high as can be, with nothing on it.
struct Void;

impl Generation for Void {
    fn width(&self) -> usize {
        usize::MAX
    }
    fn height(&self) -> usize {
        usize::MAX
    }
    fn get(&self, _: usize, _: usize) -> bool {
        false
    }
    fn set(&mut self, _: usize, _: usize, _: bool) {}
    fn next_gen(&mut self) {}
}

#[test]
fn a_sound_board_may_be_too_large_for_a_grid() {
    assert!(Void.status().is_ok());
    assert_refused(Void.to_grid(), ErrorKind::TooLarge, "too large");
}

/// Overrides every method, and notes each call.
struct Spy<'a>(&'a RefCell<Vec<String>>);

impl Spy<'_> {
    fn note<T>(&self, call: impl ToString, result: T) -> T {
        self.0.borrow_mut().push(call.to_string());
        result
    }
}

impl Generation for Spy<'_> {
    fn width(&self) -> usize {
        self.note("width", 7)
    }
    fn height(&self) -> usize {
        self.note("height", 8)
    }
    fn get(&self, x: usize, y: usize) -> bool {
        self.note(format!("get {x} {y}"), x < y)
    }
    fn set(&mut self, x: usize, y: usize, alive: bool) {
        self.note(format!("set {x} {y} {alive}"), ());
    }
    fn next_gen(&mut self) {
        self.note("next_gen", ());
    }
    fn advance(&mut self, generations: u64) {
        self.note(format!("advance {generations}"), ());
    }
    fn advance_briefly(&mut self, generations: u64) -> Option<u64> {
        self.note(format!("advance_briefly {generations}"), Some(2))
    }
    fn population(&self) -> u64 {
        self.note("population", 9)
    }
    fn bounding_box(&self) -> Option<Rect> {
        self.note("bounding_box", Some(Rect::new(1..2, 3..4)))
    }
    fn live_cells(&self) -> life_core::LiveCells<'_> {
        self.note("live_cells", Box::new(std::iter::empty()))
    }
    fn live_regions(&self) -> Box<dyn Iterator<Item = Rect> + '_> {
        self.note("live_regions", Box::new(std::iter::empty()))
    }
    fn read_window(&self, left: i64, top: i64, into: &mut Grid) {
        self.note(format!("read_window {left} {top} {into}"), ());
    }
    fn write_window(&mut self, left: i64, top: i64, from: &Grid) {
        self.note(format!("write_window {left} {top} {from}"), ());
    }
    fn count_squares(&self, squares: Rect, level: u32, counts: &mut [u64]) -> bool {
        self.note(
            format!("count_squares {squares:?} {level} {counts:?}"),
            true,
        )
    }
    fn to_grid(&self) -> Result<Grid, Error> {
        self.note("to_grid", Ok(picture("O.O")))
    }
    fn to_quadtree(&self) -> Result<Option<Quadtree>, Error> {
        self.note("to_quadtree", Ok(Some(Quadtree::new())))
    }
    fn add_quadtree(&mut self, tree: &Quadtree) -> Result<(), Error> {
        self.note(format!("add_quadtree {tree:?}"), Ok(()))
    }
    fn status(&self) -> Result<(), Error> {
        self.note("status", Err(Error::backend("lost")))
    }
}

/// Takes the pointer by value, so that it is the pointer's own methods that run.
fn call_everything(mut life: impl Generation) -> String {
    life.set(1, 2, true);
    life.next_gen();
    life.advance(3);
    life.read_window(-4, 5, &mut picture("O."));
    life.write_window(6, -7, &picture(".O"));
    let sizes = (
        life.width(),
        life.height(),
        life.population(),
        life.bounding_box(),
        life.live_regions().count() + life.live_cells().count(),
        life.count_squares(Rect::new(1..2, 3..4), 5, &mut [6]),
    );
    let reads = (
        life.get(1, 2),
        life.get(2, 1),
        life.to_grid(),
        life.advance_briefly(4),
        life.to_quadtree(),
        life.add_quadtree(&Quadtree::new()),
        life.status(),
    );
    format!("{sizes:?} {reads:?}")
}

/// Read from the source, so that a new method fails the test below until it is forwarded.
fn methods_of_the_trait() -> BTreeSet<&'static str> {
    let source = include_str!("../../src/generation.rs");
    let lines = source.lines().take_while(|&line| line != "}");
    let names = lines.filter_map(|line| line.strip_prefix("    fn ")?.split('(').next());
    names.collect()
}

#[test]
fn pointers_forward_every_method() {
    let log = RefCell::default();
    let direct = (call_everything(Spy(&log)), log.take());
    let called = direct.1.iter().filter_map(|call| call.split(' ').next());
    assert_eq!(called.collect::<BTreeSet<_>>(), methods_of_the_trait());

    assert_eq!((call_everything(&mut Spy(&log)), log.take()), direct);
    assert_eq!((call_everything(Box::new(Spy(&log))), log.take()), direct);
    let mut erased: Box<dyn Generation> = Box::new(Spy(&log));
    assert_eq!((call_everything(&mut *erased), log.take()), direct);
    assert_eq!((call_everything(erased), log.take()), direct);
}
