//! The board that a command starts from.

use std::fmt;

use anyhow::{Context, Result, ensure};
use life_core::{Grid, Rules};
use life_engines::{AnyEngine, EngineKind};
use life_formats::{Metadata, Pattern, Placement};
use serde_json::{Value, json};

/// A width and a height.
pub(crate) type Size = (usize, usize);

/// The first generation, from which any number of engines can be made.
#[derive(Debug)]
pub(crate) struct Board {
    pub(crate) size: Size,
    /// Whether a flag or a file states the size, so that the edge is where someone meant it to be.
    pub(crate) size_is_chosen: bool,
    pub(crate) rules: Rules,
    pub(crate) generation: u64,
    pub(crate) metadata: Metadata,
    pub(crate) cells: Cells,
}

#[derive(Debug)]
pub(crate) enum Cells {
    Whole(Grid),
    Placed(Box<Pattern>, Placement),
}

impl Board {
    pub(crate) fn load(&self, kind: EngineKind) -> Result<AnyEngine> {
        let declined = || format!("the {kind} engine cannot run this board");
        let mut life = match &self.cells {
            Cells::Whole(grid) => kind.from_grid(grid, self.rules).with_context(declined)?,
            Cells::Placed(pattern, placement) => {
                let life = kind.empty(self.size.0, self.size.1, self.rules);
                let mut life = life.with_context(declined)?;
                pattern.place(*placement)?.write_to(&mut life)?;
                life
            }
        };
        life.set_generation(self.generation);
        Ok(life)
    }

    /// Up to `side` x `side` cells that are typical of the board.
    pub(crate) fn sample(&self, side: usize) -> Result<Grid> {
        let mut sample = Grid::new(self.size.0.min(side), self.size.1.min(side))?;
        match &self.cells {
            Cells::Whole(grid) => sample.paste(0, 0, grid),
            Cells::Placed(pattern, _) => {
                let density = (pattern.population() as f64 / self.area().max(1.0)).min(1.0);
                sample = Grid::soup_with_density(sample.width(), sample.height(), 1, density)?;
            }
        }
        Ok(sample)
    }

    /// The number of cells, which may be more than a `u64` holds.
    pub(crate) fn area(&self) -> f64 {
        self.size.0 as f64 * self.size.1 as f64
    }

    /// How many steps there are before the generation number overflows.
    pub(crate) fn steps_left(&self) -> u64 {
        u64::MAX - self.generation
    }

    pub(crate) fn check_steps(&self, steps: u64) -> Result<()> {
        ensure!(
            steps <= self.steps_left(),
            "the file is at generation {}, so {steps} more would overflow: the last is {}",
            self.generation,
            u64::MAX
        );
        Ok(())
    }

    /// The fields that every JSON report starts with.
    pub(crate) fn to_json(&self) -> Value {
        json!({
            "width": self.size.0,
            "height": self.size.1,
            "rule": self.rules.to_string(),
            "boundary": self.rules.boundary().to_string(),
        })
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ((width, height), rules) = (self.size, self.rules);
        write!(f, "{width} x {height} {rules} {}", rules.boundary())
    }
}
