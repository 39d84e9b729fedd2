#![doc = include_str!("../README.md")]
// Other processors have only the portable kernel, and leave some shared parts unused.
#![cfg_attr(not(target_arch = "x86_64"), allow(dead_code, unused_imports, unused_variables))]

mod batch;
mod bounds;
#[cfg(target_arch = "x86_64")]
mod cpu;
mod crowding;
mod five_by_five;
mod game;
mod single;
mod sprinter;

pub use batch::{Finish, Interleaver, Job};
pub use bounds::Bounds;
pub use game::{Game, Kernel};
pub use sprinter::{Sprint, Sprinter};
pub use trapped_knight_numbering::{Number, Numbering, Offset, Point, Square};
pub use trapped_knight_rules::Rule;
pub use trapped_knight_visited::Visited;
