//! The flags that choose the cases, which `life check` and `life vectors` share.

use std::sync::LazyLock;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use life_core::{Boundary, Rules};
use life_testkit::{Caller, Check, Suite};

use crate::numbers;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Edge {
    /// Cells outside the board are dead
    Dead,
    /// The board is a torus
    Wrap,
    /// There is no edge: life never touches the outermost cells of a case
    Plane,
}

#[derive(Debug, clap::Args)]
#[group(id = "cases")]
#[command(next_help_heading = "Cases")]
pub(crate) struct Args {
    /// The one boundary that the program has [default: dead]
    #[arg(long)]
    boundary: Option<Edge>,
    /// The one rule that the program runs [default: B3/S23]
    #[arg(long)]
    rule: Option<Rules>,
    /// Offer other rules too, even though --boundary is given
    #[arg(long, conflicts_with = "rule")]
    any_rule: bool,
    /// Send no board narrower or shorter than this
    #[arg(long, value_name = "WxH", value_parser = numbers::size)]
    min_size: Option<(usize, usize)>,
    /// Send no board wider or taller than this
    #[arg(long, value_name = "WxH", value_parser = numbers::size)]
    max_size: Option<(usize, usize)>,
    /// Send only widths and heights that are multiples of these
    #[arg(long, value_name = "WxH", value_parser = numbers::size)]
    size_multiple: Option<(usize, usize)>,
    /// Send only widths and heights that are powers of two
    #[arg(long)]
    powers_of_two: bool,
    /// Send only square boards
    #[arg(long)]
    square_only: bool,
    /// The most generations to ask for, such as 2^60 for HashLife [default: 66000]
    #[arg(long, value_name = "N", value_parser = numbers::positive)]
    longest_jump: Option<u64>,
    /// Hundreds of cases, not tens of thousands
    #[arg(long)]
    quick: bool,
    /// Still more cases, and larger ones
    #[arg(long, overrides_with_all = ["quick", "thorough"])]
    thorough: bool,
    /// Draw other random cases
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = numbers::count, overrides_with = "seed")]
    pub(crate) seed: u64,
    /// Leave out these checks
    #[arg(long, value_name = "CHECK", value_delimiter = ',', value_parser = check_name())]
    skip: Vec<Check>,
    /// Leave out every check but these
    #[arg(long, value_name = "CHECK", value_delimiter = ',', value_parser = check_name(), hide_possible_values = true)]
    only: Vec<Check>,
}

fn check_name() -> impl TypedValueParser<Value = Check> {
    static NAMES: LazyLock<Vec<String>> =
        LazyLock::new(|| Check::all().iter().map(Check::to_string).collect());
    PossibleValuesParser::new(NAMES.iter().map(String::as_str)).map(|name| {
        let index = NAMES.iter().position(|known| *known == name);
        Check::all()[index.expect("it is one of the possible values")]
    })
}

impl Args {
    pub(crate) fn is_plane(&self) -> bool {
        self.boundary == Some(Edge::Plane)
    }

    /// With `quick`, the suite is a quick one unless `--thorough` is given. With `offer_others`,
    /// other rules and the torus are offered too, unless `--rule` or `--boundary` is given.
    pub(crate) fn suite(&self, quick: bool, offer_others: bool) -> anyhow::Result<Suite> {
        let min = self.min_size.unwrap_or((1, 1));
        let max = self.max_size.unwrap_or((usize::MAX, usize::MAX));
        let multiple = self.size_multiple.unwrap_or((1, 1));
        let mut suite = Suite::new()
            .seed(self.seed)
            .min_size(min.0, min.1)
            .max_size(max.0, max.1)
            .size_multiple(multiple.0, multiple.1);
        if !offer_others || self.boundary.is_some() || self.rule.is_some() {
            if !self.any_rule {
                suite = suite.rule(self.rule.unwrap_or_default());
            }
            suite = match self.boundary.unwrap_or(Edge::Dead) {
                Edge::Dead => suite.boundary(Boundary::Dead),
                Edge::Wrap => suite.boundary(Boundary::Wrap),
                Edge::Plane => suite.plane(),
            };
        }
        if self.powers_of_two {
            suite = suite.powers_of_two();
        }
        if self.square_only {
            suite = suite.square_only();
        }
        if self.thorough {
            suite = suite.thorough();
        } else if self.quick || quick {
            suite = suite.quick();
        }
        if let Some(generations) = self.longest_jump {
            suite = suite.longest_jump(generations);
        }
        for check in Check::all() {
            if self.skip.contains(check) || !(self.only.is_empty() || self.only.contains(check)) {
                suite = suite.skip(*check);
            }
        }
        Ok(suite.checked_for(Caller::CommandLine)?)
    }
}
