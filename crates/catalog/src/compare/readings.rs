//! The ways that given terms might be the sequence after all. All are tried at once, and each is
//! dropped at the first term that it does not fit.

use std::collections::VecDeque;

use trapped_knight_numbering::{Number, Numbering};
use trapped_knight_oeis::Term as Given;

use super::Cause;
use crate::sequence::Source;
use crate::{End, Sequence, Term, TermError, Terms};

/// A first index further than this past the offset is not tried as an excerpt.
const MAX_LEFT_OUT: i64 = 100_000;

/// Computed terms, from the one level with the latest given term.
struct Stream {
    terms: Terms,
    ahead: VecDeque<Term>,
    /// Why the terms stop after those ahead. It matters only once the sequence itself gets there.
    failure: Option<TermError>,
}

impl Stream {
    fn new(sequence: &Sequence) -> Result<Self, TermError> {
        Ok(Self { terms: sequence.terms()?, ahead: VecDeque::new(), failure: None })
    }

    fn peek(&mut self, skip: usize) -> Option<Term> {
        while self.ahead.len() <= skip
            && let Some(term) = self.terms.next()
        {
            match term {
                Ok(term) => self.ahead.push_back(term),
                Err(error) => self.failure = Some(error),
            }
        }
        self.ahead.get(skip).copied()
    }

    /// The next term, where a failure to compute it is an error.
    fn first(&mut self) -> Result<Option<Term>, TermError> {
        let term = self.peek(0);
        self.failure.take_if(|_| term.is_none()).map_or(Ok(term), Err)
    }
}

#[derive(Clone, Copy)]
struct Reading {
    /// 0 for the sequence, and 1 for the same rule on a board with the other first number.
    stream: usize,
    left_out: usize,
    added: i64,
    counting: Option<Cause>,
    fitted: u64,
    /// Whether the given terms outlasted the computed ones.
    ran_out: bool,
}

pub(super) struct Readings {
    streams: Vec<Stream>,
    /// Those that still fit, simplest first.
    fitting: Vec<Reading>,
    offset: i64,
    first_index: Option<i64>,
    descends: bool,
    is_exact: bool,
}

/// The same walk from the same square, with the board counted from the other first number.
fn renumbered(sequence: &Sequence) -> Option<(Sequence, Cause)> {
    let mut walk = sequence.walk()?.clone();
    let (old, start) = (walk.setup.numbering(), walk.setup.start().ok()?.number);
    let (numbering, shift, cause) = match old.first() {
        Number(0) => (Numbering::new(old.layout()), 1, Cause::CountsFromOne),
        Number(1) => (Numbering::new(old.layout()).counting_from_zero(), -1, Cause::CountsFromZero),
        _ => return None,
    };
    let shifted = |number: Number| Number(number.0.saturating_add(shift));
    let numbering = old.last().map(shifted).into_iter().fold(numbering, Numbering::ending_at);
    walk.setup = walk.setup.on(numbering).starting_at(shifted(start));
    Some((
        Sequence {
            source: Source::Walk(Box::new(walk)),
            term_limit: None,
            scope: sequence.scope.clone(),
        },
        cause,
    ))
}

impl Readings {
    pub(super) fn new(sequence: &Sequence, first_index: Option<i64>) -> Result<Self, TermError> {
        let mut streams = vec![Stream::new(sequence)?];
        let offset = streams[0]
            .first()?
            .map_or(sequence.walk().map_or(1, |walk| walk.offset), |first| first.index);
        let mut countings = vec![
            (0, 0, None),
            (0, -1, Some(Cause::CountsFromZero)),
            (0, 1, Some(Cause::CountsFromOne)),
        ];
        if let Some((other, cause)) = renumbered(sequence) {
            streams.push(Stream::new(&other)?);
            countings.push((1, 0, Some(cause)));
        }
        let excerpt = first_index
            .map(|first| first.saturating_sub(offset))
            .filter(|late| (2..=MAX_LEFT_OUT).contains(late));
        let excerpt = excerpt.filter(|_| sequence.walk().is_some()).map(|late| late as usize);
        let fitting = [0, 1].into_iter().chain(excerpt).flat_map(|left_out| {
            let reading = move |&(stream, added, counting)| Reading {
                stream,
                left_out,
                added,
                counting,
                fitted: 0,
                ran_out: false,
            };
            countings.iter().map(reading)
        });
        Ok(Self {
            streams,
            fitting: fitting.collect(),
            offset,
            first_index,
            descends: false,
            is_exact: true,
        })
    }

    pub(super) fn offset(&self) -> i64 {
        self.offset
    }

    /// Takes the next given term. Returns the sequence's own, for as long as all before agreed.
    pub(super) fn read(&mut self, given: &Given) -> Result<Option<Term>, TermError> {
        self.descends |= given.index < self.first_index;
        let expected = if self.is_exact { self.streams[0].first()? } else { None };
        self.is_exact = expected.is_some_and(|expected| expected.value == given.value);
        self.fitting.retain_mut(|reading| {
            match self.streams[reading.stream].peek(reading.left_out) {
                Some(term) => {
                    reading.fitted += 1;
                    term.value.checked_add(reading.added) == Some(given.value)
                }
                None => {
                    reading.ran_out = true;
                    self.streams[reading.stream].terms.end().is_some()
                        && (reading.fitted > 0
                            || reading.counting.is_none() && reading.left_out == 0)
                }
            }
        });
        self.streams.iter_mut().for_each(|stream| _ = stream.ahead.pop_front());
        Ok(expected)
    }

    /// Whether more terms could still rule a reading out.
    pub(super) fn any_open(&self) -> bool {
        self.fitting.iter().any(|reading| !reading.ran_out)
    }

    pub(super) fn end(&self) -> Option<End> {
        self.streams[0].terms.end()
    }

    /// Whether the sequence ends just where the given terms did.
    pub(super) fn is_exhausted(&mut self, is_walk: bool) -> bool {
        // A sweep's next term may cost hours, and its ranges never prove an end.
        is_walk && self.streams[0].peek(0).is_none() && self.end() == Some(End::Complete)
    }

    pub(super) fn causes(&self) -> Vec<Cause> {
        let Some(reading) = self.fitting.first() else { return Vec::new() };
        let left_out = reading.left_out as u64;
        // Indices are in order if they begin at the offset, or where the first term belongs.
        let expected = self.offset.saturating_add_unsigned(left_out);
        let shifted = self.first_index.filter(|&given| given != expected && given != self.offset);
        let has_ended = self.streams[reading.stream].terms.end() == Some(End::Complete);
        let causes = [
            reading.counting,
            (left_out > 0).then_some(Cause::LeftOut(left_out)),
            shifted.map(|given| Cause::ShiftedOffset { given, expected }),
            self.descends.then_some(Cause::DescendingIndices),
            (reading.ran_out && has_ended).then_some(Cause::PastTheEnd),
        ];
        causes.into_iter().flatten().collect()
    }
}
