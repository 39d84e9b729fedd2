//! The keys and filters that explain the choices.

use std::cmp::Ordering;

use trapped_knight_rules::Rank;
use trapped_knight_walker::{Expr, Fraction, Rule};

use crate::choices::{Choice, Choices, Target};

/// A filter's bound is no further from 0 than this. A larger one would only describe the given path.
const MAX_BOUND: i64 = 10;

/// A rule, in terms of the features of some [`Choices`].
#[derive(Clone, Default)]
pub(crate) struct Guess {
    keys: Vec<Key>,
    filter: Option<Filter>,
}

#[derive(Clone, Copy)]
struct Key {
    feature: usize,
    prefers_greatest: bool,
}

/// A target is legal if a feature is within these bounds.
#[derive(Clone, Copy)]
struct Filter {
    feature: usize,
    least: Option<i64>,
    greatest: Option<i64>,
}

impl Key {
    fn all(choices: &Choices) -> Vec<Self> {
        let of_one_direction = |prefers_greatest| {
            (0..choices.features.len()).map(move |feature| Self { feature, prefers_greatest })
        };
        of_one_direction(false).chain(of_one_direction(true)).collect()
    }

    fn compare(self, one: &Target, other: &Target) -> Ordering {
        let order = one.value(self.feature).cmp(&other.value(self.feature));
        if self.prefers_greatest { order.reverse() } else { order }
    }

    /// Whether no target ever beats the one taken, so that a second key could settle the ties.
    fn can_lead(self, choices: &Choices) -> bool {
        let is_unbeaten = |choice: &Choice| {
            choice.others.iter().all(|other| self.compare(&choice.taken, other).is_le())
        };
        choices.steps.iter().all(is_unbeaten)
    }

    fn expr(self, choices: &Choices) -> Expr {
        let feature = choices.features[self.feature].clone();
        if self.prefers_greatest { -feature } else { feature }
    }
}

impl Filter {
    /// For each feature, the tightest bounds that every square taken is within.
    fn all(choices: &Choices) -> Vec<Self> {
        let mut filters = Vec::new();
        for feature in 0..choices.features.len() {
            let taken = || choices.steps.iter().map(|choice| choice.taken.value(feature));
            let small = |bound: Option<Fraction>| {
                bound?.whole().ok().filter(|bound| bound.unsigned_abs() <= MAX_BOUND as u64)
            };
            let least = small(taken().min());
            let greatest = small(taken().max());
            if least.is_some() && least == greatest {
                filters.push(Self { feature, least, greatest });
                continue;
            }
            filters.extend(least.map(|_| Self { feature, least, greatest: None }));
            filters.extend(greatest.map(|_| Self { feature, least: None, greatest }));
        }
        let rules_something_out = |filter: &Self| {
            choices
                .steps
                .iter()
                .flat_map(|choice| &choice.others)
                .any(|other| !filter.allows(other))
        };
        filters.retain(rules_something_out);
        filters
    }

    fn allows(self, target: &Target) -> bool {
        let value = target.value(self.feature);
        self.least.is_none_or(|least| value >= least.into())
            && self.greatest.is_none_or(|greatest| value <= greatest.into())
    }

    fn expr(self, choices: &Choices) -> Expr {
        let feature = choices.features[self.feature].clone();
        match [self.least, self.greatest] {
            [Some(0), Some(_)] => !feature,
            [Some(only), Some(_)] => feature.equal(only),
            [Some(least), None] => feature.at_least(least),
            [_, greatest] => feature.at_most(greatest.unwrap_or_default()),
        }
    }
}

impl Guess {
    fn of_keys(keys: &[Key]) -> Self {
        Self { keys: keys.to_vec(), filter: None }
    }

    fn explains(&self, Choice { taken, others }: &Choice) -> bool {
        let rank = |target: &Target| Rank { keys: (), number: target.number };
        let loses = |other: &Target| {
            let by_keys =
                self.keys.iter().map(|key| key.compare(taken, other)).find(|order| order.is_ne());
            by_keys.unwrap_or_else(|| rank(taken).cmp(&rank(other))).is_lt()
        };
        others
            .iter()
            .filter(|other| self.filter.is_none_or(|filter| filter.allows(other)))
            .all(loses)
    }

    /// The steps, from 1, at which it would have gone elsewhere.
    pub(crate) fn unexplained(&self, choices: &Choices) -> impl Iterator<Item = usize> {
        (1..).zip(&choices.steps).filter(|(_, choice)| !self.explains(choice)).map(|(step, _)| step)
    }

    pub(crate) fn applied_to(&self, rule: Rule, choices: &Choices) -> Rule {
        let rule = rule.prefer(self.keys.iter().map(|key| key.expr(choices)));
        match self.filter {
            Some(filter) => rule.only(filter.expr(choices)),
            None => rule,
        }
    }
}

/// The guesses with this many keys and filters that explain every choice. Most fail within a step
/// or two, and are looked at no further.
pub(crate) fn explaining(choices: &Choices, parts: usize) -> Vec<Guess> {
    let keys = Key::all(choices);
    let filtered = || {
        Filter::all(choices)
            .into_iter()
            .map(|filter| Guess { keys: Vec::new(), filter: Some(filter) })
    };
    let mut guesses = Vec::new();
    match parts {
        0 => guesses.push(Guess::default()),
        1 => {
            guesses.extend(keys.iter().map(|&key| Guess::of_keys(&[key])));
            guesses.extend(filtered());
        }
        _ => {
            for &first in keys.iter().filter(|key| key.can_lead(choices)) {
                guesses.extend(keys.iter().map(|&second| Guess::of_keys(&[first, second])));
            }
            for guess in filtered() {
                guesses.extend(keys.iter().map(|&key| Guess { keys: vec![key], ..guess }));
            }
        }
    }
    guesses.retain(|guess| guess.unexplained(choices).next().is_none());
    guesses
}

/// The guess with at most one key that explains most choices. More parts would fit the exceptions
/// by chance.
pub(crate) fn nearest(choices: &Choices) -> Guess {
    let with_a_key = Key::all(choices).into_iter().map(|key| Guess::of_keys(&[key]));
    let guesses = [Guess::default()].into_iter().chain(with_a_key);
    guesses.min_by_key(|guess| guess.unexplained(choices).count()).unwrap_or_default()
}
