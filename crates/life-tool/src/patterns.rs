//! `life patterns`, which lists the patterns that the command knows by name.

use std::io::{self, Write};

use life_app::NamedPattern;

use crate::exit::Outcome;

pub(crate) fn list() -> anyhow::Result<Outcome> {
    let mut out = io::stdout().lock();
    for pattern in NamedPattern::all() {
        let (width, height) = pattern.board_size();
        let board = format!("{width}x{height}");
        writeln!(out, "{pattern:14}  {board:>9}  {}", pattern.summary())?;
    }
    Ok(Outcome::Done)
}
