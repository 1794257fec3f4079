//! The flags that choose a range of soups. `search` and `census` share them.

use anyhow::{Context, Result};
use life_core::{Boundary, Rules};

use crate::exit::{Outcome, note};
use crate::input::boundary_parser;
use crate::numbers::{self, Size, grouped};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Soups")]
pub(crate) struct SoupRange {
    /// The size of each random soup
    #[arg(long, value_name = "WxH", value_parser = numbers::size)]
    pub(crate) soup: Size,

    /// How many soups to run, such as 1000 or 1e9
    #[arg(long, value_name = "N", value_parser = numbers::count)]
    pub(crate) count: u64,

    /// The seed of the first soup. Each later one has the next number
    #[arg(long, value_name = "N", default_value = "1", value_parser = numbers::count)]
    pub(crate) seed: u64,

    /// The share of a soup's cells that are alive, from 0 to 1
    #[arg(long, value_name = "SHARE", default_value = "0.5")]
    pub(crate) density: f64,

    /// Run on a board of this size, with the soup in the middle
    #[arg(long, value_name = "WxH", value_parser = numbers::size)]
    size: Option<Size>,

    /// Run on a board with this many dead cells on each side of the soup
    #[arg(long, value_name = "N", value_parser = numbers::length, conflicts_with = "size")]
    margin: Option<usize>,

    /// A Life-like rule, such as B36/S23
    #[arg(long, default_value = "B3/S23")]
    rule: Rules,

    /// What lies beyond the edge of a board [default: dead]
    #[arg(long, value_parser = boundary_parser())]
    boundary: Option<Boundary>,
}

impl SoupRange {
    pub(crate) fn rules(&self) -> Rules {
        self.rule.with_boundary(self.boundary.unwrap_or_default())
    }

    /// The size of the board, if any flag asks for one.
    pub(crate) fn board(&self) -> Option<Size> {
        let margin = self.margin.or(self.boundary.map(|_| 0));
        let padded = |side: usize| Some(side.saturating_add(margin?.saturating_mul(2)));
        self.size.or(padded(self.soup.0).zip(padded(self.soup.1)))
    }

    pub(crate) fn check_seeds(&self) -> Result<()> {
        let (first, count, last) = (self.seed, self.count, u64::MAX);
        let why = || format!("{count} soups from seed {first} would pass the last seed, {last}");
        first
            .checked_add(count.saturating_sub(1))
            .map(drop)
            .with_context(why)
    }

    /// How a command ends that has `done` this many soups. If they are not all, it says how to go on.
    pub(crate) fn outcome(&self, done: u64) -> Outcome {
        if done == self.count {
            return Outcome::Done;
        }
        note(format_args!(
            "interrupted after {} of {} soups: go on with --seed {} --count {}",
            grouped(done),
            grouped(self.count),
            self.seed + done,
            self.count - done,
        ));
        Outcome::Interrupted
    }
}
