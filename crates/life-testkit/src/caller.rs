//! The three ways to state a suite, and how each of them spells a setting.

/// Where a [`Suite`](crate::Suite) was stated. Its errors and reports name each setting as it is
/// typed there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Caller {
    /// The methods of `Suite`, as in `Suite::min_size(3, 3)`.
    Rust,
    /// The flags of `life check`, as in `--min-size 3x3`.
    CommandLine,
    /// The keywords of `life_engines.testing.check`, as in `min_shape=(3, 3)`.
    Python,
}

/// One setting: as a method of `Suite`, as a flag and as a keyword.
pub(crate) type Setting<'a> = [&'a str; 3];

pub(crate) const MIN_SIZE: Setting<'_> = ["min_size", "--min-size", "min_shape"];
pub(crate) const MAX_SIZE: Setting<'_> = ["max_size", "--max-size", "max_shape"];
pub(crate) const MULTIPLE: Setting<'_> = ["size_multiple", "--size-multiple", "shape_multiple"];
pub(crate) const SQUARE: Setting<'_> = ["square_only", "--square-only", "square_only=True"];
pub(crate) const DEAD: Setting<'_> = [
    "boundary(Boundary::Dead)",
    "--boundary dead",
    r#"boundary="dead""#,
];
pub(crate) const WRAP: Setting<'_> = [
    "boundary(Boundary::Wrap)",
    "--boundary wrap",
    r#"boundary="wrap""#,
];
pub(crate) const PLANE: Setting<'_> = ["plane()", "--boundary plane", r#"boundary="plane""#];

/// The settings that limit which cases a subject is given.
pub(crate) const EVERY_LIMIT: [Setting<'_>; 7] = [
    ["rule", "--rule", "rule"],
    ["boundary", "--boundary", "boundary"],
    MIN_SIZE,
    MAX_SIZE,
    MULTIPLE,
    ["powers_of_two", "--powers-of-two", "powers_of_two=True"],
    SQUARE,
];

impl Caller {
    /// The spelling that this caller can type, in backticks.
    pub(crate) fn spell(self, [method, flag, keyword]: Setting<'_>) -> String {
        match self {
            Self::Rust => format!("`Suite::{method}`"),
            Self::CommandLine => format!("`{flag}`"),
            Self::Python => format!("`{keyword}`"),
        }
    }
}
