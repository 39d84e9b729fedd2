//! The entries that give some terms.

use std::collections::BTreeMap;
use std::ops::Range;

use trapped_knight_oeis::ANumber;

use super::computed::{Computed, SEARCH_STEPS, bounded};
use super::{Reading, readings};
use crate::{List, TermError};

/// The steps spent on an entry whose terms are fitting.
const CONFIRMING_STEPS: u128 = 100_000_000;
/// An entry that cannot be computed as far as the terms go must fit at least this many.
const MIN_PARTIAL_MATCH: usize = 4;
/// Fewer terms than this turn up by chance in a long search.
const MIN_STRETCH: usize = 5;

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
    /// Each value there.
    pub branches: Vec<Branch>,
}

/// One of the ways that matches go at a [`Parting`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Branch {
    /// The value there; `None` for sequences that have ended.
    pub value: Option<i64>,
    /// The positions of the matches that have it.
    pub matches: Vec<usize>,
}

/// The result of [`identify`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Identification {
    /// Every match, by shift and then by A-number.
    pub matches: Vec<Match>,
    /// Where they part ways, earliest first, within [`Self::HORIZON`] further terms.
    pub partings: Vec<Parting>,
    /// The entries whose first term is the first of the terms, so that no other is computed again.
    pub(super) begin_alike: Vec<ANumber>,
}

impl Identification {
    /// The terms may begin after up to this many of an entry's own.
    pub const MAX_SHIFT: usize = 32;
    /// If no entry has them so early, five or more terms are looked for after up to this many terms of
    /// each entry that lists a path.
    pub const MAX_STRETCH_SHIFT: usize = 5_000;
    /// The same for a piece that searches.
    pub const MAX_SEARCHED_STRETCH_SHIFT: usize = 500;
    /// How far past the terms the matches are followed.
    pub const HORIZON: usize = 30_000;
}

/// An entry that is being searched.
struct Candidate {
    reading: Reading,
    computed: Computed,
    /// The greatest shift that is tried, if a stretch must be looked for.
    deepest: usize,
}

struct Found {
    matched: Match,
    /// The entry's terms after the given ones, as far as they are known; `None` marks its end.
    continuation: Vec<Option<i64>>,
}

/// Matches `terms` against every catalog entry, by computing the entries.
pub fn identify(terms: &[i64]) -> Result<Identification, TermError> {
    let mut found = Vec::new();
    let mut walks = Vec::new();
    let mut begin_alike = Vec::new();
    for reading in readings()? {
        let sequence = bounded(&reading.definition)?;
        let Some(computed) = Computed::to_find(terms, &sequence)? else { continue };
        let deepest = match sequence.list() {
            Some(List::Path) if sequence.searches() => Identification::MAX_SEARCHED_STRETCH_SHIFT,
            Some(List::Path) => Identification::MAX_STRETCH_SHIFT,
            _ => 0,
        };
        let mut candidate = Candidate { reading, computed, deepest };
        found.extend(candidate.find(terms, 0..Identification::MAX_SHIFT + 1)?);
        if candidate.computed.values.first() == terms.first() {
            begin_alike.push(candidate.reading.entry.id);
        }
        walks.extend((deepest > 0).then_some(candidate));
    }
    if found.is_empty() && terms.len() >= MIN_STRETCH {
        for mut candidate in walks {
            let later = Identification::MAX_SHIFT + 1..candidate.deepest + 1;
            found.extend(candidate.find(terms, later)?);
        }
    }
    found.sort_by_key(|found| found.matched.shift);
    let partings = partings(&found, terms.len());
    Ok(Identification {
        matches: found.into_iter().map(|found| found.matched).collect(),
        partings,
        begin_alike,
    })
}

impl Candidate {
    /// The match at the least of these shifts, if there is one.
    fn find(&mut self, terms: &[i64], shifts: Range<usize>) -> Result<Option<Found>, TermError> {
        for shift in shifts {
            let Some(checked) = self.fit(terms, shift)? else { continue };
            let Reading { entry, as_worded, .. } = &self.reading;
            let matched = Match {
                id: entry.id,
                title: entry.title.clone(),
                as_worded: *as_worded,
                first_index: self.computed.offset + shift as i64,
                shift,
                checked,
            };
            return Ok(Some(Found {
                matched,
                continuation: self.continuation(shift + terms.len())?,
            }));
        }
        Ok(None)
    }

    /// How many of the terms could be checked at this shift, unless one is wrong.
    fn fit(&mut self, terms: &[i64], shift: usize) -> Result<Option<usize>, TermError> {
        for (checked, &term) in terms.iter().enumerate() {
            let budget = if checked == 0 { SEARCH_STEPS } else { CONFIRMING_STEPS };
            match self.computed.value(shift + checked, budget)? {
                Some(value) if value == term => {}
                None if checked >= MIN_PARTIAL_MATCH && !self.computed.has_ended() => {
                    return Ok(Some(checked));
                }
                _ => return Ok(None),
            }
        }
        Ok(Some(terms.len()))
    }

    fn continuation(&mut self, from: usize) -> Result<Vec<Option<i64>>, TermError> {
        self.computed.value(from + Identification::HORIZON, SEARCH_STEPS)?;
        let values = self.computed.values.iter().skip(from).copied().map(Some);
        Ok(values.chain(self.computed.has_ended().then_some(None)).collect())
    }
}

fn partings(found: &[Found], given: usize) -> Vec<Parting> {
    let mut groups: Vec<Vec<usize>> = vec![(0..found.len()).collect()];
    let mut partings = Vec::new();
    for position in 0..Identification::HORIZON {
        for group in std::mem::take(&mut groups).into_iter().filter(|group| group.len() > 1) {
            let mut by_value: BTreeMap<Option<i64>, Vec<usize>> = BTreeMap::new();
            for member in group {
                if let Some(&value) = found[member].continuation.get(position) {
                    by_value.entry(value).or_default().push(member);
                }
            }
            groups.extend(by_value.values().cloned());
            if by_value.len() > 1 {
                let branches =
                    by_value.into_iter().map(|(value, matches)| Branch { value, matches });
                partings.push(Parting { term: given + position + 1, branches: branches.collect() });
            }
        }
    }
    partings
}
