//! `life search`.

use crate::support::{Folder, GLIDER};

const HEADER: &str = "seed,settled_at,period,population";

/// The rows under the header.
#[track_caller]
fn rows(csv: &str) -> Vec<&str> {
    let rows = csv
        .strip_prefix(HEADER)
        .and_then(|rest| rest.strip_prefix('\n'));
    rows.unwrap_or_else(|| panic!("{csv}")).lines().collect()
}

fn field(row: &str, nth: usize) -> Option<u64> {
    row.split(',').nth(nth).unwrap().parse().ok()
}

#[test]
fn each_row_is_what_life_run_gives() {
    let folder = Folder::new();
    for flags in [
        "--soup 16x16",
        "--soup 9x6 --density 0.3 --margin 3 -g 40",
        "--soup 5x4 --size 12x9 --boundary wrap",
        "--soup 6x7 --size 9x12 --rule B36/S23",
        "--soup 7x5 --rule B0123478/S01234678 --boundary wrap -g 7",
        "--soup 8x8 --size 200x190 -g 60",
        "--soup 8x8 -g 0",
        "--soup 0x0",
    ] {
        let csv = folder.out(&format!("search {flags} --seed 7 --count 40"));
        let rows = rows(&csv);
        assert!(rows.iter().map(|row| field(row, 0).unwrap()).eq(7..47));
        for (seed, row) in (7..).zip(rows).step_by(13) {
            let run = folder.json(&format!("run {flags} --seed {seed} --until-stable"));
            let expected = format!(
                "{seed},{},{},{}",
                run["settled_at"], run["period"], run["population"]
            );
            assert_eq!(row, expected.replace("null", ""), "{flags}");
        }
    }
}

#[test]
fn the_rows_are_the_same_on_any_number_of_threads_and_in_any_pieces() {
    let folder = Folder::new();
    let search = |flags: &str| folder.out(&format!("search --soup 10x10 --boundary wrap {flags}"));
    let whole = search("--count 20000 --threads 1");
    for threads in [2, 5] {
        assert!(search(&format!("--count 20000 --threads {threads}")) == whole);
    }
    let pieces = [search("--count 777"), search("--seed 778 --count 19223")];
    assert!([rows(&pieces[0]), rows(&pieces[1])].concat() == rows(&whole));
}

#[test]
fn top_keeps_those_that_settled_last_and_tells_of_any_that_did_not() {
    let (folder, search) = (Folder::new(), "search --soup 8x8 --count 3000 -g 60");
    let all = folder.out(search);
    let (mut settled, unsettled): (Vec<&str>, Vec<&str>) =
        rows(&all).iter().partition(|row| field(row, 1).is_some());
    settled.sort_by_key(|row| std::cmp::Reverse(field(row, 1)));
    let note = format!("{} of 3,000 soups reached the limit", unsettled.len());
    let first = format!("seed {}\n", field(unsettled[0], 0).unwrap());
    for top in [0, 1, 50, u64::MAX] {
        let (csv, err) = folder.both(&format!("{search} --top {top}"));
        assert_eq!(
            rows(&csv),
            settled[..top.min(settled.len() as u64) as usize]
        );
        assert!(err.contains(&note) && err.ends_with(&first), "{err}");
    }
}

#[test]
fn the_count_may_be_zero_and_the_seeds_may_end_at_the_last() {
    let folder = Folder::new();
    assert_eq!(
        folder.both("search --soup 4 --count 0"),
        (format!("{HEADER}\n"), String::new())
    );
    let csv = folder.out(&format!(
        "search --soup 4 --count 2 --seed {}",
        u64::MAX - 1
    ));
    assert_eq!(field(rows(&csv)[1], 0), Some(u64::MAX));
}

#[test]
fn a_file_gets_the_same_rows_and_bad_flags_leave_it_alone() {
    let folder = Folder::new().with("s.csv", "old");
    for (flags, cause) in [
        ("--count 5", "--soup"),
        ("--soup 8", "--count"),
        ("--soup 8 --count -1", "whole number"),
        ("--soup 8 --count 5 --density 2", "density"),
        ("--soup 8 --count 5 --size 7x9", "does not fit"),
        ("--soup 8 --count 5 --size 9 --margin 1", "--margin"),
        ("--soup 8 --count 5 --margin 2^63", "cells"),
        ("--soup 1e6 --count 5", "cells"),
        ("--soup 8 --count 5 --rule B9", "B9"),
        (
            "--soup 8 --count 2 --seed 18446744073709551615",
            "last seed",
        ),
    ] {
        folder.refuses(&format!("search {flags} -o s.csv"), cause);
    }
    assert_eq!(folder.read("s.csv"), "old");
    let search = "search --soup 8 --count 5";
    folder.refuses(&format!("{search} -o missing/s.csv"), "missing");
    folder.refuses(&format!("{search} -o s.csv.gz"), "gzip");
    assert_eq!(folder.out(&format!("{search} -o new.csv")), "");
    assert_eq!(
        folder.read("new.csv"),
        folder.out(&format!("{search} -o -"))
    );
}

