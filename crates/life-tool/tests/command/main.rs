//! Drives the `life` binary as a user does.

mod bench;
mod boards;
mod images;
#[cfg(unix)]
mod manual;
mod refusals;
mod run;
mod scattered;
#[cfg(target_os = "linux")]
mod signals;
mod support;
#[cfg(unix)]
mod terminal;
