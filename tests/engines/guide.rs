//! The engine of "Write and test your own engine", with the tests that its last line makes.

#[allow(unreachable_pub)]
#[path = "../../docs/examples/my_engine.rs"]
mod my_engine;

#[test]
fn the_guide_shows_the_engine_that_is_tested() {
    let guide = include_str!("../../docs/testing.md");
    assert!(guide.contains(include_str!("../../docs/examples/my_engine.rs")));
}
