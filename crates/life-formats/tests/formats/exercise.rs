//! What must hold for any input at all. The properties and the fuzz targets share it.

use life_formats::{Format, Limits, Pattern, Placement};

/// Reads `bytes`, and if they are a pattern, places it and writes it.
///
/// Panics if the library does, or if its answers contradict each other.
pub(crate) fn exercise(bytes: &[u8]) {
    let limits = Limits::new().with_cells(1 << 16).with_bytes(1 << 16);
    let pattern = match life_formats::ReadOptions::new().limits(limits).read(bytes) {
        Ok(pattern) => pattern,
        Err(error) => return assert!(!error.to_string().contains('\n'), "{error}"),
    };
    let window = Placement::new().size(70, 9);
    for placement in [window, window.at(-3, 1), window.at(i64::MIN, i64::MAX)] {
        let clipped = pattern.place(placement.clip(true)).unwrap();
        let kept = clipped.to_grid().unwrap().population();
        assert_eq!(clipped.is_clipped(), kept < pattern.population());
        assert_eq!(clipped.is_clipped(), pattern.place(placement).is_err());
    }

    let Ok(placed) = pattern.place(Placement::new()) else {
        return;
    };
    let grid = placed.to_grid().unwrap();
    assert_eq!(grid.population(), pattern.population());
    for &format in Format::WRITABLE {
        let mut file = Vec::new();
        let losses = pattern.write(&mut file, format).unwrap();
        if losses.is_empty() {
            let again = Pattern::from_bytes(&file).unwrap();
            let placed = again.place(Placement::new()).unwrap();
            assert_eq!(again.board_size(), pattern.board_size(), "{format}");
            // An empty plane is drawn as one dead cell.
            if pattern.board_size().is_some() || pattern.population() > 0 {
                assert_eq!(placed.to_grid().unwrap(), grid, "{format}");
            }
            assert_eq!(again.generation(), pattern.generation(), "{format}");
            let [before, after] = [&pattern, &again].map(|p| p.rules().unwrap_or_default());
            assert_eq!(before, after, "{format}");
        }
    }
}
