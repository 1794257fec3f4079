//! The CSV of a search: every soup as it comes, or the best few at the end.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io::{self, Write};
use std::mem;

use life_batch::SoupOutcome;
use life_core::Outcome;

pub(super) const HEADER: &str = "seed,settled_at,period,population";

/// How a soup ended. The better of two sorts first: it settled later, or else has the lower seed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Row {
    settled_at: Reverse<Option<u64>>,
    pub(super) seed: u64,
    period: Option<u64>,
    population: u64,
}

impl Row {
    pub(super) fn of(soup: &SoupOutcome) -> Self {
        let (at, period) = match soup.outcome {
            Outcome::Settled { at, period } => (Some(at), Some(period)),
            _ => (None, None),
        };
        Self {
            settled_at: Reverse(at),
            seed: soup.seed,
            period,
            population: soup.population,
        }
    }

    /// Reads a line that [`write`](Self::write) made. Without its line break, it may be cut short.
    pub(super) fn parse(line: &str) -> Option<Self> {
        let mut fields = line.strip_suffix('\n')?.trim_end().split(',');
        let mut number = || match fields.next()? {
            "" => Some(None),
            digits => digits.parse().ok().map(Some),
        };
        let (seed, at, period, population) = (number()??, number()?, number()?, number()??);
        (fields.next().is_none() && at.is_some() == period.is_some()).then_some(Self {
            settled_at: Reverse(at),
            seed,
            period,
            population,
        })
    }

    /// The lowest limit under which the soup settles, if it did.
    pub(super) fn repeats_at(self) -> Option<u64> {
        Some(self.settled_at.0?.saturating_add(self.period?))
    }

    /// `write!` would take a third as long as settling a 16 x 16 soup does, and on one thread.
    fn write(self, text: &mut Vec<u8>) {
        let mut digits = itoa::Buffer::new();
        for (field, end) in [
            (Some(self.seed), b','),
            (self.settled_at.0, b','),
            (self.period, b','),
            (Some(self.population), b'\n'),
        ] {
            if let Some(number) = field {
                text.extend_from_slice(digits.format(number).as_bytes());
            }
            text.push(end);
        }
    }
}

pub(super) struct Rows {
    /// How many soups to keep, or `None` to write them all.
    top: Option<u64>,
    /// The worst is on top.
    best: BinaryHeap<Row>,
    /// How many unsettled soups `top` has left out, and the seed of the first.
    left_out: Option<(u64, u64)>,
    count: u64,
    /// What has yet to be written. The header waits here until the search is known to run.
    text: Vec<u8>,
}

impl Rows {
    pub(super) fn new(top: Option<u64>) -> Self {
        Self {
            top,
            best: BinaryHeap::new(),
            left_out: None,
            count: 0,
            text: format!("{HEADER}\n").into_bytes(),
        }
    }

    /// How many soups this search has added.
    pub(super) fn count(&self) -> u64 {
        self.count
    }

    pub(super) fn left_out(&self) -> Option<(u64, u64)> {
        self.left_out
    }

    pub(super) fn add(&mut self, soups: &[SoupOutcome], out: &mut dyn Write) -> io::Result<()> {
        for soup in soups {
            self.keep(Row::of(soup), out)?;
        }
        if self.top.is_none() {
            self.flush(out)?;
        }
        self.count += soups.len() as u64;
        Ok(())
    }

    pub(super) fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        for row in mem::take(&mut self.best).into_sorted_vec() {
            self.write(row, out)?;
        }
        self.flush(out)
    }

    /// Writes a row, or ranks it among the best.
    pub(super) fn keep(&mut self, row: Row, out: &mut dyn Write) -> io::Result<()> {
        let Some(top) = self.top else {
            return self.write(row, out);
        };
        if row.period.is_none() {
            self.left_out.get_or_insert((0, row.seed)).0 += 1;
        } else if (self.best.len() as u64) < top {
            let too_many = |_| io::Error::other("out of memory: give a smaller --top");
            self.best.try_reserve(1).map_err(too_many)?;
            self.best.push(row);
        } else if let Some(mut worst) = self.best.peek_mut()
            && row < *worst
        {
            *worst = row;
        }
        Ok(())
    }

    fn write(&mut self, row: Row, out: &mut dyn Write) -> io::Result<()> {
        row.write(&mut self.text);
        if self.text.len() >= 1 << 16 {
            self.flush(out)?;
        }
        Ok(())
    }

    fn flush(&mut self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&self.text)?;
        self.text.clear();
        out.flush()
    }
}
