use std::fmt;

use trapped_knight_numbering::{Offset, Square};

/// One move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Step {
    /// Its place among the walk's steps, from 1.
    pub number: u64,
    /// The walker that moved, from 1.
    pub walker: u32,
    /// The square left.
    pub from: Square,
    /// The square reached.
    pub to: Square,
    /// The same walker's move before this one; zero before its first.
    pub previous: Offset,
    /// Whether it backtracks out of a dead end.
    pub is_retreat: bool,
}

/// Why a walk stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Outcome {
    /// There is no legal move, even if that is so exactly at the step limit.
    Trapped,
    /// There is a legal move, but the steps are used up. It says nothing of what comes later.
    StepLimit,
    /// A rider or `anywhere` could not be certain of its next move, within the bound on a search.
    /// It says nothing of what comes later.
    ReachLimit,
    /// It is proved to go on for ever. Only a sweep that proves gives this.
    Endless,
}

impl Outcome {
    /// `trapped`, `step-limit`, `reach-limit` or `endless`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Trapped => "trapped",
            Self::StepLimit => "step-limit",
            Self::ReachLimit => "reach-limit",
            Self::Endless => "endless",
        }
    }
}

/// How and where a walk stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Ending {
    /// Why it stopped.
    pub outcome: Outcome,
    /// The moves made.
    pub steps: u64,
    /// The square that the last move reached, or the start.
    pub last: Square,
}

impl Ending {
    /// How to get past the limit that stopped it, in words. It is empty if none did.
    pub fn advice(&self) -> &'static str {
        match self.outcome {
            Outcome::StepLimit => "raise --max-steps, or set it to ask about that many steps",
            Outcome::ReachLimit => "with --reach N the piece goes no further than N",
            Outcome::Trapped | Outcome::Endless => "",
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { outcome, steps, last } = self;
        let plural = if *steps == 1 { "" } else { "s" };
        let after = format!("after {steps} step{plural}");
        match outcome {
            Outcome::Trapped => write!(f, "trapped {after} on {last}"),
            Outcome::Endless => write!(f, "never trapped, and {after} on {last}"),
            Outcome::StepLimit => write!(f, "not trapped {after} (the step limit), on {last}"),
            Outcome::ReachLimit => {
                write!(f, "not certain of its next move {after} (the reach limit), on {last}")
            }
        }
    }
}
