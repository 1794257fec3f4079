//! A change to a board, in a form that can be made again.

use alloc::boxed::Box;

use life_core::{Boundary, Error, Generation, Grid, PasteMode, Rect, Rules, stamp};
use life_engines::AnyEngine;

use super::checkpoints::Kept;

/// About the most that one of our engines takes with a board of no cells.
const EMPTY_ENGINE_BYTES: usize = 4096;

pub(super) enum Edit {
    Cell(usize, usize, bool),
    Stamp {
        corner: (i64, i64),
        pattern: Grid,
        mode: PasteMode,
        boundary: Boundary,
    },
    /// The new size, and the place of the old board's corner.
    Resize((usize, usize), (i64, i64)),
    Rules(Rules),
    /// A change that is known only by the board that it gave.
    Replace(Box<Replacement>),
}

pub(super) struct Replacement {
    pub(super) board: Kept,
    /// If the engine changed too, the engines before and after, with boards of no cells.
    pub(super) engines: Option<[AnyEngine; 2]>,
}

impl Edit {
    /// Copies the pattern, which fails if memory runs out.
    pub(super) fn stamp(
        left: i64,
        top: i64,
        pattern: &Grid,
        mode: PasteMode,
        boundary: Boundary,
    ) -> Result<Self, Error> {
        Ok(Self::Stamp {
            corner: (left, top),
            pattern: pattern.cropped(Rect::new(0..pattern.width(), 0..pattern.height()))?,
            mode,
            boundary,
        })
    }

    pub(super) fn apply(&self, life: &mut AnyEngine) -> Result<(), Error> {
        match *self {
            Self::Cell(x, y, alive) => life.set(x, y, alive),
            Self::Stamp {
                corner: (left, top),
                ref pattern,
                mode,
                boundary,
            } => stamp(life, left, top, pattern, mode, boundary)?,
            Self::Resize((width, height), (left, top)) => life.resize(width, height, left, top)?,
            Self::Rules(rules) => life.set_rules(rules)?,
            Self::Replace(_) => unreachable!("a replay starts from its board"),
        }
        life.status()
    }

    /// Whether it plainly leaves `life` as it is.
    pub(super) fn changes_nothing(&self, life: &AnyEngine) -> bool {
        let (width, height) = (life.width(), life.height());
        match *self {
            Self::Cell(x, y, alive) => life.get(x, y) == alive,
            Self::Stamp {
                corner: (left, top),
                ref pattern,
                boundary,
                ..
            } => boundary == Boundary::Dead && pattern.overlap(left, top, width, height).is_none(),
            Self::Resize(size, corner) => (size, corner) == ((width, height), (0, 0)),
            Self::Rules(rules) => rules == life.rules(),
            Self::Replace(_) => false,
        }
    }

    /// Whether a failure can leave the board half changed.
    pub(super) fn works_in_place(&self) -> bool {
        matches!(self, Self::Cell(..) | Self::Stamp { .. })
    }

    /// The memory that it holds beside itself.
    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Stamp { pattern, .. } => 8 * pattern.width().div_ceil(64) * pattern.height(),
            Self::Replace(new) => {
                let engines = new.engines.iter().flatten().count();
                size_of::<Replacement>() + new.board.bytes() + engines * EMPTY_ENGINE_BYTES
            }
            _ => 0,
        }
    }
}
