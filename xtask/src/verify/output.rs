//! A definition's terms, regenerated.

use anyhow::Result;
use trapped_knight::catalog::Sequence;
use trapped_knight::oeis::BFileWriter;

#[derive(Default)]
pub(super) struct Output {
    pub(super) offset: i64,
    pub(super) values: Vec<i64>,
    pub(super) resting_on_limit: usize,
    pub(super) steps: u128,
    /// Whether a sweep was stopped for its cost.
    pub(super) is_over_budget: bool,
}

impl Output {
    /// Up to `max_terms` of the b-file. A sweep also stops at the term that passes `budget` steps.
    pub(super) fn of(sequence: &Sequence, max_terms: usize, budget: u128) -> Result<Self> {
        // A sweep of distinct values has spent everything before its first term.
        let budget = if sequence.sweep().is_some_and(|sweep| !sweep.is_distinct()) {
            budget
        } else {
            u128::MAX
        };
        let (mut terms, mut output) = (sequence.bfile_terms()?, Self::default());
        while output.values.len() < max_terms && !output.is_over_budget {
            let Some(term) = terms.next().transpose()? else { break };
            output.offset = term.index - output.values.len() as i64;
            output.values.push(term.value);
            output.resting_on_limit += usize::from(term.rests_on_limit);
            output.is_over_budget = terms.steps() > budget;
        }
        Ok(Self { steps: terms.steps(), ..output })
    }

    pub(super) fn bfile(&self) -> Result<Vec<u8>> {
        let mut file = Vec::new();
        let mut writer = BFileWriter::new(&mut file, self.offset);
        self.values.iter().try_for_each(|&value| writer.write(value))?;
        Ok(file)
    }
}
