//! Files that earlier releases wrote, which every later release must read.
//!
//! Never change a file under `tests/fixtures`. When what is written changes, add a folder.

use std::path::Path;

use life_core::{Boundary, Grid, Rules};
use life_formats::{Format, Metadata, Pattern, Placement};

/// The release that first wrote each file, its name, and its format.
const FILES: [(&str, &str, Format); 9] = [
    ("0.1.0", "soup.rle", Format::Rle),
    ("0.1.0", "soup.rle.gz", Format::Rle),
    ("0.1.0", "soup.cells", Format::Cells),
    ("0.1.0", "soup.picture", Format::Picture),
    ("0.1.0", "soup.digits", Format::Digits),
    ("0.1.0", "soup.lif", Format::Life106),
    ("0.2.0", "soup.mc", Format::Macrocell),
    ("0.3.0", "soup.cells", Format::Cells),
    ("0.3.0", "soup.lif", Format::Life106),
];

fn grid() -> Grid {
    Grid::soup_with_density(67, 6, 1, 0.25).unwrap()
}

/// What every fixture was written from.
fn original() -> Pattern {
    let mut metadata = Metadata::default();
    metadata.name = Some("Soup".into());
    metadata.author = Some("SplitMix64".into());
    metadata.comments = vec!["Name: only a comment".into(), String::new(), "Café".into()];
    let rules = "B36/S23"
        .parse::<Rules>()
        .unwrap()
        .with_boundary(Boundary::Wrap);
    let pattern = Pattern::from_grid(&grid(), rules).unwrap();
    pattern.with_generation(1234).with_metadata(metadata)
}

fn fixture(release: &str, name: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/{release}/{name}"))
}

#[test]
fn every_release_is_still_read() {
    let original = original();
    for (release, name, format) in FILES {
        let pattern = Pattern::open(fixture(release, name)).unwrap();
        let placed = pattern.place(Placement::new().size(67, 6)).unwrap();
        assert_eq!(placed.to_grid().unwrap(), grid(), "{release}/{name}");
        assert_eq!(
            (pattern.format(), pattern.warnings()),
            (Some(format), &[][..])
        );
        if !matches!(format, Format::Picture | Format::Digits) {
            assert_eq!(pattern.metadata(), original.metadata(), "{release}/{name}");
        }
        if matches!(format, Format::Rle | Format::Macrocell) || release >= "0.3.0" {
            assert_eq!(
                (pattern.rules(), pattern.generation()),
                (original.rules(), 1234)
            );
            assert_eq!(pattern.board_size(), Some((67, 6)));
        }
    }
}

#[test]
fn the_latest_fixtures_are_what_is_written_today() {
    for &format in Format::WRITABLE {
        // The bytes of gzip depend on the version of the compressor.
        let is_wanted = |file: &(_, &str, _)| file.2 == format && !file.1.ends_with(".gz");
        let (release, name, _) = FILES.into_iter().rfind(is_wanted).unwrap();
        let kept = std::fs::read_to_string(fixture(release, name)).unwrap();
        assert_eq!(crate::written(&original(), format), kept, "{name}");
    }
}

#[test]
fn a_saved_plane_is_still_read_with_its_place() {
    for name in ["plane.rle", "plane.cells", "plane.lif", "plane.mc"] {
        let pattern = Pattern::open(fixture("0.3.0", name)).unwrap();
        assert!(pattern.needs_plane(Placement::new()), "{name}");
        assert_eq!(
            (pattern.rules(), pattern.generation()),
            ("B36/S23".parse().ok(), 12)
        );
        let live = pattern.cropped();
        let placed = live.place(Placement::new()).unwrap();
        assert_eq!(placed.position(), (-67, 903), "{name}");
        assert_eq!(placed.to_grid().unwrap().to_string(), ".O.\n..O\nOOO");
    }
}
