#![cfg_attr(feature = "text", doc = include_str!("../README.md"))]
#![cfg_attr(not(feature = "text"), doc = "Proofs about trapped-knight walks.")]
#![forbid(unsafe_code)]

mod certificate;
mod check;
mod error;
mod find;
#[cfg(feature = "text")]
mod text;

pub use certificate::{Certificate, Claim, Endless, Ends, Repeat};
pub use error::{NoProof, Refusal};
pub use find::{can_prove_endless, prove_endless, prove_ends};
#[cfg(feature = "text")]
pub use text::TextError;
pub use trapped_knight_numbering::{Number, Numbering, Offset};
pub use trapped_knight_rules::Rule;
pub use trapped_knight_walker::{Ending, Setup, WalkError};
