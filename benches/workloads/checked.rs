//! Timing under criterion, with every answer checked outside the clock.

use std::time::{Duration, Instant};

use criterion::Bencher;

pub(crate) fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

/// Times `work` on a fresh input from `set_up`, and asserts that each result `is_right`.
pub(crate) fn iter_checked<I, T>(
    bencher: &mut Bencher<'_>,
    mut set_up: impl FnMut() -> I,
    mut work: impl FnMut(I) -> T,
    is_right: impl Fn(T) -> bool,
) {
    let mut run = || {
        let input = set_up();
        let (result, time) = timed(|| work(input));
        assert!(is_right(result), "the answer is wrong");
        time
    };
    bencher.iter_custom(|runs| (0..runs).map(|_| run()).sum());
}
