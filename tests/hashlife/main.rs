//! What only HashLife can get wrong: its memory cap, and long jumps that meet an edge or an edit.
//!
//! The boards and distances are too much for the reference, so `BitPacked` stands in for it.

mod edits;
mod far;
mod wall;

use life_bitpacked::BitPacked;
use life_core::{Engine, Error, Generation, Grid, Rules};
use life_hashlife::HashLife;
use life_testkit::{Suite, conformance};

/// Room for a few dozen leaves, so that jumps start, run into the cap and are cut short.
const TINY_CAP: usize = 16 << 10;

fn capped(board: &Grid, rules: Rules, cap: usize) -> Result<HashLife, Error> {
    let mut life = HashLife::from_grid(board, rules)?;
    life.set_memory_cap(cap);
    Ok(life)
}

conformance!(
    tiny_cap: new = |board, rules| capped(board, rules, TINY_CAP),
    Suite::new().longest_jump(u64::MAX)
);

conformance!(
    no_memory: new = |board, rules| capped(board, rules, 0),
    Suite::new().longest_jump(u64::MAX).quick()
);

fn gosper_gun() -> Grid {
    include_str!("../patterns/gun.txt").parse().unwrap()
}

fn board_with(pattern: &Grid, left: usize, top: usize, width: usize, height: usize) -> Grid {
    let mut board = Grid::new(width, height).unwrap();
    board.paste(left as i64, top as i64, pattern);
    board
}

/// One board in `BitPacked`, and in HashLife with and without memory to spare.
struct Trio {
    expected: BitPacked,
    engines: [HashLife; 2],
}

impl Trio {
    fn new(board: &Grid, rules: Rules) -> Self {
        Self {
            expected: BitPacked::from_grid(board, rules).unwrap(),
            engines: [usize::MAX, TINY_CAP].map(|cap| capped(board, rules, cap).unwrap()),
        }
    }

    /// Does the same to all three, and checks that they still agree.
    #[track_caller]
    fn apply(&mut self, what: &str, change: impl Fn(&mut dyn Generation)) {
        change(&mut self.expected);
        let expected = self.expected.to_grid().unwrap();
        for life in &mut self.engines {
            change(life);
            let cap = life.memory_cap();
            let same = life.to_grid().unwrap() == expected;
            assert!(same, "{what}: {life:?} went wrong under a cap of {cap}");
        }
    }
}
