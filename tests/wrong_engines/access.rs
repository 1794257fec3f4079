//! Engines that step rightly, but are wrong in how cells are read or edited.

use life_core::{Grid, Quadtree, Rect};

use crate::wrong::{Fault, State};

/// The right methods, for a fault to fall back on.
struct Right;
impl Fault for Right {}

wrong_engine! {
    /// Once the board is still it is never stepped again, and `set` does not undo that.
    edit_ignored_by_a_cache, "edit is missed",
    fn next(life: &State) -> Grid {
        if life.memo.get().is_some() {
            return life.board.clone();
        }
        let next = life.right();
        life.memo.set((next == life.board).then_some(0));
        next
    }
    fn write_window(life: &mut State, left: i64, top: i64, from: &Grid) {
        life.memo.set(None);
        Right::write_window(life, left, top, from);
    }
}

wrong_engine! {
    population_cached_across_an_edit,
    "edit is missed",
    fn next(life: &State) -> Grid {
        life.memo.set(None);
        life.right()
    }
    fn population(life: &State) -> u64 {
        let count = life.memo.get().unwrap_or(life.board.population());
        life.memo.set(Some(count));
        count
    }
}

wrong_engine! {
    set_cannot_kill,
    "`set`",
    fn set(life: &mut State, x: usize, y: usize, alive: bool) {
        life.board.set(x, y, alive || life.board.get(x, y));
    }
}

wrong_engine! {
    get_reads_the_first_word,
    "get()",
    fn get(life: &State, x: usize, y: usize) -> bool {
        life.board.get(x % 64, y)
    }
}

wrong_engine! {
    bounding_box_one_short,
    "bounding_box",
    fn bounding_box(life: &State) -> Option<Rect> {
        life.board.bounding_box().map(|rect| Rect {
            width: rect.width - 1,
            ..rect
        })
    }
}

wrong_engine! {
    window_not_cleared,
    "read_window",
    fn read_window(life: &State, left: i64, top: i64, into: &mut Grid) {
        into.paste(left.saturating_neg(), top.saturating_neg(), &life.board);
    }
}

wrong_engine! {
    window_wraps_on_a_torus,
    "read_window",
    fn read_window(life: &State, left: i64, top: i64, into: &mut Grid) {
        let cell = |x: usize, y: usize| {
            life.at(left.saturating_add(x as i64), top.saturating_add(y as i64))
        };
        *into = Grid::from_fn(into.width(), into.height(), cell).unwrap();
    }
}

wrong_engine! {
    written_window_skips_dead_cells,
    "`write_window`",
    fn write_window(life: &mut State, left: i64, top: i64, from: &Grid) {
        let before = life.board.clone();
        Right::write_window(life, left, top, from);
        before
            .live_cells()
            .for_each(|(x, y)| life.board.set(x, y, true));
    }
}

wrong_engine! {
    /// A pattern at negative coordinates is moved onto the board, where it should be clipped.
    written_window_pulled_onto_the_board, "`write_window`",
    fn write_window(life: &mut State, left: i64, top: i64, from: &Grid) {
        Right::write_window(life, left.max(0), top.max(0), from);
    }
}

wrong_engine! {
    /// A run of empty rows is loaded as one, as by a reader that ignores the count before `$`.
    empty_rows_collapse, "before any step",
    fn write_window(life: &mut State, left: i64, top: i64, from: &Grid) {
        let mut rows = from.to_rows();
        rows.dedup_by(|a, b| !a.contains(&true) && !b.contains(&true));
        Right::write_window(life, left, top, &Grid::from_rows(rows).unwrap());
    }
}

wrong_engine! {
    window_position_cut_to_32_bits,
    "read_window",
    fn read_window(life: &State, left: i64, top: i64, into: &mut Grid) {
        Right::read_window(life, (left as i32).into(), (top as i32).into(), into);
    }
}

wrong_engine! {
    /// One region for each whole tile of 64 columns, and none for what is left over.
    regions_miss_the_last_tile, "live_regions",
    fn live_regions(life: &State) -> Vec<Rect> {
        let tile = |nth| Rect::new(nth * 64..nth * 64 + 64, 0..life.board.height());
        (0..life.board.width() / 64).map(tile).collect()
    }
}

wrong_engine! {
    regions_overlap, "live_regions",
    fn live_regions(life: &State) -> Vec<Rect> {
        Right::live_regions(life).repeat(2)
    }
}

wrong_engine! {
    counts_are_not_cleared, "count_squares",
    fn count_squares(life: &State, squares: Rect, level: u32, counts: &mut [u64]) -> bool {
        for (x, y) in life.board.live_cells() {
            counts[(y >> level) * squares.width + (x >> level)] += 1;
        }
        true
    }
}

wrong_engine! {
    added_tree_replaces_the_board, "`add_quadtree`",
    fn add_quadtree(life: &mut State, right: impl Fn(&mut Grid)) {
        life.board.clear();
        right(&mut life.board);
    }
}

wrong_engine! {
    tree_is_always_empty, "to_quadtree",
    fn to_quadtree(_: &State) -> Option<Quadtree> {
        Some(Quadtree::new())
    }
}
