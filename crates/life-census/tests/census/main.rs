//! Known objects, known ash, and soups checked against the reference engine.

mod apgcodes;
mod identify;
mod soups;

use life_census::{Identity, Space};
use life_core::{Engine, Generation, Grid, Rules};
use life_sparse::Sparse;

fn cells(text: &str) -> Grid {
    life_census::pattern(text)
        .or_else(|_| text.replace(' ', "\n").parse())
        .unwrap()
}

/// Grids with their corners at these places, counted from the middle of a vast board.
fn plane(rules: Rules, parts: &[(i64, i64, Grid)]) -> Sparse {
    let mut life = Sparse::empty(1 << 30, 1 << 30, rules).unwrap();
    for (x, y, grid) in parts {
        life.write_window((1 << 29) + x, (1 << 29) + y, grid);
    }
    life
}

fn on_plane(parts: &[(i64, i64, Grid)]) -> Identity {
    let mut life = plane(Rules::CONWAY, parts);
    life_census::identify(&mut life, Rules::CONWAY, Space::Plane, None, |_| true).unwrap()
}

/// Such as `2 block, 1 xs7_178c`.
fn objects(found: &Identity) -> String {
    let each = found.objects.iter();
    let each = each
        .map(|(object, count)| format!("{count} {}", object.name().unwrap_or(object.apgcode())));
    each.collect::<Vec<_>>().join(", ")
}
