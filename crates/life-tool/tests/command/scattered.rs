//! Boards that are vast and nearly empty cost only what lives on them.

use crate::support::Folder;

const CORNERS: &str = "x = 1000000, y = 1000000\n2o$2o999997$999998b2o$999998b2o!";

#[test]
fn opposite_corners_are_drawn_compared_and_saved() {
    let folder = Folder::new().with("far.rle", CORNERS);
    let board = "far.rle --margin 0 --max-cells 1e12";
    folder.out(&format!("run {board} -o far.png"));
    assert!(folder.path("far.png").exists());

    let report = folder.json(&format!("bench {board} -g 4 --engine sparse,hashlife"));
    assert_eq!(report["agrees"], true);

    let saved = folder.out(&format!("run {board}"));
    assert!(
        saved.ends_with("2o$2o999997$999998b2o$999998b2o!\n"),
        "{saved}"
    );
}
