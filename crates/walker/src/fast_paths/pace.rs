//! Whether a walk may use the fast paths.

use std::sync::LazyLock;

use crate::{Point, Setup, Walk, WalkError};

/// The switch for all kernels, in the command, the libraries, Python and the playground. The search
/// for a rider's targets stays on, and the sieve has a switch of its own.
///
/// Kernels restate parts of the definition, so an edit to the definition can pass them by. Set this
/// to `false` until they are mended. Every walk then obeys the edit, more slowly.
pub const USE_FAST_PATHS: bool = true;

/// The steps of the classic knight that the kernels must get right before any walk uses them.
const TRIAL_STEPS: u64 = 2000;

/// How a walk's steps are taken. That changes no step, as long as the kernels match the definition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pace {
    /// By the definition alone.
    Definition,
    /// By the fast paths, unless they [stand down](Self::is_fast).
    #[default]
    Usual,
    /// By the fast paths even if they fail their trial, so that they can be checked.
    Untried,
}

impl Pace {
    /// Whether fast paths take steps at this pace.
    ///
    /// Once in each process, they and the definition both walk the classic knight. Most edits to the
    /// definition change that walk, and the fast paths then stand down by themselves.
    #[inline]
    pub fn is_fast(self) -> bool {
        static PASS_THEIR_TRIAL: LazyLock<bool> =
            LazyLock::new(|| trial(Pace::Untried) == trial(Pace::Definition));
        match self {
            Self::Definition => false,
            Self::Usual => USE_FAST_PATHS && *PASS_THEIR_TRIAL,
            Self::Untried => USE_FAST_PATHS,
        }
    }
}

fn trial(pace: Pace) -> Result<Vec<Point>, WalkError> {
    let mut points = Vec::new();
    let mut walk = Walk::new(&Setup::default().at_pace(pace))?;
    walk.trace(TRIAL_STEPS, |_, point| points.push(point))?;
    Ok(points)
}
