use life_census::pattern;
use life_core::{ErrorKind, Grid, Rules};

use crate::{cells, on_plane};

fn code_of(grid: Grid) -> String {
    on_plane(&[(0, 0, grid)])
        .whole
        .unwrap()
        .apgcode()
        .to_owned()
}

#[test]
fn every_named_object_has_its_own_code_however_it_is_turned_and_in_another_phase() {
    let lines = include_str!("../../src/names.txt").lines();
    for (nth, line) in (0..).zip(lines) {
        let (code, name) = line.split_once(' ').unwrap();
        assert!(!name.contains([',', '"']), "a name is a plain field of CSV");
        assert_eq!(
            pattern(&name.to_uppercase()).unwrap(),
            pattern(code).unwrap(),
            "{name}"
        );
        let mut grid = pattern(code).unwrap().rotated(nth).unwrap();
        if nth % 8 > 3 {
            grid.flip_horizontal();
        }
        let mut roomy = Grid::new(grid.width() + 2, grid.height() + 2).unwrap();
        roomy.paste(1, 1, &grid);
        let whole = on_plane(&[(0, 0, life_naive::step(&roomy, Rules::CONWAY))])
            .whole
            .unwrap();
        assert_eq!((whole.apgcode(), whole.name()), (code, Some(name)));
    }
}

#[test]
fn gaps_and_empty_strips_are_spelt_as_others_spell_them() {
    let block = || cells("block");
    assert_eq!(code_of(cells("OO..OO OO..OO")), "xs8_33w33");
    assert_eq!(cells("xs8_33yzy033").width(), 47);
    assert_eq!(cells("xs8_33zz33").height(), 12);
    assert_eq!(code_of(cells("xs8_33yzy033")), "xs8_33yzy033");
    assert_eq!(code_of(cells("OO.OO .O.O. .O.O. OO.OO")), "xs12_raar");
    assert_eq!(code_of(cells("xs0_0")), "xs0_0");
    let apart = on_plane(&[(0, 0, block()), (300, 300, block())]);
    assert_eq!(apart.whole.unwrap().apgcode(), "ov_s8");
}

#[test]
fn what_spells_no_cells_is_refused() {
    let vast = format!("xp2_{}1{}1", "yz".repeat(5000), "z".repeat(5000));
    for (text, kind) in [
        ("xs4_34", ErrorKind::InvalidBoard),
        ("xq4_15!", ErrorKind::InvalidBoard),
        ("xp2_7y", ErrorKind::InvalidBoard),
        ("xp2_", ErrorKind::InvalidBoard),
        ("ov_p30", ErrorKind::InvalidBoard),
        ("xylophone_1", ErrorKind::UnknownPattern),
        ("", ErrorKind::UnknownPattern),
        (&vast, ErrorKind::TooLarge),
    ] {
        assert_eq!(pattern(text).unwrap_err().kind(), kind, "{text}");
    }
}
