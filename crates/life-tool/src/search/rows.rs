//! The CSV of a search: every soup as it comes, or the best few at the end.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io::{self, Write};
use std::mem;

use life_batch::SoupOutcome;
use life_core::Outcome;

const HEADER: &[u8] = b"seed,settled_at,period,population\n";

/// A soup that settled. The better of two sorts first: it settled later, or else has the lower seed.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Ranked {
    at: Reverse<u64>,
    seed: u64,
    period: u64,
    population: u64,
}

pub(super) struct Rows {
    /// How many soups to keep, or `None` to write them all.
    top: Option<u64>,
    /// The worst is on top.
    best: BinaryHeap<Ranked>,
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
            text: HEADER.to_vec(),
        }
    }

    /// How many soups have been added.
    pub(super) fn count(&self) -> u64 {
        self.count
    }

    pub(super) fn left_out(&self) -> Option<(u64, u64)> {
        self.left_out
    }

    pub(super) fn add(&mut self, soups: &[SoupOutcome], out: &mut dyn Write) -> io::Result<()> {
        for soup in soups {
            let (seed, population) = (soup.seed, soup.population);
            match (self.top, soup.outcome) {
                (None, Outcome::Settled { at, period }) => {
                    self.row(seed, Some((at, period)), population, out)?
                }
                (None, _) => self.row(seed, None, population, out)?,
                (Some(top), Outcome::Settled { at, period }) => {
                    let at = Reverse(at);
                    self.keep(
                        top,
                        Ranked {
                            at,
                            seed,
                            period,
                            population,
                        },
                    )?;
                }
                (Some(_), _) => self.left_out.get_or_insert((0, seed)).0 += 1,
            }
        }
        if self.top.is_none() {
            self.flush(out)?;
        }
        self.count += soups.len() as u64;
        Ok(())
    }

    pub(super) fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        for soup in mem::take(&mut self.best).into_sorted_vec() {
            self.row(
                soup.seed,
                Some((soup.at.0, soup.period)),
                soup.population,
                out,
            )?;
        }
        self.flush(out)
    }

    fn keep(&mut self, top: u64, soup: Ranked) -> io::Result<()> {
        if (self.best.len() as u64) < top {
            let too_many = |_| io::Error::other("out of memory: give a smaller --top");
            self.best.try_reserve(1).map_err(too_many)?;
            self.best.push(soup);
        } else if let Some(mut worst) = self.best.peek_mut()
            && soup < *worst
        {
            *worst = soup;
        }
        Ok(())
    }

    /// `write!` would take a third as long as settling a 16 x 16 soup does, and on one thread.
    fn row(
        &mut self,
        seed: u64,
        settled: Option<(u64, u64)>,
        population: u64,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let ((at, period), mut digits) = (settled.unzip(), itoa::Buffer::new());
        for (field, end) in [
            (Some(seed), b','),
            (at, b','),
            (period, b','),
            (Some(population), b'\n'),
        ] {
            if let Some(number) = field {
                self.text
                    .extend_from_slice(digits.format(number).as_bytes());
            }
            self.text.push(end);
        }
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
