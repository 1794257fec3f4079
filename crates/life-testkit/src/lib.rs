//! Tests any Game of Life engine against the reference.
