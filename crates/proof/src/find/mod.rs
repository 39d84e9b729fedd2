//! The search for claims. Nothing here has to be trusted: the checker has the last word.

mod endless;
mod ends;

pub use endless::{can_prove_endless, prove_endless};
pub use ends::prove_ends;

use crate::{NoProof, Refusal, Setup};

fn require_simple(setup: &Setup) -> Result<(), NoProof> {
    setup.start()?;
    let reason = "the arguments cover one walker that never retreats and never returns to a square";
    if setup.is_simple() { Ok(()) } else { Err(Refusal(reason.to_owned()).into()) }
}
