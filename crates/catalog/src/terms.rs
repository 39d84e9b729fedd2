use std::fmt;

use trapped_knight_sweep::{Record, Rows, Summary, Sweep, SweepError, Value};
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
    /// Whether it stands for a walk that stopped at a limit.
    pub rests_on_limit: bool,
    /// Whether it stands for a walk that was proved endless.
    pub is_endless: bool,
}

/// What a sequence has at one index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// Its term.
    Term(Term),
    /// A walk of a sweep that gives no term.
    Marked {
        /// The index.
        index: i64,
        /// Why not: a limit stopped it, or it is endless.
        end: End,
    },
}

impl Slot {
    /// Its index.
    pub fn index(self) -> i64 {
        match self {
            Self::Term(Term { index, .. }) | Self::Marked { index, .. } => index,
        }
    }
}

/// Why there are no more terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum End {
    /// The sequence is finite, and that was all of it.
    Complete,
    /// A walk stopped at its step limit, so the next term is not known.
    StepLimit,
    /// A search reached its limit, so the next term is not known.
    ReachLimit,
    /// The sweep's ranges are used up.
    RangeEnd,
    /// The b-file is cut here.
    Cut,
    /// A walk was proved endless, and the sweep has no stand-in for it.
    Endless,
}

impl End {
    /// The word that stands in place of the next term, if the sequence has one that is not given.
    pub fn mark(self) -> Option<&'static str> {
        match self {
            Self::StepLimit => Some(Outcome::StepLimit.name()),
            Self::ReachLimit => Some(Outcome::ReachLimit.name()),
            Self::Endless => Some(Outcome::Endless.name()),
            Self::Complete | Self::RangeEnd | Self::Cut => None,
        }
    }

    /// Why a walk with this outcome gives no more terms.
    pub(crate) fn of(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Trapped => Self::Complete,
            Outcome::ReachLimit => Self::ReachLimit,
            Outcome::Endless => Self::Endless,
            _ => Self::StepLimit,
        }
    }
}

type Records = Box<dyn Iterator<Item = Result<Record, SweepError>>>;

enum Producer {
    Walk {
        listing: Box<Listing>,
        /// How many values of its latest row have been given.
        given_of_row: usize,
    },
    Sweep(Box<Rows<Records>>),
}

enum Produced {
    /// A value, and the outcome of the walk that it stands for if it stands for a whole one.
    Value(i64, Option<Outcome>),
    /// A walk of a sweep that has an index and no value.
    Marked(End),
    End(End),
}

/// The terms of a [`Sequence`]. It ends after an error.
pub struct Terms {
    producer: Producer,
    next_index: Option<i64>,
    given: u64,
    term_limit: Option<u64>,
    end: Option<End>,
    /// Why the latest walk that gave no term gave none.
    last_mark: Option<End>,
    has_failed: bool,
}

impl Terms {
    pub(crate) fn new(sequence: &Sequence) -> Result<Self, TermError> {
        match &sequence.source {
            Source::Walk(walk) => {
                let listing = Box::new(Listing::new(walk)?);
                Ok(Self::produced_by(
                    Producer::Walk { listing, given_of_row: 0 },
                    Some(walk.offset),
                ))
            }
            Source::Sweep(sweep) => Ok(Self::of_records(sweep, sweep.records(None)?)),
        }
    }

    /// The terms of a sweep whose records, in order, come from elsewhere.
    pub fn of_records(
        sweep: &Sweep,
        records: impl Iterator<Item = Result<Record, SweepError>> + 'static,
    ) -> Self {
        let rows = Box::new(sweep.clone().without_gaps().tabulate(Box::new(records) as Records));
        Self::produced_by(Producer::Sweep(rows), None)
    }

    fn produced_by(producer: Producer, next_index: Option<i64>) -> Self {
        Self {
            producer,
            next_index,
            given: 0,
            term_limit: None,
            end: None,
            last_mark: None,
            has_failed: false,
        }
    }

    /// The same terms as a b-file has them, up to this many. Without a limit, the unvisited squares
    /// of an endless board stop at the largest number that the walk stood on.
    #[must_use]
    pub fn cut_at(mut self, term_limit: Option<u64>) -> Self {
        if let Producer::Walk { listing, .. } = &mut self.producer {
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
            Producer::Walk { listing, .. } => listing.steps().into(),
            Producer::Sweep(rows) => rows.summary().steps,
        }
    }

    /// A sweep's walks so far, taken together.
    pub fn summary(&self) -> Option<&Summary> {
        if let Producer::Sweep(rows) = &self.producer { Some(rows.summary()) } else { None }
    }

    fn produce(&mut self) -> Result<Produced, TermError> {
        if self.term_limit == Some(self.given) {
            return Ok(Produced::End(End::Cut));
        }
        match &mut self.producer {
            Producer::Walk { listing, given_of_row } => {
                if self.given == 0 || *given_of_row == listing.columns() {
                    if let Some(end) = listing.advance()? {
                        return Ok(Produced::End(end));
                    }
                    *given_of_row = 0;
                }
                let value = listing.row[*given_of_row];
                *given_of_row += 1;
                Ok(Produced::Value(value, listing.rests_on_limit().then_some(Outcome::StepLimit)))
            }
            Producer::Sweep(rows) => {
                let Some(row) = rows.next().transpose()? else {
                    return Ok(Produced::End(End::RangeEnd));
                };
                let outcome = row.record.outcome;
                let Some(index) = row.index else {
                    // After a walk that may or may not count, no term has a known place.
                    return Ok(Produced::End(self.last_mark.unwrap_or(End::of(outcome))));
                };
                self.next_index = Some(index);
                Ok(match row.value {
                    Value::Final(value) | Value::StandIn(value) | Value::AtLimit(value) => {
                        Produced::Value(value, Some(outcome))
                    }
                    Value::Endless | Value::Open(_) => Produced::Marked(End::of(outcome)),
                })
            }
        }
    }

    fn produce_slot(&mut self) -> Result<Option<Slot>, TermError> {
        Ok(Some(match self.produce()? {
            Produced::End(end) => {
                self.end = Some(end);
                return Ok(None);
            }
            Produced::Marked(end) => {
                self.last_mark = Some(end);
                Slot::Marked { index: self.take_index()?, end }
            }
            Produced::Value(value, outcome) => Slot::Term(Term {
                index: self.take_index()?,
                value,
                rests_on_limit: outcome.and_then(Outcome::limit).is_some(),
                is_endless: outcome == Some(Outcome::Endless),
            }),
        }))
    }

    fn take_index(&mut self) -> Result<i64, SweepError> {
        let index = self.next_index.ok_or(SweepError::IndexOverflow)?;
        self.next_index = index.checked_add(1);
        self.given += 1;
        Ok(index)
    }

    /// What is at the next index. Unlike the iterator, this goes on past a walk that gives no term.
    #[inline]
    pub fn next_slot(&mut self) -> Option<Result<Slot, TermError>> {
        if self.has_failed || self.end.is_some() {
            return None;
        }
        self.produce_slot().inspect_err(|_| self.has_failed = true).transpose()
    }
}

/// It ends at the first walk of a sweep that gives no term.
impl Iterator for Terms {
    type Item = Result<Term, TermError>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.next_slot()? {
            Ok(Slot::Term(term)) => Some(Ok(term)),
            Ok(Slot::Marked { end, .. }) => {
                self.end = Some(end);
                None
            }
            Err(error) => Some(Err(error)),
        }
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
