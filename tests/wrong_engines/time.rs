//! Engines that are wrong about time: in a later step, or in a jump.

use life_core::Grid;

use crate::wrong::State;

wrong_engine! {
    never_moves_on,
    "does not change",
    fn next(life: &State) -> Grid {
        life.board.clone()
    }
}

wrong_engine! {
    /// Births are written to the spare buffer, and deaths are not.
    spare_buffer_not_cleared, "stale",
    fn next(life: &State) -> Grid {
        let next = life.right();
        life.draw(|x, y| life.read(&next, x, y) || life.read(&life.previous, x, y))
    }
}

wrong_engine! {
    /// Many steps on whole words, masked only at the end.
    padding_comes_alive, "padding",
    fn advance(life: &mut State, generations: u64) {
        let mut padded = Grid::new(life.board.width().next_multiple_of(64), life.board.height()).unwrap();
        padded.paste(0, 0, &life.board);
        for _ in 0..generations {
            padded = life_naive::step(&padded, life.rules);
        }
        life.board.paste(0, 0, &padded);
    }
}

wrong_engine! {
    advance_by_zero_takes_a_step,
    "`advance`",
    fn advance(life: &mut State, generations: u64) {
        (0..generations.max(1)).for_each(|_| life.step::<Self>());
    }
}

wrong_engine! {
    advance_drops_the_remainder,
    "`advance`",
    fn advance(life: &mut State, generations: u64) {
        let whole_blocks = if generations > 8 {
            generations / 8 * 8
        } else {
            generations
        };
        (0..whole_blocks).for_each(|_| life.step::<Self>());
    }
}

wrong_engine! {
    long_jump_is_one_short,
    "`advance`",
    fn advance(life: &mut State, generations: u64) {
        (u64::from(generations > 1000)..generations).for_each(|_| life.step::<Self>());
    }
}

wrong_engine! {
    count_cut_to_sixteen_bits,
    "`advance`",
    fn advance(life: &mut State, generations: u64) {
        (0..generations as u16).for_each(|_| life.step::<Self>());
    }
}

wrong_engine! {
    /// An unchanged population is taken for a still life.
    stops_when_the_population_does, "`advance`",
    fn advance(life: &mut State, generations: u64) {
        for _ in 0..generations {
            life.step::<Self>();
            if life.board.population() == life.previous.population() {
                break;
            }
        }
    }
}

wrong_engine! {
    full_word_masked_in_a_jump, "mask",
    fn advance(life: &mut State, generations: u64) {
        (0..generations).for_each(|_| life.step::<Self>());
        if generations >= 4 {
            life.board = life.wrongly_masked(&life.board);
        }
    }
}
