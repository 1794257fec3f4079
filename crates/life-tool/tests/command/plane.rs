//! The open plane: what a pattern with no board gets, and `--unbounded`.

use std::fs;

use serde_json::json;

use crate::images::{gif, png};
use crate::support::{Folder, GLIDER, engine_names, parts};

#[test]
fn the_acorn_leaves_633_cells_and_the_report_is_of_the_live_cells() {
    let json = Folder::new().json("run acorn --unbounded -g 5206");
    let fields = ["population", "boundary", "width", "height", "touched_edge"];
    let found = fields.map(|field| &json[field]);
    assert_eq!(json!(found), json!([633, "plane", 2325, 2497, false]));
}

#[test]
fn every_engine_saves_the_live_cells_with_their_position() {
    let folder = Folder::new().with("p.rle", &format!("#CXRLE Pos=-1000000,70 Gen=3\n{GLIDER}"));
    for engine in engine_names() {
        assert_eq!(
            folder.out(&format!("run p.rle --unbounded -g 40 --engine {engine}")),
            "#CXRLE Pos=-999990,80 Gen=43\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
            "{engine}"
        );
    }
}

#[test]
fn a_saved_run_goes_on_exactly() {
    let folder = Folder::new();
    let whole = folder.out("run r-pentomino --unbounded -g 1500");
    for file in ["p.rle", "p.mc", "p.mc.gz", "p.cells", "p.lif"] {
        let (_, err) = folder.both(&format!("run r-pentomino --unbounded -g 700 -q -o {file}"));
        assert_eq!(err, "");
        assert_eq!(folder.out(&format!("run {file} -g 800")), whole);
    }
    assert!(folder.read("p.mc").starts_with("[M2]") && !folder.read("p.mc").contains(":P"));
}

#[test]
fn the_file_s_own_board_is_dropped_and_at_is_a_place_on_the_plane() {
    let folder = Folder::new();
    for (topology, flags, start) in [
        ("T3,3", "", "#CXRLE Pos=9,9 "),
        ("K3*,3", "", "#CXRLE Pos=9,9 "),
        ("P3,3", "--at -50,7", "#CXRLE Pos=-40,17 "),
    ] {
        let file = format!("x = 3, y = 3, rule = B3/S23:{topology}\nbo$2bo$3o!");
        fs::write(folder.path("p.rle"), file).unwrap();
        let out = folder.out(&format!("run p.rle --unbounded -g 40 {flags}"));
        assert!(
            out.starts_with(start) && out.ends_with("S23\nbo$2bo$3o!\n"),
            "{out}"
        );
    }
}

#[test]
fn a_soup_runs_as_on_a_wide_margin() {
    let run = |flags| Folder::new().json(&format!("run --soup 31x17 -g 300 {flags}"));
    assert_eq!(
        run("--unbounded")["population"],
        run("--margin 301")["population"]
    );
}

#[test]
fn a_gun_goes_any_distance_as_a_tree() {
    let folder = Folder::new();
    folder.out("run gosper-gun --unbounded -g 6e17 -o far.mc");
    let json = folder.json("run far.mc --unbounded -g 3e17 -o far.png");
    assert_eq!(json["population"], 36 + 15 * 10_u64.pow(16));
    let stream = png(&folder.path("far.png")).rows(1);
    assert!(stream.starts_with('O') && stream.matches('O').count() > 2000);
    folder.refuses(
        "run far.mc --unbounded --engine sparse",
        "live cells, over the limit",
    );
}

#[test]
fn pictures_are_cropped_and_an_animation_covers_the_whole_run() {
    let folder = Folder::new();
    assert_eq!(folder.rows("run glider --unbounded -g 400"), ".O. ..O OOO");
    folder.out("run glider --unbounded -g 400 --scale 1 -o p.png");
    assert_eq!(png(&folder.path("p.png")).rows(1), ".O. ..O OOO");
    folder.out("run glider --unbounded -g 4 --every 4 --scale 1 -o p.gif");
    let frames = gif(&folder.path("p.gif"));
    let frames: Vec<String> = frames.iter().map(|frame| frame.0.rows(1)).collect();
    assert_eq!(frames, [".O.. ..O. OOO. ....", ".... ..O. ...O .OOO"]);
}

