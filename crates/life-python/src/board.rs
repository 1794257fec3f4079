//! The engine inside a `Life`.

use std::sync::{Mutex, MutexGuard};

use life_app::{ImageOptions, Run};
use life_engines::{AnyEngine, Generation, Grid, Rules};
use life_formats::Pattern;
use numpy::{PyReadonlyArray2, PyReadwriteArray2, PyUntypedArrayMethods as _};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::arrays::dimensions;
use crate::error::Result;
use crate::interrupts::{Interrupts, interruptible};
use crate::{PLANE, Shape, bytes, parse_rules};

/// The first index of a window along one axis, and the step to the next, as in a Python slice.
type Axis = (i64, i64);

/// The row and the column of a cell on the plane.
type Place = (i64, i64);

/// The most pixels on a side of a notebook's picture.
const PICTURE_SIDE: u16 = 512;

/// How many cells are read one at a time before Ctrl-C is looked for.
const CELLS_BETWEEN_CHECKS: usize = 4096;

/// A running board. `Life` makes threads take turns with it, so nobody waits for this mutex.
#[pyclass(frozen, module = "life_engines._native")]
#[derive(Debug)]
pub(crate) struct Board(Mutex<Run>);

impl From<Run> for Board {
    fn from(run: Run) -> Self {
        Self(Mutex::new(run))
    }
}

impl Board {
    /// The plane, with the corner of `grid` at its origin.
    fn on_plane(grid: &Grid, rules: Rules, engine: &str) -> Result<Self> {
        let pattern = Pattern::from_grid(grid, rules)?.with_position(0, 0);
        Ok(Run::open_on_plane(pattern, None, None, engine.parse()?)?.into())
    }

    fn run(&self) -> Result<MutexGuard<'_, Run>> {
        self.0.try_lock().map_err(|_| {
            let message =
                "this Life is in the middle of a call that a signal handler or a fork interrupted";
            PyRuntimeError::new_err(message).into()
        })
    }

    /// Runs `work` on the engine, as [`interruptible`] does. An engine that has failed is an error.
    pub(crate) fn with<T: Send>(
        &self,
        py: Python<'_>,
        cells: impl FnOnce(&AnyEngine) -> u64,
        work: impl FnOnce(&mut Run, &mut Interrupts) -> Result<T> + Send,
    ) -> Result<T> {
        let run = &mut *self.run()?;
        run.life().status()?;
        let result = interruptible(py, cells(run.life()), |interrupts| work(run, interrupts))?;
        run.life().status()?;
        Ok(result)
    }
}

/// The number of cells on the board, or `u64::MAX` if there are more.
pub(crate) fn area(life: &AnyEngine) -> u64 {
    (life.width() as u64).saturating_mul(life.height() as u64)
}

#[pymethods]
impl Board {
    /// An empty board.
    #[new]
    fn new(py: Python<'_>, shape: Shape, rule: &str, boundary: &str, engine: &str) -> Result<Self> {
        let ((height, width), rules) = (shape, parse_rules(rule, boundary)?);
        let cells = (width as u64).saturating_mul(height as u64);
        interruptible(py, cells, |_| {
            if boundary == PLANE {
                return Self::on_plane(&Grid::new(0, 0)?, rules, engine);
            }
            Ok(Run::new(AnyEngine::empty(engine, width, height, rules)?).into())
        })
    }

    #[staticmethod]
    fn from_cells(
        py: Python<'_>,
        cells: PyReadonlyArray2<'_, u8>,
        rule: &str,
        boundary: &str,
        engine: &str,
    ) -> Result<Self> {
        let rules = parse_rules(rule, boundary)?;
        let (_, height, width) = dimensions(cells.shape())?;
        let cells = cells.as_slice()?;
        interruptible(py, cells.len() as u64, |_| {
            let (grid, _) = bytes::pack(width, height, cells)?;
            if boundary == PLANE {
                return Self::on_plane(&grid, rules, engine);
            }
            Ok(Run::new(AnyEngine::from_grid(engine, &grid, rules)?).into())
        })
    }

    /// What never changes: the shape of the engine's board, the (y, x) of its corner, the rule, the
    /// boundary and the engine's name.
    fn settings(&self) -> Result<(Shape, Place, String, String, &'static str)> {
        let run = self.run()?;
        let life = run.life();
        let (shape, rules) = ((life.height(), life.width()), life.rules());
        let (corner, boundary) = match run.position() {
            Some((x, y)) if run.is_plane() => ((y, x), PLANE.to_owned()),
            _ => ((0, 0), rules.boundary().to_string()),
        };
        Ok((shape, corner, rules.to_string(), boundary, life.name()))
    }

    fn generation(&self) -> Result<u64> {
        Ok(self.run()?.life().generation())
    }

    fn set_generation(&self, generation: u64) -> Result<()> {
        self.run()?.edit().set_generation(generation);
        Ok(())
    }

    fn set_memory(&self, bytes: u64) -> Result<()> {
        let bytes = usize::try_from(bytes).unwrap_or(usize::MAX);
        self.run()?.edit().set_memory_cap(bytes);
        Ok(())
    }

    fn memory(&self) -> Result<Option<usize>> {
        Ok(self.run()?.life().memory_cap())
    }

