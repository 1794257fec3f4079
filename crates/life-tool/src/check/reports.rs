//! A report for another program to read: as JSON, and as JUnit XML.

use life_core::Grid;
use life_testkit::{Failure, FailureKind, Report, Tally};
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use serde_json::{Value, json};

use super::{Args, protocol};

/// A failure with more live cells than this was not shrunk, and they are left out of the JSON.
const MOST_CELLS: u64 = 200;

fn status(tally: &Tally) -> &'static str {
    match tally.failure().map(Failure::kind) {
        Some(FailureKind::TimedOut) => "timeout",
        Some(_) => "failed",
        None if tally.is_skipped() => "skipped",
        None if tally.passed() == 0 => "declined",
        None => "passed",
    }
}

fn kind(failure: &Failure) -> &'static str {
    match failure.kind() {
        FailureKind::WrongAnswer => "wrong_answer",
        FailureKind::TimedOut => "timeout",
        FailureKind::Declined => "declined",
        _ => "no_answer",
    }
}

pub(super) fn json(report: &Report, command: &str, args: &Args) -> Value {
    let live_cells = |board: &Grid| {
        (board.population() <= MOST_CELLS).then(|| board.live_cells().collect::<Vec<_>>())
    };
    let failure = |failure: &Failure| {
        json!({
            "kind": kind(failure),
            "seed": failure.seed(),
            "width": failure.board().width(),
            "height": failure.board().height(),
            "live_cells": live_cells(failure.board()),
            "generations": failure.generations(),
            "rule": failure.rules().to_string(),
            "boundary": protocol::boundary_name(failure.rules(), args.cases.is_plane()),
            "likely_cause": failure.diagnosis(),
            "test": Some(failure.test_to_paste()).filter(|test| !test.is_empty()),
            "message": failure.to_string(),
        })
    };
    let check = |tally: &Tally| {
        json!({
            "name": tally.check().to_string(),
            "status": status(tally),
            "passed": tally.passed(),
            "declined": tally.declined(),
            "summary": tally.to_string(),
            "failure": tally.failure().map(failure),
        })
    };
    json!({
        "command": command,
        "seed": args.cases.seed,
        "ok": report.is_ok(),
        "passed": report.passed(),
        "checks": report.tallies().iter().map(check).collect::<Vec<_>>(),
    })
}

/// Each check is a test case. A wrong answer is a failure, and no answer at all is an error.
pub(super) fn junit(report: &Report, command: &str) -> anyhow::Result<String> {
    let mut suite = TestSuite::new(command);
    for tally in report.tallies() {
        let mut status = match tally.failure().map(Failure::kind) {
            Some(FailureKind::WrongAnswer) => TestCaseStatus::non_success(NonSuccessKind::Failure),
            Some(_) => TestCaseStatus::non_success(NonSuccessKind::Error),
            None if tally.passed() == 0 => TestCaseStatus::skipped(),
            None => TestCaseStatus::success(),
        };
        status.set_message(tally.to_string());
        if let Some(failure) = tally.failure() {
            status
                .set_type(kind(failure))
                .set_description(failure.to_string());
        }
        let mut case = TestCase::new(tally.check().to_string(), status);
        case.set_classname("life check")
            .set_system_out(tally.to_string());
        suite.add_test_case(case);
    }
    if !report.is_ok() && report.failure().is_none() {
        // A file of nothing but skipped tests would be shown as a pass.
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
        status.set_message("no case was tried");
        suite.add_test_case(TestCase::new("some_case_is_tried", status));
    }
    let mut file = quick_junit::Report::new("life check");
    let xml = file.add_test_suite(suite).to_string()?;
    Ok(xml.chars().map(spell_for_xml).collect())
}

/// XML 1.0 has no way to hold some characters, even as references.
fn spell_for_xml(c: char) -> String {
    match c {
        '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'.. => c.to_string(),
        _ => c.escape_unicode().to_string(),
    }
}
