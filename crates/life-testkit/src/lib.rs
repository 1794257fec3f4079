//! Finds the bug in a Game of Life engine, and shows the smallest board that proves it.
//!
//! Add this crate as a dev-dependency when you write an engine of your own. One line makes a test
//! of each [`Check`]:
//!
//! ```
//! # use life_naive::Naive as MyEngine;
//! life_testkit::conformance!(MyEngine);
//! # fn main() {}
//! ```
//!
//! [`conformance!`] is a thin layer over a [`Suite`], which tests a [`Subject`] and returns a
//! [`Report`]. A subject need not implement any trait. Here is one whose edges wrap by mistake:
//!
//! ```
//! use life_testkit::{Boundary, Grid, Rules, Subject, Suite};
//!
//! let wrapping = Subject::step(|rows| {
//!     let torus = Rules::CONWAY.with_boundary(Boundary::Wrap);
//!     life_naive::step(&Grid::from_rows(rows).unwrap(), torus).to_rows()
//! });
//! let report = Suite::new().run(&wrapping);
//!
//! let failure = report.failure().unwrap();
//! assert!(failure.live_cells() <= 3);
//! assert!(failure.diagnosis().unwrap().contains("edges wrap"));
//! ```
//!
//! An engine that is meant to be a torus, to be unbounded or to run another rule says so with
//! [`Suite::boundary`], [`Suite::plane`] or [`Suite::rule`].
//!
//! A panic in an engine is caught, and reported with its input. To keep shrinking quiet, the first
//! run installs a panic hook that passes every other panic on to the hook before it.
//!
//! # Features
//!
//! - `bench`: the `bench` module, which times an engine beside ours.
//! - `criterion`: that module behind `cargo bench`, and `benchmark!`.
//! - `proptest`: `properties!`, which tests what every engine must do on random inputs, and the
//!   `strategies` for boards and rules.

#[cfg(feature = "bench")]
pub mod bench;
mod boards;
mod caller;
mod case;
mod cases;
mod check;
mod diagnose;
mod failure;
mod function;
mod judge;
mod limits;
mod macros;
mod model;
mod panics;
mod plane;
mod play;
#[cfg(feature = "proptest")]
pub mod properties;
mod report;
mod run;
mod shrink;
#[cfg(feature = "proptest")]
pub mod strategies;
mod subject;
mod suite;
mod tree;
mod vector;

pub use caller::Caller;
pub use check::Check;
pub use failure::{Failure, FailureKind};
pub use life_core::{
    Boundary, Engine, Error, ErrorKind, Generation, Grid, Quadtree, QuadtreeNode, Rect, Rules,
};
pub use report::{Report, Tally};
pub use subject::Subject;
pub use suite::Suite;
pub use vector::Vector;
