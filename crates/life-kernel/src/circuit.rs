//! The rules as logic gates, which decide as many cells at once as a vector has bits.
//!
//! # The problem
//!
//! Counting neighbours cell by cell takes a dozen instructions for each cell, and uses one bit of a
//! register that has up to 512.
//!
//! # The idea
//!
//! *Bit-slicing*: let each bit of a vector stand for a different cell, and keep each binary digit of
//! a count in a vector of its own. An adder made of AND, OR and XOR then counts for all those cells
//! at once, and the cost of a generation is the number of gates.
//!
//! The gates are few because neighbours share their work. A cell's 3 x 3 block, the cell included,
//! is three lines of three cells. The [`Sum`] of each line serves three blocks, and two cells side
//! by side have two of their three lines in common:
//!
//! ```text
//!   before   near   far   after       one Sum each
//!      .       .     .      .
//!      .     first second   .         first  sees before, near and far
//!      .       .     .      .         second sees near, far and after
//! ```
//!
//! ```text
//! for each pair of cells along a row:
//!     far, after   = the sums of the next two lines
//!     shared       = gates(near, far)
//!     first        = gates(shared, before, first)
//!     second       = gates(shared, after, second)
//!     before, near = far, after
//! ```
//!
//! The lines may be columns or rows. The circuit knows nothing of how cells are stored.
//!
//! # Why it is right
//!
//! A gate never mixes one bit of a vector with another, so a circuit that is right for one pair of
//! cells is right for all. A pair depends on 12 cells, and the tests run every circuit, in both its
//! forms, on all 4,096 ways to fill them.
//!
//! # Use
//!
//! Make a [`Choice`] once, when the engine is made. Inside
//! [`dispatch_logic!`](crate::dispatch_logic), put [`with_circuit!`](crate::with_circuit) around
//! the loop that calls [`Circuit::next_pair`].

mod any_rule;
mod bits;
mod named;
#[cfg(test)]
mod tests;

use fearless_simd::Level;
use life_core::{Boundary, Rules};

use crate::lanes;

pub use any_rule::{AnyRule, Coefficients, Polynomial};
pub use bits::Bits;
pub(crate) use bits::SELECT;
pub use named::{Conway, DayAndNight, HighLife, Seeds};

/// How many of three cells in a line are alive, in binary.
#[derive(Clone, Copy, Debug)]
pub struct Sum<B> {
    /// The digit worth one.
    pub ones: B,
    /// The digit worth two.
    pub twos: B,
}

impl<B: Bits> Sum<B> {
    /// The sum of three cells, in 5 gates, or in 3 where a gate may have three inputs.
    ///
    /// Two sums with the same `b` and `c` have the gates for those in common, and the compiler
    /// computes them once.
    #[inline(always)]
    pub fn of(a: B, b: B, c: B) -> Self {
        let odd = b ^ c;
        let twos = if B::HAS_THREE_INPUT_GATES {
            B::gate::<SELECT>(odd, a, b)
        } else {
            (b & c) | (odd & a)
        };
        Self {
            ones: odd ^ a,
            twos,
        }
    }
}

/// The 3 x 3 block around one cell of a pair.
#[derive(Clone, Copy, Debug)]
pub struct Block<B> {
    cell: B,
    /// The line that the other cell of the pair does not see: `before` or `after`.
    outer: Sum<B>,
    near: Sum<B>,
    far: Sum<B>,
    /// Whether the block has an odd number of live cells. Only two-input circuits read this.
    odd: B,
    /// Whether the ones digits of the three lines are not all the same. Likewise.
    mixed: B,
}

/// A rule in the form of gates.
///
/// A circuit is written for one cell. Those of its gates that read only `near` and `far` are the
/// same for both cells of a pair, and the compiler computes them once.
pub trait Circuit<B: Bits> {
    /// The next state of a block's middle cell, by AND, OR, XOR and AND NOT.
    fn with_two_input_gates(&self, block: Block<B>) -> B;

    /// The same by [`Bits::gate`].
    fn with_three_input_gates(&self, block: Block<B>) -> B;

    /// The next state of two neighbouring `cells`, from the sums of the four lines across them:
    /// `[before, near, far, after]`. In a loop, a [`Sweep`] may save one more gate.
    #[inline(always)]
    fn next_pair(&self, [before, near, far, after]: [Sum<B>; 4], cells: [B; 2]) -> [B; 2] {
        Sweep::new(before, near).next_pair(self, [far, after], cells)
    }
}

/// What a loop along a row carries from one pair of cells to the next.
#[derive(Clone, Copy, Debug)]
pub struct Sweep<B> {
    before: Sum<B>,
    near: Sum<B>,
    /// `before.ones ^ near.ones`, which the previous pair has computed already.
    difference: B,
}

