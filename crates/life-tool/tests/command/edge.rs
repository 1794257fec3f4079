//! Whether life touched the edge: the note, and the field of the JSON.

use life_core::{Grid, Rules};
use serde_json::{Value, json};

use crate::support::{Folder, GLIDER, engine_names};

fn folder() -> Folder {
    (Folder::new().with("glider.rle", GLIDER))
        .with(
            "bounded.rle",
            "x = 3, y = 3, rule = B3/S23:P3,3\nbo$2bo$3o!",
        )
        .with("row.cells", ".....\n.OOO.\n.....\n")
        .with("row.rle", "x = 5, y = 3\n$b3o!")
        .with("lwss.rle", "x = 5, y = 4\no2bo$4bo$o3bo$b4o!")
}

#[test]
fn one_line_says_when_life_touches_an_edge_that_nobody_chose() {
    let folder = folder();
    for (line, notes) in [
        ("glider.rle", 0),
        ("glider.rle --margin 0", 1),
        ("glider.rle --margin 0 -g 0", 0),
        ("row.cells -g 100", 0),
        ("glider.rle --size 3x3", 0),
        ("bounded.rle", 0),
        ("--soup 8x8", 0),
        ("glider.rle --margin 5 -g 16", 0),
        ("glider.rle --margin 5 -g 17", 1),
        ("glider.rle --margin 5 -g 100 --boundary wrap", 0),
        ("glider.rle --boundary wrap --until-stable", 0),
        // The blinker touches at generation 1 and then dies, so neither end of the run shows it.
        ("row.rle --margin 0 -g 100", 1),
        ("row.rle --boundary dead --until-stable", 1),
        ("row.rle --margin 1 -g 1e18", 0),
        ("row.rle --margin 1 --until-stable", 0),
        ("row.rle --margin 9 --rule B0/S -g 2", 1),
        ("lwss.rle --margin 3000 -g 10000", 1),
        ("lwss.rle --margin 3000 --until-stable", 1),
    ] {
        let (_, err) = folder.both(&format!("run {line}"));
        assert_eq!(err.matches("touched the edge").count(), notes, "{line}");
        assert_eq!(err.lines().count(), notes + 1, "{line}: {err}");
    }
}

#[test]
fn the_json_tells_for_any_board_and_any_length_of_run() {
    let folder = folder();
    let far = "glider.rle --margin 1e9 --max-cells 2^63";
    for (line, touched) in [
        ("bounded.rle -g 0", true),
        ("--soup 8x8 --boundary wrap", false),
        ("--soup 8x8 --density 0 -g 1e18", false),
        ("pulsar -g 1e18", false),
        ("pentadecathlon -g 1e18 --engine hashlife", false),
        ("beacon -g 1e18 --engine sparse", false),
        ("gosper-gun -g 1e18", true),
        (&format!("{far} -g 3999999996 --engine hashlife"), false),
        (&format!("{far} -g 3999999997 --engine hashlife"), true),
        (&format!("{far} -g 1e18"), true),
    ] {
        let json = folder.json(&format!("run {line}"));
        assert_eq!(json["touched_edge"], touched, "{line}");
    }
}

#[test]
fn every_engine_finds_the_very_generation_of_the_first_touch() {
    let mut touches = 0;
    for seed in 1..=8 {
        let mut board = Grid::new(30, 24).unwrap();
        board.paste(11, 8, &Grid::soup(8, 8, seed).unwrap());
        let folder = Folder::new().with("p", &board.to_string());
        let on_edge = |(x, y)| x % 29 == 0 || y % 23 == 0;
        let Some(first) = (1..300).find(|_| {
            board = life_naive::step(&board, Rules::CONWAY);
            board.live_cells().any(on_edge)
        }) else {
            assert_eq!(folder.json("run p -g 299")["touched_edge"], false);
            continue;
        };
        touches += 1;
        for engine in engine_names() {
            for (steps, touched) in [(first - 1, false), (first, true), (1000, true)] {
                let json = folder.json(&format!("run p -g {steps} --engine {engine}"));
                assert_eq!(json["touched_edge"], touched, "{seed}, {engine}, {steps}");
            }
        }
    }
    assert!(touches >= 3);
}

/// The gun stays three cells from the corner, and its stream keeps the board from repeating.
#[test]
fn what_would_take_too_long_to_find_out_is_said_to_be_unknown() {
    let folder = Folder::new();
    let line = "run gosper-gun --margin 1e9 --at 3,3 --max-cells 2^63 -g 3e9 --json";
    let (out, err) = folder.both(line);
    let json: Value = serde_json::from_str(&out).unwrap();
    assert_eq!(json.get("touched_edge"), Some(&Value::Null));
    assert_eq!(json["population"], json!(36 + 5 * 100_000_000_u64));
    assert!(err.contains("unknown whether it touched"), "{err}");
}
