#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod answer;
mod board;
mod check;
mod diff;
mod error;
mod explain;
mod facts;
mod identify;
mod input;
mod job;
mod maps;
mod picture;
mod plot;
mod program;
mod prove;
mod question;
mod request;
mod rows;
mod settings;
mod show;
mod survey;
mod table;
mod terms;
mod totals;
mod walk;

pub use answer::Answer;
pub use board::{BoardCell, NumberedBoard};
pub use diff::{Diff, Side};
pub use error::JobError;
pub use facts::{Facts, StatedFact};
pub use identify::Identified;
pub use input::Input;
pub use job::Job;
pub use prove::{Proof, Proved, check_certificate};
pub use question::Question;
pub use request::{Request, is_name_of_a_walk};
pub use rows::{check_format, stream_records, write_rows};
pub use settings::parse_count;
pub use show::{Card, Cards, list};
pub use survey::{survey, survey_inputs};
pub use table::{Cells, Column, Table};
pub use terms::{TermFormat, TermList};
pub use totals::Totals;
pub use trapped_knight_catalog::{
    Control, Diagnose, Group, Kind, Mention, Message, Mistake, OptionRow,
};
pub use trapped_knight_check::Checked;
pub use trapped_knight_render::Format as PictureFormat;
pub use trapped_knight_sweep::Cell;
pub use trapped_knight_walker::{Explanation, Outcome, Progress, Standing};
pub use walk::{StuckWalker, Walked};
