#![doc = include_str!("../README.md")]
// Parts of the store and of the sectors serve only a kernel that other processors lack.
#![cfg_attr(not(target_arch = "x86_64"), allow(dead_code, unused_imports))]

mod batch;
#[cfg(target_arch = "x86_64")]
mod cpu;
mod error;
mod setup;
#[cfg(target_arch = "x86_64")]
mod small;
mod steady;
mod step;
mod store;
mod walk;

pub use batch::{Batch, Finished};
pub use error::WalkError;
pub use setup::{Setup, Until, WhenStuck};
pub use step::{Ending, Outcome, Step};
pub use walk::{CheckpointError, Explanation, Fit, Obstacle, Target, Walk};
