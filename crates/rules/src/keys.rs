//! The usual chooser: the least keys win, and the square's number is the last key.

use trapped_knight_numbering::Square;

use crate::{Chooser, EvalError, Expr, Reasoning, Rule, Turn};

/// At most [`Rule::MAX_KEYS`] keys.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Keys(pub(crate) Vec<Expr>);

impl Chooser for Keys {
    fn name(&self) -> &str {
        "keys"
    }

    #[inline]
    fn choose(&self, turn: &Turn, targets: &[Square]) -> Result<usize, EvalError> {
        if self.0.is_empty() {
            return Ok((0..targets.len()).min_by_key(|&at| targets[at].number).unwrap_or(0));
        }
        let len = self.0.len() + 1;
        let (mut best, mut values) = ([0; Rule::MAX_KEYS + 1], [0; Rule::MAX_KEYS + 1]);
        let mut winner = 0;
        for (at, target) in targets.iter().enumerate() {
            // Every key is evaluated, so that an error does not depend on the order of the moves.
            for (value, key) in values.iter_mut().zip(&self.0) {
                *value = key.eval(turn, target)?;
            }
            values[len - 1] = target.number.0;
            if at == 0 || values[..len] < best[..len] {
                (best, winner) = (values, at);
            }
        }
        Ok(winner)
    }

    fn explain(&self, turn: &Turn, targets: &[Square]) -> Result<Reasoning, EvalError> {
        let winner = self.choose(turn, targets)?;
        let key_names: Vec<String> = self.0.iter().map(Expr::to_string).collect();
        let keys: Vec<Vec<i64>> = targets
            .iter()
            .map(|target| self.0.iter().map(|key| key.eval(turn, target)).collect())
            .collect::<Result<_, _>>()?;
        let tied =
            |at: usize| keys[at].iter().zip(&keys[winner]).take_while(|(a, b)| a == b).count();
        let name = |key: usize| key_names.get(key).map_or("n", String::as_str);
        let summary = match (0..targets.len()).filter(|&at| at != winner).map(tied).max() {
            None => "it is the only legal target".to_owned(),
            Some(0) => format!("it has the least {}", name(0)),
            Some(key) => {
                format!(
                    "it ties on {} and has the least {}",
                    key_names[..key].join(", "),
                    name(key)
                )
            }
        };
        let remark = |at| match at == winner {
            true => "wins".to_owned(),
            false => format!("loses on {}", name(tied(at))),
        };
        let remarks = (0..targets.len()).map(remark).collect();
        let shortlist = (0..targets.len()).filter(|&at| tied(at) == key_names.len()).collect();
        Ok(Reasoning { winner, summary, key_names, keys, remarks, shortlist })
    }
}
