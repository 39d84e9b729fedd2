//! One reader for every way that terms are saved.
//!
//! A line is its numbers and the `text` between them. Lines with the same text there are a `table`, and
//! numbers that flow on from line to line are a `run`. Reading takes four stages.
//!
//! 1. The tables and runs in a file's `opening` are found. These are its `blocks`.
//! 2. Each block's `columns` give some ways to read it.
//! 3. A `choice` is made among those.
//! 4. The `reader` turns the chosen block's lines into `terms`. Every other line is in the `margin`.
//!
//! The choice may be wrong, so the reader says all that it has not read, and its caller decides what
//! that is worth. A whole OEIS `entry` and a `json` document are first put into lines.

mod blemish;
mod blocks;
mod choice;
mod columns;
mod entry;
mod error;
mod heading;
mod hints;
mod integer;
mod json;
mod layout;
mod lines;
mod margin;
mod opening;
mod reader;
mod remarks;
mod rows;
mod run;
mod sample;
mod table;
mod term;
mod terms;
mod text;

pub use blemish::Blemish;
pub use error::{Problem, ReadError};
pub use hints::{Candidate, Format, Hints, Likeness};
pub use lines::read_text;
pub use reader::Reader;
pub use term::{Cell, Row, Term};
