//! The usual way to choose a move: by keys.

mod rank;
mod reasons;

pub use rank::Rank;
use trapped_knight_numbering::Square;

use crate::{EvalError, Expr, Turn};

/// The keys that come before the number.
#[derive(Clone, Debug, Default)]
pub(crate) struct Keys {
    pub(crate) exprs: Vec<Expr>,
}

impl Keys {
    /// The position of the target with the least rank.
    pub(crate) fn choose(&self, turn: &Turn, targets: &[Square]) -> Result<usize, EvalError> {
        let mut winner = 0;
        let mut least = None;
        for (position, target) in targets.iter().enumerate() {
            let rank = self.rank(turn, target)?;
            if least.as_ref().is_none_or(|least| rank < *least) {
                winner = position;
                least = Some(rank);
            }
        }
        Ok(winner)
    }

    /// Every key is evaluated, so that an error does not depend on the order of the moves.
    fn rank(&self, turn: &Turn, target: &Square) -> Result<Rank, EvalError> {
        let mut keys = Vec::with_capacity(self.exprs.len());
        for expr in &self.exprs {
            keys.push(expr.eval_exact(turn, target)?);
        }
        Ok(Rank { keys, number: target.number })
    }
}
