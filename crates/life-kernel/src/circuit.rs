//! The rules as logic gates, which decide as many cells at once as a word has bits.
//!
//! The circuit knows nothing of the layout. It counts a cell's 3 x 3 block, the cell included, as
//! three [`Sum`]s of three cells in a line. Cells go through it in pairs, because neighbours share
//! two of their three lines:
//!
//! ```text
//!   before   near   far   after       one Sum each
//!      .       .     .      .
//!      .     first second   .         first  sees before, near and far
//!      .       .     .      .         second sees near, far and after
//! ```
//!
//! Conway's rule takes 16 gates a cell: 4 for its share of [`Sum::of_two_lines`] and 12 for its
//! share of [`Circuit::next_pair`].

use core::ops::{BitAnd, BitOr, BitXor, Not};

use life_core::{Boundary, Rules};

/// A word or a SIMD vector, each of whose bits is a separate cell.
pub trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
}

impl<T> Bits for T where
    T: Copy + BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T> + Not<Output = T>
{
}

/// How many of three cells in a line are alive, in binary.
#[derive(Clone, Copy, Debug)]
pub struct Sum<B> {
    /// The digit worth one.
    pub ones: B,
    /// The digit worth two.
    pub twos: B,
}

impl<B: Bits> Sum<B> {
    /// The sum of three cells, in 5 gates.
    #[inline(always)]
    pub fn of(a: B, b: B, c: B) -> Self {
        let odd = b ^ c;
        Self {
            ones: odd ^ a,
            twos: (b & c) | (odd & a),
        }
    }

    /// The sums of the first three and of the last three of four cells, in 8 gates.
    #[inline(always)]
    pub fn of_two_lines([a, b, c, d]: [B; 4]) -> [Self; 2] {
        // The compiler computes what the two have in common once.
        [Self::of(a, b, c), Self::of(d, b, c)]
    }
}

/// A rule in the form of gates.
pub trait Circuit<B: Bits> {
    /// The next state of two neighbouring `cells`, from the sums of the four lines across them:
    /// `[before, near, far, after]` in the picture above.
    fn next_pair(&self, lines: [Sum<B>; 4], cells: [B; 2]) -> [B; 2];
}

/// `B3/S23`: a cell lives if its block holds three live cells, or four with the cell among them.
#[derive(Clone, Copy, Debug)]
pub struct Conway;

impl Conway {
    /// Whether this circuit serves `rules`. The boundary is the layout's business.
    pub fn serves(rules: Rules) -> bool {
        rules.with_boundary(Boundary::Dead) == Rules::CONWAY
    }
}

impl<B: Bits> Circuit<B> for Conway {
    /// The gates come from a search for the smallest circuit, so they are no textbook adder. The
    /// test below runs them on every input.
    #[inline(always)]
    fn next_pair(&self, [before, near, far, after]: [Sum<B>; 4], cells: [B; 2]) -> [B; 2] {
        // Six gates encode the shared count, 0 to 6, in three signals.
        let shared_odd = near.ones ^ far.ones;
        let mixed = (shared_odd | far.ones) ^ near.twos;
        // The twos digit of the shared count plus one.
        let shared_twos = far.twos ^ mixed;
        // Set when the shared count is from 1 to 4.
        let shared_fits = (near.twos ^ far.twos) | mixed;

        let decide = |own: Sum<B>, cell: B| {
            let odd = own.ones ^ shared_odd;
            let twos = own.twos ^ shared_twos;
            let in_range = shared_fits ^ (own.twos & twos);
            let wrong_twos = (odd & !shared_odd) ^ twos;
            in_range & (odd | cell) & !wrong_twos
        };
        [decide(before, cells[0]), decide(after, cells[1])]
    }
}

/// Any Life-like rule, given at run time as constants that feed one fixed circuit.
#[derive(Clone, Copy, Debug)]
pub struct AnyRule<B> {
    /// The rule for blocks of 0 to 7 as a polynomial over XOR and AND, in the cell and the three
    /// digits of the count. Bit 0 of an index stands for the cell, and bits 1 to 3 for the digits.
    terms: [B; 16],
    /// A block of 8 or 9 has the low digits of 0 or 1. These flip the answer where the rule treats
    /// a dead cell in 8 unlike one in 0, and a live cell in 9 unlike one in 1.
    flip_eight: B,
    flip_nine: B,
}

