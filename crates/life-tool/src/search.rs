//! `life search`: settles a range of soups, and writes a row of CSV for each.

mod rows;

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::ValueHint;
use life_batch::Soups;
use life_core::{Boundary, Rules};
use life_formats::{Destination, Limits};

use self::rows::Rows;
use crate::choice::Threads;
use crate::exit::{Outcome, note};
use crate::input::boundary_parser;
use crate::numbers::{self, Size, grouped};
use crate::progress::Progress;
use crate::signals::Stop;

pub(crate) const EXAMPLES: &str = "\
Examples:
  life search --soup 16x16 --count 1e6 --top 10
  life search --soup 8x8 --margin 12 --boundary wrap --count 1e4 -g 5000 -o soups.csv

The columns are seed, settled_at, period and population. To replay a row, give `life run` the same
board flags, its --seed, and --until-stable.

Ctrl-C writes the rows so far, and tells the seed to go on from.";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// How many soups to run, such as 1000 or 1e9
    #[arg(long, value_name = "N", value_parser = numbers::count)]
    count: u64,

    /// Give up on a soup that has not repeated in this many generations [default: no limit]
    #[arg(short, long, value_name = "LIMIT", value_parser = numbers::count)]
    generations: Option<u64>,

    /// Keep only this many soups: those that settled last, latest first
    #[arg(long, value_name = "K", value_parser = numbers::count)]
    top: Option<u64>,

    /// Write the CSV here [default: standard output]
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    boards: Boards,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Board")]
struct Boards {
    /// The size of each random soup
    #[arg(long, value_name = "WxH", value_parser = numbers::size)]
    soup: Size,

    /// The seed of the first soup. Each later one has the next number
    #[arg(long, value_name = "N", default_value = "1", value_parser = numbers::count)]
    seed: u64,

    /// The share of a soup's cells that are alive, from 0 to 1
    #[arg(long, value_name = "SHARE", default_value = "0.5")]
    density: f64,

    /// The board's size, with the soup in the middle [default: the soup's]
    #[arg(long, value_name = "WxH", value_parser = numbers::size)]
    size: Option<Size>,

    /// Add this many dead cells on each side
    #[arg(long, value_name = "N", value_parser = numbers::length, conflicts_with = "size")]
    margin: Option<usize>,

    /// A Life-like rule, such as B36/S23
    #[arg(long, default_value = "B3/S23")]
    rule: Rules,

    /// What lies beyond the edge
    #[arg(long, default_value = "dead", value_parser = boundary_parser())]
    boundary: Boundary,
}

impl Boards {
    fn soups(&self) -> Result<Soups> {
        let padded = |side: usize| side.saturating_add(self.margin.unwrap_or(0).saturating_mul(2));
        let (width, height) = self
            .size
            .unwrap_or((padded(self.soup.0), padded(self.soup.1)));
        Limits::new().check_board(width, height)?;
        let soups = Soups::new(self.soup.0, self.soup.1).with_density(self.density)?;
        Ok(soups.on_board(width, height)?)
    }
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    let (soups, first, count) = (args.boards.soups()?, args.boards.seed, args.count);
    first
        .checked_add(count.saturating_sub(1))
        .with_context(|| {
            format!(
                "{count} soups from seed {first} would pass the last seed, {}",
                u64::MAX
            )
        })?;
    let file = args.destination()?;
    args.threads.install()?;

    let (stop, mut rows) = (Stop::default(), Rows::new(args.top));
    stop.catch_for_saving()?;
    let mut search = |out: &mut dyn Write| args.search(soups, &mut rows, &stop, out);
    match file {
        Some(file) => file.write(search)?,
        None => match search(&mut io::stdout().lock()) {
            // Ctrl-C has also ended the program that reads the rows.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe && stop.requested() => {}
            result => result?,
        },
    }

    if let Some((unsettled, seed)) = rows.left_out() {
        let (unsettled, all) = (grouped(unsettled), grouped(rows.count()));
        note(format_args!(
            "note: {unsettled} of {all} soups reached the limit, so --top leaves them out. \
             The first is seed {seed}"
        ));
    }
    let done = rows.count();
    if done == count {
        return Ok(Outcome::Done);
    }
    note(format_args!(
        "interrupted after {} of {} soups: go on with --seed {} --count {}{}",
        grouped(done),
        grouped(count),
        first + done,
        count - done,
        if args.output.is_some() {
            ", and another -o"
        } else {
            ""
        },
    ));
    Ok(Outcome::Interrupted)
}

impl Args {
    /// `None` is standard output.
    fn destination(&self) -> Result<Option<Destination>> {
        let Some(path) = self
            .output
            .as_deref()
            .filter(|&path| path != Path::new("-"))
        else {
            return Ok(None);
        };
        ensure!(
            path.extension()
                .is_none_or(|extension| !extension.eq_ignore_ascii_case("gz")),
            "{}: the rows are plain CSV: leave out -o, and pipe them to gzip",
            path.display()
        );
        Ok(Some(Destination::check(path)?))
    }

    fn search(
        &self,
        soups: Soups,
        rows: &mut Rows,
        stop: &Stop,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        // A bar would be torn by rows that scroll past it.
        let rows_scroll = self.top.is_none() && self.output.is_none() && io::stdout().is_terminal();
        let mut progress = (!rows_scroll).then(|| Progress::of(Some(self.count), "soups"));
        let (first, mut written) = (self.boards.seed, Ok(()));
        if let Some(after_first) = self.count.checked_sub(1) {
            let rules = self.boards.rule.with_boundary(self.boards.boundary);
            let limit = self.generations.unwrap_or(u64::MAX);
            let searched = soups.settle(first..=first + after_first, rules, limit, |found| {
                written = rows.add(found, out);
                progress.iter_mut().for_each(|bar| bar.set(rows.count()));
                if written.is_err() || stop.requested() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
            searched.map_err(io::Error::other)?;
        }
        drop(progress);
        written.and_then(|()| rows.finish(out))
    }
}
