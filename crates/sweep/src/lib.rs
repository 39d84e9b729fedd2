#![doc = include_str!("../README.md")]

mod error;
pub mod journal;
mod points;
mod record;
mod rows;
mod run;
mod shard;
mod summary;
mod sweep;
mod template;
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
pub use write::{Format, RowWriter};
