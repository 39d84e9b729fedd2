#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod batch;
mod error;
#[cfg(feature = "kernels")]
mod kernels;
mod setup;
mod step;
mod walk;

pub use batch::{Batch, Finished};
pub use error::WalkError;
pub use setup::{Setup, Until, WhenStuck};
pub use step::{Ending, Outcome, Step};
pub use trapped_knight_numbering::{Number, Numbering, Offset, Point, Square};
pub use trapped_knight_rules::{Choice, EvalError, Expr, Rule};
pub use trapped_knight_search::{Search, SearchError};
pub use walk::{CheckpointError, Explanation, Fit, Obstacle, Target, Walk};
