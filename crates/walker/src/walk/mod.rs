//! One walk. To see how a piece moves, read `step.rs`.

mod checkpoint;
mod explain;
mod follow;
mod neighbors;
mod retreat;
mod running;
mod searching;
mod sprint;
mod squares;
mod step;
mod turns;

pub use checkpoint::CheckpointError;
use checkpoint::Migration;
pub use follow::Fit;
pub use squares::Squares;
pub use step::Obstacle;
use trapped_knight_rules::Turn;
use trapped_knight_search::Search;
use trapped_knight_visited::{Segments, Visited};
use turns::Walker;

use crate::fast_paths::FastPath;
use crate::{
    Ending, EvalError, Expr, Lease, Limit, Number, Offset, Outcome, Point, Setup, Square, Step,
    Stuck, WalkError,
};

/// A walk in progress, and an iterator of its steps. After an error the iterator ends.
#[derive(Clone, Debug)]
pub struct Walk {
    setup: Setup,
    visited: Visited,
    /// The moves so far, if anything asks about `crosses`.
    segments: Option<Segments>,
    walkers: Vec<Walker>,
    /// The position of the walker whose turn it is.
    playing: usize,
    /// The legal targets of the latest turn that was looked at.
    targets: Vec<Square>,
    /// Everyone's moves, whether or not they count as steps.
    moves_played: u64,
    steps: u64,
    last: Square,
    largest: Number,
    outcome: Option<Outcome>,
    has_failed: bool,
    /// For a piece with too many targets to try them all.
    search: Option<Box<Search>>,
    migration: Migration,
    fast_path: FastPath,
    lease: Lease,
    /// The count of moves at which its memory is next looked at.
    next_watch: u64,
}

impl Walk {
    /// A walk standing on its start.
    pub fn new(setup: &Setup) -> Result<Self, WalkError> {
        let start = setup.start()?;
        let piece = setup.rule.piece();
        let mut visited = Visited::for_moves_up_to(piece.longest_leap(), setup.visits as u8);
        visited.visit(start.point);
        let usual_length = piece.longest_leap() as u64 * if piece.is_endless() { 4 } else { 1 };
        Ok(Self {
            setup: setup.clone(),
            visited,
            segments: setup.keeps_moves().then(|| Segments::new(usual_length)),
            walkers: vec![Walker::on(start); setup.walkers as usize],
            playing: 0,
            targets: Vec::new(),
            moves_played: 0,
            steps: 0,
            last: start,
            largest: start.number,
            outcome: None,
            has_failed: false,
            search: searching::search_of(setup)?,
            migration: Migration::default(),
            fast_path: FastPath::new(setup, start),
            lease: setup.control.lease(),
            next_watch: 0,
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
        let outcome = self.outcome?;
        let counts_several = self.walkers.len() > 1 && self.setup.reported.is_none();
        let stuck = Stuck { walker: self.playing as u32 + 1, on: self.walker().at };
        let stuck = (outcome == Outcome::Trapped && counts_several).then_some(stuck);
        Some(Ending { outcome, steps: self.steps, last: self.last, stuck })
    }

    /// Whether this is all of the walk that was asked for: it is trapped, or it has taken the steps
    /// that its setup gave it. The default step limit only interrupts a walk.
    pub fn is_complete(&self) -> bool {
        self.outcome.is_some() && self.cut_short_by().is_none()
    }

    /// The limit that has stopped it, unless that limit was asked for. Results about the whole walk
    /// are then [open](crate::Standing::Open).
    pub fn cut_short_by(&self) -> Option<Limit> {
        let limit = self.outcome?.limit()?;
        let is_asked_for = limit == Limit::Steps && self.setup.has_own_limit;
        (!is_asked_for).then_some(limit)
    }

    /// Whether any walker has stood on `point`.
    #[inline]
    pub fn has_visited(&self, point: Point) -> bool {
        self.visited.is_visited(point)
    }

    /// An estimate, on the high side, of the bytes that the walk holds.
    pub fn memory(&self) -> usize {
        let trails: usize = self.walkers.iter().map(|walker| walker.trail.memory()).sum();
        let search = self.search.as_deref().map_or(0, Search::memory);
        let segments = self.segments.as_ref().map_or(0, Segments::memory);
        self.visited.memory() + trails + search + segments + self.fast_path.memory()
    }

    /// The value of `expr` for a step, given the squares visited by now.
    pub fn evaluate(&self, expr: &Expr, step: &Step) -> Result<i64, EvalError> {
        expr.eval(&Turn::new(step.from, step.previous, step.number, self), &step.to)
    }

    /// The value of `expr` for standing still on a square, as step 0.
    pub fn evaluate_at(&self, expr: &Expr, square: Square) -> Result<i64, EvalError> {
        expr.eval(&self.standing_on(square), &square)
    }

    /// Whether that value is not 0.
    pub fn holds_at(&self, expr: &Expr, square: Square) -> Result<bool, EvalError> {
        expr.holds(&self.standing_on(square), &square)
    }

    /// The turn of step 0, which stands still on a square.
    pub fn standing_on(&self, square: Square) -> Turn<'_> {
        Turn::new(square, Offset::ZERO, 0, self)
    }
}