#[cfg(unix)]
#[test]
fn a_reader_that_has_enough_ends_the_search_quietly() {
    let script = "(life search --soup 8 --count 1e18; echo $? >&2) | head -n 3";
    let output = Folder::new().program("sh").args(["-c", script]).output();
    let (_, out, err) = crate::support::parts(output.unwrap());
    assert_eq!((rows(&out).len(), &*err), (2, "0\n"));
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_search_gives_its_rows_and_the_seed_to_go_on_from() {
    use crate::signals::{send, start};

    let folder = Folder::new();
    for (flags, signal) in [("--soup 16", "INT"), ("--soup 16 --top 3", "TERM")] {
        let child =
            start(folder.command(&format!("search {flags} --seed 5 --count 1e12 -o s.csv")));
        send(&child, signal);
        let (status, _, err) = crate::support::parts(child.wait_with_output().unwrap());
        assert_eq!(status, Some(130), "{err}");
        let after = |flag: &str| {
            err.split_once(flag)
                .unwrap()
                .1
                .split([' ', '\n'])
                .next()
                .unwrap()
                .parse::<u64>()
                .unwrap()
        };
        let done = after("--seed ") - 5;
        assert_eq!(done + after("--count "), 1_000_000_000_000);
        let whole = |count| folder.out(&format!("search {flags} --seed 5 --count {count}"));
        assert!(folder.read("s.csv") == whole(done));
        let next = after("--seed ");
        folder.out(&format!("search {flags} --seed {next} --count 99 -o s.csv"));
        assert!(folder.read("s.csv") == whole(done + 99));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_search_that_is_stopped_before_its_first_row_leaves_the_file_alone() {
    use crate::signals::{send, start};

    let earlier = format!("{HEADER}\n1,61,1,35\n");
    let folder = Folder::new().with("s.csv", &earlier);
    for flags in ["", "--top 3", "--top 3 -g 9"] {
        let search = "search --soup 58x52 --rule B1357/S1357 --count 1e12 -o s.csv";
        let child = start(folder.command(&format!("{search} {flags}")));
        send(&child, "TERM");
        let (status, _, err) = crate::support::parts(child.wait_with_output().unwrap());
        assert_eq!(status, Some(130), "{err}");
        assert_eq!(folder.read("s.csv"), earlier);
        assert_eq!(folder.names(), ["s.csv"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_search_whose_rows_nobody_reads_can_be_stopped() {
    use crate::signals::send;

    let folder = Folder::new();
    let mut command = folder.command("search --soup 4 --count 1e18");
    let pipe = std::process::Stdio::piped;
    let mut child = command.stdout(pipe()).stderr(pipe()).spawn().unwrap();
    // Once it has written anything, it catches signals.
    std::io::Read::read_exact(child.stdout.as_mut().unwrap(), &mut [0; 4096]).unwrap();
    send(&child, "TERM");
    let has_ended = || child.try_wait().unwrap().ok_or("it runs on".into());
    assert_eq!(crate::support::eventually(has_ended).code(), Some(130));
}

#[test]
fn going_on_in_the_same_file_gives_what_one_search_would() {
    for flags in ["", "-g 30", "--top 5", "--top 1000 -g 30"] {
        let (folder, search) = (Folder::new(), format!("search --soup 8 {flags}"));
        // The third part lies within the second, and the fourth overlaps it.
        for (seed, count, all) in [
            (1, 300, 300),
            (301, 200, 500),
            (301, 9, 500),
            (401, 200, 600),
        ] {
            folder.out(&format!("{search} --seed {seed} --count {count} -o s.csv"));
            let whole = folder.out(&format!("{search} --count {all}"));
            assert_eq!(folder.read("s.csv"), whole, "{flags} from {seed}");
        }
        folder.out(&format!("{search} --count 4 -o s.csv"));
        assert_eq!(
            folder.read("s.csv"),
            folder.out(&format!("{search} --count 4"))
        );
    }
}

#[test]
fn the_rows_of_another_search_are_neither_joined_nor_lost() {
    for (earlier, later) in [
        ("--soup 8", "--soup 9"),
        ("--soup 8", "--soup 8 --margin 1"),
        ("--soup 8", "--soup 8 --density 0.4"),
        ("--soup 8", "--soup 8 --rule B36/S23"),
        ("--soup 8", "--soup 8 --boundary wrap"),
        ("--soup 8", "--soup 8 -g 90"),
        ("--soup 8 -g 60", "--soup 8"),
        ("--soup 8 -g 60", "--soup 8 -g 70"),
        ("--soup 8", "--soup 8 --top 5"),
        ("--soup 8 --top 5", "--soup 8"),
        ("--soup 8 --top 5", "--soup 8 --top 4"),
        ("--soup 8 --top 5", "--soup 8 --top 6"),
        ("--soup 8 --top 5", "--soup 9 --top 5"),
    ] {
        let folder = Folder::new();
        folder.out(&format!("search {earlier} --count 2000 -o s.csv"));
        let before = folder.read("s.csv");
        let search = format!("search {later} --seed 2001 --count 5 -o s.csv");
        folder.refuses(&search, "another -o");
        assert_eq!(folder.read("s.csv"), before);
    }
}

#[test]
fn a_gap_in_the_seeds_or_a_row_cut_short_is_refused() {
    let rows = format!("{HEADER}\n1,61,1,35\n2,124,1,0\n");
    let folder = Folder::new()
        .with("s.csv", &rows)
        .with("cut.csv", &format!("{rows}3,48,1,1"));
    let search = "search --soup 16 --count 5 --seed 4";
    folder.refuses(&format!("{search} -o s.csv"), "--seed 3");
    folder.refuses(&format!("{search} -o cut.csv"), "line 4");
}

#[test]
fn rows_never_take_the_place_of_a_pattern_or_an_image() {
    let folder = Folder::new()
        .with("glider", GLIDER)
        .with("board.csv", "0,1,0\n0,1,0\n0,1,0\n");
    let search = "search --soup 8 --count 2 -o";
    for name in [
        "x.rle", "x.CELLS", "x.mc", "x.lif", "x.png", "x.gif", "x.pbm",
    ] {
        folder.refuses(&format!("{search} {name}"), ".csv");
        assert!(!folder.path(name).exists());
    }
    for name in ["glider", "board.csv"] {
        folder.refuses(&format!("{search} {name}"), "other than a search's rows");
    }
    assert_eq!(folder.read("glider"), GLIDER);
    for name in ["rows.txt", "rows.txt", "rows"] {
        folder.out(&format!("{search} {name}"));
    }
}

#[cfg(unix)]
#[test]
fn the_manual_s_commands_print_what_it_shows() {
    crate::manual::run_console_blocks("search.md", &Folder::new());
}

/// The script is run as Slurm would run it, but with a thousand soups in each task.
#[cfg(unix)]
#[test]
fn the_manual_s_array_job_covers_each_seed_once() {
    let folder = Folder::new();
    let script = crate::manual::blocks_of("search.md", "bash").concat();
    let script = script.replace("1000000000", "1000");
    for task in ["0", "1", "2"] {
        let mut shell = folder.program("sh");
        shell
            .env("SLURM_ARRAY_TASK_ID", task)
            .env("SLURM_CPUS_PER_TASK", "8");
        assert!(shell.args(["-c", &script]).status().unwrap().success());
    }
    let merge = crate::manual::blocks_of("search.md", "sh").pop().unwrap();
    let merged = folder.program("sh").args(["-c", &merge]).output();
    let (_, merged, _) = crate::support::parts(merged.unwrap());
    let whole = folder.out("search --soup 16x16 --count 3000 --top 10");
    assert_eq!(merged.lines().collect::<Vec<_>>(), rows(&whole));
}

#[test]
fn a_search_goes_on_from_rows_that_a_spreadsheet_saved() {
    let search = "search --soup 8";
    let rows = Folder::new().out(&format!("{search} --count 3"));
    let (header, rest) = rows.split_once('\n').unwrap();
    let quoted = format!("\u{feff}\"{}\"\n{rest}", header.replace(',', "\",\""));
    let folder = Folder::new().with("rows.csv", &quoted.replace('\n', "\r\n"));
    folder.out(&format!("{search} --seed 4 --count 2 -o rows.csv"));
    let whole = folder.out(&format!("{search} --count 5"));
    assert_eq!(folder.read("rows.csv"), whole);
}
