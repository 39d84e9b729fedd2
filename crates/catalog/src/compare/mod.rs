//! Comparing someone's terms with a sequence, in one pass over them.

mod audit;
mod readings;

pub use audit::Audit;
use audit::Auditor;
use readings::Readings;
use trapped_knight_oeis::{ReadError, Term as Given};
use trapped_knight_walker::Explanation;

use crate::{End, Sequence, TermError};

/// How the values of the given terms compare with the sequence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// They are the whole of a finite sequence.
    Whole,
    /// They are its beginning, and it goes on or may go on.
    Prefix,
    /// They agree for as long as terms could be computed, which ended for this reason.
    Unchecked(End),
    /// One of them is wrong.
    Differs(Box<Difference>),
}

/// The first term that differs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// Its index as given, or else as the sequence counts.
    pub index: i64,
    /// Its line.
    pub line: u64,
    /// Its value.
    pub given: i64,
    /// The sequence's value; `None` if the sequence has ended.
    pub expected: Option<i64>,
    /// The step that gives that value, if a step does.
    pub explanation: Option<Explanation>,
}

/// A common slip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// The terms count from 0, where the sequence counts from 1.
    CountsFromZero,
    /// The terms count from 1, where the sequence counts from 0.
    CountsFromOne,
    /// This many terms are missing at the beginning. One is the start.
    LeftOut(u64),
    /// The first index is not the offset.
    #[non_exhaustive]
    ShiftedOffset {
        /// The first index.
        given: i64,
        /// The index that the first term should have.
        expected: i64,
    },
    /// The indices go down.
    DescendingIndices,
    /// There are terms after the sequence has ended.
    PastTheEnd,
}

/// The result of [`Sequence::compare`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comparison {
    /// How the values compare.
    pub verdict: Verdict,
    /// How many terms agree, from the first.
    pub agreed: u64,
    /// How many of those stand for a walk that stopped at its step limit.
    pub resting_on_limit: u64,
    /// Slips that together account for every difference, in values and in indices.
    pub causes: Vec<Cause>,
    /// For a list of squares that differs, how it does as a path.
    pub audit: Option<Audit>,
}

impl Comparison {
    /// Whether no value and no index was found to be wrong.
    pub fn agrees(&self) -> bool {
        !matches!(self.verdict, Verdict::Differs(_)) && self.causes.is_empty()
    }
}

impl Sequence {
    /// Compares terms with this sequence, without holding them. It stops reading once there is
    /// nothing more to learn. A path is followed past the default step limit if the terms go on.
    pub fn compare(
        &self,
        given: impl IntoIterator<Item = Result<Given, ReadError>>,
    ) -> Result<Comparison, TermError> {
        let sequence = self.clone().past_the_default_limit();
        let mut given = given.into_iter().peekable();
        let first = given.peek().and_then(|first| first.as_ref().ok()).copied();
        let mut readings = Readings::new(&sequence, first.and_then(|first| first.index))?;
        let mut auditor = first.and_then(|first| Auditor::new(&sequence, first.value));
        let (mut agreed, mut resting_on_limit, mut stop) = (0, 0, None);
        for (position, term) in (0..).zip(given) {
            let term = term?;
            let expected = readings.read(&term)?;
            let index = term.index.unwrap_or(readings.offset().saturating_add_unsigned(position));
            if let Some(auditor) = auditor.as_mut().filter(|_| position > 0) {
                auditor.follow(index, term.value);
            }
            match expected {
                _ if stop.is_some() => {}
                Some(expected) if expected.value == term.value => {
                    agreed += 1;
                    resting_on_limit += u64::from(expected.rests_on_limit);
                }
                _ => stop = Some((index, term, expected.map(|expected| expected.value))),
            }
            if stop.is_some()
                && !readings.any_open()
                && !auditor.as_ref().is_some_and(Auditor::is_open)
            {
                break;
            }
        }
        let verdict = match (stop, readings.end()) {
            (None, _) if readings.is_exhausted(self.setup().is_some()) => Verdict::Whole,
            (None, _) => Verdict::Prefix,
            (Some((.., None)), Some(end)) if end != End::Complete => Verdict::Unchecked(end),
            (Some((index, Given { line, value: given, .. }, expected)), _) => {
                let explanation = sequence.explain_term(agreed)?;
                Verdict::Differs(Box::new(Difference { index, line, given, expected, explanation }))
            }
        };
        let causes = readings.causes();
        let is_misread = causes
            .iter()
            .any(|cause| matches!(cause, Cause::CountsFromZero | Cause::CountsFromOne));
        let audit = auditor
            .filter(|_| matches!(verdict, Verdict::Differs(_)) && !is_misread)
            .and_then(Auditor::finish);
        Ok(Comparison { verdict, agreed, resting_on_limit, causes, audit })
    }
}
