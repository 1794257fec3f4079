//! Changes in mid-run, stamps and snapshots.

use life_engines::{
    AnyEngine, Boundary, ErrorKind, Generation, Grid, PasteMode, Rules, Snapshot, stamp,
};

use crate::engines;

const SIDE: usize = 1 << 40;

fn scattered(name: &str) -> AnyEngine {
    let mut life = AnyEngine::empty(name, SIDE, SIDE, Rules::CONWAY).unwrap();
    for (x, y) in [(0, 0), (70, 3), (SIDE - 1, SIDE - 2)] {
        life.set(x, y, true);
    }
    life
}

#[test]
fn size_rules_and_engine_change_under_a_running_board() {
    let torus = "B36/S23"
        .parse::<Rules>()
        .unwrap()
        .with_boundary(Boundary::Wrap);
    let (soup, patch) = (Grid::soup(70, 40, 1).unwrap(), Grid::soup(9, 9, 2).unwrap());
    let mut expected = Grid::new(65, 50).unwrap();
    expected.paste(-3, 4, &life_naive::step(&soup, Rules::CONWAY));
    for (left, top) in [(60, 45), (-5, 45), (60, -5), (-5, -5)] {
        expected.paste_with(left, top, &patch, PasteMode::Xor);
    }
    let expected = life_naive::step(&expected, torus);
    for (first, second) in engines().flat_map(|first| engines().map(move |second| (first, second)))
    {
        let mut life = first.from_grid(&soup, Rules::CONWAY).unwrap();
        life.next_gen();
        life.resize(65, 50, -3, 4).unwrap();
        life.set_rules(torus).unwrap();
        stamp(&mut life, 60, 45, &patch, PasteMode::Xor, Boundary::Wrap).unwrap();
        assert_eq!(life.name(), first.name());
        life.set_engine(second).unwrap();
        life.next_gen();
        assert_eq!(
            (life.name(), life.generation(), life.rules()),
            (second.name(), 2, torus)
        );
        assert_eq!(life.to_grid().unwrap(), expected, "{first} to {second}");
    }
}

#[test]
fn a_vast_board_changes_without_its_empty_space_being_read() {
    for (first, second) in [
        ("sparse", "hashlife"),
        ("hashlife", "sparse"),
        ("auto", "hashlife"),
    ] {
        let mut life = scattered(first);
        life.resize(2 * SIDE, SIDE, 5, 1).unwrap();
        life.set_engine(second.parse().unwrap()).unwrap();
        life.set_rules("B2/S".parse().unwrap()).unwrap();
        assert!(
            life.population() == 3 && life.get(SIDE + 4, SIDE - 1),
            "{first}"
        );
        life.resize(80, 9, 0, 0).unwrap();
        assert!(
            life.to_grid().unwrap().live_cells().eq([(5, 1), (75, 4)]),
            "{first}"
        );
    }
}

#[test]
fn a_change_that_is_refused_leaves_the_board() {
    let mut life = scattered("sparse");
    let error = life.set_engine("bitpacked".parse().unwrap()).unwrap_err();
    assert_eq!(
        (error.kind(), life.name(), life.population()),
        (ErrorKind::TooLarge, "sparse", 3)
    );

    let mut full = AnyEngine::empty("sparse", 1 << 20, 1 << 20, "B0/S8".parse().unwrap()).unwrap();
    full.next_gen();
    let error = full.set_rules(Rules::CONWAY).unwrap_err();
    assert_eq!(
        error.to_string(),
        "1099511627776 live cells are too many to copy"
    );
    assert_eq!(full.population(), 1 << 40);
    full.resize(5000, 5000, -7, 1).unwrap();
    assert_eq!(full.population(), 5000 * 4999);
    assert_eq!(
        Snapshot::within(&full, 1 << 20).unwrap_err().kind(),
        ErrorKind::TooLarge
    );

    let mut gun = AnyEngine::empty("hashlife", SIDE, SIDE, Rules::CONWAY).unwrap();
    gun.write_window(9, 9, &include_str!("../patterns/gun.txt").parse().unwrap());
    gun.advance(1 << 34);
    let error = gun.resize(SIDE, SIDE, 10, 10).unwrap_err();
    assert!(
        error.to_string().contains("keep its corner at 0, 0"),
        "{error}"
    );
    let population = gun.population();
    gun.resize(2 * SIDE, SIDE, 0, 0).unwrap();
    assert_eq!(gun.population(), population);
}

#[test]
fn a_snapshot_tells_boards_apart_and_restores_them_on_any_engine() {
    let names = ["sparse", "hashlife", "auto"];
    for (first, second) in names.into_iter().flat_map(|a| names.map(|b| (a, b))) {
        let snapshot = Snapshot::of(&scattered(first)).unwrap();
        assert!(snapshot.memory_used() < 20_000);
        let mut small = AnyEngine::empty(second, 9, 9, Rules::CONWAY).unwrap();
        assert_eq!(
            snapshot.write_to(&mut small).unwrap_err().kind(),
            ErrorKind::InvalidBoard
        );
        let mut other = AnyEngine::empty(second, SIDE, SIDE, Rules::CONWAY).unwrap();
        assert!(!snapshot.matches(&other));
        snapshot.write_to(&mut other).unwrap();
        assert!(snapshot.matches(&other) && snapshot.matches(&scattered(second)));
        other.set(71, 3, true);
        assert!(!snapshot.matches(&other));
        other.set(70, 3, false);
        assert!(!snapshot.matches(&other), "{first} on {second}");
    }
}
