//! What `identify` found.

use std::cmp::Reverse;

use serde::Serialize;
use trapped_knight_catalog::{Entry, Identification, Limit, Relative, Standing};
use trapped_knight_check::Unread;

use super::inferred::Inferred;
use crate::JobError;

const NEAREST_SHOWN: usize = 5;
const ALIKE_SHOWN: usize = 8;
const TERMS_SEARCHED: usize = 14;

/// The catalog entries that give some terms or a rule's walk, their relatives, and inferred rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Identified {
    pub(super) matches: Vec<Match>,
    pub(super) partings: Vec<Parting>,
    pub(super) nearest: Vec<Near>,
    pub(super) alike: Vec<Alike>,
    same_key: Vec<String>,
    same_piece: Vec<String>,
    pub(super) entries: usize,
    pub(super) search: String,
    #[serde(flatten)]
    pub(super) inferred: Inferred,
    /// The numbers of the file that nothing accounts for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) unread: Option<Unread>,
    /// How many terms were given; `None` for a rule.
    #[serde(skip)]
    pub(super) given: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Named {
    pub(super) id: String,
    pub(super) title: String,
    pub(super) as_worded: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Match {
    #[serde(flatten)]
    pub(super) named: Named,
    pub(super) first_index: i64,
    pub(super) shift: usize,
    pub(super) checked: u64,
    /// For the same walk, how it is printed otherwise. `None` for the very terms.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) differences: Option<Vec<String>>,
    /// The command that prints the given terms, if the entry prints its walk otherwise.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) command: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Parting {
    pub(super) term: usize,
    pub(super) branches: Vec<Branch>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Branch {
    pub(super) value: Option<i64>,
    pub(super) matches: Vec<usize>,
}

/// An entry with a long shared opening.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Near {
    #[serde(flatten)]
    pub(super) named: Named,
    pub(super) shared: u64,
    pub(super) here: Option<i64>,
    pub(super) there: Option<i64>,
    pub(super) differences: Vec<String>,
}

/// An entry with a similar rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Alike {
    #[serde(flatten)]
    pub(super) named: Named,
    pub(super) likenesses: Vec<String>,
    /// The square of the paths, from 1, at which they part.
    pub(super) parts_at: u64,
    #[serde(skip)]
    pub(super) lists_its_path: bool,
}

impl From<&Relative> for Named {
    fn from(relative: &Relative) -> Self {
        Self {
            id: relative.id.to_string(),
            title: relative.title.clone(),
            as_worded: relative.as_worded,
        }
    }
}

impl Identified {
    /// Whether the catalog has the terms or the walk. It is open if no entry could be computed as far as
    /// the terms go, or if the file has numbers that nothing accounts for.
    pub fn is_known(&self) -> Standing<bool> {
        let is_whole = |matched: &Match| Some(matched.checked as usize) >= self.given;
        match self.matches.iter().any(is_whole) {
            _ if self.unread.is_some() => Standing::Open(Limit::Steps),
            false if !self.matches.is_empty() => Standing::Open(Limit::Steps),
            is_known => Standing::Established(is_known),
        }
    }

    pub(super) fn of_terms(
        terms: &[i64],
        found: Identification,
        nearest: Vec<Relative>,
        inferred: Option<Inferred>,
    ) -> Result<Self, JobError> {
        let mut identified = Self::of_relatives(terms, &nearest)?;
        identified.given = Some(terms.len());
        identified.inferred = inferred.unwrap_or_default();
        identified.matches.extend(found.matches.into_iter().map(|matched| Match {
            named: Named {
                id: matched.id.to_string(),
                title: matched.title,
                as_worded: matched.as_worded,
            },
            first_index: matched.first_index,
            shift: matched.shift,
            checked: matched.checked as u64,
            differences: None,
            command: None,
        }));
        for parting in found.partings {
            let branches = parting
                .branches
                .into_iter()
                .map(|branch| Branch { value: branch.value, matches: branch.matches });
            identified.partings.push(Parting { term: parting.term, branches: branches.collect() });
        }
        Ok(identified)
    }

    pub(super) fn of_rule(terms: &[i64], mut relatives: Vec<Relative>) -> Result<Self, JobError> {
        let mut identified = Self::of_relatives(terms, &relatives)?;
        relatives.retain(|relative| relative.parting.is_some());
        relatives.sort_by_key(|relative| Reverse(relative.likeness));
        let ids = |test: fn(&&Relative) -> bool| {
            let mut ids: Vec<String> = Vec::new();
            for id in relatives.iter().filter(test).map(|relative| relative.id.to_string()) {
                if !ids.contains(&id) {
                    ids.push(id);
                }
            }
            ids
        };
        identified.same_key = ids(|relative| relative.has_same_key);
        identified.same_piece = ids(|relative| relative.has_same_piece);
        let alike =
            relatives.iter().filter(|relative| !relative.likenesses.is_empty()).map(|relative| {
                Alike {
                    named: relative.into(),
                    likenesses: relative.likenesses.clone(),
                    parts_at: relative.shared + 1,
                    lists_its_path: relative.lists_what_is_shared,
                }
            });
        identified.alike = alike.take(ALIKE_SHOWN).collect();
        Ok(identified)
    }

    fn of_relatives(terms: &[i64], relatives: &[Relative]) -> Result<Self, JobError> {
        let same_walks =
            relatives.iter().filter(|relative| relative.parting.is_none()).map(|relative| Match {
                named: relative.into(),
                first_index: relative.offset,
                shift: 0,
                checked: relative.shared,
                differences: Some(relative.differences.clone()),
                command: relative.reprinted_by.as_ref().map(|flags| {
                    let reading = if relative.as_worded { " --as-worded" } else { "" };
                    format!("trapped-knight bfile {}{reading} {flags}", relative.id)
                }),
            });
        let nearest = relatives
            .iter()
            .filter(|relative| relative.shared > 1 && relative.lists_what_is_shared);
        let nearest = nearest.filter_map(|relative| {
            let [here, there] = relative.parting?;
            let differences = relative.differences.clone();
            Some(Near { named: relative.into(), shared: relative.shared, here, there, differences })
        });
        let searched: Vec<String> = terms.iter().take(TERMS_SEARCHED).map(i64::to_string).collect();
        Ok(Self {
            matches: same_walks.collect(),
            partings: Vec::new(),
            nearest: nearest.take(NEAREST_SHOWN).collect(),
            alike: Vec::new(),
            same_key: Vec::new(),
            same_piece: Vec::new(),
            entries: Entry::all()?.len(),
            search: format!("https://oeis.org/search?q={}", searched.join(",")),
            inferred: Inferred::default(),
            unread: None,
            given: None,
        })
    }
}
