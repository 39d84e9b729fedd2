#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod area;
mod budget;
mod common_factor;
mod effort;
mod error;
mod front;
mod lines;
mod lowest;
mod search;
mod sieve;
mod valleys;

pub use error::SearchError;
pub use search::{Certainty, IsLegal, Search, Wanted};
pub use trapped_knight_numbering::{Number, Numbering, Offset, Point, Square};
pub use trapped_knight_rules::{Rule, Turn};
pub use trapped_knight_visited::Visited;
