//! Where two walks part.

use std::fmt;

use serde::Serialize;
use trapped_knight_measure::Compared;
use trapped_knight_walker::{Explanation, Outcome, Square, Standing};

use crate::table::aligned;
use crate::{Answer, Facts, Job, JobError, Message};

/// Where two walks part, why each goes its way, and their facts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diff {
    /// Whether the paths are the same. It is open if a limit that nobody asked for stops them first.
    pub same: Standing<bool>,
    /// The step at which they part; 0 if the starts differ.
    pub step: Option<u64>,
    /// The two walks.
    pub walks: [Side; 2],
    /// The index of the first walk's start.
    #[serde(skip)]
    offset: i64,
}

/// One walk of a [`Diff`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Side {
    /// Its name.
    pub name: String,
    /// The square that it goes to where they part, unless it is trapped there.
    pub to: Option<i64>,
    /// Why it does.
    pub explanation: Option<Explanation>,
    /// Its facts.
    pub facts: Facts,
    #[serde(skip)]
    square: Option<Square>,
}

impl Job {
    /// Compares the walk with the one that the option `versus` names.
    pub fn diff(&self) -> Result<Answer<Diff>, JobError> {
        let second = self
            .versus()?
            .ok_or_else(|| JobError::misused("versus", " must name a second walk"))?;
        let compared = Compared::paths(self.setup()?, second.setup()?)?.fork;
        let same = match &compared {
            Standing::Established(fork) => Standing::Established(fork.is_none()),
            Standing::Open(limit) => Standing::Open(*limit),
        };
        let fork = compared.established().flatten();
        let mut cautions = Vec::new();
        let mut side = |job: &Self, which: usize| -> Result<Side, JobError> {
            let facts = job.facts()?;
            cautions.extend(
                facts
                    .cautions
                    .iter()
                    .map(|caution| Message::from(format!("{}: ", job.name)).then(caution.clone())),
            );
            let square = fork.as_ref().and_then(|fork| fork.to[which]);
            let explanations = fork.as_ref().and_then(|fork| fork.explanations.as_ref());
            Ok(Side {
                name: job.name.clone(),
                to: square.map(|square| square.number.0),
                explanation: explanations.map(|both| both[which].clone()),
                facts: facts.value,
                square,
            })
        };
        let diff = Diff {
            same,
            step: fork.as_ref().map(|fork| fork.step),
            walks: [side(self, 0)?, side(&second, 1)?],
            offset: self.sequence.first_index()?,
        };
        Ok(Answer::new(diff).with_cautions(cautions))
    }
}

impl Diff {
    fn sameness(&self) -> String {
        let endings = self.walks.each_ref().map(|side| side.facts.ending);
        let steps = endings[0].steps.min(endings[1].steps);
        match endings.iter().find(|ending| ending.outcome != Outcome::Trapped) {
            None => format!("The two paths are the same, for all {steps} steps."),
            Some(ending) => {
                let limit = ending.outcome.name().replace('-', " ");
                format!(
                    "The two paths are the same for {steps} steps, where a {limit} stops the comparison."
                )
            }
        }
    }

    fn parting(&self, step: u64) -> String {
        let [first, second] = &self.walks;
        if step == 0 {
            let start =
                |side: &Side| side.square.map(|square| square.to_string()).unwrap_or_default();
            return format!(
                "They part at once: {} starts on {}, and {} on {}.",
                first.name,
                start(first),
                second.name,
                start(second)
            );
        }
        let way = |side: &Side| match side.to {
            Some(to) => format!("{} goes to {to}", side.name),
            None => format!("{} is trapped", side.name),
        };
        let term = i128::from(self.offset) + i128::from(step);
        let mut text = format!(
            "They part at step {step}, which gives term {term}: {}, and {}.",
            way(first),
            way(second)
        );
        for side in &self.walks {
            text.extend(side.explanation.iter().map(|why| format!("\n\n{}:\n{why}", side.name)));
        }
        text
    }
}

impl fmt::Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.step.map_or_else(|| self.sameness(), |step| self.parting(step)))?;
        let [left, right] = &self.walks;
        let outcome = |side: &Side| side.facts.ending.outcome.name().into();
        let mut rows = vec![
            vec!["".into(), left.name.clone().into(), right.name.clone().into()],
            vec!["outcome".into(), outcome(left), outcome(right)],
        ];
        for (own, other) in left.facts.facts.iter().zip(&right.facts.facts) {
            rows.push(vec![own.name.into(), own.cell(), other.cell()]);
        }
        write!(f, "\n{}", aligned(rows))
    }
}
