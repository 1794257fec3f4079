//! An engine for the unit tests.

use life_core::{Grid, Rules};
use life_engines::AnyEngine;

pub(crate) fn engine(grid: &Grid) -> AnyEngine {
    AnyEngine::from_grid("naive", grid, Rules::CONWAY).unwrap()
}
