//! Every circuit, in both its forms, on every input.

use fearless_simd::{Level, dispatch, prelude::*, u64x2, u64x4, u64x8};

use super::*;

/// The next state of both middle cells of a 3 x 4 block, whose cells are the bits of `block`.
fn expected(rules: Rules, block: usize) -> [bool; 2] {
    [block, block >> 3].map(|block| {
        let neighbours = (block & 0b111_101_111).count_ones() as u8;
        rules.next_state(block & 0b000_010_000 != 0, neighbours)
    })
}

/// Runs all 4,096 blocks through the circuit, 64 at a time.
fn check<S: Simd>(simd: S, circuit: &dyn Circuit<S::u64s>, rules: Rules) {
    for first in (0..1 << 12).step_by(64) {
        let word = |bit: &dyn Fn(usize) -> bool| -> u64 {
            (0..64).map(|nth| u64::from(bit(first + nth)) << nth).sum()
        };
        let cell = |at: usize| S::u64s::splat(simd, word(&|block| (block >> at) & 1 == 1));
        let [before, near, far, after] =
            [0, 3, 6, 9].map(|at| Sum::of(cell(at), cell(at + 1), cell(at + 2)));
        let blocks = Sweep::new(before, near).next_blocks([far, after], [cell(4), cell(7)]);
        let wanted = [0, 1].map(|nth| word(&|block| expected(rules, block)[nth]));

        let found = blocks.map(|block| circuit.with_two_input_gates(block)[0]);
        assert_eq!(found, wanted, "{rules}, two inputs, from {first:012b}");
        let found = blocks.map(|block| circuit.with_three_input_gates(block)[0]);
        assert_eq!(found, wanted, "{rules}, three inputs, from {first:012b}");
    }
}

/// On AVX-512, the best level uses the real three-input gate. Any other uses its stand-in.
fn levels() -> [Level; 2] {
    let best = Level::try_detect().unwrap_or(Level::baseline());
    [Level::baseline(), best]
}

fn check_choice(choice: Choice, rules: Rules) {
    // Not by `with_circuit!`, which leaves some circuits out at some levels.
    for level in levels() {
        dispatch!(level, simd => match choice {
            Choice::Conway => check(simd, &Conway, rules),
            Choice::HighLife => check(simd, &HighLife, rules),
            Choice::Seeds => check(simd, &Seeds, rules),
            Choice::DayAndNight => check(simd, &DayAndNight, rules),
            Choice::Other(terms) => {
                check(simd, &AnyRule::new(terms, &Coefficients::new(simd)), rules);
            }
        });
    }
}

#[test]
fn named_rules_get_their_own_circuits_which_are_right_on_every_input() {
    for (rule, choice) in [
        ("B3/S23", Choice::Conway),
        ("B36/S23", Choice::HighLife),
        ("B2/S", Choice::Seeds),
        ("B3678/S34678", Choice::DayAndNight),
    ] {
        let rules: Rules = rule.parse().unwrap();
        assert_eq!(Choice::smallest(rules), choice);
        assert_eq!(
            Choice::smallest(rules.with_boundary(Boundary::Wrap)),
            choice
        );
        for level in levels() {
            let is_compiled = choice == Choice::Conway || has_every_circuit(lanes(level));
            assert_eq!(Choice::new(rules, level) == choice, is_compiled);
        }
        check_choice(choice, rules);
        check_choice(Choice::Other(Polynomial::new(rules)), rules);
    }
}

/// The circuit is linear in the rule's 18 bits, so these rules vouch for all the others.
#[test]
fn every_single_count_is_right_on_every_input() {
    for count in 0..=8 {
        for rules in [Rules::new(&[count], &[]), Rules::new(&[], &[count])] {
            let rules = rules.unwrap();
            check_choice(Choice::Other(Polynomial::new(rules)), rules);
        }
    }
}

#[test]
fn rules_beside_the_named_ones_are_right_on_every_input() {
    for rule in [
        "B/S",
        "B38/S23",
        "B3/S023",
        "B2/S0",
        "B08/S08",
        "B0136/S238",
    ] {
        let rules = rule.parse().unwrap();
        check_choice(Choice::smallest(rules), rules);
    }
}

#[test]
fn a_gate_follows_its_table_in_vectors_of_every_width() {
    fn check<S: Simd, V: Bits + SimdBase<S, Element = u64>>(simd: S) {
        let input = |byte: u64| V::from_fn(simd, |lane| byte << (8 * lane));
        let found = V::gate::<0x2B>(input(0xF0), input(0xCC), input(0xAA));
        for (lane, word) in found.as_slice().iter().enumerate() {
            assert_eq!(word.to_le_bytes()[lane], 0x2B);
        }
    }
    for level in levels() {
        dispatch!(level, simd => {
            check::<_, u64x2<_>>(simd);
            check::<_, u64x4<_>>(simd);
            check::<_, u64x8<_>>(simd);
        });
    }
}
