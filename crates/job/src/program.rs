//! The rule as a stand-alone program.

use trapped_knight_catalog::List;
use trapped_knight_program::{Lack, Language, program};
use trapped_knight_walker::{Outcome, Walk};

use crate::{Answer, Job, JobError, Message};

/// As many as a b-file usually has.
const DEFAULT_TERMS: u64 = 10_000;

impl Job {
    /// A program in the option `language` that needs nothing of this project, and prints the terms.
    /// Without the option `terms` or a step limit, it stops at 10,000.
    pub fn program(&self) -> Result<Answer<String>, JobError> {
        let lacking = |feature: &str| Lack::Feature(feature.to_owned());
        let setup = self.sequence.setup().ok_or_else(|| lacking("a sweep of many walks"))?;
        if self.sequence.list() != Some(List::Path) {
            return Err(lacking("any list but the path").into());
        }
        let language = if self.settings.word("language")? == Some("pari") {
            Language::Pari
        } else {
            Language::Python
        };
        let columns = self.sequence.columns().len() as u64;
        let own_steps = setup.max_steps().filter(|_| setup.has_own_limit());
        let within_the_steps =
            own_steps.map(|steps| steps.saturating_add(1).saturating_mul(columns));
        let asked = self.sequence.term_limit().into_iter().chain(within_the_steps).min();
        let text =
            program(setup, self.sequence.columns(), asked.unwrap_or(DEFAULT_TERMS), language)?;
        // The program would fail where the walk does, and less clearly.
        let steps = (asked.unwrap_or(u64::MAX).min(DEFAULT_TERMS) / columns).saturating_sub(1);
        let ending = Walk::new(setup)?.advance(steps)?;
        let is_cut =
            asked.is_none() && ending.is_none_or(|ending| ending.outcome != Outcome::Trapped);
        let cut = format!("the walk goes on, and the program stops at {DEFAULT_TERMS} terms");
        let cut = Message::from(cut).see("terms");
        Ok(Answer::new(text.trim_end().to_owned())
            .with_notes(self.wording_note())
            .with_cautions(is_cut.then_some(cut)))
    }
}
