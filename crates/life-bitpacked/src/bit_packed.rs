//! The tuned engine, which is the dense board of `life-kernel` on one thread.

use life_core::{Engine, Error, Generation, Rules};
use life_kernel::dense::Board;

/// A dense board on one thread. It runs every rule, both boundaries and every size.
///
/// A large board takes under 1.3 bits a cell, and stepping never allocates. One call of
/// [`advance`](Generation::advance) beats a loop of [`next_gen`](Generation::next_gen) on a board
/// that is larger than the cache, because it does several generations in each pass over memory.
/// To draw or edit many cells, use a [window](Generation::read_window), not a loop of `get`.
#[derive(Clone, Debug)]
pub struct BitPacked {
    board: Board,
}

impl Engine for BitPacked {
    fn empty(width: usize, height: usize, rules: Rules) -> Result<Self, Error> {
        Board::new(width, height, rules, 1).map(|board| Self { board })
    }
}

impl Generation for BitPacked {
    life_core::forward_generation!(reads, edits, steps: self => self.board);
}
