//! What can be said about a choice by keys.

use std::collections::BTreeMap;

use trapped_knight_numbering::Square;

use super::{Keys, Rank};
use crate::{Choice, EvalError, Expr, Reasoning, Turn};

impl Keys {
    /// There must be a target.
    pub(crate) fn weigh(&self, turn: &Turn, targets: &[Square]) -> Result<Choice, EvalError> {
        let winner = &targets[self.choose(turn, targets)?];
        let best = self.rank(turn, winner)?;
        let mut shortlist = 0;
        for target in targets {
            if self.rank(turn, target)?.keys == best.keys {
                shortlist += 1;
            }
        }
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
        let mut leaders = BTreeMap::new();
        for target in targets {
            leaders.insert(self.rank(turn, target)?, *target);
            if leaders.len() > count {
                leaders.pop_last();
            }
        }
        Ok(leaders.into_values().collect())
    }

    /// There must be a target.
    pub(crate) fn explain(&self, turn: &Turn, targets: &[Square]) -> Result<Reasoning, EvalError> {
        let winner = self.choose(turn, targets)?;
        let ranks = targets.iter().map(|target| self.rank(turn, target));
        let ranks: Vec<Rank> = ranks.collect::<Result<_, _>>()?;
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
                let is_greatest = key == key_names.len() && !Rank::favors_low_numbers();
                let extreme = if is_greatest { "greatest" } else { "least" };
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
