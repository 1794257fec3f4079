//! `life census`: counts the objects that a range of soups leaves, and writes them as CSV.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::ValueHint;
use life_census::{CensusOptions, census};
use life_formats::{Destination, Limits};

use crate::choice::Threads;
use crate::exit::{Outcome, fail, note};
use crate::numbers;
use crate::output::{csv_file, file_named, is_stream};
use crate::progress::Progress;
use crate::signals::Stop;
use crate::soups::SoupRange;

pub(crate) const EXAMPLES: &str = "\
Examples:
  life census --soup 16x16 --count 1e4
  life census --soup 32x32 --boundary wrap --rule HighLife --count 1000 -o ash.csv

The soups run on the open plane, unless --size, --margin or --boundary gives them a board.
The columns are apgcode, name, count and first_seed.

Ctrl-C writes the counts so far, and tells the seed to go on from.";

const HEADER: &str = "apgcode,name,count,first_seed";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Count a soup as unsettled if it is not seen to settle in this many generations [default: 2^17, or less if it keeps growing]
    #[arg(short, long, value_name = "LIMIT", value_parser = numbers::count)]
    generations: Option<u64>,

    /// Write the CSV here [default: standard output]
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,

    /// Run on the open plane, which is the default
    #[arg(long, conflicts_with_all = ["size", "margin", "boundary"])]
    unbounded: bool,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    range: SoupRange,
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    let range = &args.range;
    Limits::new().check_board(range.soup.0, range.soup.1)?;
    let mut options = CensusOptions::new(range.soup.0, range.soup.1);
    (options.density, options.rules, options.board) = (range.density, range.rules(), range.board());
    (options.limit, options.threads) = (args.generations, args.threads.most());
    let path = file_named(args.output.as_deref());
    let mut to = path.map_or(Ok(Destination::stdout()), csv_file)?;
    let old = path.filter(|path| {
        path.metadata()
            .is_ok_and(|file| file.is_file() && file.len() > 0)
    });
    if let Some(path) = old {
        check_replaceable(path, range.seed).with_context(|| path.display().to_string())?;
    }

    let (stop, mut progress) = (Stop::default(), Progress::of(Some(range.count), "soups"));
    stop.catch_for_saving()?;
    let counted = census(&options, range.seed, range.count, |done| {
        progress.set(done);
        !stop.requested()
    });
    drop(progress);
    let (found, has_failed) = match counted {
        Ok(found) => (found, false),
        Err(unfinished) if unfinished.so_far.soups == 0 => return Err(unfinished.cause.into()),
        Err(unfinished) => {
            fail(&unfinished.cause.into());
            (unfinished.so_far, true)
        }
    };
    if found.soups > 0 || range.count == 0 {
        let kept = old.filter(|_| found.soups < range.count);
        if let Some(kept) = kept {
            note(format_args!(
                "note: {} is kept, and the counts so far go to standard output",
                kept.display()
            ));
            to = Destination::stdout();
        }
        stop.for_the_save(kept.is_some() || is_stream(path))?;
        to.write(|out| {
            writeln!(out, "{HEADER}")?;
            found.counts.iter().try_for_each(|row| {
                let name = row.name.unwrap_or_default();
                writeln!(
                    out,
                    "{},{name},{},{}",
                    row.apgcode, row.count, row.first_seed
                )
            })
        })?;
    }
    if !has_failed {
        return Ok(range.outcome(found.soups));
    }
    let past = found.soups + 1;
    if past < range.count {
        note(format_args!(
            "the soups before that seed are counted: go on past it with --seed {} --count {}",
            range.seed + past,
            range.count - past
        ));
    }
    Ok(Outcome::Done)
}

/// Refuses a file that is no census, or has the counts of earlier seeds, which going on would lose.
fn check_replaceable(path: &Path, first_seed: u64) -> Result<()> {
    for (nth, line) in BufReader::new(File::open(path)?).split(b'\n').enumerate() {
        let line = String::from_utf8_lossy(&line?).trim().to_owned();
        ensure!(
            nth > 0 || line == HEADER,
            "it holds something other than a census: give another name"
        );
        let seed = line
            .rsplit(',')
            .next()
            .and_then(|seed| seed.parse::<u64>().ok());
        ensure!(
            seed.is_none_or(|seed| seed >= first_seed),
            "it has the counts of seeds before {first_seed}: give another name, and add the two up"
        );
    }
    Ok(())
}
