//! A sweep's walks, taken together.

use std::cmp::Reverse;
use std::fmt;

use serde::{Serialize, Serializer};
use trapped_knight_proof::can_prove_endless;
use trapped_knight_sweep::{Summary, Sweep, Walked};

use crate::{Answer, Message};

const COMMONEST_SHOWN: usize = 8;

/// The summary of a sweep. Only trapped walks set records or have a last square.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Totals {
    walks: u64,
    steps: Option<u64>,
    at_limit: u64,
    /// How many walks a longer search might have changed.
    pub resting_on_reach: u64,
    shortest: Option<Extreme>,
    longest: Option<Extreme>,
    last_squares: Vec<LastSquare>,
    ended_elsewhere: u64,
    #[serde(skip_serializing_if = "is_zero")]
    endless: u64,
    #[serde(skip)]
    at_reach_limit: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Extreme {
    #[serde(serialize_with = "by_name")]
    parameters: Vec<(String, i64)>,
    steps: u64,
    last: i64,
    #[serde(skip)]
    description: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
struct LastSquare {
    last: i64,
    walks: u64,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

fn by_name<S: Serializer>(parameters: &[(String, i64)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(parameters.iter().cloned())
}

impl Totals {
    pub(crate) fn of(sweep: &Sweep, summary: &Summary) -> Answer<Self> {
        let extreme = |Walked { parameters, record, .. }| {
            let names = sweep.ranges().iter().map(|range| range.name.clone());
            Extreme {
                parameters: names.zip(parameters.iter().copied()).collect(),
                steps: record.steps,
                last: record.last.0,
                description: sweep.describe(&parameters),
            }
        };
        let squares = summary
            .last_squares
            .iter()
            .map(|(square, &walks)| LastSquare { last: square.0, walks });
        let totals = Self {
            walks: summary.walks,
            steps: summary.steps.try_into().ok(),
            at_limit: summary.at_limit,
            resting_on_reach: summary.at_reach_limit,
            shortest: summary.shortest.map(extreme),
            longest: summary.longest.map(extreme),
            last_squares: squares.collect(),
            ended_elsewhere: summary.ended_elsewhere,
            endless: summary.endless,
            at_reach_limit: summary.at_reach_limit,
        };
        Answer::new(totals)
            .with_cautions(limit_cautions(summary))
            .with_cautions(proving_caution(sweep))
    }
}

pub(crate) fn limit_cautions(summary: &Summary) -> Vec<Message> {
    let caution = |walks: u64, what: &str, option| {
        (walks > 0).then(|| Message::from(format!("{walks} of the walks {what}")).see(option))
    };
    let cautions = [
        caution(
            summary.at_limit - summary.at_reach_limit,
            "stopped at the step limit, which does not show that they go on for ever",
            "max-steps",
        ),
        caution(summary.at_reach_limit, "stopped where a search could not be certain", "reach"),
    ];
    cautions.into_iter().flatten().collect()
}

pub(crate) fn proving_caution(sweep: &Sweep) -> Option<Message> {
    let first = sweep.first_walk().ok().filter(|_| sweep.proves())?;
    let reason = can_prove_endless(&first).err()?;
    let why = format!(" cannot help, because the prover declines this rule: {reason}");
    Some(Message::default().option("prove").then(why))
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let trapped = self.walks - self.at_limit - self.endless;
        write!(
            f,
            "{} walks, {} steps: {trapped} trapped, ",
            self.walks,
            self.steps.unwrap_or(u64::MAX)
        )?;
        if self.endless > 0 {
            write!(f, "{} proved endless, ", self.endless)?;
        }
        if self.at_reach_limit > 0 {
            write!(f, "{} at the reach limit, ", self.at_reach_limit)?;
        }
        write!(f, "{} at the step limit", self.at_limit - self.at_reach_limit)?;
        for (name, walk) in [("shortest", &self.shortest), ("longest", &self.longest)] {
            if let Some(Extreme { description, steps, last, .. }) = walk {
                write!(f, "\n{name} trapped: {description}, {steps} steps, last square {last}")?;
            }
        }
        if self.last_squares.is_empty() {
            return Ok(());
        }
        let mut squares = self.last_squares.clone();
        squares.sort_by_key(|square| Reverse(square.walks));
        let commonest = squares.iter().take(COMMONEST_SHOWN);
        let commonest: Vec<String> =
            commonest.map(|square| format!("{} ({}×)", square.last, square.walks)).collect();
        let more = if self.ended_elsewhere > 0 { "more than " } else { "" };
        write!(
            f,
            "\n{more}{} distinct last squares; commonest: {}",
            squares.len(),
            commonest.join(", ")
        )
    }
}
