//! What each key does.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

/// The keys as the screen lists them. A narrow screen loses those at the end.
pub(super) const LEGEND: &[(&str, &str)] = &[
    ("q", "quit"),
    ("space", "pause"),
    ("n", "step"),
    ("[ ]", "speed"),
    ("←↑↓→", "pan"),
    ("- +", "zoom"),
    ("f", "fit"),
    ("c", "centre"),
    ("s", "save"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Quit,
    Pause,
    Step,
    Slower,
    Faster,
    Pan { right: i8, down: i8 },
    ZoomIn,
    ZoomOut,
    Fit,
    Centre,
    Save,
}

pub(super) fn action(key: KeyEvent) -> Option<Action> {
    use KeyCode::{Char, Down, Enter, Esc, Left, Right, Up};

    let pan = |right, down| Action::Pan { right, down };
    // In raw mode Ctrl-C is a key like any other, and sends no signal.
    if key.modifiers.contains(KeyModifiers::CONTROL) {
        return (key.code == Char('c')).then_some(Action::Quit);
    }
    Some(match key.code {
        Char('q') | Esc => Action::Quit,
        Char(' ' | 'p') => Action::Pause,
        Char('n' | '.') | Enter => Action::Step,
        Char('[') => Action::Slower,
        Char(']') => Action::Faster,
        Char('h') | Left => pan(-1, 0),
        Char('l') | Right => pan(1, 0),
        Char('k') | Up => pan(0, -1),
        Char('j') | Down => pan(0, 1),
        Char('+' | '=') => Action::ZoomIn,
        Char('-' | '_') => Action::ZoomOut,
        Char('f') => Action::Fit,
        Char('c') => Action::Centre,
        Char('s') => Action::Save,
        _ => return None,
    })
}
