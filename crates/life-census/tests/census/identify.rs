use std::collections::HashSet;

use life_census::{Identity, Kind, Space, identify};
use life_core::{Boundary, Engine, ErrorKind, Generation, Grid, PasteMode, Rules, stamp};
use life_naive::Naive;

use crate::{cells, objects, on_plane, plane};

const R_PENTOMINO: &str = ".OO OO. .O.";
const GLIDER: &str = ".O. ..O OOO";
const TORUS: Rules = Rules::CONWAY.with_boundary(Boundary::Wrap);

fn on_board(size: (usize, usize), rules: Rules, parts: &[(i64, i64, &str)]) -> Identity {
    let mut life = Naive::empty(size.0, size.1, rules).unwrap();
    for &(x, y, text) in parts {
        stamp(
            &mut life,
            x,
            y,
            &cells(text),
            PasteMode::Or,
            rules.boundary(),
        )
        .unwrap();
    }
    identify(&mut life, rules, Space::Bounded, None, |_| true).unwrap()
}

fn motion(found: &Identity) -> (Kind, u64, (i64, i64)) {
    (
        found.kind,
        found.whole.as_ref().unwrap().period(),
        found.shift.unwrap(),
    )
}

#[test]
fn methuselahs_have_their_published_lifespans_and_ash() {
    for (rows, lifespan, ash) in [
        (
            R_PENTOMINO,
            1103,
            "8 block, 6 glider, 4 blinker, 4 beehive, 1 boat, 1 ship, 1 loaf",
        ),
        (
            ".O..... ...O... OO..OOO",
            5206,
            "41 blinker, 34 block, 30 beehive, 13 glider, 8 boat, 5 loaf, 3 ship, 2 barge, 2 pond, 1 mango",
        ),
        ("......O. OO...... .O...OOO", 130, ""),
    ] {
        let found = on_plane(&[(0, 0, cells(rows))]);
        assert_eq!((found.lifespan, &*objects(&found)), (Some(lifespan), ash));
        assert_eq!(
            found.kind,
            if ash.is_empty() {
                Kind::Dies
            } else {
                Kind::Settles
            }
        );
    }
}

#[test]
fn a_spaceship_has_its_period_and_its_movement_on_the_plane_and_across_a_seam() {
    assert_eq!(
        motion(&on_plane(&[(0, 0, cells(GLIDER))])),
        (Kind::Spaceship, 4, (1, 1))
    );
    let copperhead = (Kind::Spaceship, 10, (0, -1));
    assert_eq!(
        motion(&on_plane(&[(0, 0, cells("copperhead"))])),
        copperhead
    );
    assert_eq!(
        motion(&on_board((20, 21), TORUS, &[(-3, -5, "copperhead")])),
        copperhead
    );
    let walled = on_board((20, 20), Rules::CONWAY, &[(5, 5, GLIDER)]);
    assert_eq!(
        (walled.kind, &*objects(&walled)),
        (Kind::Settles, "1 block")
    );
}

#[test]
fn a_group_counts_as_the_most_parts_that_evolve_alone() {
    for (text, parts) in [
        ("bi-block", "2 block"),
        ("traffic light", "4 blinker"),
        ("honey farm", "4 beehive"),
        ("ship-tie", "1 ship-tie"),
        ("table on table", "1 table on table"),
        ("aircraft carrier", "1 aircraft carrier"),
        ("pulsar", "1 pulsar"),
        ("pentadecathlon", "1 pentadecathlon"),
        ("queen bee shuttle", "1 queen bee shuttle"),
        ("OO.OO OO.OO ..... OO.OO OO.OO", "4 block"),
        (".O.....O. ..O.....O OOO...OOO", "2 glider"),
    ] {
        let found = on_plane(&[(0, 0, cells(text))]);
        assert_eq!((found.lifespan, &*objects(&found)), (Some(0), parts));
    }
}

#[test]
fn a_steady_population_is_not_taken_for_settled() {
    let with_block = |x, y| on_plane(&[(0, 0, cells(GLIDER)), (x, y, cells("block"))]);
    let hit = with_block(5000, 5000);
    assert!(hit.lifespan.unwrap() > 19_900 && !objects(&hit).contains("glider"));
    let missed = with_block(5000, 5020);
    assert_eq!((missed.kind, missed.lifespan), (Kind::Settles, Some(0)));
    assert_eq!(with_block(500_000, 500_000).kind, Kind::Unknown);

    // The faster spaceship catches the slower.
    let chase = on_plane(&[
        (0, 0, cells("copperhead")),
        (
            2,
            900,
            cells("O.O. ...O ...O O..O .OOO").rotated(2).unwrap(),
        ),
    ]);
    assert!(chase.lifespan.unwrap() > 2000);
}

#[test]
fn a_graze_that_changes_no_population_and_leaves_no_trace_still_counts() {
    let ship = cells("...O.. .O...O O..... O....O OOOOO.");
    let figure_eight = "OOO... OOO... OOO... ...OOO ...OOO ...OOO";
    let mut grazes = 0;
    for target in [figure_eight, "..O....O.. OO.OOOO.OO ..O....O.."] {
        for (x, y) in (-30..-16).flat_map(|x| (9..12).map(move |y| (x, y))) {
            let parts = [(0, 0, ship.clone()), (x, y, cells(target))];
            let [mut both, mut first, mut second] =
                [&parts[..], &parts[..1], &parts[1..]].map(|parts| plane(Rules::CONWAY, parts));
            let (mut undisturbed_from, mut keeps_population) = (0, true);
            for generation in 0..150 {
                let alone: HashSet<_> = first.live_cells().chain(second.live_cells()).collect();
                if alone != both.live_cells().collect() {
                    undisturbed_from = generation + 1;
                    keeps_population &= alone.len() as u64 == both.population();
                }
                for life in [&mut both, &mut first, &mut second] {
                    life.next_gen();
                }
            }
            if undisturbed_from < 150 {
                assert_eq!(on_plane(&parts).lifespan, Some(undisturbed_from), "{x},{y}");
                grazes += usize::from(undisturbed_from > 0 && keeps_population);
            }
        }
    }
    assert_eq!(grazes, 6);
}

