#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod binder;
mod distinct;
mod error;
pub mod journal;
mod judge;
mod lone_walk;
mod points;
mod pool;
mod questions;
mod record;
mod rows;
mod run;
mod shard;
mod step_limit;
mod summary;
mod sweep;
mod table;
mod template;
mod worker;
mod write;

pub use binder::Binder;
pub use error::SweepError;
pub use judge::Value;
pub use points::{Parameters, Points};
pub use questions::Report;
pub use record::{Done, Record, Walked, in_order};
pub use rows::{Row, Rows};
pub use run::Records;
pub use shard::Shard;
pub use step_limit::StepLimit;
pub use summary::Summary;
pub use sweep::{Sweep, thread_count};
pub use table::{Cell, Format, TableWriter, add_heading};
pub use template::Template;
pub use trapped_knight_language::Range;
pub use trapped_knight_measure::RESULTS;
pub use trapped_knight_numbering::{Board, Number, Point};
pub use trapped_knight_rules::{Chooser, Expr, PiecePattern, Slide};
pub use trapped_knight_walker::{Limit, Outcome, Pace, Setup, Until, WhenStuck};
pub use write::{Columns, RowWriter};
