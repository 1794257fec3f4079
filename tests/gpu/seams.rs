//! Boards whose sizes sit on and beside the edges of words, tiles, slabs and the host's caches.

use life_core::{Boundary, Engine, Generation, Grid, Rect, Rules};
use life_gpu::{Device, Gpu, Tuning};
use life_naive::Naive;

use crate::{load, small_tiles, with_slabs_of};

/// Runs a soup in stages of these lengths, on both boundaries, and compares each with the reference.
fn check(tuning: Tuning, (width, height): (usize, usize), rule: &str, stages: &[u64]) {
    let soup = Grid::soup(width, height, 7).unwrap();
    for boundary in [Boundary::Dead, Boundary::Wrap] {
        let rules = rule.parse::<Rules>().unwrap().with_boundary(boundary);
        let mut found = load(&Device::shared().unwrap(), tuning, &soup, rules).unwrap();
        let mut expected = Naive::from_grid(&soup, rules).unwrap();
        for &stage in stages {
            found.advance(stage);
            expected.advance(stage);
            let case = format!("{width} x {height}, {rules:?}, {tuning:?}, a stage of {stage}");
            let expected = expected.to_grid().unwrap();
            assert!(found.to_grid().unwrap() == expected, "{case}");
            assert_eq!(found.population(), expected.population(), "{case}");
            assert_eq!(found.bounding_box(), expected.bounding_box(), "{case}");
        }
    }
}

/// Every cell's next state depends on all eight neighbours, so no error fades before it is seen.
const PARITY: &str = "B1357/S1357";

#[test]
fn default_tiles_meet_exactly() {
    for size in [(223, 481), (224, 480), (225, 479), (449, 33), (31, 961)] {
        for rule in ["B3/S23", PARITY] {
            check(Tuning::default(), size, rule, &[17]);
        }
    }
}

#[test]
fn every_width_wraps_at_full_depth_across_slabs() {
    for width in (1..=66).chain([95, 96, 97, 129]) {
        let tuning = with_slabs_of(1 + width % 2, 5, Tuning::default());
        check(tuning, (width, 5), PARITY, &[15, 17]);
    }
}

#[test]
fn any_number_of_passes_ends_in_the_right_buffer() {
    let stages: Vec<u64> = (0..=16).chain([400]).collect();
    check(
        with_slabs_of(3, 13, small_tiles()),
        (200, 13),
        PARITY,
        &stages,
    );
}

#[test]
fn the_extreme_tile_shapes_agree() {
    for (words, rows, lanes, depth) in [(2, 1, 3, 1), (2, 32, 1, 15), (16, 1, 33, 16)] {
        let tuning = Tuning::new(words, rows, lanes, depth).unwrap();
        check(tuning, (500, 9), "B3/S23", &[33]);
    }
}

#[test]
fn each_count_of_the_general_circuit_is_right() {
    // Halves of 25% and 75% density hold the blocks that an even soup seldom does.
    let [a, b] = [1, 2].map(|seed| Grid::soup(128, 64, seed).unwrap());
    let mut start = a.clone();
    for y in 0..64 {
        let (a, b) = (a.row_words(y), b.row_words(y));
        start.set_row_words(y, 0, &[a[0] & b[0], a[1] | b[1]]);
    }
    for count in 0..=8 {
        for rules in [Rules::new(&[count], &[]), Rules::new(&[], &[count])] {
            let rules = rules.unwrap();
            let expected = life_naive::step(&start, rules);
            assert!(expected.population() > 0, "the board never tries {rules}");
            let mut life = Gpu::from_grid(&start, rules).unwrap();
            life.next_gen();
            assert!(life.to_grid().unwrap() == expected, "{rules}");
        }
    }
}

#[test]
fn cells_that_are_set_and_read_one_by_one_survive_batching() {
    // More edited words than the host holds back, and more words than travel at once.
    let (width, height) = (8200, 4100);
    let mut expected = Grid::soup(width, height, 1).unwrap();
    let mut life = Gpu::from_grid(&expected, Rules::CONWAY).unwrap();
    for y in (0..height).step_by(3) {
        for x in (y % 32..width).step_by(37) {
            let alive = (x + y) % 2 == 0;
            if y % 1024 == 0 {
                assert_eq!(life.get(x, y), expected.get(x, y), "({x}, {y})");
                life.set(x, y, !alive);
                assert_eq!(life.get(x, y), !alive, "({x}, {y})");
            }
            life.set(x, y, alive);
            expected.set(x, y, alive);
        }
    }
    assert_eq!(life.population(), expected.population());
    assert!(life.to_grid().unwrap() == expected);
}

#[test]
fn a_board_with_more_tiles_than_one_dispatch_takes_is_counted_whole() {
    let width = 7_340_033;
    let mut life = Gpu::empty(width, 1, Rules::CONWAY).unwrap();
    life.set(5, 0, true);
    life.set(width - 1, 0, true);
    assert_eq!(life.bounding_box(), Some(Rect::new(5..width, 0..1)));
    assert_eq!(life.clone().population(), 2);
}

#[test]
fn threads_share_a_device() {
    let soup = Grid::soup(63, 65, 1).unwrap();
    let start = Gpu::from_grid(&soup, Rules::CONWAY.with_boundary(Boundary::Wrap)).unwrap();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                let mut life = start.clone();
                for _ in 0..20 {
                    life.advance(10);
                    assert_eq!(life.population(), life.to_grid().unwrap().population());
                }
                assert_eq!(life.population(), 308);
            });
        }
    });
}
