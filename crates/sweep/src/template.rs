use std::sync::Arc;

use trapped_knight_numbering::{Board, Number, Numbering};
use trapped_knight_rules::{Chooser, Expr, PiecePattern, Rule};
use trapped_knight_walker::{Setup, Until, WhenStuck};

use crate::{Parameters, SweepError};

/// A [`Setup`] with expressions in the parameters where it has integers. The default is the
/// classic knight.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Template {
    /// The board.
    pub board: Board,
    /// The number of the board's first square: 0 or 1.
    pub first_number: Expr,
    /// The highest number that exists.
    pub last_number: Option<Expr>,
    /// The starting square's number, if not the first.
    pub start: Option<Expr>,
    /// The piece.
    pub piece: PiecePattern,
    /// The keys.
    pub prefer: Vec<Expr>,
    /// Picks the move in place of the keys.
    pub chooser: Option<Arc<dyn Chooser>>,
    /// The filter.
    pub only: Option<Expr>,
    /// What a walker without a target does.
    pub when_stuck: WhenStuck,
    /// Visits allowed per square.
    pub visits: Expr,
    /// How many walkers take turns.
    pub walkers: Expr,
    /// The one walker to report on.
    pub walker: Option<Expr>,
    /// When a walk with several walkers ends.
    pub until: Until,
    /// The step limit.
    pub max_steps: Option<Expr>,
}

impl Default for Template {
    fn default() -> Self {
        Self {
            board: Board::default(),
            first_number: 1.into(),
            last_number: None,
            start: None,
            piece: PiecePattern::default(),
            prefer: Vec::new(),
            chooser: None,
            only: None,
            when_stuck: WhenStuck::default(),
            visits: 1.into(),
            walkers: 1.into(),
            walker: None,
            until: Until::default(),
            max_steps: Some((Setup::DEFAULT_MAX_STEPS as i64).into()),
        }
    }
}

impl PartialEq for Template {
    fn eq(&self, other: &Self) -> bool {
        (self.board, self.when_stuck, self.until) == (other.board, other.when_stuck, other.until)
            && (&self.piece, &self.prefer, &self.only) == (&other.piece, &other.prefer, &other.only)
            && self.chooser.as_deref().map(Chooser::name)
                == other.chooser.as_deref().map(Chooser::name)
            && self.integers() == other.integers()
    }
}

impl Template {
    /// The walk for these values of the parameters, checked.
    pub fn setup(&self, parameters: &[i64]) -> Result<Setup, SweepError> {
        let setup = self.setup_with(self.rule(parameters)?, parameters)?;
        setup.start()?;
        Ok(setup)
    }

    fn integers(&self) -> [Option<&Expr>; 7] {
        let Self { first_number, last_number, start, visits, walkers, walker, max_steps, .. } =
            self;
        let (last_number, start) = (last_number.as_ref(), start.as_ref());
        [
            Some(first_number),
            last_number,
            start,
            Some(visits),
            Some(walkers),
            walker.as_ref(),
            max_steps.as_ref(),
        ]
    }

    fn rule_uses(&self, slot: usize) -> bool {
        self.piece.uses_parameter(slot)
            || self.prefer.iter().chain(&self.only).any(|expr| expr.uses_parameter(slot))
    }

    pub(crate) fn uses(&self, slot: usize) -> bool {
        self.rule_uses(slot)
            || self.integers().into_iter().flatten().any(|expr| expr.uses_parameter(slot))
    }

    fn rule(&self, parameters: &[i64]) -> Result<Arc<Rule>, SweepError> {
        let rule = Rule::new(self.piece.build(self.board.grid(), parameters)?);
        let rule = match &self.chooser {
            Some(chooser) => rule.chosen_by(Arc::clone(chooser)),
            None => rule.prefer(self.prefer.iter().map(|key| key.bind(parameters))),
        };
        Ok(Arc::new(self.only.iter().map(|filter| filter.bind(parameters)).fold(rule, Rule::only)))
    }

    fn setup_with(&self, rule: Arc<Rule>, parameters: &[i64]) -> Result<Setup, SweepError> {
        let optional =
            |expr: &Option<Expr>| expr.as_ref().map(|expr| expr.value(parameters)).transpose();
        // No count may be 0, so the walker refuses whatever does not fit, and says what would.
        let count = |value: i64| u32::try_from(value).unwrap_or(0);
        let out_of_range =
            |option, expected, value| SweepError::OutOfRange { option, expected, value };
        let numbering = match self.first_number.value(parameters)? {
            0 => Numbering::new(self.board).counting_from_zero(),
            1 => Numbering::new(self.board),
            value => return Err(out_of_range("first-number", "0 or 1", value)),
        };
        let max_steps = optional(&self.max_steps)?.map(|limit| {
            u64::try_from(limit).map_err(|_| out_of_range("max-steps", "0 or more", limit))
        });
        let setup = Setup::new(rule)
            .on(optional(&self.last_number)?
                .map(Number)
                .into_iter()
                .fold(numbering, Numbering::ending_at))
            .starting_at(optional(&self.start)?.map_or(numbering.first(), Number))
            .when_stuck(self.when_stuck)
            .with_visits(count(self.visits.value(parameters)?))
            .with_walkers(count(self.walkers.value(parameters)?), self.until)
            .with_max_steps(max_steps.transpose()?);
        Ok(optional(&self.walker)?.map(count).into_iter().fold(setup, Setup::reporting_walker))
    }
}

/// Makes setups that share one rule for as long as they can, so that a batch shares its tables.
pub(crate) struct Binder<'a> {
    template: &'a Template,
    rule_slots: Vec<usize>,
    latest: Option<(Parameters, Arc<Rule>)>,
}

impl<'a> Binder<'a> {
    pub(crate) fn new(template: &'a Template) -> Self {
        let rule_slots = (0..Parameters::MAX).filter(|&slot| template.rule_uses(slot)).collect();
        Self { template, rule_slots, latest: None }
    }

    pub(crate) fn setup(&mut self, parameters: Parameters) -> Result<Setup, SweepError> {
        let rule = match self.latest.take() {
            Some((old, rule))
                if self.rule_slots.iter().all(|&slot| old.get(slot) == parameters.get(slot)) =>
            {
                rule
            }
            _ => self.template.rule(&parameters)?,
        };
        self.latest = Some((parameters, Arc::clone(&rule)));
        self.template.setup_with(rule, &parameters)
    }
}
