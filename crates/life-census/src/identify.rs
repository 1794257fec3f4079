//! What one pattern is.

use std::cmp::Reverse;
use std::fmt;

use foldhash::HashMap;
use life_core::{Error, Generation, Rules};

use crate::board::{Board, Point, Space, least_common_multiple, live_cells};
use crate::object::{Catalogue, Object};
use crate::proof::Ash;
use crate::search::{Halt, Search};

/// What becomes of a pattern. It prints in lower case, as `still life`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// It never changes.
    StillLife,
    /// It recurs in the same place.
    Oscillator,
    /// It recurs in another place.
    Spaceship,
    /// Nothing is left of it.
    Dies,
    /// It becomes objects that never meet.
    Settles,
    /// It had not settled by the limit, or by the time that the search was stopped.
    Unknown,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::StillLife => "still life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Dies => "dies",
            Self::Settles => "settles",
            Self::Unknown => "unknown",
        })
    }
}

/// What [`identify`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Identity {
    /// What becomes of the pattern.
    pub kind: Kind,
    /// The whole pattern as one object, if it recurs.
    pub whole: Option<Object>,
    /// If it recurs, how far it has moved by then: to the right, and down.
    pub shift: Option<(i64, i64)>,
    /// The first generation from which there are only separate objects that never meet, unless the kind
    /// is unknown.
    pub lifespan: Option<u64>,
    /// Those objects and how many there are of each, the commonest first.
    pub objects: Vec<(Object, u64)>,
    /// How many generations the engine has moved on: the lifespan, or as far as the search got.
    pub generations: u64,
}

impl Identity {
    /// After how many generations every one of the objects has recurred, unless the kind is unknown.
    pub fn period_of_objects(&self) -> Option<u64> {
        let periods = self.objects.iter().map(|(object, _)| object.period());
        self.lifespan
            .map(|_| periods.fold(1, least_common_multiple))
    }
}

/// Runs `life`, whose rules are `rules`, until only separate objects that never meet are left, and names
/// them. The engine is left in the first such generation, or where the search ended.
///
/// A lifespan over the `limit` is [unknown](Kind::Unknown). With no limit, the search ends after 2¹⁷
/// generations. On the plane it also ends once the population passes twice its first value by 2¹⁵, or
/// the populations of all generations add up to 2³², or those of one period to 2²⁸.
///
/// `go_on` is told the generation reached, and stops the search by returning `false`. The generations are
/// run twice, the second time to find the lifespan.
///
/// # Errors
///
/// - [`Unsupported`](life_core::ErrorKind::Unsupported) on the plane, for a torus or a rule with `B0`, or if
///   life reaches the edge of the engine's board. Also for a board over 2⁶¹ cells a side.
/// - [`TooLarge`](life_core::ErrorKind::TooLarge) if over 2²⁴ live cells have to be sorted into objects, or
///   memory runs out. The search keeps up to four clones of the engine.
/// - Any from [`Generation::status`].
pub fn identify<G: Generation + Clone>(
    life: &mut G,
    rules: Rules,
    space: Space,
    limit: Option<u64>,
    mut go_on: impl FnMut(u64) -> bool,
) -> Result<Identity, Error> {
    let (board, start) = (
        Board::new((life.width(), life.height()), rules, space)?,
        life.clone(),
    );
    start.status()?;
    let mut search = Search::new(life, board, 1, limit, &mut go_on);
    // A period shows only once it has repeated, so the search looks past the limit.
    let last = limit.map(|limit| limit.saturating_mul(2).saturating_add(512));
    let found =
        (search.find_ash(last)).and_then(|ash| Ok((search.go_to_lifespan(start, &ash)?, ash)));
    match found {
        Ok((lifespan, ash)) => describe(life, board, lifespan, ash),
        Err(Halt::Failed(error)) => Err(error),
        Err(Halt::GaveUp) => {
            let generations = search.give_up();
            life.status().map(|()| Identity {
                kind: Kind::Unknown,
                whole: None,
                shift: None,
                lifespan: None,
                objects: Vec::new(),
                generations,
            })
        }
    }
}

fn describe(
    life: &impl Generation,
    board: Board,
    lifespan: u64,
    ash: Ash,
) -> Result<Identity, Error> {
    let moves_as_one = ash
        .groups
        .iter()
        .all(|group| group.shift == ash.groups[0].shift);
    let (period, mut counts) = (ash.period, HashMap::<Object, u64>::default());
    Catalogue::new(board).visit(ash, |object| {
        *counts.entry(object.clone()).or_default() += 1
    })?;
    let mut objects = Vec::from_iter(counts);
    objects.sort_by_cached_key(|(object, count)| (Reverse(*count), object.apgcode().to_owned()));

    let recurs = lifespan == 0 && moves_as_one;
    let whole = recurs.then(|| Object::of(board, &live_cells(life)?, period));
    let (whole, shift) = whole
        .transpose()?
        .map(|found| (found.object, found.shift))
        .unzip();
    Ok(Identity {
        kind: match (&whole, shift) {
            (None, _) if objects.is_empty() => Kind::Dies,
            (None, _) => Kind::Settles,
            (Some(whole), Some(Point::ZERO)) if whole.period() == 1 => Kind::StillLife,
            (Some(_), Some(Point::ZERO)) => Kind::Oscillator,
            (Some(_), _) => Kind::Spaceship,
        },
        whole,
        shift: shift.map(|shift| (shift.x, shift.y)),
        lifespan: Some(lifespan),
        objects,
        generations: lifespan,
    })
}
