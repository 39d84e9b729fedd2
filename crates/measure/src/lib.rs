#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod error;
mod facts;
mod fork;
mod meter;
mod tally;
mod tour;

pub use error::MeasureError;
pub use facts::{Fact, RESULTS, facts};
pub use fork::{Compared, Fork};
pub use meter::{Meter, measure};
pub use tour::Tour;
pub use trapped_knight_language::Measure;
pub use trapped_knight_rules::{EvalError, Expr};
pub use trapped_knight_walker::{
    Ending, Explanation, Limit, Setup, Square, Standing, Step, Walk, WalkError,
};
