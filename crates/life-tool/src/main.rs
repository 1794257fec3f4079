//! The `life` command: run, watch and benchmark Game of Life patterns.

mod engines;
mod exit;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::exit::Outcome;

/// Conway's Game of Life on a bounded board
#[derive(Debug, Parser)]
#[command(name = "life", version)]
enum Command {
    /// List the engines that this build has
    Engines(engines::Args),
    /// Print a script that completes `life` commands in a shell
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    exit::status(match Command::parse() {
        Command::Engines(args) => engines::run(&args),
        Command::Completions { shell } => print_completions(shell),
    })
}

fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<Outcome> {
    // The generator panics if a write fails, as one to a closed pipe does.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "life", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Outcome::Done)
}
