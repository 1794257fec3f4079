//! Boards as the text that a program under test reads and writes.

use std::time::Duration;

use life_core::{Grid, Rules};

use super::process::Fault;

/// How many lines are quoted from the start of a program's output, and how many from its end.
const EXCERPT_LINES: usize = 6;

/// How many characters of a line are quoted.
const EXCERPT_WIDTH: usize = 120;

/// Appends rows of `.` and `#`, each ended by a newline.
pub(crate) fn write_rows(board: &Grid, text: &mut Vec<u8>) {
    for y in 0..board.height() {
        text.extend((0..board.width()).map(|x| if board.get(x, y) { b'#' } else { b'.' }));
        text.push(b'\n');
    }
}

/// The boards' rows, with a blank line between boards.
pub(super) fn encode(boards: &[Grid]) -> Vec<u8> {
    let mut text = Vec::new();
    for board in boards {
        write_rows(board, &mut text);
        text.push(b'\n');
    }
    text.pop();
    text
}

pub(crate) fn boundary_name(rules: Rules, plane: bool) -> String {
    if plane {
        "plane".to_owned()
    } else {
        rules.boundary().to_string()
    }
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

/// The most bytes to read in reply to `sent` bytes of rows. It leaves room for CRLF, and for
/// messages that are better quoted than cut off.
pub(super) fn most_output(sent: usize) -> usize {
    4 * sent + 65_536
}

pub(super) fn flood(output: &[u8]) -> Fault {
    let (count, quoted) = (output.len(), excerpt(&String::from_utf8_lossy(output)));
    Fault::Misbehaved(format!(
        "it floods its output, and was stopped after {count} bytes\n{quoted}"
    ))
}

pub(super) fn too_slow(limit: Duration) -> String {
    let seconds = limit.as_secs_f64();
    format!(
        "it did not finish within {seconds} s, and was stopped. If it is only slow, raise --timeout."
    )
}

/// The start of a line, with nothing in it that a terminal would obey.
pub(super) fn printable(line: &str) -> String {
    let is_obeyed = |c: char| c.is_control() && c != '\t';
    let start: String = line.chars().take(EXCERPT_WIDTH).collect();
    start.replace(is_obeyed, "\u{fffd}")
}

/// The first and the last lines of some output, indented.
pub(super) fn excerpt(text: &str) -> String {
    let mut lines: Vec<&str> = text.lines().collect();
    if lines.len() > 2 * EXCERPT_LINES + 1 {
        lines.splice(EXCERPT_LINES..lines.len() - EXCERPT_LINES, ["[more lines]"]);
    }
    let quoted = lines
        .iter()
        .map(|line| format!("    | {}", printable(line)));
    quoted.collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn boards() -> Vec<Grid> {
        vec![".O\nO.".parse().unwrap(), "O".parse().unwrap()]
    }

    #[test]
    fn boards_are_sent_with_a_blank_line_between() {
        assert_eq!(encode(&boards()), b".#\n#.\n\n#\n");
        assert_eq!(encode(&boards()[1..]), b"#\n");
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
