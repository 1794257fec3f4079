//! The choices that change an engine's speed and never its answers.

use fearless_simd::{Level, prelude::*};

/// How a packed engine goes about its work. An engine reads this once, when it is made.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// The instruction set.
    pub level: Level,
    /// The most bytes in a tile. A tile is stepped many times over, so it should fit in the L2 cache.
    pub tile_bytes: usize,
    /// The most rows of vectors in a tile. There can be no more than 64, because a window on a
    /// transposed board treats a column of them as one square of 64 x 64 bits.
    pub tile_rows: usize,
    /// The most generations in a pass over the tiles, which is also the thickness of a tile's halo.
    pub depth: usize,
    /// The same for a board too large for any cache, where each pass has to wait for memory.
    pub depth_from_memory: usize,
    /// The fewest cell updates in a pass that are worth a thread of their own.
    pub thread_work: u64,
    /// The fewest cell updates in a call that are worth waking other threads for.
    pub call_work: u64,
    /// The fewest cells on a board whose rows `RowParallel` shares among threads. At least 1.
    pub row_parallel_cells: usize,
    /// Whether `Auto` moves the board every few generations, whatever that costs. Only tests want it.
    pub is_restless: bool,
}

impl Tuning {
    /// The best choices for this processor, unless a test has put others in force.
    pub fn current() -> Self {
        #[cfg(feature = "knobs")]
        if let Some(forced) = knobs::FORCED.get() {
            return forced;
        }
        Self::at(Level::try_detect().unwrap_or(Level::baseline()))
    }

    fn at(level: Level) -> Self {
        Self::for_lanes(level, lanes(level))
    }

    /// The choices that suit a processor whose vectors have this many words.
    pub(crate) fn for_lanes(level: Level, lanes: usize) -> Self {
        // Nearly every processor with AVX-512 has 1 MiB of L2 cache for each core, or more.
        let is_avx512 = lanes == 8;
        Self {
            level,
            tile_bytes: if is_avx512 { 640 << 10 } else { 320 << 10 },
            tile_rows: 64,
            depth: 12,
            // A thick halo would be too large a share of a small tile.
            depth_from_memory: if is_avx512 { 24 } else { 12 },
            thread_work: 8 << 20,
            call_work: 64 << 20,
            row_parallel_cells: 8_000_000,
            is_restless: false,
        }
    }
}

/// The words in a vector.
#[inline]
pub fn lanes(level: Level) -> usize {
    #[inline(always)]
    fn of<S: Simd>(_: S) -> usize {
        S::u64s::LEN
    }
    crate::dispatch_logic!(level, simd => of(simd))
}

/// The best level up to `level` whose vectors have at most this many words.
pub fn level_within(level: Level, words: usize) -> Option<Level> {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let shorter = [
        level.as_avx2().map(Level::Avx2),
        level.as_sse2().map(Level::Sse2),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let shorter = [None];
    let mut levels = [Some(level)].into_iter().chain(shorter).flatten();
    levels.find(|&level| lanes(level) <= words)
}

#[cfg(feature = "knobs")]
mod knobs {
    use alloc::vec::Vec;
    use core::cell::Cell;

    use fearless_simd::Level;

    use super::Tuning;

    std::thread_local! {
        pub(super) static FORCED: Cell<Option<Tuning>> = const { Cell::new(None) };
    }

    impl Tuning {
        /// Runs `make`, giving this tuning to every engine that it makes on this thread.
        pub fn apply<T>(self, make: impl FnOnce() -> T) -> T {
            struct Restore(Option<Tuning>);
            impl Drop for Restore {
                fn drop(&mut self) {
                    FORCED.set(self.0);
                }
            }
            let _restore = Restore(FORCED.replace(Some(self)));
            make()
        }

        /// The usual tuning at each SIMD level that this processor has, the portable one first.
        pub fn at_every_level() -> Vec<Self> {
            let best = Level::new();
            let levels = [
                Some(Level::fallback()),
                #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
                best.as_sse2().map(Level::Sse2),
                #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
                best.as_sse4_2().map(Level::Sse4_2),
                #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
                best.as_avx2().map(Level::Avx2),
                #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
                best.as_avx512().map(Level::Avx512),
                #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
                Some(best).filter(|level| !level.is_fallback()),
            ];
            levels.into_iter().flatten().map(Self::at).collect()
        }

        /// The same level with tiles so small, and threads so eager, that a board of a few hundred
        /// cells a side has every kind of seam. `Auto` is restless too.
        #[must_use]
        pub fn tiny(self) -> Self {
            Self {
                tile_bytes: 2 << 10,
                tile_rows: 2,
                depth: 3,
                depth_from_memory: 3,
                thread_work: 1,
                call_work: 1,
                row_parallel_cells: 1000,
                is_restless: true,
                ..self
            }
        }
    }
}
