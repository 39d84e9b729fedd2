//! What an entry usually states about a walk.

use std::fmt;

use serde::{Serialize, Serializer};
use trapped_knight_walker::{Ending, Outcome};

use crate::answer::limit_caution;
use crate::{Answer, Job, JobError};

/// A walk's end, and its facts. They serialize as one object.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Facts {
    /// `trapped`, `step-limit` or `reach-limit`.
    pub outcome: &'static str,
    /// Each fact.
    #[serde(flatten, serialize_with = "by_name")]
    pub facts: Vec<StatedFact>,
    /// Whether a search reached its limit.
    pub rests_on_reach: bool,
    /// How it ended.
    #[serde(skip)]
    pub ending: Ending,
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
    /// `None` if it needs the whole walk, and a default limit has cut that short.
    pub value: Option<i64>,
}

fn by_name<S: Serializer>(facts: &[StatedFact], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(facts.iter().map(|fact| (fact.name, fact.value)))
}

impl Job {
    /// Runs the walk to its end, and measures its facts.
    pub fn facts(&self) -> Result<Answer<Facts>, JobError> {
        self.setup()?;
        let facts = self.sequence.facts();
        let measures: Vec<_> = facts.iter().map(|fact| fact.meaning.clone()).collect();
        let mut meter = self.sequence.meter(&measures)?;
        let ending = meter.finish()?;
        let stated = facts.iter().zip(meter.known_values()?).map(|(fact, value)| StatedFact {
            name: fact.name,
            words: fact.words,
            measure: fact.meaning.to_string(),
            value,
        });
        let facts = Facts {
            outcome: ending.outcome.name(),
            facts: stated.collect(),
            rests_on_reach: ending.outcome == Outcome::ReachLimit,
            ending,
        };
        Ok(Answer::new(facts).with_notes(self.erratum_note()).with_cautions(limit_caution(ending)))
    }
}

impl StatedFact {
    /// Its value, or `unknown`.
    pub fn shown(&self) -> String {
        self.value.map_or("unknown".to_owned(), |value| value.to_string())
    }
}

impl fmt::Display for Facts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.ending)?;
        let width = self.facts.iter().map(|fact| fact.shown().len()).max().unwrap_or(0);
        for fact in &self.facts {
            write!(f, "\n{:20} {:>width$}   {}", fact.name, fact.shown(), fact.measure)?;
        }
        Ok(())
    }
}
