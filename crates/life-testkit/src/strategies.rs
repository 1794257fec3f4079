//! proptest strategies for boards and rules, which shrink towards small, empty and Conway's.

use life_core::{Boundary, Grid, Rules};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::boards;

/// A length from 0 to `max`, often tiny and often within one of a multiple of 64.
pub fn side(max: usize) -> impl Strategy<Value = usize> {
    let beside_a_seam = (0..=max / 64, 0..3_usize)
        .prop_map(|(words, by)| (words * 64).saturating_add(by).saturating_sub(1));
    prop_oneof![1 => 0..=4_usize, 2 => 0..=max, 1 => beside_a_seam]
        .prop_map(move |side| side.min(max))
}

/// A board of up to this size: a soup of any density, a few scattered cells, or life along the edges.
pub fn grid(max_width: usize, max_height: usize) -> impl Strategy<Value = Grid> {
    let size = move || (side(max_width), side(max_height));
    let soup = move || {
        (size(), 0..=8_u8, any::<u64>()).prop_map(|((width, height), eighths, seed)| {
            boards::soup(width, height, seed, f64::from(eighths) / 8.0)
        })
    };
    // The cells are offsets from one spot, or they would seldom be close enough to meet.
    let cluster = (
        size(),
        any::<(usize, usize)>(),
        vec((0..5_usize, 0..5_usize), 0..12),
    );
    let cluster = cluster.prop_map(|((width, height), (left, top), offsets)| {
        let wrap = |start: usize, offset: usize, length: usize| {
            (start % length.max(1) + offset) % length.max(1)
        };
        let cells = offsets
            .into_iter()
            .map(|(x, y)| (wrap(left, x, width), wrap(top, y, height)));
        boards::with_cells(width, height, cells)
    });
    prop_oneof![1 => cluster, 2 => soup(), 1 => soup().prop_map(|board| boards::framed(&board, 2))]
}

/// Either boundary.
pub fn boundary() -> impl Strategy<Value = Boundary> {
    prop_oneof![Just(Boundary::Dead), Just(Boundary::Wrap)]
}

/// Conway's rule half of the time, and otherwise any Life-like rule, on either boundary.
pub fn rules() -> impl Strategy<Value = Rules> {
    let any_rule = (0..1_u64 << 18).prop_map(boards::rule_from_bits);
    (prop_oneof![Just(Rules::CONWAY), any_rule], boundary())
        .prop_map(|(rule, boundary)| rule.with_boundary(boundary))
}

/// The `(left, top)` and the cells of a window, which may overhang or miss a board of this size.
pub fn window(width: usize, height: usize) -> impl Strategy<Value = (i64, i64, Grid)> {
    let start = |length: usize| {
        let length = i64::try_from(length).unwrap_or(i64::MAX);
        prop_oneof![8 => -8..=length.min(8), 8 => -length..=length, 1 => Just(i64::MIN), 1 => Just(i64::MAX)]
    };
    (start(width), start(height), grid(width, height))
}
