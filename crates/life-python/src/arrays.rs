//! Whole arrays of boards: stepping, settling and making soups.

use std::mem;

use life_engines::{Batch, Grid, Outcome, Rules, Soups};
use numpy::prelude::*;
use numpy::{PyArrayDyn, PyReadonlyArrayDyn, PyReadwriteArrayDyn};
use pyo3::prelude::*;

use crate::error::{Result, value_error};
use crate::interrupts::interruptible;
use crate::packed::{Packed, ROUND_CELLS};
use crate::{PLANE, bytes, parse_rules};

/// The number of boards, their height and their width.
pub(crate) fn dimensions(shape: &[usize]) -> Result<(usize, usize, usize)> {
    match *shape {
        [ref leading @ .., height, width] => Ok((leading.iter().product(), height, width)),
        _ => Err(value_error("an array of boards has at least 2 dimensions")),
    }
}

fn bounded_rules(rule: &str, boundary: &str) -> Result<Rules> {
    if boundary == PLANE {
        return Err(value_error(
            "an array keeps its shape, so it cannot hold the plane: use a Life with \
             boundary='plane', and call its advance or settle",
        ));
    }
    parse_rules(rule, boundary)
}

/// Whether every byte is 0 or 1.
#[pyfunction]
pub(crate) fn is_binary(py: Python<'_>, cells: PyReadonlyArrayDyn<'_, u8>) -> Result<bool> {
    let cells = cells.as_slice()?;
    interruptible(py, cells.len() as u64, |_| {
        Ok(life_kernel::bytes::is_binary(cells))
    })
}

/// Fills `out` with the boards after `first` generations, and if it has room for more, after each
/// further generation. Returns false if a byte is neither 0 nor 1.
///
/// All of `cells` is read and stepped before any of `out` is written, so the two may be one array,
/// and an error or Ctrl-C before then leaves it as it was.
#[pyfunction]
pub(crate) fn step(
    py: Python<'_>,
    cells: &Bound<'_, PyArrayDyn<u8>>,
    out: &Bound<'_, PyArrayDyn<u8>>,
    first: u64,
    rule: &str,
    boundary: &str,
) -> Result<bool> {
    let (_, height, width) = dimensions(cells.shape())?;
    let (rules, length) = (bounded_rules(rule, boundary)?, cells.len());
    if length == 0 {
        return Ok(true);
    }
    let packed = {
        let cells = cells.try_readonly().map_err(PyErr::from)?;
        let cells = cells.as_slice()?;
        interruptible(
            py,
            first.max(1).saturating_mul(length as u64),
            |interrupts| {
                let mut packed = Packed::new((width, height), cells, rules, first, interrupts)?;
                packed
                    .iter_mut()
                    .try_for_each(|packed| packed.advance(first, interrupts))?;
                Ok(packed)
            },
        )?
    };
    let Some(mut packed) = packed else {
        return Ok(false);
    };
    let mut out = out.try_readwrite().map_err(PyErr::from)?;
    let out = out.as_slice_mut()?;
    interruptible(py, out.len() as u64, |interrupts| {
        for (nth, boards) in out.chunks_mut(length).enumerate() {
            packed.advance(u64::from(nth > 0), interrupts)?;
            packed.unpack(boards)?;
        }
        Ok(true)
    })
}

/// Fills `out` with each board as it is when it first recurs, or else at `limit`. `results` takes
/// the generations at which they are left, and then the periods, with 0 for none.
#[pyfunction]
pub(crate) fn settle(
    py: Python<'_>,
    cells: PyReadonlyArrayDyn<'_, u8>,
    mut out: PyReadwriteArrayDyn<'_, u8>,
    mut results: (PyReadwriteArrayDyn<'_, i64>, PyReadwriteArrayDyn<'_, i64>),
    limit: u64,
    rule: &str,
    boundary: &str,
) -> Result<()> {
    let rules = bounded_rules(rule, boundary)?;
    let (count, height, width) = dimensions(cells.shape())?;
    let (cells, out) = (cells.as_slice()?, out.as_slice_mut()?);
    let (generations, periods) = (results.0.as_slice_mut()?, results.1.as_slice_mut()?);
    interruptible(py, u64::MAX, |interrupts| {
        let mut batch = Batch::from_bytes(width, height, count, cells, rules)?;
        let outcomes = batch.settle_with(limit, |_| interrupts.poll())?;
        interrupts.check()?;
        for ((outcome, generation), period) in outcomes.iter().zip(generations).zip(periods) {
            // A batch steps through every generation, so no count comes near 2⁶³.
            (*generation, *period) = match *outcome {
                Outcome::Settled { at, period } => (at as i64, period as i64),
                _ => (limit as i64, 0),
            };
        }
        Ok(batch.copy_to_bytes(out)?)
    })
}

/// Fills `out` with the soup of each of `seeds`.
#[pyfunction]
pub(crate) fn soups(
    py: Python<'_>,
    mut out: PyReadwriteArrayDyn<'_, u8>,
    seeds: PyReadonlyArrayDyn<'_, u64>,
    density: f64,
) -> Result<()> {
    let (_, height, width) = dimensions(out.shape())?;
    let soups = Soups::new(width, height).with_density(density)?;
    let (seeds, mut rest) = (seeds.as_slice()?, out.as_slice_mut()?);
    if rest.is_empty() {
        return Ok(());
    }
    let area = width * height;
    let at_once = (ROUND_CELLS / area).max(1);
    interruptible(py, rest.len() as u64, |interrupts| {
        let consecutive = seeds.chunk_by(|seed, next| seed.checked_add(1) == Some(*next));
        for seeds in consecutive.flat_map(|seeds| seeds.chunks(at_once)) {
            let out;
            (out, rest) = mem::take(&mut rest).split_at_mut(seeds.len() * area);
            if let [first, .., last] = *seeds {
                Batch::from_soups(soups, first..=last, Rules::CONWAY)?.copy_to_bytes(out)?;
            } else {
                let grid = Grid::soup_with_density(width, height, seeds[0], density)?;
                bytes::unpack(&grid, out);
            }
            interrupts.check()?;
        }
        Ok(())
    })
}
