//! The choices that change an engine's speed and never its answers.

use std::fmt;
use std::ops::RangeInclusive;

use life_core::Error;

/// A tile has half a word of halo at each side, and a generation spoils one cell of it.
const MAX_DEPTH: usize = 16;

/// Keeps a slab's population, and every coordinate in it, within 32 bits.
const MAX_BUFFER_BYTES: u64 = 256 << 20;

/// The shape of the tile that one workgroup steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tile {
    pub(crate) words: usize,
    pub(crate) rows: usize,
    pub(crate) lanes: usize,
}

impl Tile {
    /// The cells that it computes, halo included.
    pub(crate) fn cells(self) -> u64 {
        (32 * self.words * self.rows * self.lanes) as u64
    }

    /// The columns of words that are left when the halo is taken off.
    pub(crate) fn kept_columns(self) -> usize {
        self.words - 1
    }

    /// The rows that are still right after `generations`.
    pub(crate) fn kept_rows(self, generations: usize) -> usize {
        (self.rows * self.lanes).saturating_sub(2 * generations)
    }

    /// Two copies of the first and last row of each lane.
    pub(crate) fn workgroup_bytes(self) -> usize {
        2 * 2 * self.words * self.lanes * size_of::<u32>()
    }
}

/// How a [`Gpu`](crate::Gpu) cuts up its work. Every tuning gives the same boards.
///
/// A workgroup steps a tile `words` 32-cell words wide. Each of its `lanes` invocations holds
/// `rows` rows of the tile in registers, for `depth` generations between one visit to memory and
/// the next. The default is 8 words, 8 rows, 64 lanes and a depth of 16.
///
/// ```
/// let tuning = life_gpu::Tuning::new(8, 4, 128, 12)?;
/// assert_eq!(tuning.to_string(), "8 words x 4 rows x 128 lanes, depth 12");
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tuning {
    pub(crate) tile: Tile,
    pub(crate) depth: usize,
    pub(crate) buffer_bytes: u64,
}

impl Tuning {
    /// A tile of this shape, stepped `depth` generations a dispatch.
    ///
    /// # Errors
    ///
    /// [`Unsupported`](life_core::ErrorKind::Unsupported) unless `words` is 2 to 16, `rows` 1 to
    /// 32, `lanes` 1 to 1,024 and `depth` 1 to 16, and the tile is over `2 * depth` rows high. A
    /// device's own limits are checked when an engine is made.
    pub fn new(words: usize, rows: usize, lanes: usize, depth: usize) -> Result<Self, Error> {
        check("words", words, 2..=16)?;
        check("rows", rows, 1..=32)?;
        check("lanes", lanes, 1..=1024)?;
        check("depth", depth, 1..=MAX_DEPTH)?;
        let tile = Tile { words, rows, lanes };
        if tile.kept_rows(depth) == 0 {
            return Err(Error::unsupported(format_args!(
                "a tile {} rows high is all halo at a depth of {depth}",
                rows * lanes
            )));
        }
        Ok(Self {
            tile,
            depth,
            ..Self::default()
        })
    }

    /// The same tuning, with the board split into buffers of at most `bytes` each.
    ///
    /// No buffer is ever over 256 MiB, or over what the device can bind.
    #[must_use]
    pub fn with_buffer_limit(self, bytes: u64) -> Self {
        Self {
            buffer_bytes: bytes.min(MAX_BUFFER_BYTES),
            ..self
        }
    }
}

fn check(name: &str, value: usize, range: RangeInclusive<usize>) -> Result<(), Error> {
    if range.contains(&value) {
        return Ok(());
    }
    let (least, most) = range.into_inner();
    Err(Error::unsupported(format_args!(
        "{name} must be from {least} to {most}, not {value}"
    )))
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            tile: Tile {
                words: 8,
                rows: 8,
                lanes: 64,
            },
            depth: MAX_DEPTH,
            buffer_bytes: MAX_BUFFER_BYTES,
        }
    }
}

impl fmt::Display for Tuning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Tile { words, rows, lanes }, depth) = (self.tile, self.depth);
        f.pad(&format!(
            "{words} words x {rows} rows x {lanes} lanes, depth {depth}"
        ))
    }
}
