//! `life run --series`.

use crate::support::Folder;

const HEADER: &str = "generation,population\n";

#[test]
fn the_rows_go_from_the_file_s_generation_to_the_last() {
    let folder = Folder::new();
    folder.out("run r-pentomino --unbounded -g 2 -o p.rle");
    let board = folder.out("run p.rle -g 5 --every 2 --series s.csv");
    assert_eq!(
        folder.read("s.csv"),
        format!("{HEADER}2,7\n4,8\n6,12\n7,11\n")
    );
    assert_eq!(board, folder.out("run p.rle -g 5"));
    assert_eq!(
        folder.out("run p.rle -g 5 --every 2 --series -"),
        folder.read("s.csv")
    );

    folder.out("run p.rle -g 5 --every 2 --series t.csv -o p.gif");
    assert_eq!(folder.read("t.csv"), folder.read("s.csv"));
    let settled = folder.out("run p.rle --until-stable --series -");
    assert!(settled.ends_with("\n1103,116\n") && settled.lines().count() == 1103);
}

#[test]
fn a_plot_of_any_length_is_small() {
    let folder = Folder::new();
    for steps in ["0", "30", "1e12 --every 1e9"] {
        folder.out(&format!("run pulsar -g {steps} --series s.SVG"));
        let svg = folder.read("s.SVG");
        assert!(svg.starts_with("<svg") && svg.contains("population") && svg.len() < 100_000);
    }
}

#[test]
fn what_would_lose_or_flood_is_refused_before_the_run() {
    let folder = Folder::new().with("s.csv", "old");
    for (flags, cause) in [
        ("-g 1e12 --series s.csv", "--every"),
        ("--series s.png", "CSV"),
        ("--series s.txt -o ./s.txt", "a file each"),
        ("--series - --json", "standard output"),
        ("--series - --format rle", "standard output"),
    ] {
        folder.refuses(&format!("run glider {flags}"), cause);
    }
    assert_eq!(folder.read("s.csv"), "old");
}
