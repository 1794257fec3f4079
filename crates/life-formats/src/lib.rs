//! Reads and writes Game of Life pattern files, and puts their cells where Golly puts them.
//!
//! Pick this crate to get a board out of a file, or into one. It reads RLE, plaintext, Life 1.05,
//! Life 1.06, MCell and macrocell, and any rows of two symbols: pictures, tables, arrays in JSON or
//! source code, and PNG, PBM and PGM images. It tells them apart by content, plain or gzipped.
//! It works with any engine, and holds none.
//!
//! ```
//! use life_core::Generation;
//! use life_formats::{Format, Pattern, Placement};
//! use life_naive::Naive;
//!
//! let glider: Pattern = "x = 3, y = 3\nbo$2bo$3o!".parse()?; // or Pattern::open(path)
//! let rules = glider.rules().unwrap_or_default();
//! let mut life: Naive = glider.place(Placement::new().size(8, 8))?.to_engine(rules)?;
//! life.advance(4);
//!
//! let mut rle = Vec::new();
//! let reached = Pattern::from_board(&life, rules)?.with_generation(4);
//! reached.write(&mut rle, Format::Rle)?; // or reached.save(path)
//! assert_eq!(
//!     String::from_utf8(rle)?,
//!     "#CXRLE Pos=-4,-4 Gen=4\nx = 8, y = 8, rule = B3/S23:P8,8\n4$5bo$6bo$4b3o!\n",
//! );
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! - A [`Pattern`] is what a file holds. It takes memory in proportion to the file, however far
//!   apart its cells are. [`Limits`] bound what a file may ask for, and [`ReadOptions`] replace
//!   its rule or boundary, or say which symbol is [`Alive`].
//! - A [`Placement`] chooses the board, and the [`Placed`] result fills a grid or an engine.
//! - A [`Format`] is a way to write a pattern, and tells each [`Loss`] that this would bring.
//! - A [`Destination`] is checked before a long run, and written whole or not at all after it.

mod capture;
mod cells;
mod destination;
mod error;
mod format;
mod limits;
mod metadata;
mod options;
mod pattern;
mod placed;
mod placement;
mod read;
mod region;
mod write;

pub use destination::Destination;
pub use error::{Error, ErrorKind, Remedy, Warning};
pub use format::{Format, Loss};
pub use limits::Limits;
pub use metadata::Metadata;
pub use options::ReadOptions;
pub use pattern::Pattern;
pub use placed::Placed;
pub use placement::Placement;
pub use read::Alive;
