//! Passing the methods of [`Generation`] on to a board inside.

use alloc::boxed::Box;

use crate::Generation;

/// Inside an `impl Generation`, passes groups of methods on to a board that the type holds.
///
/// A wrapper that wrote only the five required methods would hide the engine's fast versions of the
/// others. This macro forwards those too, and any that a later release adds.
///
/// | Group | Methods |
/// |---|---|
/// | `reads` | all that take `&self` |
/// | `cells` | the same but for `status`, for a wrapper that can fail in ways of its own |
/// | `edits` | `set`, `write_window` and `add_quadtree` |
/// | `steps` | `next_gen`, `advance` and `advance_briefly` |
///
/// ```
/// use life_core::{Engine, Generation, Rules};
///
/// /// Any engine, with a count of its generations.
/// struct Counted<G> {
///     engine: G,
///     generation: u64,
/// }
///
/// impl<G: Generation> Generation for Counted<G> {
///     life_core::forward_generation!(reads, edits: self => self.engine);
///
///     fn next_gen(&mut self) {
///         self.advance(1);
///     }
///
///     fn advance(&mut self, generations: u64) {
///         self.engine.advance(generations);
///         self.generation += generations;
///     }
///
///     fn advance_briefly(&mut self, generations: u64) -> Option<u64> {
///         let done = self.engine.advance_briefly(generations)?;
///         self.generation += done;
///         Some(done)
///     }
/// }
///
/// let engine = life_naive::Naive::empty(8, 8, Rules::CONWAY)?;
/// let mut life = Counted { engine, generation: 0 };
/// life.advance(5);
/// assert_eq!((life.width(), life.generation), (8, 5));
/// # Ok::<(), life_core::Error>(())
/// ```
#[macro_export]
macro_rules! forward_generation {
    (reads: $this:ident => $board:expr) => {
        $crate::forward_generation!(cells: $this => $board);
        #[inline]
        fn status(&$this) -> ::core::result::Result<(), $crate::Error> {
            $crate::Generation::status(&$board)
        }
    };
    (cells: $this:ident => $board:expr) => {
        #[inline]
        fn width(&$this) -> usize {
            $crate::Generation::width(&$board)
        }
        #[inline]
        fn height(&$this) -> usize {
            $crate::Generation::height(&$board)
        }
        #[inline]
        #[track_caller]
        fn get(&$this, x: usize, y: usize) -> bool {
            $crate::Generation::get(&$board, x, y)
        }
        fn population(&$this) -> u64 {
            $crate::Generation::population(&$board)
        }
        fn bounding_box(&$this) -> ::core::option::Option<$crate::Rect> {
            $crate::Generation::bounding_box(&$board)
        }
        fn live_cells(&$this) -> $crate::LiveCells<'_> {
            $crate::Generation::live_cells(&$board)
        }
        fn live_regions(&$this) -> $crate::Regions<'_> {
            $crate::Generation::live_regions(&$board)
        }
        fn read_window(&$this, left: i64, top: i64, into: &mut $crate::Grid) {
            $crate::Generation::read_window(&$board, left, top, into);
        }
        fn count_squares(&$this, squares: $crate::Rect, level: u32, counts: &mut [u64]) -> bool {
            $crate::Generation::count_squares(&$board, squares, level, counts)
        }
        fn to_grid(&$this) -> ::core::result::Result<$crate::Grid, $crate::Error> {
            $crate::Generation::to_grid(&$board)
        }
        fn to_quadtree(
            &$this,
        ) -> ::core::result::Result<::core::option::Option<$crate::Quadtree>, $crate::Error> {
            $crate::Generation::to_quadtree(&$board)
        }
    };
    (edits: $this:ident => $board:expr) => {
        #[inline]
        #[track_caller]
        fn set(&mut $this, x: usize, y: usize, alive: bool) {
            $crate::Generation::set(&mut $board, x, y, alive);
        }
        fn write_window(&mut $this, left: i64, top: i64, from: &$crate::Grid) {
            $crate::Generation::write_window(&mut $board, left, top, from);
        }
        fn add_quadtree(
            &mut $this,
            tree: &$crate::Quadtree,
        ) -> ::core::result::Result<(), $crate::Error> {
            $crate::Generation::add_quadtree(&mut $board, tree)
        }
    };
    (steps: $this:ident => $board:expr) => {
        #[inline]
        fn next_gen(&mut $this) {
            $crate::Generation::next_gen(&mut $board);
        }
        #[inline]
        fn advance(&mut $this, generations: u64) {
            $crate::Generation::advance(&mut $board, generations);
        }
        fn advance_briefly(&mut $this, generations: u64) -> ::core::option::Option<u64> {
            $crate::Generation::advance_briefly(&mut $board, generations)
        }
    };
    ($first:ident, $($rest:ident),+: $this:ident => $board:expr) => {
        $crate::forward_generation!($first: $this => $board);
        $crate::forward_generation!($($rest),+: $this => $board);
    };
}

impl<G: Generation + ?Sized> Generation for Box<G> {
    forward_generation!(reads, edits, steps: self => **self);
}

impl<G: Generation + ?Sized> Generation for &mut G {
    forward_generation!(reads, edits, steps: self => **self);
}
