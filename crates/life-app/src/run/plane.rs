//! When a bounded board may stand for the open plane.

use alloc::format;

use life_core::{Boundary, Error, Generation, Rules};

use super::Run;

/// A board stands for the open plane for as long as life is known to have kept off its edge.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plane {
    pub(super) size: (usize, usize),
    pub(super) may_have_touched_edge: bool,
}

/// Checks that a bounded board can stand for the plane under these rules.
pub(super) fn check_rules(rules: Rules) -> Result<(), Error> {
    if rules.next_state(false, 0) {
        Err(Error::unsupported(format!(
            "the plane cannot run {rules}: under a rule with B0 all of it comes to life, so the \
             board needs a size or a margin"
        )))
    } else if rules.boundary() == Boundary::Wrap {
        Err(Error::unsupported("a torus cannot be run on the plane"))
    } else {
        Ok(())
    }
}

impl Run {
    /// Whether the board stands for the open plane.
    pub fn is_plane(&self) -> bool {
        let size = (self.life().width(), self.life().height());
        self.plane.is_some_and(|plane| plane.size == size)
    }

    /// Checks that the board, if it stands for the plane, still has the cells that the plane would.
    pub(super) fn check_plane(&self) -> Result<(), Error> {
        let Some(plane) = self.plane.filter(|_| self.is_plane()) else {
            return Ok(());
        };
        if plane.may_have_touched_edge || self.seen.1 != self.history.advances() {
            let message =
                "the board no longer stands for the plane: life may have reached its edge";
            return Err(Error::unsupported(message));
        }
        check_rules(self.life().rules())
    }
}
