//! Bad input ends with status 2 and its cause, and harms nothing.

use crate::support::{Folder, GLIDER, parts};

#[test]
fn bad_flags_name_their_cause() {
    let folder = Folder::new();
    for (line, cause) in [
        ("", "Usage"),
        ("run", "nothing to run"),
        ("run glidr", "there are block, blinker"),
        ("run glider --frobnicate", "--frobnicate"),
        ("run glider --soup 8x8", "cannot be used with"),
        ("run glider --seed 2", "cannot be used with"),
        ("run glider --size 9x9 --margin 1", "cannot be used with"),
        ("run glider -g -1", "whole number"),
        ("run glider -g 2^64", "largest"),
        ("run glider --engine warp", "this build has naive"),
        ("run glider --rule B9/S23", "at most 8"),
        ("run glider --rule B2/S34H", "hexagonal"),
        ("run glider --boundary klein", "dead, wrap"),
        ("run glider --threads 0", "1..=1024"),
        ("run glider --threads 50000", "1..=1024"),
        ("run glider --at 3", "column and a row"),
        ("run glider --format bmp", "rle, cells"),
        ("run glider -o p.unknown", "suggests no format"),
        ("run glider --scale 2", "for images"),
        ("run glider --every 2 -o p.png", "for animations"),
        ("run glider --fps 0 -o p.gif", "1..=50"),
        ("run --soup 8x8 --density 1.5", "from 0 to 1"),
        ("run --soup 8x8 --density NaN", "from 0 to 1"),
        ("bench -g 0", "1 or more"),
        ("bench --time-limit -1", "expected seconds"),
        ("watch glider", "needs a terminal"),
    ] {
        folder.refuses(line, cause);
    }
}

#[test]
fn bad_sizes_are_refused_before_anything_is_allocated() {
    let folder =
        (Folder::new().with("glider.rle", GLIDER)).with("vast.rle", "x = 1000000, y = 1000000\no!");
    for (line, cause) in [
        ("--soup 8x", "WIDTHxHEIGHT"),
        ("--soup 8x8x8", "WIDTHxHEIGHT"),
        ("--soup 99999999999999999999x1", "largest"),
        ("--soup 131072x131073", "--max-cells"),
        ("--soup 2^63x2^63", "--max-cells"),
        ("--soup 8x8 --size 1e6", "--max-cells"),
        ("--soup 8x8 --max-cells 63", "limit of 63"),
        (
            "--soup 2^40x2^40 --max-cells 18446744073709551615",
            "too large",
        ),
        ("vast.rle --margin 0", "--max-cells"),
        ("glider --size 1e6", "--max-cells"),
        ("glider.rle --margin 1e6", "--max-cells"),
        ("glider --margin 18446744073709551615", "error"),
        ("glider.rle --size 2x2", "--clip"),
        (
            "glider.rle --size 9 --at 9223372036854775807,0",
            "does not fit",
        ),
        ("--soup 0x0 -o p.png", "no cells"),
        ("--soup 2000x2000 --scale 10 -o p.png", "16384 pixels"),
        ("glider -g 1e9 --every 1 -o p.gif", "too many"),
    ] {
        folder.refuses(&format!("run {line}"), cause);
    }
    let json = folder.json("run vast.rle --margin 0 --max-cells 1e12 -g 0");
    assert_eq!([&json["width"], &json["population"]], [1_000_000, 1]);
}

#[test]
fn a_bad_file_is_named_and_the_output_is_left_alone() {
    let folder = (Folder::new()
        .with("bad.rle", "x = 3, y = 3\nbo$2?o!")
        .with("empty.rle", ""))
    .with("kept.rle", GLIDER);
    for (input, cause) in [
        ("bad.rle", "bad.rle: line 2, column 5"),
        ("empty.rle", "empty.rle"),
        ("missing.rle", "missing.rle"),
        ("-", "standard input"),
    ] {
        folder.refuses(&format!("run {input} -o kept.rle"), cause);
    }
    assert_eq!(folder.read("kept.rle"), GLIDER);
}

/// The run would take for ever, so this ends only if the check comes first.
#[test]
fn an_unwritable_destination_is_reported_before_the_run() {
    for (output, cause) in [
        ("no/folder/p.rle", "does not exist"),
        ("no/folder/p.png", "does not exist"),
        ("no/folder/p.gif", "does not exist"),
        (".", "folder"),
        ("p.mc --format life105", "macrocell"),
        ("p.jpg", ".png or .gif"),
        ("p.csv", "suggests no format"),
        ("p.png.gz", "suggests no format"),
        ("p.png.gz --format png", "leave out the .gz"),
        ("- --json", "--json takes the place"),
    ] {
        let line = format!("run glider --engine naive -g 1e18 -o {output}");
        Folder::new().refuses(&line, cause);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_a_failure() {
    let folder = Folder::new();
    for format in ["rle", "png", "gif"] {
        let full = std::fs::OpenOptions::new().write(true).open("/dev/full");
        let mut command = folder.command(&format!("run block --format {format}"));
        let output = command.stdout(full.unwrap()).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{format}");
    }
}

#[test]
#[cfg(unix)]
fn no_escape_sequence_in_a_name_or_a_comment_is_printed() {
    let evil = "a\x1b]0;b\x07\u{9b}2J";
    let folder = Folder::new()
        .with(
            &format!("{evil}.rle"),
            &format!("#N {evil}\n#C {evil}\nx = 1, y = 1\no"),
        )
        .with("rule.rle", &format!("x = 1, y = 1, rule = {evil}\no!"));
    for line in [
        "run EVIL.rle",
        "run EVIL.rle --json",
        "run EVIL.rle --format cells",
        "run EVIL.rle --format macrocell",
        "run EVIL",
        "run EVIL/p.rle",
        "run rule.rle",
        "run block EVIL",
        "run block --rule EVIL",
        "run block -o EVIL.jpg",
        "run block -o EVIL/p.rle",
        "check -- ./EVIL",
        "EVIL",
    ] {
        let mut command = folder.command(&line.replace("EVIL", evil));
        // With this, clap prints as it does to a terminal.
        let (_, out, err) = parts(command.env("CLICOLOR_FORCE", "1").output().unwrap());
        let printed = out + &err;
        let is_plain = printed.chars().all(|c| c == '\n' || !c.is_control());
        assert!(is_plain && !printed.is_empty(), "{line}: {printed:?}");
    }
}

#[test]
fn a_pattern_that_would_fit_in_the_corner_says_so() {
    let folder = Folder::new().with("p.rle", &format!("#CXRLE Pos=90,90\n{GLIDER}"));
    folder.refuses("run p.rle --size 9", "--at 0,0");
    folder.out("run p.rle --size 9 --at 0,0");
}

#[test]
fn only_a_limit_that_the_flag_raises_is_said_to_be_raised_by_it() {
    for (file, can_be_raised) in [
        ("x = 1, y = 1, rule = B3/S23:P1000000,1000000\no!", true),
        ("x = 0, y = 0\n8589934592o!", true),
        ("x = 1, y = 1\n9999999999999999999o!", false),
        ("[M2]\n70 0 0 0 0\n", false),
    ] {
        let folder = Folder::new().with("limit.rle", file);
        let (status, _, err) = parts(folder.command("run limit.rle").output().unwrap());
        assert!(status == Some(2) && err.contains(" over "), "{err}");
        assert_eq!(err.contains("--max-cells"), can_be_raised, "{err}");
    }
}
