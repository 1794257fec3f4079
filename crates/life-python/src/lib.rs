//! The compiled half of the Python package `life_engines`, which imports it as `_native`.
//!
//! The Python half, under `python/`, is the public API. It checks arguments, converts any array to
//! one byte a cell in C order, and allocates results. This half gives those bytes to the engines.
//! `python/life_engines/_native.pyi` lists what crosses between them.

mod arrays;
mod board;
mod bytes;
mod check;
mod error;
mod files;
mod interrupts;
mod names;
mod objects;
mod packed;

use life_engines::{Boundary, Rules};
use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        arrays::{is_binary, settle, soups, step},
        board::Board,
        check::check,
        files::{draw, format_for, read, save, save_bytes, send},
        names::{engines, pattern, patterns},
        objects::{census, identify},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

/// A height and a width, in the order that NumPy has them.
type Shape = (usize, usize);

/// What Python calls the boundary of the open plane, which has none.
const PLANE: &str = "plane";

/// The boundary of the engine's board, which is dead if that stands for the plane.
fn parse_boundary(name: &str) -> error::Result<Boundary> {
    if name == PLANE {
        return Ok(Boundary::Dead);
    }
    let advice = |cause| error::value_error(format!("{cause}, or for a Life, {PLANE}"));
    name.parse().map_err(advice)
}

fn parse_rules(rule: &str, boundary: &str) -> error::Result<Rules> {
    Ok(rule
        .parse::<Rules>()?
        .with_boundary(parse_boundary(boundary)?))
}
