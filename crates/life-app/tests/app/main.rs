//! `life-app` through its public interface.

#[cfg(feature = "history")]
mod history;
mod patterns;
#[cfg(feature = "run")]
mod run;
mod viewport;
