//! How a command ends, and the exit status that says so.

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::OnceLock;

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

/// Parses the command line, or ends the process with clap's message.
pub(crate) fn parse_or_exit<T: clap::Parser>() -> T {
    T::try_parse().unwrap_or_else(|error| {
        // clap quotes a wrong argument as it came, and that may be a file name from a wildcard.
        let is_plain = |text: &str| printable(text) == text;
        if error.use_stderr() && !std::env::args_os().all(|arg| is_plain(&arg.to_string_lossy())) {
            note(error.to_string().trim_end());
            std::process::exit(FAILURE.into());
        }
        error.exit()
    })
}

/// The status of the first failure, which nothing later changes.
static FAILED: OnceLock<u8> = OnceLock::new();

/// Reports a failure on standard error. The command may go on to save what it has, and its exit status
/// will still tell of the failure.
pub(crate) fn fail(error: &anyhow::Error) {
    // Whoever was reading, such as `head`, has all that they wanted.
    if is_closed_pipe(error) {
        return;
    }
    note(format_args!("error: {error:#}"));
    FAILED.get_or_init(
        || match error.downcast_ref().map(life_formats::Error::kind) {
            Some(life_formats::ErrorKind::Stopped) => Outcome::Interrupted as u8,
            _ => FAILURE,
        },
    );
}

/// Reports the failure, if this is one, and gives the exit status.
pub(crate) fn status(result: anyhow::Result<Outcome>) -> ExitCode {
    let outcome = result.inspect_err(fail).unwrap_or(Outcome::Done);
    ExitCode::from(FAILED.get().copied().unwrap_or(outcome as u8))
}

/// Writes a [`printable`] message to standard error. Unlike `eprintln!`, it does not panic if that
/// is closed.
pub(crate) fn note(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
}

/// `text` with its control characters spelt out, so that a file name or a comment cannot send
/// commands to a terminal. Line breaks and tabs stay.
pub(crate) fn printable(text: &str) -> String {
    let spell = |c: char| {
        if c.is_control() && c != '\n' && c != '\t' {
            c.escape_default().to_string()
        } else {
            c.to_string()
        }
    };
    text.chars().map(spell).collect()
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let from_file = error.downcast_ref().and_then(life_formats::Error::io_error);
    let causes = error.chain().filter_map(|cause| cause.downcast_ref());
    causes
        .chain(from_file)
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
