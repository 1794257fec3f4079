//! A file's rule is used, replaced on request, or refused. It is never dropped in silence.

use life_core::{Boundary, Rules};
use life_formats::{ErrorKind, ReadOptions, Remedy};

use crate::{GLIDER, assert_says, board, picture, read, refusal};

fn high_life() -> Rules {
    Rules::new(&[3, 6], &[2, 3]).unwrap()
}

#[test]
fn a_rule_line_counts_however_it_is_spelt_and_in_every_format() {
    for line in [
        "#r B36/S23",
        "#rb36/s23",
        "#r23/36",
        "#R 23/36",
        "#RB36/S23",
        "#rhighlife",
        "#R HighLife",
        "#rule B36/S23",
        "#Rule: High Life",
        "#RULE = b36s23",
    ] {
        for file in [
            "?\nx = 1, y = 1\no!",
            "x = 1, y = 1\n?\no!",
            "x = 1, y = 1\no\n?\n!",
            "?\no!",
            "?\nO",
            "?\n1,0,0",
            "#Life 1.05\n?\n*",
            "#Life 1.06\n0 0\n?",
            "[M2]\n?\n*$",
        ] {
            let file = file.replace('?', line);
            let pattern = read(&file);
            assert_eq!(
                (pattern.rules(), pattern.population()),
                (Some(high_life()), 1),
                "{file}"
            );
            assert_eq!(pattern.warnings(), [], "{file}");
        }
    }
    for line in ["#random soup", "#Remark", "#rules are fun", "#R 3 4"] {
        assert_eq!(
            read(format!("{line}\nx = 1, y = 1\no!")).rules(),
            None,
            "{line}"
        );
    }
    for line in ["#rb2-a/s12", "#R WireWorld"] {
        let error = refusal(format!("x = 1, y = 1\n{line}\no!"));
        assert_eq!(error.kind(), ErrorKind::Unsupported, "{line}");
    }
}

#[test]
fn a_header_may_have_other_keys_and_a_named_rule() {
    for header in [
        "x = 3, y = 3, h = 4, v = 5, rule = B36/S23",
        "x=3,y=3,rule=B36/S23,h=4",
        "x = 3, y = 3, rule = High Life, skip = 10, name = A glider",
        "x = 3, y = 3, rules = 23/36 fps = 3",
    ] {
        for gap in ["\n", " "] {
            let pattern = read(format!("{header}{gap}bo$2bo$3o!"));
            assert_eq!(pattern.rules(), Some(high_life()), "{header}");
            assert_eq!(board(&pattern).to_string(), GLIDER, "{header}");
        }
    }
    let day_and_night = read("x = 1, y = 1, rule = Day & Night:T4,4\no!");
    assert_eq!(day_and_night.rules().unwrap().to_string(), "B3678/S34678");
}

#[test]
fn a_lone_rule_counts_wherever_it_is_and_two_must_agree() {
    for file in [
        "x = 1, y = 1\no!\n#r B36/S23",
        "!Rule: HighLife\nO",
        "#C B36/S23\nx = 1, y = 1\no!",
        "#C Rule: Life\nx = 1, y = 1, rule = B36/S23\no!",
    ] {
        assert_eq!(read(file).rules(), Some(high_life()), "{file}");
    }
    for file in [
        "#r B36/S23\nx = 1, y = 1, rule = Life\no!",
        "#Life 1.05\n#R 23/36\n#N\n*",
        "x = 1, y = 1, rule = Life\n#r B36/S23\no!",
        "!B3/S23\n!B36/S23\nO",
    ] {
        assert_says(refusal(file), "two rules");
        let replaced = ReadOptions::new().rule(high_life()).parse(file).unwrap();
        assert_eq!(replaced.rules(), Some(high_life()), "{file}");
    }
    assert_says(
        refusal("#r Life:P3,3\nx = 1, y = 1, rule = Life:T3,3\no!"),
        "two different boards",
    );
    let agreed = read("#r 23/3\nx = 1, y = 1, rule = Life:T3,3\n#r b3s23\no!");
    let torus = Rules::CONWAY.with_boundary(Boundary::Wrap);
    assert_eq!(
        (agreed.rules(), agreed.board_size()),
        (Some(torus), Some((3, 3)))
    );
}

