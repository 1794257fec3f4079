//! What a board is, and what soups leave.

use life_census::{CensusOptions, Object};
use pyo3::prelude::*;

use crate::board::Board;
use crate::error::Result;
use crate::interrupts::interruptible;
use crate::{Shape, parse_rules};

/// An apgcode, its name if it has one, and a number: a period or a count.
type Named = (String, Option<&'static str>, u64);

/// The kind, the whole pattern with its period, its shift across and down, the lifespan and the objects.
type Identity = (
    String,
    Option<Named>,
    Option<(i64, i64)>,
    Option<u64>,
    Vec<Named>,
);

#[pyfunction]
pub(crate) fn identify(py: Python<'_>, board: &Board, limit: Option<u64>) -> Result<Identity> {
    let found = board.with(
        py,
        |_| u64::MAX,
        |run, interrupts| Ok(run.identify(limit, interrupts.go_on())?),
    )?;
    let named = |object: &Object, number| (object.apgcode().to_owned(), object.name(), number);
    let whole = found.whole.map(|whole| named(&whole, whole.period()));
    let objects = found
        .objects
        .iter()
        .map(|(object, count)| named(object, *count));
    Ok((
        found.kind.to_string(),
        whole,
        found.shift,
        found.lifespan,
        objects.collect(),
    ))
}

/// The arguments of `life_engines.census`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Soups {
    soup: Shape,
    count: u64,
    seed: u64,
    density: f64,
    rule: String,
    boundary: String,
    shape: Option<Shape>,
    limit: Option<u64>,
}

/// Each object with its count, and the first seed that left one.
#[pyfunction]
pub(crate) fn census(py: Python<'_>, soups: Soups) -> Result<Vec<(Named, u64)>> {
    let mut options = CensusOptions::new(soups.soup.1, soups.soup.0);
    options.rules = parse_rules(&soups.rule, &soups.boundary)?;
    options.board = soups.shape.map(|(height, width)| (width, height));
    (options.density, options.limit) = (soups.density, soups.limit);
    options.threads = life_kernel::threads::available();
    let found = interruptible(py, u64::MAX, |interrupts| {
        let found = life_census::census(&options, soups.seed, soups.count, interrupts.go_on());
        Ok(found.map_err(life_engines::Error::from)?)
    })?;
    let rows = found.counts.into_iter();
    Ok(rows
        .map(|row| ((row.apgcode, row.name, row.count), row.first_seed))
        .collect())
}
