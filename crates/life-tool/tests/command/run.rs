//! What `life run` computes and reports.

use std::process::Stdio;

use serde_json::json;

use crate::support::{Folder, engine_names, parts};

#[test]
fn by_default_one_step_goes_to_a_pipe_as_rle_with_a_summary() {
    let (out, err) = Folder::new().both("run blinker");
    let rle =
        "#CXRLE Pos=-2,-2 Gen=1\n#N blinker\nx = 5, y = 5, rule = B3/S23:P5,5\n$2bo$2bo$2bo!\n";
    assert_eq!(out, rle);
    assert!(err.starts_with("generation 1, population 3 (5 x 5 B3/S23 dead, auto, "));
    assert_eq!(err.lines().count(), 1);
    assert_eq!(
        Folder::new().both("run blinker --quiet"),
        (out, String::new())
    );
}

#[test]
fn every_engine_reports_the_known_answer_in_these_fields() {
    for engine in engine_names() {
        let line = "run --soup 63x65 --seed 1 --boundary wrap --generations 200 --threads 3";
        let mut json = Folder::new().json(&format!("{line} --engine {engine}"));
        assert!(json["seconds"].take().as_f64().unwrap() > 0.0);
        let expected = json!({
            "width": 63, "height": 65, "rule": "B3/S23", "boundary": "wrap", "engine": engine,
            "generation": 200, "population": 308, "seconds": null, "touched_edge": false,
        });
        assert_eq!(json, expected);
    }
}

/// Past about a million cells, the command steps the reference in a loop of its own.
#[test]
fn a_large_board_on_the_reference_engine_is_the_same_as_on_any() {
    for flags in ["--boundary wrap", "--rule B013/S2 --margin 1"] {
        let run = |engine| {
            Folder::new().out(&format!(
                "run --soup 1100x1000 -g 2 {flags} --engine {engine}"
            ))
        };
        assert!(run("naive") == run("bitpacked"), "{flags}");
    }
}

#[test]
fn five_hundred_saved_and_five_hundred_more_equal_a_thousand() {
    let folder = Folder::new();
    for (flags, file) in [
        ("", "a.rle"),
        ("--rule B36/S23 --boundary wrap", "b.rle.gz"),
    ] {
        let soup = format!("run --soup 131x77 {flags}");
        assert_eq!(folder.out(&format!("{soup} -g 500 -o {file}")), "");
        let resumed = folder.out(&format!("run {file} -g 500"));
        assert_eq!(resumed, folder.out(&format!("{soup} -g 1000")));
        assert!(resumed.contains("Gen=1000"));
    }
}

#[test]
fn a_file_can_be_replaced_by_its_own_future_and_keeps_its_comments() {
    let folder = Folder::new().with("p.rle", "#N Row\n#O Anon\n#C Blinks\nx = 3, y = 1\n3o!");
    assert_eq!(
        folder.json("run p.rle --margin 1 -o p.rle")["generation"],
        1
    );
    assert!(
        folder
            .read("p.rle")
            .contains("#N Row\n#O Anon\n#C Blinks\n")
    );
    assert_eq!(folder.rows("run p.rle -g 0"), "..O.. ..O.. ..O..");
}

#[test]
fn the_format_is_the_flag_s_or_else_the_name_s_and_losses_are_told() {
    let folder = Folder::new();
    for (flags, file, start) in [
        (
            "",
            "p.cells",
            "!Saved: Rule=B3/S23:P2,2 Pos=-1,-1 Gen=1\nOO\n",
        ),
        ("", "p.lif", "#Life 1.06"),
        ("", "p", "#CXRLE"),
        ("--format picture", "p.rle", "##\n"),
        ("--format life106", "p.png", "#Life 1.06"),
    ] {
        let line = format!("run --soup 2x2 --density 1 --output {file} {flags}");
        let (_, err) = folder.both(&line);
        assert!(folder.read(file).starts_with(start), "{line}");
        assert_eq!(err.contains("the generation"), start == "##\n", "{line}");
    }
}

#[test]
fn until_stable_finds_the_first_repeat_within_the_limit() {
    let folder = Folder::new();
    folder.out("run r-pentomino --size 64x64 --at 31,31 -g 1000 -o late.rle");
    for (limit, generation, settled_at, period) in [
        ("", 1145, json!(1145), json!(2)),
        ("-g 147", 1145, json!(1145), json!(2)),
        ("-g 100", 1100, json!(null), json!(null)),
    ] {
        let json = folder.json(&format!("run late.rle --until-stable {limit} -o end.rle"));
        assert_eq!(json["generation"], generation);
        assert_eq!(json.get("settled_at"), Some(&settled_at));
        assert_eq!(json.get("period"), Some(&period));
        let plain = folder.out(&format!("run late.rle -g {}", generation - 1000));
        assert_eq!(folder.read("end.rle"), plain);
    }
}

#[test]
fn a_run_may_end_on_the_last_generation_but_not_pass_it() {
    let folder = Folder::new();
    for engine in ["hashlife", "auto"] {
        let line = format!("run blinker -g {} --engine {engine} -o last.rle", u64::MAX);
        assert_eq!(folder.json(&line)["generation"], u64::MAX);
        assert_eq!(folder.rows("run last.rle -g 0"), folder.rows("run blinker"));
    }
    folder.refuses("run last.rle", "overflow");
    folder.refuses("bench last.rle", "overflow");
}

#[test]
fn a_closed_pipe_is_quiet() {
    for line in [
        "run --soup 64x64",
        "run --soup 64x64 --json",
        "run --soup 64x64 --format png",
        "run --soup 64x64 --format gif",
        "bench --soup 8x8 -g 1 --engine naive",
        "engines",
        "patterns",
        "completions zsh",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let folder = Folder::new();
        let output = folder.command(line).stdout(writer).output().unwrap();
        assert_eq!(
            parts(output),
            (Some(0), String::new(), String::new()),
            "{line}"
        );
    }
}

#[test]
fn a_closed_standard_error_loses_nothing() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let folder = Folder::new();
    let mut command = folder.command("run block -o p.rle");
    assert!(
        command
            .stderr(writer)
            .stdout(Stdio::null())
            .status()
            .unwrap()
            .success()
    );
    assert!(folder.read("p.rle").contains("2o$"));
}

#[test]
fn engines_are_listed_as_text_and_as_json() {
    let folder = Folder::new();
    let (text, json) = (folder.out("engines"), folder.json("engines"));
    let listed = json.as_array().unwrap();
    let names: Vec<_> = listed.iter().map(|engine| &engine["name"]).collect();
    assert_eq!(names, engine_names());
    assert_eq!(text.lines().count(), listed.len());
    for (line, engine) in text.lines().zip(listed) {
        assert!(line.starts_with(engine["name"].as_str().unwrap()));
        assert!(line.ends_with(engine["summary"].as_str().unwrap()));
    }
}

#[test]
fn every_shell_s_completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = Folder::new().out(&format!("completions {shell}"));
        assert!(script.contains("until-stable"), "{shell}");
    }
}

#[test]
fn a_cycle_that_takes_seconds_to_step_is_skipped() {
    let (folder, line) = (Folder::new(), "run glider --size 241x263 --boundary wrap");
    let rest = 10_u64.pow(18) % (4 * 241 * 263);
    assert_eq!(
        folder.rows(&format!("{line} -g 1e18")),
        folder.rows(&format!("{line} -g {rest} --engine sparse"))
    );
}
