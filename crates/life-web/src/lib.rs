//! The Game of Life engines as two JavaScript classes, for the page in this folder or for your own.
//!
//! [`Life`] is a running board, and a [`View`] draws one on a canvas. Both are thin wrappers of
//! `life-app`, `life-engines` and `life-formats`. What they add is what a browser needs: checks on
//! JavaScript's values, limits that suit a 32-bit memory, and long work in pieces.
//!
//! The comments on the two classes go into `life_web.d.ts`, so they use JavaScript's names.

#![expect(
    clippy::missing_errors_doc,
    reason = "the comments are JSDoc, which has `@throws`"
)]

mod file;
mod js;
mod life;
mod limits;
mod view;

pub use life::Life;
pub use view::View;
