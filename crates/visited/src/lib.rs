#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

pub mod dense;
mod rect;
mod segments;
mod sight;
mod stencil;
mod tiles;
mod trail;
mod visited;
mod window;
mod words;

pub use segments::{Segment, Segments};
pub use stencil::Stencil;
pub use trail::Trail;
pub use trapped_knight_spiral::{Offset, Point};
pub use visited::Visited;

/// A generous count of the bytes that a hash map may soon hold: while one grows, its old table
/// and the new one of twice the size are both alive.
fn map_bytes<K, V>(map: &foldhash::HashMap<K, V>) -> usize {
    let table = map.capacity() * 8 / 7 * (size_of::<(K, V)>() + 1);
    if map.len() > map.capacity() / 8 * 7 { 3 * table } else { table }
}