impl<B: Bits> AnyRule<B> {
    /// The circuit for `rules`. `splat` turns a word of all zeros or all ones into a `B`.
    #[inline(always)]
    pub fn new(rules: Rules, splat: impl Fn(u64) -> B) -> Self {
        let next = |alive: bool, block: u8| rules.next_state(alive, block - u8::from(alive));
        // No block of 0 has a live cell, so that entry is free to serve the block of 8.
        let truth = |index: u8| match index {
            1 => next(true, 8),
            _ => next(index & 1 == 1, index >> 1),
        };
        let mut terms: u16 = (0..16).map(|index| u16::from(truth(index)) << index).sum();
        for (shift, lower) in [(1, 0x5555), (2, 0x3333), (4, 0x0f0f), (8, 0x00ff)] {
            terms ^= (terms & lower) << shift;
        }
        let constant = |set: bool| splat(if set { u64::MAX } else { 0 });
        Self {
            terms: core::array::from_fn(|index| constant((terms >> index) & 1 == 1)),
            flip_eight: constant(next(false, 8) != next(false, 0)),
            flip_nine: constant(next(true, 9) != next(true, 1)),
        }
    }

    #[inline(always)]
    fn decide(&self, own: Sum<B>, shared: [B; 3], cell: B) -> B {
        let ones = own.ones ^ shared[0];
        let middle = Sum::of(own.ones & shared[0], own.twos, shared[1]);
        let (twos, fours) = (middle.ones, middle.twos ^ shared[2]);
        let eights = middle.twos & shared[2];

        let by_cell = |at: usize| self.terms[at] ^ (cell & self.terms[at + 1]);
        let by_ones = |at: usize| by_cell(at) ^ (ones & by_cell(at + 2));
        let by_twos = |at: usize| by_ones(at) ^ (twos & by_ones(at + 4));
        let flip = (self.flip_eight & !cell) | (self.flip_nine & ones);
        by_twos(0) ^ (fours & by_twos(8)) ^ (eights & flip)
    }
}

impl<B: Bits> Circuit<B> for AnyRule<B> {
    #[inline(always)]
    fn next_pair(&self, [before, near, far, after]: [Sum<B>; 4], cells: [B; 2]) -> [B; 2] {
        let upper = Sum::of(near.ones & far.ones, near.twos, far.twos);
        let shared = [near.ones ^ far.ones, upper.ones, upper.twos];
        [
            self.decide(before, shared, cells[0]),
            self.decide(after, shared, cells[1]),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs all 4,096 blocks of 3 x 4 cells through the circuit.
    fn check(circuit: &impl Circuit<u64>, rules: Rules) {
        for block in 0..1_u64 << 12 {
            let cell = |at: usize| (block >> at) & 1;
            let line = |at: usize| Sum::of(cell(at), cell(at + 1), cell(at + 2));
            let found = circuit.next_pair([0, 3, 6, 9].map(line), [cell(4), cell(7)]);
            let expected = [0, 3].map(|start| {
                let neighbours = ((block >> start) & 0b111_101_111).count_ones() as u8;
                u64::from(rules.next_state(cell(start + 4) == 1, neighbours))
            });
            assert_eq!(
                found.map(|word| word & 1),
                expected,
                "{rules} on {block:012b}"
            );
        }
    }

    #[test]
    fn conway_is_right_on_every_input() {
        check(&Conway, Rules::CONWAY);
    }

    /// The circuit is linear in the rule's 18 bits, so these rules vouch for all the others.
    #[test]
    fn every_single_count_is_right_on_every_input() {
        for count in 0..=8 {
            for rules in [Rules::new(&[count], &[]), Rules::new(&[], &[count])] {
                let rules = rules.unwrap();
                check(&AnyRule::new(rules, |word| word), rules);
            }
        }
        for rule in ["B/S", "B3/S23", "B012345678/S012345678", "B3678/S34678"] {
            let rules = rule.parse().unwrap();
            check(&AnyRule::new(rules, |word| word), rules);
        }
    }

    #[test]
    fn conway_serves_its_rule_on_either_boundary() {
        assert!(Conway::serves(Rules::CONWAY.with_boundary(Boundary::Wrap)));
        assert!(!Conway::serves("B36/S23".parse().unwrap()));
    }
}
