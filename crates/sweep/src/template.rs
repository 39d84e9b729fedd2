//! From the options of a walk, which may depend on parameters, to its [`Setup`].

use std::sync::Arc;

use trapped_knight_language::Node;
use trapped_knight_numbering::{Board, Layout, Number, Numbering, Point};
use trapped_knight_rules::{Chooser, Expr, PiecePattern, Rule, Slide};
use trapped_knight_walker::{Control, Pace, Setup, Until, WalkError, WhenStuck};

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
    /// The step limit.
    pub max_steps: Option<Expr>,
}

fn default_max_steps() -> Option<Expr> {
    Some((Setup::DEFAULT_MAX_STEPS as i64).into())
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
            max_steps: default_max_steps(),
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
                setup.max_steps().map(steps)
            } else {
                default_max_steps()
            },
        }
    }
}

impl Template {
    /// The walk for these values of the parameters, checked.
    pub fn setup(&self, parameters: &[i64]) -> Result<Setup, WalkError> {
        let setup = self.setup_with(self.rule(parameters)?, parameters)?;
        setup.start()?;
        Ok(setup)
    }

    /// The board that its walks are on.
    pub fn layout(&self) -> Layout {
        self.own_board.unwrap_or(Board::default().into())
    }

    /// Whether its step limit is not the default.
    pub fn has_own_limit(&self) -> bool {
        self.max_steps != default_max_steps()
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

    fn rule_expressions(&self) -> impl Iterator<Item = &Expr> {
        self.piece.expressions().chain(&self.prefer).chain(&self.only).chain(&self.reach)
    }

    fn start_expressions(&self) -> impl Iterator<Item = &Expr> {
        self.start.iter().chain(self.start_point.iter().flatten())
    }

    fn other_expressions(&self) -> impl Iterator<Item = &Expr> {
        let optional = [&self.last_number, &self.walker, &self.max_steps].into_iter().flatten();
        [&self.first_number, &self.visits, &self.walkers].into_iter().chain(optional)
    }

    fn rule(&self, parameters: &[i64]) -> Result<Arc<Rule>, WalkError> {
        let piece = self.piece.build(self.layout().grid(), parameters)?;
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

    fn numbering(&self, parameters: &[i64]) -> Result<Numbering, WalkError> {
        let first = self.first_number.value(parameters)?;
        let numbering = Numbering::new(self.layout()).counting_from(Number(first));
        let numbering = numbering.ok_or(WalkError::Negative("first-number", first))?;
        Ok(match &self.last_number {
            Some(last) => numbering.ending_at(Number(last.value(parameters)?)),
            None => numbering,
        })
    }

    fn setup_with(&self, rule: Arc<Rule>, parameters: &[i64]) -> Result<Setup, WalkError> {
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
        if self.has_own_limit() {
            setup = setup.with_max_steps(self.step_limit(parameters)?);
        }
        Ok(setup)
    }

    fn step_limit(&self, parameters: &[i64]) -> Result<Option<u64>, WalkError> {
        let Some(limit) = &self.max_steps else { return Ok(None) };
        let limit = limit.value(parameters)?;
        u64::try_from(limit).map(Some).map_err(|_| WalkError::Negative("max-steps", limit))
    }

    fn start_on(&self, numbering: Numbering, parameters: &[i64]) -> Result<Number, WalkError> {
        if let Some([x, y]) = &self.start_point {
            let point = Point::new(x.value(parameters)?, y.value(parameters)?);
            let square = numbering.square_at(point)?.ok_or(WalkError::StartPointOffBoard(point))?;
            return Ok(square.number);
        }
        match &self.start {
            Some(start) => Ok(Number(start.value(parameters)?)),
            None => Ok(numbering.first()),
        }
    }
}

/// The slots of the parameters that some expressions use.
fn slots_in<'a>(exprs: impl Iterator<Item = &'a Expr>) -> Vec<usize> {
    let slot = |node: &Node| if let Node::Parameter(slot, _) = node { Some(*slot) } else { None };
    exprs.flat_map(Expr::nodes).filter_map(slot).collect()
}

/// Makes a template's setups one after another. They share one rule for as long as they can, so that
/// a [`Batch`](trapped_knight_walker::Batch) shares its tables. They are not yet checked.
#[derive(Debug)]
pub struct Binder<'a> {
    template: &'a Template,
    control: Control,
    pace: Pace,
    step_bound: Option<u64>,
    rule_slots: Vec<usize>,
    varies_only_the_start: bool,
    /// The latest setup, and its parameters.
    latest: Option<Setup>,
    parameters: Vec<i64>,
}

impl<'a> Binder<'a> {
    /// A binder that has made no setup yet.
    pub fn new(template: &'a Template) -> Self {
        Self {
            template,
            control: Control::default(),
            pace: Pace::default(),
            step_bound: None,
            rule_slots: slots_in(template.rule_expressions()),
            varies_only_the_start: template.varies_only_the_start(),
            latest: None,
            parameters: Vec::new(),
        }
    }

    /// Its setups will be [`under`](Setup::under) this control.
    #[must_use]
    pub fn under(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// Its setups will be [at this pace](Setup::at_pace).
    #[must_use]
    pub fn at_pace(self, pace: Pace) -> Self {
        Self { pace, ..self }
    }

    /// Its setups will stop [within](Setup::within) this many steps, if a number is given.
    #[must_use]
    pub fn within(self, step_bound: Option<u64>) -> Self {
        Self { step_bound, ..self }
    }

    /// The walk for these values of the parameters.
    pub fn setup(&mut self, parameters: &[i64]) -> Result<Setup, WalkError> {
        let is_unchanged = |&slot: &usize| self.parameters.get(slot) == parameters.get(slot);
        let rule = match &self.latest {
            Some(latest) if self.varies_only_the_start => {
                let start = self.template.start_on(latest.numbering(), parameters)?;
                return Ok(latest.clone().starting_at(start));
            }
            Some(latest) if self.rule_slots.iter().all(is_unchanged) => {
                Arc::clone(latest.shared_rule())
            }
            _ => self.template.rule(parameters)?,
        };
        let setup = self.template.setup_with(rule, parameters)?;
        let mut setup = setup.under(&self.control).at_pace(self.pace);
        if let Some(steps) = self.step_bound {
            setup = setup.within(steps);
        }
        self.latest = Some(setup.clone());
        parameters.clone_into(&mut self.parameters);
        Ok(setup)
    }
}
