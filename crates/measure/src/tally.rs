//! One measure's running value.

use trapped_knight_language::{Fold, Measure};
use trapped_knight_rules::{EvalError, Expr, Fault, Fraction, Variable};
use trapped_knight_walker::{Square, Walk};

use crate::{MeasureError, Meter};

#[derive(Clone, Debug)]
pub(crate) struct Tally {
    pub(crate) measure: Measure,
    /// Whether it must see every square. The others are read from the walk at its end.
    pub(crate) follows_the_path: bool,
    value: Fraction,
    /// The step that last set the value, for the folds that pick one square.
    step: Option<u64>,
}

impl Tally {
    pub(crate) fn new(measure: Measure) -> Self {
        let of = &measure.of;
        let follows_the_path = match measure.fold {
            Fold::FirstUnvisited => false,
            Fold::Highest => *of != Expr::from(Variable::N),
            Fold::Final if *of == Expr::from(Variable::Step) => false,
            Fold::Final => of.describes_a_move() || of.describes_a_choice(),
            _ => true,
        };
        Self { measure, follows_the_path, value: Fraction::default(), step: None }
    }

    /// Takes the expression's value on the square that a step reached.
    #[inline]
    pub(crate) fn add(
        &mut self,
        step: u64,
        square: Square,
        value: Fraction,
    ) -> Result<(), EvalError> {
        let is_first = self.step.is_none();
        let replaces = match self.measure.fold {
            Fold::Count => return self.add_up(i64::from(value != 0).into(), square),
            Fold::Total => return self.add_up(value, square),
            Fold::Highest | Fold::Peak => is_first || value > self.value,
            Fold::Lowest => is_first || value < self.value,
            Fold::First => is_first && value != 0,
            _ => true,
        };
        if replaces {
            self.value = value;
            self.step = Some(step);
        }
        Ok(())
    }

    /// Whether no later step can change it, as when `first` has found its square.
    pub(crate) fn is_settled(&self) -> bool {
        self.measure.fold == Fold::First && self.step.is_some()
    }

    #[inline]
    fn add_up(&mut self, term: Fraction, square: Square) -> Result<(), EvalError> {
        let sum = self.value.plus(term);
        self.value = sum.map_err(|fault| EvalError::new(fault, &self.measure, Some(square)))?;
        Ok(())
    }

    /// Its value for a walk whose start has the b-file index `offset`.
    pub(crate) fn read(&self, walk: &Walk, offset: i64) -> Result<i64, MeasureError> {
        let of = &self.measure.of;
        let failed = |fault| EvalError::new(fault, &self.measure, None);
        Ok(match (self.measure.fold, self.step) {
            (Fold::FirstUnvisited, _) => self.first_unvisited(walk)?,
            (Fold::First | Fold::Peak, Some(step)) => {
                offset.checked_add_unsigned(step).ok_or_else(|| failed(Fault::Overflow))?
            }
            (Fold::First, None) => -1,
            _ if self.follows_the_path => self.value.whole().map_err(failed)?,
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
            if walk.holds_at(&self.measure.of, square)? {
                return Ok(square.number.0);
            }
        }
        Err(MeasureError::NotFound(self.measure.clone()))
    }
}
