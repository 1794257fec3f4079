//! A small file cannot ask for much. Were these to allocate what they name, they would not finish.

use std::fmt::Write;
use std::io;

use life_core::{Grid, Rules};
use life_formats::{ErrorKind, Format, Limits, Pattern, Placement, Remedy};
use life_naive::Naive;

use crate::{GLIDER_RLE, assert_says, gzip, read, refusal, written};

/// A macrocell file of a square with a side of `2^level`, every cell of it alive.
pub(crate) fn solid_square(level: u32) -> String {
    let mut file = format!("[M2]\n{}\n", "********$".repeat(8));
    for (level, child) in (4..=level).zip(1..) {
        writeln!(file, "{level} {child} {child} {child} {child}").unwrap();
    }
    file
}

#[test]
fn a_board_has_at_most_2_to_the_34_cells_by_default() {
    let place = |file: &str, placement| read(file).place(placement).map(|_| ());
    place("x = 131072, y = 131072\no!", Placement::new()).unwrap();
    for (file, placement) in [
        ("x = 131072, y = 131073\no!", Placement::new()),
        ("x = 1, y = 1, rule = Life:T1000000\no!", Placement::new()),
        ("#Life 1.06\n0 0\n9000000000 9000000000", Placement::new()),
        ("1000000000000000000o!", Placement::new()),
        (&solid_square(60), Placement::new()),
        ("O", Placement::new().size(1 << 20, 1 << 20)),
        ("O", Placement::new().size(usize::MAX, usize::MAX)),
        ("O", Placement::new().margin(usize::MAX)),
    ] {
        let error = place(file, placement).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TooLarge, "{file}");
        assert_says(error, " over ");
    }
}

#[test]
fn a_saved_sparse_board_opens_again_but_is_not_stored_cell_by_cell() {
    let rle = "x = 1000000, y = 1000000, rule = B3/S23:P1000000,1000000\no!";
    let far_apart = read("o999998bo999999$o!").with_limits(Limits::new().with_cells(u64::MAX));
    let trees = [read(rle), far_apart].map(|pattern| written(&pattern, Format::Macrocell));
    for file in trees.into_iter().chain([rle.to_owned()]) {
        let pattern = read(&file);
        let placed = pattern.place(Placement::new()).unwrap();
        assert_eq!(placed.width(), 1_000_000);

        let strict = read(&file).with_limits(Limits::new().with_cells(1 << 34));
        for error in [
            placed.to_grid().unwrap_err(),
            placed.to_engine::<Naive>(Rules::CONWAY).unwrap_err(),
            strict.place(Placement::new()).unwrap_err(),
        ] {
            assert_eq!(error.remedy(), Some(Remedy::RaiseLimits));
        }
    }
    let solid = solid_square(19).replace("[M2]", "[M2]\n#R Life:T1000000");
    assert_says(
        read(solid).place(Placement::new()).unwrap_err(),
        "over the limit",
    );
}

#[test]
fn comments_and_warnings_are_bounded() {
    let many = "#C\n".repeat(300_000);
    let long = format!("#C\n#N {}\n", "n".repeat(17 << 20));
    for (comments, kept) in [(many, 1 << 18), (long, 1)] {
        let pattern = read(comments + GLIDER_RLE);
        assert_eq!(
            (pattern.metadata().comments.len(), pattern.population()),
            (kept, 5)
        );
        assert_says(&pattern.warnings()[0], "only the first of them are kept");
    }
    let rules = "#r B0/S\n".repeat(100);
    assert_eq!(read(rules + "o!").warnings().len(), 1);
}

#[test]
fn a_board_that_cannot_be_allocated_is_an_error() {
    let file = b"x = 1000000000000, y = 1000000000000\no!";
    let pattern = life_formats::ReadOptions::new()
        .limits(Limits::new().with_cells(u64::MAX))
        .read(&file[..])
        .unwrap();
    let error = pattern
        .place(Placement::new())
        .unwrap()
        .to_grid()
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLarge);
}

#[test]
fn a_window_is_cut_from_a_pattern_of_any_size() {
    let window = Placement::new().size(100, 1).clip(true);
    for file in [solid_square(60), "1000000000000000000o!".into()] {
        let grid = read(file).place(window).unwrap().to_grid().unwrap();
        assert_eq!(grid.population(), 100);
    }
    assert_eq!(read(solid_square(31)).population(), 1 << 62);
    assert_eq!(read(solid_square(32)).population(), u64::MAX);
}

#[test]
fn coordinates_and_levels_stop_at_2_to_the_60() {
    let (most, over) = (1_u64 << 60, (1_u64 << 60) + 1);
    assert_eq!(read(format!("{}bo!", most - 1)).size(), (most, 1));
    for file in [
        solid_square(61),
        format!("x = {over}, y = 1\no!"),
        format!("{most}bo!"),
        format!("{}b{}!", most - 500, "99o".repeat(6)),
        format!("o{most}$$o!"),
        format!("#CXRLE Pos=0,-{over}\no!"),
        format!("#Life 1.06\n{over} 0"),
        format!("#Life 1.05\n#P 0 {most}\n*\n*"),
        format!("#CXRLE Pos={most},0\nbo!"),
    ] {
        assert_eq!(refusal(&file).kind(), ErrorKind::TooLarge, "{file}");
    }
}

#[test]
fn gzip_unpacks_to_no_more_than_the_limit() {
    let file = format!("{GLIDER_RLE}{}", " ".repeat(100_000));
    let read_up_to = |bytes: usize| {
        life_formats::ReadOptions::new()
            .limits(Limits::new().with_bytes(bytes as u64))
            .read(&gzip(&file)[..])
    };
    assert_eq!(read_up_to(file.len()).unwrap().population(), 5);
    assert_says(
        read_up_to(file.len() - 1).unwrap_err(),
        "unpacks to more than the limit",
    );
}

#[test]
fn an_endless_stream_is_refused() {
    let error = life_formats::ReadOptions::new()
        .limits(Limits::new().with_bytes(1000))
        .read(io::repeat(b'.'))
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLarge);
}

#[test]
fn the_limit_on_bytes_rises_with_that_on_cells() {
    assert_eq!(Limits::new().bytes(), 1 << 30);
    assert_eq!(Limits::new().with_cells(1).bytes(), 1 << 30);
    assert_eq!(Limits::new().with_cells(1 << 40).bytes(), 1 << 36);
}

#[test]
fn a_vast_board_is_not_drawn_cell_by_cell() {
    let file = b"x = 1000000, y = 1000000\no!";
    let pattern = life_formats::ReadOptions::new()
        .limits(Limits::new().with_cells(u64::MAX))
        .read(&file[..])
        .unwrap();
    let mut out = Vec::new();
    assert_says(
        pattern.write(&mut out, Format::Cells).unwrap_err(),
        "choose rle",
    );
    assert_eq!(out, b"");
}

#[test]
fn the_rows_of_a_board_with_no_columns_are_not_walked() {
    let grid = Grid::new(0, 1 << 59).unwrap();
    let pattern = Pattern::from_grid(&grid, Rules::CONWAY).unwrap();
    assert_eq!(written(&pattern, Format::Cells), "");
    assert_eq!(read(written(&pattern, Format::Rle)).size(), (0, 1 << 59));
}
