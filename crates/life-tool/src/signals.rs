//! Requests to stop, from Ctrl-C or from another process.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM, TERM_SIGNALS};
use signal_hook::flag;

/// Set once the process has been asked to end.
#[derive(Debug, Default)]
pub(crate) struct Stop(Arc<AtomicBool>);

impl Stop {
    /// Catches Ctrl-C, `SIGTERM` and the closing of its terminal, so that the work so far can be
    /// saved. A second Ctrl-C ends the process. A second `SIGTERM` does not, since `timeout`
    /// always sends two.
    pub(crate) fn for_saving() -> io::Result<Self> {
        let stop = Self::default();
        // Handlers run in this order, so the first sees the flag set only by an earlier signal.
        flag::register_conditional_default(SIGINT, Arc::clone(&stop.0))?;
        // A run under `nohup` has no terminal, and has to outlive a hang-up.
        #[cfg(unix)]
        let stop = match io::IsTerminal::is_terminal(&io::stderr()) {
            true => stop.catching(&[signal_hook::consts::SIGHUP])?,
            false => stop,
        };
        stop.catching(&[SIGINT, SIGTERM])
    }

    /// Catches every request, for a command that must put the terminal back before it ends.
    pub(crate) fn for_tidying() -> io::Result<Self> {
        let stop = Self::default().catching(TERM_SIGNALS)?;
        #[cfg(unix)]
        let stop = stop.catching(&[signal_hook::consts::SIGHUP])?;
        Ok(stop)
    }

    fn catching(self, signals: &[i32]) -> io::Result<Self> {
        for &signal in signals {
            flag::register(signal, Arc::clone(&self.0))?;
        }
        Ok(self)
    }

    pub(crate) fn requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
