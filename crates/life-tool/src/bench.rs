//! `life bench`: every engine on one board, side by side.

mod program;

use std::ffi::OsString;
use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use life_core::{Error, Rules};
use life_engines::EngineKind;
use life_testkit::bench::{Call, Lineup, Workload};
use serde_json::{Value, json};

use crate::exit::Outcome;
use crate::input::{Board, Fallback, Input, steps_from};
use crate::numbers::Size;
use crate::{choice, numbers, progress};

pub(crate) const EXAMPLES: &str = "\
Examples:
  life bench --soup 4096x4096
  life bench gosper-gun -g 1e6 --time-limit 10
  life bench --soup 256x256 --engine naive,bitpacked --json";

/// The board, if none is given.
const DEFAULT_SOUP: Size = (1024, 1024);

/// The most dead cells that are put on each side of a pattern, to stand for the plane.
const WIDEST_MARGIN: u64 = 8192;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// How many generations to time
    #[arg(short, long, value_name = "N", default_value = "1000", value_parser = numbers::positive)]
    generations: u64,

    /// Stop an engine after about this long, and check it as far as it got
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = numbers::seconds)]
    time_limit: Duration,

    /// Time only these engines [default: all]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', value_parser = choice::EngineName)]
    engine: Vec<EngineKind>,

    #[command(flatten)]
    threads: choice::Threads,

    /// Print one JSON object instead of the table
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: Input,

    /// A program to time too, which speaks the stream protocol of `life check`
    #[arg(last = true, help_heading = "Arguments")]
    command: Vec<OsString>,
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    args.threads.install()?;
    let (size, rules, workload) = workload(args)?;
    let name = format!("{} x {} {rules} {}", size.0, size.1, rules.boundary());
    let mut lineup = match args.engine.as_slice() {
        [] => Lineup::ours(),
        chosen => chosen.iter().copied().fold(Lineup::new(), Lineup::listed),
    };
    if !args.command.is_empty() {
        lineup = program::add(lineup, &args.command, args.time_limit)?;
    }

    let spinner = progress::spinner();
    spinner.set_message("timing the engines");
    let workloads = [workload.call(Call::Advance(args.generations))];
    let table = lineup.time_limit(args.time_limit).compare(&workloads);
    drop(spinner);

    let results = serde_json::from_str::<Value>(&table.to_json())?[0].take();
    let disagrees = results["agrees"] == false;
    if !disagrees {
        table.failure().map_or(Ok(()), |failure| bail!(failure))?;
        let ran = !results["winner"].is_null();
        ensure!(ran, "no engine ran this board:\n{table}");
    }
    let boundary = rules.boundary().to_string();
    let mut report =
        json!({"width": size.0, "height": size.1, "rule": rules.to_string(), "boundary": boundary});
    for field in ["generations", "agrees", "engines"] {
        report[field] = results[field].clone();
    }
    let generations = numbers::grouped(args.generations);
    let printed = if args.json {
        writeln!(io::stdout(), "{report}")
    } else {
        write!(io::stdout(), "{name}, {generations} generations\n\n{table}")
    };
    if disagrees {
        return Ok(Outcome::Disagreement);
    }
    printed?;
    Ok(Outcome::Done)
}

/// The board, which has to be within the limit on cells since any engine may be given it.
fn workload(args: &Args) -> Result<(Size, Rules, Workload)> {
    const NAME: &str = "the board";
    match args.input.board(Fallback::Soup(DEFAULT_SOUP))? {
        Board::Soup(soup, rules) => Ok((
            (soup.width(), soup.height()),
            rules,
            Workload::new(NAME, soup, rules),
        )),
        Board::Placed(pattern, mut placement) => {
            // Life spreads by at most one cell a generation, so this gives the plane's answer.
            if pattern.needs_plane(placement) {
                ensure!(
                    args.generations <= WIDEST_MARGIN,
                    "the file states no board, and one with room for over {WIDEST_MARGIN} \
                     generations is too large to time: give --size or --margin"
                );
                placement = placement.margin(args.generations as usize);
            }
            let (placed, rules) = (
                pattern.place(placement)?,
                pattern.rules().unwrap_or_default(),
            );
            let size = (placed.width(), placed.height());
            pattern.limits().check_board(size.0, size.1)?;
            steps_from(pattern.generation(), Some(args.generations))?;
            let workload = Workload::written(NAME, size, rules, move |life| {
                let written = pattern
                    .place(placement)
                    .and_then(|placed| placed.write_to(life));
                written.map_err(Error::backend)
            });
            Ok((size, rules, workload))
        }
    }
}
