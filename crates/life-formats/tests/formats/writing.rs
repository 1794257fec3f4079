//! What is written, and what is said to be lost.

use life_core::{Boundary, Engine, Generation, Grid, Rules};
use life_formats::{ErrorKind, Format, Loss, Metadata, Pattern, Placement};
use life_naive::Naive;

use crate::{GLIDER, assert_says, board, read, written};

#[test]
fn a_reloaded_board_goes_on_exactly() {
    for boundary in [Boundary::Dead, Boundary::Wrap] {
        let rules = "B36/S23".parse::<Rules>().unwrap().with_boundary(boundary);
        let mut life = Naive::from_grid(&Grid::soup(65, 46, 3).unwrap(), rules).unwrap();
        life.advance(500);
        let saved = Pattern::from_board(&life, rules)
            .unwrap()
            .with_generation(500);
        life.advance(500);

        assert_ne!(life.population(), 0);
        for format in COMMENTED {
            let loaded = read(written(&saved, format));
            assert!(!loaded.needs_plane(Placement::new()), "{format}");
            let placed = loaded.place(Placement::new()).unwrap();
            let mut resumed: Naive = placed.to_engine(loaded.rules().unwrap()).unwrap();
            resumed.advance(1000 - loaded.generation());
            assert_eq!(
                resumed.to_grid().unwrap(),
                life.to_grid().unwrap(),
                "{format}"
            );
        }
    }
}

#[test]
fn a_pattern_on_the_plane_comes_back_there_in_its_place() {
    for file in [
        "#CXRLE Pos=-70,9 Gen=5\n#N Row\nx = 3, y = 1, rule = B36/S23\n3o!\n",
        "#CXRLE Pos=-1,0 Gen=0\nx = 3, y = 1, rule = B3/S23\n3o!\n",
        "#CXRLE Pos=0,0 Gen=7\nx = 0, y = 0, rule = B3/S23\n!\n",
    ] {
        for format in COMMENTED {
            let again = read(written(&read(file), format));
            assert!(again.needs_plane(Placement::new()), "{format}");
            assert_eq!(written(&again.cropped(), Format::Rle), file, "{format}");
        }
    }
}

#[test]
fn each_format_says_what_it_cannot_keep() {
    use Loss::{Boundary, Generation, Metadata, Plane, Position, Rule, Size};
    let rich = read("#CXRLE Gen=9\n#N Dot\nx = 1, y = 1, rule = B36/S23:T4,4\no!");
    let plain = read(GLIDER);
    let far_off = read("#Life 1.06\n50 50");
    let no_cells = Grid::new(0, 3).unwrap();
    let no_cells = Pattern::from_grid(&no_cells, rich.rules().unwrap()).unwrap();
    for (pattern, format, losses) in [
        (&rich, Format::Rle, &[][..]),
        (&rich, Format::Cells, &[]),
        (
            &rich,
            Format::Picture,
            &[Rule, Boundary, Generation, Metadata],
        ),
        (
            &rich,
            Format::Digits,
            &[Rule, Boundary, Generation, Metadata],
        ),
        (&rich, Format::Life106, &[]),
        (&plain, Format::Digits, &[]),
        (&plain, Format::Life106, &[]),
        (&far_off, Format::Rle, &[]),
        (&far_off, Format::Cells, &[]),
        (&far_off, Format::Picture, &[Plane, Position]),
        (&no_cells, Format::Rle, &[Boundary]),
        (&no_cells, Format::Cells, &[Size, Boundary]),
    ] {
        assert_eq!(
            pattern.write(Vec::new(), format).unwrap(),
            losses,
            "{format} {pattern:?}"
        );
    }
}

#[test]
fn a_pattern_with_no_board_keeps_its_position_and_gains_no_board() {
    let rle = written(
        &read("[M2]\n.*$..*$***$\n4 0 0 0 1\n5 0 0 0 2"),
        Format::Rle,
    );
    assert_eq!(
        rle,
        "#CXRLE Pos=8,9 Gen=0\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
    );
}

