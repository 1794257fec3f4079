//! Notices when life reaches the edge of the board.

use life_core::{Generation, Rules};

/// The edge is watched exactly for this many generations. After that it would spoil long jumps.
const WATCHED_FOR: u64 = 4096;

/// Looks at a board just often enough that no touch of the edge slips by.
#[derive(Debug)]
pub(super) struct EdgeWatch {
    /// Whether cells can appear from nowhere, rather than spreading by one cell a generation.
    is_b0: bool,
    is_on: bool,
    touched: bool,
}

impl EdgeWatch {
    pub(super) fn new(rules: Rules, is_on: bool) -> Self {
        Self {
            is_b0: rules.next_state(false, 0),
            is_on,
            touched: false,
        }
    }

    pub(super) fn touched(&self) -> bool {
        self.touched
    }

    /// Whether there is anything left to find out.
    pub(super) fn is_waiting(&self) -> bool {
        self.is_on && !self.touched
    }

    /// Looks at `life`, which has taken `done` steps. Gives the number to take before looking
    /// again, or `None` if only the last board is still of interest.
    pub(super) fn look(&mut self, life: &impl Generation, done: u64) -> Option<u64> {
        if !self.is_waiting() {
            return None;
        }
        let gap = life.bounding_box().map(|live| {
            let right = life.width() - live.columns().end;
            let bottom = life.height() - live.rows().end;
            live.left.min(live.top).min(right).min(bottom) as u64
        });
        self.touched = gap == Some(0);
        let gap = if self.is_b0 { Some(1) } else { gap };
        gap.filter(|_| !self.touched && done < WATCHED_FOR)
    }
}
