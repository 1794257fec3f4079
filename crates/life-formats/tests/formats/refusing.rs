//! What is not a pattern gets an error with line, column and cause.

use life_formats::{ErrorKind, Pattern};

use crate::{assert_says, refusal};

#[track_caller]
fn assert_refused(kind: ErrorKind, cases: &[(&str, (usize, usize), &str)]) {
    for &(file, place, cause) in cases {
        let error = refusal(file);
        assert_says(&error, cause);
        assert_eq!(
            error.line().zip(error.column()),
            Some(place),
            "{file:?}: {error}"
        );
        assert_eq!(error.kind(), kind, "{file:?}: {error}");
    }
}

#[test]
fn malformed_rle() {
    assert_refused(
        ErrorKind::Malformed,
        &[
            ("x = 3, y = 3\nbo$2bq$3o!", (2, 6), "unexpected 'q'"),
            (
                "#C é\r\nx = 3, y = 3\r\n\r\u{a0}bé!",
                (4, 3),
                "unexpected 'é'",
            ),
            (
                "\u{feff}x = a, y = 3\no!",
                (1, 5),
                "expected the width, found \"a\"",
            ),
            (
                "x = 3, y = -3\no!",
                (1, 12),
                "the height cannot be negative",
            ),
            ("x = 3, y = 33o!", (1, 12), "expected the height"),
            ("x = 3\no!", (1, 1), "needs both a width and a height"),
            ("x = 3, y = 3, x = 4\no!", (1, 15), "twice"),
            ("x = 3, y = 3, rule =\no!", (1, 21), "expected a rule"),
            (
                "x = 3, y = 3, rule = Life:Q3\no!",
                (1, 27),
                "expected a board",
            ),
            (
                "Try this: x = 3, y = 1, rule = B36/S23\n3o!",
                (1, 1),
                "expected a header",
            ),
            (
                "bo$2bo$\nx = 3, y = 3\n3o!",
                (1, 1),
                "cells come before the header",
            ),
            ("x = 3, y = 3\n0o!", (2, 1), "a count cannot be 0"),
            ("x = 3, y = 3\no3!", (2, 3), "a count has no cell after it"),
            ("x = 3, y = 3\no#o!", (2, 2), "unexpected '#'"),
            ("#CXRLE Pos=1\no!", (1, 13), "expected a y coordinate"),
            ("#CXRLE Gen=-1\no!", (1, 12), "expected a generation"),
        ],
    );
}

#[test]
fn what_may_be_cut_short_or_go_on() {
    assert_refused(
        ErrorKind::Malformed,
        &[
            ("x = 2, y = 2\n2o$\no\n", (3, 2), "may be cut short"),
            ("x = 2, y = 1\n2o12", (2, 5), "may be cut short"),
            ("bo$2bo$3o", (1, 10), "add the `!`"),
            ("[M2]\n*$\n**$", (3, 1), "may be cut short"),
            (
                "x = 1, y = 1\no!\nx = 2, y = 1\n2o!",
                (3, 1),
                "another pattern",
            ),
            ("x = 1, y = 1\no!$2o!", (2, 3), "more cells"),
            (
                "#Life 1.06\n0 0\n#Life 1.06\n1 1",
                (3, 1),
                "another pattern",
            ),
            ("The glider is bo$2bo$\n3o!", (1, 1), "expected a header"),
            (
                "x = 1, y = 1, r = B36/S23, rule = Life\no!",
                (1, 35),
                "two rules",
            ),
        ],
    );
}

#[test]
fn xlife_directives_that_place_cells() {
    assert_refused(
        ErrorKind::Unsupported,
        &[
            ("#B dot\n#P 0 0\n*\n#E\n#I :dot 4 4 0 1 0", (1, 1), "Xlife"),
            ("#Life 1.05\n#P 0 0\n**\n#I other.l", (4, 1), "Xlife"),
            ("#I gun 10 -3\n.*.", (1, 1), "Xlife"),
            ("#I gun 10 -3\nx = 1, y = 1\no!", (1, 1), "Xlife"),
        ],
    );
    assert_eq!(crate::picture("#I found this\nx = 1, y = 1\no!"), "O");
}

