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
//! Conway's rule takes 12 gates a cell in [`Circuit::next_pair`], and 5 more for a [`Sum`].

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
        // Six gates encode the shared count in three signals:
        //
        //   count         0 1 2 3 4 5 6
        //   shared_odd    0 1 0 1 0 1 0
        //   shared_twos   0 1 1 0 0 1 1
        //   shared_fits   0 1 1 1 1 0 0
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
            // Written as `odd & !shared_odd`, this compiles to one instruction more.
            let wrong_twos = (odd & own.ones) ^ twos;
            in_range & (odd | cell) & !wrong_twos
        };
        [decide(before, cells[0]), decide(after, cells[1])]
    }
}

/// Any Life-like rule, given at run time.
///
/// The rule is a polynomial, over XOR and AND, in the four binary digits of the block's count. Each
/// of its ten coefficients depends on the cell alone, so it is one of four things: never, if dead,
/// if alive, or always. Looking it up takes a load, where computing it would take two gates.
#[derive(Clone, Copy, Debug)]
pub struct AnyRule<B> {
    /// Term `n` multiplies the digits that are set in `n`. Its bit 0 is its value for a dead cell,
    /// and its bit 1 for a live one.
    terms: [u8; 10],
    never: B,
}

impl<B: Bits> AnyRule<B> {
    /// The circuit for `rules`. `splat` fills a `B` with copies of a word.
    #[inline(always)]
    pub fn new(rules: Rules, splat: impl Fn(u64) -> B) -> Self {
        Self {
            terms: polynomial(rules),
            never: splat(0),
        }
    }

    #[inline(always)]
    fn decide(&self, own: Sum<B>, shared: [B; 3], cell: B) -> B {
        let ones = own.ones ^ shared[0];
        let middle = Sum::of(own.ones & shared[0], own.twos, shared[1]);
        let (twos, fours) = (middle.ones, middle.twos ^ shared[2]);
        let eights = middle.twos & shared[2];

        let values = [self.never, !cell, cell, !self.never];
        let term = |n: usize| values[usize::from(self.terms[n]) % 4];
        let by_ones = |n: usize| term(n) ^ (ones & term(n + 1));
        let by_twos = |n: usize| by_ones(n) ^ (twos & by_ones(n + 2));
        by_twos(0) ^ (fours & by_twos(4)) ^ (eights & by_ones(8))
    }
}

/// Each term is the XOR of the rule's answers for every count whose digits are among the term's.
fn polynomial(rules: Rules) -> [u8; 10] {
    let answers = |count: u8| {
        let if_alive = rules.next_state(true, count.saturating_sub(1));
        u8::from(rules.next_state(false, count)) + 2 * u8::from(if_alive)
    };
    core::array::from_fn(|term| {
        let counts = (0..10).filter(|count| count & !(term as u8) == 0);
        counts.fold(0, |sum, count| sum ^ answers(count))
    })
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
