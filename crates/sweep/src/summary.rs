use std::collections::BTreeMap;

use trapped_knight_numbering::Number;
use trapped_knight_walker::Outcome;

use crate::{Parameters, Record};

/// The walks of a sweep, taken together. Only trapped walks set records or have a last square.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// How many walks ran.
    pub walks: u64,
    /// Their steps in all.
    pub steps: u128,
    /// How many stopped at their step limit.
    pub at_limit: u64,
    /// How many were proved endless.
    pub endless: u64,
    /// The first of the walks with the fewest steps.
    pub shortest: Option<(Parameters, Record)>,
    /// The first of the walks with the most steps.
    pub longest: Option<(Parameters, Record)>,
    /// How many walks ended on each square, for the first [`Self::MAX_LAST_SQUARES`] squares seen.
    pub last_squares: BTreeMap<Number, u64>,
    /// How many walks ended on squares that `last_squares` had no room for.
    pub ended_elsewhere: u64,
    /// How many walks rest on the reach of a search.
    pub resting_on_reach: u64,
}

impl Summary {
    /// The most squares that are counted one by one.
    pub const MAX_LAST_SQUARES: usize = 200_000;

    pub(crate) fn add(&mut self, parameters: &Parameters, record: &Record) {
        self.resting_on_reach += u64::from(record.rests_on_reach);
        self.walks += 1;
        self.steps += u128::from(record.steps);
        if record.outcome != Outcome::Trapped {
            let is_proved = record.outcome == Outcome::Endless;
            *if is_proved { &mut self.endless } else { &mut self.at_limit } += 1;
            return;
        }
        if self.shortest.as_ref().is_none_or(|(_, shortest)| record.steps < shortest.steps) {
            self.shortest = Some((*parameters, *record));
        }
        if self.longest.as_ref().is_none_or(|(_, longest)| record.steps > longest.steps) {
            self.longest = Some((*parameters, *record));
        }
        if self.last_squares.len() < Self::MAX_LAST_SQUARES
            || self.last_squares.contains_key(&record.last)
        {
            *self.last_squares.entry(record.last).or_default() += 1;
        } else {
            self.ended_elsewhere += 1;
        }
    }
}
