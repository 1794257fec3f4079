//! A Game of Life engine that runs on a GPU, through Vulkan, Metal or DirectX 12.
//!
//! Pick it for a large, busy board that is moved on many generations at a time. Do not pick it for
//! a small board, or to look at every generation: each call waits for the device. It also compiles
//! [wgpu](https://wgpu.rs), which no other engine needs.
//!
//! **Its speed is unmeasured.** Its answers are tested on a software Vulkan driver, and it has not
//! been run on a real GPU.
//!
//! ```
//! use life_gpu::{Engine, Generation, Grid, Rules};
//!
//! let mut life = life_gpu::Gpu::from_grid(&Grid::soup(256, 256, 1)?, Rules::CONWAY)?;
//! life.advance(1000);
//! let population = life.population();
//! life.status()?; // A GPU can be lost, and only `status` and `to_grid` can say so.
//! assert_eq!(population, 3039);
//! # Ok::<(), life_core::Error>(())
//! ```
//!
//! [`Gpu`] is the engine. [`Device`] names the adapter, and [`Tuning`] sets the shape of the tiles.

mod board;
mod cached;
mod device;
mod engine;
mod layout;
mod shader;
mod tuning;

pub use device::Device;
pub use engine::Gpu;
pub use life_core::{Boundary, Engine, Error, ErrorKind, Generation, Grid, Rect, Rules};
pub use tuning::Tuning;
