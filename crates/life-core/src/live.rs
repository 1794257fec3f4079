//! Reading the parts of a board where something lives.

use alloc::boxed::Box;
use core::iter;

use crate::{Error, Generation, Grid, Rect, Regions};

/// The most cells in a window: 2 MiB.
const WINDOW_CELLS: usize = 1 << 24;

/// Reading regions one by one is the cheaper way if they cover at most one part in this many of
/// the bounding box.
const SCATTERED: u128 = 16;

/// Copies of the live parts of a board, each with its place. They do not overlap, and together
/// they hold every live cell.
///
/// A window takes at most 2 MiB, and the time follows the area of the
/// [live regions](Generation::live_regions), so the board may be far too large for a [`Grid`].
/// The windows come in no set order, and one may be empty.
///
/// ```
/// use life_core::{Engine, Generation, Rules, live_windows};
///
/// let mut life = life_naive::Naive::empty(100, 100, Rules::CONWAY)?;
/// life.set(70, 20, true);
///
/// let mut cells = Vec::new();
/// for window in live_windows(&life) {
///     let (place, grid) = window?;
///     cells.extend(grid.live_cells().map(|(x, y)| (place.left + x, place.top + y)));
/// }
/// assert_eq!(cells, [(70, 20)]);
/// # Ok::<(), life_core::Error>(())
/// ```
///
/// # Errors
///
/// An item is [`TooLarge`](crate::ErrorKind::TooLarge) if memory runs out, and
/// [`Unsupported`](crate::ErrorKind::Unsupported) if live cells lie beyond `i64::MAX`, where no
/// window reaches. An engine that has failed gives its [`status`](Generation::status).
pub fn live_windows<G: Generation + ?Sized>(
    life: &G,
) -> impl Iterator<Item = Result<(Rect, Grid), Error>> {
    let ready = life.status();
    let regions = ready.is_ok().then(|| regions_to_read(life));
    let places = regions.into_iter().flatten().flat_map(cut);
    let windows = places.map(|place| Ok((place, read(life, place)?)));
    ready.err().map(Err).into_iter().chain(windows)
}

/// The column and row of a cell in which `life` differs from `cells`, whose top left corner lies at
/// `(left, top)` on the board. It is `None` if they agree in every cell.
///
/// Two boards with equal populations are the same if one has no difference from any of the
/// [`live_windows`] of the other.
///
/// ```
/// use life_core::{Engine, Generation, Rules, first_difference};
///
/// let mut life = life_naive::Naive::empty(100, 100, Rules::CONWAY)?;
/// life.set(70, 20, true);
/// assert_eq!(first_difference(&life, 70, 20, &"O.".parse()?)?, None);
/// assert_eq!(first_difference(&life, 70, 20, &"OO".parse()?)?, Some((71, 20)));
/// # Ok::<(), life_core::Error>(())
/// ```
///
/// # Errors
///
/// As for an item of [`live_windows`].
pub fn first_difference<G: Generation + ?Sized>(
    life: &G,
    left: usize,
    top: usize,
    cells: &Grid,
) -> Result<Option<(usize, usize)>, Error> {
    let (width, height) = (cells.width(), cells.height());
    let present = read(
        life,
        Rect {
            left,
            top,
            width,
            height,
        },
    )?;
    Ok(difference_between((left, top), cells, &present))
}

/// A cell in which two windows with this corner differ.
pub(crate) fn difference_between(
    (left, top): (usize, usize),
    a: &Grid,
    b: &Grid,
) -> Option<(usize, usize)> {
    if a == b {
        return None;
    }
    // Most cells are dead most of the time, so one that lives on `a` is likelier to differ again.
    let (x, y) = first_only_in(a, b).or_else(|| first_only_in(b, a))?;
    Some((left + x, top + y))
}

/// The first cell that is alive in `a` and dead in `b`.
fn first_only_in(a: &Grid, b: &Grid) -> Option<(usize, usize)> {
    (0..a.height()).find_map(|y| {
        let words = iter::zip(a.row_words(y), b.row_words(y)).map(|(a, b)| a & !b);
        let (index, word) = words.enumerate().find(|&(_, word)| word != 0)?;
        Some((index * 64 + word.trailing_zeros() as usize, y))
    })
}

