//! From the options of a walk, which may depend on parameters, to its [`Setup`].

use std::sync::Arc;

use trapped_knight_language::Node;
use trapped_knight_numbering::{Board, Layout, Number, Numbering, Point};
use trapped_knight_rules::{Chooser, Expr, PiecePattern, Rule, Slide};
use trapped_knight_walker::{Setup, Until, WalkError, WhenStuck};

use crate::{StepLimit, SweepError};

/// A [`Setup`] with expressions in the parameters where it has integers. A single walk has no
/// parameters. The default is the classic knight.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Template {
    /// The board, if it is not the square spiral.
    pub own_board: Option<Layout>,
    /// The number of the board's first square, from 0 up.
    pub first_number: Expr,
    /// The highest number that exists.
    pub last_number: Option<Expr>,
    /// The starting square's number, if not the first.
    pub start: Option<Expr>,
    /// The starting square's x and y, which take the place of `start`.
    pub start_point: Option<[Expr; 2]>,
    /// The piece.
    pub piece: PiecePattern,
    /// Which squares of its lines a rider can go to.
    pub slide: Slide,
    /// How far a rider or `anywhere` may go.
    pub reach: Option<Expr>,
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
    /// The step limit. `None` lifts it.
    pub max_steps: Option<StepLimit>,
}

impl Default for Template {
    fn default() -> Self {
        Self {
            own_board: None,
            first_number: 1.into(),
            last_number: None,
            start: None,
            start_point: None,
            piece: PiecePattern::default(),
            slide: Slide::default(),
            reach: None,
            prefer: Vec::new(),
            chooser: None,
            only: None,
            when_stuck: WhenStuck::default(),
            visits: 1.into(),
            walkers: 1.into(),
            walker: None,
            until: Until::default(),
            max_steps: Some(StepLimit::Default),
        }
    }
}

/// The same walk, with no parameters as yet. Set a field to an expression in one, to sweep over it.
impl From<&Setup> for Template {
    fn from(setup: &Setup) -> Self {
        let rule = setup.rule();
        let number = |number: Number| Expr::from(number.0);
        let count = |count: u32| Expr::from(i64::from(count));
        let steps = |steps: u64| Expr::from(i64::try_from(steps).unwrap_or(i64::MAX));
        Self {
            own_board: Some(setup.numbering().layout()),
            first_number: number(setup.numbering().first()),
            last_number: setup.numbering().last().map(number),
            start: setup.own_start().map(number),
            start_point: None,
            piece: rule.piece().clone().into(),
            slide: rule.slide(),
            reach: rule.reach().map(steps),
            prefer: rule.keys().unwrap_or_default().to_vec(),
            chooser: rule.chooser().cloned(),
            only: rule.filter().cloned(),
            when_stuck: if setup.backtracks() { WhenStuck::Backtrack } else { WhenStuck::Stop },
            visits: count(setup.visits()),
            walkers: count(setup.walkers()),
            walker: setup.reported().map(count),
            until: setup.until(),
            max_steps: if setup.has_own_limit() {
                setup.max_steps().map(steps).map(StepLimit::Own)
            } else {
                Some(StepLimit::Default)
            },
        }
    }
}

impl Template {
    /// The walk for these values of the parameters, checked.
    pub fn setup(&self, parameters: &[i64]) -> Result<Setup, SweepError> {
        let setup = self.setup_with(self.rule(parameters)?, parameters)?;
        setup.start()?;
        Ok(setup)
    }

    /// The board that its walks are on.
    pub fn layout(&self) -> Layout {
        self.own_board.unwrap_or(Board::default().into())
    }

    /// Whether the step limit of the walk with these parameters was asked for, or lifted.
    pub(crate) fn has_own_limit(&self, parameters: &[i64]) -> bool {
        self.max_steps.as_ref().is_none_or(|limit| limit.asked_for(parameters) != Ok(None))
    }

