#![doc = include_str!("../README.md")]
// Other processors have only the portable kernel, and leave some shared parts unused.
#![cfg_attr(not(target_arch = "x86_64"), allow(dead_code, unused_imports, unused_variables))]

mod any_leaper;
mod batch;
mod bounds;
#[cfg(target_arch = "x86_64")]
mod cpu;
mod crowding;
mod five_by_five;
mod game;
mod kernel;
mod sharing;
mod single;
mod sprint;
mod sprinter;

pub use batch::{Entrant, Finish, Interleaver};
pub use bounds::Bounds;
pub use game::Game;
pub use kernel::Kernel;
pub use sharing::Sharing;
pub use sprint::Sprint;
pub use sprinter::Sprinter;
pub use trapped_knight_numbering::{Number, Numbering, Offset, Point, Square};
pub use trapped_knight_rules::Rule;
pub use trapped_knight_visited::Visited;
