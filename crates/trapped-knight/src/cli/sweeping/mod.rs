//! What `sweep` and `merge` do with files.

mod description;
mod destination;
mod journaled;
mod run;

pub(crate) use description::{describe, rebuild};
pub(crate) use destination::{Destination, with_stored_reach};
pub(crate) use journaled::Journaled;
pub(crate) use run::Run;
