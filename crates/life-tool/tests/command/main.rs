//! Drives the `life` binary as a user does.

mod bench;
mod boards;
mod images;
#[cfg(unix)]
mod manual;
mod refusals;
mod run;
#[cfg(target_os = "linux")]
mod scattered;
mod signals;
mod support;
#[cfg(unix)]
mod terminal;
