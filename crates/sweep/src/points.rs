//! The values that a sweep's parameters take, in order.

use std::ops::Deref;

use trapped_knight_rules::Expr;

use crate::SweepError;

/// An inner range that is empty for this many outer values in a row counts as always empty.
const MAX_EMPTY_RUN: u32 = 10_000_000;

/// The values of one parameter, both ends included. The ends may use the parameters outside it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Range {
    /// The parameter's name.
    pub name: String,
    /// Its first value.
    pub first: Expr,
    /// Its last value.
    pub last: Expr,
}

impl Range {
    /// A range with these fields.
    pub fn new(name: impl Into<String>, first: impl Into<Expr>, last: impl Into<Expr>) -> Self {
        Self { name: name.into(), first: first.into(), last: last.into() }
    }
}

/// One value for each parameter, from the outermost. It dereferences to a slice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parameters {
    values: [i64; Self::MAX],
    len: usize,
}

impl Parameters {
    /// The most parameters that a sweep may have.
    pub const MAX: usize = 8;

    pub(crate) fn from_fn(len: usize, mut value: impl FnMut() -> i64) -> Self {
        Self { values: std::array::from_fn(|slot| if slot < len { value() } else { 0 }), len }
    }
}

impl Deref for Parameters {
    type Target = [i64];

    fn deref(&self) -> &[i64] {
        &self.values[..self.len]
    }
}

/// An odometer over nested ranges. It ends after an error.
#[derive(Clone, Debug)]
pub(crate) struct Points {
    ranges: Vec<Range>,
    /// The values left in each range that has been entered.
    open: Vec<std::ops::RangeInclusive<i64>>,
    current: Parameters,
    has_started: bool,
}

impl Points {
    pub(crate) fn new(ranges: &[Range]) -> Self {
        let current = Parameters { values: [0; Parameters::MAX], len: ranges.len() };
        Self { ranges: ranges.to_vec(), open: Vec::new(), current, has_started: false }
    }

    fn enter(&mut self) -> Result<(), SweepError> {
        let (range, outer) = (&self.ranges[self.open.len()], &self.current[..self.open.len()]);
        self.open.push(range.first.value(outer)?..=range.last.value(outer)?);
        Ok(())
    }

    fn advance(&mut self) -> Result<Option<Parameters>, SweepError> {
        let is_first = !std::mem::replace(&mut self.has_started, true);
        if is_first {
            self.enter()?;
        }
        let mut deepest = 0;
        for _ in 0..MAX_EMPTY_RUN {
            let Some(level) = self.open.len().checked_sub(1) else {
                if is_first {
                    break;
                }
                return Ok(None);
            };
            deepest = deepest.max(level);
            let Some(value) = self.open[level].next() else {
                self.open.pop();
                continue;
            };
            self.current.values[level] = value;
            if self.open.len() == self.ranges.len() {
                return Ok(Some(self.current));
            }
            self.enter()?;
        }
        Err(SweepError::EmptyRange(self.ranges[deepest].name.clone()))
    }
}

impl Iterator for Points {
    type Item = Result<Parameters, SweepError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.advance().inspect_err(|_| self.open.clear()).transpose()
    }
}