#[test]
fn any_rule_can_be_replaced() {
    let options = ReadOptions::new().rule(high_life());
    let map = format!("MAP{}==", "AR/+".repeat(21));
    for rule in [
        "B2-a/S12",
        "WireWorld",
        "R5,C0,M1,S34..58,B34..45,NM",
        "LifeSuper",
        &map,
    ] {
        for file in ["x = 2, y = 1, rule = ?:T4,3\nAo!", "[M2]\n#R ?:T4,3\n**$"] {
            let file = file.replace('?', rule);
            assert_eq!(refusal(&file).remedy(), Some(Remedy::ReplaceRule), "{file}");
            let pattern = options.read(file.as_bytes()).unwrap();
            assert_eq!(
                pattern.rules(),
                Some(high_life().with_boundary(Boundary::Wrap))
            );
            assert_eq!(
                (pattern.board_size(), pattern.population()),
                (Some((4, 3)), 2)
            );
        }
    }
    assert_eq!(options.read(&b"O"[..]).unwrap().rules(), Some(high_life()));
    let was_b0 = options
        .read(&b"x = 1, y = 1, rule = B0/S8\no!"[..])
        .unwrap();
    assert_eq!(was_b0.warnings(), []);
}

#[test]
fn a_replaced_rule_does_not_hide_a_third_state() {
    for cells in [".B", "C", "O", "pA", "xA"] {
        let file = format!("x = 2, y = 1, rule = WireWorld\n{cells}!");
        let error = ReadOptions::new()
            .rule(Rules::CONWAY)
            .read(file.as_bytes())
            .unwrap_err();
        assert_says(&error, "third state");
        assert_eq!(error.remedy(), None);
    }
}

#[test]
fn any_topology_can_be_replaced() {
    for (suffix, size) in [
        ("K10*,8", Some((10, 8))),
        ("K10,8*+1", Some((10, 8))),
        ("C10,8", Some((10, 8))),
        ("S10", Some((10, 10))),
        ("T10-2,8", Some((10, 8))),
        ("T0,8", None),
    ] {
        let file = format!("x = 1, y = 1, rule = B36/S23:{suffix}\no!");
        assert_eq!(refusal(&file).remedy(), Some(Remedy::ReplaceBoundary));
        let pattern = ReadOptions::new()
            .boundary(Boundary::Wrap)
            .read(file.as_bytes())
            .unwrap();
        assert_eq!(
            pattern.rules(),
            Some(high_life().with_boundary(Boundary::Wrap))
        );
        assert_eq!(pattern.board_size(), size, "{suffix}");
    }
}

#[test]
fn mcell_gives_its_rule_board_and_boundary() {
    let file = "#MCell 4.20\n#GAME Life\n#RULE 23/36\n#SPEED 20\n#BOARD 6x4\n#WRAP 1\n#D Hi\n#L .A$2.\n#L B$3A";
    let pattern = read(file);
    assert_eq!(
        pattern.rules(),
        Some(high_life().with_boundary(Boundary::Wrap))
    );
    assert_eq!(pattern.metadata().comments, ["Hi"]);
    assert_eq!(picture(file), "......\n...O..\n....O.\n..OOO.");
    assert_eq!(picture("#MCell 4.20\n#BOARD 4x1\n#L 3.A"), "...O");
    assert_says(refusal("#MCell 4.20\n#GAME Life"), "cut short");
    assert_says(refusal("#MCell 4.20\n#L A$\n2A"), "starts with `#L`");

    let other = "#MCell 4.20\n#GAME Generations\n#RULE 345/2/4\n#L 2A";
    assert_says(refusal(other), "game \"Generations\"");
    let replaced = ReadOptions::new()
        .rule(high_life())
        .read(other.as_bytes())
        .unwrap();
    assert_eq!(
        (replaced.rules(), replaced.population()),
        (Some(high_life()), 2)
    );
}

#[test]
fn a_rule_in_any_comment_is_used_or_refused() {
    let body = "x = 3, y = 3\nbo$2bo$3o!";
    let mut files =
        Vec::from([" B36/S23", "\nB36/S23", "\nrule = B36/S23"].map(|end| format!("{body}{end}")));
    for top in [
        "B36/S23",
        "!Rule: B36/S23 (HighLife)",
        "!S23/B36",
        "!Rules: B36/S23",
    ] {
        files.push(format!("{top}\n{}", crate::GLIDER));
    }
    for file in files {
        assert_eq!(
            read(&file).rules().unwrap().to_string(),
            "B36/S23",
            "{file}"
        );
    }
    for rule in ["B2-a/S12", "B2/S34H", "B5-8/S4-8"] {
        let error = refusal(format!("#C Rule: {rule}\n{body}"));
        assert_eq!(error.remedy(), Some(life_formats::Remedy::ReplaceRule));
    }
    for prose in [
        "Rule: see http://example.org/b3",
        "b/c it flies",
        "B36/S23 has it too",
        "12/25",
    ] {
        assert_eq!(read(format!("#C {prose}\n{body}")).rules(), None);
    }
}
