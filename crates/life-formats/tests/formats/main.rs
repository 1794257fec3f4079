//! Pattern files as a user of the library meets them.

mod arrays;
mod compatibility;
mod exercise;
mod golly_faults;
mod images;
mod limits;
mod macrocell;
mod placing;
mod properties;
mod reading;
mod refusing;
mod rules;
mod saving;
mod symbols;
mod tables;
mod untidy;
mod writing;

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use life_core::Grid;
use life_formats::{Error, Format, Pattern, Placement, ReadOptions};

const GLIDER: &str = ".O.\n..O\nOOO";
const GLIDER_RLE: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

#[track_caller]
fn read(file: impl AsRef<[u8]>) -> Pattern {
    let file = file.as_ref();
    Pattern::from_bytes(file).unwrap_or_else(|error| panic!("{}: {error}", file.escape_ascii()))
}

#[track_caller]
fn refusal(file: impl AsRef<[u8]>) -> Error {
    let file = file.as_ref();
    Pattern::from_bytes(file).expect_err(&file.escape_ascii().to_string())
}

/// Reads a file whose live symbol is named.
fn read_with(alive: &str, file: impl AsRef<[u8]>) -> Result<Pattern, Error> {
    ReadOptions::new().alive(alive.parse()?).read(file.as_ref())
}

/// The pattern on the board that its file gives.
#[track_caller]
fn board(pattern: &Pattern) -> Grid {
    pattern.place(Placement::new()).unwrap().to_grid().unwrap()
}

#[track_caller]
fn picture(file: impl AsRef<[u8]>) -> String {
    board(&read(file)).to_string()
}

#[track_caller]
fn written(pattern: &Pattern, format: Format) -> String {
    let mut file = Vec::new();
    pattern.write(&mut file, format).unwrap();
    String::from_utf8(file).unwrap()
}

fn gzip(contents: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(contents.as_ref()).unwrap();
    encoder.finish().unwrap()
}

#[track_caller]
fn assert_says(message: impl ToString, words: &str) {
    let message = message.to_string();
    assert!(message.contains(words), "{message:?} lacks {words:?}");
}
