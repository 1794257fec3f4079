//! A copy of a board that belongs to no engine, and whose size follows what lives.

use life_core::{Error, Generation, Grid, Rect};

/// Windows that do not overlap, and together hold every live cell.
pub(super) struct Snapshot(Vec<Window>);

struct Window {
    left: i64,
    top: i64,
    cells: Grid,
}

impl Snapshot {
    /// Copies these regions of `life`, which must not overlap and must hold every live cell.
    pub(super) fn of(
        life: &dyn Generation,
        regions: impl IntoIterator<Item = Rect>,
    ) -> Result<Self, Error> {
        let mut windows = Vec::new();
        for region in regions {
            windows.try_reserve(1).map_err(|_| too_large(life))?;
            windows.push(Window::read(life, region)?);
        }
        Ok(Self(windows))
    }

    /// Whether `life` holds all of these windows. With equal populations, that makes the boards equal.
    pub(super) fn is_on(&self, life: &dyn Generation) -> bool {
        let mut found = Grid::default();
        self.0.iter().all(|Window { left, top, cells }| {
            if (found.width(), found.height()) != (cells.width(), cells.height()) {
                // If this fails the sizes differ, and the boards count as different.
                found = Grid::new(cells.width(), cells.height()).unwrap_or_default();
            }
            life.read_window(*left, *top, &mut found);
            found == *cells
        })
    }

    pub(super) fn write_to(&self, life: &mut dyn Generation) {
        for Window { left, top, cells } in &self.0 {
            life.write_window(*left, *top, cells);
        }
    }
}

impl Window {
    fn read(life: &dyn Generation, region: Rect) -> Result<Self, Error> {
        // No window reaches the cells of a board beyond `i64::MAX`.
        let reach = |at: usize| i64::try_from(at).map_err(|_| too_large(life));
        reach(region.columns().end.max(region.rows().end))?;
        let (left, top) = (reach(region.left)?, reach(region.top)?);
        let mut cells = Grid::new(region.width, region.height)?;
        life.read_window(left, top, &mut cells);
        Ok(Self { left, top, cells })
    }
}

fn too_large(life: &dyn Generation) -> Error {
    Error::too_large(life.width(), life.height())
}
