use std::fmt;

use trapped_knight_sweep::{Record, Rows, SweepError};
use trapped_knight_walker::Outcome;

use crate::listing::Listing;
use crate::sequence::Source;
use crate::{Sequence, TermError};

/// A computed term.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Term {
    /// Its index.
    pub index: i64,
    /// The term itself.
    pub value: i64,
    /// Whether it stands for a walk that stopped at its step limit.
    pub rests_on_limit: bool,
    /// Whether it stands for a walk that was proved endless.
    pub is_endless: bool,
}

/// Why there are no more terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum End {
    /// The sequence is finite, and that was all of it.
    Complete,
    /// A walk stopped at its step limit, so the next term is not known.
    StepLimit,
    /// The sweep's ranges are used up.
    RangeEnd,
    /// The b-file is cut here.
    Cut,
    /// A walk was proved endless, and the sweep has no stand-in for it.
    Endless,
}

type Records = Box<dyn Iterator<Item = Result<Record, SweepError>>>;

enum Producer {
    /// With how many values of its latest row have been given.
    Walk(Box<Listing>, usize),
    Sweep(Box<Rows<Records>>),
}

/// The terms of a [`Sequence`]. It ends after an error.
pub struct Terms {
    producer: Producer,
    next_index: Option<i64>,
    given: u64,
    term_limit: Option<u64>,
    end: Option<End>,
    has_failed: bool,
}

impl Terms {
    pub(crate) fn new(sequence: &Sequence) -> Result<Self, TermError> {
        let producer = match &sequence.source {
            Source::Walk(definition) => Producer::Walk(Box::new(Listing::new(definition)?), 0),
            Source::Sweep(sweep) => Producer::Sweep(Box::new(
                sweep.clone().without_gaps().tabulate(Box::new(sweep.records(None)?)),
            )),
        };
        let next_index = sequence.walk().map(|walk| walk.offset);
        Ok(Self { producer, next_index, given: 0, term_limit: None, end: None, has_failed: false })
    }

    pub(crate) fn cut_at(mut self, term_limit: Option<u64>) -> Self {
        if let Producer::Walk(listing, _) = &mut self.producer {
            listing.stops_at_largest = term_limit.is_none();
        }
        Self { term_limit, ..self }
    }

    /// Why it ended, once it has.
    pub fn end(&self) -> Option<End> {
        self.end
    }

    /// The steps that the terms so far have taken.
    pub fn steps(&self) -> u128 {
        match &self.producer {
            Producer::Walk(listing, _) => listing.walk().steps().into(),
            Producer::Sweep(rows) => rows.summary().steps,
        }
    }

    /// Whether a square beyond the reach of some search might have changed the terms so far.
    pub fn rests_on_reach(&self) -> bool {
        match &self.producer {
            Producer::Walk(listing, _) => listing.walk().rests_on_reach(),
            Producer::Sweep(rows) => rows.summary().resting_on_reach > 0,
        }
    }

    /// The next value and the outcome that it stands for, or else why there is none.
    fn produce(&mut self) -> Result<Result<(i64, Option<Outcome>), End>, TermError> {
        match &mut self.producer {
            Producer::Walk(listing, given) => {
                if *given == listing.row.len() {
                    if let Some(end) = listing.advance()? {
                        return Ok(Err(end));
                    }
                    *given = 0;
                }
                *given += 1;
                Ok(Ok((
                    listing.row[*given - 1],
                    listing.rests_on_limit().then_some(Outcome::StepLimit),
                )))
            }
            Producer::Sweep(rows) => {
                let Some(row) = rows.next().transpose()? else { return Ok(Err(End::RangeEnd)) };
                self.next_index = row.index;
                let outcome = row.record.outcome;
                let end = if outcome == Outcome::Endless { End::Endless } else { End::StepLimit };
                Ok(row.value.get().map(|value| (value, Some(outcome))).ok_or(end))
            }
        }
    }

    fn next_term(&mut self) -> Result<Option<Term>, TermError> {
        let produced =
            if self.term_limit == Some(self.given) { Err(End::Cut) } else { self.produce()? };
        self.end = produced.err();
        let Ok((value, outcome)) = produced else { return Ok(None) };
        let index = self.next_index.ok_or(SweepError::IndexOverflow)?;
        (self.next_index, self.given) = (index.checked_add(1), self.given + 1);
        let [rests_on_limit, is_endless] =
            [Outcome::StepLimit, Outcome::Endless].map(|it| outcome == Some(it));
        Ok(Some(Term { index, value, rests_on_limit, is_endless }))
    }
}

impl Iterator for Terms {
    type Item = Result<Term, TermError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed || self.end.is_some() {
            return None;
        }
        self.next_term().inspect_err(|_| self.has_failed = true).transpose()
    }
}

impl fmt::Debug for Terms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Terms")
            .field("given", &self.given)
            .field("end", &self.end)
            .finish_non_exhaustive()
    }
}
