//! What a comparison finds.

use std::ops::RangeInclusive;

use trapped_knight_numbering::Point;
use trapped_knight_walker::Explanation;

use crate::{Audit, Frame};
use trapped_knight_catalog::{End, Limit, Standing};

/// The result of [`compare`](crate::compare()).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comparison {
    /// How the values compare.
    pub verdict: Verdict,
    /// How many terms agree before the first that does not.
    pub agreed: u64,
    /// How many agree in all, once each slip is allowed for.
    pub right: u64,
    /// How many of those stand for a walk that stopped at its step limit.
    pub resting_on_limit: u64,
    /// The sequence's indices of the terms that were compared: the first [`Self::MAX_LISTED`] runs.
    pub checked: Vec<RangeInclusive<i64>>,
    /// The same for the terms that were given and could not be checked.
    pub unchecked: Vec<RangeInclusive<i64>>,
    /// The index of the sequence's first term.
    pub offset: i64,
    /// How many terms the sequence has, if it was seen to end.
    pub length: Option<u64>,
    /// What sets the terms apart from the sequence throughout. They were compared allowing for it.
    pub causes: Vec<Cause>,
    /// Each place where they go wrong: the first [`Self::MAX_LISTED`].
    pub slips: Vec<Slip>,
    /// How many such places there are.
    pub slip_count: u64,
    /// For a list of squares that differs, how it does as a path.
    pub audit: Option<Audit>,
    /// For points, how their coordinates are related to the board's.
    pub frame: Option<Frame>,
}

impl Comparison {
    /// The most items that one of its lists holds.
    pub const MAX_LISTED: usize = 1000;

    /// Whether every value and every index is right. It is open if none is wrong, and some could not be
    /// checked.
    pub fn agrees(&self) -> Standing<bool> {
        match self.verdict {
            Verdict::Differs(_) => Standing::Established(false),
            _ if !self.causes.is_empty() => Standing::Established(false),
            Verdict::Unchecked(End::ReachLimit) => Standing::Open(Limit::Search),
            Verdict::Unchecked(_) => Standing::Open(Limit::Steps),
            _ => Standing::Established(self.agreed > 0),
        }
    }
}

/// How the values of the given terms compare with the sequence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// They are the whole of a finite sequence, or of a sweep's range.
    Whole,
    /// They are its beginning, and it goes on or may go on.
    Prefix,
    /// They are some of its terms, each in its place.
    Part,
    /// None is wrong, but some could not be checked, the first of them for this reason.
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
    /// Its value; `None` for a point that is off the board.
    pub given: Option<i64>,
    /// The point as it was written, if it is one.
    pub point: Option<Point>,
    /// The sequence's value; `None` if the sequence has ended.
    pub expected: Option<i64>,
    /// The step that gives that value, if a step does.
    pub explanation: Option<Explanation>,
}

/// A common mistake that affects a whole file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// The terms count from 0, where the sequence counts from 1.
    CountsFromZero,
    /// The terms count from 1, where the sequence counts from 0.
    CountsFromOne,
    /// This many terms are missing at the beginning, with nothing to say so. One is the start.
    LeftOut(u64),
    /// The first index is not that of the first term.
    #[non_exhaustive]
    ShiftedOffset {
        /// The first index.
        given: i64,
        /// The index that the first term should have.
        expected: i64,
    },
}

/// A place where the terms go wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Slip {
    /// The sequence's index there.
    pub index: i64,
    /// The line there.
    pub line: u64,
    /// What is wrong.
    pub kind: SlipKind,
}

/// What is wrong at a [`Slip`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SlipKind {
    /// One term has the wrong value.
    Wrong {
        /// The value that it has.
        given: i64,
        /// The value that it should have.
        expected: i64,
    },
    /// The term has changed places with the one at this index.
    SwappedWith(i64),
    /// This many terms are missing.
    Missing(u64),
    /// This many terms, which end just before, come a second time.
    Repeated(u64),
    /// This many terms do not belong.
    Extra(u64),
    /// Some terms stand for others, and then the sequence is taken up again.
    Replaced {
        /// How many there are.
        given: u64,
        /// How many they stand for.
        expected: u64,
    },
    /// The terms do not rejoin the sequence, so they were compared no further.
    Departs,
    /// The terms after a `...` are not among this many that follow in the sequence.
    NotFound(u64),
    /// The sequence has ended.
    PastTheEnd,
}
