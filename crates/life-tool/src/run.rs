//! `life run`: steps a board, and prints or saves the result.

mod report;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::ValueHint;
use life_app::{Gif, ImageOptions, Run, Unsettled};

use self::report::Report;
use crate::choice::Choice;
use crate::exit::{Outcome, note};
use crate::input::{Fallback, Input, Plane, steps_from};
use crate::numbers;
use crate::output::{Kind, Output};
use crate::progress::Progress;
use crate::signals::Stop;

pub(crate) const EXAMPLES: &str = "\
Examples:
  life run glider -g 4
  life run gun.rle -g 1e9 -o later.mc
  life run --soup 4096x4096 --seed 1 -g 1000 --json
  life run r-pentomino --size 64x64 --until-stable
  life run acorn --unbounded -g 5206
  life run gosper-gun -g 150 -o gun.gif

Ctrl-C stops a run and writes the board reached so far. A second Ctrl-C quits at once.";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// How many steps to take, such as 1000 or 1e18 [default: 1]; with --until-stable, the most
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
    plane: Plane,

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

    /// Generations from one frame of a GIF to the next [default: enough for about 300 frames]
    #[arg(long, value_name = "N", value_parser = numbers::positive)]
    every: Option<u64>,

    /// Frames a second in a GIF [default: 20]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=50))]
    fps: Option<u16>,

    /// Print one JSON object instead of the board
    #[arg(long)]
    json: bool,

    /// Leave out the summary on standard error
    #[arg(short, long)]
    quiet: bool,
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    let (results, engine) = (&args.results, args.choice.engine);
    let limit = args.generations.or((!args.until_stable).then_some(1));
    args.choice.prepare()?;
    let (mut run, board_is_guess) =
        (args.input).open(&args.plane, Fallback::Nothing, engine, limit)?;
    // The search for a repeat keeps four more copies.
    (args.choice).cap_memory(&mut run, if args.until_stable { 5 } else { 1 });
    let first = run.life().generation();
    let steps = steps_from(first, limit)?;
    let output = results.output(&run)?;
    let is_gif = output.as_ref().is_some_and(Output::is_animation);
    ensure!(
        is_gif || (results.every, results.fps) == (None, None),
        "--every and --fps are for animations: give -o FILE.gif"
    );
    if is_gif && !args.until_stable {
        let checked = run.check_gif(steps, results.image());
        checked.map_err(|error| anyhow::anyhow!("{error} (see --every and --scale)"))?;
    }
    if results.json || board_is_guess {
        run.watch_edge();
    }

    let stop = Stop::default();
    stop.catch_for_saving()?;
    let (settled, gif) = match step(args, &mut run, steps, is_gif, &stop) {
        Ok(found) => found,
        Err(error) => {
            let is_short_of_memory =
                args.until_stable && error.kind() == life_core::ErrorKind::TooLarge;
            let error = anyhow::Error::new(run.rescue(error.into()));
            ensure!(
                !is_short_of_memory,
                "out of memory: --until-stable keeps four more copies of the board: {error}"
            );
            return Err(error);
        }
    };
    let taken = run.life().generation() - first;
    let is_interrupted = stop.requested() && (args.until_stable || is_gif || taken < steps);

    let written = output.map(|output| output.finish(&run, gif.as_ref(), &stop));
    let lost = written.transpose()?.flatten();

    let report = Report {
        run: &run,
        until_stable: args.until_stable,
        period: settled.and_then(Result::ok),
        is_interrupted,
    };
    if results.json {
        writeln!(io::stdout(), "{}", report.to_json())?;
    }
    let edge_matters = board_is_guess && (taken > 0 || args.until_stable);
    let edge = report.edge_note().filter(|_| edge_matters);
    let reason = settled.and_then(Result::err).filter(|_| !is_interrupted);
    let reason = (reason.filter(|_| args.generations.is_none()))
        .map(|why| format!("{why}: -g sets another limit"));
    for line in [lost, edge, reason].into_iter().flatten() {
        note(format_args!("note: {line}"));
    }
    if !results.quiet {
        note(report.summary());
    }
    Ok(if is_interrupted {
        Outcome::Interrupted
    } else {
        Outcome::Done
    })
}

/// The period, or why none was found.
type Settled = Result<u64, Unsettled>;

/// Takes the run to its end. Returns the period if one was sought, and the GIF if one is wanted.
fn step(
    args: &Args,
    run: &mut Run,
    steps: u64,
    is_gif: bool,
    stop: &Stop,
) -> Result<(Option<Settled>, Option<Gif>), life_core::Error> {
    let go_on = |total| {
        let mut progress = Progress::new(total);
        move |done| {
            progress.set(done);
            !stop.requested()
        }
    };
    let image = args.results.image();
    let settle = |run: &mut Run| match args.generations {
        None => run.settle_without_limit(go_on(None)),
        Some(limit) => Ok((run.settle(limit, go_on(Some(limit)))?).ok_or(Unsettled::NoRepeat)),
    };
    match (args.until_stable, is_gif) {
        (false, false) => run.advance(steps, go_on(Some(steps))).map(|_| (None, None)),
        (false, true) => Ok((None, Some(run.gif(steps, image, go_on(Some(steps)))?))),
        (true, false) => Ok((Some(settle(run)?), None)),
        // The length of the run is known only at its end, so a second run is filmed: to the last
        // distinct board, or if the search was stopped, just the board that it reached.
        (true, true) => {
            let mut again = run.try_clone()?;
            let period = settle(run)?;
            let length = run.life().generation() - again.life().generation()
                + period.map_or(0, |period| period - 1);
            let filmed = if stop.requested() { run } else { &mut again };
            Ok((
                Some(period),
                Some(filmed.gif(length, image, go_on(Some(length)))?),
            ))
        }
    }
}

impl Results {
    /// Where the board goes, unless the JSON takes its place.
    fn output(&self, run: &Run) -> Result<Option<Output>> {
        let path = self.output.as_deref();
        let output = Output::check(path, self.format, self.image(), run)?;
        ensure!(
            output.is_file || !self.json || (path.is_none() && self.format.is_none()),
            "--json takes the place of the board on standard output: give -o FILE to keep both"
        );
        Ok(Some(output).filter(|output| output.is_file || !self.json))
    }

    fn image(&self) -> ImageOptions {
        let mut image = ImageOptions::default();
        (image.scale, image.every, image.frames_a_second) = (self.scale, self.every, self.fps);
        image
    }
}
