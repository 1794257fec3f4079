//! The smallest boards, the largest, and cells that are off them.

use std::panic::{AssertUnwindSafe, catch_unwind};

use life_engines::{Boundary, ErrorKind, Generation, Grid, Rules};

use crate::{after, engines};

const TORUS: Rules = Rules::CONWAY.with_boundary(Boundary::Wrap);

fn grid(picture: &str) -> Grid {
    picture.parse().unwrap()
}

#[test]
fn a_board_with_no_cells_just_works_however_long_its_other_side() {
    let birth_on_zero: Rules = "B0/S".parse().unwrap();
    for kind in engines() {
        for (width, height) in [(0, 0), (0, 5), (5, 0), (0, usize::MAX), (usize::MAX, 0)] {
            for rules in [Rules::CONWAY, TORUS, birth_on_zero] {
                let context = format!("{kind}, {width} x {height}, {rules:?}");
                let mut life = kind.empty(width, height, rules).expect(&context);
                life.write_window(0, 0, &grid("OO\nOO"));
                life.next_gen();
                life.advance(2);
                assert_eq!(
                    (life.population(), life.bounding_box()),
                    (0, None),
                    "{context}"
                );
                assert_eq!(
                    life.to_grid().expect(&context),
                    Grid::new(width, height).unwrap(),
                    "{context}"
                );
            }
        }
    }
}

#[test]
fn a_single_cell_has_no_neighbours_or_on_a_torus_eight() {
    let survive_on = |count| Rules::new(&[], &[count]).unwrap();
    for kind in engines() {
        let lives = |rules| after(kind, &grid("O"), rules, 1).get(0, 0);
        assert!(!lives(Rules::CONWAY) && !lives(TORUS), "{kind}");
        assert!(lives(survive_on(0)), "{kind}");
        assert!(lives(survive_on(8).with_boundary(Boundary::Wrap)), "{kind}");
    }
}

#[test]
fn a_full_row_or_column_loses_a_cell_from_each_end_at_each_step() {
    for kind in engines() {
        for (width, height) in [(9, 1), (1, 9), (200, 1), (1, 200)] {
            let inset = |by: usize| {
                Grid::from_fn(width, height, |x, y| {
                    (by..width * height - by).contains(&(x + y))
                })
                .unwrap()
            };
            assert_eq!(after(kind, &inset(0), Rules::CONWAY, 3), inset(3), "{kind}");
        }
    }
}

/// An engine that takes memory by what lives may accept such a board, and must then run it.
#[test]
fn a_size_that_overflows_or_cannot_be_allocated_is_an_error_that_names_it() {
    const MAX: usize = usize::MAX;
    let root = 1 << (usize::BITS / 2);
    let sizes = [
        (MAX, MAX),
        (MAX, 3),
        (3, MAX),
        (MAX / 2, 64),
        (root, root),
        (root / 4, root / 4),
    ];
    for kind in engines() {
        for (width, height) in sizes {
            for rules in [Rules::CONWAY, TORUS] {
                let context = format!("{kind}, {width} x {height}, {rules:?}");
                match kind.empty(width, height, rules) {
                    Err(error) => {
                        assert_eq!(error.kind(), ErrorKind::TooLarge, "{context}: {error}");
                        assert!(
                            error.to_string().contains(&format!("{width} x {height}")),
                            "{context}: {error}"
                        );
                    }
                    Ok(mut life) => {
                        let (right, bottom) = (width - 1, height - 1);
                        for (x, y) in [(right, bottom), (right - 1, bottom), (right, bottom - 1)] {
                            life.set(x, y, true);
                        }
                        life.next_gen();
                        assert!(life.get(right - 1, bottom - 1), "{context}");
                        assert_eq!(
                            life.to_grid().unwrap_err().kind(),
                            ErrorKind::TooLarge,
                            "{context}"
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn a_cell_off_the_board_is_a_panic_that_names_it() {
    for kind in engines() {
        for (x, y) in [(5, 0), (0, 3), (usize::MAX, usize::MAX)] {
            let mut life = kind.empty(5, 3, TORUS).unwrap();
            let reading = catch_unwind(AssertUnwindSafe(|| life.get(x, y))).map(drop);
            let writing = catch_unwind(AssertUnwindSafe(|| life.set(x, y, true)));
            for outcome in [reading, writing] {
                let message = outcome
                    .expect_err(kind.name())
                    .downcast::<String>()
                    .unwrap();
                assert_eq!(
                    *message,
                    format!("cell ({x}, {y}) is outside the 5 x 3 board"),
                    "{kind}"
                );
            }
        }
    }
}
