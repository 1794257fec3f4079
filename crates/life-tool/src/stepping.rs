//! Steps an engine against the clock, in pieces between which it can be stopped.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use life_core::{Error, Generation, Monitor};

/// A [`Monitor`] aims at a tenth of a second a piece. A clock this much slower gets longer pieces,
/// which let an engine take many generations in each pass over a large board.
const PATIENCE: u32 = 4;

/// A monitor that is told how far the run has gone, and answers whether it should go on.
pub(crate) fn monitor<'a>(mut go_on: impl FnMut(u64) -> bool + 'a) -> Monitor<'a> {
    let start = Instant::now();
    Monitor::new(
        move || start.elapsed() / PATIENCE,
        move |done| match go_on(done) {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        },
    )
}

/// Advances until done, or until a piece ends after `limit`. Gives the generations and their time.
pub(crate) fn advance_within(
    life: &mut impl Generation,
    generations: u64,
    limit: Duration,
) -> Result<(u64, Duration), Error> {
    let start = Instant::now();
    let done = monitor(|_| start.elapsed() < limit).advance(life, generations)?;
    Ok((done, start.elapsed()))
}
