//! Expressions about a whole walk.

use trapped_knight_language::Measure;
use trapped_knight_rules::{Expr, Reads, Turn};
use trapped_knight_walker::{
    Ending, Limit, Offset, Outcome, Point, Setup, Square, Standing, Walk, WalkError,
};

use crate::tally::Tally;
use crate::{MeasureError, RESULTS, Tour};

/// Runs a walk to its end, and gives the value of each expression. `offset` is the b-file index of
/// the start, which `first` and `peak` count from.
///
/// It is an error if a limit that the setup did not ask for stops the walk.
pub fn measure(setup: &Setup, exprs: &[Expr], offset: i64) -> Result<Vec<i64>, MeasureError> {
    let mut meter = Meter::new(setup, exprs, offset)?;
    meter.finish()?;
    meter.values()
}

/// A walk in progress, with the running values of the measures in some expressions.
#[derive(Clone, Debug)]
pub struct Meter {
    tour: Tour,
    exprs: Vec<Expr>,
    tallies: Vec<Tally>,
    offset: i64,
}

fn tallies(exprs: &[Expr]) -> Vec<Tally> {
    let mut tallies: Vec<Tally> = Vec::new();
    for measure in exprs.iter().flat_map(Expr::measures) {
        if tallies.iter().all(|tally| tally.measure != *measure) {
            tallies.push(Tally::new(measure.clone()));
        }
    }
    tallies
}

impl Meter {
    /// How many unvisited squares `first_unvisited` tries before it gives up.
    pub const MAX_UNVISITED: u64 = 10_000_000;

    /// A walk standing on its start, whose b-file index is `offset`.
    pub fn new(setup: &Setup, exprs: &[Expr], offset: i64) -> Result<Self, MeasureError> {
        let tallies = tallies(exprs);
        let tour = Tour::new(setup, tallies.iter().map(|tally| &tally.measure.of))?;
        let mut meter = Self { tour, exprs: exprs.to_vec(), tallies, offset };
        meter.add_square()?;
        Ok(meter)
    }

    /// Goes on with a walk that may have taken steps. Only `first_unvisited`, `highest(n)`,
    /// `final(step)` and the `final` of a square can do without seeing those.
    pub fn resuming(walk: Walk, exprs: &[Expr], offset: i64) -> Result<Self, MeasureError> {
        let tallies = tallies(exprs);
        match tallies.iter().find(|tally| tally.follows_the_path) {
            Some(tally) => Err(MeasureError::NeedsThePath(tally.measure.clone())),
            None => Ok(Self {
                tour: Tour::without_choices(walk),
                exprs: exprs.to_vec(),
                tallies,
                offset,
            }),
        }
    }

    /// The walk as far as it has gone.
    pub fn walk(&self) -> &Walk {
        &self.tour.walk
    }

    /// Whether it could go on from a checkpoint of its walk.
    pub fn can_resume(&self) -> bool {
        self.tallies.iter().all(|tally| !tally.follows_the_path)
    }

    /// Writes the walk's checkpoint, which holds no measure.
    pub fn save(&mut self, out: impl std::io::Write) -> std::io::Result<()> {
        self.tour.walk.save(out)
    }

    /// Runs to the end.
    pub fn finish(&mut self) -> Result<Ending, MeasureError> {
        loop {
            if let Some(ending) = self.advance(1 << 16)? {
                return Ok(ending);
            }
        }
    }

    /// Takes up to `steps` steps, and gives the ending if it has come.
    pub fn advance(&mut self, steps: u64) -> Result<Option<Ending>, MeasureError> {
        if self.can_resume() {
            Ok(self.tour.walk.advance(steps)?)
        } else {
            self.trace(steps, |_| {})
        }
    }

    /// Like [`advance`](Self::advance), and tells `visit` of each square that a step reaches.
    pub fn trace(
        &mut self,
        steps: u64,
        mut visit: impl FnMut(Square),
    ) -> Result<Option<Ending>, MeasureError> {
        let mut following = self.tallies.iter().filter(|tally| tally.follows_the_path);
        if following.all(|tally| tally.measure.of.reads().is_within(Reads::SQUARE)) {
            return self.trace_squares(steps, &mut visit);
        }
        for _ in 0..steps {
            if self.tour.step()?.is_none() {
                break;
            }
            visit(self.tour.square());
            self.add_square()?;
        }
        Ok(self.tour.walk.advance(0)?)
    }

