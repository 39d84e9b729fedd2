//! A definition's terms, regenerated.

use anyhow::Result;
use trapped_knight::catalog::{Definition, End, List, Sequence};
use trapped_knight::oeis::BFileWriter;

/// A step of a piece that searches for its targets counts as this many against a budget.
const SEARCH_COST: u64 = 40;

pub(super) fn step_cost(sequence: &Sequence) -> u64 {
    let of_sweep = sequence
        .sweep()
        .map(|sweep| sweep.template())
        .and_then(|walk| walk.piece.build(walk.board.grid(), &[3; 8]).ok());
    let piece = of_sweep.as_ref().or(sequence.setup().map(|setup| setup.rule().piece()));
    if piece.is_some_and(|piece| piece.is_endless() || piece.block_radius() > Some(1)) {
        SEARCH_COST
    } else {
        1
    }
}

/// The same definition, whose walks stop after this many steps if not before.
pub(super) fn limited(definition: &Definition, steps: u64) -> Result<Definition> {
    let mut limited = definition.clone();
    let own = match definition.get("max-steps") {
        Some("none") => i64::MAX.to_string(),
        own => {
            own.map_or(trapped_knight::walker::Setup::DEFAULT_MAX_STEPS.to_string(), str::to_owned)
        }
    };
    limited.set("max-steps", format!("min({own}, {steps})"))?;
    Ok(limited)
}

#[derive(Default)]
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
}

impl Output {
    /// Up to `max_terms` of the b-file. A sweep also stops at the term that passes `budget` steps, and
    /// a list of records, whose terms grow ever further apart, at a tenth of that.
    pub(super) fn of(
        definition: &Definition,
        max_terms: usize,
        budget: Option<u64>,
    ) -> Result<Self> {
        let mut sequence = definition.compile()?;
        let budget = budget.map(|steps| steps / step_cost(&sequence));
        let walk_budget = budget.filter(|_| sequence.list() == Some(List::Records));
        if let Some(steps) = walk_budget {
            sequence = limited(definition, steps / 10)?.compile()?;
        }
        // A sweep of distinct values has spent everything before its first term.
        let budget = budget
            .filter(|_| sequence.sweep().is_some_and(|sweep| !sweep.is_distinct()))
            .map_or(u128::MAX, u128::from);
        let (mut terms, mut output) = (sequence.bfile_terms()?, Self::default());
        while output.values.len() < max_terms && !output.is_over_budget {
            let Some(term) = terms.next().transpose()? else { break };
            output.offset = term.index - output.values.len() as i64;
            output.values.push(term.value);
            output.resting_on_limit.extend(term.rests_on_limit.then_some(term.index));
            output.endless.extend(term.is_endless.then_some(term.index));
            output.is_over_budget = terms.steps() > budget;
        }
        output.is_over_budget |= walk_budget.is_some() && terms.end() == Some(End::StepLimit);
        Ok(Self { steps: terms.steps(), ..output })
    }

    pub(super) fn bfile(&self) -> Result<Vec<u8>> {
        let mut file = Vec::new();
        let mut writer = BFileWriter::new(&mut file, self.offset);
        self.values.iter().try_for_each(|&value| writer.write(value))?;
        Ok(file)
    }
}
