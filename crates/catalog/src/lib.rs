#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod arrivals;
mod definition;
mod entry;
mod error;
mod function;
mod identify;
mod listing;
mod message;
mod mistake;
mod options;
mod sequence;
mod terms;
pub mod words;

pub use definition::Definition;
pub use entry::Entry;
pub use error::{DefinitionError, TermError};
pub use function::function_from_bfile;
pub use identify::{
    Branch, CatalogWalks, Identification, Match, Parting, Relative, identify, nearest, relatives,
};
pub use message::{Mention, Message};
pub use mistake::{Diagnose, Mistake, option_of};
pub use options::{Group, Kind, OPTIONS, OptionRow};
pub use sequence::{List, Sequence};
pub use terms::{End, Slot, Term, Terms};
pub use trapped_knight_measure::{Fact, Meter};
pub use trapped_knight_oeis::ANumber;
pub use trapped_knight_rules::{Expr, Scope, UserFunction};
pub use trapped_knight_sweep::Sweep;
pub use trapped_knight_walker::{Control, Explanation, Fit, Limit, Pace, Setup, Standing};