    /// Every expression in it.
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.rule_expressions().chain(self.start_expressions()).chain(self.other_expressions())
    }

    /// Whether the start depends on the parameter in this slot.
    pub fn start_uses(&self, slot: usize) -> bool {
        self.start_expressions().any(|expr| expr.uses_parameter(slot))
    }

    /// Whether its walks differ in nothing but their start.
    pub fn varies_only_the_start(&self) -> bool {
        slots_in(self.rule_expressions().chain(self.other_expressions())).is_empty()
    }

    pub(crate) fn rule_expressions(&self) -> impl Iterator<Item = &Expr> {
        self.piece.expressions().chain(&self.prefer).chain(&self.only).chain(&self.reach)
    }

    fn start_expressions(&self) -> impl Iterator<Item = &Expr> {
        self.start.iter().chain(self.start_point.iter().flatten())
    }

    fn other_expressions(&self) -> impl Iterator<Item = &Expr> {
        let optional = [&self.last_number, &self.walker].into_iter().flatten();
        let of_limit = self.max_steps.iter().flat_map(StepLimit::expressions);
        [&self.first_number, &self.visits, &self.walkers]
            .into_iter()
            .chain(optional)
            .chain(of_limit)
    }

    pub(crate) fn rule(&self, parameters: &[i64]) -> Result<Arc<Rule>, SweepError> {
        let piece = self.piece.build(self.layout().grid(), parameters).map_err(WalkError::from)?;
        let mut rule = Rule::new(piece).sliding(self.slide);
        if let Some(reach) = &self.reach {
            rule = rule.with_reach(reach.value(parameters)?.max(0) as u64);
        }
        rule = match &self.chooser {
            Some(chooser) => rule.chosen_by(Arc::clone(chooser)),
            None => rule.prefer(self.prefer.iter().map(|key| key.bind(parameters))),
        };
        if let Some(filter) = &self.only {
            rule = rule.only(filter.bind(parameters));
        }
        Ok(Arc::new(rule))
    }

    fn numbering(&self, parameters: &[i64]) -> Result<Numbering, SweepError> {
        let first = self.first_number.value(parameters)?;
        let numbering = Numbering::new(self.layout()).counting_from(Number(first));
        let numbering = numbering.ok_or(SweepError::Negative("first-number", first))?;
        Ok(match &self.last_number {
            Some(last) => numbering.ending_at(Number(last.value(parameters)?)),
            None => numbering,
        })
    }

    pub(crate) fn setup_with(
        &self,
        rule: Arc<Rule>,
        parameters: &[i64],
    ) -> Result<Setup, SweepError> {
        // A count that does not fit becomes 0, which the setup refuses with the range that is allowed.
        let count =
            |expr: &Expr| expr.value(parameters).map(|value| u32::try_from(value).unwrap_or(0));
        let numbering = self.numbering(parameters)?;
        let mut setup = Setup::new(rule)
            .on(numbering)
            .starting_at(self.start_on(numbering, parameters)?)
            .when_stuck(self.when_stuck)
            .with_visits(count(&self.visits)?)
            .with_walkers(count(&self.walkers)?, self.until);
        if let Some(walker) = &self.walker {
            setup = setup.reporting_walker(count(walker)?);
        }
        let Some(limit) = &self.max_steps else { return Ok(setup.with_max_steps(None)) };
        let Some(steps) = limit.asked_for(parameters)? else { return Ok(setup) };
        let steps = u64::try_from(steps).map_err(|_| SweepError::Negative("max-steps", steps))?;
        Ok(setup.with_max_steps(Some(steps)))
    }

    pub(crate) fn start_on(
        &self,
        numbering: Numbering,
        parameters: &[i64],
    ) -> Result<Number, SweepError> {
        if let Some([x, y]) = &self.start_point {
            let point = Point::new(x.value(parameters)?, y.value(parameters)?);
            let square = numbering
                .square_at(point)
                .map_err(WalkError::from)?
                .ok_or(SweepError::StartPointOffBoard(point))?;
            return Ok(square.number);
        }
        match &self.start {
            Some(start) => Ok(Number(start.value(parameters)?)),
            None => Ok(numbering.first()),
        }
    }
}

/// The slots of the parameters that some expressions use.
pub(crate) fn slots_in<'a>(exprs: impl Iterator<Item = &'a Expr>) -> Vec<usize> {
    let slot = |node: &Node| if let Node::Parameter(slot, _) = node { Some(*slot) } else { None };
    exprs.flat_map(Expr::nodes).filter_map(slot).collect()
}