#[test]
fn malformed_pictures() {
    assert_refused(
        ErrorKind::Malformed,
        &[
            (".O.\n.X.", (2, 2), "cells include \".\", \"O\", \"X\""),
            ("XXXX\n.O..", (2, 2), "unexpected \"O\""),
            ("#.x.\n#..#", (1, 3), "unexpected \"x\""),
            (".O.\n.0.", (2, 2), "unexpected \"0\""),
            ("error,1,0\n1,1,0", (1, 1), "unexpected \"error\""),
            ("1 0\n1 2", (2, 3), "`#Life 1.06`"),
            ("#N/A,1,0\n1,1,0", (1, 1), "unexpected \"#N/A\""),
            ("10 11", (1, 1), "coordinates"),
            ("#.#\n#", (2, 1), "length differs"),
            (" # \n # \n # ", (1, 2), "a space cannot stand"),
            ("010\n01", (2, 1), "length differs"),
            (
                ".O.  <- the first row\n..O\nOOO",
                (1, 1),
                "both words and a row",
            ),
            ("1,0,1\n1,0", (2, 1), "length differs"),
            (" O\n  O\nOOO", (1, 2), "a space cannot stand"),
            ("O O\nO O", (1, 1), "a space cannot stand for a dead cell"),
            ("!only\n!comments", (1, 1), "no pattern found"),
            ("404: Not Found", (1, 1), "no pattern found"),
        ],
    );
}

#[test]
fn malformed_life_105_and_106() {
    assert_refused(
        ErrorKind::Malformed,
        &[
            ("#Life 1.05\n#P 1\n*", (2, 5), "expected a y coordinate"),
            ("#Life 1.05\n.*x", (2, 3), "unexpected 'x'"),
            ("#Life 1.05\n#.#", (2, 1), "unexpected '#'"),
            (
                "#Life 1.06\n1 2\n3",
                (3, 2),
                "expected a y coordinate, found nothing",
            ),
            (
                "#Life 1.06\n1 2 3",
                (2, 5),
                "nothing after the two coordinates",
            ),
            ("#Life 1.06\n1.5 2", (2, 1), "expected an x coordinate"),
            ("#Life 1.06\n#P 5 5\n1 2", (2, 1), "no `#P` blocks"),
        ],
    );
}

#[test]
fn malformed_macrocell() {
    assert_refused(
        ErrorKind::Malformed,
        &[
            ("[M2]\n*********$", (2, 9), "only 8 x 8"),
            ("[M2]\n$$$$$$$$*$", (2, 9), "only 8 x 8"),
            ("[M2]\n*o$", (2, 2), "unexpected 'o'"),
            (
                "[M2]\n*$\n4 1 2 0 0",
                (3, 5),
                "node 2 is used before it is defined",
            ),
            ("[M2]\n*$\n4 1 0", (3, 6), "expected a node's number"),
            ("[M2]\n*$\n4 1 0 0 0 0", (3, 11), "nothing after"),
            ("[M2]\n0 0 0 0 0", (2, 1), "cannot be 0"),
        ],
    );
}

