//! `life run`: steps a board, and prints or saves the result.

mod edge;
mod film;
mod journey;
mod report;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::ValueHint;
use life_core::Generation;
use life_engines::AnyEngine;

use self::edge::EdgeWatch;
use self::journey::Journey;
use self::report::Report;
use crate::choice::Choice;
use crate::exit::{Outcome, note};
use crate::input::{Fallback, Input};
use crate::numbers;
use crate::output::{Kind, Output};
use crate::signals::Stop;

pub(crate) const EXAMPLES: &str = "\
Examples:
  life run glider -g 4
  life run gun.rle --size 1024x1024 -g 1e9 -o later.rle
  life run --soup 4096x4096 --seed 1 -g 1000 --json
  life run r-pentomino --size 64x64 --until-stable
  life run gosper-gun -g 150 -o gun.gif

Ctrl-C stops a run and writes the board reached so far. A second Ctrl-C quits at once.";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// How many steps to take, such as 1000 or 1e18 [default: 1, or no limit with --until-stable]
    #[arg(short, long, value_name = "N", value_parser = numbers::count)]
    generations: Option<u64>,

    /// Stop at the first generation whose board recurs, and report its period
    #[arg(long)]
    until_stable: bool,

    #[command(flatten)]
    choice: Choice,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    results: Results,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Output")]
struct Results {
    /// Write the board here, in the format that the name asks for [default: standard output]
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,

    /// The format, whatever the name [default: a picture if it fits the terminal, or else rle]
    #[arg(long, value_parser = Kind::parser())]
    format: Option<Kind>,

    /// Pixels to the side of a cell, in an image [default: to suit the board]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    scale: Option<u16>,

    #[command(flatten)]
    film: film::Args,

    /// Print one JSON object instead of the board
    #[arg(long)]
    json: bool,

    /// Leave out the summary on standard error
    #[arg(short, long)]
    quiet: bool,
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    let results = &args.results;
    args.choice.threads.install()?;
    let board = args.input.board(Fallback::Nothing)?;
    let steps = match (args.generations, args.until_stable) {
        (Some(steps), _) => steps,
        (None, true) => board.steps_left(),
        (None, false) => 1,
    };
    board.check_steps(steps)?;
    let path = results.output.as_deref();
    let output = Output::check(path, results.format, results.scale, board.size)?;
    ensure!(
        output.is_file() || !results.json || (path.is_none() && results.format.is_none()),
        "--json takes the place of the board on standard output: give -o FILE to keep both"
    );
    let output = Some(output).filter(|output| output.is_file() || !results.json);
    let canvas = output.as_ref().and_then(Output::animation);
    ensure!(
        canvas.is_some() || !results.film.are_given(),
        "--every and --fps are for animations: give -o FILE.gif"
    );

    let load = || board.load(args.choice.engine);
    let mut life = load()?;
    if args.until_stable {
        check_room_for_copies(&life)?;
    }
    let mut journey = Journey {
        stop: Stop::for_saving()?,
        edge: EdgeWatch::new(board.rules, !board.size_is_chosen && steps > 0),
        filming: canvas.map(|canvas| (canvas, &results.film)),
    };
    let arrival = match args.until_stable {
        true => journey.settle(&mut life, (args.generations, steps), load)?,
        false => journey.advance(&mut life, steps)?,
    };

    let population = life.population();
    life.status()?;
    let lost = match (&output, &arrival.gif) {
        (Some(output), Some(gif)) => output.write_bytes(gif).map(|()| None)?,
        (Some(output), None) => output.write(&life, &board)?,
        (None, _) => None,
    };
    let report = Report {
        board: &board,
        life: &life,
        population,
        arrival: &arrival,
        until_stable: args.until_stable,
    };
    if results.json {
        writeln!(io::stdout(), "{}", report.to_json())?;
    }
    if let Some(lost) = lost {
        note(format_args!("note: {lost}"));
    }
    if journey.edge.touched() {
        let (width, height) = board.size;
        note(format_args!(
            "note: life touched the edge of the {width} x {height} board: \
             give it room with --margin or --size"
        ));
    }
    if !results.quiet {
        note(report.summary());
    }
    Ok(match arrival.interrupted {
        true => Outcome::Interrupted,
        false => Outcome::Done,
    })
}

/// The search for a repeat keeps four clones, and a clone that does not fit would abort.
fn check_room_for_copies(life: &AnyEngine) -> Result<()> {
    let like = |_| AnyEngine::empty(life.at_work(), life.width(), life.height(), life.rules());
    let copies: Result<Vec<AnyEngine>, _> = (0..4).map(like).collect();
    copies.context("--until-stable needs memory for four more copies of the board")?;
    Ok(())
}
