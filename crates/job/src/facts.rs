//! What an entry usually states about a walk.

use std::fmt;

use serde::{Serialize, Serializer};
use trapped_knight_walker::{Ending, Outcome, Standing};

use crate::answer::limit_caution;
use crate::table::aligned;
use crate::{Answer, Cell, Job, JobError};

/// A walk's end, and its facts. They serialize as one object.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Facts {
    /// How it ended. It serializes as the name of its outcome.
    #[serde(rename = "outcome", serialize_with = "by_outcome")]
    pub ending: Ending,
    /// Each fact.
    #[serde(flatten, serialize_with = "by_name")]
    pub facts: Vec<StatedFact>,
    /// For scripts: whether a search reached its limit.
    rests_on_reach: bool,
}

/// One of the [`Facts`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StatedFact {
    /// Such as `primes_visited`.
    pub name: &'static str,
    /// The same in words.
    pub words: &'static str,
    /// The measure that gives it.
    pub measure: String,
    /// Its value. If a limit that nobody asked for has stopped the walk, all but the steps taken are open.
    pub value: Standing<i64>,
}

fn by_name<S: Serializer>(facts: &[StatedFact], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(facts.iter().map(|fact| (fact.name, fact.value)))
}

fn by_outcome<S: Serializer>(ending: &Ending, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(ending.outcome.name())
}

impl Job {
    /// Runs the walk to its end, and measures its facts.
    pub fn facts(&self) -> Result<Answer<Facts>, JobError> {
        self.setup()?;
        let facts = self.sequence.facts();
        let measures: Vec<_> = facts.iter().map(|fact| fact.meaning.clone()).collect();
        let mut meter = self.sequence.meter(&measures)?;
        let ending = meter.finish()?;
        let stated = facts.iter().zip(meter.standings()?).map(|(fact, value)| StatedFact {
            name: fact.name,
            words: fact.words,
            measure: fact.meaning.to_string(),
            // The steps so far are no claim about the whole walk, whose outcome stands beside them.
            value: if fact.name == "steps" {
                Standing::Established(ending.steps as i64)
            } else {
                value
            },
        });
        let facts = Facts {
            facts: stated.collect(),
            rests_on_reach: ending.outcome == Outcome::ReachLimit,
            ending,
        };
        Ok(Answer::new(facts).with_notes(self.erratum_note()).with_cautions(limit_caution(ending)))
    }
}

impl StatedFact {
    pub(crate) fn cell(&self) -> Cell {
        self.value.established().map_or("unknown".into(), Cell::Integer)
    }

    /// Its value, or `unknown`.
    pub fn shown(&self) -> String {
        self.value.established().map_or("unknown".to_owned(), |value| value.to_string())
    }
}

impl fmt::Display for Facts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row =
            |fact: &StatedFact| vec![fact.name.into(), fact.cell(), fact.measure.clone().into()];
        write!(f, "{}\n{}", self.ending, aligned(self.facts.iter().map(row).collect()))
    }
}