#[test]
fn rle_joins_runs_across_words_and_keeps_lines_to_70() {
    assert_says(written(&read("60b70o70o!"), Format::Rle), "\n60b140o!\n");
    let soup = Pattern::from_grid(&Grid::soup(200, 50, 1).unwrap(), Rules::CONWAY).unwrap();
    let rle = written(&soup, Format::Rle);
    assert_eq!(rle.lines().map(str::len).max(), Some(70));
    assert!(
        rle.lines()
            .skip(1)
            .all(|line| line.ends_with(['b', 'o', '$', '!']))
    );
}

const COMMENTED: [Format; 4] = [
    Format::Rle,
    Format::Cells,
    Format::Life106,
    Format::Macrocell,
];

fn round_trip(metadata: &Metadata, format: Format) -> Metadata {
    let file = written(&read(GLIDER).with_metadata(metadata.clone()), format);
    let again = read(&file);
    assert_eq!(board(&again).to_string(), GLIDER, "{file}");
    assert_eq!(
        (again.generation(), again.rules(), again.warnings()),
        (0, Some(Rules::CONWAY), &[][..]),
        "{file}"
    );
    again.metadata().clone()
}

#[test]
fn comments_stay_comments_whatever_they_contain() {
    let mut metadata = Metadata::default();
    let lookalikes = [
        "x = 1, y = 1",
        "XRLE Gen=5",
        "#CXRLE Gen=5",
        "#Life 1.06",
        "[M2]",
        "Name: no",
        "  Author: no",
        "OOO",
        "3o!",
        "1 1",
        "",
        "  indented",
        "é ☃",
        "[/code]",
        "#R 23/36",
        "Rule: B36/S23",
        "Saved: Rule=B2/S:T9,9 Pos=0,0 Gen=5",
    ];
    metadata.comments = lookalikes.map(String::from).into();
    for format in COMMENTED {
        assert_eq!(round_trip(&metadata, format), metadata, "{format}");
        for text in lookalikes
            .into_iter()
            .filter(|text| *text == text.trim() && !text.is_empty())
        {
            let mut named = Metadata::default();
            (named.name, named.author) = (Some(text.into()), Some(text.into()));
            assert_eq!(round_trip(&named, format), named, "{format}");
        }
    }
}

#[test]
fn line_breaks_and_great_length_do_not_end_a_comment() {
    let mut metadata = Metadata::default();
    metadata.name = Some("two\nOOO".into());
    metadata.comments = vec!["a\r3o!\r\nb\0c".into(), "é".repeat(2001)];
    for format in COMMENTED {
        let again = round_trip(&metadata, format);
        assert_eq!(again.name.as_deref(), Some("two OOO"));
        assert_eq!(again.comments, ["a", "3o!", "b c", &"é".repeat(2000), "é"]);
    }
}

#[test]
fn formats_go_by_name_and_by_extension() {
    for &format in Format::WRITABLE {
        assert_eq!(format.to_string().parse::<Format>().unwrap(), format);
    }
    assert_says("png".parse::<Format>().unwrap_err(), "one of rle, cells");
    for (path, format) in [
        ("a.RLE", Some(Format::Rle)),
        ("a.cells.gz", Some(Format::Cells)),
        ("a.lif", Some(Format::Life106)),
        ("a.gz", None),
        ("rle", None),
    ] {
        assert_eq!(Format::from_path(path), format, "{path}");
    }
    let error = read(GLIDER).write(Vec::new(), Format::Life105).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsupported);
}

#[test]
fn a_writer_that_fails_is_reported() {
    let error = read(GLIDER)
        .write(&mut [0; 4][..], Format::Rle)
        .unwrap_err();
    assert_eq!(
        error.io_error().unwrap().kind(),
        std::io::ErrorKind::WriteZero
    );
}
