//! The usual way to choose a move: by keys.

mod rank;
mod reasons;

pub use rank::Rank;
use smallvec::SmallVec;
use trapped_knight_numbering::Square;

use crate::{EvalError, Expr, Fraction, Turn};

/// The keys that come before the number.
#[derive(Clone, Debug, Default)]
pub(crate) struct Keys {
    pub(crate) exprs: Vec<Expr>,
}

/// The values of the keys, for one target after another. A short list allocates nothing.
type Values = SmallVec<[Fraction; 32]>;

impl Keys {
    /// The position of the target with the least rank.
    pub(crate) fn choose(&self, turn: &Turn, targets: &[Square]) -> Result<usize, EvalError> {
        let mut values = Values::new();
        self.evaluate(turn, targets, &mut values)?;
        let rank = |position| self.rank(&values, targets, position);
        let mut winner = 0;
        for position in 1..targets.len() {
            if rank(position) < rank(winner) {
                winner = position;
            }
        }
        Ok(winner)
    }

    /// Every key is evaluated for every target, so that an error does not depend on their order.
    #[inline]
    fn evaluate(
        &self,
        turn: &Turn,
        targets: &[Square],
        values: &mut Values,
    ) -> Result<(), EvalError> {
        for target in targets {
            for expr in &self.exprs {
                values.push(expr.eval_exact(turn, target)?);
            }
        }
        Ok(())
    }

    /// The rank of the target at a position, given the values of them all.
    #[inline]
    fn rank<'a>(
        &self,
        values: &'a [Fraction],
        targets: &[Square],
        position: usize,
    ) -> Rank<&'a [Fraction]> {
        let count = self.exprs.len();
        Rank { keys: &values[position * count..][..count], number: targets[position].number }
    }
}
