//! The sparse engine through the conformance suite, at each SIMD level that this processor has.

use life_core::Engine;
use life_kernel::Tuning;
use life_sparse::Sparse;
use life_testkit::{Subject, Suite};

fn check_every_level(suite: &Suite) {
    for tuning in Tuning::at_every_level() {
        println!("{:?}", tuning.level);
        let subject =
            Subject::new(move |grid, rules| tuning.apply(|| Sparse::from_grid(grid, rules)));
        suite.run(&subject).assert_ok();
    }
}

#[test]
fn every_level_conforms() {
    check_every_level(&Suite::new().quick());
}

#[test]
#[ignore = "slow: the whole suite, once for each level"]
fn every_level_conforms_in_full() {
    check_every_level(&Suite::new());
}
