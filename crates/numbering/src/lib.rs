#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod board;
mod custom;
#[cfg(feature = "arithmetic")]
pub mod labels;
mod layout;
mod numbering;
mod sector;
mod squares;

pub use board::{Board, Grid, TooFar, UnknownBoard};
pub use custom::{CustomBoard, Functions, Pair};
pub use layout::Layout;
pub use numbering::{Number, Numbering, Square};
pub use squares::Squares;
#[cfg(feature = "arithmetic")]
pub use trapped_knight_arithmetic as arithmetic;
pub use trapped_knight_spiral::{Heading, Index, Offset, Point, Spiral, Turn};
