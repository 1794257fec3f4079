//! Ctrl-C and `SIGTERM` during a run.

use std::fs;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

use crate::images::gif;
use crate::support::{Folder, eventually, parts};

/// A glider on this torus first comes home after four times 101 x 103 x 107 generations.
const BOARD: &str = "run glider --size 10403x107 --boundary wrap";

/// Waits until the process catches Ctrl-C, and has worked for a while since.
fn wait_until_running(child: &Child) {
    let proc = |file: &str| fs::read_to_string(format!("/proc/{}/{file}", child.id())).unwrap();
    eventually(|| {
        let status = proc("status");
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:"));
        let caught = u64::from_str_radix(caught.unwrap().trim(), 16).unwrap();
        (caught & 0b10 != 0).then_some(()).ok_or(status)
    });
    let user_ticks = || {
        proc("stat")
            .split(' ')
            .nth(13)
            .unwrap()
            .parse::<u64>()
            .unwrap()
    };
    let start = user_ticks();
    eventually(|| {
        (user_ticks() > start + 5)
            .then_some(())
            .ok_or("it is idle".into())
    });
}

/// The JSON report of a run that `signal` stops.
fn interrupt(folder: &Folder, flags: &str, signal: &str) -> Value {
    let mut command = folder.command(&format!("{BOARD} --engine bitpacked --json {flags}"));
    let command = command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let child = command.spawn().unwrap();
    wait_until_running(&child);
    let kill = format!("kill -{signal} {}", child.id());
    assert!(
        Command::new("sh")
            .args(["-c", &kill])
            .status()
            .unwrap()
            .success()
    );
    let (status, out, err) = parts(child.wait_with_output().unwrap());
    assert_eq!(status, Some(130), "{err}");
    assert!(err.starts_with("interrupted at generation"), "{err}");
    serde_json::from_str(&out).unwrap()
}

#[test]
fn an_interrupted_run_writes_the_board_that_it_reached() {
    let folder = Folder::new();
    for (flags, signal) in [
        ("-g 1e18", "INT"),
        ("-g 1e18", "TERM"),
        ("--until-stable", "INT"),
    ] {
        let report = interrupt(&folder, &format!("{flags} -o p.rle"), signal);
        let reached = report["generation"].as_u64().unwrap();
        assert!(reached > 0 && report["period"].is_null(), "{report}");
        assert_eq!(
            folder.read("p.rle"),
            folder.out(&format!("{BOARD} -g {reached}"))
        );
    }
}

#[test]
fn an_interrupted_gif_is_whole() {
    let folder = Folder::new();
    interrupt(&folder, "-g 1e18 -o p.gif", "INT");
    assert_eq!(gif(&folder.path("p.gif")).len(), 2);
}
