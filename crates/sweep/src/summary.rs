use std::collections::BTreeMap;

use trapped_knight_numbering::Number;
use trapped_knight_walker::Outcome;

use crate::Walked;

/// The walks of a sweep, taken together. Only trapped walks set records or have a last square.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// How many walks ran.
    pub walks: u64,
    /// Their steps in all.
    pub steps: u128,
    /// How many stopped at their step limit or the reach limit.
    pub at_limit: u64,
    /// How many were proved endless.
    pub endless: u64,
    /// The first of the walks with the fewest steps.
    pub shortest: Option<Walked>,
    /// The first of the walks with the most steps.
    pub longest: Option<Walked>,
    /// How many walks ended on each square, for the first [`Self::MAX_LAST_SQUARES`] squares seen.
    pub last_squares: BTreeMap<Number, u64>,
    /// How many walks ended on squares that `last_squares` had no room for.
    pub ended_elsewhere: u64,
    /// How many of those at a limit are at the reach limit.
    pub at_reach_limit: u64,
}

impl Summary {
    /// The most squares that are counted one by one.
    pub const MAX_LAST_SQUARES: usize = 200_000;

    pub(crate) fn add(&mut self, walk: &Walked) {
        let record = &walk.record;
        self.walks += 1;
        self.steps += u128::from(record.steps);
        match record.outcome {
            Outcome::Trapped => self.add_trapped(walk),
            Outcome::Endless => self.endless += 1,
            limit => {
                self.at_limit += 1;
                self.at_reach_limit += u64::from(limit == Outcome::ReachLimit);
            }
        }
    }

    fn add_trapped(&mut self, walk: &Walked) {
        let record = &walk.record;
        if self.shortest.as_ref().is_none_or(|shortest| record.steps < shortest.record.steps) {
            self.shortest = Some(*walk);
        }
        if self.longest.as_ref().is_none_or(|longest| record.steps > longest.record.steps) {
            self.longest = Some(*walk);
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
