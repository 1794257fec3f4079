//! Drives the `life` binary as a user does.

mod bench;
mod boards;
mod edge;
mod images;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(unix)]
mod manual;
mod objects;
mod plane;
mod refusals;
mod run;
mod scattered;
mod search;
mod series;
#[cfg(target_os = "linux")]
mod signals;
mod support;
#[cfg(unix)]
mod terminal;
