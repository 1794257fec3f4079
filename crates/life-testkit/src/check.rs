//! The parts of the suite.

use std::fmt;

/// One part of the suite. [`conformance!`](crate::conformance) makes a test of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Check {
    /// Underpopulation, survival, overpopulation and birth, at each neighbour count.
    FourRules,
    /// All 512 neighbourhoods: in the middle, on each edge and in each corner.
    Neighbourhoods,
    /// Every board up to 4 x 4.
    SmallBoards,
    /// Boards with no cells, single rows and columns, and sides on and beside powers of two.
    Sizes,
    /// Blinkers, gliders and soups across word, vector, band and tile seams.
    Seams,
    /// Dense, sparse, full and edge-hugging boards over many generations.
    RandomBoards,
    /// `advance` in one call and in pieces, short and long.
    Advance,
    /// Random sequences of steps, edits, window reads and writes, and counts.
    Edits,
    /// A flipped or transposed board must give the flipped or transposed answer.
    Symmetry,
    /// Other Life-like rules, those with `B0` among them.
    OtherRules,
    /// The wrapping boundary, down to 1 x 1.
    Torus,
}

impl Check {
    /// Every check, in the order in which a suite runs them.
    pub fn all() -> &'static [Self] {
        &[
            Self::FourRules,
            Self::Neighbourhoods,
            Self::SmallBoards,
            Self::Sizes,
            Self::Seams,
            Self::RandomBoards,
            Self::Advance,
            Self::Edits,
            Self::Symmetry,
            Self::OtherRules,
            Self::Torus,
        ]
    }

    /// Whether it tests something that a bare function or a program does not have.
    pub(crate) fn needs_engine(self) -> bool {
        matches!(
            self,
            Self::Advance | Self::Edits | Self::OtherRules | Self::Torus
        )
    }
}

/// The name of its test, such as `small_boards`.
impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::FourRules => "four_rules",
            Self::Neighbourhoods => "neighbourhoods",
            Self::SmallBoards => "small_boards",
            Self::Sizes => "sizes",
            Self::Seams => "seams",
            Self::RandomBoards => "random_boards",
            Self::Advance => "advance",
            Self::Edits => "edits",
            Self::Symmetry => "symmetry",
            Self::OtherRules => "other_rules",
            Self::Torus => "torus",
        })
    }
}
