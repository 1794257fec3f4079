//! Rules and boundaries, and how they are written.

use life_core::ErrorKind::InvalidRules;
use life_core::{Boundary, Rules};

use crate::assert_refused;

#[test]
fn the_default_is_conway_on_a_dead_boundary() {
    let rules = Rules::default();
    assert_eq!((rules, rules.boundary()), (Rules::CONWAY, Boundary::Dead));
    assert_eq!(Boundary::default(), Boundary::Dead);
    for count in 0..=u8::MAX {
        assert_eq!(rules.next_state(false, count), count == 3);
        assert_eq!(rules.next_state(true, count), count == 2 || count == 3);
    }
}

#[test]
fn every_set_of_counts_is_kept_printed_and_parsed() {
    let counts =
        |set: u32| -> Vec<u8> { (0..=8).filter(|count| (set >> count) & 1 == 1).collect() };
    for set in 0..512 {
        // An odd multiplier takes the survivals through every set as well.
        let (births, survivals) = (counts(set), counts(set * 181));
        let rules = Rules::new(&births, &survivals).unwrap();
        assert_eq!(rules.births().collect::<Vec<_>>(), births);
        assert_eq!(rules.survivals().collect::<Vec<_>>(), survivals);
        assert_eq!(rules.to_string().parse::<Rules>().unwrap(), rules);
    }
}

#[test]
fn counts_may_repeat_and_come_in_any_order_but_stop_at_eight() {
    assert_eq!(Rules::new(&[3, 3], &[3, 2]).unwrap(), Rules::CONWAY);
    assert_refused(
        Rules::new(&[9], &[]),
        InvalidRules,
        "at most 8 neighbours, not 9",
    );
    assert_refused(Rules::new(&[], &[2, 255]), InvalidRules, "not 255");
}

#[test]
fn the_usual_spellings_are_read() {
    for (spellings, printed) in [
        (
            &[
                "B3/S23",
                "b3s23",
                "S23/B3",
                "s32b3",
                "23/3",
                "Life",
                "B3/23",
                "23/B3",
                "S23/3",
                "3/S23",
                "23B3",
                "3S23",
                "23/3/2",
                "B3/S23/C2",
                "Conway's Life",
                " B3 / S23\n",
            ][..],
            "B3/S23",
        ),
        (&["B2/S", "b2s", "/2", "sb2", "B2", "Seeds"], "B2/S"),
        (&["B234", "Persian Rug"], "B234/S"),
        (&["S23"], "B/S23"),
        (&["23/2"], "B2/S23"),
        (&["HighLife", "high life", "HIGH-LIFE"], "B36/S23"),
        (
            &["Day & Night", "Day and Night", "DayAndNight", "day_night"],
            "B3678/S34678",
        ),
        (&["3-4 Life", "34 Life"], "B34/S34"),
        (&["2x2"], "B36/S125"),
        (&["Life without Death"], "B3/S012345678"),
        (&["B/S0", "0/", "bs0"], "B/S0"),
        (&["B/S", "/", "bs"], "B/S"),
    ] {
        for spelling in spellings {
            let rules: Rules = spelling.parse().unwrap();
            assert_eq!(rules.to_string(), printed, "{spelling:?}");
            assert_eq!(rules.boundary(), Boundary::Dead);
        }
    }
}

#[test]
fn what_is_not_life_like_is_refused_with_the_reason() {
    for (texts, cause) in [
        (&["B3/S23:T64,64"][..], "leave out the `:` suffix"),
        (&["B2/S34H"], "hexagonal"),
        (&["B2/S013V"], "von Neumann"),
        (&["345/2/4", "B2/S/C3"], "Generations"),
        (&["B5-8/S4-8", "2-3/3"], "range of counts"),
        (&["B2-a/S12", "B3/S2-i34q"], "non-totalistic"),
        (
            &[
                "R5,C0,M1,S34..58,B34..45,NM",
                "R2,C2,S5-9,B7-8",
                "5,34,45,34,58",
            ],
            "Larger than Life",
        ),
        (
            &[
                "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA",
                "MAPA/B/cD",
            ],
            "MAP rules",
        ),
        (&["LifeSuper", "B36/S23Super"], "LifeSuper"),
        (&["W110"], "one-dimensional"),
        (&["LifeHistory"], "leave it out"),
        (&["WireWorld", "Langtons-Loops", "JvN29"], "rule table"),
        (&["B9/S23", "239/3"], "not 9"),
        (
            &["", "23", "B3/B3", "2B3/S2", "S3S3", "B3/S2x", "B٣/S23"],
            "as in B3/S23",
        ),
        (
            &["WireWorld", "Brains", "Banks", "Bosch", "1/2/3/4"],
            "as in B3/S23",
        ),
    ] {
        for text in texts {
            assert_refused(text.parse::<Rules>(), InvalidRules, cause);
            assert_refused(text.parse::<Rules>(), InvalidRules, &format!("{text:?}"));
        }
    }
}

#[test]
fn no_short_text_panics_and_what_is_read_reads_back() {
    let alphabet = ["", "B", "s", "/", "3", "9", "-", "h", "é"];
    for number in 0..alphabet.len().pow(5) {
        let letter = |place| alphabet[number / alphabet.len().pow(place) % alphabet.len()];
        match (0..5).map(letter).collect::<String>().parse::<Rules>() {
            Ok(rules) => assert_eq!(rules.to_string().parse::<Rules>().unwrap(), rules),
            Err(error) => assert_eq!(error.kind(), InvalidRules),
        }
    }
}

#[test]
fn the_boundary_is_part_of_the_rules_but_not_of_the_notation() {
    let torus = Rules::CONWAY.with_boundary(Boundary::Wrap);
    assert_ne!(torus, Rules::CONWAY);
    assert_eq!(torus.boundary(), Boundary::Wrap);
    assert_eq!(
        format!("{torus:>7} {torus:?}"),
        " B3/S23 Rules(B3/S23, wrap)"
    );
}

#[test]
fn boundaries_have_names() {
    for (boundary, name) in [(Boundary::Dead, "dead"), (Boundary::Wrap, "wrap")] {
        assert_eq!(format!("{boundary:5}"), format!("{name} "));
        assert_eq!(name.to_uppercase().parse::<Boundary>().unwrap(), boundary);
    }
    assert_refused(
        "klein".parse::<Boundary>(),
        InvalidRules,
        "\"klein\": expected `dead` or `wrap`",
    );
}
