//! Strategies for the main property: a board, and a random sequence of calls on it.
//!
//! Whether a call is legal depends only on the board's size, so a sequence is a plain `Vec`, and no
//! state machine has to run while it is drawn.

use life_core::{Grid, Rules};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::case::{Call, Case};
use crate::limits::Limits;
use crate::{boards, strategies};

/// Room for three tiles of 64 cells each way, and a ragged fourth.
const LONGEST_SIDE: usize = 200;

/// About the most cells times generations in one jump. The reference has to take every step.
const JUMP_WORK: usize = 400_000;

/// Rules that the limits allow.
pub(super) fn rules(limits: &Limits) -> impl Strategy<Value = Rules> + use<> {
    let (rule, boundary) = (limits.rule, limits.boundary);
    strategies::rules().prop_map(move |drawn| {
        let boundary = boundary.unwrap_or(drawn.boundary());
        rule.unwrap_or(drawn).with_boundary(boundary)
    })
}

/// Small boards go far enough to repeat, and large ones have several tiles.
pub(super) fn case(limits: &Limits) -> impl Strategy<Value = Case> {
    let (any_side, long_side) = (|| strategies::side(LONGEST_SIDE), || 130..=LONGEST_SIDE);
    let size = prop_oneof![
        1 => (1..=20_usize, 1..=20_usize),
        2 => (any_side(), any_side()),
        1 => (long_side(), long_side()),
    ];
    size.prop_flat_map(|(width, height)| {
        let (width, height) = limits.fit(width, height);
        let script = vec(calls(width, height, limits.longest_jump), 1..16);
        let parts = (
            board(width, height),
            rules(limits),
            script,
            prop::bool::weighted(0.1),
        );
        parts.prop_map(|(board, rules, script, from_empty)| {
            let mut script = script.concat();
            script.extend([Call::Step(1), Call::ToGrid, Call::Population]);
            Case {
                from_empty,
                ..Case::new(board, script).under(rules)
            }
        })
    })
}

/// A soup, or a few patches with empty space between them, where an engine's tiles may sleep.
fn board(width: usize, height: usize) -> impl Strategy<Value = Grid> {
    let patches = vec(patch(width, height), 0..4).prop_map(move |patches| {
        let mut board = boards::blank(width, height);
        for (left, top, cells) in patches {
            board.paste(left, top, &cells);
        }
        board
    });
    prop_oneof![patches, soup(width, height)]
}

fn soup(width: usize, height: usize) -> impl Strategy<Value = Grid> {
    (any::<u64>(), 0.1..0.9)
        .prop_map(move |(seed, density)| boards::soup(width, height, seed, density))
}

/// A small soup, and the place of its top left corner.
fn patch(width: usize, height: usize) -> impl Strategy<Value = (i64, i64, Grid)> {
    let cells = (1..12_usize, 1..12_usize).prop_flat_map(|(width, height)| soup(width, height));
    (place(width), place(height), cells).prop_map(|(x, y, cells)| {
        let start = |middle: usize, length: usize| middle as i64 - length as i64 / 2;
        (start(x, cells.width()), start(y, cells.height()), cells)
    })
}

/// A position along a side, often at an edge or at a seam between words.
fn place(length: usize) -> impl Strategy<Value = usize> {
    let last = length.saturating_sub(1);
    let at_a_seam = (0..=length.div_ceil(64), 0..4_usize)
        .prop_map(move |(words, by)| (64 * words + by).saturating_sub(2).min(last));
    prop_oneof![0..=last, at_a_seam]
}

/// One call, or a few that belong together.
fn calls(width: usize, height: usize, longest_jump: u64) -> impl Strategy<Value = Vec<Call>> {
    let farthest = (JUMP_WORK / (width * height).max(1)).clamp(1, 2000) as u64;
    // Cells side by side live on, and a single one dies. Either has to wake what is around it.
    let set = (
        place(width),
        place(height),
        1..=3_usize,
        prop::bool::weighted(0.8),
    );
    let set = set.prop_map(move |(left, y, length, alive)| {
        let on_the_board = (left..left + length).filter(|&x| x < width && y < height);
        on_the_board.map(|x| Call::Set { x, y, alive }).collect()
    });
    // A block falls asleep, and then loses a cell, which has to grow back.
    let chip = (place(width), place(height)).prop_map(move |(x, y)| {
        let block = Call::write(x as i64, y as i64, boards::full(2, 2));
        let mut calls = vec![block, Call::Step(3)];
        calls.extend((x < width && y < height).then_some(Call::Set { x, y, alive: false }));
        calls.extend([Call::Step(1), Call::Population]);
        calls
    });
    let window = || prop_oneof![patch(width, height), strategies::window(width, height)];
    let one = prop_oneof![
        5 => (1..=3_u64).prop_map(Call::Step),
        2 => (0..=8.min(longest_jump)).prop_map(Call::Advance),
        2 => (0..=farthest.min(longest_jump)).prop_map(Call::Advance),
        3 => window().prop_map(|(left, top, cells)| Call::Write { left, top, cells }),
        2 => window().prop_map(|(left, top, cells)| {
            Call::Read { left, top, size: (cells.width(), cells.height()) }
        }),
        1 => patch(width, height).prop_map(|(_, _, cells)| Call::AddTree { cells, level: 3 }),
        4 => prop::sample::select(vec![
            Call::ToGrid,
            Call::ToTree,
            Call::GetAll,
            Call::Population,
            Call::BoundingBox,
            Call::LiveRegions,
            Call::CountSquares(3),
        ]),
    ];
    prop_oneof![2 => set, 1 => chip, 1 => Just(vec![Call::Clone, Call::Population, Call::BoundingBox]), 8 => one.prop_map(|call| vec![call])]
}
