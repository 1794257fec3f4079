use life_app::{Palette, Viewport};
use life_engines::{AnyEngine, Error, ErrorKind, Generation, Grid, Rect, Rules};

const DEAD: [u8; 4] = [0, 0, 0, 255];
const ALIVE: [u8; 4] = [255; 4];
const OUTSIDE: [u8; 4] = [9, 0, 0, 0];
const LINE: [u8; 4] = [0, 9, 0, 0];
const PALETTE: Palette = Palette::new(DEAD, ALIVE)
    .with_outside(OUTSIDE)
    .with_grid_lines(LINE);

fn engine(name: &str, grid: &Grid) -> AnyEngine {
    AnyEngine::from_grid(name, grid, Rules::CONWAY).unwrap()
}

fn grey(viewport: &mut Viewport, life: &impl Generation) -> Vec<u8> {
    let mut pixels = vec![77; viewport.width() * viewport.height()];
    viewport.draw_grey(life, &mut pixels).unwrap();
    pixels
}

fn rgba(viewport: &mut Viewport, life: &impl Generation) -> Vec<[u8; 4]> {
    let mut pixels = vec![[77; 4]; viewport.width() * viewport.height()];
    viewport
        .draw_rgba(life, &PALETTE, pixels.as_flattened_mut())
        .unwrap();
    pixels
}

fn picture(viewport: &mut Viewport, life: &impl Generation) -> String {
    let letter = |&pixel: &[u8; 4]| match pixel {
        DEAD => '.',
        ALIVE => 'O',
        OUTSIDE => '~',
        LINE => '+',
        _ => 'o',
    };
    let pixels = rgba(viewport, life);
    let rows = pixels
        .chunks(viewport.width())
        .map(|row| row.iter().map(letter).collect());
    rows.collect::<Vec<String>>().join(" ")
}

/// The documented shade of the square under a pixel, cell by cell, or `None` off the board.
fn expected(viewport: &Viewport, grid: &Grid, x: usize, y: usize) -> Option<u8> {
    let side = ((1.0 / viewport.zoom()).ceil() as usize).next_power_of_two();
    let (x, y) = viewport.cell_at(x as f64 + 0.5, y as f64 + 0.5);
    let span = |cell: i64, end: usize| {
        let first = usize::try_from(cell).ok()? / side * side;
        (first < end).then_some(first..end.min(first + side))
    };
    let (columns, rows) = (span(x, grid.width())?, span(y, grid.height())?);
    let in_row = |y| columns.clone().filter(|&x| grid.get(x, y)).count();
    let share = rows.map(in_row).sum::<usize>() as f64 / (side * side) as f64;
    Some(match share {
        0.0 => 0,
        _ => 64 + (191.0 * (2.0 * share).min(1.0).sqrt()) as u8,
    })
}

#[test]
fn every_pixel_shows_the_square_under_it_at_any_zoom_and_place() {
    let mut random = fastrand::Rng::with_seed(1);
    for (size, density) in [
        ((333, 150), 0.1),
        ((1100, 700), 0.3),
        ((65, 1), 1.0),
        ((0, 0), 0.5),
    ] {
        let grid = Grid::soup_with_density(size.0, size.1, 1, density).unwrap();
        let life = engine("bitpacked", &grid);
        for step in -44..16 {
            let (width, height) = (random.usize(1..150), random.usize(1..90));
            let mut viewport = Viewport::new(width, height).unwrap();
            viewport.fit(Rect::new(0..size.0, 0..size.1));
            viewport.zoom_at(
                (f64::from(step) / 4.0).exp2(),
                width as f64 / 2.0,
                height as f64 / 2.0,
            );
            viewport.pan(random.f64() * 30.0 - 15.0, random.f64() * 30.0 - 15.0);
            let (greys, colours) = (grey(&mut viewport, &life), rgba(&mut viewport, &life));
            for at in 0..width * height {
                let shade = expected(&viewport, &grid, at % width, at / width);
                let colour = shade.map_or(OUTSIDE, |shade| PALETTE.colour(shade));
                let wanted = (shade.unwrap_or(0), colour);
                assert_eq!(
                    (greys[at], colours[at]),
                    wanted,
                    "pixel {at} of {viewport:?}"
                );
            }
        }
    }
}

