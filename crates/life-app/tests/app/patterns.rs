use life_app::NamedPattern;
use life_engines::{AnyEngine, ErrorKind, Generation, Outcome, Rules, settle};

fn in_the_middle(name: &str) -> AnyEngine {
    let pattern: NamedPattern = name.parse().unwrap();
    let (grid, (width, height)) = (pattern.grid(), pattern.board_size());
    let mut life = AnyEngine::empty("auto", width, height, Rules::CONWAY).unwrap();
    let middle = |board: usize, own: usize| (board / 2 - own / 2) as i64;
    life.write_window(
        middle(width, grid.width()),
        middle(height, grid.height()),
        &grid,
    );
    life
}

#[test]
fn every_pattern_is_found_by_its_name_and_has_no_dead_border() {
    for &pattern in NamedPattern::all() {
        let typed = format!(" {} ", pattern.name().to_uppercase().replace('-', "_"));
        assert_eq!(typed.parse::<NamedPattern>().unwrap(), pattern);
        assert_eq!(pattern.grid().trimmed().unwrap(), pattern.grid());
    }
}

#[test]
fn an_unknown_name_lists_the_known_ones() {
    let error = "glidr".parse::<NamedPattern>().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::UnknownPattern);
    assert!(
        error
            .to_string()
            .contains("\"glidr\": there are block, blinker"),
        "{error}"
    );
}

#[test]
fn each_does_what_its_summary_says() {
    for (name, at, period) in [
        ("block", 0, 1),
        ("blinker", 0, 2),
        ("toad", 0, 2),
        ("beacon", 0, 2),
        ("pulsar", 0, 3),
        ("pentadecathlon", 0, 15),
        ("diehard", 130, 1),
    ] {
        let outcome = settle(&mut in_the_middle(name), 200).unwrap();
        assert_eq!(outcome, Outcome::Settled { at, period }, "{name}");
    }
    for (name, generations, population) in [
        ("glider", 4, 5),
        ("lwss", 4, 9),
        ("gosper-gun", 30, 36 + 5),
        ("simkin-gun", 120, 36 + 5),
        ("r-pentomino", 1103, 116),
        ("acorn", 5206, 633),
    ] {
        let mut life = in_the_middle(name);
        life.advance(generations);
        assert_eq!(life.population(), population, "{name}");
    }
}
