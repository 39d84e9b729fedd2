//! Why a step is taken.

use std::fmt;

use serde::Serialize;
use trapped_knight_walker::{Explanation, Fraction, Outcome, Square, Walk};

use crate::{Answer, Job, JobError};

/// Every target of a step, and why one won. It displays as a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Explained {
    /// The step, from 1.
    pub step: u64,
    /// Whose turn it is, from 1.
    pub walker: u32,
    /// The square being left.
    pub from: Place,
    /// The square reached; `None` in a trap.
    pub to: Option<Place>,
    /// The names of the keys, apart from the number.
    pub key_names: Vec<String>,
    /// The targets, in order of number.
    pub targets: Vec<Target>,
    /// A clause that completes "It goes there because …" or "It is trapped because …".
    pub reason: String,
    #[serde(skip)]
    table: String,
}

/// A square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Place {
    /// Its number.
    pub n: i64,
    /// Its x.
    pub x: i64,
    /// Its y.
    pub y: i64,
}

/// One of the piece's moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Target {
    /// The change in x.
    pub dx: i64,
    /// The change in y.
    pub dy: i64,
    /// The x that it leads to.
    pub x: i64,
    /// The y that it leads to.
    pub y: i64,
    /// The number there, if it is on the board.
    pub n: Option<i64>,
    /// Whether the piece may go there.
    pub legal: bool,
    /// Its keys, if it is legal.
    pub keys: Vec<Key>,
    /// How it fared, in a few words.
    pub remark: String,
}

/// The value of a key.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Key {
    /// An integer.
    Whole(i64),
    /// Any other, written as `3/2`.
    Fraction(String),
}

impl Job {
    /// Explains the step that the option `step` names. One past the last step shows the trap.
    pub fn explain(&self) -> Result<Answer<Explained>, JobError> {
        let step = self.settings.count("step")?;
        let step =
            step.ok_or_else(|| JobError::unsuitable("--step must say which step to explain"))?;
        let before = step.checked_sub(1);
        let before = before
            .ok_or_else(|| JobError::unsuitable("steps count from 1; the start is not a step"))?;
        let mut walk = Walk::new(self.setup()?)?;
        if let Some(ending) = walk.advance(before)?
            && (ending.outcome != Outcome::Trapped || ending.steps < before)
        {
            return Err(JobError::unsuitable(format!(
                "there is no step {step}: the walk is {ending}"
            )));
        }
        Ok(Answer::new(Explained::from(&walk.explain()?)).with_notes(self.wording_note()))
    }
}

impl From<Square> for Place {
    fn from(square: Square) -> Self {
        Self { n: square.number.0, x: square.point.x, y: square.point.y }
    }
}

impl From<&Fraction> for Key {
    fn from(key: &Fraction) -> Self {
        key.whole().map_or_else(|_| Self::Fraction(key.to_string()), Self::Whole)
    }
}

impl From<&Explanation> for Explained {
    fn from(explanation: &Explanation) -> Self {
        let targets = explanation.targets.iter().map(|target| Target {
            dx: target.offset.dx,
            dy: target.offset.dy,
            x: target.point.x,
            y: target.point.y,
            n: target.number.map(|number| number.0),
            legal: target.obstacle.is_none(),
            keys: target.keys.iter().map(Key::from).collect(),
            remark: target.remark.clone(),
        });
        Self {
            step: explanation.step,
            walker: explanation.walker.unwrap_or(1),
            from: explanation.from.into(),
            to: explanation.to.map(Place::from),
            key_names: explanation.key_names.clone(),
            targets: targets.collect(),
            reason: explanation.reason.clone(),
            table: explanation.to_string(),
        }
    }
}

impl fmt::Display for Explained {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.table)
    }
}
