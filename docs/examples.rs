//! Runs the Rust examples in the manual as documentation tests.

#[doc = include_str!("../README.md")]
mod readme {}

#[doc = include_str!("ladder.md")]
mod ladder {}

#[doc = include_str!("engines.md")]
mod engines {}

#[cfg(feature = "gpu")]
#[doc = include_str!("gpu.md")]
mod gpu {}

#[doc = include_str!("benchmarks.md")]
mod benchmarks {}

#[doc = include_str!("formats.md")]
mod formats {}

#[doc = include_str!("testing.md")]
mod testing {}

#[doc = include_str!("search.md")]
mod search {}

#[doc = include_str!("objects.md")]
mod objects {}

#[doc = include_str!("apps.md")]
mod apps {}

#[doc = concat!("```\n", include_str!("examples/editor.rs"), "```")]
mod editor {}

#[doc = concat!("```\n", include_str!("examples/render_loop.rs"), "```")]
mod render_loop {}
