//! The engines and the patterns that are known by name.

use life_app::{NamedPattern, pattern_named};
use life_engines::EngineKind;
use pyo3::prelude::*;

use crate::error::Result;
use crate::{Shape, bytes};

/// The dead cells round a pattern that comes with no board.
const MARGIN: usize = 16;

/// The name and the summary of each engine.
#[pyfunction]
pub(crate) fn engines() -> Vec<(&'static str, &'static str)> {
    let entry = |kind: &EngineKind| (kind.name(), kind.summary());
    EngineKind::all().iter().map(entry).collect()
}

/// The name and the summary of each pattern.
#[pyfunction]
pub(crate) fn patterns() -> Vec<(&'static str, &'static str)> {
    let entry = |pattern: &NamedPattern| (pattern.name(), pattern.summary());
    NamedPattern::all().iter().map(entry).collect()
}

/// A pattern's shape and cells, and the shape of a board that suits it.
#[pyfunction]
pub(crate) fn pattern(name: &str) -> Result<((Shape, Vec<u8>), Shape)> {
    let grid = pattern_named(name)?;
    let with_room = (grid.width() + 2 * MARGIN, grid.height() + 2 * MARGIN);
    let (width, height) = name.parse().map_or(with_room, NamedPattern::board_size);
    Ok((bytes::shape_and_cells(&grid), (height, width)))
}
