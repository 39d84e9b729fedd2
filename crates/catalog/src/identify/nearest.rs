//! The entries that begin as some terms do.

use std::cmp::Reverse;

use trapped_knight_oeis::ANumber;

use super::computed::{Computed, SEARCH_STEPS, bounded};
use super::{Identification, Reading, readings};
use crate::{Definition, List, Sequence, TermError};

/// Fewer terms than this say nothing of a walk that is printed in another way.
const MIN_REPRINTED: usize = 6;
/// What people print for a square, beside its number and whatever the catalog's entries print.
const PRINTS: [&str; 5] = ["x", "y", "x, y", "x^2+y^2", "abs(x)+abs(y)"];
/// An entry's budget of steps grows with each term that it shares, up to this many.
const MAX_BUDGET_TERMS: usize = 100;

/// An entry, and what it has in common with some terms or a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Relative {
    /// Its A-number.
    pub id: ANumber,
    /// Its title.
    pub title: String,
    /// Whether this is about the entry's wording, and not its published terms.
    pub as_worded: bool,
    /// The index of its first term.
    pub offset: i64,
    /// How many terms they share from the start. Beside a rule, it is how many squares the two paths
    /// share.
    pub shared: u64,
    /// Whether the entry's terms are those that `shared` counts. They are not if it lists something
    /// else of its walk, such as the squares that are never visited.
    pub lists_what_is_shared: bool,
    /// The next term of each, the given one first, where `None` is one that has ended. There is no
    /// parting if they are the same walk for as far as they were compared.
    pub parting: Option<[Option<i64>; 2]>,
    /// How the given terms or rule are printed or counted, where the entry does otherwise.
    pub differences: Vec<String>,
    /// The flags that make the entry print the given terms, if they are its walk printed another way.
    pub reprinted_by: Option<String>,
    /// Whether a rule has the entry's piece.
    pub has_same_piece: bool,
    /// Whether a rule has one of the entry's keys.
    pub has_same_key: bool,
    /// How much a rule is like the entry's. Only the order of these numbers means anything.
    pub likeness: i32,
    /// What makes the two rules alike, in words.
    pub likenesses: Vec<String>,
}

impl Relative {
    pub(super) fn new(reading: &Reading, shared: u64, parting: Option<[Option<i64>; 2]>) -> Self {
        Self {
            id: reading.entry.id,
            title: reading.entry.title.clone(),
            as_worded: reading.as_worded,
            offset: reading
                .definition
                .get("offset")
                .and_then(|text| text.parse().ok())
                .unwrap_or(1),
            shared,
            lists_what_is_shared: true,
            parting,
            differences: Vec::new(),
            reprinted_by: None,
            has_same_piece: false,
            has_same_key: false,
            likeness: 0,
            likenesses: Vec::new(),
        }
    }

    pub(super) fn rank(&self) -> impl Ord + use<> {
        (self.parting.is_some(), Reverse(self.shared), self.differences.len())
    }
}

/// An entry's walk in another form than the entry's own.
struct Reprint {
    sequence: Sequence,
    difference: String,
    flags: String,
}

/// Every entry that begins as the terms do, closest first. A walk is also tried with its squares
/// counted from 0 or 1, and printed in the other usual ways. `identified` is for the same terms.
pub fn nearest(terms: &[i64], identified: &Identification) -> Result<Vec<Relative>, TermError> {
    let readings = readings()?;
    let mut prints: Vec<&str> =
        readings.iter().filter_map(|reading| reading.definition.get("print")).collect();
    prints.extend(PRINTS);
    prints.sort_unstable();
    prints.dedup();
    let mut found = Vec::new();
    for reading in &readings {
        let own = bounded(&reading.definition)?;
        let mut all = Vec::new();
        if identified.begin_alike.contains(&reading.entry.id) {
            all.extend(shared_opening(reading, &own, terms));
        }
        for Reprint { sequence, difference, flags } in reprints(&reading.definition, &own, &prints)?
        {
            let Some(mut relative) = shared_opening(reading, &sequence, terms) else { continue };
            relative.differences.push(difference);
            relative.reprinted_by = Some(flags);
            relative.lists_what_is_shared = own.list() == Some(List::Path);
            let is_telling = relative.shared >= MIN_REPRINTED as u64;
            all.extend(
                (is_telling && (relative.lists_what_is_shared || relative.parting.is_none()))
                    .then_some(relative),
            );
        }
        found.extend(
            all.into_iter().filter(|relative| relative.shared > 0).min_by_key(Relative::rank),
        );
    }
    found.sort_by_key(Relative::rank);
    Ok(found)
}

fn reprints(
    definition: &Definition,
    own: &Sequence,
    prints: &[&str],
) -> Result<Vec<Reprint>, TermError> {
    let Some(first) = own.setup().map(|setup| setup.numbering().first().0) else {
        return Ok(Vec::new());
    };
    let mut reprints = Vec::new();
    let mut add = |print: String, words: String| -> Result<(), TermError> {
        let mut other = definition.clone().without("list");
        other.set("print", &print)?;
        let mut changes = Definition::default();
        changes.set("print", print)?;
        if definition.has("list") {
            changes.set("list", "path")?;
        }
        let flags = changes.to_flags();
        let difference = format!("these are {words}, and the entry has {}", printing(own));
        // Not every expression suits every piece.
        reprints.extend(other.compile().ok().map(|sequence| Reprint {
            sequence,
            difference,
            flags,
        }));
        Ok(())
    };
    for from in [1, 0] {
        let print = match from - first {
            0 => "n".to_owned(),
            added @ 1.. => format!("n + {added}"),
            added => format!("n - {}", -added),
        };
        add(print, format!("the squares, counted from {from}"))?;
    }
    for &print in prints {
        add(print.to_owned(), format!("`{print}`"))?;
    }
    Ok(reprints)
}

/// What a sequence's terms are, in words.
pub(super) fn printing(sequence: &Sequence) -> String {
    let columns: Vec<String> = sequence.columns().iter().map(ToString::to_string).collect();
    let first = sequence.setup().map_or(1, |setup| setup.numbering().first().0);
    let values = match &columns[..] {
        [only] if only == "n" => format!("the squares, counted from {first}"),
        _ => format!("`{}`", columns.join(", ")),
    };
    match sequence.list() {
        Some(List::Unvisited) => format!("{values}, where the walk never goes"),
        Some(List::DeadEnds) => format!("{values}, at the dead ends"),
        Some(List::Records) => format!("the records of {values}"),
        Some(List::Arrivals) => format!("{values}, in order of square"),
        _ => values,
    }
}

/// `None` if the sequence cannot be computed that way, or as far as it agrees.
fn shared_opening(reading: &Reading, sequence: &Sequence, terms: &[i64]) -> Option<Relative> {
    let mut computed = Computed::to_find(terms, sequence).ok()??;
    for (shared, &term) in terms.iter().enumerate() {
        let budget = SEARCH_STEPS * MAX_BUDGET_TERMS.min(shared + 1) as u128;
        match computed.value(shared, budget).ok()? {
            Some(value) if value == term => {}
            None if !computed.has_ended() => return None,
            other => return Some(Relative::new(reading, shared as u64, Some([Some(term), other]))),
        }
    }
    Some(Relative::new(reading, terms.len() as u64, None))
}
