//! Putting a pattern on an engine: on a bounded board, or on one that stands for the open plane.
//!
//! Life spreads by at most one cell a generation, so a margin of one cell more than the run is long
//! keeps it off the edge. Where that would be too much, the margin is smaller, and the run's watch on
//! the edge makes it an error if life gets there.

use alloc::format;

use life_core::{Generation, Storage};
use life_engines::EngineKind;
use life_formats::{Error, Format, Limits, Metadata, Pattern, Placement};

use super::Run;
use super::plane::{self, Plane};

/// The longest side that a pattern can be placed on, and that a `usize` holds.
const LONGEST_BOARD_SIDE: i128 = if usize::BITS < 64 { 1 << 31 } else { 1 << 60 };

/// The widest margin for an engine that stores every cell, and so pays for the margin in every
/// step: in a run of known length, and in one with no end.
const DENSE_MARGIN: u64 = 8192;
const DENSE_MARGIN_WITH_NO_END: u64 = 1024;

/// What a run keeps of its file, to write back when it is saved.
#[derive(Clone, Debug, Default)]
pub(super) struct Origin {
    /// Where the board's top left corner lies in the coordinates of the file, at the size that it had.
    position: Option<(i64, i64)>,
    size: (usize, usize),
    pub(super) metadata: Metadata,
}

/// Opening a pattern. It needs the feature `files`.
impl Run {
    /// Runs a pattern on a bounded board, with the rules and from the generation that it states.
    /// One that [needs the plane](Pattern::needs_plane) is for [`open_on_plane`](Self::open_on_plane).
    ///
    /// ```
    /// use life_app::Run;
    /// use life_formats::{Format, Pattern, Placement};
    ///
    /// let blinker: Pattern = "x = 3, y = 1\n3o!".parse()?;
    /// let mut run = Run::open(&blinker, Placement::new().size(3, 3), "auto".parse()?)?;
    /// run.advance(1, |_| true)?;
    /// let (file, _) = run.to_bytes(Some(Format::Picture), |_| true)?;
    /// assert_eq!(file, b".#.\n.#.\n.#.\n");
    /// # Ok::<(), life_formats::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Pattern::place`], and the engine's refusal of the board. The pattern's [`Limits`] bound the
    /// board of an engine that stores every cell, and the live cells unless they are loaded as a tree.
    pub fn open(
        pattern: &Pattern,
        placement: Placement,
        engine: EngineKind,
    ) -> Result<Self, Error> {
        let placed = pattern.place(placement)?;
        let (width, height) = (placed.width(), placed.height());
        if engine.storage() == Storage::EveryCell {
            pattern.limits().check_board(width, height)?;
        }
        if !placed.is_clipped() {
            check_cells_to_load(pattern, engine)?;
        }
        let mut life = engine.empty(width, height, pattern.rules().unwrap_or_default())?;
        placed.write_to(&mut life)?;
        life.set_generation(pattern.generation());
        let origin = Origin {
            position: Some(placed.position()),
            size: (width, height),
            metadata: pattern.metadata().clone(),
        };
        Ok(Self {
            origin,
            ..Self::new(life)
        })
    }

    /// Where the board's top left corner lies on the plane, or in the coordinates of its file. Subtract
    /// it from a place there to get a cell of the board. `None` with no file, or at another size.
    pub fn position(&self) -> Option<(i64, i64)> {
        let size = (self.life().width(), self.life().height());
        self.origin.position.filter(|_| size == self.origin.size)
    }

    /// Runs the live cells of a pattern on the open plane, for `steps` generations or with no end.
    /// Their top left corner goes `at` this place on the plane, or else where the pattern has it.
    /// The pattern's own board and boundary are dropped. Running further than `steps` may be an error.
    ///
    /// # Errors
    ///
    /// As [`open`](Self::open). [`Unsupported`](life_formats::ErrorKind::Unsupported) for a rule
    /// with `B0`, or a pattern more than 2⁵⁹ cells from the origin.
    pub fn open_on_plane(
        pattern: Pattern,
        at: Option<(i64, i64)>,
        steps: Option<u64>,
        engine: EngineKind,
    ) -> Result<Self, Error> {
        let limits = pattern.limits();
        check_cells_to_load(&pattern, engine)?;
        let pattern = pattern
            .cropped()
            .with_limits(Limits::new().with_cells(u64::MAX));
        plane::check_rules(pattern.rules().unwrap_or_default())?;
        let (x, y) = at.unwrap_or(pattern.place(Placement::new())?.position());
        let (width, height) = pattern.size();
        let live = [(x, width), (y, height)].map(|(at, side)| (i128::from(at), i128::from(side)));

        let [columns, rows] = match (engine.storage(), steps) {
            (Storage::EveryCell, Some(steps)) => around(live, steps.min(DENSE_MARGIN) + 1),
            (Storage::EveryCell, None) => around(live, DENSE_MARGIN_WITH_NO_END),
            _ => centred(live, steps.unwrap_or(u64::MAX)),
        };
        let reach = LONGEST_BOARD_SIDE / 2;
        if !live
            .into_iter()
            .chain([columns, rows])
            .all(|(at, side)| -reach <= at && at + side <= reach)
        {
            let why = format!(
                "the pattern lies too far out: the plane reaches {reach} cells from its origin"
            );
            return Err(life_core::Error::unsupported(why).into());
        }
        let ((left, width), (top, height)) = (
            (columns.0 as i64, columns.1 as usize),
            (rows.0 as i64, rows.1 as usize),
        );
        if engine.storage() == Storage::EveryCell {
            limits.check_board(width, height)?;
        }
        let mut run = Self::open(
            &pattern,
            Placement::new().size(width, height).at(x - left, y - top),
            engine,
        )?;
        run.origin.position = Some((left, top));
        run.plane = Some(Plane {
            size: (width, height),
            may_have_touched_edge: false,
        });
        run.restart_edge_watch();
        Ok(run)
    }
}

/// A few bytes of a file can stand for more cells than could ever be loaded, except as a tree.
fn check_cells_to_load(pattern: &Pattern, engine: EngineKind) -> Result<(), Error> {
    match engine.storage() {
        Storage::Tree if pattern.lossless_format() == Format::Macrocell => Ok(()),
        Storage::EveryCell => pattern.limits().check_population(pattern.population()),
        _ => pattern.check_squares(),
    }
}

/// The first column or row on the plane, and how many there are.
type Span = (i128, i128);

fn around(live: [Span; 2], margin: u64) -> [Span; 2] {
    let margin = i128::from(margin);
    live.map(|(at, side)| (at - margin, side + 2 * margin))
}

/// A square about the origin whose side is a power of two, so that it lines up with the tree in a
/// macrocell file.
fn centred(live: [Span; 2], steps: u64) -> [Span; 2] {
    let [across, down] = live.map(|(at, side)| at.unsigned_abs().max((at + side).unsigned_abs()));
    let reach = across.max(down) + u128::from(steps) + 1;
    let half = (reach.next_power_of_two() as i128).min(LONGEST_BOARD_SIDE / 2);
    [(-half, 2 * half); 2]
}
