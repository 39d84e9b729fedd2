//! Expressions about a whole walk.

use trapped_knight_rules::{Expr, Reads, Turn};
use trapped_knight_walker::{Ending, Offset, Point, Setup, Walk, WalkError};

use crate::tally::Tally;
use crate::{MeasureError, Tour};

/// Runs a walk to its end, and gives the value of each expression. `offset` is the b-file index of
/// the start, which `first` and `peak` count from.
pub fn measure(setup: &Setup, exprs: &[Expr], offset: i64) -> Result<Vec<i64>, MeasureError> {
    let mut meter = Meter::new(setup, exprs, offset)?;
    meter.finish()?;
    meter.values(&[])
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
    for expr in exprs {
        _ = expr.replace_measures(|measure| {
            if tallies.iter().all(|tally| tally.measure != *measure) {
                tallies.push(Tally::new(measure.clone()));
            }
            0.into()
        });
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
        let following = self.tallies.iter().filter(|tally| tally.follows_the_path);
        match following.map(|tally| tally.measure.of.reads()).reduce(|a, b| a | b) {
            None => return Ok(self.tour.walk.advance(steps)?),
            Some(reads) if reads.is_within(Reads::TARGET | Reads::FUNCTIONS) => {
                return self.trace(steps);
            }
            Some(_) => {}
        }
        for _ in 0..steps {
            if self.tour.step()?.is_none() {
                break;
            }
            self.add_square()?;
        }
        Ok(self.tour.walk.advance(0)?)
    }

    /// Measures that read only the square let the walk keep its kernels.
    fn trace(&mut self, steps: u64) -> Result<Option<Ending>, MeasureError> {
        let (walk, mut added) = (&mut self.tour.walk, Ok(()));
        let (numbering, mut step) = (walk.setup().numbering(), walk.steps());
        let mut add = |point| -> Result<(), MeasureError> {
            let square = numbering.square_at(point).map_err(WalkError::from)?;
            let square = square.expect("a walk stays on the board");
            let turn = Turn::new(square, Offset::ZERO, 0, &|_: Point| 0);
            step += 1;
            for tally in self.tallies.iter_mut().filter(|tally| tally.follows_the_path) {
                tally.add(step, square, tally.measure.of.eval(&turn, &square)?)?;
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
        let (step, square) = (self.tour.walk.steps(), self.tour.square());
        for tally in self.tallies.iter_mut().filter(|tally| tally.follows_the_path) {
            tally.add(step, square, self.tour.value(&tally.measure.of)?)?;
        }
        Ok(())
    }

    /// The value of each expression for the path so far. The `parameters` fill the slots that stand
    /// outside measures.
    pub fn values(&self, parameters: &[i64]) -> Result<Vec<i64>, MeasureError> {
        let read = |tally: &Tally| tally.read(self.walk(), self.offset);
        let readings: Vec<i64> = self.tallies.iter().map(read).collect::<Result<_, _>>()?;
        let value = |expr: &Expr| {
            let known = expr.replace_measures(|measure| {
                let at = self.tallies.iter().position(|tally| tally.measure == *measure);
                readings[at.expect("every measure has a tally")].into()
            });
            Ok(known.value(parameters)?)
        };
        self.exprs.iter().map(value).collect()
    }
}
