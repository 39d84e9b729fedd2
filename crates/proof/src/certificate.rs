use std::fmt;

use crate::{Number, Numbering, Offset, Refusal, Rule, check};

/// A claim about one walker that never retreats and never returns to a square.
///
/// Every figure in it is exact or least, so that no two certificates make the same claim.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Certificate {
    /// The walker's rule.
    pub rule: Rule,
    /// Its board.
    pub numbering: Numbering,
    /// What is claimed.
    pub claim: Claim,
}

/// What a [`Certificate`] claims. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// Every start is trapped.
    Ends(Ends),
    /// One walk is never trapped.
    Endless(Endless),
}

/// From every start the walk is trapped, and on one of these squares.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ends {
    /// The squares in increasing order. Some walk ends on each.
    pub squares: Vec<Number>,
    /// The radius of the least box whose starts show every end, by the argument.
    pub radius: u64,
    /// The least radius that holds every walk from the box.
    pub farthest: u64,
    /// The highest of the starts that are the lowest to give their end.
    pub last_new_start: Number,
}

/// The walk from `start` is regular from some step on, for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Endless {
    /// Where it starts.
    pub start: Number,
    /// The fewest steps after which it is regular.
    pub after: u64,
    /// The square that it is then on.
    pub on: Number,
    /// How its moves repeat. `None` if instead each step goes to the next number.
    pub repeat: Option<Repeat>,
}

/// Moves that repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repeat {
    /// Their least period.
    pub period: u64,
    /// The sum of one period's moves.
    pub shift: Offset,
}

impl Certificate {
    /// The version of the certificates that this release writes. In version 1, `/` rounded down.
    pub const VERSION: u32 = 2;
    /// The most steps that are taken of one walk, to find or to check that it is endless.
    pub const MAX_STEPS: u64 = 10_000_000;
    /// The greatest radius that a proof of [`Ends`] may reach.
    pub const MAX_RADIUS: u64 = 1500;
    /// The most steps that all the walks in a proof of [`Ends`] may take together.
    pub const MAX_TOTAL_STEPS: u64 = 20_000_000_000;

    /// Checks the claim from nothing but the board and the rule.
    pub fn check(&self) -> Result<(), Refusal> {
        match &self.claim {
            Claim::Ends(ends) => check::ends(&self.rule, self.numbering, ends),
            Claim::Endless(endless) => {
                check::endless(&self.rule, self.numbering, endless, Self::MAX_STEPS)
            }
        }
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ends(Ends { squares, radius, last_new_start, .. }) => write!(
                f,
                "every start is trapped, on one of {} squares; the starts within radius {radius} \
                 show them all, and the last with a new end is {last_new_start}",
                squares.len()
            ),
            Self::Endless(Endless { start, after, on, repeat }) => {
                write!(f, "the walk from {start} is never trapped: from square {on}, ")?;
                write!(f, "after {after} step{}, ", if *after == 1 { "" } else { "s" })?;
                match repeat {
                    Some(Repeat { period, shift }) => {
                        write!(f, "its moves repeat with period {period} and shift {shift}")
                    }
                    None => f.write_str("every step goes to the next number"),
                }
            }
        }
    }
}
