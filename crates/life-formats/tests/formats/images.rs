//! Images of a pixel a cell.

use life_formats::{ErrorKind, Limits, Pattern, ReadOptions};
use png::{BitDepth, ColorType, Encoder};

use crate::exercise::exercise;
use crate::{GLIDER, assert_says, board, gzip, picture, read_with, refusal};

/// The glider as a PNG, with these bytes for a dead pixel and a live one.
fn png(colour: ColorType, dead: &[u8], alive: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, 3, 3);
    encoder.set_color(colour);
    if dead.len() > colour.samples() {
        encoder.set_depth(BitDepth::Sixteen);
    }
    if colour == ColorType::Indexed {
        encoder.set_palette(&[255, 255, 0, 0, 0, 255]);
    }
    let cells = GLIDER.lines().flat_map(str::chars);
    let pixels = cells.flat_map(|cell| if cell == 'O' { alive } else { dead });
    let mut writer = encoder.write_header().unwrap();
    writer
        .write_image_data(&Vec::from_iter(pixels.copied()))
        .unwrap();
    writer.finish().unwrap();
    file
}

fn gliders() -> [Vec<u8>; 12] {
    [
        png(ColorType::Grayscale, &[255], &[0]),
        png(ColorType::Grayscale, &[1, 0], &[0, 255]),
        png(ColorType::Indexed, &[0], &[1]),
        png(ColorType::Rgb, &[0, 200, 0], &[200, 0, 0]),
        png(ColorType::Rgba, &[0, 0, 0, 0], &[255, 255, 255, 255]),
        png(ColorType::GrayscaleAlpha, &[0, 0], &[0, 255]),
        b"P1\n# a comment\n3 3\n0 1 0\n0 0 1\n1 1 1\n".into(),
        b"P1 3 3 010001111".into(),
        b"P4\n3 3\n\x40\x20\xe0".into(),
        b"P2\n3 3\n1\n1 0 1\n1 1 0\n0 0 0\n".into(),
        b"P5\n3 3\n255\n\xc8\x0a\xc8\xc8\xc8\x0a\x0a\x0a\x0a".into(),
        gzip("P2 3 3 999 9 0 9 9 9 0 0 0 0"),
    ]
}

#[test]
fn the_darker_colour_is_alive_unless_the_lighter_is_named() {
    for file in gliders() {
        assert_eq!(picture(&file), GLIDER, "{}", file.escape_ascii());
        let told = |alive| read_with(alive, &file).map(|pattern| board(&pattern).to_string());
        assert_eq!(told("dark").unwrap(), GLIDER);
        assert_eq!(told("light").unwrap(), "O.O\nOO.\n...");
        assert_says(told("*").unwrap_err(), "only \"light\", \"dark\"");
    }
}

#[test]
fn one_colour_is_alive_if_it_is_dark() {
    assert_eq!(picture("P1 2 1 0 0"), "..");
    assert_eq!(picture("P1 2 1 1 1"), "OO");
    assert_eq!(read_with("light", "P1 2 1 1 1").unwrap().population(), 0);
    let clear = png(ColorType::Rgba, &[0, 0, 0, 0], &[9, 9, 9, 0]);
    assert_eq!(picture(clear), "...\n...\n...");
}

#[test]
fn what_is_not_one_board_of_two_colours_is_refused() {
    assert_says(refusal("P2 3 1 9 0 5 9"), "more than two colours");
    assert_says(refusal("P1 1 1 0\nP1 1 1 1"), "another image");
    assert_says(refusal("P1 2 1 0 1 1 0"), "more pixels");
    assert_says(refusal("P1 2 2 0 1 1"), "the image is bad");
    assert_says("P2 1 1 9 0".parse::<Pattern>().unwrap_err(), "PGM image");
    assert_eq!(picture("P2 oscillator\nOOO"), "OOO");
}

#[test]
fn the_limits_are_checked_before_the_pixels_are_stored() {
    for file in ["P4 1000000 1000000 ", "P5 100000 100000 255 "] {
        assert_eq!(refusal(file).kind(), ErrorKind::TooLarge);
    }
    let options = ReadOptions::new().limits(Limits::new().with_cells(8));
    for file in gliders() {
        assert_eq!(
            options.read(&file[..]).unwrap_err().kind(),
            ErrorKind::TooLarge
        );
    }
}

#[test]
fn no_damage_causes_a_panic() {
    for file in gliders() {
        for index in 0..file.len() {
            exercise(&file[..index]);
            for byte in [0, b' ', b'0', b'9', 0xff] {
                let mut damaged = file.clone();
                damaged[index] = byte;
                exercise(&damaged);
            }
        }
    }
}
