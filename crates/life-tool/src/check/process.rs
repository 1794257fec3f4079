//! A running program that may hang, crash or flood its output, and must not outlive us.
//!
//! Each of its three pipes has a thread, so that waiting for it can always be cut short.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use anyhow::Context;
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::protocol::excerpt;
use crate::signals::Stop;

/// How often to look at a program that prints nothing.
const POLL: Duration = Duration::from_millis(1);

/// How long a program gets to exit once its input has ended, and its pipes to close after that.
const GRACE: Duration = Duration::from_secs(1);

/// How many bytes are kept from the start of standard error, and how many from its end.
const ERRORS_KEPT: usize = 4096;

/// Why a program gave no answer.
#[derive(Debug)]
pub(crate) enum Fault {
    /// It took too long. The text says more.
    TimedOut(String),
    /// It crashed, or printed something that the protocol does not allow.
    Misbehaved(String),
    /// We were asked to stop, as by Ctrl-C.
    Interrupted,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TimedOut(text) => write!(f, "timed out: {text}"),
            Self::Misbehaved(text) => f.write_str(text),
            Self::Interrupted => f.write_str("interrupted"),
        }
    }
}

impl std::error::Error for Fault {}

/// The result of waiting for a program.
pub(super) enum Event {
    Printed(Vec<u8>),
    /// It has gone, and all that it printed has been read.
    Exited(ExitStatus),
    TimedOut,
    Interrupted,
}

/// A program and whatever it starts. Dropping this ends them all.
pub(super) struct Process {
    tree: Box<dyn ChildWrapper>,
    input: Option<Sender<Vec<u8>>>,
    output: Receiver<Vec<u8>>,
    errors: Receiver<Vec<u8>>,
    status: Option<ExitStatus>,
    ended: bool,
}

impl Process {
    /// Starts `command`, which is a program and its arguments.
    pub(super) fn start(command: &[OsString]) -> anyhow::Result<Self> {
        Self::spawn(command).with_context(|| format!("cannot run {}", command[0].display()))
    }

    fn spawn(command: &[OsString]) -> io::Result<Self> {
        let mut wrapped = CommandWrap::with_new(&command[0], |process| {
            process.args(&command[1..]).stdin(Stdio::piped());
            process.stdout(Stdio::piped()).stderr(Stdio::piped());
        });
        #[cfg(unix)]
        wrapped.wrap(process_wrap::std::ProcessGroup::leader());
        // `KillOnDrop` makes the system end the job even if we are killed. It comes first, so that the
        // job is the outer layer, which `status_of_program` looks beneath.
        #[cfg(windows)]
        wrapped
            .wrap(process_wrap::std::KillOnDrop)
            .wrap(process_wrap::std::JobObject);

        let (input, to_write) = mpsc::channel::<Vec<u8>>();
        // The bound makes a program that floods its output wait for us.
        let (printed, output) = mpsc::sync_channel(16);
        let (complained, errors) = mpsc::channel();
        let mut process = Self {
            tree: wrapped.spawn()?,
            input: Some(input),
            output,
            errors,
            status: None,
            ended: false,
        };
        let mut stdin = process.tree.stdin().take().expect("it is piped");
        let stdout = process.tree.stdout().take().expect("it is piped");
        let stderr = process.tree.stderr().take().expect("it is piped");
        // A program that stops reading is judged by what it prints.
        let write = move || to_write.iter().try_for_each(|text| stdin.write_all(&text));
        thread::Builder::new().spawn(write)?;
        thread::Builder::new().spawn(move || chunks(stdout).try_for_each(|c| printed.send(c)))?;
        thread::Builder::new().spawn(move || complained.send(both_ends(stderr)))?;
        Ok(process)
    }

    pub(super) fn send(&self, text: Vec<u8>) {
        if let Some(input) = &self.input {
            let _ = input.send(text);
        }
    }

    pub(super) fn close_input(&mut self) {
        self.input = None;
    }

    /// Waits for output, or for the program to exit, until `limit` has passed since `start`.
    pub(super) fn wait(&mut self, start: Instant, mut limit: Duration, stop: &Stop) -> Event {
        loop {
            if stop.requested() {
                return Event::Interrupted;
            }
            match (self.output.recv_timeout(POLL), self.status) {
                (Ok(bytes), _) => return Event::Printed(bytes),
                (Err(RecvTimeoutError::Disconnected), Some(status)) => {
                    return Event::Exited(status);
                }
                (Err(RecvTimeoutError::Disconnected), None) => thread::sleep(POLL / 4),
                (Err(RecvTimeoutError::Timeout), _) => {}
            }
            if let (None, Ok(Some(status))) = (self.status, self.status_of_program()) {
                self.status = Some(status);
                // Whatever it left running may hold the pipes open.
                self.end();
                limit = limit.max(start.elapsed() + GRACE);
            }
            // This comes last, so that it is no fault of the program if we were the one held up.
            if start.elapsed() > limit {
                return Event::TimedOut;
            }
        }
    }

    /// How the program itself exited, whatever it has left running.
    fn status_of_program(&mut self) -> io::Result<Option<ExitStatus>> {
        if cfg!(windows) {
            // A job has no status until every process in it has gone.
            self.tree.inner_mut().try_wait()
        } else {
            self.tree.try_wait()
        }
    }

    /// Closes its input and lets it exit by itself, as it must to write a profile or a log.
    pub(super) fn finish(&mut self) {
        self.close_input();
        let start = Instant::now();
        while !self.ended
            && let Event::Printed(_) = self.wait(start, GRACE, &Stop::default())
        {}
    }

    /// Ends the program, and adds what it wrote on standard error to `fault`.
    pub(super) fn explain(&mut self, mut fault: Fault) -> Fault {
        self.end();
        let errors = self.errors.recv_timeout(GRACE).unwrap_or_default();
        let errors = excerpt(String::from_utf8_lossy(&errors).trim());
        if let Fault::TimedOut(text) | Fault::Misbehaved(text) = &mut fault
            && !errors.is_empty()
        {
            *text += &format!("\nIts standard error:\n{errors}");
        }
        fault
    }

    fn end(&mut self) {
        if !std::mem::replace(&mut self.ended, true) {
            // This fails only if there is nothing left to end.
            let _ = self.tree.kill();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

/// The bytes of a pipe as they arrive. An error in reading counts as the end.
fn chunks(mut pipe: impl Read) -> impl Iterator<Item = Vec<u8>> {
    let mut buffer = vec![0; 1 << 16];
    std::iter::from_fn(move || {
        let count = pipe.read(&mut buffer).ok().filter(|&count| count > 0)?;
        Some(buffer[..count].to_vec())
    })
}

/// The start and the end of what comes down a pipe: Java names an exception first, and Python last.
fn both_ends(pipe: impl Read) -> Vec<u8> {
    chunks(pipe).fold(Vec::new(), |mut kept, chunk| {
        kept.extend(chunk);
        if kept.len() > 2 * ERRORS_KEPT {
            kept.splice(ERRORS_KEPT..kept.len() - ERRORS_KEPT, *b"\n...\n");
        }
        kept
    })
}
