//! The values that a sweep's parameters take, in order.

use std::iter::Flatten;
use std::ops::Deref;
use std::vec;

use trapped_knight_language::{Range, Run};

use crate::SweepError;

/// An inner range that is empty for this many outer values in a row counts as always empty.
const MAX_EMPTY_RUN: u32 = 10_000_000;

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

/// An odometer over at most [`Parameters::MAX`] nested ranges. It ends after an error.
#[derive(Clone, Debug)]
pub struct Points {
    ranges: Vec<Range>,
    /// The values left in each range that has been entered.
    open: Vec<Flatten<vec::IntoIter<Run>>>,
    current: Parameters,
    has_started: bool,
}

impl Points {
    /// An odometer that has not begun. The ranges come outermost first.
    pub fn new(ranges: &[Range]) -> Self {
        let current = Parameters { values: [0; Parameters::MAX], len: ranges.len() };
        Self { ranges: ranges.to_vec(), open: Vec::new(), current, has_started: false }
    }

    fn enter(&mut self) -> Result<(), SweepError> {
        let level = self.open.len();
        let runs = self.ranges[level].runs(&self.current[..level])?;
        self.open.push(runs.into_iter().flatten());
        Ok(())
    }

    fn advance(&mut self) -> Result<Option<Parameters>, SweepError> {
        let is_first = !self.has_started;
        if is_first {
            self.has_started = true;
            if !(1..=Parameters::MAX).contains(&self.ranges.len()) {
                return Err(SweepError::RangeCount);
            }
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
