//! The `life` command: run, watch and benchmark Game of Life patterns.

mod bench;
mod census;
mod check;
mod choice;
mod engines;
mod exit;
mod identify;
mod input;
mod numbers;
mod output;
mod patterns;
mod progress;
mod run;
mod search;
mod signals;
mod soups;
mod vectors;
mod watch;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::exit::Outcome;

const EXAMPLES: &str = "\
Examples:
  life watch gosper-gun
  life run pulsar -g 2
  life identify r-pentomino
  life run --soup 1024x1024 --until-stable -o ash.png
  life bench --soup 4096x4096";

/// Conway's Game of Life on a bounded board
#[derive(Debug, Parser)]
#[command(name = "life", version, after_help = EXAMPLES)]
enum Command {
    /// Step a board, and print or save the result
    #[command(after_help = run::EXAMPLES, allow_negative_numbers = true)]
    Run(run::Args),
    /// Play a board in the terminal
    #[command(after_help = watch::EXAMPLES, allow_negative_numbers = true)]
    Watch(watch::Args),
    /// Say what a pattern is, or how long it lives and what it leaves
    #[command(after_help = identify::EXAMPLES, allow_negative_numbers = true)]
    Identify(identify::Args),
    /// Count the objects that many soups leave
    #[command(after_help = census::EXAMPLES, allow_negative_numbers = true)]
    Census(census::Args),
    /// Settle many soups, and list how long each lived
    #[command(after_help = search::EXAMPLES, allow_negative_numbers = true)]
    Search(search::Args),
    /// Time every engine on a board, and check that they agree
    #[command(after_help = bench::EXAMPLES, allow_negative_numbers = true)]
    Bench(bench::Args),
    /// Test a Life program written in any language
    #[command(after_help = check::EXAMPLES)]
    Check(check::Args),
    /// Print the cases of `life check` with their answers, as lines of JSON
    #[command(after_help = vectors::EXAMPLES)]
    Vectors(vectors::Args),
    /// List the engines that this build has
    Engines(engines::Args),
    /// List the patterns that can be run by name
    Patterns,
    /// Print a script that completes `life` commands in a shell
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    signals::survive_file_size_limit();
    exit::status(match exit::parse_or_exit() {
        Command::Run(args) => run::run(&args).map_err(input::with_advice),
        Command::Watch(args) => watch::run(&args).map_err(input::with_advice),
        Command::Identify(args) => identify::run(&args).map_err(input::with_advice),
        Command::Census(args) => census::run(&args),
        Command::Search(args) => search::run(&args),
        Command::Bench(args) => bench::run(&args).map_err(input::with_advice),
        Command::Check(args) => check::run(&args),
        Command::Vectors(args) => vectors::run(&args),
        Command::Patterns => patterns::list(),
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
