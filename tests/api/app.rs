use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;

use life_app::*;
use life_engines::{AnyEngine, EngineKind, Error, Generation, Grid, PasteMode, Rect, Rules};

type Made<T> = Result<T, Error>;
type Dyn = dyn Generation;

#[test]
fn what_an_app_needs_keeps_its_shape() {
    traits! {
        History => [Generation + Debug + Send + Sync + 'static];
        NamedPattern => [Copy + Debug + Display + Eq + Hash + FromStr<Err = Error> + Send + Sync];
        Palette => [Copy + Debug + Default + Eq + Hash + Send + Sync];
        Viewport => [Debug + Send + Sync + 'static];
    }
    signatures! {
        History::new => fn(AnyEngine, usize) -> History;
        History::life => fn(&History) -> &AnyEngine;
        History::generation => fn(&History) -> u64;
        History::memory_used => fn(&History) -> usize;
        History::set_engine => fn(&mut History, EngineKind) -> Made<()>;
        History::stamp => fn(&mut History, i64, i64, &Grid, PasteMode) -> Made<()>;
        History::resize => fn(&mut History, usize, usize, i64, i64) -> Made<()>;
        History::set_rules => fn(&mut History, Rules) -> Made<()>;
        History::replace => fn(&mut History, AnyEngine);
        History::begin_group => fn(&mut History);
        History::end_group => fn(&mut History);
        History::can_undo => fn(&History) -> bool;
        History::can_redo => fn(&History) -> bool;
        History::undo => fn(&mut History) -> Made<bool>;
        History::redo => fn(&mut History) -> Made<bool>;
        History::earliest => fn(&History) -> u64;
        History::latest => fn(&History) -> u64;
        History::next_edit => fn(&History) -> Option<u64>;
        History::seek => fn(&mut History, u64) -> Made<()>;
        History::seek_checkpoint => fn(&mut History, u64) -> Made<()>;

        NamedPattern::all => fn() -> &'static [NamedPattern];
        NamedPattern::name => fn(NamedPattern) -> &'static str;
        NamedPattern::summary => fn(NamedPattern) -> &'static str;
        NamedPattern::board_size => fn(NamedPattern) -> (usize, usize);
        NamedPattern::grid => fn(NamedPattern) -> Grid;

        Palette::colour => fn(&Palette, u8) -> [u8; 4];

        Viewport::new => fn(usize, usize) -> Made<Viewport>;
        Viewport::width => fn(&Viewport) -> usize;
        Viewport::height => fn(&Viewport) -> usize;
        Viewport::resize => fn(&mut Viewport, usize, usize) -> Made<()>;
        Viewport::zoom => fn(&Viewport) -> f64;
        Viewport::zoom_at => fn(&mut Viewport, f64, f64, f64);
        Viewport::pan => fn(&mut Viewport, f64, f64);
        Viewport::move_to => fn(&mut Viewport, i64, i64);
        Viewport::fit => fn(&mut Viewport, Rect);
        Viewport::cell_at => fn(&Viewport, f64, f64) -> (i64, i64);
        Viewport::position_of => fn(&Viewport, i64, i64) -> (f64, f64);
        Viewport::set_grid_lines => fn(&mut Viewport, bool);
        Viewport::draw_grey => fn(&mut Viewport, &Dyn, &mut [u8]) -> Made<()>;
        Viewport::draw_rgba => fn(&mut Viewport, &Dyn, &Palette, &mut [u8]) -> Made<()>;
    }
    const _: Palette = Palette::new([0; 4], [0; 4])
        .with_outside([0; 4])
        .with_grid_lines([0; 4]);
    let names = "block blinker toad beacon pulsar pentadecathlon glider lwss gosper-gun simkin-gun \
                 diehard r-pentomino acorn";
    for name in names.split(' ') {
        assert_eq!(name.parse::<NamedPattern>().unwrap().name(), name);
    }
}
