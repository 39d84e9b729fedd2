//! One walk, step by step. This is the general path, which follows any rule.

mod checkpoint;
mod explain;
mod follow;

pub use checkpoint::CheckpointError;
pub use explain::{Explanation, Obstacle, Target};
pub use follow::Fit;
use trapped_knight_numbering::{Number, Offset, Point, Square};
use trapped_knight_rules::{EvalError, Expr, Neighbors, Turn};

use crate::steady::Steady;
use crate::store::Store;
use crate::{Ending, Outcome, Setup, Step, Until, WalkError, WhenStuck};

#[derive(Clone, Debug)]
struct Walker {
    at: Square,
    previous: Offset,
    /// The moves that backtracking may undo, as positions among the piece's moves.
    trail: Vec<u16>,
    dropped_out: bool,
}

/// A walk in progress, and an iterator of its steps. After an error the iterator ends.
#[derive(Clone, Debug)]
pub struct Walk {
    setup: Setup,
    store: Store,
    steady: Option<Steady>,
    walkers: Vec<Walker>,
    /// The position of the walker whose turn it is.
    turn: usize,
    /// Everyone's moves, reported or not.
    moves_played: u64,
    steps: u64,
    last: Square,
    largest: Number,
    outcome: Option<Outcome>,
    failed: bool,
    /// The legal targets of the walker whose turn it is, after `settle`.
    targets: Vec<Square>,
}

impl Walk {
    /// A walk standing on its start.
    pub fn new(setup: &Setup) -> Result<Self, WalkError> {
        let start = setup.start()?;
        let mut store = Store::new(setup.rule.piece().reach(), setup.visits as u8);
        store.visit(start.point);
        let walker =
            Walker { at: start, previous: Offset::ZERO, trail: Vec::new(), dropped_out: false };
        Ok(Self {
            setup: setup.clone(),
            store,
            steady: Steady::new(setup, start),
            walkers: vec![walker; setup.walkers as usize],
            turn: 0,
            moves_played: 0,
            steps: 0,
            last: start,
            largest: start.number,
            outcome: None,
            failed: false,
            targets: Vec::new(),
        })
    }

    /// The setup that it follows.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The steps taken so far.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The square that the latest step reached, or the start.
    pub fn square(&self) -> Square {
        self.last
    }

    /// The highest number stood on so far, the start included.
    pub fn largest(&self) -> Number {
        self.largest
    }

    /// How the walk ended, once it has been found to end.
    pub fn ending(&self) -> Option<Ending> {
        self.outcome.map(|outcome| Ending::new(outcome, self.steps, self.last))
    }

    /// Whether any walker has stood on `point`.
    #[inline]
    pub fn has_visited(&self, point: Point) -> bool {
        // The store's keys wrap round far beyond the last square.
        point.x.unsigned_abs().max(point.y.unsigned_abs()) < 1 << 34 && self.store.is_visited(point)
    }

    /// An estimate, on the high side, of the bytes that the walk holds.
    pub fn memory(&self) -> usize {
        let trails = self.walkers.iter().map(|walker| size_of::<u16>() * walker.trail.capacity());
        self.store.bytes() + trails.sum::<usize>()
    }

    /// The value of `expr` for a step, given the squares visited by now.
    pub fn evaluate(&self, expr: &Expr, step: &Step) -> Result<i64, EvalError> {
        expr.eval(&Turn::new(step.from, step.previous, step.number, self), &step.to)
    }

    /// The value of `expr` for standing still on a square, as step 0.
    pub fn evaluate_at(&self, expr: &Expr, square: Square) -> Result<i64, EvalError> {
        expr.eval(&Turn::new(square, Offset::ZERO, 0, self), &square)
    }

    /// Runs to the end, as fast as the rule allows.
    pub fn finish(&mut self) -> Result<Ending, WalkError> {
        loop {
            if let Some(ending) = self.advance(u64::MAX)? {
                return Ok(ending);
            }
        }
    }

    /// Takes up to `steps` steps, as fast as the rule allows, and gives the ending if it has come.
    pub fn advance(&mut self, steps: u64) -> Result<Option<Ending>, WalkError> {
        self.trace(steps, |_, _| {})
    }

    /// Like [`advance`](Self::advance), and tells `visit` of each step: its walker (from 1) and the
    /// point that it reaches.
    pub fn trace(
        &mut self,
        steps: u64,
        mut visit: impl FnMut(u32, Point),
    ) -> Result<Option<Ending>, WalkError> {
        let until = self.steps + steps.min(self.setup.steps_left_after(self.steps));
        while self.steps < until && self.outcome.is_none() {
            self.sprint(until - self.steps, &mut visit)?;
            // The kernel stops where it cannot take the next step.
            if self.steps < until
                && let Some(step) = self.step()?
            {
                visit(step.walker, step.to.point);
            }
        }
        self.settle()?;
        Ok(self.ending())
    }

    fn sprint(
        &mut self,
        max_steps: u64,
        visit: &mut impl FnMut(u32, Point),
    ) -> Result<(), WalkError> {
        let Some(steady) = &mut self.steady else { return Ok(()) };
        let from = (self.last.point, self.steps);
        let sprint = steady.run(&mut self.store, from, max_steps, &mut |point| visit(1, point));
        if sprint.steps == 0 {
            return Ok(());
        }
        let end =
            self.setup.numbering.square_at(sprint.end)?.expect("the kernel stays on the board");
        (self.walkers[0].at, self.walkers[0].previous) = (end, sprint.last_move);
        (self.last, self.largest) = (end, self.largest.max(sprint.largest));
        self.steps += sprint.steps;
        self.moves_played += sprint.steps;
        Ok(())
    }

