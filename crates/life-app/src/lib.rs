//! What a Game of Life app needs beside an engine: pixels, a way back, and the classic patterns.
//!
//! - A `Run` opens a pattern, steps it in pieces that can be stopped, watches it, and saves or draws it.
//! - A [`Viewport`] draws any engine's board into your buffer, in grey or in the colours of a
//!   [`Palette`], and finds the cell under a pixel.
//! - A `History` holds a board, and can undo its edits and take it back to an earlier generation.
//! - A [`NamedPattern`] is a glider, a gun or another classic.
//!
//! ```
//! use life_app::{NamedPattern, Palette, Viewport};
//! use life_engines::{Auto, Engine, Generation, Rect, Rules};
//!
//! let mut life = Auto::empty(64, 40, Rules::CONWAY)?;
//! life.write_window(2, 2, &"gosper-gun".parse::<NamedPattern>()?.grid());
//!
//! let mut viewport = Viewport::new(640, 400)?;
//! viewport.fit(Rect::new(0..64, 0..40));
//! let (palette, mut frame) = (Palette::default(), vec![0; 4 * 640 * 400]);
//! for _ in 0..30 {
//!     life.next_gen();
//!     viewport.draw_rgba(&life, &palette, &mut frame)?;
//! }
//! assert_eq!(viewport.cell_at(25.0, 65.0), (2, 6));
//! assert_eq!(frame[4 * (65 * 640 + 25)..][..4], palette.colour(255));
//! # Ok::<(), life_core::Error>(())
//! ```
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `history` (default) | `History`. Without it the crate is `no_std` with `alloc` |
//! | `run` (default) | `Run`, and `pattern_named`, which also knows apgcodes |
//! | `files` | a `Run` from and to pattern files, and on the open plane |
//! | `images` | a `Run` as PNG and GIF |

#![no_std]

extern crate alloc;
#[cfg(feature = "files")]
extern crate std;

#[cfg(feature = "history")]
mod history;
mod palette;
mod patterns;
#[cfg(feature = "run")]
mod run;
mod viewport;

#[cfg(feature = "history")]
pub use history::History;
pub use palette::Palette;
pub use patterns::NamedPattern;
#[cfg(feature = "images")]
pub use run::{Gif, ImageOptions};
pub use viewport::Viewport;
#[cfg(feature = "run")]
pub use {patterns::pattern_named, run::Run};
