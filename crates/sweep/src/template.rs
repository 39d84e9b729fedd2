use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use trapped_knight_numbering::{Board, Layout, Number, Numbering, Point};
use trapped_knight_rules::{Chooser, Expr, PiecePattern, Rule, Slide};
use trapped_knight_walker::{Setup, Until, WalkError, WhenStuck};

use crate::{Parameters, SweepError};

/// A [`Setup`] with expressions in the parameters where it has integers. The default is the
/// classic knight.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Template {
    /// The board.
    pub board: Board,
    /// A board that has no name, which takes the place of `board`.
    pub own_board: Option<Layout>,
    /// The number of the board's first square, from 0 up.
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
    /// The starting square's x and y, which take the place of `start`.
    pub start_point: Option<(Expr, Expr)>,
    /// Which squares of its lines a rider can go to.
    pub slide: Slide,
    /// How far a rider or `anywhere` looks, if not the default.
    pub reach: Option<Expr>,
    /// Whether walks may use kernels and share work. It changes no result, so equality ignores it.
    pub uses_kernels: bool,
    pub(crate) stop: Option<Arc<AtomicBool>>,
}

impl Default for Template {
    fn default() -> Self {
        Self {
            board: Board::default(),
            own_board: None,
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
            start_point: None,
            slide: Slide::default(),
            reach: None,
            uses_kernels: true,
            stop: None,
        }
    }
}

impl PartialEq for Template {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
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
        self.own_board.unwrap_or(self.board.into())
    }

    /// Resuming and merging rely on this. It names every field, so that a new one cannot be missed.
    fn identity(&self) -> impl PartialEq {
        let Self {
            board,
            own_board,
            first_number,
            last_number,
            start,
            piece,
            prefer,
            chooser,
            only,
            when_stuck,
            visits,
            walkers,
            walker,
            until,
            max_steps,
            start_point,
            slide,
            reach,
            uses_kernels: _,
            stop: _,
        } = self;
        (
            (board, own_board, first_number, last_number, start, start_point),
            (piece, slide, reach, prefer, chooser.as_deref().map(Chooser::name), only),
            (when_stuck, visits, walkers, walker, until, max_steps),
        )
    }

    fn rule_expressions(&self) -> impl Iterator<Item = &Expr> {
        self.piece.expressions().chain(&self.prefer).chain(&self.only).chain(&self.reach)
    }

    fn start_expressions(&self) -> impl Iterator<Item = &Expr> {
        self.start.iter().chain(self.start_point.iter().flat_map(|(x, y)| [x, y]))
    }

    /// Every expression in it.
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let optional = [&self.last_number, &self.walker, &self.max_steps].into_iter().flatten();
        let others = [&self.first_number, &self.visits, &self.walkers].into_iter().chain(optional);
        self.rule_expressions().chain(self.start_expressions()).chain(others)
    }

    /// Whether the start depends on the parameter in this slot.
    pub fn start_uses(&self, slot: usize) -> bool {
        self.start_expressions().any(|expr| expr.uses_parameter(slot))
    }

    pub(crate) fn varies_only_the_start(&self) -> bool {
        let rest = Self { start: None, start_point: None, ..self.clone() };
        (0..Parameters::MAX).all(|slot| !rest.uses(slot))
    }

    pub(crate) fn uses(&self, slot: usize) -> bool {
        self.expressions().any(|expr| expr.uses_parameter(slot))
    }

    fn rule(&self, parameters: &[i64]) -> Result<Arc<Rule>, SweepError> {
        let rule =
            Rule::new(self.piece.build(self.layout().grid(), parameters)?).sliding(self.slide);
        let reach = self.reach.as_ref().map(|reach| reach.value(parameters)).transpose()?;
        let rule = reach.map(|reach| reach.max(0) as u64).into_iter().fold(rule, Rule::with_reach);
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
        let first = self.first_number.value(parameters)?;
        let numbering = Numbering::of(self.layout()).counting_from(Number(first));
        let numbering = numbering.ok_or(out_of_range("first-number", "0 or more", first))?;
        let numbering = optional(&self.last_number)?
            .map(Number)
            .into_iter()
            .fold(numbering, Numbering::ending_at);
        let max_steps = optional(&self.max_steps)?.map(|limit| {
            u64::try_from(limit).map_err(|_| out_of_range("max-steps", "0 or more", limit))
        });
        let setup = Setup::new(rule)
            .on(numbering)
            .starting_at(self.start_on(numbering, parameters)?)
            .when_stuck(self.when_stuck)
            .with_visits(count(self.visits.value(parameters)?))
            .with_walkers(count(self.walkers.value(parameters)?), self.until)
            .with_max_steps(max_steps.transpose()?);
        let setup = if self.uses_kernels { setup } else { setup.without_kernels() };
        Ok(optional(&self.walker)?.map(count).into_iter().fold(setup, Setup::reporting_walker))
    }

    fn start_on(&self, numbering: Numbering, parameters: &[i64]) -> Result<Number, SweepError> {
        match (&self.start_point, &self.start) {
            (Some((x, y)), _) => {
                let point = Point::new(x.value(parameters)?, y.value(parameters)?);
                let square = numbering.square_at(point).map_err(WalkError::from)?;
                Ok(square.ok_or(SweepError::StartOffBoard(point))?.number)
            }
            (_, Some(start)) => Ok(Number(start.value(parameters)?)),
            _ => Ok(numbering.first()),
        }
    }
}

/// Makes setups that share one rule for as long as they can, so that a batch shares its tables.
pub(crate) struct Binder<'a> {
    template: &'a Template,
    rule_slots: Vec<usize>,
    latest: Option<(Parameters, Arc<Rule>)>,
    varies_only_the_start: bool,
    /// A setup that has been made, if the others differ from it only in their start.
    model: Option<Setup>,
}

impl<'a> Binder<'a> {
    pub(crate) fn new(template: &'a Template) -> Self {
        let is_in_rule =
            |&slot: &usize| template.rule_expressions().any(|expr| expr.uses_parameter(slot));
        let rule_slots = (0..Parameters::MAX).filter(is_in_rule).collect();
        Self {
            template,
            rule_slots,
            latest: None,
            varies_only_the_start: template.varies_only_the_start(),
            model: None,
        }
    }

    pub(crate) fn setup(&mut self, parameters: &Parameters) -> Result<Setup, SweepError> {
        if let Some(model) = &self.model {
            let start = self.template.start_on(model.numbering(), parameters)?;
            return Ok(model.clone().starting_at(start));
        }
        let is_same = |old: &Parameters| {
            self.rule_slots.iter().all(|&slot| old.get(slot) == parameters.get(slot))
        };
        let rule = match &self.latest {
            Some((old, rule)) if is_same(old) => rule,
            _ => &self.latest.insert((*parameters, self.template.rule(parameters)?)).1,
        };
        let setup = self.template.setup_with(Arc::clone(rule), parameters)?;
        self.model = self.varies_only_the_start.then(|| setup.clone());
        Ok(setup)
    }
}
