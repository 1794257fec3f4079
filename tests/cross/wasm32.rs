//! Known answers where `usize` has 32 bits. A failed assertion traps, and Node reports the trap.

use life_bitpacked::BitPacked;
use life_core::{Boundary, Engine, ErrorKind, Generation, Grid, Rules};
use life_naive::Naive;

fn population<E: Engine>((width, height): (usize, usize), rules: Rules, generations: u64) -> u64 {
    let soup = Grid::soup(width, height, 1).unwrap();
    let mut life = E::from_grid(&soup, rules).unwrap();
    life.advance(generations);
    assert_eq!(life.to_grid().unwrap().population(), life.population());
    life.population()
}

fn main() {
    let (conway, torus) = (Rules::CONWAY, Rules::CONWAY.with_boundary(Boundary::Wrap));
    let high_life = "B36/S23".parse().unwrap();

    assert_eq!(population::<Naive>((63, 65), torus, 200), 308);
    for (size, rules, generations, expected) in [
        ((63, 65), torus, 200, 308),
        ((256, 256), conway, 1000, 3039),
        ((777, 333), high_life, 200, 19_837),
        ((1000, 1000), conway, 200, 72_058),
        ((1000, 1000), torus, 200, 72_322),
        ((1024, 1024), conway, 1000, 43_952),
        ((4096, 4096), conway, 1000, 718_631),
    ] {
        assert_eq!(population::<BitPacked>(size, rules, generations), expected);
    }

    for (width, height) in [(1 << 20, 1 << 20), (usize::MAX, usize::MAX)] {
        let error = BitPacked::empty(width, height, conway).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TooLarge);
        assert_eq!(
            Grid::new(width, height).unwrap_err().kind(),
            ErrorKind::TooLarge
        );
    }

    let mut block = BitPacked::empty(2, 2, conway).unwrap();
    block.write_window(1 << 32, 0, &"OO\nOO".parse().unwrap());
    assert_eq!(
        block.population(),
        0,
        "a window's position was cut to 32 bits"
    );
}
