//! Pins the public API: this compiles only while every released signature still holds.
//!
//! Add a line for each new public item. Never change or remove one, because a program somewhere
//! relies on it. The command's flags and JSON fields are pinned by the tests of `life-tool`.

#![allow(clippy::type_complexity, reason = "the types are the point")]

/// Each function must coerce to the pointer type beside it.
macro_rules! signatures {
    ($($function:expr => $signature:ty;)*) => {
        $(let _: $signature = $function;)*
    };
}

/// Each type must implement the traits beside it.
macro_rules! traits {
    ($($($type:ty),+ => [$($bounds:tt)+];)*) => {
        $({
            fn implements<T: $($bounds)+>() {}
            $(implements::<$type>();)+
        })*
    };
}

mod app;
mod batch;
mod bench;
mod census;
mod core;
mod engines;
mod formats;
mod testkit;
