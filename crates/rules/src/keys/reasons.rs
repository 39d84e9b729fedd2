//! What can be said about a choice by keys.

use trapped_knight_numbering::Square;

use super::{Keys, Rank, Values};
use crate::{Choice, EvalError, Expr, Reasoning, Turn};

impl Keys {
    /// The rank of each target.
    fn ranks(&self, turn: &Turn, targets: &[Square]) -> Result<Vec<Rank>, EvalError> {
        let mut values = Values::new();
        self.evaluate(turn, targets, &mut values)?;
        let ranks = (0..targets.len()).map(|position| self.rank(&values, targets, position));
        Ok(ranks.map(|rank| Rank { keys: rank.keys.to_vec(), number: rank.number }).collect())
    }

    /// How open the choice among these targets is. There must be one.
    pub(crate) fn weigh(&self, turn: &Turn, targets: &[Square]) -> Result<Choice, EvalError> {
        let ranks = self.ranks(turn, targets)?;
        let best = &ranks[self.choose(turn, targets)?];
        let shortlist = ranks.iter().filter(|rank| rank.keys == best.keys).count() as u64;
        let best_key = best.keys.first().copied().unwrap_or(best.number.0.into());
        Ok(Choice { targets: targets.len() as u64, shortlist, best_key })
    }

    /// The `count` best targets, from the winner down.
    pub(crate) fn leaders(
        &self,
        turn: &Turn,
        targets: &[Square],
        count: usize,
    ) -> Result<Vec<Square>, EvalError> {
        let mut values = Values::new();
        self.evaluate(turn, targets, &mut values)?;
        let mut positions: Vec<usize> = (0..targets.len()).collect();
        positions.sort_by_key(|&position| self.rank(&values, targets, position));
        Ok(positions.into_iter().take(count).map(|position| targets[position]).collect())
    }

    /// The choice among these targets, with its reasons. There must be one.
    pub(crate) fn explain(&self, turn: &Turn, targets: &[Square]) -> Result<Reasoning, EvalError> {
        let winner = self.choose(turn, targets)?;
        let ranks = self.ranks(turn, targets)?;
        let key_names: Vec<String> = self.exprs.iter().map(Expr::to_string).collect();
        let name_of = |key: usize| key_names.get(key).map_or("n", String::as_str);

        let mut remarks = Vec::new();
        let mut shortlist = Vec::new();
        let mut deciding_key = None;
        for (position, rank) in ranks.iter().enumerate() {
            let tied = tied_keys(rank, &ranks[winner]);
            if tied == key_names.len() {
                shortlist.push(position);
            }
            if position == winner {
                remarks.push("wins".to_owned());
            } else {
                remarks.push(format!("loses on {}", name_of(tied)));
                deciding_key = deciding_key.max(Some(tied));
            }
        }
        let summary = match deciding_key {
            None => "it is the only legal target".to_owned(),
            Some(key) => {
                let is_number = key == key_names.len();
                let is_least =
                    if is_number { Rank::favors_low_numbers() } else { Rank::favors_low_keys() };
                let extreme = if is_least { "least" } else { "greatest" };
                let decider = format!("has the {extreme} {}", name_of(key));
                match &key_names[..key] {
                    [] => format!("it {decider}"),
                    tied => format!("it ties on {} and {decider}", tied.join(", ")),
                }
            }
        };
        let keys = ranks.into_iter().map(|rank| rank.keys).collect();
        Ok(Reasoning { winner, summary, key_names, keys, remarks, shortlist })
    }
}

/// How many of their first keys are equal.
fn tied_keys(a: &Rank, b: &Rank) -> usize {
    a.keys.iter().zip(&b.keys).take_while(|(a, b)| a == b).count()
}
