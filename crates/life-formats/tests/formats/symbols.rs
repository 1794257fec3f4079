//! One rule says which symbol is alive, whatever holds the rows.

use life_core::{Grid, Rules};
use life_formats::{Alive, Format, Pattern, Remedy};

use crate::{GLIDER, assert_says, board, picture, read, read_with, refusal, written};

/// The glider in these symbols, in every layout that suits them.
fn gliders(dead: &str, alive: &str) -> Vec<String> {
    let rows = |gap: &str, quote: &str| {
        let cell = |cell| format!("{quote}{}{quote}", if cell == 'O' { alive } else { dead });
        let row = |row: &str| Vec::from_iter(row.chars().map(cell)).join(gap);
        Vec::from_iter(GLIDER.lines().map(row))
    };
    let mut files = Vec::from([" ", ",", "\t", ";"].map(|gap| rows(gap, "").join("\n")));
    files.push(format!("[[{}]]", rows(", ", "'").join("], [")));
    if dead.chars().count() == 1 && alive.chars().count() == 1 {
        files.push(rows("", "").join("\n"));
    }
    files
}

#[test]
fn plain_symbols_need_no_option() {
    for (dead, alive) in [
        ("-", "*"),
        ("_", "#"),
        ("-", "o"),
        (".", "@"),
        (".", "1"),
        ("0", "X"),
        ("□", "■"),
        ("░", "█"),
        ("○", "●"),
        ("F", "T"),
        ("False", "True"),
        ("dead", "ALIVE"),
        ("0.", "1."),
    ] {
        for file in gliders(dead, alive) {
            assert_eq!(picture(&file), GLIDER, "{file}");
        }
    }
}

#[test]
fn other_symbols_are_refused_until_the_live_one_is_named() {
    for (dead, alive) in [
        ("o", "*"),
        ("o", "O"),
        ("O", "X"),
        ("#", "@"),
        (".", "0"),
        ("-", "_"),
        ("⬜", "⬛"),
        ("A", "B"),
        ("0", "255"),
        ("-1", "1"),
        ("FALSCH", "WAHR"),
    ] {
        for file in gliders(dead, alive) {
            assert_eq!(refusal(&file).remedy(), Some(Remedy::NameAlive), "{file}");
            let told = |alive| read_with(alive, &file).map(|pattern| board(&pattern));
            assert_eq!(told(alive).unwrap().to_string(), GLIDER, "{file}");
            assert_eq!(told(dead).unwrap().population(), 4, "{file}");
            assert_says(told("q").unwrap_err(), "no cell is \"q\"");
        }
    }
}

#[test]
fn a_name_matches_in_any_notation_but_hides_no_third_symbol() {
    assert_eq!(read_with("255", "0.0,2.55e2,255").unwrap().population(), 2);
    assert_eq!(read_with("Tak", "nie,TAK,tak").unwrap().population(), 2);
    assert_says(read_with("*", "*o.").unwrap_err(), "two symbols");
    assert_says(read_with("1", "0,1,2").unwrap_err(), "two symbols");
    assert!("".parse::<Alive>().is_err() && "long".repeat(9).parse::<Alive>().is_err());
}

#[test]
fn only_an_empty_board_may_lack_the_named_symbol() {
    assert_eq!(read_with("*", "...\n...").unwrap().population(), 0);
    assert_eq!(read_with("0", "111\n111").unwrap().population(), 0);
    assert_says(read_with("o", "OOO\nOOO").unwrap_err(), "no cell is");
}

#[test]
fn several_boards_are_refused() {
    let styles = [(".", "O"), (".", "#"), ("0", "1"), ("-", "*")];
    for file in styles
        .into_iter()
        .flat_map(|(dead, alive)| gliders(dead, alive))
    {
        for between in [
            "\n\n",
            "\n \n\n",
            "\n\nGeneration 1\n",
            "\n# next\n",
            "\n!next\n",
        ] {
            for title in ["", "!Name: Two\n"] {
                let error = refusal(format!("{title}{file}{between}{file}"));
                assert_says(error, "board");
            }
        }
    }
    assert_says(
        refusal("OO\nOO\n\n.O.\n.O.\n.O."),
        "line 3, column 1: the rows break off",
    );
}

#[test]
fn a_blank_line_is_a_row_where_plaintext_leaves_dead_cells_out() {
    assert_eq!(picture(".O\nO\n\n\nOO"), ".O\nO.\n..\n..\nOO");
    assert_eq!(
        picture("!Name: Two blocks\nOO\nOO\n\nOO\nOO"),
        "OO\nOO\n..\nOO\nOO"
    );
}

#[test]
fn every_small_board_that_is_written_as_rows_is_read_back() {
    for (width, height) in [
        (1, 1),
        (1, 4),
        (2, 1),
        (2, 2),
        (2, 4),
        (3, 3),
        (4, 2),
        (8, 1),
    ] {
        for cells in 0..1 << (width * height) {
            let mut grid = Grid::new(width, height).unwrap();
            (0..width * height).for_each(|n| grid.set(n % width, n / width, cells >> n & 1 == 1));
            let pattern = Pattern::from_grid(&grid, Rules::CONWAY).unwrap();
            for format in [Format::Cells, Format::Picture, Format::Digits] {
                assert_eq!(board(&read(written(&pattern, format))), grid, "{format}");
            }
        }
    }
}

#[test]
fn spaces_are_never_taken_for_nothing_between_live_cells() {
    for file in [
        "1   1   1\n  1 1   1\n1 1 1",
        "1\n 1\n  1",
        "▪\n ▪\n  ▪",
        "|X| |X|\n| |X|X|\n|X|X| |",
    ] {
        assert_says(refusal(file), "a space cannot stand for a dead cell");
    }
    assert_eq!(picture(" 1 1 1\n 1 1 1"), "OOO\nOOO");
}
