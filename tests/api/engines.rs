use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;

use life_bitpacked::{BitPacked, U64Grid};
use life_engines::*;
use life_hashlife::HashLife;
use life_naive::Naive;
use life_parallel::{Parallel, RowParallel};
use life_sparse::Sparse;

type Made<T> = Result<T, Error>;

#[test]
fn the_engines_keep_their_shape() {
    traits! {
        Naive, U64Grid, RowParallel, BitPacked, Parallel, Sparse, HashLife, Auto, GameOfLife
            => [Engine + Clone + Debug + Send + Sync + 'static];
        GameOfLife => [Display + FromStr<Err = Error> + PartialEq];
        AnyEngine => [Generation + Clone + Debug + Send + Sync + 'static];
        Snapshot => [Clone + Debug + Send + Sync + 'static];
        PeriodSearch => [Clone + Debug + Default + Send + Sync + 'static];
        EngineKind => [Copy + Debug + Display + Eq + Hash + FromStr<Err = Error> + Send + Sync];
    }
    signatures! {
        life_naive::step => fn(&Grid, Rules) -> Grid;
        life_naive::live_neighbours => fn(&Grid, usize, usize, Rules) -> u8;

        life_bitpacked::step => fn(&Grid, Rules) -> Grid;
        life_bitpacked::step_row => fn(&Grid, Rules, usize, &mut [u64]);
        life_bitpacked::step_rows => fn(&Grid, Rules, usize, &mut [u64]);
        Auto::memory_cap => fn(&Auto) -> usize;
        Auto::set_memory_cap => fn(&mut Auto, usize);
        AnyEngine::memory_cap => fn(&AnyEngine) -> Option<usize>;
        AnyEngine::set_memory_cap => fn(&mut AnyEngine, usize);
        Grid::words => fn(&Grid) -> &[u64];
        U64Grid::grid => fn(&U64Grid) -> &Grid;
        U64Grid::next_gen_with => fn(&mut U64Grid, fn(&Grid, Rules, &mut [u64]));
        RowParallel::grid => fn(&RowParallel) -> &Grid;
        RowParallel::has_used_threads => fn(&RowParallel) -> bool;
        Parallel::has_used_threads => fn(&Parallel) -> bool;

        Sparse::awake_cells => fn(&Sparse) -> u64;
        Sparse::stored_cells => fn(&Sparse) -> u64;

        HashLife::memory_cap => fn(&HashLife) -> usize;
        HashLife::set_memory_cap => fn(&mut HashLife, usize);
        HashLife::memory_used => fn(&HashLife) -> usize;
        HashLife::clear => fn(&mut HashLife);
        HashLife::work => fn(&HashLife) -> u64;
        HashLife::advance_within => fn(&mut HashLife, u64, u64) -> u64;

        Auto::at_work => fn(&Auto) -> &'static str;
        Auto::rules => fn(&Auto) -> Rules;
        GameOfLife::rules => fn(&GameOfLife) -> Rules;
        AnyEngine::new => fn(HashLife, Rules) -> AnyEngine;

        GameOfLife::new => fn(Vec<Vec<bool>>) -> Made<GameOfLife>;
        GameOfLife::new => fn([[bool; 3]; 2]) -> Made<GameOfLife>;
        GameOfLife::next_gen => fn(&mut GameOfLife);
        GameOfLife::generation => fn(&GameOfLife) -> u64;
        GameOfLife::board => fn(&GameOfLife) -> Vec<Vec<bool>>;

        AnyEngine::empty => fn(&str, usize, usize, Rules) -> Made<AnyEngine>;
        AnyEngine::from_grid => fn(&str, &Grid, Rules) -> Made<AnyEngine>;
        AnyEngine::name => fn(&AnyEngine) -> &'static str;
        AnyEngine::at_work => fn(&AnyEngine) -> &'static str;
        AnyEngine::stepped_by => fn(&AnyEngine) -> &'static str;
        AnyEngine::rules => fn(&AnyEngine) -> Rules;
        AnyEngine::generation => fn(&AnyEngine) -> u64;
        AnyEngine::set_generation => fn(&mut AnyEngine, u64);

        AnyEngine::empty_like => fn(&AnyEngine, usize, usize, Rules) -> Made<AnyEngine>;
        AnyEngine::resize => fn(&mut AnyEngine, usize, usize, i64, i64) -> Made<()>;
        AnyEngine::set_rules => fn(&mut AnyEngine, Rules) -> Made<()>;
        AnyEngine::set_engine => fn(&mut AnyEngine, EngineKind) -> Made<()>;

        PeriodSearch::new => fn() -> PeriodSearch;
        PeriodSearch::observe => fn(&mut PeriodSearch, &(dyn Generation + 'static), u64) -> Made<()>;
        PeriodSearch::next_stop => fn(&PeriodSearch) -> Option<u64>;
        PeriodSearch::has_repeated => fn(&PeriodSearch) -> bool;
        PeriodSearch::period => fn(&PeriodSearch) -> Option<u64>;

        Snapshot::of => fn(&(dyn Generation + 'static)) -> Made<Snapshot>;
        Snapshot::within => fn(&(dyn Generation + 'static), usize) -> Made<Snapshot>;
        Snapshot::width => fn(&Snapshot) -> usize;
        Snapshot::height => fn(&Snapshot) -> usize;
        Snapshot::matches => fn(&Snapshot, &(dyn Generation + 'static)) -> bool;
        Snapshot::write_to => fn(&Snapshot, &mut (dyn Generation + 'static)) -> Made<()>;
        Snapshot::memory_used => fn(&Snapshot) -> usize;

        settle => fn(&mut AnyEngine, u64) -> Made<Outcome>;

        EngineKind::all => fn() -> &'static [EngineKind];
        EngineKind::name => fn(EngineKind) -> &'static str;
        EngineKind::storage => fn(EngineKind) -> Storage;
        EngineKind::summary => fn(EngineKind) -> &'static str;
        EngineKind::empty => fn(EngineKind, usize, usize, Rules) -> Made<AnyEngine>;
        EngineKind::from_grid => fn(EngineKind, &Grid, Rules) -> Made<AnyEngine>;
    }
    fn any_engine<E: Engine + Clone + Debug + Send + Sync + 'static>(engine: E) -> AnyEngine {
        AnyEngine::new(engine, Rules::CONWAY)
    }
    let _ = (any_engine::<GameOfLife>, ErrorKind::UnknownPattern);
    // The front door's types are the engines' own.
    let _: fn(Naive, BitPacked, Parallel, Sparse, HashLife) =
        |_: life_engines::Naive,
         _: life_engines::BitPacked,
         _: life_engines::Parallel,
         _: life_engines::Sparse,
         _: life_engines::HashLife| ();
    for name in [
        "naive",
        "u64",
        "rows",
        "bitpacked",
        "parallel",
        "sparse",
        "hashlife",
        "auto",
    ] {
        assert_eq!(name.parse::<EngineKind>().unwrap().name(), name);
    }
}

#[test]
fn each_engines_crate_is_enough_to_use_it() {
    macro_rules! use_alone {
        ($($home:ident::$engine:ident),+) => {$({
            let rules = $home::Rules::CONWAY.with_boundary($home::Boundary::Wrap);
            let life: $home::$engine = $home::Engine::from_grid(&"O".parse::<$home::Grid>().unwrap(), rules).unwrap();
            assert_eq!($home::Generation::bounding_box(&life), Some($home::Rect::new(0..1, 0..1)));
            assert_eq!($home::Error::too_large(0, 0).kind(), $home::ErrorKind::TooLarge);
        })+};
    }
    use_alone!(
        life_naive::Naive,
        life_bitpacked::U64Grid,
        life_parallel::RowParallel,
        life_sparse::Sparse,
        life_hashlife::HashLife
    );
}

#[cfg(feature = "gpu")]
#[test]
fn the_gpu_engine_keeps_its_shape() {
    use life_gpu::{Device, Gpu, Tuning};
    traits! {
        Gpu => [Engine + Clone + Debug + Send + Sync + 'static];
        Device => [Clone + Debug + Display + Send + Sync];
        Tuning => [Copy + Debug + Default + Display + Eq];
    }
    signatures! {
        Gpu::empty_on => fn(&Device, Tuning, usize, usize, Rules) -> Made<Gpu>;
        Gpu::device => fn(&Gpu) -> &Device;
        Gpu::tuning => fn(&Gpu) -> Tuning;
        Device::shared => fn() -> Made<Device>;
        Device::open => fn() -> Made<Device>;
        Device::is_software => fn(&Device) -> bool;
        Device::destroy => fn(&Device);
        Tuning::new => fn(usize, usize, usize, usize) -> Made<Tuning>;
        Tuning::with_buffer_limit => fn(Tuning, u64) -> Tuning;
    }
    assert_eq!("gpu".parse::<EngineKind>().unwrap().name(), "gpu");
}

#[test]
fn each_engine_says_how_it_holds_a_board() {
    use Storage::{EveryCell, LiveCells, Tree};
    let stated = [U64Grid::STORAGE, Sparse::STORAGE, HashLife::STORAGE];
    assert_eq!(stated, [EveryCell, LiveCells, Tree]);
    for kind in EngineKind::all().iter().filter(|kind| kind.name() != "gpu") {
        let takes_a_vast_board = kind.empty(1 << 30, 1 << 30, Rules::CONWAY).is_ok();
        assert_eq!(takes_a_vast_board, kind.storage() != EveryCell, "{kind}");
    }
}
