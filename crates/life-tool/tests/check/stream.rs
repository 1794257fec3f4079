//! `life check --stream`, its reports for other programs, and `life vectors`.

use std::fs;
use std::process::Command;

use life_core::{Boundary, Engine, Generation, Grid, Rules};
use serde_json::Value;

use crate::{LIFE, assert_says, check};

/// Checks a shell program that runs `reply` for each request, once it has read the `rows`.
fn answering(flags: &[&str], reply: &str) -> (i32, String) {
    let script = format!(
        "while read w h g rule edge; do rows=; for y in $(seq $h); do read row; \
         rows=\"$rows$row\\n\"; done; {reply}; done"
    );
    check(&[&["--stream"], flags, &["--", "sh", "-c", &script]].concat())
}

const ECHO: &str = "printf \"$rows\"";

#[test]
fn a_wrong_answer_is_shown_as_the_protocol_spells_it() {
    let outcome = answering(&[], ECHO);
    let phrases = [
        "1 x 1 with 1 live cell",
        "    #       .          #",
        "{ echo 1 1 1 B3/S23 dead; printf '#\\n'; } | sh",
    ];
    assert_says(&outcome, 1, &phrases);
}

#[test]
fn only_the_stated_rule_and_boundary_are_sent() {
    let reply = format!("[ $rule.$edge = B36/S23.plane ] || exit 9; {ECHO}");
    let outcome = answering(
        &[
            "--rule",
            "23/36",
            "--boundary",
            "plane",
            "--only",
            "four_rules",
        ],
        &reply,
    );
    assert_says(
        &outcome,
        1,
        &[
            "3 x 3 with 1 live cell, B36/S23 on the plane",
            "should be dead",
        ],
    );
}

#[test]
fn no_case_at_all_is_status_2() {
    assert_says(
        &answering(&[], "echo unsupported today"),
        2,
        &["unsupported today", "--max-size"],
    );
    let outcome = answering(
        &["--only", "torus", "--quick", "--max-size", "3x3"],
        "echo unsupported",
    );
    assert_says(&outcome, 2, &["DECLINED", "SKIPPED", "no case was tried"]);
    assert_says(&check(&["--skip", "sems", "--", "cat"]), 2, &["seams"]);
    assert_says(
        &check(&["--boundary", "plane", "--rule", "B0/S", "--", "cat"]),
        2,
        &["B0"],
    );
}

#[test]
fn a_broken_reply_is_named() {
    for (reply, complaint) in [
        (
            "echo Working on it",
            "not made of `.` and `#`:\n    | Working on it",
        ),
        ("echo .......", "is 7 wide, not 1"),
        ("printf \"$rows$rows\"", "went on printing"),
        (
            "exit",
            "it ended, with exit status: 0, after 0 of the 1 rows",
        ),
        ("yes | tr -d '\\n'", "floods"),
    ] {
        assert_says(&answering(&[], reply), 2, &[complaint]);
    }
}

#[test]
fn a_wrong_board_is_status_1_even_after_a_crash() {
    let flags = ["--keep-going", "--only", "four_rules,sizes"];
    let outcome = answering(&flags, &format!("[ $w.$h = 5.5 ] && exit 9; {ECHO}"));
    assert_says(&outcome, 1, &["it crashed", "should be dead"]);
}

#[test]
fn both_ends_of_standard_error_are_shown() {
    let outcome = answering(&[], "echo Exception >&2; seq 5000 >&2; exit 1");
    assert_says(&outcome, 2, &["| Exception", "| 5000"]);
}

#[test]
fn a_time_out_is_brief_and_is_called_one_in_every_report() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("report.xml");
    let flags = [
        "--timeout",
        "0.2",
        "--only",
        "large_boards",
        "--json",
        "--junit",
        path.to_str().unwrap(),
    ];
    let (status, text) = answering(&flags, "sleep 600");
    let (json, errors) = text.split_once('\n').unwrap();
    assert!(errors.contains("the program timed out"), "{errors}");
    let report: Value = serde_json::from_str(json).unwrap();
    let last = report["checks"].as_array().unwrap().last().unwrap();
    assert_eq!((status, &report["ok"]), (2, &Value::Bool(false)));
    assert_eq!(
        (&last["status"], &last["failure"]["test"]),
        (&"timeout".into(), &Value::Null)
    );
    let message = last["failure"]["message"].as_str().unwrap();
    assert!(
        message.contains("timed out in the check") && message.len() < 1500,
        "{message}"
    );
    let xml = fs::read_to_string(path).unwrap();
    assert!(
        xml.contains(r#"type="timeout""#) && xml.contains("<skipped"),
        "{xml}"
    );
}

#[test]
fn keep_going_reports_each_failing_check_and_markup_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("report.xml");
    let flags = [
        "--keep-going",
        "--only",
        "four_rules,sizes",
        "--junit",
        path.to_str().unwrap(),
    ];
    let outcome = answering(&flags, "printf '<b>\\033\\n'");
    assert_says(&outcome, 2, &["check `four_rules`", "check `sizes`"]);
    let xml = fs::read_to_string(path).unwrap();
    assert!(
        xml.contains(r#"errors="2""#) && !xml.contains("<b>") && !xml.contains('\x1b'),
        "{xml}"
    );
    assert_says(
        &check(&["--junit", "no/such/folder.xml", "--", "cat"]),
        2,
        &["cannot write"],
    );
}

#[test]
fn characters_that_xml_forbids_are_spelt_out_in_junit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("report.xml");
    let print = "printf '\u{ffff}\u{fffe}\u{1}\\0]]>\\377\\n'";
    answering(
        &["--junit", path.to_str().unwrap()],
        &format!("{print} >&2; {print}"),
    );
    let xml = fs::read_to_string(&path).unwrap();
    assert!(!xml.contains(['\u{ffff}', '\u{fffe}', '\u{1}', '\0']) && !xml.contains("]]>"));
    assert!(xml.contains(r"\u{ffff}\u{fffe}"), "{xml}");

    check(&["--junit", path.to_str().unwrap(), "--", "./no-such-program"]);
    assert_eq!(fs::read_to_string(path).unwrap(), xml);
}

#[test]
fn every_vector_has_the_right_answer() {
    for (flags, rule, boundary) in [
        (&[][..], "B3/S23", "dead"),
        (
            &["--boundary", "wrap", "--rule", "B36/S23"],
            "B36/S23",
            "wrap",
        ),
        (&["--boundary", "plane"], "B3/S23", "plane"),
    ] {
        let output = Command::new(LIFE)
            .args(["vectors", "--quick"])
            .args(flags)
            .output()
            .unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        assert!(output.status.success() && text.lines().count() > 200);
        for line in text.lines() {
            let vector: Value = serde_json::from_str(line).unwrap();
            let board = |key: &str| {
                let rows: Vec<String> = serde_json::from_value(vector[key].clone()).unwrap();
                rows.join("\n").parse::<Grid>().unwrap()
            };
            let (name, before) = (&vector["name"], board("before"));
            assert!(
                vector["rule"] == rule && vector["boundary"] == boundary,
                "{name}"
            );
            assert!(vector["width"] == before.width() && vector["height"] == before.height());
            let edge = if boundary == "wrap" {
                Boundary::Wrap
            } else {
                Boundary::Dead
            };
            let rules = rule.parse::<Rules>().unwrap().with_boundary(edge);
            let mut life = life_engines::GameOfLife::from_grid(&before, rules).unwrap();
            life.advance(vector["generations"].as_u64().unwrap());
            assert!(life.to_grid().unwrap() == board("after"), "{name}");
        }
    }
}