#[test]
fn a_fitted_board_is_centred_and_whole() {
    let life = engine("naive", &"O..\n..O".parse().unwrap());
    let mut viewport = Viewport::new(13, 6).unwrap();
    viewport.fit(Rect::new(0..3, 0..2));
    let rows = ["~~OOO......~~"; 3].join(" ") + " " + &["~~......OOO~~"; 3].join(" ");
    assert_eq!(picture(&mut viewport, &life), rows);
    assert_eq!(
        [viewport.cell_at(4.9, 2.9), viewport.cell_at(5.0, 3.0)],
        [(0, 0), (1, 1)]
    );
    assert_eq!(viewport.cell_at(1.0, -1.0), (-1, -1));
}

#[test]
fn one_live_cell_shows_wherever_it_is_however_small_it_is_drawn() {
    for (x, y) in (0..50).flat_map(|at| [(at * 20, 0), (999 - at, 700 - at)]) {
        let life = engine(
            "sparse",
            &Grid::from_live_cells(1000, 701, [(x, y)]).unwrap(),
        );
        for (width, height) in [(1, 1), (7, 30), (90, 17), (333, 333)] {
            let mut viewport = Viewport::new(width, height).unwrap();
            viewport.fit(Rect::new(0..1000, 0..701));
            let brightest = grey(&mut viewport, &life).into_iter().max();
            assert!(brightest >= Some(64), "{x}, {y} in {viewport:?}");
        }
    }
}

#[test]
fn the_corners_of_a_fitted_part_are_in_sight() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let mut span = || {
            let first = random.usize(..3000);
            first..first + random.usize(1..5000)
        };
        let part = Rect::new(span(), span());
        let mut viewport = Viewport::new(random.usize(1..60), random.usize(1..60)).unwrap();
        viewport.fit(part);
        for (x, y) in [
            (part.left, part.top),
            (part.columns().end - 1, part.rows().end - 1),
        ] {
            let mut life = AnyEngine::empty("sparse", 8000, 8000, Rules::CONWAY).unwrap();
            life.set(x, y, true);
            assert!(
                grey(&mut viewport, &life).into_iter().max() >= Some(64),
                "{part:?}"
            );
        }
    }
}

#[test]
fn grid_lines_come_at_a_zoom_of_five() {
    let life = engine("naive", &"O.".parse().unwrap());
    let mut viewport = Viewport::new(11, 6).unwrap();
    viewport.set_grid_lines(true);
    viewport.zoom_at(4.0, 0.0, 0.0);
    assert!(!picture(&mut viewport, &life).contains('+'));
    viewport.zoom_at(5.0, 0.0, 0.0);
    let rows = ["OOOO+....+~"; 4].join(" ") + " ++++++++++~ ~~~~~~~~~~~";
    assert_eq!(picture(&mut viewport, &life), rows);
    assert_eq!(grey(&mut viewport, &life)[3..6], [255, 0, 0]);
    viewport.resize(10, 5).unwrap();
    viewport.fit(Rect::new(0..2, 0..1));
    assert!(picture(&mut viewport, &life).starts_with("OOOO+....+ "));
}

#[test]
fn zooming_and_resizing_keep_their_place_far_out_on_a_board() {
    let far = (1 << 60) + 12_345;
    let mut life = AnyEngine::empty("sparse", 1 << 61, 1 << 61, Rules::CONWAY).unwrap();
    life.set(far as usize + 1, far as usize, true);
    let mut viewport = Viewport::new(4, 2).unwrap();
    viewport.move_to(far, far);
    assert_eq!(picture(&mut viewport, &life), ".O.. ....");
    for zoom in [0.37, 1e-6, 900.0, 1.0] {
        viewport.zoom_at(zoom, 1.5, 0.5);
        assert_eq!(viewport.cell_at(1.5, 0.5), (far + 1, far), "{zoom}");
    }
    viewport.resize(6, 4).unwrap();
    assert_eq!(picture(&mut viewport, &life), "...... ..O... ...... ......");
    assert_eq!(viewport.position_of(far + 1, far), (2.0, 1.0));
}