    /// Measures that read only the square let a kernel take many steps at once.
    fn trace_squares(
        &mut self,
        steps: u64,
        visit: &mut dyn FnMut(Square),
    ) -> Result<Option<Ending>, MeasureError> {
        let walk = &mut self.tour.walk;
        let numbering = walk.setup().numbering();
        let mut step = walk.steps();
        let mut added = Ok(());
        let mut add = |point| -> Result<(), MeasureError> {
            let square = numbering.square_at(point).map_err(WalkError::from)?;
            let square = square.expect("a walk stays on the board");
            let turn = Turn::new(square, Offset::ZERO, 0, &|_: Point| 0);
            visit(square);
            step += 1;
            for tally in self.tallies.iter_mut().filter(|tally| tally.follows_the_path) {
                tally.add(step, square, tally.measure.of.eval_exact(&turn, &square)?)?;
            }
            Ok(())
        };
        let ending = walk.trace(steps, |_, point| {
            if added.is_ok() {
                added = add(point);
            }
        });
        added.and(Ok(ending?))
    }

    #[inline]
    fn add_square(&mut self) -> Result<(), MeasureError> {
        let step = self.tour.walk.steps();
        let square = self.tour.square();
        for tally in self.tallies.iter_mut().filter(|tally| tally.follows_the_path) {
            tally.add(step, square, self.tour.exact_value(&tally.measure.of)?)?;
        }
        Ok(())
    }

    /// The value of each expression for the path so far. They may use the [`RESULTS`].
    ///
    /// It is an error if one is [open](Self::standings).
    pub fn values(&self) -> Result<Vec<i64>, MeasureError> {
        if let Some(open) = self.exprs.iter().find(|expr| self.limit_on(expr).is_some())
            && let Some(ending) = self.walk().ending()
        {
            return Err(MeasureError::Unfinished(open.to_string(), Box::new(ending)));
        }
        self.values_so_far()
    }

    /// The same, where a value is open if a limit that nobody asked for has stopped the walk.
    pub fn standings(&self) -> Result<Vec<Standing<i64>>, MeasureError> {
        let standing = |expr| match self.limit_on(expr) {
            Some(limit) => Ok(Standing::Open(limit)),
            None => self.value(expr).map(Standing::Established),
        };
        self.exprs.iter().map(standing).collect()
    }

    /// The same, as if the walk ended here.
    pub fn values_so_far(&self) -> Result<Vec<i64>, MeasureError> {
        self.exprs.iter().map(|expr| self.value(expr)).collect()
    }

    /// The limit that leaves an expression open, if more steps could change it.
    fn limit_on(&self, expr: &Expr) -> Option<Limit> {
        let is_settled = |measure: &Measure| {
            self.tallies.iter().any(|tally| tally.measure == *measure && tally.is_settled())
        };
        let uses_a_result = (0..RESULTS.len()).any(|slot| expr.uses_parameter(slot));
        self.walk().cut_short_by().filter(|_| uses_a_result || !expr.measures().all(is_settled))
    }

    fn value(&self, expr: &Expr) -> Result<i64, MeasureError> {
        let mut readings = Vec::new();
        for measure in expr.measures() {
            let tally = self.tallies.iter().find(|tally| tally.measure == *measure);
            readings
                .push(tally.expect("every measure has a tally").read(self.walk(), self.offset)?);
        }
        let mut readings = readings.into_iter();
        let known = expr.replace_measures(|_| readings.next().unwrap_or_default().into());
        Ok(known.value(&self.results())?)
    }

    fn results(&self) -> [i64; 6] {
        let walk = self.walk();
        let last = walk.square();
        let is_trapped = walk.ending().is_some_and(|ending| ending.outcome == Outcome::Trapped);
        let steps = walk.steps() as i64;
        [steps, last.number.0, last.point.x, last.point.y, walk.largest().0, is_trapped.into()]
    }
}
