//! Engines that are wrong where words, bands or tiles meet.

use life_core::Grid;

use crate::wrong::State;

wrong_engine! {
    carry_lost_between_words,
    "columns 63 and 64",
    fn next(life: &State) -> Grid {
        life.seen_by(|(x, _), (a, b)| !(x % 64 == 0 && x > 0 && a < x) && life.at(a, b))
    }
}

wrong_engine! {
    /// One diagonal, one way, at the join of two 256-bit vectors.
    carry_lost_at_one_seam, "columns 255 and 256",
    fn next(life: &State) -> Grid {
        life.seen_by(|(x, y), (a, b)| !(x == 255 && (a, b) == (256, y + 1)) && life.at(a, b))
    }
}

wrong_engine! {
    carry_lost_far_out,
    "columns 4095 and 4096",
    fn next(life: &State) -> Grid {
        life.seen_by(|(x, _), (a, b)| x / 4096 == a / 4096 && life.at(a, b))
    }
}

wrong_engine! {
    /// No race, but the first row of a band of 32 reads the wrong row above it.
    band_boundary_off_by_one, "rows 31 and 32",
    fn next(life: &State) -> Grid {
        life.seen_by(|(_, y), (a, b)| life.at(a, if y > 0 && y % 32 == 0 && b < y { b - 1 } else { b }))
    }
}

wrong_engine! {
    /// Only a large board is split between two threads, and they share no halo.
    bands_only_on_large_boards, None,
    fn next(life: &State) -> Grid {
        let (width, height) = life.size();
        if width * height < 100_000 {
            return life.right();
        }
        life.seen_by(|(_, y), (a, b)| (y < height / 3) == (b < height / 3) && life.at(a, b))
    }
}

wrong_engine! {
    halo_stale_from_the_second_step,
    "stale",
    fn next(life: &State) -> Grid {
        let halo = if life.steps == 0 {
            &life.board
        } else {
            &life.previous
        };
        life.seen_by(|(_, y), (a, b)| {
            if y / 16 == b / 16 {
                life.at(a, b)
            } else {
                life.read(halo, a, b)
            }
        })
    }
}

wrong_engine! {
    tile_corner_unseen,
    "seam",
    fn next(life: &State) -> Grid {
        life.seen_by(|(x, y), (a, b)| (x / 64 == a / 64 || y / 64 == b / 64) && life.at(a, b))
    }
}

wrong_engine! {
    /// A tile of 64 columns with no live cell is skipped, so nothing can ever enter it.
    empty_tile_never_wakes, "columns 63 and 64",
    fn next(life: &State) -> Grid {
        let mut next = life.right();
        let rows = 0..next.height();
        for tile in 0..next.width().div_ceil(64) {
            if rows.clone().all(|y| life.board.row_words(y)[tile] == 0) {
                rows.clone().for_each(|y| next.set_word(tile as i64 * 64, y as i64, 0, u64::MAX));
            }
        }
        next
    }
}

wrong_engine! {
    /// The mask of the last word is `(1 << width % 64) - 1`, which is 0 when the word is full.
    full_last_word_masked_out, "mask",
    fn next(life: &State) -> Grid {
        life.wrongly_masked(&life.right())
    }
}
