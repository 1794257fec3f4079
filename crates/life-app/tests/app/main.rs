//! `life-app` through its public interface.

#[cfg(feature = "history")]
mod history;
mod patterns;
mod viewport;
