//! When a bounded board may stand for the open plane.

use alloc::format;

use life_core::{Boundary, Error, Generation};

use super::Run;

/// A board stands for the open plane for as long as life is known to have kept off its edge.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plane {
    pub(super) size: (usize, usize),
    pub(super) may_have_touched_edge: bool,
}

impl Run {
    /// Whether the board stands for the open plane.
    pub fn is_plane(&self) -> bool {
        self.plane.is_some()
    }

    /// Checks that the board, if it stands for the plane, still has the cells that the plane would.
    pub(super) fn check_plane(&self) -> Result<(), Error> {
        let Some(plane) = self.plane else {
            return Ok(());
        };
        let (life, rules) = (self.life(), self.life().rules());
        let why = if plane.may_have_touched_edge || self.seen.1 != self.history.advances() {
            "life may have reached its edge"
        } else if plane.size != (life.width(), life.height()) {
            "its size was changed"
        } else if rules.boundary() == Boundary::Wrap || rules.next_state(false, 0) {
            "it has a torus or a rule with B0"
        } else {
            return Ok(());
        };
        let message = format!("the board no longer stands for the plane: {why}");
        Err(Error::unsupported(message))
    }
}
