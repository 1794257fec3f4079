//! The flags that say which board to start from. `run`, `watch`, `identify` and `bench` share them.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::ValueHint;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use life_app::{NamedPattern, Run, pattern_named};
use life_core::{Boundary, Grid, Rules};
use life_engines::EngineKind;
use life_formats::{Alive, ErrorKind, Limits, Pattern, Placement, ReadOptions, Remedy};

use crate::exit::note;
use crate::numbers::{self, Size};

/// A column and a row.
type Position = (i64, i64);

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Board")]
pub(crate) struct Input {
    /// A pattern file in any format, a name from `life patterns`, an apgcode, or - for standard input
    #[arg(value_name = "FILE | NAME | -", value_hint = ValueHint::FilePath)]
    #[arg(conflicts_with_all = ["soup", "seed", "density"], help_heading = "Arguments")]
    pattern: Option<PathBuf>,

    /// Start from a random board of this size
    #[arg(long, value_name = "WxH", value_parser = numbers::size)]
    soup: Option<Size>,

    /// Which soup: a seed gives the same cells on every machine
    #[arg(long, value_name = "N", default_value = "1", value_parser = numbers::count)]
    seed: u64,

    /// The share of a soup's cells that are alive, from 0 to 1
    #[arg(long, value_name = "SHARE", default_value = "0.5")]
    density: f64,

    /// The board's size [default: the file's own board, or else the open plane]
    #[arg(long, value_name = "WxH", value_parser = numbers::size)]
    size: Option<Size>,

    /// Run on the file's own board or extent, with this many dead cells added on each side
    #[arg(long, value_name = "N", value_parser = numbers::length, conflicts_with = "size")]
    margin: Option<usize>,

    /// The column and row of the pattern's top left corner [default: the file's, or else centred]
    #[arg(long, value_name = "X,Y", value_parser = numbers::position, allow_hyphen_values = true)]
    at: Option<Position>,

    /// Drop live cells that fall outside the board, instead of failing
    #[arg(long)]
    clip: bool,

    /// A Life-like rule, such as B36/S23 [default: the file's, or else B3/S23]
    #[arg(long)]
    rule: Option<Rules>,

    /// What lies beyond the edge [default: the file's, or else dead]
    #[arg(long, value_parser = boundary_parser())]
    boundary: Option<Boundary>,

    /// Which symbol of a picture or a table is alive, or light or dark for an image [default: the usual one]
    #[arg(
        long,
        value_name = "SYMBOL",
        allow_hyphen_values = true,
        conflicts_with = "soup"
    )]
    alive: Option<Alive>,

    /// Refuse a board with more cells than this [default: 2^34]
    #[arg(long, value_name = "N", value_parser = numbers::count)]
    max_cells: Option<u64>,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Board")]
pub(crate) struct Plane {
    /// Run on the open plane, even if the file or the name comes with a board
    #[arg(long, conflicts_with_all = ["size", "margin", "boundary"])]
    unbounded: bool,
}

/// A board, as the flags give it.
pub(crate) enum Board {
    /// A soup that fills the board.
    Soup(Grid, Rules),
    Placed(Box<Pattern>, Placement),
}

/// What a command wants where the flags and the file are silent.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Fallback {
    /// A pattern or `--soup` is required.
    Nothing,
    /// As `Nothing`, and a named pattern is on the plane.
    Plane,
    /// With no pattern, a soup of this size.
    Soup(Size),
    /// As `Soup`, and a bounded board whose size is not stated is at least this large.
    Fill(Size),
}

