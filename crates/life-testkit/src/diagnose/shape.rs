//! Naming a cause from the shrunk case. Whatever calls and size shrinking could not remove are
//! needed for the fault to show.

use life_core::Boundary;

use crate::caller::MAX_SIZE;
use crate::case::{Call, Case};
use crate::judge::{Finding, Judge, Symptom};
use crate::{boards, model};

/// `soups_are_right` tells whether the subject stepped some boards of ordinary sizes rightly.
pub(super) fn cause(judge: Judge<'_>, finding: &Finding, soups_are_right: bool) -> Option<String> {
    let case = &finding.case;
    let (last, earlier) = case.script.split_last()?;
    let ((width, height), generations) = (case.size(), case.generations());
    if let Some(cause) = too_large(case) {
        let advice = judge.limits.say_so(MAX_SIZE);
        return Some(format!(
            "{cause}. If such a board is not meant to work, {advice}"
        ));
    } else if matches!(finding.symptom, Symptom::Stopped(_)) {
        return None;
    }
    let is_stale =
        generations > 1 && case.as_run().is_some() && last_step_alone_is_right(judge, case);
    let cause = if is_stale && generations > 16 {
        "the last step alone is right, so look at what builds up in a long run: a tile that has gone to sleep and is not woken, a counter, or a shortcut for cycles"
    } else if let Some(cause) = lost_wrap(judge, finding) {
        cause
    } else if width.is_multiple_of(32) && is_right_at(judge, case, (width + 1, height)) {
        "it is right with one column more, so look at the mask of a last word that is full, such as `(1 << (width % 64)) - 1`"
    } else if let Some(edit) = earlier.iter().position(Call::is_edit) {
        match (edit, &earlier[edit]) {
            (0, Call::Set { .. }) => "`set` does not leave the board as it should",
            (0, Call::AddTree { .. }) => "`add_quadtree` does not leave the board as it should",
            (0, _) => "`write_window` does not leave the board as it should",
            _ => {
                "an edit is missed by something kept from before it, such as a cache, a count or a list of active cells"
            }
        }
    } else if *last != Call::ToGrid {
        return Some(format!(
            "`to_grid` gives the right board, so the fault is in {last}"
        ));
    } else if earlier.is_empty() || earlier == [Call::Step(0)] {
        "the board is wrong before any step, so the fault is in loading it or in reading it back"
    } else if leaks(finding) {
        "cells outside the board come alive, in padding or a halo, and feed back"
    } else if earlier.iter().any(|call| matches!(call, Call::Advance(_))) {
        "`advance` does not equal that many calls of `next_gen`"
    } else if is_stale {
        "something stale is kept from one step to the next, such as a buffer or a halo, or else code that takes several generations at once, such as temporal blocking, is wrong"
    } else if let Some(cause) = seam(finding) {
        return Some(cause);
    } else if case.rules.boundary() == Boundary::Wrap
        && width.min(height) < 3
        && soups_are_right
        && is_right_at(judge, case, (width.max(3), height.max(3)))
    {
        let setting = ["min_size(3, 3)", "--min-size 3x3", "min_shape=(3, 3)"];
        let advice = judge.limits.say_so(setting);
        return Some(format!(
            "on a torus with a side of 1 or 2, a cell counts once for each direction that it lies in. If such boards are not meant to work, {advice}"
        ));
    } else {
        return None;
    };
    Some(cause.to_owned())
}

/// Shrinking tries the largest cuts first, so if the board is still large, the fault needs its size.
fn too_large(case: &Case) -> Option<&'static str> {
    let (width, height) = case.size();
    if width.max(height) >= 1 << 15 {
        Some("it takes a very long side, so a column or a row may be kept in 16 bits")
    } else if case.cells() >= 1 << 24 {
        Some("it takes over 2^24 cells, so an index may pass through a 32-bit float")
    } else {
        None
    }
}

/// Whether the fault belongs to two opposite edges of a torus: it stays with them when the board is
/// stretched between them, and goes when the pattern is rolled away from them.
fn lost_wrap(judge: Judge<'_>, finding: &Finding) -> Option<&'static str> {
    let case = &finding.case;
    if case.rules.boundary() != Boundary::Wrap || case.as_run().is_none() {
        return None;
    }
    let (width, height) = case.size();
    let stretched =
        |at: usize, old: usize, new: usize| if 2 * at < old { at } else { at + new - old };
    let is_at_edges = |(across, down): (usize, usize)| {
        let Some((wide, tall)) = judge.limits.cover(width + 11 * across, height + 11 * down) else {
            return false;
        };
        let rolled = |by: usize| {
            let cells = case.board.live_cells().map(|(x, y)| {
                let (x, y) = (stretched(x, width, wide), stretched(y, height, tall));
                ((x + by * across) % wide, (y + by * down) % tall)
            });
            case.with_board(boards::with_cells(wide, tall, cells))
        };
        judge.fails(&rolled(0)) && judge.agrees(&rolled(5))
    };
    match [(0, 1), (1, 0)].map(is_at_edges) {
        [true, true] => Some("neighbours are lost or misread across the corners of the torus"),
        [true, false] => {
            Some("the vertical wrap is lost or misread: the top and bottom rows are neighbours")
        }
        [false, true] => Some(
            "the horizontal wrap is lost or misread: the first and last columns are neighbours",
        ),
        [false, false] => None,
    }
}

/// Whether the subject gets the case right on a larger board.
fn is_right_at(judge: Judge<'_>, case: &Case, size: (usize, usize)) -> bool {
    judge.agrees(&case.with_board(boards::resized(&case.board, size)))
}

fn last_step_alone_is_right(judge: Judge<'_>, case: &Case) -> bool {
    let before = model::after(&case.board, case.rules, case.generations() - 1);
    judge.agrees(&Case::one_step(before).under(case.rules))
}

/// Whether the answer is that of a board with room to spare beyond some of its edges.
fn leaks(finding: &Finding) -> bool {
    let case = &finding.case;
    let answer_with =
        |room| model::after_with_room(&case.board, case.rules, case.generations(), room);
    let paddings = [[0, 0, 8, 0], [0, 0, 0, 8], [0, 0, 8, 8], [1; 4], [8; 4]];
    case.rules.boundary() == Boundary::Dead
        && case.generations() <= 100
        && finding
            .grids()
            .is_some_and(|(_, found)| paddings.into_iter().any(|room| answer_with(room) == *found))
}

/// A fault beside a power of two, on a board that cannot be cut down.
fn seam(finding: &Finding) -> Option<String> {
    let (x, y) = finding.first_wrong_cell()?;
    [(x, "columns"), (y, "rows")].into_iter().find_map(|(at, lines)| {
        let seam = [at, at + 1].into_iter().find(|&seam| seam >= 8 && seam.is_multiple_of(8))?;
        Some(format!(
            "neighbours are lost or misread at the seam between {lines} {} and {seam}, where two words, bands or tiles meet",
            seam - 1
        ))
    })
}
