//! Fuzzes the reader that `READER` names, or all of them if it is not set.
//!
//! The format is told by content, so a reader is reached by keeping its header in front.

#![no_main]

#[path = "../../tests/formats/exercise.rs"]
mod exercise;

use std::env;
use std::sync::LazyLock;

static HEADER: LazyLock<&[u8]> = LazyLock::new(|| match env::var("READER").as_deref() {
    Err(_) => b"",
    Ok("rle") => b"x = ",
    Ok("picture") => b"!\n",
    Ok("life") => b"#Life 1.0",
    Ok("macrocell") => b"[M2]\n",
    Ok("mcell") => b"#MCell\n",
    Ok("array") => b"[[",
    Ok("pnm") => b"P",
    Ok(other) => panic!("there is no READER called {other:?}"),
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match bytes.starts_with(&HEADER) {
        true => exercise::exercise(bytes),
        false => exercise::exercise(&[&HEADER, bytes].concat()),
    }
});
