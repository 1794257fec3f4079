//! Pattern files, which are also how a pickle keeps its cells.

use std::path::PathBuf;

use life_app::Run;
use life_engines::{EngineKind, Generation};
use life_formats::{Destination, Format, Limits, Loss, Placement, ReadOptions};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;

use crate::Shape;
use crate::board::{Board, area};
use crate::error::{Result, value_error};
use crate::interrupts::interruptible;

#[derive(FromPyObject)]
pub(crate) enum Source {
    Contents(PyBackedBytes),
    Path(PathBuf),
}

/// The keyword arguments of `life_engines.read`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Options {
    shape: Option<Shape>,
    margin: usize,
    at: Option<(i64, i64)>,
    rule: Option<String>,
    boundary: Option<String>,
    engine: String,
    max_cells: Option<u64>,
}

impl Options {
    fn limits(&self) -> Limits {
        let limits = Limits::new();
        self.max_cells
            .map_or(limits, |most| limits.with_cells(most))
    }

    fn reading(&self) -> Result<ReadOptions> {
        let mut options = ReadOptions::new().limits(self.limits());
        if let Some(rule) = &self.rule {
            options = options.rule(rule.parse()?);
        }
        if let Some(boundary) = &self.boundary {
            options = options.boundary(boundary.parse()?);
        }
        Ok(options)
    }

    fn placement(&self) -> Placement {
        let mut placement = Placement::new().margin(self.margin);
        if let Some((height, width)) = self.shape {
            placement = placement.size(width, height);
        }
        self.at.map_or(placement, |(y, x)| placement.at(x, y))
    }
}

/// The board in a file, and the file's warnings.
#[pyfunction]
pub(crate) fn read(
    py: Python<'_>,
    source: Source,
    options: Options,
) -> Result<(Board, Vec<String>)> {
    let (kind, reading) = (options.engine.parse::<EngineKind>()?, options.reading()?);
    interruptible(py, u64::MAX, |interrupts| {
        let pattern = match &source {
            Source::Contents(bytes) => reading.read(&bytes[..])?,
            Source::Path(path) => reading.open(path)?,
        };
        interrupts.check()?;
        let life = Run::open(&pattern, options.placement(), kind)?.into_engine();
        let warnings = pattern.warnings().iter().map(ToString::to_string);
        Ok((life.into(), warnings.collect()))
    })
}

/// Writes a file whole or not at all, and returns what its format could not keep.
#[pyfunction]
pub(crate) fn save(
    py: Python<'_>,
    board: &Board,
    path: PathBuf,
    format: Option<&str>,
) -> Result<Vec<String>> {
    let format = match format {
        Some(name) => name.parse()?,
        None => Format::for_saving(&path).ok_or_else(|| {
            let advice = "end it in .rle, .mc, .cells or .lif, or pass a format";
            value_error(format!(
                "{}: the name suggests no format: {advice}",
                path.display()
            ))
        })?,
    };
    board.with(
        py,
        |_| u64::MAX,
        |run, interrupts| {
            format.check_board(run.life().width(), run.life().height())?;
            Ok(describe(&run.save(
                &Destination::check(&path)?,
                format,
                interrupts.go_on(),
            )?))
        },
    )
}

/// The contents of a file, and what its format could not keep. With no format, it is one that
/// keeps everything.
#[pyfunction]
pub(crate) fn to_file(
    py: Python<'_>,
    board: &Board,
    format: Option<&str>,
) -> Result<(Py<PyBytes>, Vec<String>)> {
    let format = format.map(str::parse).transpose()?;
    let (contents, losses) = board.with(py, area, |run, interrupts| {
        Ok(run.to_bytes(format, interrupts.go_on())?)
    })?;
    let bytes = PyBytes::new_with(py, contents.len(), |bytes| {
        bytes.copy_from_slice(&contents);
        Ok(())
    })?;
    Ok((bytes.unbind(), describe(&losses)))
}

fn describe(losses: &[Loss]) -> Vec<String> {
    losses.iter().map(ToString::to_string).collect()
}
