#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

mod index;
mod iter;
mod ops;
mod point;
mod shape;
mod spiral;

pub use index::Index;
pub use iter::{Points, Ring};
pub use point::{NotAPair, Offset, Point};
pub use spiral::{Heading, Spiral, Turn};
