//! One walk, step by step. This is the general path, which follows any rule.

mod checkpoint;
mod explain;
mod follow;
mod targets;

pub use checkpoint::CheckpointError;
pub use explain::{Explanation, Obstacle, Target};
pub use follow::Fit;
use trapped_knight_rules::{Rule, Turn, Variable};
use trapped_knight_search::Search;
use trapped_knight_visited::{Segments, Stencil, Trail, Visited};

use crate::{
    Ending, EvalError, Expr, Number, Offset, Outcome, Point, Setup, Square, Step, Until, WalkError,
    WhenStuck,
};

#[derive(Clone, Debug)]
struct Walker {
    at: Square,
    previous: Offset,
    trail: Trail,
    dropped_out: bool,
}

/// A walk in progress, and an iterator of its steps. After an error the iterator ends.
#[derive(Clone, Debug)]
pub struct Walk {
    setup: Setup,
    visited: Visited,
    /// The piece's leaps.
    stencils: Vec<Stencil>,
    reads_neighbors: bool,
    /// For a piece with too many targets to try them all.
    search: Option<Box<Search>>,
    /// The moves so far, if anything asks about `crosses`.
    segments: Option<Segments>,
    #[cfg(feature = "kernels")]
    sprinter: Option<trapped_knight_kernels::Sprinter>,
    walkers: Vec<Walker>,
    /// The position of the walker whose turn it is.
    turn: usize,
    /// Everyone's moves, reported or not.
    moves_played: u64,
    steps: u64,
    last: Square,
    largest: Number,
    outcome: Option<Outcome>,
    rests_on_reach: bool,
    failed: bool,
    /// The legal targets of the walker whose turn it is, if `is_settled`.
    targets: Vec<Square>,
    is_settled: bool,
}

