#![doc = include_str!("../README.md")]
#![no_std]

mod index;
mod iter;
mod point;
mod shape;
mod spiral;

pub use index::Index;
pub use iter::{Points, Ring};
pub use point::{Offset, Point};
pub use spiral::{Heading, Spiral, Turn};
