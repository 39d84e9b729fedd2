use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use trapped_knight_numbering::{Layout, Number, Numbering, Square};
use trapped_knight_rules::{Expr, Rule, Variable};

use crate::{Search, WalkError};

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
    // These change no step, and so are no part of its text.
    #[cfg_attr(not(feature = "kernels"), allow(dead_code))]
    pub(crate) uses_kernels: bool,
    pub(crate) keeps_moves: bool,
    pub(crate) stop: Option<Arc<AtomicBool>>,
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
            uses_kernels: true,
            keeps_moves: false,
            stop: None,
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
        Self { max_steps, ..self }
    }

    /// Takes every step by the rules themselves, with no kernel. The walk is the same, and slower.
    #[must_use]
    pub fn without_kernels(self) -> Self {
        Self { uses_kernels: false, ..self }
    }

    /// Makes a [`Walk`](crate::Walk) fail with [`WalkError::Stopped`] soon after `stop` is set.
    #[must_use]
    pub fn stopped_by(self, stop: Arc<AtomicBool>) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// Checks that [`Walk::evaluate`](crate::Walk::evaluate) can evaluate `expr`, and makes the
    /// walk keep whatever that needs.
    pub fn prepared_for(self, expr: &Expr) -> Result<Self, WalkError> {
        self.rule.check_names(expr)?;
        Ok(Self { keeps_moves: self.keeps_moves || expr.uses(Variable::Crosses), ..self })
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The board.
    pub fn numbering(&self) -> Numbering {
        self.numbering
    }

    /// How many walkers take turns.
    pub fn walkers(&self) -> u32 {
        self.walkers
    }

    /// The one walker whose moves are reported, from 1.
    pub fn reported(&self) -> Option<u32> {
        self.reported
    }

    /// The step limit.
    pub fn max_steps(&self) -> Option<u64> {
        self.max_steps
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
        let start = self.start.unwrap_or(self.numbering.first());
        match self.numbering.square(start).ok_or(WalkError::StartOffBoard(start, self.numbering))? {
            square
                if matches!(self.numbering.layout(), Layout::Custom(_))
                    && self.numbering.square_at(square.point) != Ok(Some(square)) =>
            {
                Err(WalkError::BadBoard(start))
            }
            square => Ok(square),
        }
    }

    /// Whether there is one walker, which never retreats and never returns to a square.
    pub fn is_simple(&self) -> bool {
        self.walkers == 1 && self.when_stuck == WhenStuck::Stop && self.visits == 1
    }

    #[inline]
    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.as_ref().is_some_and(|stop| stop.load(Ordering::Relaxed))
    }

    #[inline]
    pub(crate) fn steps_left_after(&self, steps: u64) -> u64 {
        self.max_steps.unwrap_or(u64::MAX).saturating_sub(steps)
    }
}

impl Default for Setup {
    /// The classic trapped knight.
    fn default() -> Self {
        Self::new(Rule::default())
    }
}

/// Everything but the step limit. Checkpoints identify their walk by this text, so it must not
/// change between releases.
impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (numbering, several) = (self.numbering, self.walkers > 1);
        write!(f, "{}; board {}", self.rule, numbering.layout())?;
        let options = [
            (numbering.first() != Number(1)).then(|| format!("first-number {}", numbering.first())),
            numbering.last().map(|last| format!("last-number {last}")),
            self.start
                .filter(|&start| start != numbering.first())
                .map(|start| format!("start {start}")),
            (self.when_stuck == WhenStuck::Backtrack).then(|| "when-stuck backtrack".to_owned()),
            (self.visits > 1).then(|| format!("visits {}", self.visits)),
            several.then(|| format!("walkers {}", self.walkers)),
            self.reported.filter(|_| several).map(|walker| format!("walker {walker}")),
            (several && self.until == Until::FirstStuck).then(|| "until first-stuck".to_owned()),
        ];
        options.iter().flatten().try_for_each(|option| write!(f, "; {option}"))
    }
}
