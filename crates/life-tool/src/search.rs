//! `life search`: settles a range of soups, and writes a row of CSV for each.

mod earlier;
mod rows;
mod stuck;

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::ValueHint;
use life_batch::Soups;
use life_core::{Boundary, Rules};
use life_formats::{Destination, Format, Limits};

use self::earlier::Earlier;
use self::rows::Rows;
use self::stuck::EndIfStuck;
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

Ctrl-C writes the rows so far, and tells the seed to go on from. With the same -o, going on keeps
the earlier rows.";

/// The endings of images, and of patterns that we read but do not write.
const OTHER_ENDINGS: &str = "bmp gif jpeg jpg mcl pbm pgm png pnm ppm svg tif tiff webp";

/// A search that is stopped before its first row ends with this error, so that the file stays as it was.
const NOTHING_NEW: io::ErrorKind = io::ErrorKind::Interrupted;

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
    fn rules(&self) -> Rules {
        self.rule.with_boundary(self.boundary)
    }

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
    let earlier = match &file {
        Some(file) => Earlier::find(file.path(), args, soups)
            .with_context(|| file.path().display().to_string())?,
        None => None,
    };

    let (stop, mut rows) = (Stop::default(), Rows::new(args.top));
    stop.catch_for_saving()?;
    let may_block = args
        .path()
        .is_none_or(|path| path.exists() && !path.is_file());
    let mut search = |out: &mut dyn Write| {
        let out: &mut dyn Write = if may_block {
            &mut EndIfStuck::new(out, stop.clone())
        } else {
            out
        };
        args.fill(soups, earlier.as_ref(), &mut rows, &stop, out)
    };
    match &file {
        Some(file) => match file.write(search) {
            Err(error) if error.io_error().map(io::Error::kind) == Some(NOTHING_NEW) => {}
            result => result?,
        },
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
        "interrupted after {} of {} soups: go on with --seed {} --count {}",
        grouped(done),
        grouped(count),
        first + done,
        count - done,
    ));
    Ok(Outcome::Interrupted)
}

impl Args {
    fn limit(&self) -> u64 {
        self.generations.unwrap_or(u64::MAX)
    }

    /// `None` is standard output.
    fn path(&self) -> Option<&Path> {
        self.output
            .as_deref()
            .filter(|&path| path != Path::new("-"))
    }

    fn destination(&self) -> Result<Option<Destination>> {
        let Some(path) = self.path() else {
            return Ok(None);
        };
        let (name, ending) = (path.display(), path.extension().unwrap_or_default());
        let ends_in = |other: &str| ending.eq_ignore_ascii_case(other);
        ensure!(
            !ends_in("gz"),
            "{name}: the rows are plain CSV: leave out -o, and pipe them to gzip"
        );
        let is_pattern = Format::from_path(path).is_some() && !ends_in("txt");
        ensure!(
            !is_pattern && !OTHER_ENDINGS.split(' ').any(ends_in),
            "{name}: the rows are CSV, not a pattern or an image: end the name in .csv"
        );
        Ok(Some(Destination::check(path)?))
    }

    /// Writes the rows of this search, among the earlier ones for the seeds that it does not reach.
    fn fill(
        &self,
        soups: Soups,
        earlier: Option<&Earlier>,
        rows: &mut Rows,
        stop: &Stop,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let first = self.boards.seed;
        let earlier_rows = || earlier.map(Earlier::rows).transpose();
        for row in earlier_rows()?.into_iter().flatten() {
            match row? {
                _ if stop.requested() => return Err(NOTHING_NEW.into()),
                row if row.seed < first => rows.keep(row, out)?,
                _ => {}
            }
        }
        self.search(soups, rows, stop, out)?;
        let (done, left_out) = (rows.count(), rows.left_out().unwrap_or_default().0);
        if done < self.count && done == left_out && self.path().is_some() {
            return Err(NOTHING_NEW.into());
        }
        for row in earlier_rows()?.into_iter().flatten() {
            match row? {
                row if row.seed >= first && row.seed - first >= done => rows.keep(row, out)?,
                _ => {}
            }
        }
        rows.finish(out)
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
            let (rules, limit) = (self.boards.rules(), self.limit());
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
        written
    }
}