impl Input {
    /// The run, for `steps` generations or with no end. With it comes whether its board is a guess:
    /// a bounded one for a pattern that was meant for the plane, of a size that nobody stated.
    pub(crate) fn open(
        &self,
        plane: &Plane,
        fallback: Fallback,
        engine: EngineKind,
        steps: Option<u64>,
    ) -> Result<(Run, bool)> {
        let pattern = match &self.pattern {
            Some(path) if plane.unbounded => self.read(path, Some(Boundary::Dead))?.0,
            None if plane.unbounded => self.soup_pattern(&self.soup(fallback)?)?,
            _ => match self.board(fallback)? {
                Board::Soup(soup, rules) => {
                    return Ok((Run::new(engine.from_grid(&soup, rules)?), false));
                }
                Board::Placed(pattern, placement) if !pattern.needs_plane(placement) => {
                    let is_guess = self.size.is_none() && pattern.board_size().is_none();
                    return Ok((Run::open(&pattern, placement, engine)?, is_guess));
                }
                Board::Placed(pattern, _) => *pattern,
            },
        };
        Ok((Run::open_on_plane(pattern, self.at, steps, engine)?, false))
    }

    pub(crate) fn board(&self, fallback: Fallback) -> Result<Board> {
        let (pattern, size, at) = match &self.pattern {
            Some(path) => self.pattern_and_place(path, fallback)?,
            None if (self.size, self.margin, self.at) == (None, None, None) => {
                return Ok(Board::Soup(self.soup(fallback)?, self.soup_rules()));
            }
            None => (self.soup_pattern(&self.soup(fallback)?)?, self.size, None),
        };
        let mut placement = Placement::new().clip(self.clip);
        if let Some(margin) = self.margin {
            placement = placement.margin(margin);
        }
        if let Some((width, height)) = size {
            placement = placement.size(width, height);
        }
        if let Some((x, y)) = self.at.or(at) {
            placement = placement.at(x, y);
        }
        Ok(Board::Placed(Box::new(pattern), placement))
    }

    fn soup(&self, fallback: Fallback) -> Result<Grid> {
        let (width, height) = match (self.soup, fallback) {
            (Some(size), _) => size,
            (None, Fallback::Soup(size) | Fallback::Fill(size)) => self.size.unwrap_or(size),
            (None, Fallback::Nothing | Fallback::Plane) => {
                bail!("nothing to run: give a file, a name such as `glider`, `-` or --soup WxH")
            }
        };
        self.limits().check_board(width, height)?;
        Ok(Grid::soup_with_density(
            width,
            height,
            self.seed,
            self.density,
        )?)
    }

    fn soup_pattern(&self, soup: &Grid) -> Result<Pattern> {
        // Unless the limit is stated, a pattern that covers its board may pass it, as a saved file may.
        let limits = Limits::new().with_cells(self.limits().cells());
        Ok(Pattern::from_grid(soup, self.soup_rules())?.with_limits(limits))
    }

    fn pattern_and_place(
        &self,
        path: &Path,
        fallback: Fallback,
    ) -> Result<(Pattern, Option<Size>, Option<Position>)> {
        let (pattern, suited) = self.read(path, self.boundary)?;
        let is_walled = self.margin.is_some() || self.boundary.is_some();
        let suited = suited.filter(|_| is_walled || !matches!(fallback, Fallback::Plane));
        let margin = self.margin.unwrap_or(0).saturating_mul(2);
        let padded = |(w, h): Size| (w.saturating_add(margin), h.saturating_add(margin));
        let (mut size, mut at) = (self.size.or(suited.map(padded)), None);

        let is_open = (self.size, self.margin, pattern.board_size()) == (None, None, None);
        let is_bounded = suited.is_some() || self.boundary.is_some();
        if let (Fallback::Fill(room), true) = (fallback, is_open && is_bounded) {
            let (width, height) = pattern.size();
            let own: Size = (width.try_into()?, height.try_into()?);
            let least = suited.unwrap_or(own);
            let filled = (least.0.max(room.0), least.1.max(room.1));
            // The file may place its cells far from the middle of a board that it never knew of.
            let middle = |board: usize, own: usize| (board / 2 - own / 2) as i64;
            (size, at) = (
                Some(filled),
                Some((middle(filled.0, own.0), middle(filled.1, own.1))),
            );
        }
        Ok((pattern, size, at))
    }

