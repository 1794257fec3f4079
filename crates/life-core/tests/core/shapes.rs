use life_core::{Boundary, Engine, ErrorKind, Generation, Grid, PasteMode, Rect, Rules, stamp};
use life_naive::Naive;

use crate::{WIDTHS, assert_refused, cell, corners, picture, soup};

type Combine = fn(bool, bool) -> bool;

const MODES: [(PasteMode, Combine); 4] = [
    (PasteMode::Replace, |_, pasted| pasted),
    (PasteMode::Or, |under, pasted| under | pasted),
    (PasteMode::And, |under, pasted| under & pasted),
    (PasteMode::Xor, |under, pasted| under ^ pasted),
];

fn sizes() -> impl Iterator<Item = (usize, usize)> {
    let sides = || WIDTHS.into_iter().chain([0]);
    sides().flat_map(move |width| sides().map(move |height| (width, height)))
}

#[test]
fn flips_and_turns_move_each_cell_to_its_place() {
    for (w, h) in sizes() {
        let grid = soup(w, h);
        let by_cells = |size: (usize, usize), from: &dyn Fn(usize, usize) -> (usize, usize)| {
            Grid::from_fn(size.0, size.1, |x, y| grid.get(from(x, y).0, from(x, y).1)).unwrap()
        };
        let (mut mirrored, mut upside_down) = (grid.clone(), grid.clone());
        mirrored.flip_horizontal();
        upside_down.flip_vertical();
        assert_eq!(mirrored, by_cells((w, h), &|x, y| (w - 1 - x, y)));
        assert_eq!(upside_down, by_cells((w, h), &|x, y| (x, h - 1 - y)));
        let turns = [
            grid.clone(),
            by_cells((h, w), &|x, y| (y, h - 1 - x)),
            by_cells((w, h), &|x, y| (w - 1 - x, h - 1 - y)),
            by_cells((h, w), &|x, y| (w - 1 - y, x)),
        ];
        for count in [0, 1, 2, 3, 5, -1, i32::MIN] {
            assert_eq!(
                grid.rotated(count).unwrap(),
                turns[count.rem_euclid(4) as usize]
            );
        }
    }
}

#[test]
fn a_grid_with_no_cells_turns_at_once_however_long() {
    let mut tall = Grid::new(0, usize::MAX).unwrap();
    tall.flip_horizontal();
    tall.flip_vertical();
    let wide = tall.rotated(1).unwrap();
    assert_eq!((wide.width(), wide.height()), (usize::MAX, 0));
    assert_eq!(wide.rotated(1).unwrap(), tall);
}

#[test]
fn a_crop_may_overhang() {
    let grid = soup(130, 9);
    for left in [0, 1, 63, 64, 129, 130, usize::MAX] {
        for width in WIDTHS {
            let part = Rect {
                left,
                top: 5,
                width,
                height: 6,
            };
            let alive = |x, y| cell(&grid, left as i128 + x as i128, y as i128 + 5) == Some(true);
            assert_eq!(
                grid.cropped(part).unwrap(),
                Grid::from_fn(width, 6, alive).unwrap()
            );
        }
    }
    let vast = Rect::new(0..usize::MAX, 0..usize::MAX);
    assert_refused(grid.cropped(vast), ErrorKind::TooLarge, "too large");
}

#[test]
fn trimming_leaves_the_live_cells() {
    let grid = Grid::from_live_cells(200, 9, [(63, 3), (65, 4)]).unwrap();
    assert_eq!(grid.trimmed().unwrap(), picture("O..\n..O"));
    assert_eq!(Grid::new(5, 5).unwrap().trimmed().unwrap(), Grid::default());
}

#[test]
fn each_mode_combines_only_the_cells_that_are_covered() {
    let (board, pattern) = (soup(129, 4), Grid::soup(66, 3, 1).unwrap());
    for (mode, combine) in MODES {
        for (left, top) in corners() {
            let alive = |x: usize, y: usize| {
                let pasted = cell(&pattern, x as i128 - left as i128, y as i128 - top as i128);
                pasted.map_or(board.get(x, y), |pasted| combine(board.get(x, y), pasted))
            };
            let expected = Grid::from_fn(129, 4, alive).unwrap();
            let mut grid = board.clone();
            grid.paste_with(left, top, &pattern, mode);
            let mut life = Naive::from_grid(&board, Rules::CONWAY).unwrap();
            stamp(&mut life, left, top, &pattern, mode, Boundary::Dead).unwrap();
            assert_eq!(
                [&grid, &life.to_grid().unwrap()],
                [&expected; 2],
                "{mode:?} at {left}, {top}"
            );
        }
    }
}

#[test]
fn a_stamp_goes_round_a_torus_as_often_as_it_takes() {
    let pattern = Grid::soup(66, 3, 1).unwrap();
    for (width, height) in [(129, 4), (66, 3), (20, 2), (1, 1)] {
        for ((mode, combine), (left, top)) in corners().flat_map(|at| MODES.map(|mode| (mode, at)))
        {
            let mut expected = soup(width, height);
            let mut life = Naive::from_grid(&expected, Rules::CONWAY).unwrap();
            let wrap = |start: i64, at: usize, side: usize| {
                (i128::from(start) + at as i128).rem_euclid(side as i128) as usize
            };
            for (x, y) in (0..3).flat_map(|y| (0..66).map(move |x| (x, y))) {
                let (to_x, to_y) = (wrap(left, x, width), wrap(top, y, height));
                expected.set(
                    to_x,
                    to_y,
                    combine(expected.get(to_x, to_y), pattern.get(x, y)),
                );
            }
            stamp(&mut life, left, top, &pattern, mode, Boundary::Wrap).unwrap();
            assert_eq!(
                life.to_grid().unwrap(),
                expected,
                "{mode:?} at {left}, {top}"
            );
        }
    }
    let mut empty = Naive::empty(0, 3, Rules::CONWAY).unwrap();
    stamp(&mut empty, 1, 1, &pattern, PasteMode::Or, Boundary::Wrap).unwrap();
}