impl<B: Bits> Sweep<B> {
    /// Starts at the pair whose first two lines these are.
    #[inline(always)]
    pub fn new(before: Sum<B>, near: Sum<B>) -> Self {
        Self {
            before,
            near,
            difference: before.ones ^ near.ones,
        }
    }

    /// The next state of two neighbouring `cells`, given their last two lines. Moves on to the
    /// next pair.
    #[inline(always)]
    pub fn next_pair(
        &mut self,
        circuit: &(impl Circuit<B> + ?Sized),
        lines: [Sum<B>; 2],
        cells: [B; 2],
    ) -> [B; 2] {
        let [first, second] = self.next_blocks(lines, cells);
        if B::HAS_THREE_INPUT_GATES {
            let first = circuit.with_three_input_gates(first);
            [first, circuit.with_three_input_gates(second)]
        } else {
            let first = circuit.with_two_input_gates(first);
            [first, circuit.with_two_input_gates(second)]
        }
    }

    #[inline(always)]
    fn next_blocks(&mut self, [far, after]: [Sum<B>; 2], cells: [B; 2]) -> [Block<B>; 2] {
        let (near, next) = (self.near, Self::new(far, after));
        let inner_difference = near.ones ^ far.ones;
        let first = Block {
            cell: cells[0],
            outer: self.before,
            near,
            far,
            odd: self.difference ^ far.ones,
            mixed: self.difference | inner_difference,
        };
        let second = Block {
            cell: cells[1],
            outer: after,
            odd: next.difference ^ near.ones,
            mixed: next.difference | inner_difference,
            ..first
        };
        *self = next;
        [first, second]
    }
}

/// The smallest circuit that a SIMD level has for a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// [`Conway`].
    Conway,
    /// [`HighLife`].
    HighLife,
    /// [`Seeds`].
    Seeds,
    /// [`DayAndNight`].
    DayAndNight,
    /// [`AnyRule`].
    Other(Polynomial),
}

impl Choice {
    /// The choice for `rules` at this SIMD level. The boundary plays no part.
    pub fn new(rules: Rules, level: Level) -> Self {
        if rules.with_boundary(Boundary::Dead) == Rules::CONWAY {
            return Self::Conway;
        }
        match Self::smallest(rules) {
            smallest if has_every_circuit(lanes(level)) => smallest,
            _ => Self::Other(Polynomial::new(rules)),
        }
    }

    fn smallest(rules: Rules) -> Self {
        let is = |births: &[u8], survivals: &[u8]| {
            rules.births().eq(births.iter().copied())
                && rules.survivals().eq(survivals.iter().copied())
        };
        if is(&[3], &[2, 3]) {
            Self::Conway
        } else if is(&[3, 6], &[2, 3]) {
            Self::HighLife
        } else if is(&[2], &[]) {
            Self::Seeds
        } else if is(&[3, 6, 7, 8], &[3, 4, 6, 7, 8]) {
            Self::DayAndNight
        } else {
            Self::Other(Polynomial::new(rules))
        }
    }
}

/// Whether HighLife, Seeds and Day & Night use their own circuits on vectors of this many words.
///
/// On x86 they do only from AVX2 on. Few processors in use are older, and there the three would
/// be a quarter of all the code to compile.
pub const fn has_every_circuit(lanes: usize) -> bool {
    lanes > 2 || !cfg!(any(target_arch = "x86", target_arch = "x86_64"))
}

/// `with_circuit!(simd: S, choice, circuit => work)` evaluates `work` with `circuit` bound to a
/// reference to the [`Circuit`] that a [`Choice`] names. The choice must have been made for the
/// level of `simd`, whose type is `S`.
///
/// `work` is compiled once for each circuit at each SIMD level, so keep it to the inner loops.
#[macro_export]
macro_rules! with_circuit {
    ($simd:ident: $S:ty, $choice:expr, $circuit:ident => $work:expr) => {
        $crate::with_circuit!(@ $simd: $S, $choice, $circuit => $work; HighLife Seeds DayAndNight)
    };
    (@ $simd:ident: $S:ty, $choice:expr, $circuit:ident => $work:expr; $($rare:ident)+) => {
        match $choice {
            $crate::circuit::Choice::Conway => {
                let $circuit = &$crate::circuit::Conway;
                $work
            }
            $($crate::circuit::Choice::$rare => {
                if const { $crate::circuit::has_every_circuit(<$S as Simd>::u64s::LEN) } {
                    let $circuit = &$crate::circuit::$rare;
                    $work
                } else {
                    unreachable!("the circuit was chosen for another level")
                }
            })+
            $crate::circuit::Choice::Other(polynomial) => {
                let coefficients = $crate::circuit::Coefficients::new($simd);
                let $circuit = &$crate::circuit::AnyRule::new(polynomial, &coefficients);
                $work
            }
        }
    };
}
