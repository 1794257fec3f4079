//! Soups are the same on every platform and in every release. A failure here is a broken promise:
//! mend the code, never the numbers, which a separate program worked out from the documentation.

use life_core::{ErrorKind, Grid};

use crate::assert_refused;

#[test]
fn a_soup_is_the_output_of_splitmix64() {
    for (seed, words) in [
        (0, [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]),
        (1, [0x910a_2dec_8902_5cc1, 0xbeeb_8da1_658e_ec67]),
        (u64::MAX, [0xe4d9_7177_1b65_2c20, 0xe99f_f867_dbf6_82c9]),
    ] {
        assert_eq!(Grid::soup(128, 1, seed).unwrap().row_words(0), words);
    }
}

#[test]
fn each_row_takes_whole_outputs_and_drops_the_surplus() {
    let stream = Grid::soup(256, 1, 9).unwrap();
    let (words, ragged) = (stream.row_words(0), Grid::soup(70, 2, 9).unwrap());
    assert_eq!(ragged.row_words(0), [words[0], words[1] & 0x3f]);
    assert_eq!(ragged.row_words(1), [words[2], words[3] & 0x3f]);
}

#[test]
fn other_densities_are_as_stable() {
    for (density, words) in [
        (0.25, [0x900a_0da0_0102_4c41, 0x7081_8280_ea02_410a]),
        (0.75, [0xbfeb_aded_ed8e_fce7, 0xf9d3_a6fe_ff72_dd5f]),
        (0.1, [0x0900_0600_0001_4000, 0x0000_1010_1040_8010]),
        (0.3, [0x9228_1143_0005_8182, 0x8098_10a1_4014_d218]),
        (0.37, [0x9f28_06e8_0909_778a, 0xe008_5292_1a44_c052]),
        (0.9, [0xffff_f7ef_5fdf_ffaf, 0xf7ed_f3ba_deff_ff7f]),
    ] {
        let soup = Grid::soup_with_density(128, 1, 1, density).unwrap();
        assert_eq!(soup.row_words(0), words, "{density}");
    }
}

#[test]
fn the_density_is_the_share_of_live_cells() {
    let population = |density| {
        Grid::soup_with_density(500, 200, 3, density)
            .unwrap()
            .population()
    };
    assert_eq!(
        [0.0, 1e-12, 1.0 - 1e-12, 1.0].map(population),
        [0, 0, 100_000, 100_000]
    );
    for percent in [1, 20, 50, 85] {
        let found = population(percent as f64 / 100.0);
        assert!(
            found.abs_diff(1000 * percent) < 600,
            "{found} at {percent}%"
        );
    }
}

#[test]
fn a_density_that_is_no_probability_is_refused() {
    for density in [-0.01, 1.01, f64::NAN, f64::INFINITY] {
        let soup = Grid::soup_with_density(4, 4, 1, density);
        assert_refused(soup, ErrorKind::InvalidBoard, &format!("not {density}"));
    }
}
