//! A definition's terms, as far as they are wanted and can be afforded.

use anyhow::{Context, Result};
use trapped_knight_catalog::{Definition, End, List, Sequence, TermError, Terms};
use trapped_knight_sweep::{Record, SweepError};
use trapped_knight_walker::{Control, Pace, Setup};

/// A step of a piece that searches for its targets counts as this many against a budget.
const SEARCH_COST: u64 = 40;

pub(crate) fn step_cost(sequence: &Sequence) -> u64 {
    if sequence.searches() { SEARCH_COST } else { 1 }
}

/// A guess at the work in a definition. Only the order of the work depends on it.
pub(crate) fn cost_of(definition: &Definition) -> u64 {
    let Ok(sequence) = definition.compile() else { return 0 };
    let steps = match sequence.list() {
        None => Setup::DEFAULT_MAX_STEPS,
        Some(List::Path | List::Unvisited) => sequence.term_limit().unwrap_or(0),
        Some(_) => sequence.term_limit().unwrap_or(0).saturating_mul(10_000),
    };
    steps.saturating_mul(step_cost(&sequence))
}

/// How much of a b-file is wanted.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    pub(crate) max_terms: usize,
    /// About the steps that the terms may take, if each takes many.
    pub(crate) budget: Option<u64>,
}

/// The beginning of a b-file, or all of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Listed {
    pub(crate) offset: i64,
    pub(crate) values: Vec<i64>,
    /// The indices of the terms that rest on a step limit.
    pub(crate) resting_on_limit: Vec<i64>,
    /// The indices of those that stand for a walk that was proved endless.
    pub(crate) endless: Vec<i64>,
    pub(crate) steps: u128,
    /// Whether it was stopped for its cost.
    pub(crate) is_over_budget: bool,
    /// Whether the b-file has no more terms.
    pub(crate) is_whole: bool,
}

impl Listed {
    /// The terms of a single walk.
    pub(crate) fn of_walk(
        definition: &Definition,
        extent: Extent,
        pace: Pace,
        control: &Control,
    ) -> Result<Self> {
        let mut sequence = definition.compile()?.at_pace(pace).under(control);
        let max_steps = extent.budget.and_then(|budget| steps_afforded(&sequence, budget));
        if let Some(max_steps) = max_steps {
            sequence = sequence.within(max_steps);
        }
        let mut terms = sequence.bfile_terms()?;
        let listed = Self::read(&mut terms, extent.max_terms)?;
        let is_cut_short = max_steps.is_some_and(|max_steps| listed.steps == max_steps.into());
        Ok(if is_cut_short && !listed.resting_on_limit.is_empty() {
            // These are the squares left unvisited so far, and the whole walk may leave others.
            Self { is_over_budget: true, steps: listed.steps, ..Self::default() }
        } else if is_cut_short && terms.end() == Some(End::StepLimit) {
            Self { is_over_budget: true, is_whole: false, ..listed }
        } else {
            listed
        })
    }

    /// The terms of a sweep, given its first records. It is over its budget where they run out.
    pub(super) fn of_records(definition: &Definition, records: &[Record]) -> Result<Self> {
        let sequence = definition.compile()?;
        let sweep = sequence.sweep().context("it is no sweep")?;
        let records = Vec::from(records).into_iter().map(Ok);
        Self::read(&mut Terms::of_records(sweep, records).cut_at(sequence.term_limit()), usize::MAX)
    }

    fn read(terms: &mut Terms, max_terms: usize) -> Result<Self> {
        let mut listed = Self::default();
        while listed.values.len() < max_terms {
            let term = match terms.next() {
                None => break,
                Some(Err(TermError::Sweep(SweepError::Gap(_)))) => {
                    listed.is_over_budget = true;
                    break;
                }
                Some(term) => term?,
            };
            listed.offset = term.index - listed.values.len() as i64;
            listed.values.push(term.value);
            if term.rests_on_limit {
                listed.resting_on_limit.push(term.index);
            } else if term.is_endless {
                listed.endless.push(term.index);
            }
        }
        Ok(Self { steps: terms.steps(), is_whole: terms.end().is_some(), ..listed })
    }

    pub(crate) fn bfile(&self) -> Result<Vec<u8>> {
        Ok(trapped_knight_oeis::to_bfile(self.offset, &self.values)?)
    }
}

/// The steps that a single walk gets for its terms. `None` if it needs no bound but its own.
fn steps_afforded(sequence: &Sequence, budget: u64) -> Option<u64> {
    let steps = match sequence.list()? {
        // Each step gives a term, so the number of terms is bound enough.
        List::Path => return None,
        // Records come ever further apart, so more steps would give few more of them.
        List::Records => budget / step_cost(sequence) / 10,
        // A walk may go thousands of steps from one dead end to the next.
        List::DeadEnds => budget.max(Setup::DEFAULT_MAX_STEPS),
        _ => budget,
    };
    sequence.setup()?.max_steps().is_none_or(|own| steps < own).then_some(steps)
}
