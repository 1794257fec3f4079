//! Which board the flags and the file give.

use std::fs::{self, File};

use life_core::Grid;

use crate::support::{Folder, parts};

#[test]
fn the_board_is_the_size_else_the_file_s_own() {
    let folder = (Folder::new().with("bare.rle", "x = 2, y = 1\n2o!"))
        .with("bounded.rle", "x = 2, y = 1, rule = B3/S23:P4,3\n2o!");
    for (line, expected) in [
        ("bare.rle", "OO"),
        ("bare.rle --margin 1", ".... .OO. ...."),
        ("bare.rle --size 5x2", "..... .OO.."),
        ("bare.rle --size 3 --at 1,0", ".OO ... ..."),
        ("bare.rle --size 3x1 --at -1,0 --clip", "O.."),
        ("bounded.rle", ".... .OO. ...."),
        ("bounded.rle --size 3x1", "OO."),
        ("blinker", "..... ..... .OOO. ..... ....."),
        ("blinker --size 3x1", "OOO"),
        ("--soup 2x1 --density 1 --margin 1", ".... .OO. ...."),
        ("--soup 2x1 --density 1 --size 3x2 --at 1,0", ".OO ..."),
    ] {
        assert_eq!(folder.rows(&format!("run {line} -g 0")), expected, "{line}");
    }
    assert_eq!(folder.json("run blinker --margin 2")["width"], 9);
}

#[test]
fn a_soup_is_the_library_s() {
    for (flags, seed, density) in [("", 1, 0.5), ("--seed 9 --density 0.2", 9, 0.2)] {
        let soup = Grid::soup_with_density(70, 9, seed, density).unwrap();
        let rows = Folder::new().rows(&format!("run --soup 70x9 -g 0 {flags}"));
        assert_eq!(rows, soup.to_string().replace('\n', " "));
    }
}

#[test]
fn rule_and_boundary_each_replace_their_own_half_of_the_file_s() {
    let folder = Folder::new().with("p.rle", "x = 1, y = 1, rule = B36/S23:T5,5\no!");
    for (flags, rule, boundary) in [
        ("", "B36/S23", "wrap"),
        ("--rule b2s", "B2/S", "wrap"),
        ("--boundary dead", "B36/S23", "dead"),
    ] {
        let json = folder.json(&format!("run p.rle {flags}"));
        assert_eq!([&json["rule"], &json["boundary"]], [rule, boundary]);
    }
}

#[test]
fn a_file_beats_a_name_but_a_folder_does_not() {
    let folder = Folder::new().with("glider", "OO\nOO\n");
    fs::create_dir(folder.path("toad")).unwrap();
    assert_eq!(folder.rows("run glider"), "OO OO");
    assert_eq!(folder.json("run toad")["population"], 6);
    assert_eq!(folder.json("run Gosper_Gun -g 0")["population"], 36);
}

#[test]
fn a_dash_is_standard_input_or_output() {
    let folder = Folder::new().with("in", "...\n###\n...\n");
    let mut command = folder.command("run - -o - --format digits");
    let command = command.stdin(File::open(folder.path("in")).unwrap());
    assert_eq!(parts(command.output().unwrap()).1, "010\n010\n010\n");
}

#[test]
fn a_doubtful_file_runs_with_a_warning() {
    let folder = Folder::new().with("cut.rle", "x = 3, y = 3\nbo$2bo");
    assert!(folder.both("run cut.rle").1.starts_with("warning: cut.rle"));
}

#[test]
fn boards_with_one_cell_or_none_just_work() {
    for size in ["0x0", "0x5", "5x0", "1x1", "1x9", "0x1e18"] {
        let json = Folder::new().json(&format!("run --soup {size} --until-stable -o p.rle"));
        assert_eq!([&json["population"], &json["period"]], [0, 1], "{size}");
    }
}

#[test]
fn each_named_pattern_does_what_it_is_known_for() {
    let folder = Folder::new();
    let periods = [
        ("block", 1),
        ("blinker", 2),
        ("toad", 2),
        ("beacon", 2),
        ("pulsar", 3),
        ("pentadecathlon", 15),
    ];
    for (name, period) in periods {
        let json = folder.json(&format!("run {name} --until-stable"));
        assert_eq!(
            [&json["settled_at"], &json["period"]],
            [0, period],
            "{name}"
        );
    }
    let movers = [("glider", "4,4", "5,5"), ("lwss", "4,4", "6,4")];
    for (name, from, to) in movers {
        let moved = folder.rows(&format!("run {name} --at {from} -g 4"));
        assert_eq!(moved, folder.rows(&format!("run {name} --at {to} -g 0")));
    }
    let populations = [
        ("gosper-gun", 30, 36 + 5),
        ("simkin-gun --margin 20", 120, 36 + 5),
        ("diehard", 130, 0),
        ("r-pentomino", 1103, 116),
        ("acorn", 5206, 633),
    ];
    for (name, steps, population) in populations {
        let (out, err) = folder.both(&format!("run {name} -g {steps} --json"));
        assert!(
            out.contains(&format!("\"population\":{population},")),
            "{name}: {out}"
        );
        assert!(!err.contains("edge"), "{name}: {err}");
    }
    let listed = folder.out("patterns").lines().count();
    assert_eq!(listed, periods.len() + movers.len() + populations.len());
}

#[test]
fn rule_and_boundary_open_a_file_that_would_be_refused() {
    for (rule, flag) in [
        ("B2-a/S12", "--rule B3/S23"),
        ("B2/S34H", "--rule B3/S23"),
        ("R2,C0,M1,S2..3,B3..3,NM", "--rule B3/S23"),
        ("B3/S23:K4*,4", "--boundary dead"),
    ] {
        let folder = Folder::new().with("p", &format!("x = 2, y = 2, rule = {rule}\n2o$2o!"));
        folder.refuses("run p", flag.split(' ').next().unwrap());
        assert_eq!(folder.json(&format!("run p {flag}"))["population"], 4);
    }
}

#[test]
fn a_life_106_file_keeps_its_coordinates() {
    let cells = "#Life 1.06\n100 -7\n101 -7\n100 -6\n101 -6\n";
    let folder = Folder::new().with("p.lif", cells);
    for flags in ["", "--margin 3", "--unbounded"] {
        let out = folder.out(&format!("run p.lif --format life106 {flags}"));
        assert!(out.ends_with(&cells["#Life 1.06".len()..]), "{out}");
    }
}

#[test]
fn a_vast_board_that_was_saved_opens_again_on_an_engine_that_can_hold_it() {
    let folder = Folder::new();
    let line = "run glider --size 1e9 --max-cells 1e18";
    let expected = folder.out(&format!("{line} -g 8"));
    for file in ["p.rle", "p.mc"] {
        folder.out(&format!("{line} -g 4 -o {file}"));
        assert_eq!(folder.out(&format!("run {file} -g 4")), expected);
        folder.refuses(&format!("run {file} --engine bitpacked"), "--max-cells");
    }
}
