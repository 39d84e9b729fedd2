use std::fmt;
use std::sync::Arc;

use trapped_knight_numbering::{Layout, Number, Numbering, Square, labels};
use trapped_knight_rules::{EvalError, Expr, Fault, Rule, Variable};

use crate::{Control, Pace, Search, WalkError};

/// What a walker does when it has no target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WhenStuck {
    /// It is stuck for good.
    #[default]
    Stop,
    /// It retreats one square along its own path, which counts as a step but not as a visit.
    Backtrack,
}

/// When a walk with several walkers ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Until {
    /// A stuck walker drops out, and the others go on.
    #[default]
    AllStuck,
    /// As soon as the walker whose turn it is cannot move.
    FirstStuck,
}

/// Everything that determines a walk. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Setup {
    pub(crate) rule: Arc<Rule>,
    pub(crate) numbering: Numbering,
    pub(crate) start: Option<Number>,
    pub(crate) when_stuck: WhenStuck,
    pub(crate) visits: u32,
    pub(crate) walkers: u32,
    pub(crate) reported: Option<u32>,
    pub(crate) until: Until,
    pub(crate) max_steps: Option<u64>,
    // The fields below say how the walk is run, and never change where it goes.
    /// Whether the step limit was asked for, and is not just the default.
    pub(crate) has_own_limit: bool,
    pub(crate) max_search: u64,
    pub(crate) pace: Pace,
    /// Whether an expression that is not the rule's asks about `crosses`.
    pub(crate) is_asked_about_crossings: bool,
    pub(crate) control: Control,
}

impl Setup {
    /// The step limit of a new setup.
    pub const DEFAULT_MAX_STEPS: u64 = 10_000_000;
    /// The most visits that a square may be allowed.
    pub const MAX_VISITS: u32 = 255;
    /// The most walkers on one board.
    pub const MAX_WALKERS: u32 = 10_000;

    /// One walker with this rule, from square 1 of the square spiral.
    pub fn new(rule: impl Into<Arc<Rule>>) -> Self {
        Self {
            rule: rule.into(),
            numbering: Numbering::default(),
            start: None,
            when_stuck: WhenStuck::default(),
            visits: 1,
            walkers: 1,
            reported: None,
            until: Until::default(),
            max_steps: Some(Self::DEFAULT_MAX_STEPS),
            has_own_limit: false,
            max_search: Search::DEFAULT_MAX_WORK,
            pace: Pace::default(),
            is_asked_about_crossings: false,
            control: Control::default(),
        }
    }

    /// Walks on this board.
    #[must_use]
    pub fn on(self, numbering: Numbering) -> Self {
        Self { numbering, ..self }
    }

    /// Starts on this square, and not on the board's first.
    #[must_use]
    pub fn starting_at(self, start: Number) -> Self {
        Self { start: Some(start), ..self }
    }

    /// Sets what a walker does when it has no target.
    #[must_use]
    pub fn when_stuck(self, when_stuck: WhenStuck) -> Self {
        Self { when_stuck, ..self }
    }

    /// Allows this many visits to each square. Starting uses one, however many walkers start.
    #[must_use]
    pub fn with_visits(self, visits: u32) -> Self {
        Self { visits, ..self }
    }

    /// Lets this many walkers start together and take turns on one board.
    #[must_use]
    pub fn with_walkers(self, walkers: u32, until: Until) -> Self {
        Self { walkers, until, ..self }
    }

    /// Counts and reports the moves of this walker only, from 1. The walk ends when it is stuck.
    /// A rule's `step` still counts everyone's moves, so that the game stays the same.
    #[must_use]
    pub fn reporting_walker(self, walker: u32) -> Self {
        Self { reported: Some(walker), ..self }
    }

    /// Sets the step limit, or lifts it.
    #[must_use]
    pub fn with_max_steps(self, max_steps: Option<u64>) -> Self {
        Self { max_steps, has_own_limit: true, ..self }
    }

    /// Stops after this many steps, unless its step limit stops it sooner. Either limit then counts
    /// as one that was asked for.
    #[must_use]
    pub fn within(self, steps: u64) -> Self {
        let limit = self.max_steps.map_or(steps, |own| own.min(steps));
        self.with_max_steps(Some(limit))
    }

    /// Sets how many squares a rider or `anywhere` may look at for one move. If it is not certain of
    /// the move by then, the walk ends with [`Outcome::ReachLimit`](crate::Outcome::ReachLimit).
    #[must_use]
    pub fn with_max_search(self, max_search: u64) -> Self {
        Self { max_search, ..self }
    }

    /// Takes every step by the definition, with no kernel. The walk is the same, and slower.
    #[must_use]
    pub fn without_kernels(self) -> Self {
        self.at_pace(Pace::Definition)
    }

    /// Sets how its steps are taken.
    #[must_use]
    pub fn at_pace(self, pace: Pace) -> Self {
        Self { pace, ..self }
    }

    /// Lets `control` stop, watch and bound its walks.
    #[must_use]
    pub fn under(self, control: &Control) -> Self {
        let default = Some(control.default_max_steps());
        let max_steps = if self.has_own_limit { self.max_steps } else { default };
        Self { control: control.clone(), max_steps, ..self }
    }

