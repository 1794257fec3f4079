//! When memory, threads or disk run out, the command ends with its answer or a clear error.

use std::fs;

use crate::support::{Folder, parts};

/// Runs a line of shell in `folder`.
fn shell(folder: &Folder, script: &str) -> (Option<i32>, String, String) {
    parts(folder.program("sh").args(["-c", script]).output().unwrap())
}

#[test]
fn a_search_with_no_memory_for_its_copies_is_refused() {
    // The board takes about 120 MB of the 300 allowed.
    let line =
        "ulimit -v 300000; life run block --size 30000 --engine bitpacked --threads 1 --json";
    assert_eq!(shell(&Folder::new(), line).0, Some(0));
    let (status, _, err) = shell(&Folder::new(), &format!("{line} --until-stable"));
    assert!(
        status == Some(2) && err.contains("four more copies"),
        "{err}"
    );
}

#[test]
fn running_out_of_memory_is_an_error() {
    for flags in [
        "block --size 16384 --scale 1 -o p.png",
        "block --size 16384 --scale 1 -o p.gif",
        "--soup 30000",
        "block --size 30000 --engine naive",
        "--soup 14000 --engine sparse --json",
    ] {
        let line = format!("ulimit -v 50000; life run {flags} --threads 1");
        let (status, _, err) = shell(&Folder::new(), &line);
        assert!(
            status == Some(2) && err.contains("memory"),
            "{flags}: {err}"
        );
    }
}

#[test]
fn the_shortest_lines_of_macrocell_take_little_memory() {
    let file = format!("[M2]\n{}*\n", "$\n".repeat(4_000_000));
    let folder = Folder::new().with("p.mc", &file);
    let (status, _, err) = shell(&folder, "ulimit -v 70000; life run p.mc -g 0 --threads 1");
    assert!(status == Some(2) && err.contains("line 4000002"), "{err}");
}

#[test]
fn where_no_thread_can_start_one_does_the_work() {
    let line = "run --soup 4096 -g 20 --engine parallel";
    let expected = &Folder::new().json(line)["population"];
    for flags in ["", "--threads 1", "--threads 2", "--threads 1024"] {
        // No stack of this size can be mapped.
        let script = format!("RUST_MIN_STACK=1000000000000000 life {line} --json {flags}");
        let (status, out, err) = shell(&Folder::new(), &script);
        assert_eq!(status, Some(0), "{flags}: {err}");
        assert!(
            out.contains(&format!("\"population\":{expected},")),
            "{out}"
        );
    }
}

#[test]
fn a_file_size_limit_is_an_error_that_leaves_no_stray_file() {
    for to in ["-o p.rle", "-o p.png", "> out"] {
        let folder = Folder::new().with("p.rle", "old");
        let (status, _, err) = shell(&folder, &format!("ulimit -f 1; life run --soup 256 {to}"));
        assert!(status == Some(2) && err.contains("too large"), "{err}");
        assert_eq!(folder.read("p.rle"), "old");
        let _ = fs::remove_file(folder.path("out"));
        assert_eq!(folder.names(), ["p.rle"]);
    }
}

#[test]
fn a_board_that_cannot_be_written_is_kept_in_the_temporary_folder() {
    for to in ["> /dev/full", "-o /dev/full", "--format gif > /dev/full"] {
        let folder = Folder::new();
        let (status, _, err) = shell(&folder, &format!("life run --soup 9 -g 7 {to}"));
        assert_eq!(status, Some(2), "{err}");
        let (_, path) = err.split_once("it is saved as ").unwrap();
        let path = path.trim_end().trim_end_matches(" instead");
        let kept = fs::read_to_string(path).unwrap();
        assert_eq!(kept, folder.out("run --soup 9 -g 7"));
    }
}

#[test]
fn a_series_that_cannot_be_written_does_not_cost_the_board() {
    for (series, status) in [("/dev/full", 2), ("- | head -n 1", 0)] {
        for run in [
            "run --soup 40 -g 50000",
            "run acorn --unbounded --until-stable",
        ] {
            let folder = Folder::new();
            let (found, _, err) = shell(&folder, &format!("life {run} -o p.rle --series {series}"));
            assert_eq!(found, Some(status), "{err}");
            assert_eq!(folder.read("p.rle"), folder.out(run));
        }
    }
}

#[test]
fn a_reader_that_leaves_early_hides_no_failure() {
    let script = "(life run --soup 2000 --series /dev/full; echo status $? >&2) | head -n 1";
    let (_, _, err) = shell(&Folder::new(), script);
    assert!(
        err.contains("/dev/full") && err.ends_with("status 2\n"),
        "{err}"
    );
}

#[test]
fn a_census_that_runs_out_of_memory_gives_the_counts_so_far() {
    // One cell stays as it is, and two, which seed 270 is the first to have, grow without end.
    let census = "census --soup 2x1 --density 0.05 --rule B2/S012345678 --threads 1 -g 1e9";
    let folder = Folder::new();
    let (status, out, err) = shell(
        &folder,
        &format!("ulimit -v 60000; life {census} --count 999"),
    );
    assert!(
        status == Some(2) && err.contains("seed 270: ") && err.contains("memory"),
        "{err}"
    );
    assert!(err.contains("--seed 271 --count 729"), "{err}");
    assert!(out.contains("xs1_1"), "{out}");
    assert_eq!(out, folder.out(&format!("{census} --count 269")));
}

#[test]
fn little_memory_gives_the_same_board() {
    let (folder, run) = (Folder::new(), "run --soup 99 -g 300 --engine");
    for engine in ["hashlife", "auto", "u64"] {
        let found = folder.out(&format!("{run} {engine} --memory 100K"));
        assert_eq!(found, folder.out(&format!("{run} naive")));
    }
    folder.refuses("run glider --memory 4096", "with a unit");
}
