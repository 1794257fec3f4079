//! Clean files in each format.

use life_core::{Boundary, Rules};
use life_formats::{Format, Pattern};

use crate::{GLIDER, GLIDER_RLE, assert_says, board, gzip, picture, read};

pub(crate) const GLIDERS: [(Format, &str); 15] = [
    (Format::Rle, GLIDER_RLE),
    (Format::Rle, "#C no header\nbo$2bo$\n3o!\n"),
    (Format::Cells, "!Name: Glider\n.O\n..O\nOOO\n"),
    (Format::Cells, ".*.\n..*\n***\n"),
    (Format::Picture, ".#.\n..#\n###\n"),
    (Format::Digits, "010\n001\n111\n"),
    (Format::Digits, "0,1,0\n0,0,1\n1,1,1\n"),
    (
        Format::Digits,
        "\t0\t1\t2\n0\t0\t1\t0\n1\t0\t0\t1\n2\t1\t1\t1\n",
    ),
    (Format::Digits, "[[0,1,0],\n[0,0,1],\n[1,1,1]]\n"),
    (Format::Cells, ".X.\n..X\nxxx\n"),
    (Format::Cells, "3 3\n.*.\n..*\n***\n"),
    (Format::MCell, "#MCell 4.20\n#GAME Life\n#L .A$2.A$3A\n"),
    (Format::Life105, "#Life 1.05\n#N\n#P -1 -1\n.*\n..*\n***\n"),
    (Format::Life106, "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n"),
    (
        Format::Macrocell,
        "[M2] (by hand)\n.*$..*$***$\n4 0 0 0 1\n",
    ),
];

#[test]
fn the_content_tells_the_format_plain_or_gzipped() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("misnamed.mc");
    for (format, file) in GLIDERS {
        for bytes in [file.into(), gzip(file)] {
            std::fs::write(&path, &bytes).unwrap();
            for pattern in [Pattern::open(&path), Pattern::read(&bytes[..])] {
                let pattern = pattern.unwrap();
                assert_eq!(pattern.format(), Some(format), "{file}");
                assert_eq!(board(&pattern).to_string(), GLIDER, "{file}");
                assert_eq!((pattern.size(), pattern.population()), ((3, 3), 5));
                assert_eq!(pattern.warnings(), [], "{file}");
            }
        }
    }
}

#[test]
fn gzip_members_are_joined() {
    let (start, end) = GLIDER_RLE.split_at(30);
    assert_eq!(picture([gzip(start), gzip(end)].concat()), GLIDER);
}

#[test]
fn a_count_applies_to_row_ends() {
    assert_eq!(picture("x = 1, y = 6\no5$o!"), "O\n.\n.\n.\n.\nO");
}

#[test]
fn runs_of_every_length_start_at_every_offset() {
    for dead in [1, 2, 62, 63, 64, 65, 99, 100, 128, 1000] {
        for alive in [1, 9, 10, 63, 64, 65, 99, 100, 127, 128, 129, 200, 1001] {
            let row = format!("{}{}.O", ".".repeat(dead), "O".repeat(alive));
            assert_eq!(picture(format!("{dead}b{alive}obo!")), row);
        }
    }
}

#[test]
fn other_letters_are_cells_too() {
    assert_eq!(picture("x = 7, y = 1\n.Axyzbo!"), ".OOOO.O");
}

#[test]
fn the_header_gives_the_size_even_when_the_edges_are_dead() {
    assert_eq!(picture("x = 3, y = 2\nbo!"), ".O.\n...");
    assert_eq!(read("x = 0, y = 0\n!").size(), (0, 0));
}

#[test]
fn every_spelling_of_a_rule_is_understood() {
    for rule in [
        "B3/S23", "b3/s23", "S23/B3", "B3S23", "Life", "23/3", "B3 / S23", "b3 s23",
    ] {
        for gap in ["\n", " "] {
            let pattern = read(format!("x = 3, y = 3, rule = {rule}{gap}bo$2bo$3o!"));
            assert_eq!(pattern.rules(), Some(Rules::CONWAY), "{rule}");
            assert_eq!(board(&pattern).to_string(), GLIDER, "{rule}");
        }
    }
    for rule in ["B2/S", "/2"] {
        let pattern = read(format!("x = 1, y = 1, rule = {rule}\no!"));
        assert_eq!(pattern.rules(), Rules::new(&[2], &[]).ok());
    }
}

