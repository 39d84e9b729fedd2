#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod a_number;
mod read;
mod write;

pub use a_number::{ANumber, NotAnANumber};
pub use read::{
    Blemish, Candidate, Cell, Format, Hints, Likeness, Problem, ReadError, Reader, Row, Term,
    read_text,
};
pub use write::{BFileWriter, to_bfile};
