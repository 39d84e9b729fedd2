//! Fills a template in for one walk after another.

use std::sync::Arc;

use trapped_knight_walker::{Control, Pace, Setup};

use crate::template::slots_in;
use crate::{SweepError, Template};

/// Makes a template's setups one after another. They share one rule for as long as they can, so that
/// a [`Batch`](trapped_knight_walker::Batch) shares its tables. They are not yet checked.
#[derive(Debug)]
pub struct Binder<'a> {
    template: &'a Template,
    control: Control,
    pace: Pace,
    step_bound: Option<u64>,
    rule_slots: Vec<usize>,
    varies_only_the_start: bool,
    /// The latest setup, and its parameters.
    latest: Option<Setup>,
    parameters: Vec<i64>,
}

impl<'a> Binder<'a> {
    /// A binder that has made no setup yet.
    pub fn new(template: &'a Template) -> Self {
        Self {
            template,
            control: Control::default(),
            pace: Pace::default(),
            step_bound: None,
            rule_slots: slots_in(template.rule_expressions()),
            varies_only_the_start: template.varies_only_the_start(),
            latest: None,
            parameters: Vec::new(),
        }
    }

    /// Its setups will be [`under`](Setup::under) this control.
    #[must_use]
    pub fn under(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// Its setups will be [at this pace](Setup::at_pace).
    #[must_use]
    pub fn at_pace(self, pace: Pace) -> Self {
        Self { pace, ..self }
    }

    /// Its setups will stop [within](Setup::within) this many steps, if a number is given.
    #[must_use]
    pub fn within(self, step_bound: Option<u64>) -> Self {
        Self { step_bound, ..self }
    }

    /// The walk for these values of the parameters.
    pub fn setup(&mut self, parameters: &[i64]) -> Result<Setup, SweepError> {
        let is_unchanged = |&slot: &usize| self.parameters.get(slot) == parameters.get(slot);
        let rule = match &self.latest {
            Some(latest) if self.varies_only_the_start => {
                let start = self.template.start_on(latest.numbering(), parameters)?;
                return Ok(latest.clone().starting_at(start));
            }
            Some(latest) if self.rule_slots.iter().all(is_unchanged) => {
                Arc::clone(latest.shared_rule())
            }
            _ => self.template.rule(parameters)?,
        };
        let setup = self.template.setup_with(rule, parameters)?;
        let mut setup = setup.under(&self.control).at_pace(self.pace);
        if let Some(steps) = self.step_bound {
            setup = setup.within(steps);
        }
        self.latest = Some(setup.clone());
        parameters.clone_into(&mut self.parameters);
        Ok(setup)
    }
}