#[test]
fn each_format_has_its_place_for_a_rule() {
    for file in [
        "#r 23/36\nx = 1, y = 1\no!",
        "#R 23/36\nx = 1, y = 1\no!",
        "rule = B36/S23\nx = 1, y = 1\no!",
        "#Life 1.05\n#R 23/36\n*",
        "#Life 1.06\n#R B36/S23\n0 0",
        "[M2]\n#R B36/S23\n*$",
    ] {
        assert_eq!(read(file).rules(), "B36/S23".parse().ok(), "{file}");
    }
    assert_eq!(read("#R -1 -1\nx = 1, y = 1\no!").rules(), None);
}

#[test]
fn a_suffix_gives_the_board() {
    for (suffix, boundary, size) in [
        ("P30,20", Boundary::Dead, (30, 20)),
        ("T30,20", Boundary::Wrap, (30, 20)),
        ("t100", Boundary::Wrap, (100, 100)),
        (" P 4, 5", Boundary::Dead, (4, 5)),
    ] {
        let pattern = read(format!("x = 1, y = 1, rule = B3/S23:{suffix}\no!"));
        assert_eq!(pattern.rules().unwrap().boundary(), boundary);
        assert_eq!(pattern.board_size(), Some(size));
    }
}

#[test]
fn history_rules_have_odd_states_alive() {
    assert_eq!(
        picture("x = 6, y = 1, rule = LifeHistory\n.ABCDE!"),
        ".O.O.O"
    );
    assert_eq!(
        picture("[M2]\n#R LifeHistory\n1 1 2 4 3\n2 0 1 0 0"),
        "O.\n.O"
    );
    let high_life = read("x = 1, y = 1, rule = B36/S23History\nC!");
    assert_eq!(high_life.rules(), "B36/S23".parse().ok());
}

#[test]
fn the_generation_is_read() {
    assert_eq!(
        read("#CXRLE Pos=0,0 Gen=77\nx = 1, y = 1\no!").generation(),
        77
    );
    assert_eq!(read("#CXRLE Gen = 77 Pos = 0, 0\no!").generation(), 77);
    assert_eq!(
        read("[M2]\n#G 18446744073709551615\n*$").generation(),
        u64::MAX
    );
}

#[test]
fn names_authors_and_comments_are_read() {
    for file in [
        "#N Dot\n#O Anon\n#C one\nx = 1, y = 1\no!two",
        "#N Dot\n#O Anon\nx = 1, y = 1\n#C one\no!\n#C two",
        "!Name: Dot\n!Author: Anon\n!one\nO\n!two",
        "#N Dot\n#O Anon\n#C one\n# two\n#",
        "#Life 1.05\n#D Name: Dot\n#D Author: Anon\n#D one\n#D two\n*",
        "[M2]\n#N Dot\n#O Anon\n#C one\n#C two\n*$",
    ] {
        let pattern = read(file);
        assert_eq!(pattern.metadata().name.as_deref(), Some("Dot"), "{file}");
        assert_eq!(pattern.metadata().author.as_deref(), Some("Anon"), "{file}");
        assert_eq!(pattern.metadata().comments, ["one", "two"], "{file}");
        assert_eq!(board(&pattern).to_string(), "O", "{file}");
    }
}

#[test]
fn plaintext_rows_may_be_ragged_or_blank() {
    assert_eq!(picture("!\n\nO\n\n..O\n\n\n"), "O..\n...\n..O");
}

#[test]
fn a_row_that_starts_with_a_hash_is_no_comment() {
    assert_eq!(picture("###\n#.#"), "OOO\nO.O");
    assert_eq!(picture("# . #\n# # ."), "O.O\nOO.");
}

#[test]
fn blocks_and_cells_may_overlap_and_come_in_any_order() {
    let blocks = "#P 1 1\n**\n#P\n*\n.*\n#P 1 1\n.\n*";
    assert_eq!(picture(format!("#Life 1.05\n{blocks}")), "O..\n.OO\n.O.");
    assert_eq!(picture(blocks), "O..\n.OO\n.O.");
    let pattern = read("#Life 1.06\n1 1\n-1 0\n1 1\n+0\t0");
    assert_eq!(
        (pattern.population(), board(&pattern).to_string()),
        (3, "OO.\n..O".into())
    );
}

#[test]
fn what_is_doubtful_is_read_with_a_warning() {
    for (file, cells, warning) in [
        (
            "x = 2, y = 2\n2o$\nob\n",
            "OO\nO.",
            "line 3, column 3: the cells fill the size",
        ),
        (
            "x = 1, y = 1\n3o!",
            "OOO",
            "take 3 x 1, more than the header says",
        ),
        ("x = 1, y = 1, rule = B0/S8\no!", "O", "B0 is run literally"),
    ] {
        let pattern = read(file);
        assert_eq!(board(&pattern).to_string(), cells, "{file}");
        assert_eq!(pattern.warnings().len(), 1, "{file}");
        assert_says(&pattern.warnings()[0], warning);
    }
}
