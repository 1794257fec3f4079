//! The patterns that the command knows by name, and `life patterns`, which lists them.

use std::io::{self, Write};

use crate::exit::Outcome;

/// A classic pattern, with a board on which it does what it is known for.
#[derive(Debug)]
pub(crate) struct Named {
    pub(crate) name: &'static str,
    pub(crate) board: (usize, usize),
    pub(crate) summary: &'static str,
    /// The body of an RLE file.
    pub(crate) cells: &'static str,
}

pub(crate) const ALL: &[Named] = &[
    Named {
        name: "block",
        board: (6, 6),
        summary: "The commonest still life",
        cells: "2o$2o!",
    },
    Named {
        name: "blinker",
        board: (5, 5),
        summary: "The smallest oscillator, of period 2",
        cells: "3o!",
    },
    Named {
        name: "toad",
        board: (8, 8),
        summary: "An oscillator of period 2",
        cells: "b3o$3o!",
    },
    Named {
        name: "beacon",
        board: (8, 8),
        summary: "Two blocks that blink at each other, with period 2",
        cells: "2o$2o$2b2o$2b2o!",
    },
    Named {
        name: "pulsar",
        board: (17, 17),
        summary: "A large oscillator of period 3",
        cells: "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$\
                2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
    },
    Named {
        name: "pentadecathlon",
        board: (20, 13),
        summary: "An oscillator of period 15",
        cells: "2bo4bo$2ob4ob2o$2bo4bo!",
    },
    Named {
        name: "glider",
        board: (20, 20),
        summary: "The smallest spaceship: one cell diagonally every 4 generations",
        cells: "bo$2bo$3o!",
    },
    Named {
        name: "lwss",
        board: (60, 12),
        summary: "The lightweight spaceship: two cells sideways every 4 generations",
        cells: "o2bo$4bo$o3bo$b4o!",
    },
    Named {
        name: "gosper-gun",
        board: (64, 40),
        summary: "The first gun: a glider every 30 generations",
        cells: "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
                2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
    },
    Named {
        name: "simkin-gun",
        board: (76, 40),
        summary: "A gun of few cells: a glider every 120 generations",
        cells: "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$\
                21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$23bo!",
    },
    Named {
        name: "diehard",
        board: (48, 40),
        summary: "Seven cells that vanish at generation 130",
        cells: "6bo$2o$bo3b3o!",
    },
    Named {
        name: "r-pentomino",
        board: (1024, 1024),
        summary: "Five cells that become 116 at generation 1,103",
        cells: "b2o$2o$bo!",
    },
    Named {
        name: "acorn",
        board: (2600, 2600),
        summary: "Seven cells that become 633 at generation 5,206",
        cells: "bo$3bo$2o2b3o!",
    },
];

/// Case and punctuation do not matter, so `R_Pentomino` is found too.
pub(crate) fn find(name: &str) -> Option<&'static Named> {
    let plain = |name: &str| name.replace(['-', '_', ' '], "").to_ascii_lowercase();
    ALL.iter().find(|named| plain(named.name) == plain(name))
}

pub(crate) fn list() -> anyhow::Result<Outcome> {
    let mut out = io::stdout().lock();
    for named in ALL {
        let board = format!("{}x{}", named.board.0, named.board.1);
        writeln!(out, "{:14}  {board:>9}  {}", named.name, named.summary)?;
    }
    Ok(Outcome::Done)
}
