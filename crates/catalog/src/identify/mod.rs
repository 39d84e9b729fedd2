//! Finding the catalog entries that give some terms.

mod nearest;

use std::collections::BTreeMap;

pub use nearest::{Relative, nearest, relatives};
use trapped_knight_oeis::ANumber;

use crate::{Definition, End, Entry, Sequence, TermError, Terms};

/// The steps spent on an entry to find where the terms begin, and what follows them.
const SEARCH_STEPS: u128 = 4_000_000;
/// The steps spent on an entry whose terms are fitting.
const CONFIRMING_STEPS: u128 = 100_000_000;
/// A step of a piece that searches counts as this many.
const SEARCH_COST: u128 = 100;
/// An entry that cannot be computed as far as the terms go must fit at least this many.
const MIN_PARTIAL_MATCH: usize = 4;

/// An entry that gives the terms.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Match {
    /// Its A-number.
    pub id: ANumber,
    /// Its title.
    pub title: String,
    /// Whether it is the entry's wording that gives them, and not its published terms.
    pub as_worded: bool,
    /// The entry's index for the first of the terms.
    pub first_index: i64,
    /// How many of the entry's terms come before them.
    pub shift: usize,
    /// How many of the terms were checked. It is all, unless the rest were too costly to compute.
    pub checked: usize,
}

/// A place after the terms where matches that agreed until then part ways.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parting {
    /// The place, where the first of the given terms is 1.
    pub term: usize,
    /// Each value there (`None` for a sequence that has ended), with the positions of its matches.
    pub branches: Vec<(Option<i64>, Vec<usize>)>,
}

/// The result of [`identify`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Identification {
    /// Every match, by shift and then by A-number.
    pub matches: Vec<Match>,
    /// Where they part ways, earliest first, within [`Self::HORIZON`] further terms.
    pub partings: Vec<Parting>,
}

impl Identification {
    /// The terms may begin after up to this many of an entry's own.
    pub const MAX_SHIFT: usize = 32;
    /// How far past the terms the matches are followed.
    pub const HORIZON: usize = 30_000;
}

/// An entry's terms after the given ones, as far as they are known; `None` marks its end.
type Continuation = Vec<Option<i64>>;

/// Matches `terms` against every catalog entry, by computing the entries.
pub fn identify(terms: &[i64]) -> Result<Identification, TermError> {
    let mut found: Vec<(Match, Continuation)> = Vec::new();
    for (Entry { id, title, .. }, definition, as_worded) in readings()? {
        let Some(mut search) = Search::new(&bounded(&definition)?, terms)? else { continue };
        if let Some((shift, checked)) = search.align(terms)? {
            let first_index = search.offset + shift as i64;
            let matched = Match { id, title, as_worded, first_index, shift, checked };
            found.push((matched, search.continuation(shift + terms.len())?));
        }
    }
    found.sort_by_key(|(matched, _)| matched.shift);
    let (matches, continuations): (Vec<_>, Vec<_>) = found.into_iter().unzip();
    Ok(Identification { matches, partings: partings(&continuations, terms.len()) })
}

/// Each entry with its definition, and again with the one that its wording gives if that is another.
fn readings() -> Result<Vec<(Entry, Definition, bool)>, TermError> {
    let both = |entry: Entry| {
        let worded = entry.as_worded.clone().map(|definition| (entry.clone(), definition, true));
        [(entry.clone(), entry.definition, false)].into_iter().chain(worded)
    };
    Ok(Entry::all()?.into_iter().flat_map(both).collect())
}

/// One term of a list of records can take millions of steps, so such a list gets a low limit.
fn bounded(definition: &Definition) -> Result<Sequence, TermError> {
    let mut definition = definition.clone();
    if definition.get("list") == Some("records") {
        definition.set("max-steps", (SEARCH_STEPS / SEARCH_COST).to_string())?;
    }
    Ok(definition.compile()?)
}

struct Search {
    source: Terms,
    values: Vec<i64>,
    offset: i64,
    /// Distinct values come all at once after a whole sweep, and are known to increase.
    is_distinct: bool,
    step_cost: u128,
}

impl Search {
    fn new(sequence: &Sequence, terms: &[i64]) -> Result<Option<Self>, TermError> {
        let is_distinct = sequence.sweep().is_some_and(|sweep| sweep.is_distinct());
        if terms.is_empty() || is_distinct && !terms.is_sorted_by(|a, b| a < b) {
            return Ok(None);
        }
        let step_cost = if sequence.searches() { SEARCH_COST } else { 1 };
        Ok(Some(Self {
            source: sequence.terms()?,
            values: Vec::new(),
            offset: 0,
            is_distinct,
            step_cost,
        }))
    }

    /// The term after the first `position`, unless that takes the entry past `budget` steps.
    fn value(&mut self, position: usize, budget: u128) -> Result<Option<i64>, TermError> {
        while self.values.len() <= position
            && (self.source.steps() * self.step_cost < budget || self.is_distinct)
            && let Some(term) = self.source.next().transpose()?
        {
            self.offset = term.index - self.values.len() as i64;
            self.values.push(term.value);
        }
        Ok(self.values.get(position).copied())
    }

    /// The least shift at which the terms fit, and how many were checked.
    fn align(&mut self, terms: &[i64]) -> Result<Option<(usize, usize)>, TermError> {
        'shifts: for shift in 0..=Identification::MAX_SHIFT {
            for (checked, &term) in terms.iter().enumerate() {
                match self.value(
                    shift + checked,
                    if checked == 0 { SEARCH_STEPS } else { CONFIRMING_STEPS },
                )? {
                    Some(value) if value == term => {}
                    None if checked >= MIN_PARTIAL_MATCH && !self.has_ended() => {
                        return Ok(Some((shift, checked)));
                    }
                    _ => continue 'shifts,
                }
            }
            return Ok(Some((shift, terms.len())));
        }
        Ok(None)
    }

    fn has_ended(&self) -> bool {
        self.source.end() == Some(End::Complete)
    }

    fn continuation(&mut self, from: usize) -> Result<Continuation, TermError> {
        self.value(from + Identification::HORIZON, SEARCH_STEPS)?;
        Ok(self
            .values
            .iter()
            .skip(from)
            .copied()
            .map(Some)
            .chain(self.has_ended().then_some(None))
            .collect())
    }
}

fn partings(continuations: &[Continuation], given: usize) -> Vec<Parting> {
    let (mut groups, mut partings) =
        (vec![(0..continuations.len()).collect::<Vec<_>>()], Vec::new());
    for position in 0..Identification::HORIZON {
        for group in std::mem::take(&mut groups).into_iter().filter(|group| group.len() > 1) {
            let mut branches: BTreeMap<Option<i64>, Vec<usize>> = BTreeMap::new();
            for (member, value) in group
                .into_iter()
                .filter_map(|member| Some((member, continuations[member].get(position)?)))
            {
                branches.entry(*value).or_default().push(member);
            }
            groups.extend(branches.values().cloned());
            if branches.len() > 1 {
                partings.push(Parting {
                    term: given + position + 1,
                    branches: branches.into_iter().collect(),
                });
            }
        }
    }
    partings
}
