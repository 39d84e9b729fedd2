//! The usual chooser: the least keys win, and the square's number is the last key.

use std::cmp::Ordering;
use std::hint::select_unpredictable;

use trapped_knight_numbering::Square;

use crate::expr::{Binary, is_ordinary};
use crate::{Choice, Chooser, EvalError, Expr, Fault, Reasoning, Rule, Turn};

/// What decides between targets whose keys are all equal. The least wins.
#[inline]
fn tie_break(target: &Square) -> i64 {
    target.number.0
}

/// The position of the winner under a single key. It is hard to foresee, so nothing branches on it.
#[inline(always)]
pub(crate) fn winner_by(
    targets: &[Square],
    key: impl Fn(&Square) -> Result<i64, EvalError>,
) -> Result<usize, EvalError> {
    let (mut winner, mut least, mut lowest) = (0, i64::MAX, i64::MAX);
    for (at, target) in targets.iter().enumerate() {
        let (value, tie) = (key(target)?, tie_break(target));
        let decisive = |key, tie| select_unpredictable(value == least, tie, key);
        let leads = decisive(value, tie) < decisive(least, lowest);
        winner = select_unpredictable(leads, at, winner);
        lowest = select_unpredictable(leads, tie, lowest);
        least = least.min(value);
    }
    Ok(winner)
}

/// Of the positions in a set of bits, those with the least value, and that value.
#[inline(always)]
fn keep_least(
    mut positions: u64,
    value: impl Fn(usize) -> Result<i64, EvalError>,
) -> Result<(u64, i64), EvalError> {
    let (mut kept, mut least) = (0, i64::MAX);
    while positions != 0 {
        let at = positions.trailing_zeros();
        let value = value(at as usize)?;
        kept = select_unpredictable(value < least, 0, kept) | u64::from(value <= least) << at;
        (least, positions) = (least.min(value), positions & (positions - 1));
    }
    Ok((kept, least))
}

/// A key's exact value. Only a `ratio` has a denominator other than 1, and none has 0.
#[derive(Clone, Copy, Debug)]
struct Fraction(i64, i64);

impl Fraction {
    fn compare(self, other: Self) -> Ordering {
        let times = |a: i64, b: i64| i128::from(a) * i128::from(b);
        let order = times(self.0, other.1).cmp(&times(other.0, self.1));
        if (self.1 < 0) == (other.1 < 0) { order } else { order.reverse() }
    }
}

/// At most [`Rule::MAX_KEYS`] keys.
#[derive(Clone, Debug, Default)]
pub(crate) struct Keys {
    pub(crate) exprs: Vec<Expr>,
    /// For each key that is a `ratio`, its two parts. Empty if none is.
    ratios: Vec<Option<(Expr, Expr)>>,
    /// Whether there are keys after the first, and none can fail on an ordinary move.
    has_safe_tail: bool,
}

impl Keys {
    pub(crate) fn new(exprs: Vec<Expr>) -> Self {
        let has_ratio = exprs.iter().any(Expr::is_ratio);
        let ratios = exprs.iter().filter(|_| has_ratio).map(|key| key.operands_of(Binary::Ratio));
        let has_safe_tail =
            !has_ratio && exprs.len() > 1 && exprs[1..].iter().all(Expr::never_fails);
        Self { ratios: ratios.collect(), exprs, has_safe_tail }
    }

    fn ratio(&self, key: usize) -> Option<&(Expr, Expr)> {
        self.ratios.get(key)?.as_ref()
    }

    fn fraction(&self, key: usize, turn: &Turn, target: &Square) -> Result<Fraction, EvalError> {
        let Some((numerator, denominator)) = self.ratio(key) else {
            return Ok(Fraction(self.exprs[key].eval(turn, target)?, 1));
        };
        match Fraction(numerator.eval(turn, target)?, denominator.eval(turn, target)?) {
            Fraction(_, 0) => {
                Err(EvalError::new(Fault::DivisionByZero, &self.exprs[key], Some(*target)))
            }
            fraction => Ok(fraction),
        }
    }

    /// The winner's position, and how many targets have the winner's keys.
    ///
    /// Every key is evaluated for every target, so that an error does not depend on the order of
    /// the moves. Which target leads is hard to foresee, so nothing branches on it.
    #[inline(always)]
    fn contest<T: Copy>(
        &self,
        targets: &[Square],
        best: &mut [T],
        value: impl Fn(usize, &Square) -> Result<T, EvalError>,
        compare: impl Fn(T, T) -> Ordering,
    ) -> Result<(usize, u64), EvalError> {
        let (mut winner, mut least, mut tied) = (0, 0, 0);
        for (at, target) in targets.iter().enumerate() {
            let mut order = if at == 0 { Ordering::Less } else { Ordering::Equal };
            for (key, best) in best.iter_mut().enumerate() {
                let value = value(key, target)?;
                order = select_unpredictable(order.is_eq(), compare(value, *best), order);
                *best = select_unpredictable(order.is_lt(), value, *best);
            }
            tied = select_unpredictable(order.is_lt(), 1, tied + u64::from(order.is_eq()));
            let leads = order.is_lt() | (order.is_eq() & (tie_break(target) < least));
            winner = select_unpredictable(leads, at, winner);
            least = select_unpredictable(leads, tie_break(target), least);
        }
        Ok((winner, tied))
    }

