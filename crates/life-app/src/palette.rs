//! The colours in which a board is drawn.

use core::array;

/// Red, green, blue and alpha for each kind of pixel, for [`draw_rgba`](crate::Viewport::draw_rgba).
///
/// The default is green on a dark ground.
///
/// ```
/// let (white, black) = ([255; 4], [0, 0, 0, 255]);
/// let paper = life_app::Palette::new(white, black).with_outside([0; 4]);
/// assert_eq!((paper.colour(0), paper.colour(255)), (white, black));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Palette {
    dead: [u8; 4],
    alive: [u8; 4],
    pub(crate) outside: [u8; 4],
    pub(crate) lines: [u8; 4],
}

impl Palette {
    /// The colours of dead and live cells. What is outside the board, and any grid lines, look dead.
    pub const fn new(dead: [u8; 4], alive: [u8; 4]) -> Self {
        Self {
            dead,
            alive,
            outside: dead,
            lines: dead,
        }
    }

    /// Sets the colour of what is outside the board.
    #[must_use]
    pub const fn with_outside(self, outside: [u8; 4]) -> Self {
        Self { outside, ..self }
    }

    /// Sets the colour of the [grid lines](crate::Viewport::set_grid_lines).
    #[must_use]
    pub const fn with_grid_lines(self, lines: [u8; 4]) -> Self {
        Self { lines, ..self }
    }

    /// The colour of a [shade](crate::Viewport::draw_grey): from dead at 0, evenly to alive at 255.
    pub fn colour(&self, shade: u8) -> [u8; 4] {
        let shade = u32::from(shade);
        array::from_fn(|channel| {
            let [dead, alive] = [self.dead, self.alive].map(|colour| u32::from(colour[channel]));
            ((dead * (255 - shade) + alive * shade + 127) / 255) as u8
        })
    }
}

impl Default for Palette {
    fn default() -> Self {
        Self::new([0x10, 0x14, 0x1c, 0xff], [0x7e, 0xe7, 0x87, 0xff])
            .with_outside([0x24, 0x29, 0x33, 0xff])
    }
}
