//! `life run`: steps a board, and prints or saves the result.

mod report;
mod series;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::ValueHint;
use life_app::{Gif, ImageOptions, Run};

use self::report::Report;
use self::series::Series;
use crate::choice::Choice;
use crate::exit::{Outcome, fail, note};
use crate::input::{Fallback, Input, Plane, steps_from, steps_to_settle};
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
  life run r-pentomino -g 1500 --series population.svg -o ash.rle

Ctrl-C stops a run and writes the board reached so far. A second Ctrl-C quits at once.";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// How many steps to take, such as 1000 or 1e18 [default: 1]; with --until-stable, the most
    #[arg(short, long, value_name = "N", value_parser = numbers::count)]
    generations: Option<u64>,

    /// Stop once the board has settled, and report its period. On the plane, spaceships may be escaping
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

    /// Write each generation's population here: as CSV, or as a plot if the name ends in .svg
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    series: Option<PathBuf>,

    /// Generations from one row of a series, or frame of a GIF, to the next [default: 1, or enough for about 300 frames]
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
    let room = if args.until_stable {
        steps_to_settle(limit)
    } else {
        limit
    };
    let (mut run, board_is_guess) =
        (args.input).open(&args.plane, Fallback::Nothing, engine, room)?;
    // The search for a repeat keeps four more copies.
    (args.choice).cap_memory(&mut run, if args.until_stable { 5 } else { 1 });
    let first = run.life().generation();
    let steps = steps_from(first, limit)?;
    let output = results.output(&run)?;
    let is_gif = output.as_ref().is_some_and(Output::is_animation);
    ensure!(
        is_gif || (results.fps.is_none() && (results.every.is_none() || results.series.is_some())),
        "--every and --fps are for animations: give -o FILE.gif, or for --every a --series"
    );
    let series = results.series.as_deref();
    let series = series
        .map(|path| Series::check(path, results.every))
        .transpose()?;
    if let Some(series) = series.as_ref().filter(|_| !args.until_stable) {
        series.interval(steps)?;
    }
    if is_gif && !args.until_stable {
        let checked = run.check_gif(steps, results.image());
        checked.map_err(|error| anyhow::anyhow!("{error} (see --every and --scale)"))?;
    }
    if results.json || board_is_guess {
        run.watch_edge();
    }

    let stop = Stop::default();
    stop.catch_for_saving()?;
    let stepped = step(
        args,
        &mut run,
        steps,
        output.as_ref(),
        series.as_ref(),
        &stop,
    );
    let (period, gif) = match stepped {
        Ok(found) => found,
        Err(error) => {
            let error = error.downcast::<life_core::Error>()?;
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
        period,
        is_interrupted,
    };
    if results.json {
        writeln!(io::stdout(), "{}", report.to_json())?;
    }
    let edge_matters = board_is_guess && (taken > 0 || args.until_stable);
    let edge = report.edge_note().filter(|_| edge_matters);
    let gave_up = args.until_stable && period.is_none() && limit.is_none() && !is_interrupted;
    let reason =
        gave_up.then(|| "the pattern may grow or change for ever: -g sets another limit".into());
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

/// Takes the run to its end. Returns the period if one was sought, and the GIF if one is wanted.
fn step(
    args: &Args,
    run: &mut Run,
    mut steps: u64,
    output: Option<&Output>,
    series: Option<&Series>,
    stop: &Stop,
) -> Result<(Option<u64>, Option<Gif>)> {
    let go_on = |total| {
        let mut progress = Progress::new(total);
        move |done| {
            progress.set(done);
            !stop.requested()
        }
    };
    let (first, is_gif) = (
        run.life().generation(),
        output.is_some_and(Output::is_animation),
    );
    // The length of a search is known only at its end, so the pictures come from a second run. If the
    // search was stopped, they show just the board that it reached.
    let (mut period, mut again) = (None, None);
    if args.until_stable {
        again = (is_gif || series.is_some())
            .then(|| run.try_clone())
            .transpose()?;
        period = run.settle(args.generations, go_on(args.generations))?;
        steps = run.life().generation() - first;
    }
    let run = again.as_mut().filter(|_| !stop.requested()).unwrap_or(run);
    if let Some(series) = series {
        let mut copy = is_gif.then(|| run.try_clone()).transpose()?;
        match series.write(copy.as_mut().unwrap_or(run), steps, go_on(Some(steps))) {
            // A series that cannot be written does not cost the board too.
            Err(error)
                if !error.is::<life_core::Error>() && (output.is_some() || args.results.json) =>
            {
                fail(&error)
            }
            written => written?,
        }
    }
    if !is_gif && !args.until_stable && !stop.requested() {
        let left = steps - (run.life().generation() - first);
        run.advance(left, go_on(Some(left)))?;
    }
    // A GIF goes on to the last distinct board.
    steps += period.map_or(0, |period| period - 1);
    let gif = is_gif.then(|| run.gif(steps, args.results.image(), go_on(Some(steps))));
    Ok((period, gif.transpose()?))
}

impl Results {
    /// Where the board goes, unless the JSON or the series takes its place.
    fn output(&self, run: &Run) -> Result<Option<Output>> {
        let (path, series) = (self.output.as_deref(), self.series.as_deref());
        let output = Output::check(path, self.format, self.image(), run)?;
        let prints_series = series == Some(Path::new("-"));
        ensure!(
            !(prints_series && self.json),
            "--json and --series - both take standard output: give --series a file"
        );
        let whole = |path| std::path::absolute(path).ok();
        ensure!(
            path.is_none() || path.map(whole) != series.map(whole),
            "the board and the series need a file each"
        );
        let is_displaced = !output.is_file && (self.json || prints_series);
        ensure!(
            !is_displaced || (path.is_none() && self.format.is_none()),
            "{} takes the place of the board on standard output: give -o FILE to keep both",
            if self.json { "--json" } else { "--series -" }
        );
        Ok(Some(output).filter(|_| !is_displaced))
    }

    fn image(&self) -> ImageOptions {
        let mut image = ImageOptions::default();
        (image.scale, image.every, image.frames_a_second) = (self.scale, self.every, self.fps);
        image
    }
}
