//! Delegation for the engines that wrap a [`Board`](crate::Board).

/// Inside `impl Generation`, forwards to `self.$board` every method that does not step.
#[macro_export]
macro_rules! forward_cell_access {
    ($board:ident) => {
        #[inline]
        fn width(&self) -> usize {
            self.$board.width()
        }
        #[inline]
        fn height(&self) -> usize {
            self.$board.height()
        }
        #[inline]
        #[track_caller]
        fn get(&self, x: usize, y: usize) -> bool {
            self.$board.get(x, y)
        }
        #[inline]
        #[track_caller]
        fn set(&mut self, x: usize, y: usize, alive: bool) {
            self.$board.set(x, y, alive);
        }
        fn population(&self) -> u64 {
            self.$board.population()
        }
        fn bounding_box(&self) -> Option<life_core::Rect> {
            self.$board.bounding_box()
        }
        fn read_window(&self, left: i64, top: i64, into: &mut life_core::Grid) {
            self.$board.read_window(left, top, into);
        }
        fn write_window(&mut self, left: i64, top: i64, from: &life_core::Grid) {
            self.$board.write_window(left, top, from);
        }
    };
}
