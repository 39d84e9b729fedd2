//! An entry's terms, computed as they are asked for and within a budget.

use crate::{Definition, End, Sequence, TermError, Terms};

/// The steps spent on an entry to find where some terms begin, and what follows them.
pub(super) const SEARCH_STEPS: u128 = 4_000_000;
/// One term of a list of records can take millions of steps, so such a list gets this limit.
const RECORD_STEPS: u64 = 40_000;

pub(super) fn bounded(definition: &Definition) -> Result<Sequence, TermError> {
    let mut definition = definition.clone();
    if definition.get("list") == Some("records") {
        definition.set("max-steps", RECORD_STEPS.to_string())?;
    }
    Ok(definition.compile()?)
}

pub(super) struct Computed {
    source: Terms,
    pub(super) values: Vec<i64>,
    /// The index of the first value.
    pub(super) offset: i64,
    /// Distinct values come all at once after a whole sweep.
    is_distinct: bool,
    step_cost: u128,
}

impl Computed {
    /// `None` if it is plain that the sequence does not have these terms.
    pub(super) fn to_find(terms: &[i64], sequence: &Sequence) -> Result<Option<Self>, TermError> {
        let is_distinct = sequence.sweep().is_some_and(|sweep| sweep.is_distinct());
        if terms.is_empty() || is_distinct && !terms.is_sorted_by(|a, b| a < b) {
            return Ok(None);
        }
        let step_cost = sequence.step_cost();
        Ok(Some(Self {
            source: sequence.terms()?,
            values: Vec::new(),
            offset: 0,
            is_distinct,
            step_cost,
        }))
    }

    /// The term after the first `position`, unless that takes the entry past `budget` steps.
    pub(super) fn value(
        &mut self,
        position: usize,
        budget: u128,
    ) -> Result<Option<i64>, TermError> {
        while self.values.len() <= position
            && (self.source.steps() * self.step_cost < budget || self.is_distinct)
            && let Some(term) = self.source.next().transpose()?
        {
            self.offset = term.index - self.values.len() as i64;
            self.values.push(term.value);
        }
        Ok(self.values.get(position).copied())
    }

    pub(super) fn has_ended(&self) -> bool {
        self.source.end() == Some(End::Complete)
    }
}
