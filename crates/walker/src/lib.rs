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
pub use trapped_knight_numbering::{
    Board, CustomBoard, Grid, Index, Layout, Number, Numbering, Offset, Point, Spiral, Square,
    TooFar, arithmetic, labels,
};
pub use trapped_knight_rules::{
    A330189, Choice, Chooser, EvalError, Expr, Fault, Fraction, Function, Neighbors, Piece,
    PieceError, Reasoning, Rule, RuleError, Slide, Turn, UserFunction, Variable,
};
#[cfg(feature = "parse")]
pub use trapped_knight_rules::{ParseError, Scope};
pub use trapped_knight_search::{Search, SearchError};
pub use walk::{CheckpointError, Fit, Obstacle, Squares, Walk};
