//! `life search`: settles a range of soups, and writes a row of CSV for each.

mod earlier;
mod rows;
mod stuck;

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::ValueHint;
use life_batch::Soups;
use life_formats::Limits;

use self::earlier::Earlier;
use self::rows::Rows;
use self::stuck::EndIfStuck;
use crate::choice::Threads;
use crate::exit::{Outcome, note};
use crate::numbers::{self, grouped};
use crate::output::{csv_file, file_named, is_stream};
use crate::progress::Progress;
use crate::signals::Stop;
use crate::soups::SoupRange;

pub(crate) const EXAMPLES: &str = "\
Examples:
  life search --soup 16x16 --count 1e6 --top 10
  life search --soup 8x8 --margin 12 --boundary wrap --count 1e4 -g 5000 -o soups.csv

Each soup fills a board of its own size, unless --size or --margin gives it a larger one.
The columns are seed, settled_at, period and population. To replay a row, give `life run` the same
board flags, its --seed, and --until-stable.

Ctrl-C writes the rows so far, and tells the seed to go on from. With the same -o, going on keeps
the earlier rows.";

/// A search that is stopped before its first row ends with this error, so that the file stays as it was.
const NOTHING_NEW: io::ErrorKind = io::ErrorKind::Interrupted;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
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
    range: SoupRange,
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    let range = &args.range;
    let (width, height) = range.board().unwrap_or(range.soup);
    Limits::new().check_board(width, height)?;
    let soups = Soups::new(range.soup.0, range.soup.1).with_density(range.density)?;
    let soups = soups.on_board(width, height)?;
    range.check_seeds()?;
    let file = args.path().map(csv_file).transpose()?;
    args.threads.install()?;
    let earlier = match &file {
        Some(file) => Earlier::find(file.path(), args, soups)
            .with_context(|| file.path().display().to_string())?,
        None => None,
    };

    let (stop, mut rows) = (Stop::default(), Rows::new(args.top));
    stop.catch_for_saving()?;
    let may_block = is_stream(args.path());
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
    Ok(range.outcome(rows.count()))
}

impl Args {
    fn limit(&self) -> u64 {
        self.generations.unwrap_or(u64::MAX)
    }

    /// `None` is standard output.
    fn path(&self) -> Option<&Path> {
        file_named(self.output.as_deref())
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
        let first = self.range.seed;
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
        if done < self.range.count && done == left_out && self.path().is_some() {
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
        let mut progress = (!rows_scroll).then(|| Progress::of(Some(self.range.count), "soups"));
        let (first, mut written) = (self.range.seed, Ok(()));
        if let Some(after_first) = self.range.count.checked_sub(1) {
            let (rules, limit) = (self.range.rules(), self.limit());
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