    /// Like [`contest`](Self::contest), and with the least first key, for 1 to 64 targets. A key is
    /// evaluated only for those still tied, which is right only if no key after the first can fail.
    #[inline(never)]
    fn knockout(&self, turn: &Turn, targets: &[Square]) -> Result<((usize, u64), i64), EvalError> {
        let (mut tied, mut best_key) = (u64::MAX >> (64 - targets.len()), None);
        for expr in &self.exprs {
            let key = expr.evaluator();
            let least;
            (tied, least) = keep_least(tied, |at| key(turn, &targets[at]))?;
            best_key.get_or_insert(least);
            if tied.is_power_of_two() {
                break;
            }
        }
        let winner = keep_least(tied, |at| Ok(tie_break(&targets[at])))?.0.trailing_zeros();
        Ok(((winner as usize, tied.count_ones().into()), best_key.unwrap_or(0)))
    }

    /// The winner's position, and the choice that it won.
    pub(crate) fn decide(
        &self,
        turn: &Turn,
        targets: &[Square],
    ) -> Result<(usize, Choice), EvalError> {
        let len = self.exprs.len();
        let ((winner, shortlist), best_key) = if len == 0 {
            let (winner, tied) = self.contest(targets, &mut [], |_, _| Ok(0), |a, b| a.cmp(&b))?;
            ((winner, tied), targets.get(winner).map_or(0, |target| target.number.0))
        } else if self.has_safe_tail
            && (1..=64).contains(&targets.len())
            && is_ordinary(turn, targets)
        {
            self.knockout(turn, targets)?
        } else if self.ratios.is_empty() {
            let mut best = [0; Rule::MAX_KEYS];
            let value = |key: usize, target: &Square| self.exprs[key].eval(turn, target);
            (self.contest(targets, &mut best[..len], value, |a, b| a.cmp(&b))?, best[0])
        } else {
            self.decide_by_fractions(turn, targets)?
        };
        Ok((winner, Choice { targets: targets.len() as u64, shortlist, best_key }))
    }

    fn decide_by_fractions(
        &self,
        turn: &Turn,
        targets: &[Square],
    ) -> Result<((usize, u64), i64), EvalError> {
        let mut best = [Fraction(0, 1); Rule::MAX_KEYS];
        let value = |key, target: &Square| self.fraction(key, turn, target);
        let result =
            self.contest(targets, &mut best[..self.exprs.len()], value, Fraction::compare)?;
        let rounded = num_integer::div_floor(i128::from(best[0].0), i128::from(best[0].1));
        Ok((result, rounded.try_into().unwrap_or(i64::MAX)))
    }
}

impl Chooser for Keys {
    fn name(&self) -> &str {
        "keys"
    }

    #[inline(always)]
    fn choose(&self, turn: &Turn, targets: &[Square]) -> Result<usize, EvalError> {
        match (&self.exprs[..], &self.ratios[..]) {
            ([], _) => winner_by(targets, |_| Ok(0)),
            ([only], []) => only.winner(turn, targets),
            _ => Ok(self.decide(turn, targets)?.0),
        }
    }

    fn explain(&self, turn: &Turn, targets: &[Square]) -> Result<Reasoning, EvalError> {
        let (winner, positions) = (self.choose(turn, targets)?, 0..self.exprs.len());
        let names: Vec<String> = self.exprs.iter().map(Expr::to_string).collect();
        let values: Vec<Vec<Fraction>> = targets
            .iter()
            .map(|target| positions.clone().map(|key| self.fraction(key, turn, target)).collect())
            .collect::<Result<_, _>>()?;
        let tied = |at: usize| {
            values[at]
                .iter()
                .zip(&values[winner])
                .take_while(|(a, b)| a.compare(**b).is_eq())
                .count()
        };
        let name = |key: usize| names.get(key).map_or("n", String::as_str);
        let summary = match (0..targets.len()).filter(|&at| at != winner).map(tied).max() {
            None => "it is the only legal target".to_owned(),
            Some(0) => format!("it has the least {}", name(0)),
            Some(key) => {
                format!("it ties on {} and has the least {}", names[..key].join(", "), name(key))
            }
        };
        let remark = |at| match at == winner {
            true => "wins".to_owned(),
            false => format!("loses on {}", name(tied(at))),
        };
        let heading = |key| match self.ratio(key) {
            Some((numerator, denominator)) => {
                vec![numerator.to_string(), format!("/ {denominator}")]
            }
            None => vec![names[key].clone()],
        };
        let cells = |(key, value): (usize, &Fraction)| {
            [value.0].into_iter().chain(self.ratio(key).map(|_| value.1))
        };
        Ok(Reasoning {
            winner,
            summary,
            key_names: positions.clone().flat_map(heading).collect(),
            keys: values
                .iter()
                .map(|row| row.iter().enumerate().flat_map(cells).collect())
                .collect(),
            remarks: (0..targets.len()).map(remark).collect(),
            shortlist: (0..targets.len()).filter(|&at| tied(at) == names.len()).collect(),
        })
    }
}
