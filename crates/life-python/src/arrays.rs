//! Whole arrays of boards: stepping, settling and making soups.

use std::mem;

use life_app::Run;
use life_engines::{AnyEngine, Batch, Engine, Generation, Grid, Outcome, Parallel, Rules, Soups};
use numpy::{PyReadonlyArrayDyn, PyReadwriteArrayDyn, PyUntypedArrayMethods as _};
use pyo3::prelude::*;

use crate::error::{Result, value_error};
use crate::interrupts::{Interrupts, interruptible};
use crate::{PLANE, bytes, parse_rules};

/// A batch is stepped in slices of about this many cells, each of which stays in the cache from
/// packing to unpacking.
const SLICE_CELLS: usize = 1 << 24;

/// `Batch` steps this many boards for the price of one.
const LANES: usize = 512;

/// A slice takes some tens of milliseconds at most for this many generations.
const PIECE: u64 = 256;

/// In a shorter run, `Auto` would spend more on watching a board than it could save.
const LONG_RUN: u64 = 1 << 10;

/// From here on, even the boards of a batch go to `Auto`, one at a time: it finds when each repeats,
/// and skips the rest.
const VERY_LONG_RUN: u64 = 1 << 20;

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
    interruptible(py, cells.len() as u64, |_| Ok(bytes::is_binary(cells)))
}

/// Fills `out` with the boards after this many generations. Returns false, and leaves `out`
/// unfinished, if a byte is neither 0 nor 1.
#[pyfunction]
pub(crate) fn step(
    py: Python<'_>,
    cells: PyReadonlyArrayDyn<'_, u8>,
    mut out: PyReadwriteArrayDyn<'_, u8>,
    generations: u64,
    rule: &str,
    boundary: &str,
) -> Result<bool> {
    let (count, height, width) = dimensions(cells.shape())?;
    let stepping = Stepping {
        width,
        height,
        generations,
        rules: bounded_rules(rule, boundary)?,
    };
    let (cells, out) = (cells.as_slice()?, out.as_slice_mut()?);
    if cells.is_empty() {
        return Ok(true);
    }
    let area = width * height;
    let at_once = match SLICE_CELLS / area {
        _ if generations >= VERY_LONG_RUN => 1,
        few @ ..LANES => few.max(1),
        many => many - many % LANES,
    };
    let work = generations.max(1).saturating_mul(cells.len() as u64);
    interruptible(py, work, |interrupts| {
        // A single board is checked while it is packed, which saves a pass over its memory.
        if count == 1 {
            return stepping.step_board(cells, out, interrupts);
        } else if !bytes::is_binary(cells) {
            return Ok(false);
        }
        let length = at_once * area;
        for (cells, out) in cells.chunks(length).zip(out.chunks_mut(length)) {
            if at_once > 1 {
                stepping.step_batch(cells, out, interrupts)?;
            } else if !stepping.step_board(cells, out, interrupts)? {
                // Another thread has changed a byte since the check above.
                return Ok(false);
            }
            interrupts.check()?;
        }
        Ok(true)
    })
}

/// What the boards of one call have in common.
struct Stepping {
    width: usize,
    height: usize,
    generations: u64,
    rules: Rules,
}

impl Stepping {
    /// Returns false, and does nothing, if a byte is neither 0 nor 1.
    fn step_board(
        &self,
        cells: &[u8],
        out: &mut [u8],
        interrupts: &mut Interrupts,
    ) -> Result<bool> {
        let (mut grid, true) = bytes::pack(self.width, self.height, cells)? else {
            return Ok(false);
        };
        // No more work than one piece of a batch is too short to need stopping.
        let is_brief =
            self.generations.saturating_mul(cells.len() as u64) <= PIECE * SLICE_CELLS as u64;
        if is_brief && self.generations < LONG_RUN {
            let mut life = Parallel::from_grid(&grid, self.rules)?;
            life.advance(self.generations);
            life.read_window(0, 0, &mut grid);
        } else {
            let mut run = Run::new(AnyEngine::from_grid("auto", &grid, self.rules)?);
            run.advance(self.generations, interrupts.go_on())?;
            run.life().read_window(0, 0, &mut grid);
        }
        bytes::unpack(&grid, out);
        Ok(true)
    }

    fn step_batch(&self, cells: &[u8], out: &mut [u8], interrupts: &mut Interrupts) -> Result<()> {
        let count = cells.len() / (self.width * self.height);
        let mut batch = Batch::from_bytes(self.width, self.height, count, cells, self.rules)?;
        for done in (0..self.generations).step_by(PIECE as usize) {
            interrupts.check()?;
            batch.advance(PIECE.min(self.generations - done));
        }
        Ok(batch.copy_to_bytes(out)?)
    }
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
    let at_once = (SLICE_CELLS / area).max(1);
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
