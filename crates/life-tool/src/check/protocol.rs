//! Boards as the text that a program under test reads and writes.

use life_core::Grid;

/// How many lines of a program's output are quoted.
pub(super) const EXCERPT_LINES: usize = 12;

/// Rows of `.` and `#`, each ended by a newline, with a blank line between boards.
pub(super) fn encode(boards: &[Grid]) -> String {
    let pictures: Vec<String> = boards.iter().map(|board| format!("{board}\n")).collect();
    pictures.join("\n").replace('O', "#")
}

/// The `count` boards in a program's output, or what is wrong with it.
pub(super) fn decode(output: &[u8], count: usize) -> Result<Vec<Grid>, String> {
    let text = String::from_utf8_lossy(output);
    let lines: Vec<&str> = text
        .trim_start_matches('\u{feff}')
        .lines()
        .map(str::trim)
        .collect();
    let pictures: Vec<_> = lines
        .split(|line| line.is_empty())
        .filter(|rows| !rows.is_empty())
        .collect();
    let parse = |rows: &&[&str]| {
        let picture = rows.join("\n");
        picture
            .parse()
            .map_err(|error| format!("its output is not a board: {error}\n{}", excerpt(&picture)))
    };
    let boards: Vec<Grid> = pictures.iter().map(parse).collect::<Result<_, _>>()?;
    match boards.len() {
        found if found == count => Ok(boards),
        0 => Err("it printed nothing on standard output".to_owned()),
        found => Err(format!(
            "it printed {found} board(s), not {count}: a blank line ends a board\n{}",
            excerpt(&text)
        )),
    }
}

/// The start of some output, indented, and with nothing in it that a terminal would obey.
pub(super) fn excerpt(text: &str) -> String {
    let safe = |c: char| {
        if c.is_control() && c != '\t' {
            char::REPLACEMENT_CHARACTER
        } else {
            c
        }
    };
    let shown = |line: &str| {
        format!(
            "    | {}",
            line.chars().take(120).map(safe).collect::<String>()
        )
    };
    text.lines()
        .take(EXCERPT_LINES)
        .map(shown)
        .collect::<Vec<_>>()
        .join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn boards() -> Vec<Grid> {
        vec![".O\nO.".parse().unwrap(), "O".parse().unwrap()]
    }

    #[test]
    fn boards_are_sent_with_a_blank_line_between() {
        assert_eq!(encode(&boards()), ".#\n#.\n\n#\n");
        assert_eq!(encode(&boards()[1..]), "#\n");
    }

    #[test]
    fn replies_may_use_any_usual_spelling() {
        for reply in [
            ".#\n#.\n\n#\n",
            ".O\r\n*.\r\n\r\nO",
            "\n01 \n10\n\n\n1\n\n",
            "\u{feff}.#\n#.\n\n#",
        ] {
            assert_eq!(decode(reply.as_bytes(), 2), Ok(boards()), "{reply:?}");
        }
    }

    #[test]
    fn a_bad_reply_is_told_what_is_wrong() {
        let replies: [(&[u8], &str); 5] = [
            (b" \n", "printed nothing"),
            (b"..\n.\n", "row 1 is 1 wide"),
            (b"Board:\n..\n", "| Board:"),
            (b".\n\n.\n", "2 board(s), not 1"),
            (b"\x1b[2J\xff", "| \u{fffd}[2J\u{fffd}"),
        ];
        for (reply, complaint) in replies {
            let message = decode(reply, 1).unwrap_err();
            assert!(message.contains(complaint), "{message}");
        }
    }
}
