//! Pattern files, which are also how a pickle keeps its cells.

use std::io::{self, Write};
use std::path::PathBuf;

use life_app::{ImageOptions, Run};
use life_engines::EngineKind;
use life_formats::{Destination, Format, Limits, Loss, Placement, ReadOptions};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;

use crate::board::{Board, area};
use crate::error::{Result, value_error};
use crate::interrupts::interruptible;
use crate::{PLANE, Shape, parse_boundary};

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
    margin: Option<usize>,
    at: Option<(i64, i64)>,
    rule: Option<String>,
    boundary: Option<String>,
    engine: String,
    max_cells: Option<u64>,
    alive: Option<String>,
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
            options = options.boundary(parse_boundary(boundary)?);
        }
        if let Some(alive) = &self.alive {
            options = options.alive(alive.parse()?);
        }
        Ok(options)
    }

    fn placement(&self) -> Placement {
        let mut placement = Placement::new();
        if let Some(margin) = self.margin {
            placement = placement.margin(margin);
        }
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
    let asks_for_plane = options.boundary.as_deref() == Some(PLANE);
    if asks_for_plane && (options.shape.is_some() || options.margin.is_some()) {
        return Err(value_error("the plane has no shape or margin"));
    }
    interruptible(py, u64::MAX, |interrupts| {
        let pattern = match &source {
            Source::Contents(bytes) => reading.read(&bytes[..])?,
            Source::Path(path) => reading.open(path)?,
        };
        interrupts.check()?;
        let warnings = pattern.warnings().iter().map(ToString::to_string).collect();
        let run = if asks_for_plane || pattern.needs_plane(options.placement()) {
            Run::open_on_plane(pattern, options.at.map(|(y, x)| (x, y)), None, kind)?
        } else {
            Run::open(&pattern, options.placement(), kind)?
        };
        Ok((run.into(), warnings))
    })
}

/// The format that a file's name asks for.
#[pyfunction]
pub(crate) fn format_for(path: PathBuf) -> Result<&'static str> {
    Format::for_saving(&path).map(Format::name).ok_or_else(|| {
        let advice = "end it in .rle, .mc, .cells, .lif, .png or .gif, or pass a format";
        let name = path.display();
        value_error(format!("{name}: the name suggests no format: {advice}"))
    })
}

/// Writes a file whole or not at all, and returns what its format could not keep.
#[pyfunction]
pub(crate) fn save(
    py: Python<'_>,
    board: &Board,
    path: PathBuf,
    format: &str,
) -> Result<Vec<String>> {
    let format: Format = format.parse()?;
    board.with(
        py,
        |_| u64::MAX,
        |run, interrupts| {
            format.check_board(run.shown().width, run.shown().height)?;
            let file = Destination::check(&path)?;
            Ok(describe(&run.save(&file, format, interrupts.go_on())?))
        },
    )
}

/// A PNG of the board, or a GIF of its next `generations`. The `options` are the scale, the generations
/// between frames, and the frames a second.
#[pyfunction]
pub(crate) fn draw(
    py: Python<'_>,
    board: &Board,
    generations: Option<u64>,
    options: (Option<u16>, Option<u64>, Option<u16>),
) -> Result<(Vec<u8>, Option<u64>)> {
    let mut image = ImageOptions::default();
    (image.scale, image.every, image.frames_a_second) = options;
    board.with(
        py,
        |_| u64::MAX,
        |run, interrupts| {
            let Some(generations) = generations else {
                return Ok((run.png(image)?, None));
            };
            run.check_gif(generations, image)?;
            let gif = run
                .try_clone()?
                .gif(generations, image, interrupts.go_on())?;
            Ok((gif.bytes, gif.thinned_to))
        },
    )
}

/// Writes a file whole or not at all.
#[pyfunction]
pub(crate) fn save_bytes(path: PathBuf, contents: &[u8]) -> Result<()> {
    Ok(Destination::check(path)?.write(|out| out.write_all(contents))?)
}

/// Calls `write` with each piece of a file, and returns what its format could not keep. With no
/// format, it is one that keeps everything.
#[pyfunction]
pub(crate) fn send(
    py: Python<'_>,
    board: &Board,
    write: Py<PyAny>,
    format: Option<&str>,
) -> Result<Vec<String>> {
    let format = format.map(str::parse).transpose()?;
    let mut out = Pieces {
        write,
        raised: None,
    };
    let losses = board.with(py, area, |run, interrupts| {
        let pattern = run.to_pattern()?;
        let format = format.unwrap_or(pattern.lossless_format());
        let losses = pattern.write_while(&mut out, format, interrupts.go_on())?;
        Ok(describe(&losses))
    });
    out.raised.map_or(losses, |error| Err(error.into()))
}

/// A Python function as a writer. It is not called again once it has raised an exception.
struct Pieces {
    write: Py<PyAny>,
    raised: Option<PyErr>,
}

impl Write for Pieces {
    fn write(&mut self, piece: &[u8]) -> io::Result<usize> {
        let call = |py: Python<'_>| self.write.call1(py, (PyBytes::new(py, piece),)).map(drop);
        match self.raised.is_none().then(|| Python::try_attach(call)) {
            Some(Some(Ok(()))) => return Ok(piece.len()),
            Some(Some(Err(error))) => self.raised = Some(error),
            _ => {}
        }
        Err(io::ErrorKind::Other.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn describe(losses: &[Loss]) -> Vec<String> {
    losses.iter().map(ToString::to_string).collect()
}
