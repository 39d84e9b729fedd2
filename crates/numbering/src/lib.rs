#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

pub mod arithmetic;
mod board;
mod custom;
pub mod labels;
mod layout;
mod numbering;
mod sector;
mod table;

pub use board::{Board, Grid, TooFar, UnknownBoard};
pub use custom::{CustomBoard, Functions, Pair};
pub use layout::Layout;
pub use numbering::{Number, Numbering, Square};
pub use trapped_knight_spiral::{Heading, Index, Offset, Point, Spiral, Turn};
