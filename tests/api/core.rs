use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{ControlFlow, Range};
use std::str::FromStr;
use std::time::Duration;

use life_core::*;
use life_naive::Naive;

type Made<T> = Result<T, Error>;

/// An engine with only the required methods, which a new required method would break.
struct Minimal;

impl Generation for Minimal {
    fn width(&self) -> usize {
        2
    }
    fn height(&self) -> usize {
        2
    }
    fn get(&self, _: usize, _: usize) -> bool {
        true
    }
    fn set(&mut self, _: usize, _: usize, _: bool) {}
    fn next_gen(&mut self) {}
}

impl Engine for Minimal {
    fn empty(_: usize, _: usize, _: Rules) -> Made<Self> {
        Ok(Self)
    }
}

struct Wrapper(Minimal);

impl Generation for Wrapper {
    forward_generation!(reads, edits: self => self.0);
    forward_generation!(steps: self => self.0);
}

#[test]
fn the_traits_keep_their_shape() {
    type Dyn = dyn Generation;
    signatures! {
        Dyn::advance => fn(&mut Dyn, u64);
        Dyn::advance_briefly => fn(&mut Dyn, u64) -> Option<u64>;
        Dyn::population => fn(&Dyn) -> u64;
        Dyn::bounding_box => fn(&Dyn) -> Option<Rect>;
        Dyn::live_regions => fn(&Dyn) -> Box<dyn Iterator<Item = Rect> + '_>;
        Dyn::live_cells => fn(&Dyn) -> Box<dyn Iterator<Item = (usize, usize)> + '_>;
        Dyn::live_cells => fn(&Dyn) -> LiveCells<'_>;
        Dyn::read_window => fn(&Dyn, i64, i64, &mut Grid);
        Dyn::write_window => fn(&mut Dyn, i64, i64, &Grid);
        Dyn::count_squares => fn(&Dyn, Rect, u32, &mut [u64]) -> bool;
        Dyn::to_grid => fn(&Dyn) -> Made<Grid>;
        Dyn::status => fn(&Dyn) -> Made<()>;
        Dyn::to_quadtree => fn(&Dyn) -> Made<Option<Quadtree>>;
        Dyn::add_quadtree => fn(&mut Dyn, &Quadtree) -> Made<()>;
        Dyn::live_regions => fn(&Dyn) -> Regions<'_>;
        |life| live_windows(life).collect() => fn(&Dyn) -> Vec<Made<(Rect, Grid)>>;
        first_difference => fn(&Dyn, usize, usize, &Grid) -> Made<Option<(usize, usize)>>;
        |tree, w, h| tree.live_windows(w, h).collect() => fn(&Quadtree, usize, usize) -> Vec<Made<(Rect, Grid)>>;
        Minimal::from_grid => fn(&Grid, Rules) -> Made<Minimal>;
    }
    traits! { Box<Dyn>, &mut Dyn => [Generation]; }
    assert_eq!(Wrapper(Minimal).population(), 4);
    assert_eq!(Minimal::empty(2, 2, Rules::CONWAY).unwrap().population(), 4);
}

