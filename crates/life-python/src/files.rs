//! Pattern files, which are also how a pickle keeps its cells.

use std::io::{self, Write};
use std::path::PathBuf;

use flate2::Compression;
use flate2::write::GzEncoder;
use life_engines::{AnyEngine, EngineKind, Generation};
use life_formats::{Destination, Format, Limits, Loss, Pattern, Placement, ReadOptions};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;

use crate::Shape;
use crate::board::{Board, area};
use crate::error::{Result, value_error};
use crate::interrupts::{Interrupts, interruptible};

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
        let placed = pattern.place(options.placement())?;
        let (width, height) = (placed.width(), placed.height());
        let rules = pattern.rules().unwrap_or_default();
        if let Err(over_limit) = options.limits().check_board(width, height) {
            // A sparse board may be over the limit, but only on an engine that stores no dead cells.
            kind.empty(1 << 30, 1 << 30, rules)
                .map_err(|_| over_limit)?;
        }
        let mut life = kind.empty(width, height, rules)?;
        placed.write_to(&mut life)?;
        life.set_generation(pattern.generation());
        let warnings = pattern.warnings().iter().map(ToString::to_string);
        Ok((life.into(), warnings.collect()))
    })
}

/// Writes a file whole or not at all, and returns what its format could not keep.
///
/// It does what `Pattern::save` does, through a writer that Ctrl-C can stop.
#[pyfunction]
pub(crate) fn save(
    py: Python<'_>,
    board: &Board,
    path: PathBuf,
    format: Option<&str>,
) -> Result<Vec<String>> {
    let is_gzip = (path.extension()).is_some_and(|ending| ending.eq_ignore_ascii_case("gz"));
    let has_ending = match is_gzip {
        true => path.with_extension("").extension().is_some(),
        false => path.extension().is_some(),
    };
    let format = match (format, Format::from_path(&path)) {
        (Some(name), _) => name.parse()?,
        (None, Some(format)) => format,
        (None, None) if !has_ending => Format::Rle,
        (None, None) => {
            return Err(value_error(format!(
                "{}: the name suggests no format: end it in .rle, .mc, .cells or .lif, or pass a format",
                path.display()
            )));
        }
    };
    let save = |life: &mut AnyEngine, interrupts: &mut Interrupts| {
        format.check_board(life.width(), life.height())?;
        let (destination, pattern) = (Destination::check(&path)?, capture(life)?);
        let mut fill = |out: &mut dyn Write| {
            let written = pattern.write(interrupts.writer(out), format);
            written.map_err(
                |error| match error.io_error().and_then(io::Error::raw_os_error) {
                    Some(number) => io::Error::from_raw_os_error(number),
                    None => io::Error::other(error),
                },
            )
        };
        destination.write(|out| {
            if !is_gzip {
                return fill(out).map(drop);
            }
            let mut packed = GzEncoder::new(out, Compression::default());
            fill(&mut packed)?;
            packed.try_finish()
        })?;
        Ok(describe(&format.losses(&pattern)))
    };
    board.with(py, |_| u64::MAX, save)
}

/// The contents of a file, and what its format could not keep. With no format, it is whichever of
/// RLE and macrocell suits the engine at work.
#[pyfunction]
pub(crate) fn to_file(
    py: Python<'_>,
    board: &Board,
    format: Option<&str>,
) -> Result<(Py<PyBytes>, Vec<String>)> {
    let format = format.map(str::parse).transpose()?;
    let (contents, losses) = board.with(py, area, |life, interrupts| {
        let format = format.unwrap_or(match life.at_work() {
            "hashlife" => Format::Macrocell,
            _ => Format::Rle,
        });
        let mut contents = InMemory(Vec::new());
        let losses = capture(life)?.write(interrupts.writer(&mut contents), format)?;
        Ok((contents.0, losses))
    })?;
    let bytes = PyBytes::new_with(py, contents.len(), |bytes| {
        bytes.copy_from_slice(&contents);
        Ok(())
    })?;
    Ok((bytes.unbind(), describe(&losses)))
}

/// A file in memory. Unlike a plain `Vec`, it gives an error when memory runs out.
struct InMemory(Vec<u8>);

impl Write for InMemory {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.try_reserve(bytes.len())?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn capture(life: &AnyEngine) -> Result<Pattern> {
    Ok(Pattern::from_board(life, life.rules())?.with_generation(life.generation()))
}

fn describe(losses: &[Loss]) -> Vec<String> {
    losses.iter().map(ToString::to_string).collect()
}
