#![doc = include_str!("../README.md")]

mod compare;
mod definition;
mod entry;
mod error;
mod identify;
mod sequence;
mod terms;

pub use compare::{Audit, Cause, Comparison, Difference, Verdict};
pub use definition::Definition;
pub use entry::Entry;
pub use error::{DefinitionError, TermError};
pub use identify::{Identification, Match, Parting, identify};
pub use sequence::{List, Sequence};
pub use terms::{End, Term, Terms};
