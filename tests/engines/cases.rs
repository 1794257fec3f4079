//! The boards in `tests/cases`, each of which exposes a fault that real programs have had.

use std::fs;
use std::path::Path;

use life_core::{Generation, Rules};
use life_engines::Grid;
use life_formats::{Format, Pattern, Placement, ReadOptions};

use crate::{after, engines};

/// The generations, the way of reading and the placement that `life run` would take from these flags.
fn parse_flags(flags: &str) -> (u64, ReadOptions, Placement) {
    let (mut generations, mut options, mut placement) = (0, ReadOptions::new(), Placement::new());
    for flag in Vec::from_iter(flags.split(' ')).chunks(2) {
        let pair = |separator: char| flag[1].split_once(separator).unwrap();
        match flag[0] {
            "-g" => generations = flag[1].parse().unwrap(),
            "--rule" => options = options.rule(flag[1].parse().unwrap()),
            "--size" => {
                let (width, height) = pair('x');
                placement = placement.size(width.parse().unwrap(), height.parse().unwrap());
            }
            "--margin" => placement = placement.margin(flag[1].parse().unwrap()),
            "--at" => {
                let (x, y) = pair(',');
                placement = placement.at(x.parse().unwrap(), y.parse().unwrap());
            }
            _ => panic!("unknown flags: {flags}"),
        }
    }
    (generations, options, placement)
}

#[test]
fn every_engine_gets_every_case_right() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let table = fs::read_to_string(folder.join("cases.tsv")).unwrap();
    assert!(table.lines().count() >= 26);
    for line in table.lines() {
        let [file, flags, fault] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("not three columns: {line}");
        };
        let (generations, options, placement) = parse_flags(flags);
        let pattern = options.open(folder.join(file)).unwrap();
        assert!(!pattern.needs_plane(placement), "{file}");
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

#[test]
fn every_engine_saves_and_loads_macrocell() {
    let soup = Grid::soup(131, 70, 1).unwrap();
    let macrocell = |pattern: Pattern| {
        let mut file = Vec::new();
        pattern.write(&mut file, Format::Macrocell).unwrap();
        Pattern::from_bytes(&file).unwrap()
    };
    for kind in engines() {
        let life = kind.from_grid(&soup, Rules::CONWAY).unwrap();
        let saved = macrocell(Pattern::from_board(&life, Rules::CONWAY).unwrap());
        let mut again = kind.empty(131, 70, Rules::CONWAY).unwrap();
        let placed = saved.place(Placement::new()).unwrap();
        placed.write_to(&mut again).unwrap();
        assert_eq!(again.to_grid().unwrap(), soup, "{kind}");
    }
}
