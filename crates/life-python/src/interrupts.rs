//! Long calls that let other Python threads run, and that answer Ctrl-C.
//!
//! Python's C handler for a signal only sets a flag. The handler that raises `KeyboardInterrupt`
//! runs when someone who holds the GIL asks for it, so long work has to come back and ask.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use life_engines::Monitor;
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

    /// A monitor that stops its run when [`poll`](Self::poll) breaks.
    pub(crate) fn monitor(&mut self) -> Monitor<'_> {
        let start = self.asked;
        Monitor::new(move || start.elapsed(), |_| self.poll())
    }

    /// A writer to `out` that fails when [`poll`](Self::poll) breaks.
    pub(crate) fn writer(&mut self, out: impl Write) -> impl Write {
        Stoppable(out, self)
    }
}

struct Stoppable<'a, W>(W, &'a mut Interrupts);

impl<W: Write> Write for Stoppable<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.1.poll() {
            ControlFlow::Continue(()) => self.0.write(bytes),
            ControlFlow::Break(()) => Err(io::Error::other("interrupted")),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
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
    let result = match cells < FEW_CELLS {
        true => work(&mut interrupts),
        false => py.detach(|| work(&mut interrupts)),
    };
    interrupts.raised.map_or(result, |error| Err(error.into()))
}
