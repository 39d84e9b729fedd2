//! A walk, seen from each square of its path in turn.

use std::collections::VecDeque;

use trapped_knight_rules::{Choice, EvalError, Expr, Fraction, Turn, Variable};
use trapped_knight_walker::{Setup, Square, Step, Walk, WalkError};

/// A walk that stands on its start, and then on each square that it steps to. On each, an
/// expression can ask about the square, the move to it, and the choice made on it.
#[derive(Clone, Debug)]
pub struct Tour {
    pub(crate) walk: Walk,
    step: Option<Step>,
    choice: Option<Choice>,
    /// `Some` if choices are asked about, with whether every legal target must be counted.
    counts_all: Option<bool>,
    scout: Option<Scout>,
}

/// With several walkers, the move away from a square comes some steps after the move to it. A second
/// copy of the walk runs that far ahead.
#[derive(Clone, Debug)]
struct Scout {
    walk: Walk,
    /// For each walker.
    coming: Vec<VecDeque<Coming>>,
}

/// A step that the scout has taken, and the choice that it was.
#[derive(Clone, Copy, Debug)]
struct Coming {
    step: u64,
    choice: Choice,
}

impl Scout {
    fn choice_after(&mut self, step: Option<Step>, counts_all: bool) -> Result<Choice, WalkError> {
        let Some(step) = step else { return self.walk.choice(counts_all) };
        let walker = step.walker as usize - 1;
        while self.walk.steps() < step.number + self.coming.len() as u64 {
            let choice = self.walk.choice(counts_all)?;
            let Some(next) = self.walk.next().transpose()? else { break };
            self.coming[next.walker as usize - 1].push_back(Coming { step: next.number, choice });
        }
        let own = &mut self.coming[walker];
        own.retain(|coming| coming.step > step.number);
        Ok(own.front().map(|coming| coming.choice).unwrap_or_default())
    }
}

impl Tour {
    /// A tour that stands on the start, and can evaluate these expressions.
    pub fn new<'a>(
        setup: &Setup,
        exprs: impl IntoIterator<Item = &'a Expr>,
    ) -> Result<Self, WalkError> {
        let mut setup = setup.clone();
        let mut counts_all = None;
        // Without keys, every legal target is on the shortlist.
        let lists_all = setup.rule().keys().is_some_and(<[Expr]>::is_empty);
        for expr in exprs {
            setup = setup.prepared_for(expr)?;
            let counts =
                expr.uses(Variable::Choices) || lists_all && expr.uses(Variable::Shortlist);
            counts_all = counts_all.max(expr.describes_a_choice().then_some(counts));
        }
        let walk = Walk::new(&setup)?;
        let mut scout = None;
        if counts_all.is_some() && setup.walkers() > 1 {
            // The choices on the last squares are made past the step limit.
            let unlimited =
                setup.clone().with_max_steps(None).under(&setup.control().clone().unwatched());
            let coming = vec![VecDeque::new(); setup.walkers() as usize];
            scout = Some(Scout { walk: Walk::new(&unlimited)?, coming });
        }
        let mut tour = Self { counts_all, scout, ..Self::without_choices(walk) };
        tour.look_ahead()?;
        Ok(tour)
    }

    pub(crate) fn without_choices(walk: Walk) -> Self {
        Self { walk, step: None, choice: None, counts_all: None, scout: None }
    }

    #[inline]
    fn look_ahead(&mut self) -> Result<(), WalkError> {
        let Some(counts_all) = self.counts_all else { return Ok(()) };
        self.choice = Some(match &mut self.scout {
            Some(scout) => scout.choice_after(self.step, counts_all)?,
            None => self.walk.choice(counts_all)?,
        });
        Ok(())
    }

    /// Goes to the next square, and gives the step to it. `None` once the walk has ended.
    pub fn step(&mut self) -> Result<Option<Step>, WalkError> {
        let step = self.walk.next().transpose()?;
        self.arrive_by(step)
    }

    /// Goes on until it has made a retreat, and gives that step. `None` if the walk ends first.
    pub fn next_retreat(&mut self) -> Result<Option<Step>, WalkError> {
        let step = self.walk.next_retreat()?;
        self.arrive_by(step)
    }

    /// Takes note of the step that the walk has just made, if it made one.
    fn arrive_by(&mut self, step: Option<Step>) -> Result<Option<Step>, WalkError> {
        if step.is_some() {
            self.step = step;
            self.look_ahead()?;
        }
        Ok(step)
    }

    /// The square that it stands on.
    pub fn square(&self) -> Square {
        self.walk.square()
    }

    /// The value of an expression there. The start counts as step 0, which stands still.
    pub fn value(&self, expr: &Expr) -> Result<i64, EvalError> {
        expr.eval(&self.turn(), &self.square())
    }

    /// The same, where the value may be a fraction.
    #[inline]
    pub fn exact_value(&self, expr: &Expr) -> Result<Fraction, EvalError> {
        expr.eval_exact(&self.turn(), &self.square())
    }

    #[inline]
    fn turn(&self) -> Turn<'_> {
        let mut turn = match &self.step {
            Some(step) => Turn::new(step.from, step.previous, step.number, &self.walk),
            None => self.walk.standing_on(self.square()),
        };
        turn.choice = self.choice;
        turn
    }

    /// The walk as far as it has gone.
    pub fn walk(&self) -> &Walk {
        &self.walk
    }

    /// Runs to the end without stopping on the squares, and gives up the walk.
    pub fn finish(mut self) -> Result<Walk, WalkError> {
        self.walk.finish()?;
        Ok(self.walk)
    }
}
