//! Finding the catalog entries that give some terms, or come closest to a rule.

mod computed;
mod likeness;
mod matches;
mod nearest;
mod relatives;

pub use matches::{Branch, Identification, Match, Parting, identify};
pub use nearest::{Relative, nearest};
pub use relatives::{CatalogWalks, relatives};

use crate::{Definition, Entry, TermError};

/// An entry with its definition, or with the one that its wording gives.
struct Reading {
    entry: Entry,
    definition: Definition,
    as_worded: bool,
}

fn readings() -> Result<Vec<Reading>, TermError> {
    let mut readings = Vec::new();
    for entry in Entry::all()? {
        let worded = entry.as_worded.clone();
        readings.push(Reading {
            entry: entry.clone(),
            definition: entry.definition.clone(),
            as_worded: false,
        });
        readings.extend(worded.map(|definition| Reading { entry, definition, as_worded: true }));
    }
    Ok(readings)
}
