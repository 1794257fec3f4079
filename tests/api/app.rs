use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;
use std::time::Duration;

use life_app::*;
use life_engines::{AnyEngine, EngineKind, Error, Generation, Grid, PasteMode, Rect, Rules};
use life_formats::{Destination, Format, Loss, Pattern, Placement};

type Made<T> = Result<T, Error>;
type Filed<T> = Result<T, life_formats::Error>;
type GoOn = fn(u64) -> bool;
type Dyn = dyn Generation;

#[test]
fn what_an_app_needs_keeps_its_shape() {
    traits! {
        History => [Generation + Debug + Send + Sync + 'static];
        Run => [Debug + Display + Send + Sync + 'static];
        ImageOptions => [Copy + Debug + Default];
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
        History::into_engine => fn(History) -> AnyEngine;
        History::forget => fn(&mut History);
        History::limit_engines => fn(&mut History, fn(EngineKind, (usize, usize), u64) -> bool);
        History::set_memory_cap => fn(&mut History, usize);
        History::set_generation => fn(&mut History, u64);

        Run::new => fn(AnyEngine) -> Run;
        Run::with_history => fn(Run, usize) -> Run;
        Run::position => fn(&Run) -> Option<(i64, i64)>;
        Run::try_clone => fn(&Run) -> Made<Run>;
        Run::life => fn(&Run) -> &AnyEngine;
        Run::into_engine => fn(Run) -> AnyEngine;
        Run::history => fn(&Run) -> &History;
        Run::edit => fn(&mut Run) -> &mut History;
        Run::is_plane => fn(&Run) -> bool;
        Run::shown => fn(&Run) -> Rect;
        Run::stepping_time => fn(&Run) -> Duration;
        Run::watch_edge => fn(&mut Run);
        Run::touched_edge => fn(&Run) -> Option<bool>;
        Run::watch_period => fn(&mut Run);
        Run::period => fn(&Run) -> Option<u64>;
        Run::advance => fn(&mut Run, u64, GoOn) -> Made<u64>;
        Run::seek => fn(&mut Run, u64, GoOn) -> Made<bool>;
        Run::undo => fn(&mut Run, GoOn) -> Made<bool>;
        Run::redo => fn(&mut Run, GoOn) -> Made<bool>;
        Run::advance_visiting => fn(&mut Run, u64, u64, GoOn, fn(&AnyEngine) -> Made<()>) -> Made<u64>;
        Run::settle => fn(&mut Run, Option<u64>, GoOn) -> Made<Option<u64>>;
        Run::identify => fn(&Run, Option<u64>, GoOn) -> Made<life_census::Identity>;
        Run::open => fn(&Pattern, Placement, EngineKind) -> Filed<Run>;
        Run::open_on_plane => fn(Pattern, Option<(i64, i64)>, Option<u64>, EngineKind) -> Filed<Run>;
        Run::to_pattern => fn(&Run) -> Filed<Pattern>;
        Run::save => fn(&Run, &Destination, Format, GoOn) -> Filed<Vec<Loss>>;
        Run::to_bytes => fn(&Run, Option<Format>, GoOn) -> Filed<(Vec<u8>, Vec<Loss>)>;
        Run::rescue => fn(&Run, life_formats::Error) -> life_formats::Error;
        Run::check_png => fn(&Run, ImageOptions) -> Made<()>;
        Run::png => fn(&Run, ImageOptions) -> Made<Vec<u8>>;
        Run::check_gif => fn(&Run, u64, ImageOptions) -> Made<()>;
        Run::gif => fn(&mut Run, u64, ImageOptions, GoOn) -> Made<Gif>;

        life_app::pattern_named => fn(&str) -> Made<Grid>;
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
    let _ = |o: ImageOptions| (o.scale, o.longest_side, o.every, o.frames_a_second);
    let _ = |gif: Gif| (gif.bytes, gif.thinned_to);
    const _: Palette = Palette::new([0; 4], [0; 4])
        .with_outside([0; 4])
        .with_grid_lines([0; 4]);
    let names = "block blinker toad beacon pulsar pentadecathlon glider lwss gosper-gun simkin-gun \
                 diehard r-pentomino acorn";
    for name in names.split(' ') {
        assert_eq!(name.parse::<NamedPattern>().unwrap().name(), name);
    }
}
