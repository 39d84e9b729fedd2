#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod distinct;
mod error;
pub mod journal;
mod points;
mod proving;
mod questions;
mod record;
mod rows;
mod run;
mod shard;
mod sharing;
mod summary;
mod sweep;
mod template;
mod worker;
mod write;

pub use error::SweepError;
pub use points::{Parameters, Range};
pub use record::{Done, Record, in_order};
pub use rows::{Row, Rows, Value};
pub use run::Records;
pub use shard::Shard;
pub use summary::Summary;
pub use sweep::Sweep;
pub use template::Template;
pub use trapped_knight_numbering::{Board, Number, Point};
pub use trapped_knight_rules::{Chooser, Expr, PiecePattern, Slide};
pub use trapped_knight_walker::{Outcome, Setup, Until, WhenStuck};
pub use write::{Format, RowWriter};
