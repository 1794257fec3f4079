//! What an app does in each frame: drawing, and stepping with a history.

use std::time::Duration;

use life_app::{History, Palette, Viewport};
use life_core::{Error, Generation, Grid, Rect, Rules};
use life_engines::AnyEngine;
use life_testkit::bench::Call::Advance;
use life_testkit::bench::{Lineup, Workload};

use crate::boards::soup;
use crate::programs::timed;
use crate::{Group, Result};

const WIDTH: usize = 1920;
const HEIGHT: usize = 1080;

/// A 1920 x 1080 RGBA frame of the whole board. A vast board is 2⁴⁰ cells a side, with the soup in
/// its corner, and the view is 64 times as high as the soup.
pub(crate) fn frames() -> Group {
    let mut lineup = Lineup::new();
    for engine in ["bitpacked", "sparse", "hashlife"] {
        lineup = lineup.program(engine, move |board, rules, _| {
            let life = AnyEngine::from_grid(engine, board, rules)?;
            Ok((board.clone(), frame(&life, board, 1)?))
        });
    }
    for engine in ["sparse", "hashlife"] {
        lineup = lineup.program(&format!("vast {engine}"), move |board, rules, _| {
            let mut life = AnyEngine::empty(engine, 1 << 40, 1 << 40, rules)?;
            life.write_window(0, 0, board);
            Ok((board.clone(), frame(&life, board, 64)?))
        });
    }
    let soups =
        [256, 1024, 2048, 4096, 8192].map(|side| soup("frame", (side, side), Rules::CONWAY));
    Ok((lineup, soups.into_iter().collect::<Result<_>>()?))
}

/// The time of a frame after the first, whose pixels along a diagonal are checked against `board`.
fn frame(life: &AnyEngine, board: &Grid, reach: usize) -> std::result::Result<Duration, Error> {
    let mut viewport = Viewport::new(WIDTH, HEIGHT)?;
    viewport.fit(Rect::new(
        0..reach * board.width(),
        0..reach * board.height(),
    ));
    let (palette, mut pixels) = (Palette::new([0; 4], [255; 4]), vec![0; 4 * WIDTH * HEIGHT]);
    viewport.draw_rgba(life, &palette, &mut pixels)?;
    pixels.fill(1);
    let (drawn, time) = timed(|| viewport.draw_rgba(life, &palette, &mut pixels));
    drawn?;
    let side = (viewport.zoom().recip().ceil() as usize).next_power_of_two();
    for (x, y) in ((WIDTH - HEIGHT) / 2..).zip(0..HEIGHT) {
        let (left, top) = viewport.cell_at(x as f64 + 0.5, y as f64 + 0.5);
        let span = |cell: i64| cell as usize / side * side..(cell as usize / side + 1) * side;
        let live = board
            .cropped(Rect::new(span(left), span(top)))?
            .population();
        let share = (2.0 * live as f64 / (side * side) as f64).min(1.0);
        if pixels[4 * (y * WIDTH + x)] != 64 * u8::from(live > 0) + (191.0 * share.sqrt()) as u8 {
            return Err(Error::backend(format!("pixel ({x}, {y}) is wrong")));
        }
    }
    Ok(time)
}

/// Single steps with and without a history of 64 MiB, and the slowest of 200 steps back.
pub(crate) fn history() -> Group {
    let lineup = Lineup::new().program("engine alone", |board, rules, generations| {
        let mut life = AnyEngine::from_grid("bitpacked", board, rules)?;
        let ((), time) = timed(|| (0..generations).for_each(|_| life.next_gen()));
        Ok((life.to_grid()?, time))
    });
    let ways = ["with a history", "a step back"].into_iter().enumerate();
    let lineup = ways.fold(lineup, |lineup, (way, name)| {
        lineup.program(name, move |board, rules, generations| {
            let mut life = History::new(AnyEngine::from_grid("bitpacked", board, rules)?, 64 << 20);
            let ((), stepping) = timed(|| (0..generations).for_each(|_| life.next_gen()));
            let mut slowest = Duration::ZERO;
            if way == 1 {
                life.advance(200);
                for generation in (generations..generations + 200).rev() {
                    let (sought, time) = timed(|| life.seek(generation));
                    slowest = sought.map(|()| slowest.max(time))?;
                }
            }
            Ok((life.to_grid()?, [stepping, slowest][way]))
        })
    });
    let steps = |side| Ok(soup("steps-2000", (side, side), Rules::CONWAY)?.call(Advance(2000)));
    let workloads: Result<Vec<Workload>> = [256, 4096].into_iter().map(steps).collect();
    Ok((lineup, workloads?))
}
