//! `life check`: the conformance suite, for a program written in any language.

mod batch;
pub(crate) mod cases;
mod process;
pub(crate) mod protocol;
mod reports;
pub(crate) mod stream;

use std::cell::RefCell;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{anyhow, bail, ensure};
use life_core::{Error, ErrorKind, Grid};
use life_formats::Destination;
use life_testkit::{Check, Failure, FailureKind, Report, Subject, Suite, Tally};

use self::process::{Fault, Process};
use self::stream::{Reply, Request, Stream};
use crate::exit::{self, Outcome};
use crate::signals::Stop;
use crate::{numbers, progress};

pub(crate) const EXAMPLES: &str = "\
The program reads a board on standard input, as rows of `.` and `#`, and prints the next
generation.

With --stream it answers requests until its input ends. A request is the line
`WIDTH HEIGHT GENERATIONS RULE BOUNDARY`, then HEIGHT rows. The reply, flushed, is the rows after
that many generations, or one line that starts with `unsupported`.

Examples:
  life check -- python3 my_life.py
  life check --stream -- ./my_life
  life check --stream --boundary wrap --soak 60 --junit life.xml -- java MyLife";

/// The most boards in one run, with `--batch`.
const BATCH: usize = 8192;

/// More work than this, in cells times generations, gets more time in proportion.
const WORK_PER_TIMEOUT: u64 = 250_000;

/// How often progress is noted where there is no terminal to show it.
const NOTE_EVERY: Duration = Duration::from_secs(10);

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Send many boards to each run, a blank line between them, and so try far more
    #[arg(long, conflicts_with = "stream")]
    batch: bool,
    /// Start the program once, and ask it for long runs, other rules and the torus too
    #[arg(long)]
    stream: bool,
    /// Then go on for this long with fresh seeds and large boards
    #[arg(long, value_name = "SECONDS", value_parser = numbers::seconds)]
    soak: Option<Duration>,
    /// The time limit for one answer. Over 250,000 cells x generations it grows in proportion
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = numbers::seconds)]
    timeout: Duration,
    /// Go on to the other checks after one has failed
    #[arg(long)]
    keep_going: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Also write the report to this file, as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// The program and its arguments
    #[arg(required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    cases: cases::Args,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Outcome> {
    ensure!(!args.timeout.is_zero(), "--timeout must be more than 0");
    let mut suite = args.cases.suite(!args.stream && !args.batch, args.stream)?;
    if args.keep_going {
        suite = suite.keep_going();
    }
    if let Some(time) = args.soak {
        suite = suite.soak(time);
    }
    // A path that cannot be written should not be found out after a long run.
    let junit = args.junit.as_ref().map(Destination::check).transpose()?;

    // The program has a process group of its own, which Ctrl-C does not reach.
    let stop = Stop::for_tidying()?;
    let name = command_line(&args.command);
    let report = check(args, &suite, &name, &stop)?;
    if stop.requested() {
        return Ok(Outcome::Interrupted);
    }

    let printed = if args.json {
        writeln!(io::stdout(), "{}", reports::json(&report, &name, args))
    } else {
        writeln!(io::stdout(), "{report}")
    };
    if let Some(file) = junit {
        let xml = reports::junit(&report, &name)?;
        // As plain text, the error cannot be taken for a closed pipe, which counts as a success.
        file.write(|out| out.write_all(xml.as_bytes()))
            .map_err(|error| anyhow!("{error}"))?;
    }
    // A closed pipe must not turn any of these into a success.
    let mut failures = report.tallies().iter().filter_map(Tally::failure);
    // Scripts rely on status 1 for every failure under the two one-step protocols.
    if failures.any(|failure| failure.kind() == FailureKind::WrongAnswer || !args.stream) {
        return Ok(Outcome::Disagreement);
    }
    match report.failure().map(Failure::kind) {
        Some(FailureKind::Declined) => bail!("the program declined a case that it has to run"),
        Some(FailureKind::TimedOut) => bail!("the program timed out"),
        Some(_) => bail!("the program crashed or broke the protocol"),
        None if !report.is_ok() => bail!("no case was tried: every one was skipped or declined"),
        None => printed?,
    }
    Ok(Outcome::Done)
}

/// Runs the suite. An error means that the program could not be started, not that it is wrong.
fn check(args: &Args, suite: &Suite, name: &str, stop: &Stop) -> anyhow::Result<Report> {
    let our_failure = RefCell::new(None);
    let abandon = |error| {
        our_failure.replace(Some(error));
        Error::backend("the check was abandoned")
    };
    let subject = if args.stream {
        Subject::stream(|| {
            let mut stream = Stream::start(&args.command).map_err(abandon)?;
            Ok(move |board: &Grid, rules, generations| {
                let plane = args.cases.is_plane();
                let request = Request {
                    board,
                    generations,
                    rules,
                    plane,
                };
                let limit = time_limit(args, work(board, generations));
                match stream.ask(request, limit, stop).map_err(as_error)? {
                    Reply::Board(after) => Ok(after),
                    Reply::Unsupported(line) => Err(Error::unsupported(line)),
                }
            })
        })
    } else {
        Subject::program(if args.batch { BATCH } else { 1 }, |boards| {
            let process = Process::start(&args.command).map_err(abandon)?;
            let limit = time_limit(args, boards.iter().map(|board| work(board, 1)).sum());
            batch::ask(process, boards, limit, stop).map_err(as_error)
        })
    };
    let report = suite.run_with_progress(&subject.named(name), show_progress());
    our_failure.take().map_or(Ok(report), Err)
}

fn work(board: &Grid, generations: u64) -> u64 {
    // Only an engine such as HashLife is sent a longer jump, and its time does not grow in step.
    let steps = if generations > 1 << 17 {
        1
    } else {
        generations.max(1)
    };
    (board.width() * board.height()) as u64 * steps
}

fn time_limit(args: &Args, work: u64) -> Duration {
    let shares = u32::try_from(work.div_ceil(WORK_PER_TIMEOUT)).unwrap_or(u32::MAX);
    args.timeout.saturating_mul(shares)
}

fn as_error(fault: Fault) -> Error {
    match fault {
        Fault::Misbehaved(_) => Error::new(ErrorKind::InvalidBoard, fault),
        // The kit shrinks neither of these: each attempt would wait for the whole limit, or be interrupted.
        Fault::TimedOut(text) => Error::new(ErrorKind::TimedOut, text),
        Fault::Interrupted => Error::backend(fault),
    }
}

/// A spinner on a terminal, and elsewhere a line now and then.
fn show_progress() -> impl FnMut(Check, usize) {
    let (spinner, mut noted) = (progress::spinner(), Instant::now());
    move |check, passed| {
        let line = || {
            format!(
                "checking {check}: {} cases passed",
                numbers::grouped(passed as u64)
            )
        };
        if !spinner.is_hidden() {
            spinner.set_message(line());
        } else if noted.elapsed() >= NOTE_EVERY {
            exit::note(line());
            noted = Instant::now();
        }
    }
}

/// The command as it would be typed into a shell.
pub(crate) fn command_line(command: &[OsString]) -> String {
    let quoted = |word: &OsString| {
        let word = word.to_string_lossy();
        let plain = |c: char| c.is_alphanumeric() || "-_./:,+@%=".contains(c);
        if !word.is_empty() && word.chars().all(plain) {
            word.into_owned()
        } else {
            format!("'{}'", word.replace('\'', r"'\''"))
        }
    };
    command.iter().map(quoted).collect::<Vec<_>>().join(" ")
}
