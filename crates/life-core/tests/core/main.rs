//! `life-core` through its public interface.

mod engines;
mod monitor;
mod settle;
