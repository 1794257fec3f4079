//! Files as people really save and paste them. Each reads as the clean one does.

use crate::reading::GLIDERS;
use crate::{GLIDER, board, gzip, picture, read};

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

fn each_line(file: &str, change: impl Fn(&str) -> String) -> String {
    file.lines().map(|line| change(line) + "\n").collect()
}

#[test]
fn line_endings_encodings_and_space_change_nothing() {
    for (format, file) in GLIDERS {
        let marked = format!("\u{feff}{file}");
        for untidy in [
            file.replace('\n', "\r\n").into(),
            file.replace('\n', "\r").into(),
            file.replace('\n', "\r\r\n").into(),
            file.replace(' ', "\u{a0}").into(),
            file.trim_end().into(),
            format!("\n \n{file}\n\t\n").into(),
            format!("{file}\x1a").into(),
            format!("[code]{file}[/code]\n").into(),
            format!("```\n{file}```\n").into(),
            each_line(file, |line| format!("    {line}")).into(),
            each_line(file, |line| format!("> {line}")).into(),
            each_line(file, |line| format!(" > >{line}")).into(),
            each_line(file, |line| format!("{line} \t")).into(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            gzip(&marked),
            marked.into(),
        ] {
            let (pattern, shown) = (read(&untidy), untidy.escape_ascii());
            assert_eq!(board(&pattern).to_string(), GLIDER, "{shown}");
            assert_eq!(pattern.format(), Some(format), "{shown}");
            assert_eq!(pattern.warnings(), [], "{shown}");
        }
    }
}

#[test]
fn prose_may_come_first() {
    for (_, file) in GLIDERS {
        for title in [
            "Look what I found, 3 x 3!\n",
            "My board",
            "Glider v2",
            "Generation 10:",
        ] {
            let pattern = read(format!("{title}\n{file}"));
            assert_eq!(board(&pattern).to_string(), GLIDER, "{title} {file}");
            assert_eq!(pattern.warnings(), [], "{title} {file}");
        }
    }
}

#[test]
fn rle_may_be_typed_in_many_ways() {
    for file in [
        "x = 3, y = 3 bo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23 b o $ 2b o $ 3o !",
        "x = 3, y = 3, rule = B3/S23:P3,3 1b1o$2bo$ 3o!",
        "X = 3, Y = 3, RULE = B3/S23\nBO$2BO$3O!",
        "x=3,y=3,rule=B3/S23,\nbo$2bo$3o!",
        "y = 3 x = 3\nbo$2bo$3o!",
        "x = 3, y = 3,\nrule = B3/S23\nbo$2bo$3o!",
        "x = 0, y = 0\nbo$2bo$3o!",
        "x = 3, y = 3\nbob$\n\n2\nbo$03\u{200b}o$!",
        "x = 3, y = 3\nbo$2bo$3o! Found on a Tuesday, for $5.",
        "...\n#C words\nx = 3, y = 3\nbo$2bo$3o!",
    ] {
        let pattern = read(file);
        assert_eq!(board(&pattern).to_string(), GLIDER, "{file}");
        assert_eq!(pattern.warnings(), [], "{file}");
    }
}

#[test]
fn a_count_may_be_split_across_lines() {
    assert_eq!(picture("x = 12, y = 1\n1\r\n  2o!"), "O".repeat(12));
}

#[test]
fn cells_may_have_gaps_between_them() {
    for gap in [" ", ", ", "\t", ";", " , "] {
        let file = ["0_1_0", "0_0_1", "1_1_1"].map(|row| row.replace('_', gap));
        assert_eq!(picture(file.join("\n")), GLIDER, "{gap:?}");
        assert_eq!(picture(file.join(",\n")), GLIDER, "{gap:?}");
    }
}

#[test]
fn latin_1_comments_leave_the_cells_and_the_other_comments_alone() {
    let pattern = read(b"#N Caf\xe9\n#C caf\xc3\xa9\nx = 1, y = 1\no!");
    assert_eq!(pattern.metadata().name.as_deref(), Some("Caf\u{fffd}"));
    assert_eq!(board(&pattern).to_string(), "O");
    assert_eq!(pattern.metadata().comments, ["café"]);
}

#[test]
fn a_lone_cr_ends_a_comment() {
    assert_eq!(picture("!Name: Glider\r!words\r.O\r\n..O\r\nOOO"), GLIDER);
}