impl Walk {
    /// A walk standing on its start.
    pub fn new(setup: &Setup) -> Result<Self, WalkError> {
        let (start, piece) = (setup.start()?, setup.rule.piece());
        let mut visited = Visited::for_moves_up_to(piece.reach(), setup.visits as u8);
        visited.visit(start.point);
        let keeps_moves =
            setup.keeps_moves || setup.rule.expressions().any(|expr| expr.uses(Variable::Crosses));
        let usual_length = piece.reach() as u64 * if piece.is_endless() { 4 } else { 1 };
        let walker = Walker {
            at: start,
            previous: Offset::ZERO,
            trail: Trail::default(),
            dropped_out: false,
        };
        Ok(Self {
            setup: setup.clone(),
            visited,
            stencils: Stencil::covering(piece.moves()),
            reads_neighbors: setup.rule.reads().neighbors,
            search: Search::new(&setup.rule, setup.numbering)?.map(Box::new),
            segments: keeps_moves.then(|| Segments::new(usual_length)),
            #[cfg(feature = "kernels")]
            sprinter: crate::kernels::sprinter(setup, start),
            walkers: vec![walker; setup.walkers as usize],
            turn: 0,
            moves_played: 0,
            steps: 0,
            last: start,
            largest: start.number,
            outcome: None,
            rests_on_reach: false,
            failed: false,
            targets: Vec::new(),
            is_settled: false,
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
        let Self { steps, last, rests_on_reach, .. } = *self;
        self.outcome.map(|outcome| Ending { outcome, steps, last, rests_on_reach })
    }

    /// Whether a square beyond the reach of some search might have changed the walk so far.
    pub fn rests_on_reach(&self) -> bool {
        self.rests_on_reach
    }

    /// Whether any walker has stood on `point`.
    #[inline]
    pub fn has_visited(&self, point: Point) -> bool {
        self.visited.is_visited(point)
    }

    /// An estimate, on the high side, of the bytes that the walk holds.
    pub fn memory(&self) -> usize {
        let trails = self.walkers.iter().map(|walker| walker.trail.memory());
        let others = [
            self.search.as_deref().map(Search::memory),
            self.segments.as_ref().map(Segments::memory),
            #[cfg(feature = "kernels")]
            self.sprinter.as_ref().map(|sprinter| sprinter.memory()),
        ];
        self.visited.memory() + trails.chain(others.into_iter().flatten()).sum::<usize>()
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
        let strides = self.setup.is_simple() && self.search.is_none() && self.segments.is_none();
        #[cfg(feature = "kernels")]
        let strides = strides && self.sprinter.is_none();
        while self.steps < until && self.outcome.is_none() {
            #[cfg(feature = "kernels")]
            if self.sprinter.is_some() {
                // It comes back now and then, so that it can be stopped.
                self.sprint((until - self.steps).min(1 << 24), &mut visit)?;
            }
            if strides && !self.is_settled {
                self.stride(until, &mut visit)?;
            }
            // Both stop where they cannot take the next step.
            if self.steps < until
                && let Some(step) = self.step()?
            {
                visit(step.walker, step.to.point);
            }
        }
        self.settle()?;
        Ok(self.ending())
    }

    #[cfg(feature = "kernels")]
    fn sprint(
        &mut self,
        max_steps: u64,
        visit: &mut impl FnMut(u32, Point),
    ) -> Result<(), WalkError> {
        let (Some(sprinter), walker) = (&mut self.sprinter, &mut self.walkers[0]) else {
            return Ok(());
        };
        let (from, leaps) = ((self.last.point, self.steps), self.setup.rule.piece().moves());
        let mut at = self.last.point;
        let sprint = match self.setup.when_stuck {
            WhenStuck::Stop => {
                sprinter.run(&mut self.visited, from, max_steps, &mut |point| visit(1, point))
            }
            WhenStuck::Backtrack => {
                sprinter.run(&mut self.visited, from, max_steps, &mut |point| {
                    walker.trail.push(leaps, point - std::mem::replace(&mut at, point));
                    visit(1, point);
                })
            }
        };
        let Some(sprint) = sprint else { return Ok(()) };
        let end = self.setup.numbering.square_at(sprint.end)?.expect("a kernel stays on the board");
        (walker.at, walker.previous, self.is_settled) = (end, sprint.last_move, false);
        (self.last, self.largest) = (end, self.largest.max(sprint.largest));
        self.steps += sprint.steps;
        self.moves_played += sprint.steps;
        Ok(())
    }

    /// Does what [`step`](Self::step) does for a lone leaper that never retreats, without asking
    /// each time about what it has no use for. It stops at anything but a plain move.
    #[inline(never)]
    fn stride(&mut self, until: u64, visit: &mut dyn FnMut(u32, Point)) -> Result<(), WalkError> {
        let (mut room, rule) = (std::mem::take(&mut self.targets), &*self.setup.rule);
        let (mut from, moves, reach) = (self.last, rule.piece().moves(), rule.piece().reach());
        while self.steps < until && !self.setup.is_stopped() {
            self.visited.focus(from.point, self.steps);
            if self.reads_neighbors {
                self.visited.look_round(from.point);
            }
            let Some(is_blocked) = self.visited.blocked_in_focus(from.point, reach) else { break };
            let (round, is_free) = ((from.point, reach), move |at| !is_blocked(at));
            let (free, Ok(())) = self.setup.numbering.list_round(&mut room, round, moves, is_free)
            else {
                break;
            };
            let turn = Turn::new(from, self.walkers[0].previous, self.moves_played + 1, self);
            let legal @ 1.. = rule.sift(&turn, &mut room[..free])? else { break };
            let to = pick(rule, &turn, &room[..legal])?;
            self.visited.visit(to.point);
            (self.walkers[0].at, self.walkers[0].previous) = (to, to.point - from.point);
            (self.steps, self.moves_played) = (self.steps + 1, self.moves_played + 1);
            (from, self.last, self.largest) = (to, to, self.largest.max(to.number));
            visit(1, to.point);
        }
        self.targets = room;
        Ok(())
    }

    #[inline(always)]
    fn step(&mut self) -> Result<Option<Step>, WalkError> {
        self.settle()?;
        if self.outcome.is_some() {
            return Ok(None);
        }
        let target = self.choose()?;
        Ok(Some(self.play(target)))
    }

    /// Plays on to the next turn whose move is reported and lists its targets, or finds the outcome.
    #[inline(always)]
    fn settle(&mut self) -> Result<(), WalkError> {
        if self.setup.is_stopped() {
            return Err(WalkError::Stopped);
        }
        while self.outcome.is_none() && !self.is_settled {
            self.list()?;
            if self.targets.is_empty() && self.walkers[self.turn].trail.positions.is_empty() {
                self.drop_out();
            } else if !self.is_reported() {
                let target = self.choose()?;
                self.play(target);
            } else if self.setup.steps_left_after(self.steps) == 0 {
                self.outcome = Some(Outcome::StepLimit);
            } else {
                self.is_settled = true;
            }
        }
        Ok(())
    }

    #[inline]
    fn current_turn(&self) -> Turn<'_> {
        let walker = &self.walkers[self.turn];
        Turn::new(walker.at, walker.previous, self.moves_played + 1, self)
    }

    /// The rule's pick among the listed targets; `None` if there are none.
    #[inline(always)]
    fn choose(&self) -> Result<Option<Square>, WalkError> {
        let (rule, targets) = (&self.setup.rule, &self.targets);
        Ok(if targets.is_empty() { None } else { Some(pick(rule, &self.current_turn(), targets)?) })
    }

    /// The square that the walker whose turn it is would retreat to.
    fn retreat(&self) -> Option<Square> {
        let walker = &self.walkers[self.turn];
        let undone = walker.trail.last(self.setup.rule.piece().moves())?;
        self.setup.numbering.square_at(walker.at.point - undone).ok()?
    }

    /// Moves the walker whose turn it is to `target`, or else back along its trail.
    #[inline(always)]
    fn play(&mut self, target: Option<Square>) -> Step {
        let to =
            target.or_else(|| self.retreat()).expect("a walker that plays has a target or a trail");
        let (is_reported, number) = (self.is_reported(), self.turn as u32 + 1);
        let walker = &mut self.walkers[self.turn];
        let (from, previous, is_retreat) = (walker.at, walker.previous, target.is_none());
        (walker.at, walker.previous) = (to, to.point - from.point);
        if is_retreat {
            walker.trail.pop();
        } else {
            self.visited.visit(to.point);
            self.segments.iter_mut().for_each(|segments| segments.push(from.point, to.point));
            if self.setup.when_stuck == WhenStuck::Backtrack {
                walker.trail.push(self.setup.rule.piece().moves(), walker.previous);
            }
        }
        (self.moves_played, self.is_settled) = (self.moves_played + 1, false);
        if is_reported {
            (self.steps, self.last, self.largest) =
                (self.steps + 1, to, self.largest.max(to.number));
        }
        self.pass_turn();
        Step { number: self.steps, walker: number, from, to, previous, is_retreat }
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
        if self.walkers.len() > 1 {
            let mut order = (self.turn + 1..self.walkers.len()).chain(0..self.turn);
            self.turn = order.find(|&next| !self.walkers[next].dropped_out).unwrap_or(self.turn);
        }
    }

    #[inline]
    fn is_reported(&self) -> bool {
        self.setup.reported.is_none_or(|walker| walker as usize == self.turn + 1)
    }
}

#[inline(always)]
fn pick(rule: &Rule, turn: &Turn, targets: &[Square]) -> Result<Square, WalkError> {
    let choice = rule.choose(turn, targets)?;
    if choice < targets.len() { Ok(targets[choice]) } else { Err(WalkError::BadChoice) }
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