    /// Checks that [`Walk::evaluate`](crate::Walk::evaluate) can evaluate `expr`, and makes the
    /// walk keep whatever that needs.
    pub fn prepared_for(self, expr: &Expr) -> Result<Self, WalkError> {
        self.rule.check_names(expr)?;
        let is_asked_about_crossings =
            self.is_asked_about_crossings || expr.uses(Variable::Crosses);
        Ok(Self { is_asked_about_crossings, ..self })
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The same, for another setup to share. A [`Batch`](crate::Batch) then shares its tables too.
    pub fn shared_rule(&self) -> &Arc<Rule> {
        &self.rule
    }

    /// The start given to [`starting_at`](Self::starting_at).
    pub fn own_start(&self) -> Option<Number> {
        self.start
    }

    /// When a walk with several walkers ends.
    pub fn until(&self) -> Until {
        self.until
    }

    /// The board.
    pub fn numbering(&self) -> Numbering {
        self.numbering
    }

    /// How many walkers take turns.
    pub fn walkers(&self) -> u32 {
        self.walkers
    }

    /// How often each square may be visited.
    pub fn visits(&self) -> u32 {
        self.visits
    }

    /// Whether a piece with no target retreats.
    pub fn backtracks(&self) -> bool {
        self.when_stuck == WhenStuck::Backtrack
    }

    /// The one walker whose moves are reported, from 1.
    pub fn reported(&self) -> Option<u32> {
        self.reported
    }

    /// The step limit.
    pub fn max_steps(&self) -> Option<u64> {
        self.max_steps
    }

    /// Whether the step limit was set with [`with_max_steps`](Self::with_max_steps).
    pub fn has_own_limit(&self) -> bool {
        self.has_own_limit
    }

    /// What stops, watches and bounds its walks.
    pub fn control(&self) -> &Control {
        &self.control
    }

    /// Checks the setup, and gives the starting square.
    pub fn start(&self) -> Result<Square, WalkError> {
        self.rule.check()?;
        if self.rule.piece().grid() != self.numbering.layout().grid() {
            return Err(WalkError::WrongGrid);
        }
        if !(1..=Self::MAX_VISITS).contains(&self.visits) {
            return Err(WalkError::Visits);
        }
        if !(1..=Self::MAX_WALKERS).contains(&self.walkers) {
            return Err(WalkError::Walkers);
        }
        if self.reported.is_some_and(|walker| !(1..=self.walkers).contains(&walker)) {
            return Err(WalkError::NoSuchWalker(self.walkers));
        }
        Search::check(&self.rule, self.numbering)?;
        let number = self.start.unwrap_or(self.numbering.first());
        let start = self.numbering.square(number);
        let start = start.ok_or(WalkError::StartOffBoard(number, self.numbering))?;
        let is_custom = matches!(self.numbering.layout(), Layout::Custom(_));
        if is_custom && self.numbering.square_at(start.point) != Ok(Some(start)) {
            return Err(WalkError::BadBoard(number));
        }
        if start.index.0 > labels::LISTING_LIMIT.0 / 2 {
            self.check_labels_round(start)?;
        }
        Ok(start)
    }

    /// Labels are slow near their limit, so a first move that would pass it is refused before any
    /// label is worked out.
    fn check_labels_round(&self, start: Square) -> Result<(), EvalError> {
        let moves = self.rule.piece().moves().iter();
        let targets =
            moves.filter_map(|&leap| self.numbering.square_at(start.point + leap).ok()?);
        let too_far = targets.max().filter(|target| target.index >= labels::LISTING_LIMIT);
        for label in [Variable::FactorLabel, Variable::DivisorLabel] {
            if too_far.is_some() && self.rule.uses(label) {
                return Err(EvalError::new(Fault::LabelTooFar, label.word(), too_far));
            }
        }
        Ok(())
    }

    /// Whether there is one walker, which never retreats and never returns to a square.
    pub fn is_simple(&self) -> bool {
        self.walkers == 1 && self.when_stuck == WhenStuck::Stop && self.visits == 1
    }

    /// Whether its walks must keep their moves, to answer `crosses`.
    pub(crate) fn keeps_moves(&self) -> bool {
        self.is_asked_about_crossings || self.rule.uses(Variable::Crosses)
    }
}

impl Default for Setup {
    /// The classic trapped knight.
    fn default() -> Self {
        Self::new(Rule::default())
    }
}

/// The rule and the board, and each other option that is not the default but for the step limit.
impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first = self.numbering.first();
        write!(f, "{}; board {}", self.rule, self.numbering.layout())?;
        if first != Number(1) {
            write!(f, "; first-number {first}")?;
        }
        if let Some(last) = self.numbering.last() {
            write!(f, "; last-number {last}")?;
        }
        if let Some(start) = self.start.filter(|&start| start != first) {
            write!(f, "; start {start}")?;
        }
        if self.when_stuck == WhenStuck::Backtrack {
            f.write_str("; when-stuck backtrack")?;
        }
        if self.visits > 1 {
            write!(f, "; visits {}", self.visits)?;
        }
        if self.walkers > 1 {
            write!(f, "; walkers {}", self.walkers)?;
            if let Some(walker) = self.reported {
                write!(f, "; walker {walker}")?;
            }
            if self.until == Until::FirstStuck {
                f.write_str("; until first-stuck")?;
            }
        }
        Ok(())
    }
}
