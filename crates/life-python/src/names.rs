//! The engines and the patterns that are known by name.

use life_app::NamedPattern;
use life_engines::EngineKind;
use pyo3::prelude::*;

use crate::error::Result;
use crate::{Shape, bytes};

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
    let pattern: NamedPattern = name.parse()?;
    let (width, height) = pattern.board_size();
    Ok((bytes::shape_and_cells(&pattern.grid()), (height, width)))
}
