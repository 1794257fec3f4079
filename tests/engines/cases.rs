//! The boards in `tests/cases`, each of which exposes a fault that real programs have had.

use std::fs;
use std::path::Path;

use life_engines::Grid;
use life_formats::{Pattern, Placement};

use crate::{after, engines};

/// The generations and the placement that `life run` would take from these flags.
fn parse_flags(flags: &str) -> (u64, Placement) {
    match flags.split(' ').collect::<Vec<_>>()[..] {
        ["-g", generations] => (generations.parse().unwrap(), Placement::new()),
        ["-g", generations, "--size", size] => {
            let (width, height) = size.split_once('x').unwrap();
            let placement = Placement::new().size(width.parse().unwrap(), height.parse().unwrap());
            (generations.parse().unwrap(), placement)
        }
        _ => panic!("unknown flags: {flags}"),
    }
}

#[test]
fn every_engine_gets_every_case_right() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let table = fs::read_to_string(folder.join("cases.tsv")).unwrap();
    assert!(table.lines().count() >= 12);
    for line in table.lines() {
        let [file, flags, fault] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("not three columns: {line}");
        };
        let (generations, placement) = parse_flags(flags);
        let pattern = Pattern::open(folder.join(file)).unwrap();
        let board = pattern.place(placement).unwrap().to_grid().unwrap();
        let rules = pattern.rules().unwrap_or_default();

        let text = fs::read_to_string(folder.join(file).with_extension("expected.cells")).unwrap();
        let rows: Vec<&str> = text.lines().filter(|row| !row.starts_with('!')).collect();
        let expected: Grid = rows.join("\n").parse().unwrap();
        for kind in engines() {
            assert_eq!(
                after(kind, &board, rules, generations),
                expected,
                "{kind} on {file}: {fault}"
            );
        }
    }
}
