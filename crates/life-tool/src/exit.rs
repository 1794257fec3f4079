//! How a command ends, and the exit status that says so.

use std::io::{self, Write};
use std::process::ExitCode;

/// How a command that did not fail ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// Status 0.
    Done = 0,
    /// Status 1: two programs or engines gave different boards.
    Disagreement = 1,
    /// Status 130, as a shell gives for Ctrl-C: the work was cut short, though tidily.
    Interrupted = 130,
}

/// The status for bad input, bad usage and every other failure. clap uses it too.
const FAILURE: u8 = 2;

/// Reports a failure on standard error, and gives the exit status.
pub(crate) fn status(result: anyhow::Result<Outcome>) -> ExitCode {
    match result {
        Ok(outcome) => ExitCode::from(outcome as u8),
        // Whoever was reading, such as `head`, has all that they wanted.
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            note(format_args!("error: {error:#}"));
            ExitCode::from(FAILURE)
        }
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub(crate) fn note(line: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let from_file = error.downcast_ref().and_then(life_formats::Error::io_error);
    let causes = error.chain().filter_map(|cause| cause.downcast_ref());
    causes
        .chain(from_file)
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
