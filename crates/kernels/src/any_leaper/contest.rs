//! Finds the target with the least [`Rank`]. Which one leads is hard to foresee, so nothing branches
//! on it.

use std::hint::select_unpredictable;

use trapped_knight_language::Closure;
use trapped_knight_numbering::{Number, Square};
use trapped_knight_rules::{Expr, Function, Rank, Rule, Turn, Variable};

use super::never_fails::{is_ordinary, never_fails};
use crate::Game;

/// The quickest way that is right for a rule's keys.
#[derive(Clone, Debug)]
pub(super) enum Contest {
    NoKey,
    OneKey,
    /// The commonest key is `divisors(n)`, and needs no call through the rule's code.
    FewestDivisors,
    /// A lone closure needs no such call either.
    OneClosure(Closure),
    /// No key after the first can fail, so each is needed only for the targets that are still tied.
    Knockout,
    /// With room for every key of every target.
    AllKeys(Vec<i64>),
    /// A chooser, or keys that may be fractions.
    ByTheRule,
}

impl Contest {
    pub(super) fn new(game: &Game) -> Self {
        let is_safe = |key| never_fails(key, game.rule.piece(), game.numbering);
        match game.rule.keys() {
            Some(keys) if !keys.iter().all(Expr::is_whole) => Self::ByTheRule,
            Some([]) => Self::NoKey,
            Some([key]) if *key == Expr::call(Function::Divisors, Variable::N) => {
                Self::FewestDivisors
            }
            Some([key]) => key.as_closure().cloned().map_or(Self::OneKey, Self::OneClosure),
            Some([_, later @ ..]) if later.iter().all(is_safe) => Self::Knockout,
            Some(_) => Self::AllKeys(Vec::new()),
            None => Self::ByTheRule,
        }
    }

    /// `None` if there is no target, or if the rule fails.
    #[inline(always)]
    pub(super) fn winner(
        &mut self,
        rule: &Rule,
        turn: &Turn,
        targets: &[Square],
    ) -> Option<Square> {
        if targets.is_empty() {
            return None;
        }
        let keys = rule.keys().unwrap_or_default();
        let winner = match self {
            Self::NoKey => least(targets, |_| Some(()))?,
            Self::OneKey => least(targets, keys[0].evaluator(turn))?,
            Self::FewestDivisors => least(
                targets,
                #[inline(always)]
                |target| Function::Divisors.compute(target.number.0, 0).ok(),
            )?,
            Self::OneClosure(key) => {
                // Inside the loop, its address would be looked up again for each target.
                let key = key.as_fn();
                least(targets, |target| Some(key(turn, target)))?
            }
            Self::Knockout if targets.len() <= 64 && is_ordinary(turn) => {
                targets.get(knockout(keys, turn, targets)?)?
            }
            Self::AllKeys(values) => by_all_keys(keys, turn, targets, values)?,
            _ => targets.get(rule.choose(turn, targets).ok()?)?,
        };
        Some(*winner)
    }
}

/// `keys` is asked about each target once, in order.
///
/// Few registers outlast a call of a key, so the loop holds the winner itself, and no position or count.
#[inline(always)]
fn least<K: Ord + Copy>(
    targets: &[Square],
    mut keys: impl FnMut(&Square) -> Option<K>,
) -> Option<&Square> {
    let (mut winner, others) = targets.split_first()?;
    let mut least = Rank { keys: keys(winner)?, number: winner.number };
    for target in others {
        let rank = Rank { keys: keys(target)?, number: target.number };
        let leads = rank < least;
        winner = select_unpredictable(leads, target, winner);
        least.keys = select_unpredictable(leads, rank.keys, least.keys);
        least.number = select_unpredictable(leads, rank.number, least.number);
    }
    Some(winner)
}

#[inline(never)]
fn by_all_keys<'a>(
    keys: &[Expr],
    turn: &Turn,
    targets: &'a [Square],
    values: &mut Vec<i64>,
) -> Option<&'a Square> {
    values.clear();
    for target in targets {
        for key in keys {
            values.push(key.eval(turn, target).ok()?);
        }
    }
    let mut of_each_target = values.chunks_exact(keys.len());
    least(targets, |_| of_each_target.next())
}

/// For 1 to 64 targets.
#[inline(never)]
fn knockout(keys: &[Expr], turn: &Turn, targets: &[Square]) -> Option<usize> {
    let mut tied = u64::MAX >> (64 - targets.len());
    for key in keys {
        let key = key.evaluator(turn);
        let by_key = |at: usize| Some(Rank { keys: key(&targets[at])?, number: Number(0) });
        tied = keep_least(tied, by_key)?;
        if tied.is_power_of_two() {
            return Some(tied.trailing_zeros() as usize);
        }
    }
    let by_number = |at: usize| Some(Rank { keys: (), number: targets[at].number });
    Some(keep_least(tied, by_number)?.trailing_zeros() as usize)
}

/// Of the positions in a set of bits that is not empty, those with the least rank.
#[inline(always)]
fn keep_least<K: Ord + Copy>(
    mut positions: u64,
    rank: impl Fn(usize) -> Option<Rank<K>>,
) -> Option<u64> {
    let mut least = rank(positions.trailing_zeros() as usize)?;
    let mut kept = 1 << positions.trailing_zeros();
    positions &= positions - 1;
    while positions != 0 {
        let position = positions.trailing_zeros();
        let rank = rank(position as usize)?;
        kept = select_unpredictable(rank < least, 0, kept) | u64::from(rank <= least) << position;
        least = select_unpredictable(rank < least, rank, least);
        positions &= positions - 1;
    }
    Some(kept)
}