    /// The pattern, and the board that suits it if it is one of the named.
    fn read(&self, path: &Path, boundary: Option<Boundary>) -> Result<(Pattern, Option<Size>)> {
        let options = ReadOptions::new().limits(self.limits());
        let options = self.rule.map_or(options, |rule| options.rule(rule));
        let options = boundary.map_or(options, |boundary| options.boundary(boundary));
        let (pattern, suited) = read_file_or_name(path, options, self.alive)?;
        for warning in pattern.warnings() {
            note(format_args!("warning: {warning}"));
        }
        Ok((pattern, suited))
    }

    fn soup_rules(&self) -> Rules {
        let boundary = self.boundary.unwrap_or(Boundary::Dead);
        self.rule.unwrap_or_default().with_boundary(boundary)
    }

    fn limits(&self) -> Limits {
        (self.max_cells).map_or(Limits::new(), |cells| Limits::new().with_cells(cells))
    }
}

fn read_file_or_name(
    path: &Path,
    options: ReadOptions,
    alive: Option<Alive>,
) -> Result<(Pattern, Option<Size>)> {
    let for_files = alive.map_or(options, |alive| options.alive(alive));
    if path == Path::new("-") {
        let pattern = for_files.read(io::stdin().lock());
        return Ok((pattern.context("standard input")?, None));
    }
    let is_file = path.symlink_metadata().is_ok() && !path.is_dir();
    let name = path.to_string_lossy();
    let could_be_name = path.extension().is_none() && path.components().count() == 1;
    if could_be_name && !is_file {
        let named = name.parse::<NamedPattern>().ok();
        match pattern_named(&name) {
            Ok(grid) => {
                let name = named.map_or(name.trim(), |named| named.name());
                let text = match grid.width() {
                    0 => "x = 0, y = 0\n!".to_owned(),
                    _ => format!("!Name: {name}\n{grid}\n"),
                };
                let pattern = options.read(text.as_bytes())?;
                return Ok((pattern, named.map(NamedPattern::board_size)));
            }
            Err(error) if !path.is_dir() => {
                bail!("{name} is not a file: {error}")
            }
            Err(_) => {}
        }
    }
    Ok((for_files.open(path)?, None))
}

/// The number of steps from `generation`: those `wanted`, or else all that there are numbers for.
pub(crate) fn steps_from(generation: u64, wanted: Option<u64>) -> Result<u64> {
    let (most, last) = (u64::MAX - generation, u64::MAX);
    let steps = wanted.unwrap_or(most);
    ensure!(
        steps <= most,
        "the file is at generation {generation}, so {steps} more would overflow: the last is {last}"
    );
    Ok(steps)
}

/// The steps that the plane needs room for in a search with this `limit`, which looks well past it.
pub(crate) fn steps_to_settle(limit: Option<u64>) -> Option<u64> {
    limit.map(|limit| limit.saturating_mul(3).saturating_add(1024))
}

/// Adds to a library's error the name of the flag that would help.
pub(crate) fn with_advice(error: anyhow::Error) -> anyhow::Error {
    let Some(cause) = error.downcast_ref::<life_formats::Error>() else {
        return error;
    };
    let advice = match (cause.remedy(), cause.kind()) {
        (Some(Remedy::RaiseLimits), _) => "--max-cells raises the limit",
        (Some(Remedy::ReplaceRule), _) => "--rule runs its cells under another rule",
        (Some(Remedy::ReplaceBoundary), _) => "--boundary or --unbounded replaces it",
        (Some(Remedy::NameAlive), _) => "--alive names the live symbol",
        (Some(Remedy::PlaceAtCorner), _) => "give --at 0,0, a larger --size, or --clip",
        (_, ErrorKind::DoesNotFit) => "give a larger --size, or --clip",
        _ => return error,
    };
    anyhow!("{error:#} ({advice})")
}

pub(crate) fn boundary_parser() -> impl TypedValueParser<Value = Boundary> {
    PossibleValuesParser::new(["dead", "wrap"]).try_map(|name| name.parse())
}