#[test]
fn a_vast_view_matches_a_small_board_with_the_same_cells() {
    let soup = Grid::soup_with_density(700, 500, 1, 0.1).unwrap();
    let small = engine("bitpacked", &soup);
    for name in ["sparse", "hashlife", "auto"] {
        let mut vast = AnyEngine::empty(name, 1 << 40, 1 << 40, Rules::CONWAY).unwrap();
        vast.write_window(1 << 35, 1 << 36, &soup);
        for level in [5, 6, 9, 30] {
            let mut viewport = Viewport::new(500, 400).unwrap();
            viewport.zoom_at(f64::from(-level).exp2(), 0.0, 0.0);
            viewport.pan(3.0, 2.0);
            let wanted = grey(&mut viewport, &small);
            viewport.move_to(1 << 35, 1 << 36);
            viewport.pan(3.0, 2.0);
            assert!(wanted[2 * 500 + 3] >= 64);
            assert!(
                grey(&mut viewport, &vast) == wanted,
                "{name} at level {level}"
            );
        }
    }
}

#[test]
fn no_number_is_too_strange() {
    let strange = [
        f64::NAN,
        f64::INFINITY,
        f64::NEG_INFINITY,
        f64::MAX,
        -1.0,
        0.0,
        1e-300,
        3.0,
    ];
    let mut life = AnyEngine::empty("hashlife", usize::MAX, usize::MAX, Rules::CONWAY).unwrap();
    life.set(0, 0, true);
    for (width, height) in [(0, 0), (0, 3), (3, 0), (5, 4)] {
        let mut viewport = Viewport::new(width, height).unwrap();
        for (a, b) in strange.into_iter().flat_map(|a| strange.map(|b| (a, b))) {
            viewport.zoom_at(a, b, a);
            viewport.pan(b, a);
            viewport.cell_at(a, b);
            assert!(viewport.position_of(i64::MIN, i64::MAX).0.is_finite());
            grey(&mut viewport, &life);
        }
        viewport.fit(Rect::new(0..usize::MAX, 0..usize::MAX));
        assert_eq!(grey(&mut viewport, &life).contains(&64), width * height > 0);
    }
}

#[test]
fn a_wrong_buffer_or_size_and_a_failed_engine_are_errors() {
    struct Failed(AnyEngine);
    impl Generation for Failed {
        life_engines::forward_generation!(edits, steps: self => self.0);
        fn width(&self) -> usize {
            1
        }
        fn height(&self) -> usize {
            1
        }
        fn get(&self, _: usize, _: usize) -> bool {
            true
        }
        fn status(&self) -> Result<(), Error> {
            Err(Error::backend("the device is lost"))
        }
    }
    let life = engine("naive", &"O".parse().unwrap());
    let (mut viewport, mut pixels) = (Viewport::new(2, 3).unwrap(), [7; 6]);
    let error = viewport
        .draw_rgba(&life, &PALETTE, &mut pixels)
        .unwrap_err();
    assert_eq!(
        error.to_string(),
        "6 bytes are not 4 for each of 2 x 3 pixels"
    );
    let error = viewport.draw_grey(&Failed(life), &mut pixels).unwrap_err();
    assert_eq!((error.kind(), pixels), (ErrorKind::Backend, [7; 6]));
    for side in [usize::MAX, 1 << 20] {
        assert_eq!(
            viewport.resize(side, side).unwrap_err().kind(),
            ErrorKind::TooLarge
        );
    }
    assert_eq!((viewport.width(), viewport.height()), (2, 3));
}

#[test]
fn the_zoom_is_exactly_what_was_asked_for_or_what_fits() {
    for pixels_per_cell in 1..=40 {
        let mut viewport = Viewport::new(7 * pixels_per_cell, 1000).unwrap();
        viewport.fit(Rect::new(3..10, 5..9));
        assert_eq!(viewport.zoom(), pixels_per_cell as f64);
        let zoom = pixels_per_cell as f64 / 3.0;
        viewport.zoom_at(zoom, 1.0, 1.0);
        assert_eq!(viewport.zoom(), zoom);
    }
}
