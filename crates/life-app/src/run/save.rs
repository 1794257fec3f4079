//! A run as a pattern file.

use alloc::vec::Vec;
use std::io::{self, Write};

use life_formats::{Destination, Error, ErrorKind, Format, Loss, Pattern};

use super::Run;

/// Saving. It needs the feature `files`. Here `go_on` is told the length of the file after about every
/// 64 KiB, and a stop is the error [`Stopped`](life_formats::ErrorKind::Stopped).
impl Run {
    /// The present board as a pattern, with its rules, its generation, and the position and the
    /// comments of the file that it came from. On the plane it is cropped to the live cells.
    ///
    /// # Errors
    ///
    /// As [`Pattern::from_board`], and if the board is no longer the plane's answer.
    pub fn to_pattern(&self) -> Result<Pattern, Error> {
        self.check_plane()?;
        let life = self.life();
        let mut pattern = Pattern::from_board(life, life.rules())?;
        if let Some((x, y)) = self.position() {
            pattern = pattern.with_position(x, y);
        }
        if self.is_plane() {
            pattern = pattern.cropped();
        }
        Ok(pattern
            .with_generation(life.generation())
            .with_metadata(self.origin.metadata.clone()))
    }

    /// Writes a pattern file whole or not at all, and returns what its format could not keep.
    ///
    /// # Errors
    ///
    /// As [`to_pattern`](Self::to_pattern) and [`Destination::save_while`].
    pub fn save(
        &self,
        to: &Destination,
        format: Format,
        go_on: impl FnMut(u64) -> bool,
    ) -> Result<Vec<Loss>, Error> {
        to.save_while(&self.to_pattern()?, format, go_on)
    }

    /// The contents of a pattern file, and what its format could not keep. With no format, it is
    /// [one that keeps everything](Pattern::lossless_format).
    ///
    /// # Errors
    ///
    /// As [`to_pattern`](Self::to_pattern) and [`Pattern::write_while`].
    pub fn to_bytes(
        &self,
        format: Option<Format>,
        go_on: impl FnMut(u64) -> bool,
    ) -> Result<(Vec<u8>, Vec<Loss>), Error> {
        let (pattern, mut file) = (self.to_pattern()?, InMemory::default());
        let losses = pattern.write_while(
            &mut file,
            format.unwrap_or(pattern.lossless_format()),
            go_on,
        )?;
        Ok((file.0, losses))
    }

    /// Keeps a board that `error` would otherwise lose, as [`Pattern::rescue`] does. If the engine has
    /// failed, there is no board to keep. After a write that was stopped, the board is kept only if the
    /// engine holds it as a tree, since any other would take as long to write again.
    #[must_use]
    pub fn rescue(&self, error: Error) -> Error {
        if error.kept_at().is_some() {
            return error;
        }
        let is_wanted = |pattern: &Pattern| {
            error.kind() != ErrorKind::Stopped || pattern.lossless_format() == Format::Macrocell
        };
        match self.to_pattern().ok().filter(is_wanted) {
            Some(pattern) => pattern.rescue(error),
            None => error,
        }
    }
}

/// A file in memory. Unlike a plain `Vec`, it gives an error if memory runs out.
#[derive(Default)]
pub(super) struct InMemory(pub(super) Vec<u8>);

impl Write for InMemory {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.try_reserve(bytes.len())?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
