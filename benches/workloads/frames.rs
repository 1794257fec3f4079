//! What an app does in each frame: drawing, and stepping with a history.

use std::cell::RefCell;
use std::time::Duration;

use criterion::Criterion;
use life_app::{History, Palette, Viewport};
use life_core::{Generation, Grid, Rect, Rules};
use life_engines::AnyEngine;

use crate::Result;
use crate::checked::{iter_checked, timed};

const WIDTH: usize = 1920;
const HEIGHT: usize = 1080;

/// A 1920 x 1080 RGBA frame of the whole board. A vast board is 2⁴⁰ cells a side, with the soup in
/// its corner, and the view is 64 times as high as the soup.
pub(crate) fn frames(criterion: &mut Criterion) -> Result<()> {
    let (palette, pixels) = (
        Palette::new([0; 4], [255; 4]),
        RefCell::new(vec![0; 4 * WIDTH * HEIGHT]),
    );
    for side in [256, 1024, 2048, 4096, 8192] {
        let soup = Grid::soup(side, side, 1)?;
        let mut group = criterion.benchmark_group(format!("frames/{side}x{side}"));
        for name in [
            "bitpacked",
            "sparse",
            "hashlife",
            "vast sparse",
            "vast hashlife",
        ] {
            let (engine, size, view) = match name.strip_prefix("vast ") {
                Some(engine) => (engine, 1 << 40, 64 * side),
                None => (name, side, side),
            };
            let mut life = AnyEngine::empty(engine, size, size, Rules::CONWAY)?;
            life.write_window(0, 0, &soup);
            let mut viewport = Viewport::new(WIDTH, HEIGHT)?;
            viewport.fit(Rect::new(0..view, 0..view));
            let expected = diagonal(&viewport, &soup)?;
            group.bench_function(name, |bencher| {
                iter_checked(
                    bencher,
                    || {
                        expected
                            .iter()
                            .for_each(|&(at, _)| pixels.borrow_mut()[at] = 1)
                    },
                    |()| viewport.draw_rgba(&life, &palette, &mut pixels.borrow_mut()),
                    |drawn| {
                        drawn.is_ok()
                            && expected.iter().all(|&(at, red)| pixels.borrow()[at] == red)
                    },
                );
            });
        }
    }
    Ok(())
}

/// The index and the right value of the red byte of each pixel along a diagonal of the frame.
fn diagonal(viewport: &Viewport, board: &Grid) -> Result<Vec<(usize, u8)>> {
    let side = (viewport.zoom().recip().ceil() as usize).next_power_of_two();
    let pixel = |(x, y): (usize, usize)| {
        let (left, top) = viewport.cell_at(x as f64 + 0.5, y as f64 + 0.5);
        let span = |cell: i64| cell as usize / side * side..(cell as usize / side + 1) * side;
        let live = board
            .cropped(Rect::new(span(left), span(top)))?
            .population();
        let share = (2.0 * live as f64 / (side * side) as f64).min(1.0);
        Ok((
            4 * (y * WIDTH + x),
            64 * u8::from(live > 0) + (191.0 * share.sqrt()) as u8,
        ))
    };
    ((WIDTH - HEIGHT) / 2..).zip(0..HEIGHT).map(pixel).collect()
}

/// 2,000 single steps with and without a history of 64 MiB, and the slowest of 200 steps back.
pub(crate) fn history(criterion: &mut Criterion) -> Result<()> {
    fn stepped<G: Generation>(mut life: G) -> G {
        (0..2000).for_each(|_| life.next_gen());
        life
    }
    for side in [256, 4096] {
        let start = AnyEngine::from_grid("bitpacked", &Grid::soup(side, side, 1)?, Rules::CONWAY)?;
        let mut end = start.clone();
        end.advance(2000);
        let end = end.to_grid()?;
        let is_right = |life: &dyn Generation| life.to_grid().is_ok_and(|board| board == end);
        let with_history = || History::new(start.clone(), 64 << 20);

        let mut group = criterion.benchmark_group(format!("history/{side}x{side}"));
        group.bench_function("engine alone", |bencher| {
            iter_checked(bencher, || start.clone(), stepped, |life| is_right(&life));
        });
        group.bench_function("with a history", |bencher| {
            iter_checked(bencher, with_history, stepped, |life| is_right(&life));
        });
        let slowest_step_back = |_| {
            let (mut life, mut slowest) = (stepped(with_history()), Duration::ZERO);
            life.advance(200);
            for generation in (2000..2200).rev() {
                slowest = slowest.max(timed(|| life.seek(generation)).1);
            }
            assert!(is_right(&life), "the answer is wrong");
            slowest
        };
        group.bench_function("slowest step back", |bencher| {
            bencher.iter_custom(|runs| (0..runs).map(slowest_step_back).sum());
        });
    }
    Ok(())
}
