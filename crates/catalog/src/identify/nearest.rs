//! The entries that come closest to some terms, or to a rule.

use std::cmp::Reverse;

use trapped_knight_measure::Fork;
use trapped_knight_oeis::ANumber;
use trapped_knight_walker::{Outcome, Setup, Walk};

use super::{SEARCH_COST, SEARCH_STEPS, Search, bounded, readings};
use crate::{Definition, Entry, List, Sequence, TermError};

/// How far two paths are compared.
const COMPARED_STEPS: u64 = 200_000;
/// Fewer terms than this say nothing of a walk that is printed in another way.
const MIN_REPRINTED: usize = 6;
/// What people print for a square, beside its number and whatever the catalog's entries print.
const PRINTS: [&str; 5] = ["x", "y", "x, y", "x^2+y^2", "abs(x)+abs(y)"];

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
    /// How many terms they share from the start.
    pub shared: u64,
    /// The next term of each, the given one first, where `None` is one that has ended. There is no
    /// parting if they are the same walk for as far as they were compared.
    pub parting: Option<[Option<i64>; 2]>,
    /// How the given terms or rule are printed or counted, where the entry does otherwise.
    pub differences: Vec<String>,
    /// Whether a rule has the entry's piece.
    pub has_same_piece: bool,
    /// Whether a rule has one of the entry's keys.
    pub has_same_key: bool,
}

impl Relative {
    fn new(entry: &Entry, as_worded: bool, shared: u64, parting: Option<[Option<i64>; 2]>) -> Self {
        let (id, title, differences) = (entry.id, entry.title.clone(), Vec::new());
        let offset = entry.definition.get("offset").and_then(|text| text.parse().ok()).unwrap_or(1);
        Self {
            id,
            title,
            as_worded,
            offset,
            shared,
            parting,
            differences,
            has_same_piece: false,
            has_same_key: false,
        }
    }

    fn rank(&self) -> impl Ord + use<> {
        (self.parting.is_some(), Reverse(self.shared), self.differences.len())
    }
}

/// Every entry that begins as the terms do, closest first. A walk is also tried with its squares
/// counted from 0 or 1, and printed in the other usual ways.
pub fn nearest(terms: &[i64]) -> Result<Vec<Relative>, TermError> {
    let (readings, mut found) = (readings()?, Vec::new());
    let mut prints: Vec<&str> = readings
        .iter()
        .filter_map(|(_, definition, _)| definition.get("print"))
        .chain(PRINTS)
        .collect();
    prints.sort_unstable();
    prints.dedup();
    for (entry, definition, as_worded) in &readings {
        let mut best = None::<Relative>;
        for (sequence, difference) in printings(definition, &prints)? {
            let Some((shared, parting)) = shared_opening(&sequence, terms) else { continue };
            let mut relative = Relative::new(entry, *as_worded, shared as u64, parting);
            let is_telling = difference.is_none() || shared >= MIN_REPRINTED;
            relative.differences.extend(difference);
            if is_telling && best.as_ref().is_none_or(|best| relative.rank() < best.rank()) {
                best = Some(relative);
            }
        }
        found.extend(best.filter(|best| best.shared > 0));
    }
    found.sort_by_key(Relative::rank);
    Ok(found)
}

/// The entry's own sequence, and its path in other forms, each with words for the difference.
fn printings(
    definition: &Definition,
    prints: &[&str],
) -> Result<Vec<(Sequence, Option<String>)>, TermError> {
    let own = bounded(definition)?;
    let Some(first) = own.setup().map(|setup| setup.numbering().first().0) else {
        return Ok(vec![(own, None)]);
    };
    let its_own = printing(&own);
    let counted = [1, 0]
        .map(|from| (format!("n + {}", from - first), format!("the squares, counted from {from}")));
    let printed = prints.iter().map(|&print| (print.to_owned(), format!("`{print}`")));
    let mut all = vec![(own, None)];
    for (print, words) in counted.into_iter().chain(printed) {
        let mut other = definition.clone().without("list");
        other.set("print", print)?;
        // Not every expression suits every piece.
        all.extend(
            other.compile().ok().map(|other| {
                (other, Some(format!("these are {words}, and the entry has {its_own}")))
            }),
        );
    }
    Ok(all)
}

fn printing(sequence: &Sequence) -> String {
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
fn shared_opening(sequence: &Sequence, terms: &[i64]) -> Option<(usize, Option<[Option<i64>; 2]>)> {
    let mut search = Search::new(sequence, terms).ok()??;
    for (shared, &term) in terms.iter().enumerate() {
        match search.value(shared, SEARCH_STEPS * SEARCH_COST.min(shared as u128 + 1)).ok()? {
            Some(value) if value == term => {}
            None if !search.has_ended() => return None,
            other => return Some((shared, Some([Some(term), other]))),
        }
    }
    Some((terms.len(), None))
}

/// Every entry that is a single walk, by how long it shares the path of this one, closest first.
pub fn relatives(sequence: &Sequence) -> Result<Vec<Relative>, TermError> {
    let own = limited(sequence.setup().ok_or(TermError::NotAWalk)?);
    let mut found = Vec::new();
    for (entry, definition, as_worded) in readings()? {
        let theirs = definition.compile()?;
        let Some(setup) = theirs.setup().map(limited) else { continue };
        let mut relative = match Fork::between(&own, &setup)? {
            _ if own.numbering().layout().grid() != setup.numbering().layout().grid() => continue,
            Some(Fork { step, to, .. }) => {
                Relative::new(&entry, as_worded, step, Some(to.map(|to| to.map(|to| to.number.0))))
            }
            None => {
                let (ours, its) = (Walk::new(&own)?.finish()?, Walk::new(&setup)?.finish()?);
                let steps = if ours.outcome == Outcome::Trapped {
                    ours.steps
                } else {
                    ours.steps.min(its.steps)
                };
                Relative::new(&entry, as_worded, steps + 1, None)
            }
        };
        let facets = |sequence: &Sequence, setup: &Setup| {
            [
                printing(sequence),
                format!("the {}", setup.numbering().layout()),
                format!("the offset {}", sequence.offset().unwrap_or(1)),
            ]
        };
        let differing = facets(sequence, &own)
            .into_iter()
            .zip(facets(&theirs, &setup))
            .filter(|(ours, its)| ours != its);
        relative.differences = differing
            .map(|(ours, its)| format!("the rule has {ours}, and the entry has {its}"))
            .collect();
        let keys = |setup: &Setup| setup.rule().keys().unwrap_or_default().to_vec();
        relative.has_same_piece = own.rule().piece() == setup.rule().piece();
        relative.has_same_key = keys(&own).iter().any(|key| keys(&setup).contains(key));
        found.push(relative);
    }
    found.sort_by_key(Relative::rank);
    Ok(found)
}

fn limited(setup: &Setup) -> Setup {
    let most = if setup.rule().piece().is_endless() { COMPARED_STEPS / 10 } else { COMPARED_STEPS };
    setup.clone().with_max_steps(Some(setup.max_steps().map_or(most, |own| own.min(most))))
}
