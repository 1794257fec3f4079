//! The conformance suite on NEON.

#![cfg(target_arch = "aarch64")]

use life_bitpacked::BitPacked;
use life_core::Engine;
use life_kernel::Tuning;
use life_testkit::{Subject, Suite};

life_testkit::conformance!(BitPacked);

#[test]
fn the_level_in_use_is_neon() {
    assert!(Tuning::current().level.as_neon().is_some());
}

#[test]
fn tiny_tiles_conform() {
    let tiny = Tuning::current().tiny();
    let subject = Subject::new(|grid, rules| tiny.apply(|| BitPacked::from_grid(grid, rules)));
    Suite::new().quick().run(&subject).assert_ok();
}