/// What [`Generation::live_cells`] returns.
pub(crate) fn live_cells<G: Generation + ?Sized>(life: &G) -> impl Iterator<Item = (usize, usize)> {
    // A bounding box is cut from the top down, which keeps the cells in order.
    let regions = match life.bounding_box() {
        Some(bounds) if bounds.area() > WINDOW_CELLS as u128 => regions_to_read(life),
        bounds => Box::new(bounds.into_iter()),
    };
    let mut walk = CellWalk::new(regions);
    core::iter::from_fn(move || walk.next(&|place| read(life, place), &|x, y| life.get(x, y)))
}

/// A walk over the live cells of some regions, a word at a time. It is not generic, because every
/// engine would compile its own copy.
struct CellWalk<'a> {
    places: Regions<'a>,
    place: Rect,
    /// The cells of `place`, unless they could not be read as a window.
    window: Option<Grid>,
    /// Where `word` starts on the board.
    start: (usize, usize),
    /// The live cells of the present word that are still to come.
    word: u64,
}

impl<'a> CellWalk<'a> {
    fn new(regions: Regions<'a>) -> Self {
        Self {
            places: Box::new(regions.flat_map(cut)),
            place: Rect::new(0..0, 0..0),
            window: None,
            start: (0, 0),
            word: 0,
        }
    }

    fn next(
        &mut self,
        read: &dyn Fn(Rect) -> Result<Grid, Error>,
        get: &dyn Fn(usize, usize) -> bool,
    ) -> Option<(usize, usize)> {
        while self.word == 0 {
            let (left, y) = self.start;
            self.start = if self.place.columns().end - left > 64 {
                (left + 64, y)
            } else if y + 1 < self.place.rows().end {
                (self.place.left, y + 1)
            } else {
                self.window = None;
                self.place = self.places.next()?;
                self.window = read(self.place).ok();
                (self.place.left, self.place.top)
            };
            let (place, (left, y)) = (self.place, self.start);
            self.word = match &self.window {
                Some(window) => window.row_words(y - place.top)[(left - place.left) / 64],
                // `get` needs no memory, and reaches the cells that no window does.
                None => (left..place.columns().end)
                    .take(64)
                    .map(|x| u64::from(get(x, y)) << (x - left))
                    .sum(),
            };
        }
        let bit = self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        Some((self.start.0 + bit, self.start.1))
    }
}

pub(crate) fn read<G: Generation + ?Sized>(life: &G, place: Rect) -> Result<Grid, Error> {
    let (left, top) = corner(place)?;
    let mut window = Grid::new(place.width, place.height)?;
    life.read_window(left, top, &mut window);
    life.status().map(|()| window)
}

/// The engine's own regions if they are scattered, or else the bounding box.
fn regions_to_read<G: Generation + ?Sized>(life: &G) -> Regions<'_> {
    let bounds = life.bounding_box();
    let most = bounds.map_or(0, Rect::area) / SCATTERED;
    let spend = |left: u128, region: Rect| left.checked_sub(region.area());
    // A tree that repeats itself can have more regions than could ever be counted.
    let mut sample = life.live_regions().take(1 << 22);
    match sample.try_fold(most, spend) {
        Some(_) => life.live_regions(),
        None => Box::new(bounds.into_iter()),
    }
}

/// Cuts a region into windows, each of whole rows or of a part of one row.
fn cut(region: Rect) -> impl Iterator<Item = Rect> {
    let width = region.width.clamp(1, WINDOW_CELLS);
    let height = WINDOW_CELLS / width.next_multiple_of(64);
    let pieces = |all: core::ops::Range<usize>, length: usize| {
        let piece = move |start: usize| start..start.saturating_add(length).min(all.end);
        all.step_by(length).map(piece)
    };
    pieces(region.rows(), height).flat_map(move |rows| {
        pieces(region.columns(), width).map(move |columns| Rect::new(columns, rows.clone()))
    })
}

/// The top left corner of `place` as a window gives it, if a window reaches all of it.
fn corner(place: Rect) -> Result<(i64, i64), Error> {
    match i64::try_from(place.columns().end.max(place.rows().end)) {
        Ok(_) => Ok((place.left as i64, place.top as i64)),
        Err(_) => Err(Error::unsupported(
            "live cells lie beyond the reach of a window, which is 2^63 columns or rows",
        )),
    }
}
