//! The classic patterns, by name.

use alloc::format;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use life_core::{Error, ErrorKind, Grid};

/// A classic pattern of Conway's Life.
///
/// It parses from its name, in which case, spaces, `-` and `_` do not matter.
///
/// ```
/// use life_app::NamedPattern;
///
/// let pattern: NamedPattern = "R pentomino".parse()?;
/// assert_eq!(pattern.grid().to_string(), ".OO\nOO.\n.O.");
/// assert!(NamedPattern::all().contains(&pattern));
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct NamedPattern {
    name: &'static str,
    board_size: (usize, usize),
    summary: &'static str,
    picture: &'static str,
}

impl NamedPattern {
    /// Every pattern, from still lifes to long-lived seeds. A later release may have more.
    pub fn all() -> &'static [Self] {
        ALL
    }

    /// Its name, such as `gosper-gun`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// What it is known for, in one line.
    pub fn summary(self) -> &'static str {
        self.summary
    }

    /// The width and height of a board in whose middle it has room to do what it is known for.
    pub fn board_size(self) -> (usize, usize) {
        self.board_size
    }

    /// Its cells, with no dead border.
    #[expect(clippy::missing_panics_doc, reason = "a test reads every picture")]
    pub fn grid(self) -> Grid {
        self.picture.parse().expect("the picture is well formed")
    }
}

impl FromStr for NamedPattern {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let plain = |name: &str| {
            name.trim()
                .replace(['-', '_', ' '], "")
                .to_ascii_lowercase()
        };
        let found = ALL.iter().find(|known| plain(known.name) == plain(name));
        found.copied().ok_or_else(|| {
            let names: Vec<&str> = ALL.iter().map(|known| known.name).collect();
            let message = format!("unknown pattern {name:?}: there are {}", names.join(", "));
            Error::new(ErrorKind::UnknownPattern, message)
        })
    }
}

/// The cells of a [`NamedPattern`], of an apgcode such as `xq4_153`, or of an object that
/// [`life_census::pattern`] knows by name. It needs the feature `run`.
///
/// # Errors
///
/// [`UnknownPattern`](ErrorKind::UnknownPattern), or as [`life_census::pattern`] for a faulty apgcode.
#[cfg(feature = "run")]
pub fn pattern_named(name: &str) -> Result<Grid, Error> {
    (name.parse().map(NamedPattern::grid)).or_else(|unknown: Error| {
        life_census::pattern(name).map_err(|error| match error.kind() {
            ErrorKind::UnknownPattern => {
                let others = "common objects such as beehive, and any apgcode";
                Error::new(error.kind(), format_args!("{unknown}, {others}"))
            }
            _ => error,
        })
    })
}

impl fmt::Display for NamedPattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for NamedPattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("NamedPattern").field(&self.name).finish()
    }
}

const ALL: &[NamedPattern] = &[
    NamedPattern {
        name: "block",
        board_size: (6, 6),
        summary: "The commonest still life",
        picture: "OO\nOO",
    },
    NamedPattern {
        name: "blinker",
        board_size: (5, 5),
        summary: "The smallest oscillator, of period 2",
        picture: "OOO",
    },
    NamedPattern {
        name: "toad",
        board_size: (8, 8),
        summary: "An oscillator of period 2",
        picture: ".OOO\nOOO.",
    },
    NamedPattern {
        name: "beacon",
        board_size: (8, 8),
        summary: "Two blocks that blink at each other, with period 2",
        picture: "OO..\nOO..\n..OO\n..OO",
    },
    NamedPattern {
        name: "pulsar",
        board_size: (17, 17),
        summary: "A large oscillator of period 3",
        picture: "
            ..OOO...OOO..
            .............
            O....O.O....O
            O....O.O....O
            O....O.O....O
            ..OOO...OOO..
            .............
            ..OOO...OOO..
            O....O.O....O
            O....O.O....O
            O....O.O....O
            .............
            ..OOO...OOO..",
    },
    NamedPattern {
        name: "pentadecathlon",
        board_size: (20, 13),
        summary: "An oscillator of period 15",
        picture: "
            ..O....O..
            OO.OOOO.OO
            ..O....O..",
    },
    NamedPattern {
        name: "glider",
        board_size: (20, 20),
        summary: "The smallest spaceship: one cell diagonally every 4 generations",
        picture: ".O.\n..O\nOOO",
    },
    NamedPattern {
        name: "lwss",
        board_size: (60, 12),
        summary: "The lightweight spaceship: two cells sideways every 4 generations",
        picture: "O..O.\n....O\nO...O\n.OOOO",
    },
    NamedPattern {
        name: "gosper-gun",
        board_size: (64, 40),
        summary: "The first gun: a glider every 30 generations",
        picture: "
            ........................O...........
            ......................O.O...........
            ............OO......OO............OO
            ...........O...O....OO............OO
            OO........O.....O...OO..............
            OO........O...O.OO....O.O...........
            ..........O.....O.......O...........
            ...........O...O....................
            ............OO......................",
    },
    NamedPattern {
        name: "simkin-gun",
        board_size: (76, 40),
        summary: "A gun of few cells: a glider every 120 generations",
        picture: "
            OO.....OO........................
            OO.....OO........................
            .................................
            ....OO...........................
            ....OO...........................
            .................................
            .................................
            .................................
            .................................
            ......................OO.OO......
            .....................O.....O.....
            .....................O......O..OO
            .....................OOO...O...OO
            ..........................O......
            .................................
            .................................
            .................................
            ....................OO...........
            ....................O............
            .....................OOO.........
            .......................O.........",
    },
    NamedPattern {
        name: "diehard",
        board_size: (48, 40),
        summary: "Seven cells that vanish at generation 130",
        picture: "......O.\nOO......\n.O...OOO",
    },
    NamedPattern {
        name: "r-pentomino",
        board_size: (1024, 1024),
        summary: "Five cells that become 116 at generation 1,103",
        picture: ".OO\nOO.\n.O.",
    },
    NamedPattern {
        name: "acorn",
        board_size: (2600, 2600),
        summary: "Seven cells that become 633 at generation 5,206",
        picture: ".O.....\n...O...\nOO..OOO",
    },
];