#[test]
fn rules_and_boards_that_are_not_run_are_refused_by_name() {
    for (rule, name) in [
        ("B3/S23:K10,10*", "Klein bottle"),
        ("B3/S23:C10,10", "cross-surface"),
        ("B3/S23:S10", "sphere"),
        ("B3/S23:T10+1,10", "shift"),
        ("B3/S23:T0,10", "infinite"),
        ("B3/S23:P10,0", "infinite"),
        ("B2-a/S12", "non-totalistic"),
        ("B2/S34H", "hexagonal"),
        ("B2/S013V", "von Neumann"),
        ("345/2/4", "Generations"),
        ("WireWorld", "rule table"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("MAPARYXfhZofugWaH7oaIDogA", "MAP rules"),
        ("LifeSuper", "Super rules"),
    ] {
        let error = refusal(format!("x = 1, y = 1, rule = {rule}\no!"));
        assert_says(&error, name);
        assert_eq!(
            (error.kind(), error.line()),
            (ErrorKind::Unsupported, Some(1))
        );
    }
}

#[test]
fn states_that_are_not_run_are_refused() {
    assert_refused(
        ErrorKind::Unsupported,
        &[
            (
                "x = 2, y = 1, rule = LifeHistory\nAF!",
                (2, 2),
                "state 6 (F)",
            ),
            ("x = 2, y = 1\nAB!", (2, 2), "third state"),
            ("x = 2, y = 1\nBA!", (2, 2), "third state"),
            ("x = 2, y = 1\noC!", (2, 2), "third state"),
            ("[M2]\n1 0 2 0 0", (2, 5), "third state"),
            ("[M2]\n#FRAMES 2 0 1^0", (2, 1), "timeline"),
        ],
    );
}

#[test]
fn other_kinds_of_file_are_refused_by_name() {
    for (file, name) in [
        (&b"PK\x03\x04\nx = 1, y = 1\no!"[..], "a zip archive"),
        (b"\x93NUMPY\x01\0", "numpy.savetxt"),
        (b"@RULE WireWorld\n@TABLE\n0,1,0,1", "a rule table"),
        (b"O\0.\0\n\0", "UTF-16 with no byte order mark"),
        (b"\xff\xfeO\0O", "\u{fffd}"),
    ] {
        assert_says(refusal(file), name);
    }
}

#[test]
fn a_binary_file_is_still_named_after_it_has_been_read_as_text() {
    for (file, name) in [
        (&b"\xff\xd8\xff\xe0\0\x10JFIF"[..], "a JPEG image"),
        (b"\x93NUMPY\x01\0", "a .npy file"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0", "an .xls"),
        (b"7z\xbc\xaf\x27\x1c\0", "a 7z archive"),
        (b"\xfd7zXZ\0", "an xz archive"),
        (b"\x28\xb5\x2f\xfd\x04\0", "a zstd archive"),
    ] {
        assert_says(refusal(file), name);
        let text = String::from_utf8_lossy(file);
        assert_says(text.parse::<Pattern>().unwrap_err(), name);
    }
    // A title in a legacy encoding starts as a JPEG image does once it is text.
    let titled = "\u{fffd}\u{fffd}\u{fffd}\nx = 3, y = 1\n3o!";
    assert_eq!(titled.parse::<Pattern>().unwrap().population(), 3);
}

#[test]
fn no_escape_sequence_is_printed_raw() {
    let escape = "\x1b]0;\x07\u{9b}";
    let missing = Pattern::open(format!("{escape}.rle")).unwrap_err();
    let unwritable = life_formats::Destination::check(format!("{escape}/a.rle")).unwrap_err();
    let files = [
        "x = 1, y = 1, rule = ?\no!",
        "x = ?",
        "1,0,1,?",
        "#MCell\n#GAME ?",
    ];
    let refused = files.map(|file| refusal(file.replace('?', escape)));
    for error in refused.into_iter().chain([missing, unwritable]) {
        assert!(!error.to_string().contains(char::is_control), "{error:?}");
    }
}

#[test]
fn errors_and_warnings_name_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.rle");
    let missing = Pattern::open(&path).unwrap_err();
    assert_eq!(missing.path(), Some(&*path));
    assert_eq!(
        missing.io_error().unwrap().kind(),
        std::io::ErrorKind::NotFound
    );

    std::fs::write(&path, "x = 1, y = 1\no?").unwrap();
    assert_says(
        Pattern::open(&path).unwrap_err(),
        "a.rle: line 2, column 2: unexpected '?'",
    );
    std::fs::write(&path, "x = 1, y = 1\no").unwrap();
    assert_says(
        &Pattern::open(&path).unwrap().warnings()[0],
        "a.rle: line 2, column 2: ",
    );
}

#[test]
fn a_saved_board_with_rows_missing_is_refused() {
    let error = refusal("!Saved: Rule=B3/S23:P3,4 Gen=3\n.O.\n..O\n");
    assert!(error.to_string().contains("cut short"), "{error}");
}
