//! What a sweep reports for one record, and how far that can be trusted.

use trapped_knight_rules::{EvalError, Expr};
use trapped_knight_walker::{Limit, Outcome};

use crate::questions::Questions;
use crate::{Record, Sweep, Template};

/// What a row reports. The last two cases hold no integer, so whoever writes a row must mark them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// The walk was trapped.
    Final(i64),
    /// It was not, and this is the stand-in that the sweep was given for that.
    StandIn(i64),
    /// It was not trapped within a step limit that was asked for, or was proved endless, and the report
    /// or the filter asks about `trapped` itself.
    AtLimit(i64),
    /// It was proved endless, so there is nothing to report.
    Endless,
    /// This limit stopped the walk first.
    Open(Limit),
}

impl Value {
    /// The integer, or else the word that marks the row in its place.
    pub fn integer_or_mark(self) -> Result<i64, &'static str> {
        match self {
            Self::Final(value) | Self::StandIn(value) | Self::AtLimit(value) => Ok(value),
            Self::Endless => Err(Outcome::Endless.name()),
            Self::Open(limit) => Err(limit.mark()),
        }
    }
}

/// What becomes of one walk.
pub(crate) enum Judgment {
    Dropped,
    Kept(Value),
    /// The walk was not trapped, so the filter can neither keep it nor drop it.
    Undecided(Value),
}

#[derive(Debug)]
pub(crate) struct Judge {
    /// Their measures are in slots.
    questions: Questions,
    /// The parts of the filter that the parameters alone decide.
    early_conditions: Vec<Expr>,
    filter_asks_about_traps: bool,
    report_asks_about_traps: bool,
    filter_needs_the_walk: bool,
    template: Template,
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
            filter_needs_the_walk: questions
                .filter
                .iter()
                .any(|filter| questions.needs_the_walk(filter)),
            template: sweep.template.clone(),
            slots: Vec::new(),
        }
    }

    pub(crate) fn judge(
        &mut self,
        parameters: &[i64],
        record: &Record,
    ) -> Result<Judgment, EvalError> {
        self.slots.clear();
        self.slots.extend(parameters);
        self.slots.extend(record.results());
        self.slots.extend(record.measures());
        if record.outcome != Outcome::Trapped {
            return self.judge_untrapped(record);
        }
        Ok(match self.holds(&self.questions.filter)? {
            true => Judgment::Kept(Value::Final(self.first_report()?)),
            false => Judgment::Dropped,
        })
    }

    fn judge_untrapped(&self, record: &Record) -> Result<Judgment, EvalError> {
        let fails = |condition: &Expr| condition.holds_for(&self.slots) == Ok(false);
        if self.early_conditions.iter().any(fails) {
            return Ok(Judgment::Dropped);
        }
        let unknown = record.outcome.limit().map_or(Value::Endless, Value::Open);
        // With a limit that was asked for, `trapped` means trapped within it.
        let knows_about_traps = record.outcome == Outcome::Endless || self.is_at_own_limit(record);
        if self.filter_needs_the_walk && !knows_about_traps {
            return Ok(Judgment::Undecided(unknown));
        }
        if !self.holds(&self.questions.filter)? {
            let is_decided = self.filter_asks_about_traps;
            return Ok(if is_decided { Judgment::Dropped } else { Judgment::Undecided(unknown) });
        }
        if let Some(stand_in) = &self.questions.stand_in
            && (record.outcome == Outcome::Endless || self.holds(&self.questions.stand_in_where)?)
        {
            return Ok(Judgment::Kept(Value::StandIn(stand_in.value(&self.slots)?)));
        }
        if knows_about_traps && (self.filter_asks_about_traps || self.report_asks_about_traps) {
            return Ok(Judgment::Kept(Value::AtLimit(self.first_report()?)));
        }
        Ok(Judgment::Kept(unknown))
    }

    fn is_at_own_limit(&self, record: &Record) -> bool {
        // The slots begin with the parameters.
        record.outcome == Outcome::StepLimit && self.template.has_own_limit(&self.slots)
    }

    fn first_report(&self) -> Result<i64, EvalError> {
        self.questions.reports[0].expr.value(&self.slots)
    }

    /// The values of the other reports for the latest walk, whose first is `first`.
    pub(crate) fn other_values(&self, first: Value) -> Result<Vec<i64>, EvalError> {
        let others = self.questions.reports[1..].iter();
        match first {
            Value::Open(_) | Value::Endless => Ok(Vec::new()),
            Value::StandIn(stand_in) => Ok(vec![stand_in; others.len()]),
            _ => others.map(|report| report.expr.value(&self.slots)).collect(),
        }
    }

    fn holds(&self, condition: &Option<Expr>) -> Result<bool, EvalError> {
        condition.as_ref().map_or(Ok(true), |condition| condition.holds_for(&self.slots))
    }
}
