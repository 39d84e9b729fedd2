use std::fmt;

use trapped_knight_numbering::Number;
use trapped_knight_sweep::{Record, Rows, SweepError, Value};
use trapped_knight_walker::{Outcome, Walk};

use crate::sequence::{Source, WalkTerms};
use crate::{List, Sequence, TermError};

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
}

type Records = Box<dyn Iterator<Item = Result<Record, SweepError>>>;

enum Producer {
    Walk { walk: Box<Walk>, definition: WalkTerms, next_square: Option<i64> },
    Sweep(Box<Rows<Records>>),
}

/// The terms of a [`Sequence`]. It ends after an error.
pub struct Terms {
    producer: Producer,
    next_index: Option<i64>,
    given: u64,
    /// `Some` for a b-file, with its term limit.
    cut: Option<Option<u64>>,
    end: Option<End>,
    has_failed: bool,
}

impl Terms {
    pub(crate) fn new(sequence: &Sequence) -> Result<Self, TermError> {
        let producer = match &sequence.source {
            Source::Walk(definition) => Producer::Walk {
                walk: Box::new(Walk::new(&definition.setup)?),
                definition: definition.clone(),
                next_square: Some(definition.setup.numbering().first().0),
            },
            Source::Sweep(sweep) => Producer::Sweep(Box::new(
                sweep.clone().without_gaps().tabulate(Box::new(sweep.records(None)?)),
            )),
        };
        let next_index = sequence.walk().map(|walk| walk.offset);
        Ok(Self { producer, next_index, given: 0, cut: None, end: None, has_failed: false })
    }

    pub(crate) fn cut_at(self, term_limit: Option<u64>) -> Self {
        Self { cut: Some(term_limit), ..self }
    }

    /// Why it ended, once it has.
    pub fn end(&self) -> Option<End> {
        self.end
    }

    /// The steps that the terms so far have taken.
    pub fn steps(&self) -> u128 {
        match &self.producer {
            Producer::Walk { walk, .. } => walk.steps().into(),
            Producer::Sweep(rows) => rows.summary().steps,
        }
    }

    /// The next value and whether it rests on a limit, or else why there is none.
    fn produce(&mut self) -> Result<Result<(i64, bool), End>, TermError> {
        let (walk, WalkTerms { list, print, .. }, next_square) = match &mut self.producer {
            Producer::Walk { walk, definition, next_square } => (walk, &*definition, next_square),
            Producer::Sweep(rows) => {
                let Some(row) = rows.next().transpose()? else { return Ok(Err(End::RangeEnd)) };
                self.next_index = row.index;
                let rests_on_limit = !matches!(row.value, Value::Final(_));
                return Ok(row
                    .value
                    .get()
                    .map(|value| (value, rests_on_limit))
                    .ok_or(End::StepLimit));
            }
        };
        if *list == List::Unvisited {
            let (is_limited, numbering) =
                (walk.finish()?.outcome != Outcome::Trapped, walk.setup().numbering());
            while let Some(square) = next_square.and_then(|number| numbering.square(Number(number)))
            {
                if self.cut == Some(None)
                    && numbering.last().is_none()
                    && square.number > walk.largest()
                {
                    return Ok(Err(End::Cut));
                }
                *next_square = square.number.0.checked_add(1);
                if !walk.has_visited(square.point) {
                    return Ok(Ok((walk.evaluate_at(print, square)?, is_limited)));
                }
            }
            return Ok(Err(End::Complete));
        }
        if *list == List::Path && self.given == 0 {
            return Ok(Ok((walk.evaluate_at(print, walk.square())?, false)));
        }
        while let Some(mut step) = walk.next().transpose()? {
            if *list == List::DeadEnds {
                if !step.is_retreat {
                    continue;
                }
                // The dead end is the square stood on; `dx` and `dy` point to it from the way out.
                (step.from, step.to) = (step.to, step.from);
            }
            return Ok(Ok((walk.evaluate(print, &step)?, false)));
        }
        Ok(Err(if walk.finish()?.outcome == Outcome::Trapped {
            End::Complete
        } else {
            End::StepLimit
        }))
    }

    fn next_term(&mut self) -> Result<Option<Term>, TermError> {
        let produced =
            if self.cut == Some(Some(self.given)) { Err(End::Cut) } else { self.produce()? };
        self.end = produced.err();
        let Ok((value, rests_on_limit)) = produced else { return Ok(None) };
        let index = self.next_index.ok_or(SweepError::IndexOverflow)?;
        (self.next_index, self.given) = (index.checked_add(1), self.given + 1);
        Ok(Some(Term { index, value, rests_on_limit }))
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
