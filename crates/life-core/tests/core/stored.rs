//! The `serde` forms, which every later release must read.

use life_core::{Boundary, Grid, Rules};
use serde_json::{from_str, to_string};

use crate::{WIDTHS, picture, soup};

#[test]
fn the_stored_forms_are_fixed() {
    let (grid, text) = (
        picture(".O.\n..O"),
        r#"{"width":3,"height":2,"rows":[".O.","..O"]}"#,
    );
    assert_eq!(to_string(&grid).unwrap(), text);
    assert_eq!(from_str::<Grid>(text).unwrap(), grid);

    for boundary in [Boundary::Dead, Boundary::Wrap] {
        let rules = "B36/S23".parse::<Rules>().unwrap().with_boundary(boundary);
        let text = format!(r#"{{"rule":"B36/S23","boundary":"{boundary}"}}"#);
        assert_eq!(to_string(&rules).unwrap(), text);
        assert_eq!(from_str::<Rules>(&text).unwrap(), rules);
    }
}

#[test]
fn every_size_comes_back_the_same() {
    let empty = [(0, 0), (0, 5), (5, 0), (0, usize::MAX), (usize::MAX, 0)];
    for (width, height) in WIDTHS.map(|width| (width, 3)).into_iter().chain(empty) {
        let grid = soup(width, height);
        assert_eq!(from_str::<Grid>(&to_string(&grid).unwrap()).unwrap(), grid);
    }
}

#[test]
fn rows_that_disagree_with_the_size_are_refused() {
    for (width, height, rows, cause) in [
        (
            3,
            1,
            r#""OO""#,
            "make a 2 x 1 board, but its size is given as 3 x 1",
        ),
        (2, 2, r#""OO""#, "given as 2 x 2"),
        (0, 1, r#""OO""#, "given as 0 x 1"),
        (usize::MAX, 1, "", "make a 0 x 0 board"),
        (2, 2, r#""OO","O""#, "ragged rows: row 1"),
        (2, 1, r#""O?""#, "cell (1, 0) is '?'"),
        (1, 2, r#""O\nO""#, "cell (1, 0) is '\\n'"),
    ] {
        let text = format!(r#"{{"width":{width},"height":{height},"rows":[{rows}]}}"#);
        let message = from_str::<Grid>(&text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn bad_rules_are_refused() {
    for (text, cause) in [
        (r#"{"rule":"B9/S","boundary":"dead"}"#, "not 9"),
        (r#"{"rule":"B3/S23","boundary":"klein"}"#, "klein"),
        (r#"{"rule":"B3/S23"}"#, "boundary"),
    ] {
        let message = from_str::<Rules>(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