#[test]
fn a_pattern_may_die_out_or_settle() {
    let folder = Folder::new();
    for file in ["p.rle", "p.mc", "p.png", "p.gif", "p.lif", "p.cells"] {
        let json = folder.json(&format!(
            "run diehard --unbounded --until-stable -g 999 -o {file}"
        ));
        assert_eq!([&json["settled_at"], &json["width"]], [130, 0]);
    }
    for file in ["p.rle", "p.mc", "p.lif", "p.cells"] {
        let json = folder.json(&format!("run {file}"));
        assert_eq!(
            [&json["population"], &json["generation"]],
            [0, 131],
            "{file}"
        );
    }
    let json = folder.json("run glider --unbounded --until-stable -g 100");
    assert_eq!([&json["settled_at"], &json["period"]], [0, 4]);
    let json = folder.json("run gosper-gun --unbounded --until-stable -g 1e5");
    assert!(json["period"].is_null() && json["generation"] == 100_000);
}

#[test]
fn what_cannot_give_the_plane_s_answer_is_refused() {
    let folder = Folder::new().with("b0.rle", "x = 1, y = 1, rule = B03/S23\no!");
    for (line, cause) in [
        ("glider --size 9", "cannot be used with"),
        ("glider --margin 9", "cannot be used with"),
        ("glider --boundary dead", "cannot be used with"),
        ("glider --rule B0/S8", "B0"),
        ("b0.rle", "B0"),
        ("glider -g 1e19 -o p.rle", "reached the edge"),
        ("glider --at 9000000000000000000,0", "too far out"),
    ] {
        folder.refuses(&format!("run --unbounded {line}"), cause);
    }
    assert!(!folder.path("p.rle").exists());
    assert_eq!(folder.json("run blinker --unbounded -g 1e19")["width"], 3);
}

#[test]
fn a_file_that_states_no_board_runs_on_the_plane() {
    let folder = Folder::new().with("wiki.cells", "!Name: Blinker\nOOO\n");
    assert_eq!(folder.rows("run wiki.cells"), "O O O");
    assert_eq!(folder.rows("run wiki.cells --margin 0"), ".O.");

    folder.out("run gosper-gun --unbounded -g 0 -o gun.rle");
    let (_, err) = folder.both("run gun.rle -g 300 -o gun.rle --quiet");
    assert_eq!(err, "");
    assert_eq!(folder.json("run gun.rle -g 0")["population"], 36 + 10 * 5);
    let report = folder.json("bench gun.rle -g 60 --engine u64,sparse");
    assert_eq!(report["engines"][0]["population"], 36 + 12 * 5);
    folder.refuses("bench gun.rle -g 1e6", "--size or --margin");
}

#[test]
fn until_stable_ends_with_the_answer_or_the_reason() {
    let folder = Folder::new();
    for engine in ["auto", "hashlife", "bitpacked"] {
        for (name, answer) in [
            ("diehard", [130, 1]),
            ("pentadecathlon", [0, 15]),
            ("lwss", [0, 4]),
        ] {
            let json = folder.json(&format!(
                "run {name} --unbounded --until-stable --engine {engine}"
            ));
            assert_eq!(
                [&json["settled_at"], &json["period"]],
                answer,
                "{name}, {engine}"
            );
        }
    }
    for start in ["gosper-gun", "--soup 8 --rule B2/S"] {
        let (out, err) = folder.both(&format!("run {start} --unbounded --until-stable --json"));
        assert!(
            out.contains("\"period\":null") && err.contains("for ever"),
            "{err}"
        );
    }
}

#[test]
fn a_board_too_large_to_list_is_refused_and_kept() {
    for to in ["-o p.rle", "-o p.lif", "-o p.cells", ""] {
        let folder = Folder::new().with("p.rle", "old");
        let line = format!("run gosper-gun --unbounded -g 3e12 {to}");
        let (status, out, err) = parts(folder.command(&line).output().unwrap());
        assert!(
            status == Some(2) && out.is_empty() && err.contains("macrocell"),
            "{err}"
        );
        let kept = err
            .split_once("it is saved as ")
            .unwrap()
            .1
            .split(' ')
            .next()
            .unwrap();
        assert_eq!(
            folder.json(&format!("run {kept} -g 0"))["population"],
            500_000_000_036_u64
        );
        assert_eq!(folder.read("p.rle"), "old");
    }
}

#[test]
fn nothing_settles_after_the_last_generation() {
    let late = format!("#CXRLE Gen={}\nx = 3, y = 3\nb2o$2o$bo!", u64::MAX - 3);
    let json = Folder::new()
        .with("p.rle", &late)
        .json("run p.rle --until-stable");
    assert!(json["period"].is_null() && json["population"] == 9);
}
