//! Long calls that let other Python threads run, and that answer Ctrl-C.
//!
//! Python's C handler for a signal only sets a flag. The handler that raises `KeyboardInterrupt`
//! runs when someone who holds the GIL asks for it, so long work has to come back and ask.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use pyo3::prelude::*;

use crate::error::Result;

/// Taking the GIL from a busy thread takes 5 ms, so asking more often than this slows the work.
const ASK_EVERY: Duration = Duration::from_millis(50);

/// Work on fewer cells than this keeps the GIL, since it ends sooner than a handover would.
const FEW_CELLS: u64 = 1 << 16;

/// Asks Python whether a signal handler wants the work to stop.
#[derive(Debug)]
pub(crate) struct Interrupts {
    asked: Instant,
    raised: Option<PyErr>,
}

impl Interrupts {
    /// Breaks once a handler has raised an exception. It is cheap enough to call often.
    pub(crate) fn poll(&mut self) -> ControlFlow<()> {
        if self.raised.is_none() && self.asked.elapsed() >= ASK_EVERY {
            self.raised = Python::try_attach(|py| py.check_signals().err()).flatten();
            self.asked = Instant::now();
        }
        match self.raised {
            Some(_) => ControlFlow::Break(()),
            None => ControlFlow::Continue(()),
        }
    }

    /// As [`poll`](Self::poll), for use with `?`.
    pub(crate) fn check(&mut self) -> Result<()> {
        let _ = self.poll();
        self.raised.take().map_or(Ok(()), |error| Err(error.into()))
    }

    /// As [`poll`](Self::poll), in the form that the library's long calls take.
    pub(crate) fn go_on(&mut self) -> impl FnMut(u64) -> bool {
        |_| self.poll().is_continue()
    }
}

/// Runs `work`, which updates or copies about this many `cells`, without the GIL unless they are
/// few. If a signal handler raises an exception meanwhile, that is the result.
pub(crate) fn interruptible<T: Send>(
    py: Python<'_>,
    cells: u64,
    work: impl FnOnce(&mut Interrupts) -> Result<T> + Send,
) -> Result<T> {
    let mut interrupts = Interrupts {
        asked: Instant::now(),
        raised: None,
    };
    let result = if cells < FEW_CELLS {
        work(&mut interrupts)
    } else {
        py.detach(|| work(&mut interrupts))
    };
    interrupts.raised.map_or(result, |error| Err(error.into()))
}
