//! A definition's terms, regenerated.

use anyhow::{Context, Result};
use trapped_knight_catalog::{Definition, End, List, Sequence, Terms};

use super::runaway;
use super::walks::Walks;

/// A step of a piece that searches for its targets counts as this many against a budget.
const SEARCH_COST: u64 = 40;
/// Enough for a diff to show how the terms go on.
const TERMS_AFTER_A_DIFFERENCE: usize = 3;

pub(super) fn step_cost(sequence: &Sequence) -> u64 {
    if sequence.searches() { SEARCH_COST } else { 1 }
}

/// The same definition, whose walks stop after this many steps if not before.
pub(super) fn limited(definition: &Definition, steps: u64) -> Result<Definition> {
    let mut limited = definition.clone();
    let own = match definition.get("max-steps") {
        Some("none") => i64::MAX.to_string(),
        own => {
            own.map_or(trapped_knight_walker::Setup::DEFAULT_MAX_STEPS.to_string(), str::to_owned)
        }
    };
    limited.set("max-steps", format!("min({own}, {steps})"))?;
    Ok(limited)
}

/// How much of a b-file is wanted.
#[derive(Clone, Copy)]
pub(super) struct Extent<'a> {
    pub(super) max_terms: usize,
    /// A sweep stops at the term that passes this many steps. A list of records, whose terms grow
    /// ever further apart, stops at a tenth of that.
    pub(super) budget: Option<u64>,
    /// Whether to try to prove that a sweep's walks at their limit are endless.
    pub(super) proves: bool,
    /// A sweep stops a few terms after it leaves these, since it has failed by then.
    pub(super) published: &'a [i64],
}

#[derive(Clone, Default)]
pub(super) struct Output {
    pub(super) offset: i64,
    pub(super) values: Vec<i64>,
    /// The indices of the terms that rest on a step limit.
    pub(super) resting_on_limit: Vec<i64>,
    /// The indices of those that stand for a walk that was proved endless.
    pub(super) endless: Vec<i64>,
    pub(super) steps: u128,
    /// Whether it was stopped for its cost.
    pub(super) is_over_budget: bool,
    /// Whether the b-file has no more terms.
    pub(super) is_whole: bool,
}

impl Output {
    pub(super) fn of(definition: &Definition, extent: Extent, walks: &mut Walks) -> Result<Self> {
        let sequence = definition.compile()?;
        let budget = extent.budget.map(|steps| steps / step_cost(&sequence));
        if sequence.sweep().is_some() {
            let sequence = if walks.is_reined { runaway::reined(definition)? } else { sequence };
            return Self::of_sweep(&sequence, Extent { budget, ..extent }, walks);
        }
        let unbounded = Extent { budget: None, published: &[], ..extent };
        if let Some(budget) = budget.filter(|_| sequence.list() == Some(List::Records)) {
            let mut terms = limited(definition, budget / 10)?.compile()?.bfile_terms()?;
            let output = Self::read(&mut terms, unbounded)?;
            return Ok(Self { is_over_budget: terms.end() == Some(End::StepLimit), ..output });
        }
        if let Some(output) = walks.listed(definition, extent.max_terms) {
            return Ok(output);
        }
        let output = Self::read(&mut sequence.bfile_terms()?, unbounded)?;
        walks.keep_listed(definition, &output);
        Ok(output)
    }

    fn of_sweep(sequence: &Sequence, extent: Extent, walks: &mut Walks) -> Result<Self> {
        let sweep = sequence.sweep().context("it is no sweep")?;
        let records = match extent.proves {
            true => walks.proved_records(sweep)?,
            false => walks.records(sweep)?,
        };
        let mut terms = Terms::of_records(sweep, records).cut_at(sequence.term_limit());
        // A sweep of distinct values has spent everything before its first term.
        let budget = extent.budget.filter(|_| !sweep.is_distinct());
        let output = Self::read(&mut terms, Extent { budget, ..extent });
        if walks.is_reined {
            runaway::check(walks.longest_of_sweep(), output.as_ref().err())?;
        }
        output
    }

    fn read(terms: &mut Terms, extent: Extent) -> Result<Self> {
        let mut output = Self::default();
        let mut max_terms = extent.max_terms;
        while output.values.len() < max_terms && !output.is_over_budget {
            let Some(term) = terms.next() else { break };
            let term = term?;
            output.offset = term.index - output.values.len() as i64;
            let position = output.values.len();
            let published = extent.published.get(position);
            if published.is_some_and(|&published| published != term.value) {
                max_terms = max_terms.min(position + TERMS_AFTER_A_DIFFERENCE);
            }
            output.values.push(term.value);
            if term.rests_on_limit {
                output.resting_on_limit.push(term.index);
            } else if term.is_endless {
                output.endless.push(term.index);
            }
            if let Some(budget) = extent.budget {
                output.is_over_budget = terms.steps() > budget.into();
            }
        }
        Ok(Self { steps: terms.steps(), is_whole: terms.end().is_some(), ..output })
    }

    /// Its first `count` values and their offset, unless the b-file may have more than it holds.
    pub(super) fn first(&self, count: usize) -> Option<Self> {
        let values = self.values.get(..count).or(self.is_whole.then_some(&self.values))?;
        Some(Self { offset: self.offset, values: values.to_vec(), ..Self::default() })
    }

    pub(super) fn bfile(&self) -> Result<Vec<u8>> {
        Ok(trapped_knight_oeis::to_bfile(self.offset, &self.values)?)
    }
}
