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
    /// It is proved to go on for ever. Only a sweep that proves gives this.
    Endless,
}

impl Outcome {
    /// `trapped`, `step-limit` or `endless`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Trapped => "trapped",
            Self::StepLimit => "step-limit",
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
    /// Whether a square beyond the reach of some search might have changed the walk.
    pub rests_on_reach: bool,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { outcome, steps, last, rests_on_reach } = self;
        let plural = if *steps == 1 { "" } else { "s" };
        match outcome {
            Outcome::Trapped => write!(f, "trapped after {steps} step{plural} on {last}")?,
            Outcome::Endless => {
                write!(f, "never trapped, and after {steps} step{plural} on {last}")?
            }
            Outcome::StepLimit => {
                write!(f, "not trapped after {steps} step{plural} (the step limit), on {last}")?
            }
        }
        f.write_str(if *rests_on_reach { ", as far as the reach of its search shows" } else { "" })
    }
}
