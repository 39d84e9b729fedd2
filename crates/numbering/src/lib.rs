#![doc = include_str!("../README.md")]

pub mod arithmetic;
mod board;
mod factor;
pub mod labels;
mod numbering;
mod sector;

pub use board::{Board, Grid, TooFar};
pub use numbering::{Number, Numbering, Square};
pub use trapped_knight_spiral::{Index, Offset, Point};
