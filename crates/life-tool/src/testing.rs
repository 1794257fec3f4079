//! Engines for the unit tests.

use life_core::{Error, Generation, Grid, Rules};
use life_engines::AnyEngine;

pub(crate) fn engine(grid: &Grid) -> AnyEngine {
    AnyEngine::from_grid("naive", grid, Rules::CONWAY).unwrap()
}

/// An engine whose back end is lost. Its cells all read as dead.
#[derive(Clone, Debug)]
pub(crate) struct Failed;

impl Generation for Failed {
    fn width(&self) -> usize {
        4
    }
    fn height(&self) -> usize {
        4
    }
    fn get(&self, _: usize, _: usize) -> bool {
        false
    }
    fn set(&mut self, _: usize, _: usize, _: bool) {}
    fn next_gen(&mut self) {}
    fn status(&self) -> Result<(), Error> {
        Err(Error::backend("the device is lost"))
    }
}
