//! Input on which Golly gives a wrong or empty pattern and reports success, hangs, or crashes.

use life_core::Grid;
use life_formats::{ErrorKind, Pattern, Placement};

use crate::{GLIDER, GLIDER_RLE, assert_says, gzip, picture, read, refusal};

#[test]
fn an_empty_file() {
    for file in [b"".to_vec(), b" \r\n".to_vec(), "\u{feff}".into(), gzip("")] {
        assert_says(refusal(file), "the file is empty");
    }
}

#[test]
fn a_folder() {
    let folder = tempfile::tempdir().unwrap();
    assert_says(Pattern::open(&folder).unwrap_err(), "it is a folder");
}

#[test]
fn gzip_cut_anywhere() {
    let whole = gzip(GLIDER_RLE);
    for length in 2..whole.len() {
        assert_says(refusal(&whole[..length]), "the gzip data is");
    }
}

#[test]
fn gzip_with_any_byte_corrupt() {
    let whole = gzip(GLIDER_RLE);
    // The first ten bytes are a header, most of which no checksum covers.
    for index in 10..whole.len() {
        let mut corrupt = whole.clone();
        corrupt[index] ^= 1;
        assert_says(refusal(corrupt), "the gzip data is");
    }
}

#[test]
fn a_byte_order_mark() {
    let pattern = read("\u{feff}#CXRLE Gen=7\nx = 3, y = 3\nbo$2bo$3o!");
    assert_eq!((pattern.generation(), pattern.population()), (7, 5));
}

#[test]
fn an_html_error_page() {
    let page = "\n<!DOCTYPE html>\n<title>Not found</title>\n<script>\nx = 1, y = 1\n</script>";
    assert_says(refusal(page), "this is a web page");
}

#[test]
fn random_bytes() {
    for seed in 0..500 {
        let noise = Grid::soup(64 * (8 + seed as usize), 1, seed).unwrap();
        let bytes: Vec<u8> = noise
            .row_words(0)
            .iter()
            .flat_map(|word| word.to_le_bytes())
            .collect();
        assert_eq!(refusal(bytes).kind(), ErrorKind::Malformed);
    }
    assert_says(
        refusal(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"),
        "the image is bad",
    );
}

#[test]
fn asterisks_in_plaintext() {
    assert_eq!(picture("!Name: Glider\n.*\n..*\n***"), GLIDER);
}

#[test]
fn a_count_over_32_bits() {
    let pattern = read("x = 1, y = 1\n4294967297o!");
    assert_eq!(pattern.population(), (1 << 32) + 1);
    let error = pattern.place(Placement::new().size(8, 8)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::DoesNotFit);
}

#[test]
fn a_count_of_twenty_digits() {
    let error = refusal("x = 1, y = 1\n99999999999999999999o!");
    assert_eq!((error.kind(), error.line()), (ErrorKind::TooLarge, Some(2)));
}

#[test]
fn a_macrocell_node_of_the_wrong_level() {
    let error = refusal("[M2]\n*$\n5 1 0 0 0");
    assert_says(error, "line 3, column 3: node 1 has level 3");
}

#[test]
fn an_output_folder_that_does_not_exist() {
    let folder = tempfile::tempdir().unwrap();
    let error = read(GLIDER_RLE).save(folder.path().join("missing/a.rle"));
    assert_says(error.unwrap_err(), "missing does not exist");
}

#[test]
fn cells_outside_the_files_own_board() {
    let pattern = read("x = 5, y = 1, rule = B3/S23:P3,3\n5o!");
    let error = pattern.place(Placement::new()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::DoesNotFit);
}
