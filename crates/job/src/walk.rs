//! How a walk ends.

use std::fmt;

use serde::Serialize;
use trapped_knight_measure::Meter;
use trapped_knight_walker::{Ending, Outcome, Standing, Stuck, Walk};

use crate::answer::limit_caution;
use crate::{Answer, Job, JobError, Message};

/// How a walk ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Walked {
    /// The [name](Outcome::name) of the outcome in [`ending`](Self::ending).
    pub outcome: &'static str,
    /// The moves made.
    pub steps: u64,
    /// The square that the last move reached.
    pub last: i64,
    /// Its x.
    pub x: i64,
    /// Its y.
    pub y: i64,
    /// The largest square stood on.
    pub largest: i64,
    /// Which of several walkers ended it, and where.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stuck: Option<StuckWalker>,
    /// For scripts: whether a search reached its limit, or the walk keeps a reach that it was stored with.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    rests_on_reach: bool,
    /// The values that `report` asks for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub report: Vec<Standing<i64>>,
    /// How it ended.
    #[serde(skip)]
    pub ending: Ending,
}

/// The one of several walkers that cannot move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct StuckWalker {
    /// Which it is, from 1.
    pub walker: u32,
    /// The square that it stands on.
    pub n: i64,
    /// Its x.
    pub x: i64,
    /// Its y.
    pub y: i64,
}

impl Job {
    /// Runs the walk to its end.
    pub fn walk(&self) -> Result<Answer<Walked>, JobError> {
        self.finish(&mut self.meter()?)
    }

    /// The walk on its start, measuring its `report`, for a caller who runs it in stages.
    pub fn meter(&self) -> Result<Meter, JobError> {
        self.setup()?;
        Ok(self.sequence.meter(self.sequence.report())?)
    }

    /// The same for a walk that is stored in checkpoints, which do not hold every measure.
    pub fn resumable_meter(&self, walk: Walk) -> Result<Meter, JobError> {
        Ok(Meter::resuming(walk, self.sequence.report(), self.sequence.first_index()?)?)
    }

    /// Runs such a walk to its end.
    pub fn finish(&self, meter: &mut Meter) -> Result<Answer<Walked>, JobError> {
        let ending = meter.finish()?;
        let walk = meter.walk();
        let own_reach = self.setup()?.rule().reach();
        let inherited = walk.setup().rule().reach().filter(|_| own_reach.is_none()).map(|reach| {
            let why =
                Message::from("the stored walk rested on a default reach, so it goes on as if ");
            why.option("reach").then(format!(" were {reach}"))
        });
        let walked = Walked {
            outcome: ending.outcome.name(),
            steps: ending.steps,
            last: ending.last.number.0,
            x: ending.last.point.x,
            y: ending.last.point.y,
            largest: walk.largest().0,
            rests_on_reach: ending.outcome == Outcome::ReachLimit || inherited.is_some(),
            stuck: ending.stuck.map(|Stuck { walker, on, .. }| StuckWalker {
                walker,
                n: on.number.0,
                x: on.point.x,
                y: on.point.y,
            }),
            report: meter.standings()?,
            ending,
        };
        Ok(Answer::new(walked).with_cautions(inherited).with_cautions(limit_caution(ending)))
    }
}

/// The report's values if there are any, with a mark in place of each that is open.
impl fmt::Display for Walked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.report.is_empty() {
            return write!(f, "{}; the largest square is {}", self.ending, self.largest);
        }
        let values: Vec<String> = self.report.iter().map(Standing::to_string).collect();
        f.write_str(&values.join(" "))
    }
}
