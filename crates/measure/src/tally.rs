//! One measure's running value.

use trapped_knight_rules::{EvalError, Expr, Fault, Fold, Measure, Variable};
use trapped_knight_walker::{Square, Walk};

use crate::{MeasureError, Meter};

#[derive(Clone, Debug)]
pub(crate) struct Tally {
    pub(crate) measure: Measure,
    /// Whether it must see every square. The others are read from the walk at its end.
    pub(crate) follows_the_path: bool,
    value: i64,
    /// The step that last set the value, for the folds that pick one square.
    step: Option<u64>,
}

impl Tally {
    pub(crate) fn new(measure: Measure) -> Self {
        let of = &measure.of;
        let follows_the_path = match measure.fold {
            Fold::FirstUnvisited => false,
            Fold::Highest => *of != Expr::from(Variable::N),
            Fold::Final => {
                *of != Expr::from(Variable::Step) && (of.describes_a_move() || of.reads().choice)
            }
            _ => true,
        };
        Self { measure, follows_the_path, value: 0, step: None }
    }

    /// Takes the expression's value on the square that a step reached.
    #[inline]
    pub(crate) fn add(&mut self, step: u64, square: Square, value: i64) -> Result<(), EvalError> {
        let is_first = self.step.is_none();
        let replaces = match self.measure.fold {
            fold @ (Fold::Count | Fold::Total) => {
                let term = if fold == Fold::Count { (value != 0).into() } else { value };
                let overflow = || EvalError::new(Fault::Overflow, &self.measure, Some(square));
                self.value = self.value.checked_add(term).ok_or_else(overflow)?;
                false
            }
            Fold::Highest | Fold::Peak => is_first || value > self.value,
            Fold::Lowest => is_first || value < self.value,
            Fold::First => is_first && value != 0,
            _ => true,
        };
        if replaces {
            (self.value, self.step) = (value, Some(step));
        }
        Ok(())
    }

    /// Its value for a walk whose start has the b-file index `offset`.
    pub(crate) fn read(&self, walk: &Walk, offset: i64) -> Result<i64, MeasureError> {
        let of = &self.measure.of;
        let overflow = || EvalError::new(Fault::Overflow, &self.measure, None);
        Ok(match (self.measure.fold, self.step) {
            (Fold::FirstUnvisited, _) => self.first_unvisited(walk)?,
            (Fold::First | Fold::Peak, Some(step)) => {
                offset.checked_add_unsigned(step).ok_or_else(overflow)?
            }
            (Fold::First, None) => -1,
            _ if self.follows_the_path => self.value,
            (Fold::Highest, _) => walk.largest().0,
            _ if of.describes_a_move() => walk.steps() as i64,
            _ => walk.evaluate_at(of, walk.square())?,
        })
    }

    fn first_unvisited(&self, walk: &Walk) -> Result<i64, MeasureError> {
        let mut unvisited =
            walk.setup().numbering().squares().filter(|square| !walk.has_visited(square.point));
        for _ in 0..Meter::MAX_UNVISITED {
            let Some(square) = unvisited.next() else { return Ok(-1) };
            if walk.evaluate_at(&self.measure.of, square)? != 0 {
                return Ok(square.number.0);
            }
        }
        Err(MeasureError::NotFound(self.measure.clone()))
    }
}
