//! Requests to stop, from Ctrl-C or from another process.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

#[cfg(unix)]
use signal_hook::consts::{SIGHUP, SIGXCPU, SIGXFSZ};
use signal_hook::consts::{SIGINT, SIGTERM, TERM_SIGNALS};
use signal_hook::flag;

use crate::exit::Outcome;

/// Set once the process has been asked to end. Clones share it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stop(Arc<AtomicBool>);

/// How long after one request another still counts as the same: `timeout` sends two at once.
const ECHO: Duration = Duration::from_millis(100);

/// How long a save may go on after a request to stop.
pub(crate) const GRACE: Duration = Duration::from_millis(500);

impl Stop {
    /// From now on catches Ctrl-C, `SIGTERM`, a hang-up and a limit on CPU time, so that the work
    /// so far can be saved. A second Ctrl-C ends the process. A second `SIGTERM` does not, since
    /// `timeout` always sends two.
    pub(crate) fn catch_for_saving(&self) -> io::Result<()> {
        // Handlers run in this order, so the first sees the flag set only by an earlier signal.
        flag::register_conditional_default(SIGINT, Arc::clone(&self.0))?;
        #[cfg(unix)]
        self.catch(if ignores_hang_ups() {
            &[SIGXCPU]
        } else {
            &[SIGXCPU, SIGHUP]
        })?;
        self.catch(&[SIGTERM, SIGINT])
    }

    /// A new flag that catches every request from now on, for a command that must tidy up before it ends.
    pub(crate) fn for_tidying() -> io::Result<Self> {
        let stop = Self::default();
        #[cfg(unix)]
        if !ignores_hang_ups() {
            stop.catch(&[SIGHUP])?;
        }
        stop.catch(TERM_SIGNALS).map(|()| stop)
    }

    /// A new flag for requests from now on, to stop the saving of the work that this one stopped.
    ///
    /// A write to a pipe or a terminal can wait for ever, and never look at a flag. So if the save
    /// `may_block`, a request ends the process.
    pub(crate) fn for_the_save(&self, may_block: bool) -> io::Result<Self> {
        if self.requested() {
            std::thread::sleep(ECHO);
        }
        for signal in [SIGINT, SIGTERM].into_iter().filter(|_| may_block) {
            let always = Arc::new(AtomicBool::new(true));
            flag::register_conditional_shutdown(signal, Outcome::Interrupted as i32, always)?;
        }
        let stop = Self::default();
        stop.catch(&[SIGINT, SIGTERM]).map(|()| stop)
    }

    /// Whether a save should go on. It has a moment after a request, so that one that is short or
    /// nearly done is not thrown away.
    pub(crate) fn go_on_saving(&self) -> impl FnMut(u64) -> bool {
        let mut asked = None;
        move |_| !self.requested() || asked.get_or_insert_with(Instant::now).elapsed() < GRACE
    }

    fn catch(&self, signals: &[i32]) -> io::Result<()> {
        let catch = |&signal| flag::register(signal, Arc::clone(&self.0)).map(drop);
        signals.iter().try_for_each(catch)
    }

    pub(crate) fn requested(&self) -> bool {
        self.0.load(Ordering::Acquire)
    }
}

/// Makes a write past `ulimit -f` fail with an error. By default it kills the process.
pub(crate) fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = Stop::default().catch(&[SIGXFSZ]);
}

/// Whether the process was started to outlive its terminal, as `nohup` does it.
#[cfg(target_os = "linux")]
fn ignores_hang_ups() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = ignored.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    ignored.is_some_and(|mask| mask >> (SIGHUP - 1) & 1 == 1)
}

/// Reading a signal's disposition needs `unsafe` code. A child process inherits it, so this starts
/// one that sends itself a hang-up, and sees whether it survives.
#[cfg(all(unix, not(target_os = "linux")))]
fn ignores_hang_ups() -> bool {
    let mut shell = std::process::Command::new("/bin/sh");
    let survived = shell.args(["-c", "kill -HUP $$"]).status();
    survived.is_ok_and(|status| status.success())
}
