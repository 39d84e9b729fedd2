//! The values of a parameter.

use std::fmt;
use std::sync::Arc;

use crate::{EvalError, Expr, Fault};

/// The values of one parameter, in order. They may use the parameters outside it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Range {
    /// The parameter's name.
    pub name: String,
    pub(crate) parts: Arc<[Part]>,
}

/// What stands between the commas of `k=2,3,10..20`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// It takes little room, since a list may have a million.
    Value(i64),
    Span(Box<Span>),
}

/// `first..last by step`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) first: Expr,
    pub(crate) last: Expr,
    pub(crate) step: Expr,
}

/// Values that are evenly spaced, and an iterator of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    first: i64,
    step: i64,
    count: u64,
}

impl Run {
    /// How many values are left in it.
    pub fn remaining(&self) -> u64 {
        self.count
    }
}

impl Iterator for Run {
    type Item = i64;

    #[inline]
    fn next(&mut self) -> Option<i64> {
        let value = self.first;
        self.count = self.count.checked_sub(1)?;
        // The sum can overflow only after the last value, and is then never used.
        self.first = value.wrapping_add(self.step);
        Some(value)
    }
}

impl Span {
    fn run(&self, outer: &[i64]) -> Result<Run, EvalError> {
        let first = self.first.value(outer)?;
        let last = self.last.value(outer)?;
        let step = self.step.value(outer)?;
        if step == 0 {
            return Err(EvalError::new(Fault::ZeroStep, self, None));
        }
        let distance = i128::from(last) - i128::from(first);
        let count = num_integer::div_floor(distance, step.into()) + 1;
        Ok(Run { first, step, count: count.clamp(0, u64::MAX.into()) as u64 })
    }
}

impl Range {
    /// Every integer from `first` to `last`, both included.
    pub fn new(name: impl Into<String>, first: impl Into<Expr>, last: impl Into<Expr>) -> Self {
        let span = Span { first: first.into(), last: last.into(), step: 1.into() };
        Self { name: name.into(), parts: Arc::new([Part::Span(Box::new(span))]) }
    }

    /// These values, in this order.
    pub fn listing(name: impl Into<String>, values: impl IntoIterator<Item = i64>) -> Self {
        Self { name: name.into(), parts: values.into_iter().map(Part::Value).collect() }
    }

    /// Its values, given those of the parameters outside it.
    pub fn runs(&self, outer: &[i64]) -> Result<Vec<Run>, EvalError> {
        let run = |part: &Part| match part {
            Part::Value(value) => Ok(Run { first: *value, step: 1, count: 1 }),
            Part::Span(span) => span.run(outer),
        };
        self.parts.iter().map(run).collect()
    }

    /// Whether each of its values is one more than the one before.
    pub fn is_consecutive(&self) -> bool {
        match &self.parts[..] {
            [Part::Span(span)] => span.step == 1.into(),
            parts => parts.windows(2).all(|pair| {
                matches!(pair, [Part::Value(a), Part::Value(b)] if a.checked_add(1) == Some(*b))
            }),
        }
    }

    /// The expressions in it.
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let spans = self.parts.iter().filter_map(|part| match part {
            Part::Value(_) => None,
            Part::Span(span) => Some(span),
        });
        spans.flat_map(|span| [&span.first, &span.last, &span.step])
    }

    /// An expression that is not 0 just where the parameter in this slot has one of these values.
    pub fn condition(&self, slot: usize) -> Expr {
        let value = || Expr::parameter(slot, &self.name);
        let of_part = |part: &Part| match part {
            Part::Value(only) => value().equal(*only),
            Part::Span(span) => {
                let Span { first, last, step } = Span::clone(span);
                if step == 1.into() {
                    return value().at_least(first).and(value().at_most(last));
                }
                let is_between = ((value() - first.clone()) * (last - value())).at_least(0);
                is_between.and(((value() - first) % step).equal(0))
            }
        };
        self.parts.iter().map(of_part).reduce(Expr::or).unwrap_or(0.into())
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..{}", self.first, self.last)?;
        if self.step != 1.into() {
            write!(f, " by {}", self.step)?;
        }
        Ok(())
    }
}

/// Such as `k=2,3,10..20`.
impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.name)?;
        for (position, part) in self.parts.iter().enumerate() {
            f.write_str(if position == 0 { "=" } else { "," })?;
            match part {
                Part::Value(value) => write!(f, "{}", Expr::from(*value))?,
                Part::Span(span) => write!(f, "{span}")?,
            }
        }
        Ok(())
    }
}
