//! Cases for an engine on the unbounded plane.
//!
//! While the outermost cells of a board stay dead, nothing can be born outside it, so the board and
//! the plane agree. A case is fitted to the plane by giving it just enough room for that.

use life_core::{Grid, Rect};

use crate::case::Case;
use crate::limits::Limits;
use crate::model::{self, Model};
use crate::{boards, play};

/// The most that a board grows by on each side. A case that spreads further is dropped.
const MOST_ROOM: u64 = 128;

pub(crate) fn keeps_off_the_edge(case: &Case) -> bool {
    let (width, height) = case.size();
    let is_inside = |life: Rect| {
        life.left.min(life.top) > 0 && life.columns().end < width && life.rows().end < height
    };
    // Under `B0` the whole of an empty plane comes alive.
    !case.rules.next_state(false, 0) && extent(case).is_none_or(is_inside)
}

/// The smallest rectangle that holds every cell that is ever alive.
fn extent(case: &Case) -> Option<Rect> {
    let (mut model, mut extent) = (Model::of(case), None);
    let mut watch = |board: &Grid| {
        extent = extent
            .into_iter()
            .chain(board.bounding_box())
            .reduce(Rect::union);
    };
    watch(&model.board);
    for call in &case.script {
        if call.is_edit() {
            play::make_call(&mut model, call).expect("the model cannot fail");
            watch(&model.board);
        }
        model.advance_watching(call.generations(), &mut watch);
    }
    extent
}

/// If the subject is on the plane, the case on a board where life keeps off the edge.
pub(crate) fn fit(case: Case, limits: &Limits) -> Option<Case> {
    let (width, height) = case.size();
    if !limits.plane || limits.excludes_size(width, height).is_some() || keeps_off_the_edge(&case) {
        return Some(case);
    }
    let fits = |case: &Case| model::can_follow(case) && keeps_off_the_edge(case);
    let enlarged = enlarged(&case, limits).filter(fits);
    enlarged.or_else(|| with_edges_cleared(&case).filter(fits))
}

/// Adds only the columns and rows that life reaches, so that most patterns stay at their seams.
fn enlarged(case: &Case, limits: &Limits) -> Option<Case> {
    let (width, height) = case.size();
    let generations = if case.has_edits() {
        MOST_ROOM
    } else {
        case.generations()
    };
    let room = generations.min(MOST_ROOM) as usize + 1;
    let roomy = shifted(case, (room, room), (width + 2 * room, height + 2 * room));
    let life = model::can_follow(&roomy).then(|| extent(&roomy))??;

    let (left, top) = (
        (room + 1).saturating_sub(life.left),
        (room + 1).saturating_sub(life.top),
    );
    let width = left + width.max((life.columns().end + 1).saturating_sub(room));
    let height = top + height.max((life.rows().end + 1).saturating_sub(room));
    let size = limits.cover(width, height)?;
    (size.0 * size.1 <= 2 * width * height + 20_000).then(|| shifted(case, (left, top), size))
}

fn shifted(case: &Case, (left, top): (usize, usize), (width, height): (usize, usize)) -> Case {
    let (left, top) = (left as i64, top as i64);
    let board = boards::placed(width, height, left, top, &case.board);
    case.moved(board, |x| x.saturating_add(left), |y| y.saturating_add(top))
}

/// For a board that may not grow: only the cells that cannot reach the edge in time.
fn with_edges_cleared(case: &Case) -> Option<Case> {
    let depth = case.generations().min(MOST_ROOM) as usize + 1;
    let middle = boards::differences(&case.board, &boards::framed(&case.board, depth));
    (middle.population() > 0).then(|| case.with_board(middle))
}
