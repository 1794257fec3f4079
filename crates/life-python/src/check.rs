//! The conformance suite, run on a Python function.

use std::cell::RefCell;

use life_engines::{Boundary, Error, ErrorKind, Grid};
use life_testkit::{Caller, Subject, Suite};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::Shape;
use crate::bytes::shape_and_cells;
use crate::error::{Result, value_error};

/// The kit looks for state that is left over from earlier boards only within a batch.
const BATCH: usize = 64;

/// The shape of a board, and a byte for each of its cells.
type Cells = (Shape, Vec<u8>);

/// The keyword arguments of `life_engines.testing.check`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Settings {
    rule: String,
    boundary: String,
    min_shape: Shape,
    max_shape: Option<Shape>,
    shape_multiple: Shape,
    square_only: bool,
    powers_of_two: bool,
    effort: String,
    seed: u64,
}

impl Settings {
    fn suite(&self) -> Result<Suite> {
        let (min, multiple) = (self.min_shape, self.shape_multiple);
        let max = self.max_shape.unwrap_or((usize::MAX, usize::MAX));
        let suite = Suite::new()
            .seed(self.seed)
            .rule(self.rule.parse()?)
            .min_size(min.1, min.0)
            .max_size(max.1, max.0)
            .size_multiple(multiple.1, multiple.0);
        let suite = match self.boundary.as_str() {
            "plane" => suite.plane(),
            name => suite.boundary(name.parse::<Boundary>()?),
        };
        let mut suite = match self.effort.as_str() {
            "quick" => suite.quick(),
            "normal" => suite,
            "thorough" => suite.thorough(),
            other => {
                return Err(value_error(format!(
                    "unknown effort {other:?}: expected quick, normal or thorough"
                )));
            }
        };
        if self.square_only {
            suite = suite.square_only();
        }
        if self.powers_of_two {
            suite = suite.powers_of_two();
        }
        Ok(suite.checked_for(Caller::Python)?)
    }
}

/// What the function made of a board.
#[derive(FromPyObject)]
enum Answer {
    Cells(PyBackedBytes),
    Complaint(String),
}

/// The smallest board that shows a fault, and whether it shows it with no other case run first.
type Smallest = (Cells, bool);

/// Runs the suite on `answer`, which takes a shape and cells, and returns the next cells or a
/// complaint. If it raises an exception, the run ends with that.
///
/// Returns whether it passed, the report, and the smallest board that it got wrong. With that board
/// comes whether it shows the fault by itself.
#[pyfunction]
pub(crate) fn check(
    answer: &Bound<'_, PyAny>,
    name: &str,
    settings: Settings,
) -> Result<(bool, String, Option<Smallest>)> {
    let suite = settings.suite()?;
    let raised = RefCell::new(None);
    let step = |board: &Grid| {
        if raised.borrow().is_none() {
            match answer
                .call1(shape_and_cells(board))
                .and_then(|reply| reply.extract())
            {
                Ok(Answer::Cells(next)) => {
                    return Grid::from_bytes(board.width(), board.height(), &next);
                }
                Ok(Answer::Complaint(text)) => {
                    return Err(Error::new(ErrorKind::InvalidBoard, text));
                }
                Err(error) => raised.replace(Some(error)),
            };
        }
        // The kit does not shrink this kind of error.
        Err(Error::backend("the check was abandoned"))
    };
    let subject = Subject::program(BATCH, |boards| boards.iter().map(step).collect());
    let report = suite.run(&subject.named(name));
    if let Some(error) = raised.take() {
        return Err(error.into());
    }
    let smallest = report
        .failure()
        .map(|failure| (shape_and_cells(failure.board()), failure.stands_alone()));
    Ok((report.is_ok(), report.to_string(), smallest))
}