    /// One cell, which is on the board.
    fn get(&self, cell: (usize, usize)) -> Result<u8> {
        let ((y, x), run) = (cell, self.run()?);
        run.life().status()?;
        Ok(run.life().get(x, y).into())
    }

    fn set(&self, cell: (usize, usize), alive: bool) -> Result<()> {
        let ((y, x), mut run) = (cell, self.run()?);
        run.life().status()?;
        run.edit().set(x, y, alive);
        Ok(run.life().status()?)
    }

    fn population(&self, py: Python<'_>) -> Result<u64> {
        self.with(py, area, |run, _| Ok(run.life().population()))
    }

    /// The top, bottom, left and right of the live cells.
    fn bounding_box(&self, py: Python<'_>) -> Result<Option<[usize; 4]>> {
        let found = self.with(py, area, |run, _| Ok(run.life().bounding_box()))?;
        Ok(found.map(|live| [live.top, live.rows().end, live.left, live.columns().end]))
    }

    fn copy(&self, py: Python<'_>) -> Result<Self> {
        self.with(py, area, |run, _| Ok(run.try_clone()?.into()))
    }

    /// A copy on another engine.
    fn on_engine(&self, py: Python<'_>, engine: &str) -> Result<Self> {
        let kind = engine.parse()?;
        self.with(py, area, |run, _| {
            // Each engine has a board of its own size to stand for the plane.
            if run.is_plane() {
                return Ok(Run::open_on_plane(run.to_pattern()?, None, None, kind)?.into());
            }
            let mut copy = run.try_clone()?;
            copy.edit().set_engine(kind)?;
            Ok(copy.into())
        })
    }

    fn png(&self, py: Python<'_>) -> Result<Vec<u8>> {
        let mut options = ImageOptions::default();
        options.longest_side = Some(PICTURE_SIDE);
        self.with(py, area, |run, _| Ok(run.png(options)?))
    }

    fn advance(&self, py: Python<'_>, generations: u64) -> Result<()> {
        let cells = |life: &AnyEngine| area(life).max(1).saturating_mul(generations);
        self.with(py, cells, |run, interrupts| {
            Ok(run.advance(generations, interrupts.go_on())?)
        })?;
        Ok(())
    }

    /// The period, if the board settles within `limit` generations.
    fn settle(&self, py: Python<'_>, limit: Option<u64>) -> Result<Option<u64>> {
        self.with(
            py,
            |_| u64::MAX,
            |run, interrupts| Ok(run.settle(limit, interrupts.go_on())?),
        )
    }

    /// Fills `out` from a window, which has at least one cell. Any outside the board is dead.
    fn read(
        &self,
        py: Python<'_>,
        rows: Axis,
        columns: Axis,
        mut out: PyReadwriteArray2<'_, u8>,
    ) -> Result<()> {
        let (_, height, width) = dimensions(out.shape())?;
        let out = out.as_slice_mut()?;
        let size = out.len() as u64;
        let copy = |run: &mut Run, interrupts: &mut Interrupts| {
            let life = run.life();
            if is_rectangle(rows, columns, size) {
                let mut window = Grid::new(width, height)?;
                life.read_window(columns.0, rows.0, &mut window);
                bytes::unpack(&window, out);
                return Ok(());
            }
            for (y, row) in indexes(rows).zip(out.chunks_mut(width)) {
                let mut columns = indexes(columns);
                for cells in row.chunks_mut(CELLS_BETWEEN_CHECKS) {
                    for (cell, x) in cells.iter_mut().zip(&mut columns) {
                        *cell = (x < life.width() && y < life.height() && life.get(x, y)).into();
                    }
                    interrupts.check()?;
                }
            }
            Ok(())
        };
        self.with(py, |_| size, copy)
    }

    /// Copies `cells` to a window, which lies on the board and has at least one cell. Ctrl-C waits
    /// for it, so that no edit is half done.
    fn write(
        &self,
        py: Python<'_>,
        rows: Axis,
        columns: Axis,
        cells: PyReadonlyArray2<'_, u8>,
    ) -> Result<()> {
        let (_, height, width) = dimensions(cells.shape())?;
        let cells = cells.as_slice()?;
        let size = cells.len() as u64;
        let copy = |run: &mut Run, _: &mut Interrupts| {
            let life = run.edit();
            if is_rectangle(rows, columns, size) {
                life.write_window(columns.0, rows.0, &bytes::pack(width, height, cells)?.0);
                return Ok(());
            }
            for (y, row) in indexes(rows).zip(cells.chunks(width)) {
                for (&cell, x) in row.iter().zip(indexes(columns)) {
                    life.set(x, y, cell != 0);
                }
            }
            Ok(())
        };
        self.with(py, |_| size, copy)
    }
}

/// Whether the engine can copy these cells as one window, and there are enough to gain from that.
fn is_rectangle(rows: Axis, columns: Axis, cells: u64) -> bool {
    (rows.1, columns.1) == (1, 1) && cells > 1
}

fn indexes((first, step): Axis) -> impl Iterator<Item = usize> {
    // A `zip` may take one index more than the window has, and that one may overflow.
    (0_i64..).map(move |nth| first.wrapping_add(nth.wrapping_mul(step)) as usize)
}
