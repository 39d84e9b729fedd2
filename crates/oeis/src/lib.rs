#![doc = include_str!("../README.md")]

mod a_number;
mod read;
mod write;

pub use a_number::{ANumber, NotAnANumber};
pub use read::{Format, Problem, ReadError, Reader, Term, read_text};
pub use write::BFileWriter;
