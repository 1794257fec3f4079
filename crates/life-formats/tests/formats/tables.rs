//! Boards as numpy, pandas, spreadsheets, JSON and programming exercises save them.

use life_core::Grid;
use life_formats::{Format, Remedy};

use crate::{GLIDER, assert_says, board, picture, read, read_with, refusal};

/// A way to write a table.
#[derive(Clone, Copy, Debug)]
struct Style {
    delimiter: &'static str,
    cells: [&'static str; 2],
    header: bool,
    index: bool,
}

fn table(grid: &Grid, style: Style) -> String {
    let line = |label: String, fields: Vec<String>| {
        let fields = style.index.then_some(label).into_iter().chain(fields);
        Vec::from_iter(fields).join(style.delimiter) + "\r\n"
    };
    let columns = || 0..grid.width();
    let header = line(String::new(), columns().map(|x| x.to_string()).collect());
    let rows = (0..grid.height()).map(|y| {
        let cells = columns().map(|x| style.cells[usize::from(grid.get(x, y))].to_owned());
        line(y.to_string(), cells.collect())
    });
    style
        .header
        .then_some(header)
        .into_iter()
        .chain(rows)
        .collect()
}

#[test]
fn every_delimiter_spelling_header_and_index_gives_the_same_board() {
    let spellings = [
        ["0", "1"],
        ["0.0", "1.0"],
        ["0.000000000000000000e+00", "1.000000000000000000e+00"],
        ["\"0\"", "\"1\""],
        ["\"0,0\"", "\"1,0\""],
        ["FALSE", "TRUE"],
        ["False", "True"],
        [".", "O"],
        ["", "1"],
        ["", "x"],
    ];
    for (seed, (width, height)) in (1..).zip([(3, 3), (4, 7), (13, 12), (66, 5)].repeat(3)) {
        let mut grid = Grid::soup_with_density(width, height, seed, 0.3).unwrap();
        grid.set(1, 1, true);
        for (delimiter, cells) in [",", ";", "\t", ", ", " "]
            .into_iter()
            .flat_map(|d| spellings.map(|s| (d, s)))
        {
            for (header, index) in [(false, false), (true, false), (false, true), (true, true)] {
                if matches!((delimiter, cells[0]), (" ", "" | ".") | (", ", "\"0,0\"")) {
                    continue;
                }
                let file = table(
                    &grid,
                    Style {
                        delimiter,
                        cells,
                        header,
                        index,
                    },
                );
                let pattern = read(&file);
                assert_eq!(board(&pattern), grid, "{file}");
                assert_eq!(pattern.warnings(), [], "{file}");
            }
        }
    }
}

#[test]
fn tables_may_be_dressed_in_many_ways() {
    for file in [
        "a,b,c\n0,1,0\n0,0,1\n1,1,1",
        "left,middle,right\n0,1,0\n0,0,1\n1,1,1",
        "x0\tx1\tx2\n0\t1\t0\n0\t0\t1\n1\t1\t1",
        ",a,b,c\np,0,1,0\nq,0,0,1\nr,1,1,1",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",0,0,1\n\"3\",1,1,1",
        "\"V1\" \"V2\" \"V3\"\n\"1\" 0 1 0\n\"2\" 0 0 1\n\"3\" 1 1 1",
        "Unnamed: 0,0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1",
        "   0  1  2\n0  0  1  0\n1  0  0  1\n2  1  1  1",
        "0,0;1,0;0,0\n0,0;0,0;1,0\n1,0;1,0;1,0",
        "sep=;\n0;1;0\n0;0;1\n1;1;1",
        "# a header\n# 1 0 1\n0 1 0\n0 0 1\n1 1 1\n# a footer",
        ",,,,\n,0,1,0,\n,0,0,1,\n,1,1,1,\n,,,,",
        "\t1\n\t\t1\n1\t1\t1",
        "| 0 | 1 | 0 |\n| 0 | 0 | 1 |\n| 1 | 1 | 1 |",
        "[0, 1, 0]\n[0, 0, 1]\n[1, 1, 1]",
        ",,\nMy board,,\n,,\na,b,c\n0,1,0\n0,0,1\n1,1,1",
        ",,0,1,2\n,0,0,1,0\n,1,0,0,1\n,2,1,1,1",
        "id,c0,c1,c2\n7,0,1,0\n8,0,0,1\n9,1,1,1",
        ",0,1,2\n0,0,1,0\n\n1,0,0,1\n,,,\n2,1,1,1",
        ",NaN,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1",
        "NaN,1,2\n0,1,0\n0,0,1\n1,1,1",
        "A good start\n0 1 0\n0 0 1\n1 1 1",
        "```csv\n0,1,0\n0,0,1\n1,1,1\n```",
    ] {
        let pattern = read(file);
        assert_eq!(board(&pattern).to_string(), GLIDER, "{file}");
        assert_eq!(pattern.format(), Some(Format::Digits), "{file}");
        assert_eq!(pattern.warnings(), [], "{file}");
    }
}

#[test]
fn blank_rows_and_columns_count_if_dead_cells_are_blank() {
    for delimiter in [",", "\t"] {
        let file = "__\n__\n_1_\n__\n".replace('_', delimiter);
        assert_eq!(picture(file), "...\n...\n.O.\n...");
        let last_is_blank = "_1__\n1_1__\n".replace('_', delimiter);
        assert_eq!(picture(last_is_blank), ".O..\nOO..");
    }
    assert_eq!(picture(",,\n,,\n"), "...\n...");
    assert_eq!(picture("# empty\n;\r\n;\r\n;"), "..\n..\n..");
}

#[test]
fn narrow_tables_keep_their_cells_and_lose_their_labels() {
    for (file, cells) in [
        (",0,1\n0,True,False\n1,True,True", "O.\nOO"),
        (",0\n0,1\n1,0", "O\n."),
        ("0,1,2\n0,1,0\n1,1,1", ".O.\nOOO"),
        ("   0  1  2\n0  1  0  1", "O.O"),
        ("1.0e+00\n0.0e+00", "O\n."),
        ("1,0,1", "O.O"),
        ("1 1\n1 0\n0 0\n0 0\n0 1", "OO\nO.\n..\n..\n.O"),
        (",1\n1,1", ".O\nOO"),
    ] {
        let pattern = read(file);
        assert_eq!(board(&pattern).to_string(), cells, "{file}");
        assert_eq!(pattern.warnings(), [], "{file}");
    }
}

#[test]
fn what_may_be_more_than_cells_is_read_only_if_the_live_symbol_is_named() {
    let flattened = format!("{}1\n", "0,".repeat(99)).repeat(3);
    for (file, population, cause) in [
        ("0,1\n0,0\n1,1\n1,1\n0,0", 5, "may be labels"),
        ("0,1,1\n1,0,0", 3, "may be labels"),
        ("0 0\n1 0\n0 1\n1 1", 4, "coordinates"),
        ("[(0, 0), (1, 0), (1, 1)]", 3, "coordinates"),
        (&flattened, 3, "data set"),
    ] {
        let error = refusal(file);
        assert_says(&error, cause);
        assert_eq!(error.remedy(), Some(Remedy::NameAlive), "{file}");
        assert_eq!(read_with("1", file).unwrap().population(), population);
    }
}

#[test]
fn coordinates_are_never_taken_for_cells() {
    for points in [
        "0_1|1_1|2_1",
        "1_0|2_0|3_0|4_0|5_0|6_0",
        "1_0|1_1|1_2",
        "0_0|0_1|1_0|1_1",
        "1_2|1_1",
        "2_1|1_1|0_1",
        "-1_0|0_0|1_0",
        "10_10|11_10|10_11",
        "0_1_1|1_1_1|2_1_1|3_1_1|4_1_1",
    ] {
        for delimiter in [",", ", ", " ", "\t", ";"] {
            for header in ["", "x_y|", "Row_Col|", "i_j|", "# x_y|"] {
                let file = format!("{header}{points}").replace('_', delimiter);
                refusal(file.replace('|', "\n"));
            }
        }
        refusal(format!(
            "[[{}]]",
            points.replace('_', ", ").replace('|', "], [")
        ));
        refusal(format!(
            "({})",
            points.replace('_', ", ").replace('|', ")\n(")
        ));
    }
    assert_says(refusal("x,y\n0,1\n1,1\n2,1"), "`#Life 1.06`");
    assert_says(refusal(",x,y,alive\n0,0,1,1\n1,1,1,1"), "`#Life 1.06`");
}

#[test]
fn a_data_set_of_flattened_boards_is_refused() {
    let file = |first: &str, name: fn(usize) -> String, count: usize, rows: usize| {
        let header = Vec::from_iter((0..count).map(name)).join(",");
        let index = |y: usize| first.replace(first.trim_end_matches(','), &y.to_string());
        let index = |y| {
            if first.is_empty() {
                String::new()
            } else {
                index(y)
            }
        };
        let rows = (0..rows).map(|y| format!("{}{}0\n", index(y), "1,".repeat(count - 1)));
        format!("{first}{header}\n{}", String::from_iter(rows))
    };
    for file in [
        file("id,", |n| format!("stop.{n}"), 25, 40),
        file("id,delta,", |n| format!("c{n}"), 9, 3).replace(",0\n", ",0,0\n"),
        file("seed,", |n| n.to_string(), 16, 20),
        file("", |n| format!("cell_{n}"), 12, 5),
        file("", |n| format!("r{}c{}", n / 3, n % 3), 9, 9),
        file("", |n| format!("p{n}"), 25, 3),
    ] {
        assert_says(refusal(file), "a flattened board in each row");
    }
    assert_eq!(read(file("", |n| format!("V{n}"), 36, 9)).size(), (36, 9));
    assert_eq!(
        read(file("row,", |n| format!("col_{n}"), 9, 9)).size(),
        (9, 9)
    );
}

#[test]
fn a_bad_cell_is_named_in_any_row_and_with_any_delimiter() {
    for bad in [
        "#DIV/0!", "#N/A", "#NAME?", "#WERT!", "NaN", "n/a", "inf", "0.5", "2", "oops",
    ] {
        for delimiter in [",", ";", "\t"] {
            for (rows, line) in [("?_1_0\n1_1_0", 1), ("1_1_0\n1_0_1\n?_1_0", 3)] {
                let error = refusal(rows.replace('_', delimiter).replace('?', bad));
                assert_says(
                    &error,
                    &format!("line {line}, column 1: unexpected {bad:?}"),
                );
            }
        }
    }
    assert_says(
        refusal("#DIV/0!\t#DIV/0!\t#REF!\n1\t0\t1"),
        "line 1, column 1",
    );
    assert_says(refusal("#DIV/0!\n1\n0"), "line 1");
}

#[test]
fn what_is_ambiguous_is_refused_with_the_cause() {
    for (file, cause) in [
        ("1,0,1\n\"1,0,1\n1,1,0", "line 2, column 2: unexpected"),
        ("1,0,1\n1,,0", "line 2, column 3: unexpected nothing"),
        ("a,b,c\n,0,\n,1,\n,0,", "two symbols"),
        ("0,1,2\n1,0,1,1,0", "length differs"),
        ("1 1 1\n1   1", "a space cannot"),
        (
            "4 4\n.*.\n..*\n***",
            "gives the size, but 3 rows of 3 cells follow",
        ),
    ] {
        assert_says(refusal(file), cause);
    }
}

#[test]
fn a_first_line_may_give_the_size_in_either_order() {
    for size in ["2 3", "3 2", "2,3", "3x2", "3 x 2", "2\t3 "] {
        for rows in [
            ".*.\n**.",
            "010\n110",
            "0 1 0\n1 1 0",
            ",1,\n1,1,",
            ".x.\nXX.",
        ] {
            assert_eq!(
                picture(format!("{size}\n{rows}")),
                ".O.\nOO.",
                "{size} {rows}"
            );
        }
    }
    assert_eq!(picture("3\n010\n001\n111"), GLIDER);
    assert_eq!(picture("Generation 1:\n1 2\n.*"), ".O");
    assert_eq!(picture("11\n10"), "OO\nO.");
}

#[test]
fn a_size_of_ones_and_zeros_is_no_row() {
    for side in [10, 11, 100, 101] {
        let grid = Grid::soup(side, side, 5).unwrap();
        let digits = grid.to_string().replace('.', "0").replace('O', "1");
        let spaced = digits.replace('0', "0 ").replace('1', "1 ");
        for rows in [grid.to_string(), digits, spaced] {
            for size in ["?", "? ?", "?,?", "?x?"] {
                let size = size.replace('?', &side.to_string());
                assert_eq!(board(&read(format!("{size}\n{rows}"))), grid, "{size}");
            }
        }
    }
    assert_says(refusal("10\n0110\n1001"), "gives the size");
}

#[test]
fn a_blank_line_after_every_row_is_layout() {
    for file in ["0,1,0\n\n0,0,1\n\n1,1,1\n\n", "010\r\n\r\n001\r\n\r\n111"] {
        assert_eq!(picture(file), GLIDER, "{file}");
    }
    assert_says(refusal("0,1,0\n\n0,0,1\n1,1,1\n\n0,1,1"), "two boards");
}
