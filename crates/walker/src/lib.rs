#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod batch;
mod control;
mod error;
mod explanation;
mod fast_paths;
mod setup;
mod standing;
mod step;
mod walk;

pub use batch::{Batch, Finished};
pub use control::{Control, Lease, Progress};
pub use error::WalkError;
pub use explanation::{Explanation, Target};
pub use fast_paths::{Pace, USE_FAST_PATHS};
pub use setup::{Setup, Until, WhenStuck};
pub use standing::{Limit, Standing};
pub use step::{Ending, Outcome, Step, Stuck};
pub use trapped_knight_numbering::{Board, Grid, Index, Number, Numbering, Offset, Point, Square};
pub use trapped_knight_rules::{Choice, EvalError, Expr, Fraction, Piece, Rule, Turn};
pub use trapped_knight_search::{Search, SearchError};
pub use walk::{CheckpointError, Fit, Obstacle, Squares, Walk, former_reach};
