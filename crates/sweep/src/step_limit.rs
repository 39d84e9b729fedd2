//! The step limit of a template, and whether it was asked for.

use trapped_knight_rules::{EvalError, Expr};
use trapped_knight_walker::Setup;

/// How many steps a walk may take. A limit that was asked for is part of the question, and the
/// default only interrupts a walk, even where both are the same number.
#[derive(Clone, Debug, Default)]
pub enum StepLimit {
    /// None was asked for, so [`Setup::DEFAULT_MAX_STEPS`] applies.
    #[default]
    Default,
    /// This one was asked for.
    Own(Expr),
    /// The limit applies to the walks for which the condition is not 0, and the default to the others.
    Where {
        /// An expression in the parameters.
        condition: Expr,
        /// The limit of those walks.
        limit: Box<Self>,
    },
}

impl StepLimit {
    /// The limit that was asked for at these values of the parameters. `None` if the default applies.
    pub fn asked_for(&self, parameters: &[i64]) -> Result<Option<i64>, EvalError> {
        match self {
            Self::Own(limit) => limit.value(parameters).map(Some),
            Self::Where { condition, limit } if condition.holds_for(parameters)? => {
                limit.asked_for(parameters)
            }
            Self::Default | Self::Where { .. } => Ok(None),
        }
    }

    pub(crate) fn expressions(&self) -> Vec<&Expr> {
        match self {
            Self::Default => Vec::new(),
            Self::Own(limit) => vec![limit],
            Self::Where { condition, limit } => [vec![condition], limit.expressions()].concat(),
        }
    }

    /// The number of steps, whoever chose it.
    fn steps(&self) -> Expr {
        match self {
            Self::Default => (Setup::DEFAULT_MAX_STEPS as i64).into(),
            Self::Own(limit) => limit.clone(),
            Self::Where { condition, limit } => {
                condition.clone().if_else(limit.steps(), Self::Default.steps())
            }
        }
    }
}

/// Two limits are equal if they stop the same walks at the same steps. The records of a sweep under one
/// then serve the other, as resuming and merging need.
impl PartialEq for StepLimit {
    fn eq(&self, other: &Self) -> bool {
        self.steps() == other.steps()
    }
}

impl From<i64> for StepLimit {
    fn from(steps: i64) -> Self {
        Self::Own(steps.into())
    }
}

impl From<Expr> for StepLimit {
    fn from(steps: Expr) -> Self {
        Self::Own(steps)
    }
}
