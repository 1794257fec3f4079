//! Signals during a run: none of them loses the board.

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

pub(crate) fn start(mut command: Command) -> Child {
    // If the tests run under `nohup`, a child would ignore hang-ups too, unless they are caught here.
    signal_hook::flag::register(signal_hook::consts::SIGHUP, Default::default()).unwrap();
    let command = command.stdin(Stdio::null()).stdout(Stdio::piped());
    let child = command.stderr(Stdio::piped()).spawn().unwrap();
    wait_until_running(&child);
    child
}

pub(crate) fn send(child: &Child, signal: &str) {
    let kill = format!("kill -{signal} {}", child.id());
    let status = Command::new("sh").args(["-c", &kill]).status();
    assert!(status.unwrap().success());
}

/// The JSON report of a run that `signal` stops.
fn stop(child: Child, signal: &str) -> Value {
    send(&child, signal);
    let (status, out, err) = parts(child.wait_with_output().unwrap());
    assert_eq!(status, Some(130), "{err}");
    assert!(err.starts_with("interrupted at generation"), "{err}");
    serde_json::from_str(&out).unwrap()
}

fn interrupt(folder: &Folder, flags: &str, signal: &str) -> Value {
    let line = format!("{BOARD} --engine bitpacked --json {flags}");
    stop(start(folder.command(&line)), signal)
}

#[test]
fn under_nohup_a_run_goes_on_after_a_hang_up() {
    let folder = Folder::new();
    let mut command = folder.program("nohup");
    command.args(format!("life {BOARD} --engine bitpacked --json -g 1e18").split(' '));
    let mut child = start(command);
    send(&child, "HUP");
    for _ in 0..10 {
        wait_until_running(&child);
    }
    assert!(child.try_wait().unwrap().is_none());
    stop(child, "TERM");
}

#[test]
fn one_thread_means_one() {
    let folder = Folder::new();
    let line = "run --soup 4096 --engine parallel --threads 1 -g 1e9 --json";
    let child = start(folder.command(line));
    for _ in 0..10 {
        wait_until_running(&child);
    }
    let threads = fs::read_dir(format!("/proc/{}/task", child.id()))
        .unwrap()
        .count();
    stop(child, "INT");
    assert_eq!(threads, 1);
}

#[test]
fn a_board_whose_folder_or_reader_has_gone_is_kept_elsewhere() {
    for to in ["-o gone/p.rle", ""] {
        let folder = Folder::new();
        fs::create_dir(folder.path("gone")).unwrap();
        let mut child = start(folder.command(&format!("{BOARD} --engine bitpacked -g 1e18 {to}")));
        fs::remove_dir(folder.path("gone")).unwrap();
        drop(child.stdout.take());
        send(&child, "INT");
        let (status, _, err) = parts(child.wait_with_output().unwrap());
        let [kept] = &folder.names()[..] else {
            panic!("{:?}: {err}", folder.names());
        };
        let kept = kept.to_str().unwrap();
        assert!(status == Some(2) && err.contains(kept), "{err}");
        assert_eq!(folder.json(&format!("run {kept} -g 0"))["population"], 5);
    }
}

fn wait_until_writing(child: &Child) {
    eventually(|| {
        let io = fs::read_to_string(format!("/proc/{}/io", child.id())).unwrap();
        (!io.contains("wchar: 0")).then_some(()).ok_or(io)
    });
}

#[test]
fn a_save_that_is_cut_off_leaves_the_old_file_and_no_other() {
    let folder = Folder::new().with("p.rle.gz", "old");
    let mut child = start(folder.command("run --soup 16384 -g 0 --engine bitpacked -o p.rle.gz"));
    wait_until_writing(&child);
    eventually(|| {
        send(&child, "INT");
        child.try_wait().unwrap().ok_or("it is still saving".into())
    });
    assert_eq!(folder.names(), ["p.rle.gz"]);
    assert_eq!(folder.read("p.rle.gz"), "old");
}

#[test]
fn one_signal_stops_a_long_save_and_a_tree_is_kept() {
    for signal in ["TERM", "INT"] {
        let folder = Folder::new().with("p.lif.gz", "old");
        let child = start(folder.command("run gosper-gun --unbounded -g 3e8 -o p.lif.gz"));
        wait_until_writing(&child);
        send(&child, signal);
        let (status, _, err) = parts(child.wait_with_output().unwrap());
        assert_eq!(
            (status, &*folder.read("p.lif.gz")),
            (Some(130), "old"),
            "{err}"
        );
        let kept = folder.names()[0].clone().into_string().unwrap();
        assert!(err.contains(&kept), "{err}");
        assert_eq!(
            folder.json(&format!("run {kept} -g 0"))["population"],
            50_000_036
        );
    }
}

#[test]
fn one_signal_ends_a_write_that_nobody_reads() {
    let folder = Folder::new();
    let mut command = folder.command("run --soup 4096");
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    wait_until_writing(&child);
    send(&child, "TERM");
    let status = eventually(|| {
        child
            .try_wait()
            .unwrap()
            .ok_or("it is still writing".into())
    });
    assert_eq!(status.code(), Some(130));
}

#[test]
fn an_interrupted_run_writes_the_board_that_it_reached() {
    let folder = Folder::new();
    for (flags, signal) in [
        ("-g 1e18", "INT"),
        ("-g 1e18", "TERM"),
        ("-g 1e18", "HUP"),
        ("-g 1e18", "XCPU"),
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
fn a_run_whose_series_has_lost_its_reader_still_says_that_it_was_interrupted() {
    let folder = Folder::new();
    let mut command = folder.command(&format!(
        "{BOARD} --engine bitpacked -g 1e9 --series - -o p.rle"
    ));
    let command = command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    drop(child.stdout.take());
    wait_until_running(&child);
    send(&child, "INT");
    let (status, _, err) = parts(child.wait_with_output().unwrap());
    assert_eq!(status, Some(130), "{err}");
    assert!(err.starts_with("interrupted at generation"), "{err}");
}

#[test]
fn an_interrupted_gif_is_whole() {
    let folder = Folder::new();
    interrupt(&folder, "-g 1e18 -o p.gif", "INT");
    assert_eq!(gif(&folder.path("p.gif")).len(), 2);
}
