//! Why a step is taken.

use trapped_knight_walker::{Explanation, Outcome, Walk};

use crate::{Answer, Job, JobError};

impl Job {
    /// Explains the step that the option `step` names. One past the last step shows the trap.
    pub fn explain(&self) -> Result<Answer<Explanation>, JobError> {
        let step = self.settings.count("step")?;
        let step =
            step.ok_or_else(|| JobError::misused("step", " must say which step to explain"))?;
        let before = step.checked_sub(1);
        let before = before
            .ok_or_else(|| JobError::unsuitable("steps count from 1; the start is not a step"))?;
        let mut walk = Walk::new(self.setup()?)?;
        if let Some(ending) = walk.advance(before)?
            && (ending.outcome != Outcome::Trapped || ending.steps < before)
        {
            return Err(JobError::unsuitable(format!(
                "there is no step {step}: the walk is {ending}"
            )));
        }
        Ok(Answer::new(walk.explain()?).with_notes(self.wording_note()))
    }
}
