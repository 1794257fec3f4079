//! What every engine can do besides step.

use std::fmt::Debug;
use std::thread;

use life_engines::{AnyEngine, GameOfLife, Generation, Grid, Rules};

use crate::{after, engines};

/// The list takes no engine without these traits, so `AnyEngine` speaks for them all.
#[test]
fn engines_are_send_sync_debug_and_clone() {
    fn has_them<T: Send + Sync + Debug + Clone + 'static>() {}
    has_them::<AnyEngine>();
    has_them::<GameOfLife>();
    has_them::<life_naive::Naive>();
    has_them::<life_bitpacked::BitPacked>();
    has_them::<life_parallel::Parallel>();
    has_them::<life_hashlife::HashLife>();
    has_them::<life_sparse::Sparse>();
    has_them::<life_engines::Auto>();
}

#[test]
fn a_clone_goes_its_own_way_on_another_thread() {
    let soup = Grid::soup(70, 40, 1).unwrap();
    for kind in engines() {
        let mut original = kind.from_grid(&soup, Rules::CONWAY).unwrap();
        original.advance(3);
        let mut clone = original.clone();
        original.write_window(0, 0, &soup);
        let clone = thread::spawn(move || {
            clone.advance(4);
            clone
        });
        assert_eq!(
            clone.join().unwrap().to_grid().unwrap(),
            after(kind, &soup, Rules::CONWAY, 7),
            "{kind}"
        );
        assert_eq!(original.to_grid().unwrap(), soup, "{kind}");
    }
}

#[test]
fn debug_is_brief_for_a_large_board() {
    let soup = Grid::soup(500, 400, 1).unwrap();
    for kind in engines() {
        let text = format!("{:?}", kind.from_grid(&soup, Rules::CONWAY).unwrap());
        assert!(text.len() < 1000, "{kind}: {} bytes", text.len());
    }
}