    fn step(&mut self) -> Result<Option<Step>, WalkError> {
        self.settle()?;
        if self.outcome.is_some() {
            return Ok(None);
        }
        let target = self.choose()?;
        Ok(Some(self.play(target)))
    }

    /// Plays on to the next turn whose move is reported and lists its targets, or finds the outcome.
    fn settle(&mut self) -> Result<(), WalkError> {
        while self.outcome.is_none() {
            self.list_targets()?;
            if self.targets.is_empty() && self.walkers[self.turn].trail.is_empty() {
                self.drop_out();
            } else if !self.is_reported() {
                let target = self.choose()?;
                self.play(target);
            } else if self.setup.steps_left_after(self.steps) == 0 {
                self.outcome = Some(Outcome::StepLimit);
            } else {
                break;
            }
        }
        Ok(())
    }

    fn list_targets(&mut self) -> Result<(), WalkError> {
        let from = self.walkers[self.turn].at.point;
        if self.walkers.len() == 1 {
            self.store.focus(from, self.moves_played);
        }
        let mut targets = std::mem::take(&mut self.targets);
        targets.clear();
        for &offset in self.setup.rule.piece().moves() {
            if let Ok(square) = self.examine(from + offset)? {
                targets.push(square);
            }
        }
        self.targets = targets;
        Ok(())
    }

    /// The square at `point` if the walker whose turn it is may go there, or else why not.
    #[inline(always)]
    fn examine(&self, point: Point) -> Result<Result<Square, Obstacle>, WalkError> {
        if self.store.is_blocked(point) {
            return Ok(Err(Obstacle::Visited));
        }
        let Some(square) = self.setup.numbering.square_at(point)? else {
            return Ok(Err(Obstacle::OffBoard));
        };
        let rule = &self.setup.rule;
        let allowed = rule.filter().is_none() || rule.allows(&self.current_turn(), &square)?;
        Ok(if allowed { Ok(square) } else { Err(Obstacle::Filter) })
    }

    #[inline]
    fn current_turn(&self) -> Turn<'_> {
        let walker = &self.walkers[self.turn];
        Turn::new(walker.at, walker.previous, self.moves_played + 1, self)
    }

    /// The rule's pick among the listed targets; `None` if there are none.
    #[inline]
    fn choose(&self) -> Result<Option<Square>, WalkError> {
        if self.targets.is_empty() {
            return Ok(None);
        }
        let choice = self.setup.rule.choose(&self.current_turn(), &self.targets)?;
        self.targets.get(choice).copied().map(Some).ok_or(WalkError::BadChoice)
    }

    /// The square that the walker whose turn it is would retreat to.
    fn retreat(&self) -> Option<Square> {
        let walker = &self.walkers[self.turn];
        let undone = self.setup.rule.piece().moves()[usize::from(*walker.trail.last()?)];
        self.setup.numbering.square_at(walker.at.point + -undone).ok()?
    }

    /// Moves the walker whose turn it is to `target`, or else back along its trail.
    #[inline]
    fn play(&mut self, target: Option<Square>) -> Step {
        let to =
            target.or_else(|| self.retreat()).expect("a walker that plays has a target or a trail");
        let (is_reported, number) = (self.is_reported(), self.turn as u32 + 1);
        let walker = &mut self.walkers[self.turn];
        let (from, previous) = (walker.at, walker.previous);
        (walker.at, walker.previous) = (to, to.point - from.point);
        if target.is_none() {
            walker.trail.pop();
        } else {
            self.store.visit(to.point);
            if self.setup.when_stuck == WhenStuck::Backtrack {
                let position =
                    self.setup.rule.piece().moves().partition_point(|&m| m < walker.previous);
                walker.trail.push(position as u16);
            }
        }
        self.moves_played += 1;
        if is_reported {
            (self.steps, self.last, self.largest) =
                (self.steps + 1, to, self.largest.max(to.number));
        }
        self.pass_turn();
        Step {
            number: self.steps,
            walker: number,
            from,
            to,
            previous,
            is_retreat: target.is_none(),
        }
    }

    fn drop_out(&mut self) {
        let ends_the_walk = self.setup.until == Until::FirstStuck
            || self.setup.reported == Some(self.turn as u32 + 1)
            || self.walkers.iter().filter(|walker| !walker.dropped_out).count() == 1;
        if ends_the_walk {
            self.outcome = Some(Outcome::Trapped);
        } else {
            self.walkers[self.turn].dropped_out = true;
            self.pass_turn();
        }
    }

    #[inline]
    fn pass_turn(&mut self) {
        let mut order = (self.turn + 1..self.walkers.len()).chain(0..self.turn);
        self.turn = order.find(|&next| !self.walkers[next].dropped_out).unwrap_or(self.turn);
    }

    #[inline]
    fn is_reported(&self) -> bool {
        self.setup.reported.is_none_or(|walker| walker as usize == self.turn + 1)
    }
}

impl Neighbors for Walk {
    fn visited_neighbors(&self, point: Point) -> u32 {
        let neighbors =
            self.setup.rule.piece().moves().iter().filter_map(|&m| point.checked_add(m));
        neighbors.map(|neighbor| u32::from(self.has_visited(neighbor))).sum()
    }
}

impl Iterator for Walk {
    type Item = Result<Step, WalkError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed {
            return None;
        }
        let step = self.step();
        self.failed = step.is_err();
        step.transpose()
    }
}

impl std::iter::FusedIterator for Walk {}
