//! Smaller boards, made by cutting out columns and rows.

use std::ops::Range;

use super::{Shrinker, powers_of_two};
use crate::boards;
use crate::case::{Call, Case};

/// Where along a side to cut.
#[derive(Clone, Copy)]
enum Place {
    Nowhere,
    Start,
    End,
    /// In the widest stretch with no live cell, which keeps life against both edges.
    Gap,
}

impl Shrinker<'_> {
    pub(super) fn cut_board(&mut self) {
        use Place::{End, Gap, Nowhere, Start};
        let one_way = [
            (End, Nowhere),
            (Nowhere, End),
            (Start, Nowhere),
            (Nowhere, Start),
            (Gap, Nowhere),
            (Nowhere, Gap),
        ];
        let both_ways = [
            (End, End),
            (Start, Start),
            (Start, End),
            (End, Start),
            (Gap, Gap),
        ];
        let cuts: &[_] = if self.judge.limits.square_only {
            &both_ways
        } else {
            &one_way
        };

        let (width, height) = self.best.case.size();
        for by in powers_of_two(width.max(height) as u64) {
            for &(across, down) in cuts {
                while let Some(case) = cut(&self.best.case, across, down, by as usize)
                    && self.attempt(case)
                {}
            }
        }
    }
}

fn cut(case: &Case, across: Place, down: Place, by: usize) -> Option<Case> {
    let (width, height) = case.size();
    let cells = || case.board.live_cells();
    let columns = stretch(across, by, width, cells().map(|(x, _)| x))?;
    let rows = stretch(down, by, height, cells().map(|(_, y)| y))?;
    let (width, height) = (width - columns.len(), height - rows.len());

    let kept = cells().filter(|(x, y)| !columns.contains(x) && !rows.contains(y));
    let moved = kept.map(|(x, y)| {
        (
            closed(x as i64, &columns) as usize,
            closed(y as i64, &rows) as usize,
        )
    });
    let mut smaller = case.with_board(boards::with_cells(width, height, moved));
    for call in &mut smaller.script {
        match call {
            Call::Set { x, y, .. } => {
                *x = (closed(*x as i64, &columns) as usize).min(width - 1);
                *y = (closed(*y as i64, &rows) as usize).min(height - 1);
            }
            Call::Read { left, top, .. } | Call::Write { left, top, .. } => {
                (*left, *top) = (closed(*left, &columns), closed(*top, &rows));
            }
            _ => {}
        }
    }
    Some(smaller)
}

/// `by` positions to cut from a side of `length`, if that leaves any.
fn stretch(
    place: Place,
    by: usize,
    length: usize,
    alive: impl Iterator<Item = usize>,
) -> Option<Range<usize>> {
    let start = match place {
        Place::Nowhere => return Some(0..0),
        _ if by >= length => return None,
        Place::Start => 0,
        Place::End => length - by,
        Place::Gap => {
            let mut alive: Vec<usize> = alive.collect();
            alive.sort_unstable();
            let widest = alive.windows(2).max_by_key(|pair| pair[1] - pair[0])?;
            let spare = (widest[1] - widest[0]).checked_sub(by + 1)?;
            widest[0] + 1 + spare / 2
        }
    };
    Some(start..start + by)
}

/// Where a position ends up once `gap` has been cut out and closed.
fn closed(position: i64, gap: &Range<usize>) -> i64 {
    let (start, end) = (gap.start as i64, gap.end as i64);
    position - (position.clamp(start, end) - start)
}
