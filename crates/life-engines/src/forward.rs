//! Delegation for the types that wrap an engine.

/// Inside `impl Generation`, forwards every method that only reads the board to `self.$field`.
macro_rules! forward_reads {
    ($field:ident) => {
        fn width(&self) -> usize {
            self.$field.width()
        }
        fn height(&self) -> usize {
            self.$field.height()
        }
        fn get(&self, x: usize, y: usize) -> bool {
            self.$field.get(x, y)
        }
        fn population(&self) -> u64 {
            self.$field.population()
        }
        fn bounding_box(&self) -> Option<life_core::Rect> {
            self.$field.bounding_box()
        }
        fn live_regions(&self) -> Box<dyn Iterator<Item = life_core::Rect> + '_> {
            self.$field.live_regions()
        }
        fn read_window(&self, left: i64, top: i64, into: &mut life_core::Grid) {
            self.$field.read_window(left, top, into);
        }
        fn to_grid(&self) -> Result<life_core::Grid, life_core::Error> {
            self.$field.to_grid()
        }
        fn status(&self) -> Result<(), life_core::Error> {
            self.$field.status()
        }
    };
}

/// Inside `impl Generation`, forwards the methods that edit cells to `self.$field`.
macro_rules! forward_edits {
    ($field:ident) => {
        fn set(&mut self, x: usize, y: usize, alive: bool) {
            self.$field.set(x, y, alive);
        }
        fn write_window(&mut self, left: i64, top: i64, from: &life_core::Grid) {
            self.$field.write_window(left, top, from);
        }
    };
}
