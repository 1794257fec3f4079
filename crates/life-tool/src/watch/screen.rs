//! Takes over the terminal, draws on it, and gives it back.

use std::io::{self, Stdout};
use std::panic;

use ratatui::Terminal;
use ratatui::buffer::Buffer;
use ratatui::crossterm::{cursor, execute, terminal};
use ratatui::layout::Rect;
use ratatui::prelude::CrosstermBackend;
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::keys::LEGEND;
use super::view::View;

/// The lines under the board: the status, then the keys.
const FOOTER: u16 = 2;

/// From thin life to thick, in the 256-colour palette. Each shows on a dark or a light ground.
const GREENS: [u8; 5] = [22, 28, 34, 40, 46];

/// How many dots of board the terminal has room for.
pub(super) fn room() -> io::Result<(usize, usize)> {
    let (columns, rows) = terminal::size()?;
    Ok((columns.into(), 2 * usize::from(rows.saturating_sub(FOOTER))))
}

/// The terminal in raw mode and on its alternate screen, until this is dropped.
pub(super) struct Screen(std::mem::ManuallyDrop<Terminal<CrosstermBackend<Stdout>>>);

impl Screen {
    pub(super) fn take() -> io::Result<Self> {
        // The hook runs before anything is dropped, and its message would go with the screen.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        // A dropped `Terminal` shows the cursor, as `restore` does, but panics if the tty has gone.
        let terminal = Terminal::new(CrosstermBackend::new(io::stdout()))?;
        let screen = Self(std::mem::ManuallyDrop::new(terminal));
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), terminal::EnterAlternateScreen)?;
        Ok(screen)
    }

    /// A `message` takes the place of the keys.
    pub(super) fn draw(
        &mut self,
        view: &View,
        status: &str,
        message: Option<&str>,
    ) -> io::Result<()> {
        let drawn = self.0.draw(|frame| {
            let area = frame.area();
            let buffer = frame.buffer_mut();
            let height = area.height.saturating_sub(FOOTER);
            draw_board(view, Rect { height, ..area }, buffer);
            let help = message.map_or_else(legend, |message| Line::from(message).bold());
            let lines = [Line::from(status).reversed(), help];
            for (line, row) in lines.into_iter().zip(area.rows().skip(height.into())) {
                line.render(row, buffer);
            }
        });
        drawn.map(drop)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

/// Does nothing the second time, when leaving the screen again would move the cursor.
fn restore() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        let _ = terminal::disable_raw_mode();
        let _ = execute!(io::stdout(), terminal::LeaveAlternateScreen, cursor::Show);
    }
}

fn draw_board(view: &View, area: Rect, buffer: &mut Buffer) {
    for position in area.positions() {
        let cell = &mut buffer[position];
        let (x, y) = (usize::from(position.x), 2 * usize::from(position.y));
        let (upper, lower) = match (view.shade(x, y), view.shade(x, y + 1)) {
            (None, None) => {
                cell.set_char('·').set_fg(Color::DarkGray);
                continue;
            }
            (upper, lower) => (upper.unwrap_or(0), lower.unwrap_or(0)),
        };
        cell.set_char(half_block(upper > 0, lower > 0));
        if view.is_shrunk() && upper.max(lower) > 0 {
            cell.set_fg(green(upper.max(lower)));
            if upper.min(lower) > 0 && green(upper) != green(lower) {
                cell.set_char('▀').set_fg(green(upper)).set_bg(green(lower));
            }
        }
    }
}

/// The character that shows two dots, one above the other, so that each is about square.
pub(crate) fn half_block(upper: bool, lower: bool) -> char {
    match (upper, lower) {
        (false, false) => ' ',
        (true, false) => '▀',
        (false, true) => '▄',
        (true, true) => '█',
    }
}

/// The shades of life run from 64 to 255.
fn green(shade: u8) -> Color {
    Color::Indexed(GREENS[usize::from(shade.saturating_sub(64)) * GREENS.len() / 192])
}

fn legend<'a>() -> Line<'a> {
    let entry = |&(key, action): &(&'static str, &str)| [key.bold(), format!(" {action} ").dim()];
    LEGEND.iter().flat_map(entry).collect()
}