#[test]
fn the_values_keep_their_shape() {
    signatures! {
        Grid::try_clone => fn(&Grid) -> Made<Grid>;
        Grid::new => fn(usize, usize) -> Made<Grid>;
        Grid::soup => fn(usize, usize, u64) -> Made<Grid>;
        Grid::soup_with_density => fn(usize, usize, u64, f64) -> Made<Grid>;
        Grid::from_fn => fn(usize, usize, fn(usize, usize) -> bool) -> Made<Grid>;
        Grid::from_rows => fn(Vec<Vec<bool>>) -> Made<Grid>;
        Grid::from_rows => fn(&'static [[bool; 3]]) -> Made<Grid>;
        Grid::from_bytes => fn(usize, usize, &[u8]) -> Made<Grid>;
        Grid::from_live_cells => fn(usize, usize, Vec<(usize, usize)>) -> Made<Grid>;
        Grid::to_rows => fn(&Grid) -> Vec<Vec<bool>>;
        Grid::copy_from_bytes => fn(&mut Grid, &[u8]) -> Made<()>;
        Grid::copy_to_bytes => fn(&Grid, &mut [u8]) -> Made<()>;
        Grid::to_bytes => fn(&Grid) -> Vec<u8>;
        |grid| grid.live_cells().collect() => fn(&Grid) -> Vec<(usize, usize)>;
        Grid::width => fn(&Grid) -> usize;
        Grid::height => fn(&Grid) -> usize;
        Grid::get => fn(&Grid, usize, usize) -> bool;
        Grid::set => fn(&mut Grid, usize, usize, bool);
        Grid::clear => fn(&mut Grid);
        Grid::population => fn(&Grid) -> u64;
        Grid::bounding_box => fn(&Grid) -> Option<Rect>;
        Grid::paste => fn(&mut Grid, i64, i64, &Grid);
        Grid::overlap => fn(&Grid, i64, i64, usize, usize) -> Option<Rect>;
        Grid::row_words => fn(&Grid, usize) -> &[u64];
        Grid::set_row_words => fn(&mut Grid, usize, usize, &[u64]);
        Grid::edit_words => fn(&mut Grid, fn(&mut [u64]));
        Grid::get_word => fn(&Grid, i64, i64) -> u64;
        Grid::set_word => fn(&mut Grid, i64, i64, u64, u64);

        Quadtree::new => fn() -> Quadtree;
        Quadtree::push => fn(&mut Quadtree, QuadtreeNode) -> Made<usize>;
        Quadtree::nodes => fn(&Quadtree) -> &[QuadtreeNode];
        QuadtreeNode::level => fn(QuadtreeNode) -> u32;
        QuadtreeNode::Leaf => fn([u8; 8]) -> QuadtreeNode;
        |level, children| QuadtreeNode::Branch { level, children } => fn(u32, [usize; 4]) -> QuadtreeNode;

        Rect::new => fn(Range<usize>, Range<usize>) -> Rect;
        Rect::columns => fn(Rect) -> Range<usize>;
        Rect::rows => fn(Rect) -> Range<usize>;
        Rect::union => fn(Rect, Rect) -> Rect;
        |Rect { left, top, width, height }| [left, top, width, height] => fn(Rect) -> [usize; 4];

        Rules::new => fn(&[u8], &[u8]) -> Made<Rules>;
        Rules::with_boundary => fn(Rules, Boundary) -> Rules;
        Rules::boundary => fn(Rules) -> Boundary;
        Rules::next_state => fn(Rules, bool, u8) -> bool;
        |rules| rules.births().chain(rules.survivals()).collect() => fn(Rules) -> Vec<u8>;
        |(Boundary::Dead | Boundary::Wrap)| () => fn(Boundary);

        Error::new => fn(ErrorKind, String) -> Error;
        Error::unsupported => fn(&'static str) -> Error;
        Error::too_large => fn(usize, usize) -> Error;
        Error::backend => fn(std::io::Error) -> Error;
        Error::kind => fn(&Error) -> ErrorKind;
    }
    traits! {
        Grid, Rules, Boundary => [Default + Display + FromStr<Err = Error>];
        Grid, Rules, Boundary, Rect, ErrorKind, Outcome => [Clone + Debug + Eq + Hash + Send + Sync];
        Rules, Boundary, Rect, ErrorKind, Outcome => [Copy];
        Grid => [TryFrom<Vec<Vec<bool>>> + Into<Vec<Vec<bool>>>];
        Grid => [std::ops::Index<(usize, usize), Output = bool>];
        Quadtree => [Clone + Debug + Default + Send + Sync];
        QuadtreeNode => [Copy + Debug + Eq + Hash];
        Error => [std::error::Error + Send + Sync + 'static];
    }
    use ErrorKind::*;
    let _ = [
        TooLarge,
        InvalidBoard,
        InvalidRules,
        UnknownEngine,
        Unsupported,
        Backend,
        TimedOut,
    ];
    assert_eq!(Rules::default(), Rules::CONWAY);
}

#[test]
fn settling_keeps_its_shape() {
    type Watch = Monitor<'static>;
    signatures! {
        settle => fn(&mut Naive, u64) -> Made<Outcome>;
        Watch::new => fn(fn() -> Duration, fn(u64) -> ControlFlow<()>) -> Watch;
        Watch::advance => fn(&mut Watch, &mut (dyn Generation + 'static), u64) -> Made<u64>;
        Watch::settle => fn(&mut Watch, &mut Naive, u64) -> Made<Outcome>;
    }
    assert_ne!(Outcome::Stopped { at: 0 }, Outcome::Unsettled);
    assert_ne!(Outcome::Settled { at: 0, period: 1 }, Outcome::Unsettled);
}

#[test]
fn shapes_and_pasting_keep_their_shape() {
    traits! {
        PasteMode => [Copy + Debug + Eq + Hash + Send + Sync];
    }
    signatures! {
        Grid::cropped => fn(&Grid, Rect) -> Made<Grid>;
        Grid::trimmed => fn(&Grid) -> Made<Grid>;
        Grid::rotated => fn(&Grid, i32) -> Made<Grid>;
        Grid::flip_horizontal => fn(&mut Grid);
        Grid::flip_vertical => fn(&mut Grid);
        Grid::paste_with => fn(&mut Grid, i64, i64, &Grid, PasteMode);
        stamp => fn(&mut (dyn Generation + 'static), i64, i64, &Grid, PasteMode, Boundary) -> Made<()>;
    }
    let _ = [
        PasteMode::Replace,
        PasteMode::Or,
        PasteMode::And,
        PasteMode::Xor,
    ];
}
