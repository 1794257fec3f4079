//! Runs 10,000 small soups until each settles, and prints the one that lasts longest.
//!
//! `cargo run --release --example longest_lived`

use life_bitpacked::BitPacked;
use life_core::{Engine, Error, Grid, Outcome, Rules, settle};

fn soup(seed: u64) -> Result<Grid, Error> {
    Grid::soup(16, 16, seed)
}

fn main() -> Result<(), Error> {
    let mut longest = (0, 0, 0);
    for seed in 0..10_000 {
        let mut life = BitPacked::from_grid(&soup(seed)?, Rules::CONWAY)?;
        if let Outcome::Settled { at, period } = settle(&mut life, u64::MAX)? {
            longest = longest.max((at, period, seed));
        }
    }
    let (at, period, seed) = longest;
    println!("seed {seed} settles at generation {at}, with period {period}");
    println!("{}", soup(seed)?);
    Ok(())
}
