//! The boards of an array at a bit a cell, between their packing and their unpacking.

use std::mem;
use std::sync::atomic::{AtomicBool, Ordering};

use life_app::Run;
use life_engines::{AnyEngine, Batch, Engine, Error, Generation, Grid, Parallel, Rules};

use crate::bytes::{self, BAND_CELLS, share, try_share};
use crate::error::Result;
use crate::interrupts::Interrupts;

/// Ctrl-C is looked for after about this many cells have been packed, or have run for [`PIECE`]
/// generations. That takes some tens of milliseconds at most.
pub(crate) const ROUND_CELLS: usize = 1 << 24;
const PIECE: u64 = 256;

/// `Batch` steps this many boards for the price of one, if none has more cells than this.
const LANES: usize = 512;
const MOST_BATCHED_CELLS: usize = 1 << 15;

/// In a shorter run than this, the tiled engine would not repay the copying in and out.
const SHORT_RUN: u64 = 8;

/// In a shorter run, `Auto` would spend more on watching a board than it could save.
const LONG_RUN: u64 = 1 << 10;

/// From here on, even small boards go to `Auto`, one at a time: it finds when each repeats, and
/// skips the rest.
const VERY_LONG_RUN: u64 = 1 << 20;

/// What one thread works on at a time.
enum Part {
    Many(Batch),
    One(Grid),
}

pub(crate) struct Packed {
    parts: Vec<Part>,
    /// The cells in each part, except perhaps the last.
    part_cells: usize,
    rules: Rules,
}

impl Packed {
    /// Packs at least one board of at least one cell, to be advanced `generations` at a time. `None`
    /// if a byte is neither 0 nor 1.
    pub(crate) fn new(
        (width, height): (usize, usize),
        cells: &[u8],
        rules: Rules,
        generations: u64,
        interrupts: &mut Interrupts,
    ) -> Result<Option<Self>> {
        let (area, count) = (width * height, cells.len() / (width * height));
        let is_batched =
            area <= MOST_BATCHED_CELLS && count > 1 + area / 64 && generations < VERY_LONG_RUN;
        let part_cells = area
            * if is_batched {
                (BAND_CELLS / area).max(1).next_multiple_of(LANES)
            } else {
                1
            };
        let (mut parts, is_binary) = (Vec::new(), AtomicBool::new(true));
        let length = cells.len().div_ceil(part_cells);
        parts
            .try_reserve_exact(length)
            .map_err(|_| Error::too_large(width, height * count))?;
        parts.resize_with(length, || Part::One(Grid::default()));

        let mut packed = Self {
            parts,
            part_cells,
            rules,
        };
        let per_round = packed.parts_per_round();
        for (parts, cells) in packed
            .parts
            .chunks_mut(per_round)
            .zip(cells.chunks(per_round * part_cells))
        {
            interrupts.check()?;
            try_share(
                cells.len(),
                parts.iter_mut().zip(cells.chunks(part_cells)),
                |(part, cells)| {
                    let is_valid;
                    (*part, is_valid) = if is_batched {
                        let batch =
                            Batch::from_bytes(width, height, cells.len() / area, cells, rules)?;
                        (Part::Many(batch), life_kernel::bytes::is_binary(cells))
                    } else {
                        bytes::pack(width, height, cells)
                            .map(|(grid, is_valid)| (Part::One(grid), is_valid))?
                    };
                    is_binary.fetch_and(is_valid, Ordering::Relaxed);
                    Ok::<_, Error>(())
                },
            )?;
        }
        Ok(is_binary.into_inner().then_some(packed))
    }

    fn parts_per_round(&self) -> usize {
        ROUND_CELLS.div_ceil(self.part_cells)
    }

    pub(crate) fn advance(&mut self, generations: u64, interrupts: &mut Interrupts) -> Result<()> {
        let (rules, part_cells, per_round) = (self.rules, self.part_cells, self.parts_per_round());
        let is_brief = generations < LONG_RUN
            && generations.saturating_mul(part_cells as u64) <= PIECE * ROUND_CELLS as u64;
        for parts in self.parts.chunks_mut(per_round) {
            if let (Part::One(_), false) = (&parts[0], is_brief) {
                parts
                    .iter_mut()
                    .try_for_each(|part| part.run_for_long(generations, rules, interrupts))?;
                continue;
            }
            for done in (0..generations).step_by(PIECE as usize) {
                interrupts.check()?;
                let piece = PIECE.min(generations - done);
                // Copying a cell takes about as long as stepping it eight times.
                let cells =
                    (parts.len() * part_cells / 8 * piece as usize) * usize::from(parts.len() > 1);
                try_share(cells, parts.iter_mut(), |part| part.advance(piece, rules))?;
            }
        }
        Ok(())
    }

    /// Fills `out`, which has a byte for each cell.
    pub(crate) fn unpack(&self, out: &mut [u8]) -> Result<()> {
        let cells = out.len();
        let parts = self.parts.iter().zip(out.chunks_mut(self.part_cells));
        Ok(try_share(cells, parts, |(part, out)| match part {
            Part::Many(batch) => batch.copy_to_bytes(out),
            Part::One(grid) => {
                bytes::unpack(grid, out);
                Ok(())
            }
        })?)
    }
}

impl Part {
    fn advance(&mut self, generations: u64, rules: Rules) -> std::result::Result<(), Error> {
        match self {
            Self::Many(batch) => batch.advance(generations),
            Self::One(grid) if generations < SHORT_RUN || grid.width() <= 64 => {
                let mut next = Grid::new(grid.width(), grid.height())?;
                for _ in 0..generations {
                    next.edit_words(|words| step_in_bands(grid, rules, words));
                    mem::swap(grid, &mut next);
                }
            }
            Self::One(grid) => {
                let mut life = Parallel::from_grid(grid, rules)?;
                life.advance(generations);
                life.read_window(0, 0, grid);
            }
        }
        Ok(())
    }

    fn run_for_long(
        &mut self,
        generations: u64,
        rules: Rules,
        interrupts: &mut Interrupts,
    ) -> Result<()> {
        if let Self::One(grid) = self {
            let mut run = Run::new(AnyEngine::from_grid("auto", grid, rules)?);
            run.advance(generations, interrupts.go_on())?;
            run.life().read_window(0, 0, grid);
        }
        interrupts.check()
    }
}

fn step_in_bands(board: &Grid, rules: Rules, next: &mut [u64]) {
    let (band_words, words_in_a_row) = (bytes::band(board.width()).1, board.width().div_ceil(64));
    share(
        8 * next.len(),
        next.chunks_mut(band_words).enumerate(),
        |(nth, band)| {
            life_bitpacked::step_rows(board, rules, nth * band_words / words_in_a_row, band);
        },
    );
}
