//! The conformance suite, with the default tuning and with seams everywhere.

use life_gpu::{Device, Gpu};
use life_testkit::{Check, Subject, Suite};

use crate::{load, small_tiles, with_slabs_of};

/// Every check, less the small boards of over `small_size`. There are 65,536 of 4 x 4 alone, and
/// each takes three round trips to the device.
fn run_suite(subject: &Subject<'_>, (width, height): (usize, usize)) {
    for &check in Check::all() {
        let suite = match check {
            Check::SmallBoards => Suite::new().max_size(width, height),
            _ => Suite::new(),
        };
        suite.only(check).run(subject).assert_ok();
    }
}

#[test]
fn default_tuning() {
    run_suite(&Subject::of::<Gpu>(), (3, 3));
}

#[test]
fn small_tiles_and_slabs() {
    let subject = Subject::new(|grid, rules| {
        // Slabs of 1 to 3 columns, and wider on a wide board, which would take too many.
        let columns = (1 + grid.height() % 3).max(grid.width() / 256);
        let tuning = with_slabs_of(columns, grid.height(), small_tiles());
        load(&Device::shared()?, tuning, grid, rules)
    });
    run_suite(&subject, (4, 3));
}

#[test]
#[ignore = "75,000 boards take minutes on a software driver"]
fn every_small_board() {
    let suite = Suite::new().only(Check::SmallBoards);
    suite.run(&Subject::of::<Gpu>()).assert_ok();
}
