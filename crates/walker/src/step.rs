use std::fmt;

use trapped_knight_numbering::{Offset, Square};

use crate::Limit;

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
            Self::StepLimit => Limit::Steps.mark(),
            Self::ReachLimit => Limit::Search.mark(),
            Self::Endless => "endless",
        }
    }

    /// The limit that stopped the walk, if one did.
    pub const fn limit(self) -> Option<Limit> {
        match self {
            Self::StepLimit => Some(Limit::Steps),
            Self::ReachLimit => Some(Limit::Search),
            Self::Trapped | Self::Endless => None,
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
    /// Where several walkers' moves count, the one that ended the walk by having none. It need not
    /// be the one that moved last.
    #[cfg_attr(feature = "serde", serde(default))]
    pub stuck: Option<Stuck>,
}

/// A walker that cannot move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Stuck {
    /// Which it is, from 1.
    pub walker: u32,
    /// Where it stands.
    pub on: Square,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { outcome, steps, last, stuck } = self;
        let plural = if *steps == 1 { "" } else { "s" };
        let after = format!("after {steps} step{plural}");
        match outcome {
            Outcome::Trapped => match stuck {
                Some(Stuck { walker, on }) => {
                    write!(f, "trapped {after}, with walker {walker} stuck on {on}")
                }
                None => write!(f, "trapped {after} on {last}"),
            },
            Outcome::Endless => write!(f, "never trapped, and {after} on {last}"),
            Outcome::StepLimit => write!(f, "not trapped {after} (the step limit), on {last}"),
            Outcome::ReachLimit => {
                write!(f, "not certain of its next move {after} (the reach limit), on {last}")
            }
        }
    }
}
