//! What a sweep reports for one record, and how far that can be trusted.

use trapped_knight_rules::{EvalError, Expr};
use trapped_knight_walker::Outcome;

use crate::questions::Questions;
use crate::{Record, Sweep};

/// What a row reports, and how far it can be trusted. A walk that was proved endless counts here as
/// one at a limit; its record tells them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value {
    /// The walk was trapped.
    Final(i64),
    /// It stopped at a limit, and this is the sweep's stand-in for that.
    StandIn(i64),
    /// It stopped at a limit, and the report or the filter asks about `trapped` itself.
    AtLimit(i64),
    /// It stopped at a limit, so there is nothing to report.
    Unknown,
}

impl Value {
    /// The integer, unless it is unknown.
    pub fn get(self) -> Option<i64> {
        match self {
            Self::Final(value) | Self::StandIn(value) | Self::AtLimit(value) => Some(value),
            Self::Unknown => None,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Judge {
    /// Their measures are in slots.
    questions: Questions,
    /// The parts of the filter that the parameters alone decide.
    early_conditions: Vec<Expr>,
    filter_asks_about_traps: bool,
    report_asks_about_traps: bool,
    has_own_limit: bool,
    /// The values that the questions can use, for the latest walk.
    slots: Vec<i64>,
}

impl Judge {
    pub(crate) fn new(sweep: &Sweep) -> Self {
        let questions = &sweep.questions;
        let asks_about_traps = |expr| questions.uses_result(expr, "trapped");
        let mut early_conditions =
            questions.filter.as_ref().map(Expr::conditions).unwrap_or_default();
        early_conditions.retain(|condition| !questions.needs_the_walk(condition));
        Self {
            questions: questions.with_measures_in_slots(),
            early_conditions,
            filter_asks_about_traps: questions.filter.iter().any(asks_about_traps),
            report_asks_about_traps: questions
                .reports
                .iter()
                .any(|report| asks_about_traps(&report.expr)),
            has_own_limit: sweep.template.has_own_limit(),
            slots: Vec::new(),
        }
    }

    /// The value of the first report. `None` if the filter drops the walk.
    pub(crate) fn value(
        &mut self,
        parameters: &[i64],
        record: &Record,
    ) -> Result<Option<Value>, EvalError> {
        self.slots.clear();
        self.slots.extend(parameters);
        self.slots.extend(record.results());
        self.slots.extend(record.measures());
        if !self.holds(&self.questions.filter)? {
            return Ok((!self.is_surely_dropped(record)).then_some(Value::Unknown));
        }
        let report = || self.questions.reports[0].expr.value(&self.slots);
        if record.outcome == Outcome::Trapped {
            return Ok(Some(Value::Final(report()?)));
        }
        if let Some(stand_in) = &self.questions.stand_in
            && (record.outcome == Outcome::Endless || self.holds(&self.questions.stand_in_where)?)
        {
            return Ok(Some(Value::StandIn(stand_in.value(&self.slots)?)));
        }
        if self.filter_asks_about_traps || self.report_asks_about_traps {
            return Ok(Some(Value::AtLimit(report()?)));
        }
        Ok(Some(Value::Unknown))
    }

    /// The values of the other reports for the latest walk, whose first is `first`.
    pub(crate) fn other_values(&self, first: Value) -> Result<Vec<i64>, EvalError> {
        let others = self.questions.reports[1..].iter();
        match first {
            Value::Unknown => Ok(Vec::new()),
            Value::StandIn(stand_in) => Ok(vec![stand_in; others.len()]),
            _ => others.map(|report| report.expr.value(&self.slots)).collect(),
        }
    }

    fn holds(&self, condition: &Option<Expr>) -> Result<bool, EvalError> {
        condition.as_ref().map_or(Ok(true), |condition| condition.holds_for(&self.slots))
    }

    /// Whether a walk that fails the filter would fail it too if it had not been stopped.
    fn is_surely_dropped(&self, record: &Record) -> bool {
        let fails_early = |condition: &Expr| condition.holds_for(&self.slots) == Ok(false);
        let is_judged_rightly = match record.outcome {
            Outcome::Trapped => true,
            Outcome::Endless => self.filter_asks_about_traps,
            // With a limit of the user's own, `trapped` means trapped within it.
            Outcome::StepLimit => self.filter_asks_about_traps && self.has_own_limit,
            _ => false,
        };
        is_judged_rightly || self.early_conditions.iter().any(fails_early)
    }
}
