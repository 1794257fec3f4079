//! Arrays of rows, as JSON and source code spell them and as programs print them.

use life_formats::Format;

use crate::{GLIDER, assert_says, board, picture, read, refusal};

#[test]
fn every_language_gives_the_same_board() {
    for file in [
        "[[0,1,0],[0,0,1],[1,1,1]]",
        "[\n  [\n    0.0,\n    1.0,\n    0.0\n  ],\n  [0, 0, 1],\n  [1, 1, 1]\n]\n",
        r#"[["0","1","0"],["0","0","1"],["1","1","1"]]"#,
        r####"[".#.", "..#", "###"]"####,
        "rows = [' * ', '  *', '***']",
        "x = [[0, 1, 0],  # the top [of 3]\n     [0, 0, 1],\n     [1, 1, 1],]",
        "((0, 1, 0), (0, 0, 1), (1, 1, 1))",
        "[[' ', '#', ' '], [' ', ' ', '#'], ['#', '#', '#']]",
        ">>> print(a)\n[[0. 1. 0.]\n [0. 0. 1.]\n [1. 1. 1.]]",
        "[[False  True False]\n [False False  True]\n [ True  True  True]]",
        "array([[0, 1, 0],\n       [0, 0, 1],\n       [1, 1,\n        1]], dtype=uint8)",
        "import numpy as np\nb = np.array([[[0, 1, 0], [0, 0, 1], [1, 1, 1]]])",
        "boolean[][] b = new boolean[][] {{false,true,false},{false,false,true},{true,true,true}};",
        "int[][] b = { new int[] {0, 1, 0}, new int[]{0, 0, 1}, new int[] {1, 1, 1} };",
        "#include <stdint.h>\n/* {{1}} */\nuint8_t b[3][3] =\n{\n {0,1,0}, // top\n {0,0,1},\n {1,1,1},\n};",
        "const B: [[u8; 3]; 3] = [[0u8, 1, 0], [0, 0, 1], [1, 1, 1]];",
        "let b = vec![vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1]];",
        "let b: &[&[u8]] = &[&[0, 1, 0], &[0, 0, 1], &[1, 1, 1]];",
        "// Conway's glider\nexport const b = [\n  [0, 1, 0],\n  [0, 0, 1],\n  [1, 1, 1],\n];",
        r#"{"a": "\"[[1]]", "size": [3, 3], "by": [{"n": 1}], "tags": ["small", "fast"],
            "board": {"cells": [[0, 1, 0], [0, 0, 1], [1, 1, 1]]}}"#,
    ] {
        let pattern = read(file);
        assert_eq!(board(&pattern).to_string(), GLIDER, "{file}");
        assert_eq!(pattern.format(), Some(Format::Digits), "{file}");
        assert_eq!(pattern.warnings(), [], "{file}");
    }
}

#[test]
fn an_object_may_give_the_rule() {
    let pattern = read(r#"{"cells": [[1, 1, 1]], "rule": "B36/S23"}"#);
    assert_eq!(pattern.rules(), "B36/S23".parse().ok());
}

#[test]
fn brackets_in_words_make_no_array() {
    assert_eq!(picture("[[ ZOOM 4 ]]\nbo$2bo$3o!"), GLIDER);
    assert_eq!(picture("x = 3, y = 3\nbo$2bo$3o! [[ X 1 ]]"), GLIDER);
    assert_eq!(picture("![[0, 1]]\n.O.\n..O\nOOO"), GLIDER);
    assert_eq!(picture("Glider [small]\n.O.\n..O\nOOO"), GLIDER);
}

#[test]
fn what_is_not_one_whole_board_is_refused_with_the_cause() {
    for (file, cause) in [
        ("[[0, 1, 1], [1]]", "column 13: this row's length differs"),
        ("[[0, 1, null]]", "column 9: unexpected \"null\""),
        ("[[0, 1, 1], [1, 0, 0]", "not closed"),
        ("[[0, 1, 1], 1]", "expected a row"),
        ("[[0 1 ... 1 0]\n [1 1 ... 0 0]]", "NumPy left cells out"),
        ("[[0 1 0]\n ...\n [1 1 0]]", "NumPy left cells out"),
        (
            "[[[0 1 0]\n  [0 1 0]]\n\n [[0 0 0]\n  [1 1 1]]]",
            "another board",
        ),
        (
            r#"{"start": [[0, 1, 0]], "stop": [[0, 0, 0]]}"#,
            "another board",
        ),
        ("b = [[0, 0, 0]]\nb[0][1] = 1", "a change to the first"),
        (
            "int b[8][8] = {{0, 1, 0}, {0, 0, 1}};",
            "the size that is declared",
        ),
        ("[0, 1, 0, 1]", "an array of rows"),
        ("[\n0,\n1,\n0\n]", "an array of rows"),
        ("[[0, 1, 0]] * 3", "a change to the first"),
        ("[]", "an array of rows"),
        ("[[3, 4], [5, 6]]", "coordinates"),
    ] {
        assert_says(refusal(file), cause);
    }
    for file in [
        "array([0, 1, 0, 1])",
        "[[0] * 3] * 3",
        "[[false; 3]; 3]",
        "int b[] = {\n0, 1, 0,\n0, 0, 1\n};",
        "{\"cells\": [\n0,\n1,\n0\n]}",
        r#"[{"x": 0, "y": 1}, {"x": 1, "y": 1}]"#,
    ] {
        refusal(file);
    }
}

#[test]
fn an_objects_rule_boundary_and_size_are_not_dropped() {
    let board = "[[0, 1, 0], [0, 0, 1], [1, 1, 1]]";
    for keys in [
        r#""rules": "B36/S23", "wrap": true"#,
        "'boundary': 'wrap', 'rule': 'B36/S23'",
        r#"rule: "HighLife", torus: true, width: 3"#,
    ] {
        let rules = read(format!("{{{keys}, \"board\": {board}}}"))
            .rules()
            .unwrap();
        assert_eq!(
            format!("{rules} {}", rules.boundary()),
            "B36/S23 wrap",
            "{keys}"
        );
    }
    let error = refusal(format!(r#"{{"board": {board}, "height": 10}}"#));
    assert_says(&error, "the size that is declared");
}

#[test]
fn code_that_changes_the_cells_is_refused_and_other_code_is_not() {
    let array = "np.array([[0, 1, 0], [0, 0, 1], [1, 1, 1]])";
    for (before, after) in [
        ("~", ""),
        ("", ".transpose()"),
        ("", "[::-1]"),
        ("", " ^ 1"),
    ] {
        assert_says(refusal(format!("b = {before}{array}{after}")), "a change");
    }
    for after in [".astype(bool)", "\nprint(len(b) * 2)"] {
        assert_eq!(picture(format!("b = {array}{after}")), GLIDER);
    }
    for holes in ["[[,1,],[,,1],[1,,]]", "[[1,,1],[1,,1]]"] {
        assert_says(refusal(holes), "left out");
    }
    for rows in [
        "[0, 1, 0],\n[0, 0, 1],\n[1, 1, 1]",
        "{0,1,0},\n{0,0,1},\n{1,1,1},",
    ] {
        assert_eq!(picture(rows), GLIDER);
    }
}