#[test]
fn what_lasts_only_by_the_board_is_counted_as_such() {
    let row = on_board((4, 1), "B3/S12".parse().unwrap(), &[(0, 0, "OOOO")]);
    assert_eq!((row.kind, &*objects(&row)), (Kind::StillLife, "1 wall_s4"));
    let band = on_board(
        (6, 8),
        "B/S23"
            .parse::<Rules>()
            .unwrap()
            .with_boundary(Boundary::Wrap),
        &[(0, 0, "OOOOOO")],
    );
    assert_eq!(objects(&band), "1 torus_s6");
    let on_edges = [(-1, -1, "block"), (5, -1, "blinker")];
    assert_eq!(
        objects(&on_board((12, 12), TORUS, &on_edges)),
        "1 blinker, 1 block"
    );
    assert_eq!(
        objects(&on_board((9, 9), Rules::CONWAY, &[(0, 0, "block")])),
        "1 block"
    );
    let blinking = on_board(
        (5, 5),
        "B0/S"
            .parse::<Rules>()
            .unwrap()
            .with_boundary(Boundary::Wrap),
        &[],
    );
    assert_eq!(
        (motion(&blinking), &*objects(&blinking)),
        ((Kind::Oscillator, 2, (0, 0)), "1 torus_p2")
    );
}

#[test]
fn a_glider_may_go_round_a_torus_past_a_block_for_ever() {
    let found = on_board((24, 24), TORUS, &[(0, 0, GLIDER), (12, 0, "block")]);
    assert_eq!((found.kind, found.lifespan), (Kind::Oscillator, Some(0)));
    assert_eq!(objects(&found), "1 glider, 1 block");
    let swapping = [(0, 0, GLIDER), (20, 20, GLIDER), (20, 0, "block")];
    assert_eq!(
        objects(&on_board((40, 40), TORUS, &swapping)),
        "2 glider, 1 block"
    );
}

#[test]
fn a_wave_that_needs_the_torus_is_a_spaceship_there() {
    let mut life = life_sparse::Sparse::empty(1 << 30, 4, TORUS).unwrap();
    life.write_window(0, 0, &cells("O..O ..OO O.OO ...O"));
    let found = identify(&mut life, TORUS, Space::Bounded, Some(10), |_| true).unwrap();
    assert_eq!(
        (found.kind, &*objects(&found)),
        (Kind::Spaceship, "1 torus_q2")
    );
}

#[test]
fn a_glider_between_two_reflectors_has_the_period_of_its_round_trip() {
    // Pentadecathlons turn the glider back, and between them the population is long steady.
    let shuttle = |apart: i64| {
        let reflector = cells("..O....O.. OO.OOOO.OO ..O....O..");
        on_plane(&[
            (0, 0, reflector.clone()),
            (16, 3, cells("O.. .OO OO.")),
            (25 + 15 * apart, 4 + 15 * apart, reflector),
        ])
    };
    for apart in [0, 5, 40] {
        let found = shuttle(apart);
        assert_eq!(
            motion(&found),
            (Kind::Oscillator, 60 + 120 * apart as u64, (0, 0))
        );
    }
}

#[test]
fn the_engine_is_left_at_the_lifespan_or_the_limit() {
    let after = |steps| {
        let mut life = plane(Rules::CONWAY, &[(0, 0, cells(R_PENTOMINO))]);
        life.advance(steps);
        life
    };
    for (limit, kind, at) in [
        (1103, Kind::Settles, 1103),
        (1102, Kind::Unknown, 1102),
        (0, Kind::Unknown, 0),
    ] {
        let mut life = after(0);
        let found = identify(&mut life, Rules::CONWAY, Space::Plane, Some(limit), |_| {
            true
        })
        .unwrap();
        assert_eq!((found.kind, found.generations), (kind, at));
        assert!(life.live_cells().eq(after(at).live_cells()));
    }
    let mut life = after(0);
    let stopped = identify(&mut life, Rules::CONWAY, Space::Plane, None, |done| {
        done < 50
    })
    .unwrap();
    assert_eq!((stopped.kind, stopped.generations), (Kind::Unknown, 50));
    assert!(life.live_cells().eq(after(50).live_cells()));
}

#[test]
fn growth_without_end_is_unknown_and_a_board_that_is_no_plane_is_an_error() {
    let seeds = "B2/S".parse().unwrap();
    let mut life = plane(seeds, &[(0, 0, Grid::soup(8, 8, 1).unwrap())]);
    let found = identify(&mut life, seeds, Space::Plane, None, |_| true).unwrap();
    assert_eq!(
        (found.kind, found.lifespan, found.period_of_objects()),
        (Kind::Unknown, None, None)
    );

    for rules in [Rules::CONWAY, TORUS, "B0/S".parse().unwrap()] {
        let mut life = Naive::empty(40, 40, rules).unwrap();
        life.write_window(20, 20, &cells(R_PENTOMINO));
        let error = identify(&mut life, rules, Space::Plane, None, |_| true).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported);
    }
}
