//! The rows that an earlier search left in the file, which a search that goes on from it must keep.
//!
//! The file is plain CSV, with no record of the flags that made it. So to tell that it comes from the
//! same search, we check that its rows suit the present flags, and run some of its soups again.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::iter;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use life_batch::Soups;

use super::Args;
use super::rows::{HEADER, Row};

/// How many soups that settled are run again, and how many that did not.
const SAMPLE: usize = 256;

/// No row is as long as this, in bytes.
const LONGEST_LINE: u64 = 128;

/// These name a file that is open already. It is added to, and never replaced.
const OPEN_FILES: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"];

/// A file of rows that this search goes on from.
pub(super) struct Earlier(PathBuf);

impl Earlier {
    /// A search goes on from a file that has a row for a seed before its own first. Otherwise it
    /// replaces the file, and the answer is `None`. It is an error if it should do neither.
    pub(super) fn find(path: &Path, args: &Args, soups: Soups) -> Result<Option<Self>> {
        if !path.is_file() || OPEN_FILES.iter().any(|open| path.starts_with(open)) {
            return Ok(None);
        }
        let earlier = Self(path.to_owned());
        let first = earlier.lines()?.next().transpose()?;
        ensure!(
            first.is_none_or(|line| line.trim_end() == HEADER),
            "it holds something other than a search's rows: delete it, or give another -o"
        );
        for line in earlier.lines()? {
            if Row::parse(&line?).is_some_and(|row| row.seed < args.range.seed) {
                earlier.check(args, soups).map_err(|why| {
                    anyhow!("cannot go on from its rows: {why:#}; or give another -o")
                })?;
                return Ok(Some(earlier));
            }
        }
        Ok(None)
    }

    /// Checks that a search with these flags would have written these rows.
    fn check(&self, args: &Args, soups: Soups) -> Result<()> {
        let (first, limit) = (args.range.seed, args.limit());
        let run = |seed, limit| {
            let mut found = None;
            soups.settle(seed..=seed, args.range.rules(), limit, |soups| {
                found = found.or(soups.first().map(Row::of));
                ControlFlow::Continue(())
            })?;
            anyhow::Ok(found)
        };
        let (mut last, mut settled, mut unsettled) = (None::<Row>, 0, 0);
        let mut top_seeds = BTreeSet::new();
        for row in self.rows()? {
            let (row, is_top) = (row?, args.top.is_some());
            let is_in_order = match last {
                Some(last) if is_top => last < row,
                Some(last) => last.seed.checked_add(1) == Some(row.seed),
                None => true,
            };
            let (suits_limit, seen) = match row.repeats_at() {
                Some(at) => (at <= limit, &mut settled),
                None => (limit < u64::MAX && !is_top, &mut unsettled),
            };
            ensure!(
                is_in_order,
                "they are in another order: give the same --top"
            );
            *seen += 1;
            // A row's own limit ends the run even if the flags are those of a chaotic rule.
            let own_limit = row.repeats_at().unwrap_or(limit);
            ensure!(
                suits_limit && (*seen > SAMPLE || run(row.seed, own_limit)? == Some(row)),
                "seed {} has another result now: give the same board flags and -g",
                row.seed
            );
            top_seeds.extend(is_top.then_some(row.seed));
            last = Some(row);
        }

        let Some(top) = args.top else {
            let next = last.map_or(first, |last| last.seed.saturating_add(1));
            ensure!(
                first <= next,
                "they stop short of seed {first}: give --seed {next}"
            );
            return Ok(());
        };
        // There are fewer rows than were asked for only if no other soup settled.
        let mut has_same_top = settled as u64 <= top;
        if (settled as u64) < top {
            let seeds = top_seeds.first().map_or(first, |&lowest| lowest)..first;
            for seed in seeds.filter(|seed| !top_seeds.contains(seed)).take(SAMPLE) {
                has_same_top = has_same_top
                    && limit < u64::MAX
                    && run(seed, limit)?.and_then(Row::repeats_at).is_none();
            }
        }
        ensure!(
            has_same_top,
            "they are the best {settled}: give the same --top"
        );
        Ok(())
    }

    pub(super) fn rows(&self) -> io::Result<impl Iterator<Item = io::Result<Row>>> {
        Ok(self.lines()?.zip(1_u64..).skip(1).map(|(line, number)| {
            let damaged =
                || io::Error::other(format!("line {number} is not a whole row: remove it"));
            Row::parse(&line?).ok_or_else(damaged)
        }))
    }

    /// Each line with its line break. One that is too long comes in pieces.
    fn lines(&self) -> io::Result<impl Iterator<Item = io::Result<String>> + use<>> {
        let (mut file, mut line) = (BufReader::new(File::open(&self.0)?), Vec::new());
        Ok(iter::from_fn(move || {
            line.clear();
            let length = file
                .by_ref()
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut line);
            // A spreadsheet that saves the file may add a byte order mark, and quotes.
            let text = String::from_utf8_lossy(&line).replace(['\u{feff}', '"'], "");
            length
                .map(|length| (length > 0).then_some(text))
                .transpose()
        }))
    }
}
